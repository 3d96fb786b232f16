/* libpgoview: read LLVM's profiles, from any release, without LLVM. See libpgoview(3).
 *
 * It never prints or exits. All that a profile hands out lives until the profile is freed. An index
 * that is out of range, or a question that does not apply to a data set, gives 0 or false. Threads
 * may share a profile through the functions that take it as const. */
#ifndef PGOVIEW_H
#define PGOVIEW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
	PGO_ERR_LIMIT,       /* past a limit stated in pgoview(1) */
	PGO_ERR_BINARY,      /* the profiled program is needed, or is the wrong one */
	PGO_ERR_NOT_FOUND,   /* no such function */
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

struct pgo_profile;

#pragma GCC visibility push(default)

/* Load a file of any supported format, a directory or archive of profiles, or "-" for stdin.
 * Returns NULL on failure. Here and below, `error` may be NULL. */
struct pgo_profile *pgo_profile_open(const char *path, struct pgo_error *error);
/* The same with the profiled program, which raw heap profiles and correlated ones need, and which
 * gives names to bare GUIDs. */
struct pgo_profile *pgo_profile_open_with_binary(const char *path, const char *binary,
						 struct pgo_error *error);
/* The profile may be NULL. */
void pgo_profile_free(struct pgo_profile *profile);
/* Returns a warning, such as that a file was skipped or a counter is wild, or NULL past the last.
 */
const char *pgo_profile_warning(const struct pgo_profile *profile, size_t index);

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

/* Get a heap context's field, such as "total_size". Returns false if the file lacks it. */
bool pgo_heap_field(const struct pgo_profile *profile, size_t record, const char *field,
		    uint64_t *value);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
