/* Computes the similarity of two sample profiles as llvm-profdata does. */
#include "src/compare/similarity.h"

#include <math.h>

#include "src/base/wide.h"

#define ACTIVITY "Measuring similarity"

struct scorer {
	const struct matching *matching;
	const struct sample_set *sets[SIDES];
	struct index records, frames; /* the base's, by context and by parent, site and name */
	uint32_t *parents;            /* of the base's frames */
	uint32_t *partners;           /* of the new side's frames; NONE where the base has none */
	struct job *job;
};

static name_id exact_name(const struct scorer *scorer, enum side_index side, name_id id)
{
	name_id name = shared_name(scorer->matching, side, id);

	return name == NONE || bitset_has(scorer->matching->loose, name) ? NONE : name;
}

static uint32_t hash_step(uint32_t before, name_id name, struct location site)
{
	return hash_pair((uint64_t)before << 32 | name, location_key(site));
}

/* A record's callers and then its own function, under the names that both sides share. */
static struct context_caller context_step(const struct scorer *scorer, enum side_index side,
					  const struct sample_record *record, uint32_t step)
{
	const struct sample_set *set = scorer->sets[side];
	struct context_caller caller = { .name = set->frames.at[record->frame].name };

	if (step < record->caller_count)
		caller = set->callers.at[record->first_caller + step];
	caller.name = exact_name(scorer, side, caller.name);
	return caller;
}

/* False if the other side cannot have the context. */
static bool hash_context(const struct scorer *scorer, enum side_index side,
			 const struct sample_record *record, uint32_t *hash)
{
	*hash = 0;
	for (uint32_t i = 0; i <= record->caller_count; i++) {
		struct context_caller step = context_step(scorer, side, record, i);

		if (step.name == NONE)
			return false;
		*hash = hash_step(*hash, step.name, step.site);
	}
	return true;
}

static bool same_context(const struct scorer *scorer, const struct sample_record *base,
			 const struct sample_record *new)
{
	bool same = base->caller_count == new->caller_count;

	for (uint32_t i = 0; same && i <= base->caller_count; i++) {
		struct context_caller a = context_step(scorer, SIDE_BASE, base, i);
		struct context_caller b = context_step(scorer, SIDE_NEW, new, i);

		same = a.name == b.name && location_key(a.site) == location_key(b.site);
	}
	return same;
}

static bool index_base(struct scorer *scorer)
{
	const struct sample_set *set = scorer->sets[SIDE_BASE];
	const struct sample_frame *frames = set->frames.at;
	uint32_t hash;

	if (!index_reserve(&scorer->records, set->records.len) ||
	    !index_reserve(&scorer->frames, set->frames.len))
		return job_no_memory(scorer->job);
	for (uint32_t i = 0; i < set->records.len; i++)
		if (hash_context(scorer, SIDE_BASE, &set->records.at[i], &hash))
			index_add(&scorer->records, hash, i);
	for (uint32_t i = 0; i < set->frames.len; i++) {
		if (!job_tick(scorer->job, ACTIVITY, i, set->frames.len))
			return false;
		for (uint32_t child = i + 1; child < frames[i].end; child = frames[child].end) {
			scorer->parents[child] = i;
			index_add(&scorer->frames,
				  hash_step(i, frames[child].name, frames[child].site), child);
		}
	}
	return true;
}

/* The base's root frame for a record of the new side, or NONE. */
static uint32_t find_root(const struct scorer *scorer, const struct sample_record *record)
{
	const struct sample_record *records = scorer->sets[SIDE_BASE]->records.at;
	uint32_t hash;

	if (!hash_context(scorer, SIDE_NEW, record, &hash))
		return NONE;

	struct index_probe probe = index_probe(&scorer->records, hash);

	for (uint32_t id; (id = index_next(&scorer->records, &probe)) != NONE;)
		if (same_context(scorer, &records[id], record))
			return records[id].frame;
	return NONE;
}

static uint32_t find_child(const struct scorer *scorer, uint32_t parent,
			   const struct sample_frame *child)
{
	const struct sample_frame *frames = scorer->sets[SIDE_BASE]->frames.at;
	name_id name = exact_name(scorer, SIDE_NEW, child->name);
	struct index_probe probe =
		index_probe(&scorer->frames, hash_step(parent, name, child->site));

	for (uint32_t id; (id = index_next(&scorer->frames, &probe)) != NONE;)
		if (scorer->parents[id] == parent && frames[id].name == name &&
		    location_key(frames[id].site) == location_key(child->site))
			return id;
	return NONE;
}

