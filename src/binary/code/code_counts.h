/* Works out, from a program's machine code, where each counter is and how often each call ran. */
#ifndef PGO_BINARY_CODE_CODE_COUNTS_H
#define PGO_BINARY_CODE_CODE_COUNTS_H

#include "src/binary/binary.h"

/* What an instrumented program records about one function. */
struct program_record {
	uint64_t guid, hash;
	uint64_t address; /* of the record itself, or 0 if it is not loaded with the program */
	uint64_t counters_address;
	uint64_t function_address; /* 0 if the compiler left it out */
	uint32_t counters; /* In a temporal profile this includes the timestamp before them. */
	uint32_t profiled; /* the index of the profile's matching record, or NONE */
};

struct program_records {
	struct program_record *at; /* This is a VEC. */
	size_t len, capacity;
};

/* A function of the machine code. One that was inlined everywhere is not among them. */
struct code_function {
	uint64_t address, size;
	/* Of several symbols at the address, this is one that `record` names. */
	struct text symbol;
	uint32_t record;  /* the profile's record of the function itself, or NONE */
	uint64_t entries; /* how often it was entered; copies that were inlined do not count */
	uint64_t unseen_entries; /* those that none of the calls accounts for */
	bool known;              /* If false, no counter bears on `entries`, which is then 0. */
	bool exact, unseen_exact;
};

/* An instruction that stands for part of a counter. A counter has several if its function was
 * inlined or its block was duplicated. The count of a loop is placed inside that loop. */
struct counter_place {
	uint64_t address;
	uint64_t block_start, block_end; /* the basic block, for when the address has no line */
	uint64_t count;                  /* The places of a counter add up to its value. */
	uint32_t record, counter;        /* in the profile */
	uint32_t function;               /* the index of the function whose code this is */
	bool exact;                      /* The instruction ran exactly `count` times. */
	/* The last instructions of the first and the last block of the innermost loop around it.
	 * Their frames tell which function the loop was written in. Outside a loop both are 0. */
	uint64_t loop_header, loop_latch;
};

/* A basic block that ran. */
struct code_block {
	uint64_t start, end;
	uint64_t count;
	uint32_t function;
	/* A block has a lower rank than those that can only be reached through it. */
	uint32_t rank;
};

enum code_call_kind {
	CODE_CALL_DIRECT, /* also a tail call, and a call through the GOT or the PLT */
	CODE_CALL_INDIRECT,
};

/* A call site and one of its targets. Calls of the profiling runtime are left out. */
struct code_call {
	uint64_t address;
	uint64_t count;
	uint32_t caller; /* an index of `functions` */
	/* `callee` is NONE if the target is in another module or is unknown. Then `name` is the
	 * target's name in the profile, or else NONE, and `symbol` is its symbol, or else empty. */
	uint32_t callee;
	name_id name;
	struct text symbol;
	enum code_call_kind kind;
	bool exact;
	bool target_unrecorded; /* The target may be any function whose address is taken. */
};

/* A binary whose code the result holds. Where there are several, each is moved to addresses of its
 * own, from `start` up, by adding `shift` to its link-time addresses. Otherwise both are 0. */
struct code_module {
	uint64_t start, shift;
	struct binary *binary;
	bool has_dwarf;
};

/* A zeroed result is empty. Its texts live as long as the binary. */
struct code_counts {
	VEC(struct code_module) modules;     /* by start */
	VEC(struct code_function) functions; /* by address */
	VEC(struct counter_place) places;    /* by record, then by counter, the largest first */
	VEC(struct code_block) blocks;       /* by address */
	VEC(struct code_call) calls;         /* by address; only those whose count is not 0 */
	/* The places of the profile's record r are those from first_place[r] to first_place[r + 1].
	 * A counter has none if its hash is not in the program, or if no update of it was found. */
	uint32_t *first_place;
	size_t matched_records; /* how many of the profile's records the program has */
};

/* `records` have been matched with `set`, which belongs to `profile`. It fails for a processor
 * without a decoder, and in a build without Capstone. Free the result after a failure too. */
bool count_code(struct binary *binary, const struct program_records *records,
		const struct pgo_profile *profile, const struct counter_set *set,
		struct code_counts *counts, struct job *job);
void code_counts_free(struct code_counts *counts);

/* This is binary_frames_at() for an address of the result. A binary without DWARF has no frames. */
bool code_frames_at(const struct code_counts *counts, uint64_t address,
		    const struct source_frame **frames, size_t *count, struct job *job);

#endif
