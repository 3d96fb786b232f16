/* Writes frame trees as pprof's profile.proto.
 * Fields may come in any order, so each string, function and location is written on first use. */
#include "formats/packer.h"
#include "formats/viewers/viewers.h"
#include "src/base/bitset.h"
#include "src/base/escape.h"

enum field {
	PROFILE_SAMPLE_TYPE = 1,
	PROFILE_SAMPLE = 2,
	PROFILE_MAPPING = 3,
	PROFILE_LOCATION = 4,
	PROFILE_FUNCTION = 5,
	PROFILE_STRING = 6,
	PROFILE_DEFAULT_SAMPLE_TYPE = 14,
	VALUE_TYPE_NAME = 1,
	VALUE_TYPE_UNIT = 2,
	SAMPLE_LOCATIONS = 1,
	SAMPLE_VALUES = 2,
	MAPPING_ID = 1,
	MAPPING_HAS_FUNCTIONS = 7,
	MAPPING_HAS_INLINE_FRAMES = 10,
	LOCATION_ID = 1,
	LOCATION_MAPPING = 2,
	LOCATION_LINE = 4,
	LINE_FUNCTION = 1,
	FUNCTION_ID = 1,
	FUNCTION_NAME = 2,
};

enum {
	WIRE_BYTES = 2,
	ONLY_MAPPING = 1,
};

/* A pprof location: a function and those that it is inlined into. Its id is its index plus 1. */
struct place {
	uint32_t function;
	uint32_t outer; /* the place that it is inlined into, or NONE */
	bool written;
};

struct pprof {
	struct output *output;
	size_t metrics;
	struct packer gzip;
	struct buffer message, part;
	uint32_t strings;
	VEC(uint32_t) function_of_name, function_of_scope; /* 0 until it is written */
	VEC(struct place) places;
	struct index by_content;
	size_t clamped;
};

static void put_number(struct buffer *out, enum field field, uint64_t value)
{
	buffer_uleb(out, field << 3);
	buffer_uleb(out, value);
}

/* Append `content` to `out` as a field, and empty it. */
static void put_nested(struct buffer *out, enum field field, struct buffer *content)
{
	buffer_uleb(out, field << 3 | WIRE_BYTES);
	buffer_uleb(out, content->len);
	buffer_add(out, buffer_text(content));
	out->failed |= content->failed;
	content->len = 0;
}

/* Add the string in `part` to the string table, and return its index. */
static uint32_t put_string(struct pprof *p)
{
	put_nested(&p->gzip.plain, PROFILE_STRING, &p->part);
	return p->strings++;
}

static uint32_t put_word(struct pprof *p, const char *word)
{
	buffer_add(&p->part, text_of(word));
	return put_string(p);
}

struct pprof *pprof_start(struct output *output, const struct pprof_metric *metrics, size_t count,
			  size_t preferred)
{
	struct pprof *p = array_new(1, sizeof *p);

	if (!p) {
		job_no_memory(output->job);
		return NULL;
	}
	*p = (struct pprof){ output, count };
	packer_start(&p->gzip, PACK_FAST_GZIP, &output->bytes, output->job);
	put_word(p, "");
	for (size_t i = 0; i < count; i++) {
		uint32_t name = put_word(p, metrics[i].name);

		put_number(&p->message, VALUE_TYPE_NAME, name);
		put_number(&p->message, VALUE_TYPE_UNIT, put_word(p, metrics[i].unit));
		put_nested(&p->gzip.plain, PROFILE_SAMPLE_TYPE, &p->message);
		if (i == preferred)
			put_number(&p->gzip.plain, PROFILE_DEFAULT_SAMPLE_TYPE, name);
	}
	/* This tells pprof that there is nothing left to symbolise. */
	put_number(&p->message, MAPPING_ID, ONLY_MAPPING);
	put_number(&p->message, MAPPING_HAS_FUNCTIONS, true);
	put_number(&p->message, MAPPING_HAS_INLINE_FRAMES, true);
	put_nested(&p->gzip.plain, PROFILE_MAPPING, &p->message);
	return p;
}

/* A function's id is the index of its name among the strings. */
static uint32_t function_of(struct pprof *p, const struct stacks *stacks, const struct node *node)
{
	uint32_t *id = node_is_function(node) ? &p->function_of_name.at[node->name]
					      : &p->function_of_scope.at[node->name];

	if (!*id) {
		escape_bytes(&p->part, stack_frame_name(stacks, node), true);
		*id = put_string(p);
		put_number(&p->message, FUNCTION_ID, *id);
		put_number(&p->message, FUNCTION_NAME, *id);
		put_nested(&p->gzip.plain, PROFILE_FUNCTION, &p->message);
	}
	return *id;
}

