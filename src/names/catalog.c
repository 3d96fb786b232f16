#include "src/names/catalog.h"

#include <inttypes.h>

#include "src/base/arena.h"
#include "src/base/parallel.h"
#include "src/names/demangle.h"

enum {
	NAMES_PER_PART = 2048,
	NAMES_PER_STEP = 64,
	CACHE_LINE = 64,
};

/* What one thread writes to. */
struct desk {
	struct arena arena;
	struct buffer scratch;
	char apart[CACHE_LINE];
};

struct catalog {
	struct names *names;
	struct text *shown[NAME_FORMS]; /* by name; `at` is NULL until it is worked out */
	bool filled[NAME_FORMS];
	struct desk desks[MOST_WORKERS];
};

struct catalog *catalog_new(struct names *names, struct job *job)
{
	struct catalog *catalog = calloc(1, sizeof *catalog);

	if (catalog)
		catalog->names = names;
	else
		job_no_memory(job);
	return catalog;
}

void catalog_free(struct catalog *catalog)
{
	if (!catalog)
		return;
	for (size_t i = 0; i < NAME_FORMS; i++)
		free(catalog->shown[i]);
	for (size_t i = 0; i < MOST_WORKERS; i++) {
		arena_free(&catalog->desks[i].arena);
		buffer_free(&catalog->desks[i].scratch);
	}
	free(catalog);
}

struct names *catalog_names(const struct catalog *catalog)
{
	return catalog->names;
}

/* Not in huge pages: a screenful of names should touch only a few small ones. */
static bool make_room(struct catalog *catalog, enum name_form form)
{
	if (!catalog->shown[form])
		catalog->shown[form] = calloc(names_count(catalog->names) + 1, sizeof(struct text));
	return catalog->shown[form];
}

/* False if memory runs out. */
static bool remember(struct catalog *catalog, name_id id, enum name_form form, struct desk *desk)
{
	struct text raw = names_text(catalog->names, id), shown;
	struct buffer *scratch = &desk->scratch;

	if (catalog->shown[form][id].at || (raw.at && form == NAME_RAW))
		return true;
	if (raw.at) {
		shown = name_in_form(raw, form, scratch);
	} else {
		scratch->len = 0;
		buffer_printf(scratch, "0x%016" PRIx64, names_guid(catalog->names, id));
		shown = buffer_text(scratch);
	}
	if (scratch->failed) {
		buffer_free(scratch);
		return false;
	}
	if (shown.at == scratch->at)
		shown = arena_copy(&desk->arena, shown);
	catalog->shown[form][id] = shown;
	return shown.at;
}

struct text catalog_display(struct catalog *catalog, name_id id, enum name_form form)
{
	if (form != NAME_RAW && catalog->filled[form])
		return catalog->shown[form][id];

	struct text raw = names_text(catalog->names, id);

	if (raw.at && form == NAME_RAW)
		return raw;
	if (make_room(catalog, form) && remember(catalog, id, form, &catalog->desks[0]))
		return catalog->shown[form][id];
	return raw.at ? raw : TEXT("?");
}

struct filling {
	struct catalog *catalog;
	enum name_form form;
};

static bool fill_part(const struct task *task)
{
	const struct filling *filling = task->context;
	struct catalog *catalog = filling->catalog;
	size_t first = task->part * NAMES_PER_PART;
	size_t end = MIN(first + NAMES_PER_PART, names_count(catalog->names));

	for (size_t id = first; id < end; id++) {
		if (id % NAMES_PER_STEP == NAMES_PER_STEP - 1 && !job_step(task->job, NULL, 0, 0))
			return false;
		if (!remember(catalog, (name_id)id, filling->form, &catalog->desks[task->worker]))
			return job_no_memory(task->job);
	}
	return true;
}

bool catalog_fill(struct catalog *catalog, enum name_form form, struct job *job)
{
	if (catalog->filled[form])
		return true;
	if (!make_room(catalog, form))
		return job_no_memory(job);
	catalog->filled[form] =
		parallel_run(howmany(names_count(catalog->names), NAMES_PER_PART), fill_part,
			     &(struct filling){ catalog, form }, "Demangling names", job);
	return catalog->filled[form];
}

bool catalog_is_bad(struct catalog *catalog, name_id id)
{
	struct text raw = names_text(catalog->names, id);

	return raw.at && !name_split(raw).symbol.len;
}
