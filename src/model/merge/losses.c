/* Keeps one loss for each function and kind, so that memory does not grow with the files. */
#include "src/model/merge/losses.h"

#include <inttypes.h>

enum {
	LONGEST_QUOTED_NAME = 100,
};

static uint32_t find_loss(const struct loss_log *log, enum loss_kind kind, name_id function)
{
	const struct loss *losses = log->profile->sources.losses.at;
	struct index_probe probe = index_probe(&log->by_function, hash_pair(kind, function));
	uint32_t id;

	do
		id = index_next(&log->by_function, &probe);
	while (id != NONE && (losses[id].kind != kind || losses[id].function != function));
	return id;
}

/* Returns the function's loss of this kind, having counted the log's file in it, or NULL. */
static struct loss *note_loss(struct loss_log *log, enum loss_kind kind, name_id function,
			      struct job *job)
{
	struct sources *sources = &log->profile->sources;
	uint32_t id = find_loss(log, kind, function);

	if (id == NONE) {
		struct loss loss = { kind, function, 0, log->file, log->files };

		id = (uint32_t)sources->losses.len;
		if (!vec_push(&sources->losses, loss) || !vec_resize(&log->latest_files, id + 1) ||
		    !index_add(&log->by_function, hash_pair(kind, function), id)) {
			job_no_memory(job);
			return NULL;
		}
	} else if (log->latest_files.at[id] != log->file) {
		sources->losses.at[id].files += log->files;
	}
	log->latest_files.at[id] = log->file;
	return &sources->losses.at[id];
}

bool loss_add_mismatch(struct loss_log *log, name_id function, uint64_t amount, struct job *job)
{
	struct loss *loss = note_loss(log, LOSS_MISMATCH, function, job);

	if (loss)
		loss->weight = loss->amount = saturating_add(loss->amount, amount);
	return loss;
}

static uint64_t largest_sample(const struct sample_set *set, size_t record)
{
	const struct sample_frame *first = &set->frames.at[set->records.at[record].frame];
	const struct sample_frame *last = &set->frames.at[first->end - 1];
	uint64_t max = set->records.at[record].head;

	for (size_t line = first->first_line; line < last->first_line + last->line_count; line++)
		max = MAX(max, sample_line_at(set, line).count);
	return max;
}

struct search {
	struct loss_log *log;
	const name_id *names;
	struct job *job;
};

static bool add_if_implausible(const struct search *search, name_id name, uint64_t max,
			       uint64_t weight)
{
	if (max <= LARGEST_PLAUSIBLE)
		return true;

	struct loss *loss = note_loss(search->log, LOSS_IMPLAUSIBLE,
				      search->names ? search->names[name] : name, search->job);

	search->log->implausible++;
	/* A sum does not replace the count of the file that is its cause. */
	if (loss && (search->names || loss->first_file == NONE))
		loss->amount = MAX(loss->amount, max);
	if (loss && !search->names)
		loss->weight = saturating_add(loss->weight, MAX(weight, max));
	return loss;
}

bool loss_add_implausible(struct loss_log *log, const struct pgo_profile *from,
			  const name_id *names, struct job *job)
{
	const struct counter_set *sets[] = { &from->counts, &from->cs_counts };
	const struct sample_set *samples = &from->samples;
	const struct search search = { log, names, job };
	bool ok = true;

	for (size_t set = 0; set < COUNT_OF(sets); set++) {
		for (size_t i = 0; ok && i < sets[set]->records.len; i++) {
			const struct counter_record *record = &sets[set]->records.at[i];

			ok = add_if_implausible(&search, record->name, record->max, record->sum);
		}
	}
	for (size_t i = 0; ok && i < samples->records.len; i++) {
		const struct sample_frame *root = &samples->frames.at[samples->records.at[i].frame];

		ok = add_if_implausible(&search, root->name, largest_sample(samples, i),
					root->total);
	}
	return ok;
}

void loss_log_free(struct loss_log *log)
{
	index_free(&log->by_function);
	vec_free(&log->latest_files);
}

