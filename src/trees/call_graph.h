/* A call graph: the frames of each out-of-line function, and the calls that leave those frames. */
#ifndef PGO_TREES_CALL_GRAPH_H
#define PGO_TREES_CALL_GRAPH_H

#include "src/trees/tree.h"

enum call_how {
	CALL_CALLED, /* It was not inlined, and the file says no more. */
	CALL_DIRECT,
	CALL_INDIRECT,
	CALL_INLINED,
};

enum call_flag {
	CALL_HAS_COUNT = 1 << 0,
	CALL_EXACT = 1 << 1, /* Without this flag, the count is an estimate. */
	CALL_HAS_SITE = 1 << 2,
	/* The profile has no name for the callee, so `callee` is in the graph's `strings`. */
	CALL_FOREIGN = 1 << 3,
};

/* The calls from one site to one function. */
struct graph_call {
	uint64_t count;
	uint32_t from;  /* a node of the graph's frames; NONE if the caller is unknown */
	name_id callee; /* NONE if it is unknown */
	/* The child of `from` that stands for this call, as an inlined frame does. If it is NONE,
	 * the call enters the root that has the callee's name, and takes a share of its weight. */
	uint32_t to;
	struct location site; /* in the caller, as a node's is */
	uint32_t file;        /* in the graph's `strings`; it counts only if there is a line */
	uint32_t line;        /* 0 if it is unknown */
	uint8_t how, flags;
};

/* How often a function was called from anywhere, whether it was inlined there or not. */
struct call_total {
	uint64_t count;
	uint8_t flags; /* CALL_HAS_COUNT and CALL_EXACT */
};

/* All zeros is an empty graph. */
struct call_graph {
	/* Each root is an out-of-line function, and beneath it are the frames that were inlined
	 * into it, or that a recorded stack holds. There are no scopes. The self weights of a
	 * function's nodes add up to its self weight in the ranking. */
	const struct tree *frames;
	struct tree own_frames;       /* for a kind whose own tree does not serve as `frames` */
	VEC(struct graph_call) calls; /* in any order */
	struct names strings;
	struct call_total *totals; /* for each counter record; NULL unless a binary gave them */
};

/* A duplicate has no weight, and a call of its function's own root stands for it. No call leaves
 * from it or from the frames beneath it. */
static inline bool frame_is_only_a_call(const struct node *frame)
{
	return (frame->flags & NODE_DUPLICATE) && !frame->total;
}

/* Returns the call that a frame with a parent stands for, without a count. */
static inline struct graph_call call_into_frame(const struct tree *frames, uint32_t index)
{
	const struct node *frame = &frames->nodes.at[index];

	return (struct graph_call){ .from = frame->parent,
				    .callee = frame->name,
				    .to = index,
				    .site = frame->site,
				    .how = frame->flags & NODE_INLINED ? CALL_INLINED : CALL_CALLED,
				    .flags = frame->flags & NODE_HAS_SITE ? CALL_HAS_SITE : 0 };
}

static inline bool call_graph_add(struct call_graph *graph, struct graph_call call, struct job *job)
{
	return vec_push(&graph->calls, call) || job_no_memory(job);
}

static inline void call_graph_free(struct call_graph *graph)
{
	tree_free(&graph->own_frames);
	vec_free(&graph->calls);
	names_free(&graph->strings);
	free(graph->totals);
	graph->totals = NULL;
	graph->frames = NULL;
}

#endif
