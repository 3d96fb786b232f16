/* The details of one function, which every kind of data fills in and one page draws. */
#ifndef PGO_KINDS_FUNCTION_H
#define PGO_KINDS_FUNCTION_H

#include "src/binary/binary.h"
#include "src/binary/coverage/function_coverage.h"
#include "src/kinds/relations.h"
#include "src/trees/call_graph.h"

#define GATHERING "Gathering callers and callees"

/* A kind fills the tables that it has rows for. A row's site lies in the function itself, unless
 * the comment says otherwise. */
enum detail_table {
	/* These cover the chosen copy, or all copies if none is chosen. */
	DETAIL_COUNTERS,     /* record by record */
	DETAIL_LINES,        /* the count of each line or probe */
	DETAIL_LINE_TARGETS, /* the call targets of those lines */
	/* The values of each value site. A site that was not reached has a row without a count. */
	DETAIL_INDIRECT_CALLS,
	DETAIL_VTABLES,
	DETAIL_SIZES,
	DETAIL_CALLEES,      /* A row without a name is an allocation. */
	DETAIL_LINE_WEIGHTS, /* the weight of all callees on each line */

	/* The sites of these lie in the function that the row names. */
	DETAIL_CALLERS,
	DETAIL_INDIRECT_CALLERS, /* the value sites that recorded it as a target or a vtable */
	DETAIL_HOSTS,            /* the out-of-line functions or outermost callers that hold it */
	DETAIL_PATH,             /* the callers of the chosen copy, from the innermost outwards */
	DETAIL_TABLES,
};

/* A line of another function of the same file, whose counts are part of this function's. */
struct inlined_line {
	uint32_t line, function_line;
};

/* A copy of a function is one of its sample frames or counter records. All zeros is empty. */
struct function_details {
	name_id name;
	uint32_t copy; /* the chosen one, or NONE for all */
	size_t copies, inlined_copies;
	struct relations tables[DETAIL_TABLES];
	VEC(struct counter_record) records; /* of the chosen copy, or of all */
	/* Where the offsets of DETAIL_LINES count from, if the kind has looked that up. */
	struct source_place place;
	/* For each row of DETAIL_COUNTERS, its line or 0. It is empty if the kind looked for none.
	 */
	VEC(struct source_place) counter_places;
	VEC(struct inlined_line) inlined_lines; /* those of the counters in inlined loops */
	struct function_coverage coverage;      /* what a coverage mapping says about it */

	uint64_t total;                     /* the weight of all copies, with their callees */
	uint64_t chosen_total, chosen_self; /* of the chosen copy, or of all */
	uint64_t head;                      /* the sampled calls into it */
	bool has_head;
	uint64_t inclusive; /* the total with all that it calls; see details_weigh_calls() */
	bool has_inclusive;
	struct call_total calls; /* of the chosen copy, or of all; see details_add_calls() */

	/* These hold for the whole data set. */
	bool has_contexts; /* A host is the outermost caller of a calling context. */
	bool preinlined;   /* Rows may have RELATION_SHOULD_INLINE. */
	bool lacks_calls;  /* So few calls were recorded that a missing caller means nothing. */
};

/* A call or an inlined copy, from a caller to a callee. */
struct edge {
	name_id caller, callee;
	struct location site;
	bool call;      /* See struct relation_key. */
	unsigned flags; /* They also say whether the weight and the count are known. */
	uint64_t weight, count;
	uint32_t copy;        /* of the callee, or NONE */
	uint32_t from, until; /* See relation_weigh(). */
};

/* A kind uses these to add an edge into the function, and one out of it. */
bool details_add_caller(struct function_details *details, struct edge edge, struct job *job);
bool details_add_callee(struct function_details *details, struct edge edge, struct job *job);
void details_free(struct function_details *details);

#endif