uint64_t profile_total(const struct pgo_profile *profile)
{
	const struct sample_set *samples = &profile->samples;
	uint64_t total = 0;

	for (size_t i = 0; i < profile->counts.records.len; i++)
		total = saturating_add(total, profile->counts.records.at[i].sum);
	for (size_t i = 0; i < profile->cs_counts.records.len; i++)
		total = saturating_add(total, profile->cs_counts.records.at[i].sum);
	for (size_t i = 0; i < samples->records.len; i++)
		total = saturating_add(total,
				       samples->frames.at[samples->records.at[i].frame].total);
	return total;
}

/* Returns the file that gave a function its shape, or NONE if that is not known. */
static uint32_t first_file_with(const struct pgo_profile *profile, name_id function)
{
	const struct sources *sources = &profile->sources;

	for (size_t i = 0; i < sources->first_files[0].len; i++)
		if (profile->counts.records.at[i].name == function)
			return sources->first_files[0].at[i];
	return NONE;
}

static void add_function(const struct pgo_profile *profile, name_id function, struct buffer *out)
{
	struct phrase name = phrase_name(&profile->names, function);

	buffer_printf(out, "%.*s%s", LONGEST_QUOTED_NAME, name.text,
		      strlen(name.text) > LONGEST_QUOTED_NAME ? "..." : "");
}

static void add_amount_and_files(const struct pgo_profile *profile, const struct loss *loss,
				 struct buffer *out)
{
	const struct merged_file *files = profile->sources.files.at;
	uint32_t kept =
		loss->kind == LOSS_MISMATCH ? first_file_with(profile, loss->function) : NONE;

	buffer_printf(out, " (%" PRIu64, loss->amount);
	if (loss->first_file != NONE)
		buffer_printf(out, " in %s", files[loss->first_file].name);
	if (loss->files > 1)
		buffer_printf(out, " and %" PRIu32 " more", loss->files - 1);
	if (kept != NONE && kept != loss->first_file)
		buffer_printf(out, ", unlike %s", files[kept].name);
	buffer_byte(out, ')');
}

static bool comes_before(const struct loss *a, const struct loss *b)
{
	return a->amount != b->amount ? a->amount > b->amount : a < b;
}

/* Returns the largest loss that comes after `previous`, which may be NULL. */
static const struct loss *next_largest(const struct sources *sources, enum loss_kind kind,
				       const struct loss *previous)
{
	const struct loss *next = NULL;

	for (size_t i = 0; i < sources->losses.len; i++) {
		const struct loss *loss = &sources->losses.at[i];

		if (loss->kind == kind && (!previous || comes_before(previous, loss)) &&
		    (!next || comes_before(loss, next)))
			next = loss;
	}
	return next;
}

void describe_losses(const struct pgo_profile *profile, enum loss_kind kind, size_t most,
		     struct buffer *out)
{
	const struct sources *sources = &profile->sources;
	const struct loss *loss = NULL;
	uint64_t amount = 0;
	size_t count = 0;

	for (size_t i = 0; i < sources->losses.len; i++) {
		if (sources->losses.at[i].kind == kind) {
			amount = saturating_add(amount, sources->losses.at[i].amount);
			count++;
		}
	}
	if (!count)
		return;
	if (count == 1) {
		buffer_add(out, TEXT("The function "));
		add_function(profile, next_largest(sources, kind, NULL)->function, out);
		buffer_add(out, TEXT(" has "));
	} else {
		buffer_printf(out, "%zu functions have ", count);
	}
	if (kind == LOSS_MISMATCH)
		buffer_printf(out,
			      "records of different sizes under one hash, so %" PRIu64
			      " of %" PRIu64 " counts are left out",
			      amount, saturating_add(amount, profile_total(profile)));
	else
		buffer_add(out, TEXT("a count above 2^56"));
	for (size_t i = 0; i < most && (loss = next_largest(sources, kind, loss)); i++) {
		if (count > 1) {
			buffer_add(out, i ? TEXT(", ") : TEXT(": "));
			add_function(profile, loss->function, out);
		}
		add_amount_and_files(profile, loss, out);
	}
	if (count > most)
		buffer_printf(out, " and %zu more", count - most);
}