/* Returns NONE if memory runs out. */
static uint32_t place_of(struct pprof *p, uint32_t function, uint32_t outer)
{
	struct index_probe probe = index_probe(&p->by_content, hash_pair(function, outer));
	uint32_t id;

	while ((id = index_next(&p->by_content, &probe)) != NONE)
		if (p->places.at[id].function == function && p->places.at[id].outer == outer)
			return id;
	id = (uint32_t)p->places.len;
	if (!vec_push(&p->places, (struct place){ function, outer }) ||
	    !index_add(&p->by_content, probe.hash, id))
		return NONE;
	return id;
}

static void put_location(struct pprof *p, uint32_t place)
{
	if (p->places.at[place].written)
		return;
	p->places.at[place].written = true;
	put_number(&p->message, LOCATION_ID, (uint64_t)place + 1);
	put_number(&p->message, LOCATION_MAPPING, ONLY_MAPPING);
	for (uint32_t i = place; i != NONE; i = p->places.at[i].outer) {
		put_number(&p->part, LINE_FUNCTION, p->places.at[i].function);
		put_nested(&p->message, LOCATION_LINE, &p->part);
	}
	put_nested(&p->gzip.plain, PROFILE_LOCATION, &p->message);
}

static bool is_inlined(const struct node *node)
{
	return node->flags & NODE_INLINED && node->parent != NONE;
}

/* Returns the nearest ancestor that makes a real call rather than an inlined one, or NONE. */
static uint32_t caller_of(const struct node *nodes, uint32_t node)
{
	while (is_inlined(&nodes[node]))
		node = nodes[node].parent;
	return nodes[node].parent;
}

static void put_sample(struct pprof *p, const struct node *nodes, const uint32_t *places,
		       uint32_t leaf, size_t metric)
{
	for (uint32_t node = leaf; node != NONE; node = caller_of(nodes, node))
		put_location(p, places[node]);
	for (uint32_t node = leaf; node != NONE; node = caller_of(nodes, node))
		buffer_uleb(&p->part, (uint64_t)places[node] + 1);
	put_nested(&p->message, SAMPLE_LOCATIONS, &p->part);
	for (size_t i = 0; i < p->metrics; i++)
		buffer_uleb(&p->part, i == metric ? MIN(nodes[leaf].self, INT64_MAX) : 0);
	put_nested(&p->message, SAMPLE_VALUES, &p->part);
	put_nested(&p->gzip.plain, PROFILE_SAMPLE, &p->message);
	p->clamped += nodes[leaf].self > INT64_MAX;
}

bool pprof_add(struct pprof *p, size_t metric, const struct stacks *stacks)
{
	const struct tree *tree = stacks->tree;
	struct job *job = p->output->job;
	uint32_t *places = array_new(tree_size(tree), sizeof *places);

	p->function_of_scope.len = 0;
	if (!places || !vec_resize(&p->function_of_scope, names_count(&tree->scopes)) ||
	    !vec_resize(&p->function_of_name, names_count(catalog_names(stacks->catalog)))) {
		free(places);
		return job_no_memory(job);
	}
	for (uint32_t i = 0; i < tree_size(tree) && job_tick(job, "Writing", i, tree_size(tree));
	     i++) {
		const struct node *node = &tree->nodes.at[i];

		if (!node->total)
			continue;
		places[i] = place_of(p, function_of(p, stacks, node),
				     is_inlined(node) ? places[node->parent] : NONE);
		if (places[i] == NONE) {
			job_no_memory(job);
			break;
		}
		if (bitset_has(stacks->chosen, i))
			put_sample(p, tree->nodes.at, places, i, metric);
	}
	free(places);
	return job_ok(job);
}

bool pprof_finish(struct pprof *p)
{
	struct output *output = p->output;

	if (packer_finish(&p->gzip) && p->clamped)
		output_may_lose(output,
				"pprof's largest value is 2^63 - 1, which is too small for %zu of "
				"the weights",
				p->clamped);
	buffer_free(&p->message);
	buffer_free(&p->part);
	vec_free(&p->function_of_name);
	vec_free(&p->function_of_scope);
	vec_free(&p->places);
	index_free(&p->by_content);
	free(p);
	return job_ok(output->job);
}
