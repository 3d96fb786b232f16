/* Runs the user's demangler on newly opened profiles, or suggests one if they need it. */
#include <stdio.h>

#include "src/names/external/demangler.h"
#include "ui/session/session.h"

bool session_demangle(struct session *session, struct side *base, struct side *shown,
		      struct job *job)
{
	struct filter filter = { session->settings.demangler, DEMANGLER_PATIENCE_MS };
	struct side *sides[SIDES] = { base, shown };
	struct catalog *catalogs[SIDES];
	size_t count = 0;

	for (size_t i = 0; i < SIDES; i++)
		if (sides[i] && sides[i] != session->base && sides[i] != session->shown)
			catalogs[count++] = study_catalog(sides[i]->study);
	if (!count)
		return true;
	if (filter.command && !demangler_ask(&filter, catalogs, count, job))
		return false;
	*session->names_warning = 0;
	if (*filter.problem)
		snprintf(session->names_warning, sizeof session->names_warning,
			 "the demangler '%.120s' %s; its names stay mangled", filter.command,
			 filter.problem);
	else if (!filter.command && is_mostly_swift(&shown->profile->names))
		snprintf(session->names_warning, sizeof session->names_warning,
			 "most names are Swift; try --demangler 'swift demangle --simplified'");
	if (*filter.problem && session->browsing)
		session_say(session, "Warning: %s", session->names_warning);
	return true;
}
