/* Counters hold no call tree, so this builds one from the namespaces or files in their names. */
#include "src/kinds/counters/counters.h"
#include "src/names/parts.h"
#include "src/trees/trie.h"

struct scope_builder {
	struct names *scopes;
	VEC(uint32_t) nodes; /* by scope */
	struct trie trie;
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

static uint32_t enter_namespaces(struct scope_builder *builder, struct catalog *catalog,
				 name_id name)
{
	struct scopes scopes;

	catalog_scopes(catalog, name, &scopes);
	return enter_scope(builder, scopes.path, scopes.ends, scopes.depth);
}

static uint32_t enter_file(struct scope_builder *builder, const struct data_set *data, name_id name)
{
	struct job *job = builder->trie.job;
	struct text raw = names_text(&data->profile->names, name);
	struct text file = raw.at ? name_file(raw) : raw;
	struct source_place place = { 0 };

	/* To read all names at once is quicker than to look for each function's unit. */
	if (data->binary && raw.at &&
	    !(binary_names(data->binary, job) &&
	      binary_find_function(data->binary, raw, &place, job)))
		return NONE;
	if (place.file.len) {
		uint32_t path = source_paths_add(data->paths, place, job);

		if (path == NONE)
			return NONE;
		file = names_text(&data->paths->paths, path);
	}
	if (!file.len)
		file = TEXT("(file not recorded)");
	return enter_scope(builder, file, &file.len, 1);
}

bool counters_build_tree(const struct data_set *data, bool by_file, struct tree *tree,
			 struct job *job)
{
	const struct counter_set *set = data->counters;
	struct catalog *catalog = data->catalog;
	struct scope_builder builder = { .scopes = &tree->scopes, .trie.job = job };
	bool ok = by_file || catalog_fill(catalog, NAME_SHORT, job);

	for (uint32_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];
		struct node function = {
			.self = record->sum,
			.name = record->name,
			.origin = i,
			.flags = record->pseudo ? NODE_PSEUDO : 0,
		};
		uint32_t scope = by_file ? enter_file(&builder, data, record->name)
					 : enter_namespaces(&builder, catalog, record->name);

		ok = job_ok(job) && trie_append(&builder.trie, scope, &function) != NONE &&
		     trie_tick(&builder.trie, "Finding scopes", i, set->records.len);
	}
	ok = ok && trie_flush(&builder.trie, tree);
	trie_free(&builder.trie);
	vec_free(&builder.nodes);
	tree->whole = tree_weight(tree);
	return ok;
}
