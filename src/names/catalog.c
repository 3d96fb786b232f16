/* Caches each name's display forms and verdict, and fills the caches on all cores. */
#include "src/names/catalog.h"

#include <inttypes.h>

#include "src/base/arena.h"
#include "src/base/parallel.h"
#include "src/names/symbols/demangle.h"

enum {
	NAMES_PER_PART = 2048,
	NAMES_PER_STEP = 64,
	PREFETCH_DISTANCE = 8,
};

/* Each thread writes to its own memory, on cache lines that no other thread uses. */
struct worker_memory {
	struct arena arena;
	struct buffer scratch;
	char apart[CACHE_LINE];
};

struct answer {
	struct text text;
	struct text path; /* empty if the short form has the scopes */
};

struct catalog {
	struct names *names;
	struct text *shown[NAME_FORMS]; /* by name; `at` is NULL until it is worked out */
	bool filled[NAME_FORMS];
	struct answer *answers; /* by name; NULL until there is one */
	uint8_t *verdicts; /* by name: 1 + verdict + VERDICTS * language, or 0 until it is judged */
	bool judged;
	struct worker_memory workers[MOST_WORKERS];
};

struct catalog *catalog_new(struct names *names, struct job *job)
{
	struct catalog *catalog = calloc(1, sizeof *catalog);

	if (catalog) {
		catalog->names = names;
		catalog->verdicts = calloc(names_count(names) + 1, 1);
		if (catalog->verdicts)
			return catalog;
	}
	free(catalog);
	job_no_memory(job);
	return NULL;
}

void catalog_free(struct catalog *catalog)
{
	if (!catalog)
		return;
	for (size_t i = 0; i < NAME_FORMS; i++)
		free(catalog->shown[i]);
	for (size_t i = 0; i < MOST_WORKERS; i++) {
		arena_free(&catalog->workers[i].arena);
		buffer_free(&catalog->workers[i].scratch);
	}
	free(catalog->answers);
	free(catalog->verdicts);
	free(catalog);
}

struct names *catalog_names(const struct catalog *catalog)
{
	return catalog->names;
}

/* This avoids huge pages, so that a screenful of names touches only a few small ones. */
static bool make_room(struct catalog *catalog, enum name_form form)
{
	if (!catalog->shown[form])
		catalog->shown[form] = calloc(names_count(catalog->names) + 1, sizeof(struct text));
	return catalog->shown[form];
}

/* Returns false if memory runs out. */
static bool remember(struct catalog *catalog, name_id id, enum name_form form,
		     struct worker_memory *memory)
{
	struct text raw = names_text(catalog->names, id), shown;
	struct buffer *scratch = &memory->scratch;

	if (catalog->shown[form][id].at || (raw.at && form == NAME_RAW))
		return true;
	if (raw.at) {
		shown = name_with_answer(raw, catalog_answer(catalog, id), form, scratch);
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
		shown = arena_copy(&memory->arena, shown);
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
	if (make_room(catalog, form) && remember(catalog, id, form, &catalog->workers[0]))
		return catalog->shown[form][id];
	return raw.at ? raw : TEXT("?");
}

void catalog_scopes(struct catalog *catalog, name_id id, struct scopes *scopes)
{
	if (catalog->answers && catalog->answers[id].path.len)
		scopes_of_path(scopes, catalog->answers[id].path);
	else
		scopes_of_name(scopes, names_text(catalog->names, id),
			       catalog_display(catalog, id, NAME_SHORT));
}

bool catalog_set_answer(struct catalog *catalog, name_id id, struct text answer)
{
	struct worker_memory *memory = &catalog->workers[0];
	struct name_parts parts = name_split(names_text(catalog->names, id));

	if (!catalog->answers)
		catalog->answers = calloc(names_count(catalog->names), sizeof *catalog->answers);
	memory->scratch.len = 0;
	if (!has_grammar(&parts))
		path_of_answer(&parts, answer, &memory->scratch);

	struct answer kept = { arena_copy(&memory->arena, answer),
			       arena_copy(&memory->arena, buffer_text(&memory->scratch)) };

	if (!catalog->answers || memory->scratch.failed || !kept.text.at || !kept.path.at) {
		buffer_free(&memory->scratch);
		return false;
	}
	catalog->answers[id] = kept;
	return true;
}

struct text catalog_answer(const struct catalog *catalog, name_id id)
{
	return catalog->answers ? catalog->answers[id].text : (struct text){ 0 };
}

static unsigned verdict_and_language(struct catalog *catalog, name_id id)
{
	if (!catalog->verdicts[id]) {
		struct judgement judgement = name_judge(names_text(catalog->names, id));

		catalog->verdicts[id] =
			(uint8_t)(1 + judgement.verdict + VERDICTS * judgement.language);
	}
	return catalog->verdicts[id] - 1U;
}

enum name_verdict catalog_verdict(struct catalog *catalog, name_id id)
{
	return (enum name_verdict)(verdict_and_language(catalog, id) % VERDICTS);
}

enum language catalog_language(struct catalog *catalog, name_id id)
{
	return (enum language)(verdict_and_language(catalog, id) / VERDICTS);
}

/* In an indexed file the names are scattered among the counters, so each misses the cache. */
static void prefetch_text(const struct names *names, name_id id)
{
	struct text text = names_text(names, id);

	for (size_t at = 0; at < MIN(text.len, 2 * (size_t)CACHE_LINE); at += CACHE_LINE)
		__builtin_prefetch(text.at + at);
}

struct sweep {
	struct catalog *catalog;
	enum name_form form;         /* NAME_FORMS to check the names instead */
	const struct catalog *other; /* the one to copy from, or NULL */
	const name_id *partners;
};

static bool has_equal_partner(const struct sweep *sweep, name_id id)
{
	const struct names *own = sweep->catalog->names, *other = sweep->other->names;
	name_id partner = sweep->partners[id];

	return partner != NONE && own->entries.at[id].text && other->entries.at[partner].text &&
	       own->entries.at[id].has_guid && other->entries.at[partner].has_guid &&
	       own->entries.at[id].guid == other->entries.at[partner].guid;
}

/* The partners lie all over memory, so each step is a loop of its own, in which cache misses
 * overlap. A text that cannot be copied is left to be worked out. */
static void copy_from_partners(const struct sweep *sweep, name_id first, name_id end,
			       struct arena *arena)
{
	struct text *shown = sweep->catalog->shown[sweep->form];
	struct text found[NAMES_PER_STEP] = { 0 };

