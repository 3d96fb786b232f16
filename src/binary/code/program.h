/* Holds a program's decoded functions, and ties addresses to functions and counters. */
#ifndef PGO_BINARY_CODE_PROGRAM_H
#define PGO_BINARY_CODE_PROGRAM_H

#include "src/base/parallel.h"
#include "src/binary/code/code_counts.h"
#include "src/binary/code/ops.h"

enum routine_flag {
	/* What a call of it can do. */
	NEVER_RETURNS = 1 << 0,
	ABANDONS_CALLERS = 1 << 1, /* It may not return, as by exit(), longjmp() or an exception. */
	RETURNS_TWICE = 1 << 2,
	NEVER_CALLED = 1 << 3,   /* A run that calls it leaves no profile. */
	ALWAYS_RETURNS = 1 << 4, /* It also calls nothing in the program. */
	PROFILING_RUNTIME = 1 << 5,
	KEEPS_CALLBACK = 1 << 6, /* It is linked in, but stands for a function of the C library. */
	/* What its code is like. */
	IMPORTED = 1 << 7,
	COUNTED = 1 << 8,     /* It updates counters that the profile has. */
	UNDECODED = 1 << 9,   /* Some of its bytes were not understood. */
	UNRELIABLE = 1 << 10, /* Its control flow is in doubt, so its counts are never exact. */
	HAS_LANDING_PADS = 1 << 11,
	/* How it can be reached. */
	ADDRESS_TAKEN = 1 << 12,
	CALLED_UNSEEN = 1 << 13, /* Code without counters can call it. */
	CALLBACK = 1 << 14,      /* The loader or another module is given its address. */
};

/* A function of the machine code, or one that the program imports. */
struct routine {
	uint64_t address, size;
	uint64_t handlers; /* its table of landing pads, or 0 */
	struct text symbol;
	struct op *ops;
	uint32_t op_count;
	uint32_t record;  /* the profile's record of the function itself, or NONE */
	uint32_t network; /* its flow network in the system, or NONE if it is not counted */
	unsigned flags;
	uint64_t vtable_slots; /* a bit for each position that it has in a table of functions */
	uint8_t parameters;    /* See count_parameters(). */
	bool is_outlined;      /* Its code counts as that of its callers, so it has no `ops`. */
};

struct program {
	const struct image *image;
	const struct program_records *records;
	const struct pgo_profile *profile;
	const struct counter_set *set;
	struct calling_convention convention;

	VEC(struct routine) routines; /* by address, which puts the imports last */
	VEC(uint64_t) data_starts;    /* the sorted addresses of data that the code refers to */
	struct arena arenas[MOST_WORKERS];
	uint64_t counters_start, counters_size;
	unsigned counter_size;
	bool other_builds_ran, other_modules_ran; /* The profile has their counts too. */
};

/* A counter of the profile. `record` is NONE for a counter that only the program has. */
struct counter_name {
	uint32_t record, counter;
};

/* Lists the routines from the symbols, the unwinding tables and the imports. */
bool list_routines(struct program *program, struct job *job);
/* Decodes them, and makes each direct call name its routine, whatever the way there. */
bool decode_routines(struct program *program, struct job *job);
/* Frees all but the list of routines, whose `ops` must no longer be used. */
void program_drop_code(struct program *program);

/* Returns the routine that holds an address, or NULL. */
struct routine *routine_holding(const struct program *program, uint64_t address);
/* Returns the routine that starts at an address, or NULL. */
struct routine *routine_at(const struct program *program, uint64_t address);
/* Returns the record whose counters hold an address, or NULL. */
const struct program_record *record_holding(const struct program *program, uint64_t address);
struct counter_name counter_at_address(const struct program *program, uint64_t address);
/* Reads memory that does not change once the program is loaded, as the load `op` would. */
bool read_constant(const struct program *program, const struct op *op, uint64_t address,
		   int64_t *value);
/* Returns how many entries a table can have before the next data that the code refers to. */
size_t table_capacity(const struct program *program, uint64_t address, size_t entry_size);

static inline bool is_counter_address(const struct program *program, uint64_t address)
{
	return address - program->counters_start < program->counters_size;
}

static inline uint32_t routine_index(const struct program *program, const struct routine *routine)
{
	return routine ? (uint32_t)(routine - program->routines.at) : NONE;
}

#endif
