/* Counters hold no call tree, so this builds one from the namespaces or files in their names. */
#include "src/kinds/counters/counters.h"
#include "src/kinds/counters/files.h"
#include "src/model/name_prefetch.h"

struct scope_builder {
	struct names *scopes;
	VEC(uint32_t) nodes; /* by scope */
	struct trie trie;
	struct scopes batch[NAME_BATCH]; /* of the records that are being added */
};

/* The node of the scope that is the first ends[depth - 1] bytes of a name. NONE if depth is 0, and
 * on failure. */
static uint32_t enter_scope(struct scope_builder *builder, struct text name, const size_t *ends,
			    size_t depth)
{
	struct job *job = builder->trie.job;

	if (!depth)
		return NONE;

	name_id scope = names_intern(builder->scopes, text_slice(name, 0, ends[depth - 1]), job);
	struct node node = { .name = scope, .origin = NONE, .flags = NODE_SCOPE };

	if (scope == NONE)
		return NONE;
	if (scope < builder->nodes.len)
		return builder->nodes.at[scope];
	if (!vec_push(&builder->nodes, NONE)) {
		job_no_memory(job);
		return NONE;
	}

	uint32_t parent = enter_scope(builder, name, ends, depth - 1);

	return builder->nodes.at[scope] = trie_append(&builder->trie, parent, &node);
}

static void split_batch(struct scope_builder *builder, const struct data_set *data, uint32_t first,
			size_t count)
{
	struct text innermost[NAME_BATCH];

	for (uint32_t i = 0; i < count; i++) {
		struct scopes *scopes = &builder->batch[i];

		catalog_scopes(data->catalog, data_set_record(data, first + i)->name, scopes);
		innermost[i] =
			scopes->depth ? text_slice(scopes->path, 0, scopes->ends[scopes->depth - 1])
				      : TEXT("");
	}
	names_prefetch(builder->scopes, innermost, count);
}

static uint32_t enter_namespaces(struct scope_builder *builder, uint32_t record)
{
	const struct scopes *scopes = &builder->batch[record % NAME_BATCH];

	return enter_scope(builder, scopes->path, scopes->ends, scopes->depth);
}

bool counters_build_tree(const struct data_set *data, bool by_file, struct tree *tree,
			 struct job *job)
{
	struct catalog *catalog = data->catalog;
	struct scope_builder builder = { .scopes = &tree->scopes, .trie.job = job };
	struct file_tree files = { 0 };
	bool ok = by_file ? file_tree_start(&files, data, job)
			  : catalog_fill(catalog, NAME_SHORT, job);
	uint32_t count = by_file ? files.functions : data_set_functions(data);

	for (uint32_t i = 0; ok && i < count; i++) {
		const struct counter_record *record = data_set_record(data, i);
		struct node function = {
			.self = i < data_set_functions(data) ? record->sum : 0, /* not a namesake */
			.name = record->name,
			.origin = i,
			.flags = record->pseudo ? NODE_PSEUDO : 0,
		};

		if (!by_file && i % NAME_BATCH == 0)
			split_batch(&builder, data, i, MIN(count - i, NAME_BATCH));
		tree->whole = saturating_add(tree->whole, function.self);
		if (!ran_filter_keeps(data->ran, record_ran(record)))
			continue;

		uint32_t scope = by_file ? file_tree_enter(&files, i, &builder.trie, &tree->scopes)
					 : enter_namespaces(&builder, i);

		ok = job_ok(job) && trie_append(&builder.trie, scope, &function) != NONE &&
		     trie_tick(&builder.trie, "Finding scopes", i, count);
	}
	ok = ok && trie_flush(&builder.trie, tree);
	file_tree_free(&files);
	trie_free(&builder.trie);
	vec_free(&builder.nodes);
	return ok;
}