	for (name_id id = first; id < end; id++)
		if (!shown[id].at && has_equal_partner(sweep, id))
			found[id - first] = sweep->other->shown[sweep->form][sweep->partners[id]];
	for (name_id id = first; id < end; id++)
		__builtin_prefetch(found[id - first].at);
	for (name_id id = first; id < end; id++)
		if (found[id - first].at)
			shown[id] = arena_copy(arena, found[id - first]);
}

static bool sweep_part(const struct task *task)
{
	const struct sweep *sweep = task->context;
	struct catalog *catalog = sweep->catalog;
	size_t first = task->part * NAMES_PER_PART;
	size_t end = MIN(first + NAMES_PER_PART, names_count(catalog->names));

	for (name_id id = (name_id)first; id < end; id++) {
		if (id % NAMES_PER_STEP == NAMES_PER_STEP - 1 && !job_step(task->job, NULL, 0, 0))
			return false;
		if (sweep->other && id % NAMES_PER_STEP == 0)
			copy_from_partners(sweep, id, (name_id)MIN(id + NAMES_PER_STEP, end),
					   &catalog->workers[task->worker].arena);
		if (!sweep->other && id + PREFETCH_DISTANCE < end)
			prefetch_text(catalog->names, id + PREFETCH_DISTANCE);
		if (sweep->form == NAME_FORMS)
			catalog_verdict(catalog, id);
		else if (!remember(catalog, id, sweep->form, &catalog->workers[task->worker]))
			return job_no_memory(task->job);
	}
	return true;
}

static bool sweep_all(struct sweep sweep, const char *activity, struct job *job)
{
	return parallel_run(howmany(names_count(sweep.catalog->names), NAMES_PER_PART), sweep_part,
			    &sweep, activity, job);
}

static bool fill(struct sweep sweep, struct job *job)
{
	struct catalog *catalog = sweep.catalog;

	if (catalog->filled[sweep.form])
		return true;
	if (!make_room(catalog, sweep.form))
		return job_no_memory(job);
	/* A page that is read before it is written is mapped twice, which interrupts every core. */
	array_prefault(catalog->shown[sweep.form],
		       names_count(catalog->names) * sizeof(struct text));
	catalog->filled[sweep.form] = sweep_all(sweep, "Demangling names", job);
	return catalog->filled[sweep.form];
}

bool catalog_fill(struct catalog *catalog, enum name_form form, struct job *job)
{
	return fill((struct sweep){ catalog, form }, job);
}

bool catalog_fill_from(struct catalog *catalog, struct catalog *other, const name_id *partners,
		       enum name_form form, struct job *job)
{
	/* A demangler may have answered for one side alone. */
	if (catalog->answers || other->answers)
		return catalog_fill(catalog, form, job);
	return catalog_fill(other, form, job) &&
	       fill((struct sweep){ catalog, form, other, partners }, job);
}

bool catalog_judge_all(struct catalog *catalog, struct job *job)
{
	if (!catalog->judged)
		catalog->judged =
			sweep_all((struct sweep){ catalog, NAME_FORMS }, "Checking names", job);
	return catalog->judged;
}
