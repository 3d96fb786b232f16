/* A profile's names as people read them: demangled and judged on first use, then remembered. */
#ifndef PGO_NAMES_CATALOG_H
#define PGO_NAMES_CATALOG_H

#include "src/model/names.h"
#include "src/names/forms.h"
#include "src/names/symbols/verdict.h"

struct catalog;

/* A name together with its profile, for code that serves two. A NULL catalog is no name. */
struct name_ref {
	struct catalog *catalog;
	name_id id;
};

/* The table must outlive the catalog, and not change. NULL on failure. */
struct catalog *catalog_new(struct names *names, struct job *job);
void catalog_free(struct catalog *catalog);
struct names *catalog_names(const struct catalog *catalog);

/* Unescaped bytes that live as long as the catalog. A bare GUID reads as 0x and 16 hex digits.
 * If memory runs out it gives the raw name. */
struct text catalog_display(struct catalog *catalog, name_id id, enum name_form form);

/* Work out one form of every name, on all cores. After a cancellation it resumes where it was.
 * Once it has succeeded, threads may share catalog_display() for that form. */
bool catalog_fill(struct catalog *catalog, enum name_form form, struct job *job);

enum name_verdict catalog_verdict(struct catalog *catalog, name_id id);
/* Judge every name, as catalog_fill() works out a form. */
bool catalog_judge_all(struct catalog *catalog, struct job *job);

/* Call it before reading so many names in no order: filling is quicker if they are a good part. */
static inline bool catalog_expect(struct catalog *catalog, enum name_form form, size_t count,
				  struct job *job)
{
	return count < 4096 || count < names_count(catalog_names(catalog)) / 4 ||
	       catalog_fill(catalog, form, job);
}

/* Whether the name is broken or unrecognised. */
static inline bool catalog_is_bad(struct catalog *catalog, name_id id)
{
	return catalog_verdict(catalog, id) != VERDICT_OK;
}

#endif
