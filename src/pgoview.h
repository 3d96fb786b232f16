/* libpgoview: read LLVM's profiles without LLVM. See libpgoview(3).
 *
 * It never prints or exits. All that a profile hands out lives until the profile is freed. An index
 * that is out of range, or a question that does not apply to a data set, gives 0 or false. Threads
 * may share a profile through the functions that take it as const. Some functions start threads of
 * their own, which end before the function returns. */
#ifndef PGOVIEW_H
#define PGOVIEW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The release, as major * 10000 + minor * 100 + patch. Release 1.0 does not define it. */
#define PGOVIEW_VERSION 10100

#ifdef __cplusplus
extern "C" {
#endif

enum pgo_status {
	PGO_OK,
	PGO_ERR_IO,          /* the file cannot be read or written */
	PGO_ERR_NOMEM,       /* an allocation failed */
	PGO_ERR_FORMAT,      /* not a profile */
	PGO_ERR_TRUNCATED,   /* empty or cut short */
	PGO_ERR_MALFORMED,   /* a profile, but damaged */
	PGO_ERR_UNSUPPORTED, /* a version or feature that this release does not know */
	PGO_ERR_LIMIT,       /* past a limit stated in pgoview-formats(7) */
	PGO_ERR_BINARY,      /* the profiled program is needed, or is the wrong one */
	PGO_ERR_NOT_FOUND,   /* no such function, or no hot threshold */
	PGO_ERR_CANCELLED,
};

struct pgo_error {
	enum pgo_status code;
	char message[508]; /* one line: the place, the cause and, if known, the remedy */
};

/* A profile holds one or more data sets. Each is a list of records. */
enum pgo_data {
	PGO_COUNTS,    /* a record holds the counters of one function and hash */
	PGO_CS_COUNTS, /* the same, counted after inlining */
	PGO_SAMPLES,   /* a record is a function and the frames inlined into it, depth first */
	PGO_HEAP,      /* a record is an allocation context; its frames are the stack, leaf first */
	PGO_TRACES,    /* a record is one run; its frames are functions, in first-call order */
};

/* How a profile was made. Later releases may add flags. */
enum pgo_flag {
	PGO_FLAG_IR = 1 << 0,           /* LLVM placed the counters, not the compiler's front end */
	PGO_FLAG_ENTRY_FIRST = 1 << 1,  /* with PGO_FLAG_IR: counter 0 is the entry count */
	PGO_FLAG_LOOP_ENTRIES = 1 << 2, /* the entries of loops have counters */
	PGO_FLAG_COVERAGE = 1 << 3,     /* a counter tells whether code ran, not how often */
	PGO_FLAG_ENTRY_ONLY = 1 << 4,   /* with PGO_FLAG_COVERAGE: one counter for each function */
	PGO_FLAG_PROBES = 1 << 5,       /* the offsets of samples are probe ids, not lines */
	PGO_FLAG_CONTEXTS = 1 << 6,     /* a sample record is a function in one calling context */
	PGO_FLAG_PREINLINED = 1 << 7,   /* llvm-profgen has chosen what to inline */
	PGO_FLAG_PARTIAL = 1 << 8,      /* a function without samples is not known to be cold */
	PGO_FLAG_FS_DISCRIMINATORS = 1 << 9, /* the discriminators of samples are flow-sensitive */
};

struct pgo_name {
	const char *text; /* as stored, with no NUL after it; NULL if only the GUID is known */
	size_t length;
	uint64_t guid;
};

struct pgo_location {
	uint32_t offset;        /* lines below the function's first, or a probe's id */
	uint32_t discriminator; /* in the heap, the column */
};

struct pgo_frame {
	struct pgo_name name;
	/* In samples, where its parent inlined it. In a stack, where it calls or allocates. */
	struct pgo_location location;
	bool inlined;
	uint64_t total;     /* samples: its weight, with that of its descendants */
	size_t descendants; /* samples: how many of the frames after it are inlined into it */
};

struct pgo_line {
	struct pgo_location location;
	uint64_t count;
};

/* A function that a call site called. Its name is all zeros if the profile does not identify it. */
struct pgo_target {
	struct pgo_name name;
	uint64_t count;
};

struct pgo_profile;

#pragma GCC visibility push(default)

/* Load a file of any supported format, a directory or archive of profiles, or "-" for stdin.
 * Returns NULL on failure. Here and below, `error` may be NULL. */
struct pgo_profile *pgo_profile_open(const char *path, struct pgo_error *error);
/* The same with the profiled program, which raw heap profiles and correlated ones need, and which
 * gives names to bare GUIDs. */
struct pgo_profile *pgo_profile_open_with_binary(const char *path, const char *binary,
						 struct pgo_error *error);
/* Load several paths and add them up. Here and below, `binary` may be NULL. */
struct pgo_profile *pgo_profile_open_merged(const char *const *paths, size_t count,
					    const char *binary, struct pgo_error *error);
/* Load the content of a file from memory. The bytes are copied. */
struct pgo_profile *pgo_profile_open_memory(const void *bytes, size_t size, const char *binary,
					    struct pgo_error *error);
/* The profile may be NULL. */
void pgo_profile_free(struct pgo_profile *profile);
/* Returns a warning, such as that a file was skipped or a counter is wild, or NULL past the last.
 */
const char *pgo_profile_warning(const struct pgo_profile *profile, size_t index);

/* Returns the values of enum pgo_flag that apply, combined with |. */
uint32_t pgo_profile_flags(const struct pgo_profile *profile);
/* Get the lowest count of a counter or a sample line that the compiler takes as hot. */
bool pgo_hot_threshold(const struct pgo_profile *profile, enum pgo_data data, uint64_t *count,
		       struct pgo_error *error);

size_t pgo_record_count(const struct pgo_profile *profile, enum pgo_data data);
/* Returns the record's function, which for the heap is the one that allocates. A trace has none. */
struct pgo_name pgo_record_name(const struct pgo_profile *profile, enum pgo_data data,
				size_t record);
/* Returns the hash of a counter record, or the probe checksum of a sample record. */
uint64_t pgo_record_hash(const struct pgo_profile *profile, enum pgo_data data, size_t record);
/* Returns the record's sum of counters, sample total, allocated bytes or trace weight. */
uint64_t pgo_record_weight(const struct pgo_profile *profile, enum pgo_data data, size_t record);

/* Find a function's records, in increasing order: those of that name, or the contexts and traces
 * that hold it. Returns how many there are. If there are none, `error` gives its name and GUID. */
size_t pgo_find_name(struct pgo_profile *profile, enum pgo_data data, const char *name,
		     const size_t **records, struct pgo_error *error);
size_t pgo_find_guid(struct pgo_profile *profile, enum pgo_data data, uint64_t guid,
		     const size_t **records, struct pgo_error *error);

/* Each of these functions stores the element at `index`, and returns false past the last. */
bool pgo_counter_at(const struct pgo_profile *profile, enum pgo_data data, size_t record,
		    size_t index, uint64_t *count);
bool pgo_frame_at(const struct pgo_profile *profile, enum pgo_data data, size_t record,
		  size_t index, struct pgo_frame *frame);
/* The lines of one frame of a sample record. */
bool pgo_sample_line_at(const struct pgo_profile *profile, size_t record, size_t frame,
			size_t index, struct pgo_line *line);
/* The callers of a context-sensitive sample record, outermost first. */
bool pgo_sample_caller_at(const struct pgo_profile *profile, size_t record, size_t index,
			  struct pgo_frame *caller);

/* Returns how many indirect calls a counter record has. One that never ran has no targets. */
size_t pgo_indirect_call_count(const struct pgo_profile *profile, enum pgo_data data,
			       size_t record);
/* The targets of one of those calls, and those of a line of a sample record, in no set order. */
bool pgo_indirect_target_at(const struct pgo_profile *profile, enum pgo_data data, size_t record,
			    size_t call, size_t index, struct pgo_target *target);
bool pgo_sample_target_at(const struct pgo_profile *profile, size_t record, size_t frame,
			  size_t line, size_t index, struct pgo_target *target);

/* Get a heap context's field, such as "total_size". Returns false if the file lacks it. */
bool pgo_heap_field(const struct pgo_profile *profile, size_t record, const char *field,
		    uint64_t *value);

/* Returns the demangled name, or a copy of a name that cannot be demangled. Release it with free().
 * Returns NULL if `text` is NULL or memory runs out. If memory runs out within a D name, libiberty
 * prints a message and exits. */
char *pgo_demangle(const char *text, size_t length);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
