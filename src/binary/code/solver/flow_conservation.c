/* Solves what no single equation gives, but the shape of a routine's flow does. */
#include <math.h>

#include "src/binary/code/solver/solver.h"

/* A node of the network. Each block is an arc from one junction to the next, each edge is an arc
 * between two blocks, and the last junction is the outside. */
struct junction {
	double surplus;        /* what the known arcs bring in, less what they take out */
	uint64_t test_flow;    /* the same for an arbitrary flow on the arcs that close cycles */
	uint32_t leader;       /* of its tree of unknown arcs */
	uint32_t degree, arcs; /* the arcs of that tree which it has: their number, and their XOR */
	uint32_t first_edge, next_reached;
	bool reached;
};

struct arc {
	uint32_t from, to;
};

static struct arc arc_of(const struct equation_system *system, const struct network *network,
			 uint32_t index)
{
	if (index < network->blocks)
		return (struct arc){ 2 * index, 2 * index + 1 };

	const struct edge *edge = &system->edges.at[network->first_edge + index - network->blocks];

	return (struct arc){ edge->from == NONE ? 2 * network->blocks : 2 * edge->from + 1,
			     edge->to == NONE ? 2 * network->blocks : 2 * edge->to };
}

static bool is_zero(const struct variable *variable)
{
	return variable->state != STATE_UNKNOWN && variable->value == 0;
}

static void reach(struct junction *junctions, uint32_t block, uint32_t *pending)
{
	if (block == NONE || junctions[block].reached)
		return;
	junctions[block].reached = true;
	junctions[block].next_reached = *pending;
	*pending = block;
}

/* The equations alone would let a loop run without being entered. */
static void zero_unreached_blocks(struct solver *solver, const struct network *network)
{
	const struct edge *edges = solver->system->edges.at + network->first_edge;
	const struct variable *blocks = solver->system->variables.at + network->first_variable;
	const struct variable *taken = blocks + network->blocks;
	struct junction *junctions = solver->junctions.at;
	uint32_t pending = NONE;

	for (uint32_t e = network->edges; e-- > 0;) {
		if (edges[e].from != NONE)
			junctions[edges[e].from].first_edge = e;
		else if (!is_zero(&taken[e]))
			reach(junctions, edges[e].to, &pending);
	}
	while (pending != NONE) {
		uint32_t block = pending;

		pending = junctions[block].next_reached;
		for (uint32_t e = junctions[block].first_edge;
		     e < network->edges && edges[e].from == block; e++)
			if (!is_zero(&taken[e]))
				reach(junctions, edges[e].to, &pending);
	}
	for (uint32_t block = 0; block < network->blocks; block++) {
		if (junctions[block].reached)
			continue;
		solver_assign(solver, network->first_variable + block, 0);
		if (!is_zero(&blocks[block]))
			solver_contradict(solver, network->routine);
	}
}

static uint32_t find_leader(struct junction *junctions, uint32_t at)
{
	while (junctions[at].leader != at)
		at = junctions[at].leader = junctions[junctions[at].leader].leader;
	return at;
}

/* This is the finishing step of SplitMix64, which makes its results look unrelated. */
static uint64_t scramble(uint64_t number)
{
	number = (number ^ number >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	number = (number ^ number >> 27) * UINT64_C(0x94d049bb133111eb);
	return number ^ number >> 31;
}

static void add_arc(struct solver *solver, const struct network *network, uint32_t index)
{
	const struct variable *variable =
		&solver->system->variables.at[network->first_variable + index];
	struct arc arc = arc_of(solver->system, network, index);
	struct junction *all = solver->junctions.at, *from = &all[arc.from], *to = &all[arc.to];

	if (variable->state != STATE_UNKNOWN) {
		from->surplus -= variable->value;
		to->surplus += variable->value;
	} else if (find_leader(all, arc.from) == find_leader(all, arc.to)) {
		from->test_flow -= scramble(index + 1);
		to->test_flow += scramble(index + 1);
	} else {
		all[find_leader(all, arc.from)].leader = find_leader(all, arc.to);
		from->degree++;
		to->degree++;
		from->arcs ^= index;
		to->arcs ^= index;
	}
}

/* Removes a leaf of a tree, and returns its neighbour. If no test flow needs the arc between them,
 * then it lies on no cycle of unknown arcs, and must carry the whole surplus. */
static uint32_t remove_leaf(struct solver *solver, const struct network *network, uint32_t at)
{
	struct junction *leaf = &solver->junctions.at[at];
	struct arc arc = arc_of(solver->system, network, leaf->arcs);
	uint32_t other = arc.from == at ? arc.to : arc.from;
	struct junction *neighbour = &solver->junctions.at[other];
	double value = arc.from == at ? leaf->surplus : -leaf->surplus;

	if (!leaf->test_flow && value < 0 && solver->state == STATE_EXACT)
		solver_contradict(solver, network->routine);
	else if (!leaf->test_flow)
		solver_assign(solver, network->first_variable + leaf->arcs, fmax(value, 0));
	neighbour->surplus += leaf->surplus;
	neighbour->test_flow += leaf->test_flow;
	neighbour->arcs ^= leaf->arcs;
	neighbour->degree--;
	leaf->degree = 0;
	leaf->surplus = 0;
	return other;
}

bool solve_network(struct solver *solver, const struct network *network)
{
	uint32_t count = 2 * network->blocks + 1;

	solver->junctions.len = 0;
	if (!vec_resize(&solver->junctions, count))
		return false;

	struct junction *junctions = solver->junctions.at;

	if (solver->state == STATE_EXACT)
		zero_unreached_blocks(solver, network);
	for (uint32_t i = 0; i < count; i++)
		junctions[i].leader = i;
	for (uint32_t i = 0; i < network->blocks + network->edges; i++)
		add_arc(solver, network, i);
	for (uint32_t i = 0; i < count; i++)
		for (uint32_t at = i; junctions[at].degree == 1;)
			at = remove_leaf(solver, network, at);
	for (uint32_t i = 0; i < count && solver->state == STATE_EXACT; i++)
		if (junctions[i].surplus != 0)
			solver_contradict(solver, network->routine);
	return true;
}
