/* Runs the user's demangler on newly opened profiles, or suggests one if they need it. */
#include <stdio.h>

#include "src/names/external/demangler.h"
#include "ui/session/session.h"

static bool is_newly_opened(const struct session *session, const struct side *side)
{
	return side != session->base && side != session->shown;
}

bool session_demangle(struct session *session, struct side *base, struct side *shown,
		      struct job *job)
{
	struct filter filter = { session->settings.demangler, DEMANGLER_PATIENCE_MS };
	struct catalog *catalogs[SIDES];
	size_t count = 0;

	if (base && is_newly_opened(session, base))
		catalogs[count++] = study_catalog(base->study);
	if (is_newly_opened(session, shown))
		catalogs[count++] = study_catalog(shown->study);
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
