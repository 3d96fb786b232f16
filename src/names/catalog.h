/* A catalog demangles and checks a profile's names on first use, and caches the results. */
#ifndef PGO_NAMES_CATALOG_H
#define PGO_NAMES_CATALOG_H

#include "src/model/names.h"
#include "src/names/forms.h"
#include "src/names/scopes.h"
#include "src/names/symbols/verdict.h"

struct catalog;

/* A name with its catalog, for code that handles two profiles. A NULL catalog means no name. */
struct name_ref {
	struct catalog *catalog;
	name_id id;
};

/* The table must outlive the catalog, and must not change. Returns NULL on failure. */
struct catalog *catalog_new(struct names *names, struct job *job);
void catalog_free(struct catalog *catalog);
struct names *catalog_names(const struct catalog *catalog);

/* Returns unescaped bytes that live as long as the catalog. A GUID without a name is shown as 0x
 * and 16 hex digits. If memory runs out, it returns the raw name. */
struct text catalog_display(struct catalog *catalog, name_id id, enum name_form form);

/* Work out one form of every name, on all cores. After a cancellation it resumes where it was.
 * Once it has succeeded, threads may share catalog_display() for that form. */
bool catalog_fill(struct catalog *catalog, enum name_form form, struct job *job);

/* Like catalog_fill(), but it fills `other` first, and copies from there instead of demangling the
 * same name twice. `partners` gives each name's likely equal in `other`, or NONE. */
bool catalog_fill_from(struct catalog *catalog, struct catalog *other, const name_id *partners,
		       enum name_form form, struct job *job);

/* Find the scopes of a name. Their path lives as long as the catalog. */
void catalog_scopes(struct catalog *catalog, name_id id, struct scopes *scopes);

/* Copy what the user's demangler made of a name's symbol. Do so before any name is displayed.
 * Returns false if memory runs out. */
bool catalog_set_answer(struct catalog *catalog, name_id id, struct text answer);
/* The result's `at` is NULL if the name has no answer. */
struct text catalog_answer(const struct catalog *catalog, name_id id);

enum name_verdict catalog_verdict(struct catalog *catalog, name_id id);
enum language catalog_language(struct catalog *catalog, name_id id);
/* Check every name, on all cores and resumably, like catalog_fill(). */
bool catalog_judge_all(struct catalog *catalog, struct job *job);

/* Call this before reading `count` names in random order. It fills the form if that is quicker. */
static inline bool catalog_expect(struct catalog *catalog, enum name_form form, size_t count,
				  struct job *job)
{
	return count < 4096 || count < names_count(catalog_names(catalog)) / 4 ||
	       catalog_fill(catalog, form, job);
}

static inline bool catalog_is_bad(struct catalog *catalog, name_id id)
{
	return verdict_is_bad(catalog_verdict(catalog, id));
}

#endif