static double sum_lines(const struct sample_set *set, uint32_t first_frame, size_t end)
{
	struct wide sum = { 0 };

	for (const struct sample_frame *frame = &set->frames.at[first_frame];
	     frame < set->frames.at + end; frame++)
		for (uint32_t i = 0; i < frame->line_count; i++)
			sum = wide_add(sum, sample_line_at(set, frame->first_line + i).count);
	return wide_to_double(sum);
}

static double fraction(double part, double whole)
{
	return whole > 0 ? part / whole : 0;
}

/* Over the lines of both frames, the smaller of their shares of `sums`. */
static double common_lines(const struct scorer *scorer, uint32_t frame, const double sums[SIDES])
{
	const struct sample_set *base = scorer->sets[SIDE_BASE], *new = scorer->sets[SIDE_NEW];
	const struct sample_frame *a = &base->frames.at[scorer->partners[frame]];
	const struct sample_frame *b = &new->frames.at[frame];
	double common = 0;

	for (uint32_t i = 0, k = 0; i < a->line_count && k < b->line_count;) {
		struct sample_line x = sample_line_at(base, a->first_line + i);
		struct sample_line y = sample_line_at(new, b->first_line + k);
		int order = compare_numbers(location_key(x.location), location_key(y.location));

		if (!order)
			common += fmin(fraction((double)x.count, sums[SIDE_BASE]),
				       fraction((double)y.count, sums[SIDE_NEW]));
		i += order <= 0;
		k += order >= 0;
	}
	return common;
}

/* What a record adds to the program's similarity. */
static double score_record(struct scorer *scorer, uint32_t base_root, uint32_t root,
			   const double wholes[SIDES])
{
	const struct sample_set *base = scorer->sets[SIDE_BASE], *new = scorer->sets[SIDE_NEW];
	const struct sample_frame *frames = new->frames.at;
	double sums[SIDES] = { sum_lines(base, base_root, base->frames.at[base_root].end),
			       sum_lines(new, root, frames[root].end) };
	/* This is 1 minus half the summed differences, since |p - q| = p + q - 2 min(p, q). */
	double alike = 1 - ((sums[SIDE_BASE] > 0) + (sums[SIDE_NEW] > 0)) / 2.0;

	scorer->partners[root] = base_root;
	for (uint32_t i = root; i < frames[root].end;) {
		if (scorer->partners[i] == NONE) {
			i = frames[i].end;
			continue;
		}
		alike += common_lines(scorer, i, sums);
		for (uint32_t child = i + 1; child < frames[i].end; child = frames[child].end)
			scorer->partners[child] =
				find_child(scorer, scorer->partners[i], &frames[child]);
		i++;
	}

	double base_weight = fraction(sums[SIDE_BASE], wholes[SIDE_BASE]);
	double new_weight = fraction(sums[SIDE_NEW], wholes[SIDE_NEW]);

	return alike * (1 - fabs(base_weight - new_weight)) * (base_weight + new_weight) / 2;
}

static bool score_records(struct scorer *scorer, double *similarity)
{
	const struct sample_set *base = scorer->sets[SIDE_BASE], *new = scorer->sets[SIDE_NEW];
	double wholes[SIDES] = { sum_lines(base, 0, base->frames.len),
				 sum_lines(new, 0, new->frames.len) };
	double sum = 0;

	for (size_t i = 0; i < new->records.len; i++) {
		uint32_t base_root = find_root(scorer, &new->records.at[i]);

		if (!job_tick(scorer->job, ACTIVITY, i, new->records.len))
			return false;
		if (base_root != NONE)
			sum += score_record(scorer, base_root, new->records.at[i].frame, wholes);
	}
	*similarity = fmin(sum, 1);
	return true;
}

bool sample_similarity(const struct data_set *const sets[SIDES], const struct matching *matching,
		       double *similarity, struct job *job)
{
	const struct sample_set *base = &sets[SIDE_BASE]->profile->samples;
	const struct sample_set *new = &sets[SIDE_NEW]->profile->samples;

	*similarity = 0;
	if (!base->frames.len || !new->frames.len)
		return true;

	struct scorer scorer = {
		.matching = matching,
		.sets = { base, new },
		.parents = array_new(base->frames.len, sizeof *scorer.parents),
		.partners = array_new(new->frames.len, sizeof *scorer.partners),
		.job = job,
	};
	bool ok = ((scorer.parents && scorer.partners) || job_no_memory(job)) &&
		  index_base(&scorer) && score_records(&scorer, similarity);

	index_free(&scorer.records);
	index_free(&scorer.frames);
	free(scorer.parents);
	free(scorer.partners);
	return ok;
}
