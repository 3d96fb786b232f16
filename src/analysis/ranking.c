#include "src/analysis/ranking.h"

#include "src/base/parallel.h"
#include "src/trees/grow.h"

enum {
	RECORDS_PER_PART = 1 << 16, /* their rows fill one huge page */
	PREFETCH_DISTANCE = 32,
};

static const char activity[] = "Ranking";

struct counter_ranker {
	const struct counter_set *set;
	struct ranked *rows;
	uint64_t wholes[MOST_WORKERS];
};

static bool rank_records(const struct task *task)
{
	struct counter_ranker *ranker = task->context;
	size_t first = task->part * RECORDS_PER_PART;
	size_t end = MIN(first + RECORDS_PER_PART, ranker->set->records.len);
	uint64_t whole = ranker->wholes[task->worker];

	for (size_t i = first; i < end; i++) {
		const struct counter_record *record = &ranker->set->records.at[i];

		ranker->rows[i] = (struct ranked){ record->sum, record->sum, record->max,
						   record->name, (uint32_t)i };
		whole = saturating_add(whole, record->sum);
	}
	ranker->wholes[task->worker] = whole;
	return true;
}

bool rank_counters(struct ranking *ranking, const struct counter_set *set, struct job *job)
{
	if (!vec_reserve(&ranking->rows, set->records.len))
		return job_no_memory(job);

	struct counter_ranker ranker = { set, ranking->rows.at };

	if (!parallel_run(howmany(set->records.len, RECORDS_PER_PART), rank_records, &ranker,
			  activity, job))
		return false;
	ranking->rows.len = set->records.len;
	for (size_t i = 0; i < MOST_WORKERS; i++)
		ranking->whole = saturating_add(ranking->whole, ranker.wholes[i]);
	return true;
}

/* Add each node to the row of its name, or to row_of[name]. Meanwhile a row's `record`, which must
 * start at 0, is the end of the last subtree in its total: recursion within that adds nothing. */
static bool weigh_rows(struct ranked *rows, const uint32_t *row_of, const struct tree *tree,
		       struct job *job)
{
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];
		struct ranked *row = &rows[row_of ? row_of[node->name] : node->name];

		if (!job_tick(job, activity, i, tree_size(tree)))
			return false;
		if (!row_of && i + PREFETCH_DISTANCE < tree_size(tree))
			__builtin_prefetch(&rows[node[PREFETCH_DISTANCE].name]);
		row->self = saturating_add(row->self, node->self);
		row->total = saturating_add(row->total, i < row->record ? 0 : node->total);
		row->record = MAX(row->record, node->end);
	}
	return true;
}

static uint64_t largest_line(const struct sample_set *set, const struct sample_frame *frame)
{
	uint64_t largest = 0;

	for (uint32_t line = 0; line < frame->line_count; line++)
		largest = MAX(largest, set->lines.at[frame->first_line + line].count);
	return largest;
}

static bool find_largest_lines(struct ranked *by_name, const struct sample_set *set,
			       struct job *job)
{
	for (uint32_t i = 0, root_end = 0; i < set->frames.len; i++) {
		const struct sample_frame *frame = &set->frames.at[i];

		if (!job_tick(job, activity, i, set->frames.len))
			return false;
		if (i < root_end && sample_is_duplicate(set, i)) {
			i = frame->end - 1;
			continue;
		}
		root_end = MAX(root_end, frame->end);
		if (i + PREFETCH_DISTANCE < set->frames.len)
			__builtin_prefetch(&by_name[frame[PREFETCH_DISTANCE].name].max);

		uint64_t largest = largest_line(set, frame);

		by_name[frame->name].max = MAX(by_name[frame->name].max, largest);
	}
	return true;
}

bool rank_tree(struct ranking *ranking, const struct tree *tree, size_t name_count,
	       const struct sample_set *samples, struct job *job)
{
	if (!vec_resize(&ranking->rows, name_count))
		return job_no_memory(job);

	struct ranked *rows = ranking->rows.at;

	if (!weigh_rows(rows, NULL, tree, job) ||
	    (samples && !find_largest_lines(rows, samples, job)))
		return false;
	ranking->whole = tree->whole;
	ranking->rows.len = 0;
	for (name_id name = 0; name < name_count; name++) {
		struct ranked row = rows[name];

		if (row.record)
			rows[ranking->rows.len++] =
				(struct ranked){ row.self, row.total, row.max, name, NONE };
	}
	return true;
}

