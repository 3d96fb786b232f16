#include "src/compare/startup.h"

#include "src/base/sort.h"

/* An id counts through the base's placings and then the new side's. */
static struct move move_of(const struct timeline timelines[SIDES], const struct matching *matching,
			   size_t id)
{
	size_t in_base = timelines[SIDE_BASE].functions.len;
	enum side_index side = id < in_base ? SIDE_BASE : SIDE_NEW;
	const struct trace_positions *positions =
		&timelines[side].functions.at[id < in_base ? id : id - in_base];
	struct move move = { .status = side == SIDE_BASE ? PAIR_GONE : PAIR_NEW };

	move.functions[side] = positions;
	move.functions[other_side(side)] = timeline_find(&timelines[other_side(side)],
							 matching->partners[side][positions->name]);
	if (move.functions[other_side(side)]) {
		move.status = move_distance(&move) ? PAIR_CHANGED : PAIR_SAME;
		move.loose = bitset_has(matching->loose, move.functions[SIDE_BASE]->name);
	}
	return move;
}

static uint64_t move_key(const struct move *move)
{
	if (move->status == PAIR_NEW || move->status == PAIR_GONE)
		return 0;
	return ~(uint64_t)llabs(move_distance(move));
}

bool startup_compare(struct startup *startup, const struct timeline timelines[SIDES],
		     const struct matching *matching, struct job *job)
{
	size_t in_base = timelines[SIDE_BASE].functions.len;
	size_t ids = in_base + timelines[SIDE_NEW].functions.len, count = 0;
	struct sort_item *items = array_new(ids, sizeof *items);
	bool ok = items || job_no_memory(job);

	for (uint32_t id = 0; ok && id < ids; id++) {
		struct move move = move_of(timelines, matching, id);

		if (id < in_base || move.status == PAIR_NEW)
			items[count++] = (struct sort_item){ move_key(&move), id };
		ok = job_tick(job, "Comparing traces", id, ids);
	}
	ok = ok && sort_by_key(items, count, job) &&
	     (vec_resize(&startup->moves, count) || job_no_memory(job));
	for (size_t i = 0; ok && i < count; i++) {
		startup->moves.at[i] = move_of(timelines, matching, items[i].id);
		startup->statuses[startup->moves.at[i].status]++;
	}
	free(items);
	return ok;
}