bool rank_folded_lines(struct ranking *ranking, const struct tree *source, const uint64_t *folded,
		       size_t name_count, const struct sample_set *samples, struct job *job)
{
	name_id *owners = array_new(tree_size(source), sizeof *owners);
	uint64_t *largest = array_new(name_count, sizeof *largest);
	bool ok = (owners && largest) || job_no_memory(job);

	for (uint32_t i = 0; ok && i < tree_size(source); i++) {
		const struct node *node = &source->nodes.at[i];
		name_id above = node->parent == NONE ? NONE : owners[node->parent];
		name_id owner = owners[i] = node_is_among(node, folded) ? above : node->name;

		if (owner != NONE && node->origin != NONE && !(node->flags & NODE_DUPLICATE)) {
			uint64_t count = largest_line(samples, &samples->frames.at[node->origin]);

			largest[owner] = MAX(largest[owner], count);
		}
		ok = job_tick(job, activity, i, tree_size(source));
	}
	for (size_t i = 0; ok && i < ranking->rows.len; i++)
		ranking->rows.at[i].max =
			MAX(ranking->rows.at[i].max, largest[ranking->rows.at[i].name]);
	free(owners);
	free(largest);
	return ok;
}

struct grouper {
	struct ranking *groups;
	struct catalog *catalog;
	struct index by_short_name;
	uint32_t *row_of;   /* by name */
	uint64_t *heaviest; /* by row, the self of the function that names it */
};

static bool join_group(struct grouper *grouper, const struct ranked *function)
{
	struct ranking *groups = grouper->groups;
	struct text name = catalog_display(grouper->catalog, function->name, NAME_SHORT);
	struct index_probe probe = index_probe(&grouper->by_short_name, hash_text(name));
	uint32_t row;

	do
		row = index_next(&grouper->by_short_name, &probe);
	while (row != NONE &&
	       !text_equal(name, catalog_display(grouper->catalog, groups->rows.at[row].name,
						 NAME_SHORT)));
	if (row == NONE) {
		row = (uint32_t)groups->rows.len;
		if (!vec_push(&groups->rows, (struct ranked){ .name = function->name }) ||
		    !index_add(&grouper->by_short_name, probe.hash, row))
			return false;
	}

	struct ranked *group = &groups->rows.at[row];

	group->total = group->self = saturating_add(group->self, function->self);
	group->max = MAX(group->max, function->max);
	group->record = groups->members[row]++ ? NONE : function->record;
	if (function->self > grouper->heaviest[row]) {
		grouper->heaviest[row] = function->self;
		group->name = function->name;
	}
	grouper->row_of[function->name] = row;
	return true;
}

/* One instance of a template may lie within another, so their totals do not simply add up. */
static bool weigh_groups(const struct grouper *grouper, const struct tree *tree, struct job *job)
{
	struct ranked *rows = grouper->groups->rows.at;
	size_t count = grouper->groups->rows.len;

	for (size_t i = 0; i < count; i++)
		rows[i] = (struct ranked){ .max = rows[i].max, .name = rows[i].name };
	if (!weigh_rows(rows, grouper->row_of, tree, job))
		return false;
	for (size_t i = 0; i < count; i++)
		rows[i].record = NONE;
	return true;
}

bool rank_groups(struct ranking *ranking, const struct ranking *functions, const struct tree *tree,
		 struct catalog *catalog, struct job *job)
{
	size_t count = functions->rows.len;
	struct grouper grouper = {
		.groups = ranking,
		.catalog = catalog,
		.row_of = array_new(names_count(catalog_names(catalog)), sizeof *grouper.row_of),
		.heaviest = array_new(count, sizeof *grouper.heaviest),
	};

	ranking->whole = functions->whole;
	ranking->members = array_new(count, sizeof *ranking->members);

	bool ok =
		((grouper.row_of && grouper.heaviest && ranking->members) || job_no_memory(job)) &&
		catalog_fill(catalog, NAME_SHORT, job);

	for (size_t i = 0; ok && i < count; i++)
		ok = (join_group(&grouper, &functions->rows.at[i]) || job_no_memory(job)) &&
		     job_tick(job, "Grouping", i, count);
	ok = ok && (!tree || weigh_groups(&grouper, tree, job));
	index_free(&grouper.by_short_name);
	free(grouper.row_of);
	free(grouper.heaviest);
	return ok;
}

void ranking_free(struct ranking *ranking)
{
	vec_free(&ranking->rows);
	free(ranking->members);
	*ranking = (struct ranking){ 0 };
}
