/* Defines the allocation contexts of a MemProf heap profile. */
#ifndef PGO_MODEL_HEAP_H
#define PGO_MODEL_HEAP_H

#include "src/model/location.h"
#include "src/model/names.h"

/* The fields of a MemInfoBlock. LLVM's id for each is one higher. */
enum heap_field {
	HEAP_ALLOC_COUNT,
	HEAP_TOTAL_ACCESS_COUNT,
	HEAP_MIN_ACCESS_COUNT,
	HEAP_MAX_ACCESS_COUNT,
	HEAP_TOTAL_SIZE,
	HEAP_MIN_SIZE,
	HEAP_MAX_SIZE,
	HEAP_ALLOC_TIMESTAMP,
	HEAP_DEALLOC_TIMESTAMP,
	HEAP_TOTAL_LIFETIME,
	HEAP_MIN_LIFETIME,
	HEAP_MAX_LIFETIME,
	HEAP_ALLOC_CPU_ID,
	HEAP_DEALLOC_CPU_ID,
	HEAP_NUM_MIGRATED_CPU,
	HEAP_NUM_LIFETIME_OVERLAPS,
	HEAP_NUM_SAME_ALLOC_CPU,
	HEAP_NUM_SAME_DEALLOC_CPU,
	HEAP_DATA_TYPE_ID,
	HEAP_TOTAL_ACCESS_DENSITY,
	HEAP_MIN_ACCESS_DENSITY,
	HEAP_MAX_ACCESS_DENSITY,
	HEAP_TOTAL_LIFETIME_ACCESS_DENSITY,
	HEAP_MIN_LIFETIME_ACCESS_DENSITY,
	HEAP_MAX_LIFETIME_ACCESS_DENSITY,
	HEAP_ACCESS_HISTOGRAM_SIZE,
	HEAP_ACCESS_HISTOGRAM, /* a pointer into the profiled process; only writers use it */
	HEAP_FIELDS,
};

/* A set of fields is a mask of these bits. */
#define HEAP_BIT(field) (UINT32_C(1) << (field))

/* The statistics of a group of heap blocks. A field whose bit is not in `known` holds 0. */
struct heap_info {
	uint32_t known;
	uint64_t of[HEAP_FIELDS];
};

/* The offset in `values` of a packed heap_info, which is its mask and then its known fields. */
typedef uint32_t heap_info_id;

/* A frame of an allocation stack. The set stores each distinct frame once. */
struct heap_frame {
	name_id name;
	struct location location; /* where it calls the frame before it, or allocates */
	bool inlined;             /* whether it is inlined into the frame after it */
};

/* Equal stacks have the same `first`. */
struct heap_stack {
	uint32_t first, depth; /* a range of `stack_frames`, leaf first */
};

/* No two contexts have equal stacks, and no stack is empty. */
struct heap_context {
	struct heap_stack stack;
	heap_info_id info;                   /* covers all its blocks, each counted once */
	uint32_t first_bucket, bucket_count; /* its histogram; only raw profiles have one */
};

/* An entry is a context as it appears in one function's record. Each inlined function at the leaf
 * has a copy, and a record may list a context several times, so entries are only for writers and
 * must not be added up. */
struct heap_entry {
	name_id function;
	uint32_t context;
	heap_info_id info;
};

/* The inline chain of a call on the way to an allocation, as one function's record lists it. */
struct heap_call_site {
	name_id function;
	struct heap_stack stack;
	uint32_t first_callee, callee_count;
};

/* A global variable or a string literal, and how often it was accessed. */
struct data_symbol {
	name_id name;  /* in the data_access's `strings`; NONE for a literal */
	uint64_t hash; /* identifies a literal */
	uint64_t accesses;
	uint32_t first_place, place_count;
};

struct data_place {
	name_id file; /* in the data_access's `strings` */
	uint32_t line;
};

struct data_access {
	struct names strings;
	VEC(struct data_symbol) sampled;
	VEC(struct data_symbol) cold; /* known never to be accessed */
	VEC(struct data_place) places;
};

/* A site groups the contexts whose stacks start with the same inlined call of the allocator. */
struct heap_site {
	uint32_t first, count; /* a range of `members` */
	uint32_t shared_depth; /* how many frames, from the leaf, all of them have in common */
};

struct site_member {
	uint32_t context;
	uint32_t shared_depth; /* frames in common with the previous member */
};

/* This is empty until heap_find_sites() fills it. */
struct heap_sites {
	VEC(struct heap_site) sites;
	struct site_member *members; /* stacks that start alike at the leaf are adjacent */
	uint32_t *site_of;           /* each context's site */
};

struct heap_set {
	VEC(struct heap_frame) frames;
	VEC(uint32_t) stack_frames; /* indexes of `frames` */
	VEC(struct heap_context) contexts;
	VEC(uint64_t) values;
	VEC(uint64_t) buckets; /* accesses to each 8 bytes of a block */
	uint32_t schema;       /* a mask of the fields that the file has */
	struct heap_sites by_site;

	VEC(name_id) record_order; /* the functions as an indexed file lists them */
	VEC(struct heap_entry) entries;
	VEC(struct heap_call_site) call_sites;
	VEC(name_id) callees;
	struct data_access data;

	bool from_section; /* whether it came from an indexed file */
	unsigned section_version;
	/* Allocations of a raw profile with no frame that could be symbolised are in no context. */
	struct {
		uint64_t stacks, bytes;
	} unsymbolised;
};

/* Returns the field's name in JSON, such as "total_size". */
const char *heap_field_name(enum heap_field field);

struct heap_info heap_info_unpack(const uint64_t *packed);
/* `packed` must have room for heap_packed_size() words. */
void heap_info_pack(const struct heap_info *info, uint64_t *packed);
/* Add the blocks of `more` to `info`, in any order. Only fields that both know are kept. */
void heap_info_add(struct heap_info *info, const struct heap_info *more);

void heap_sites_free(struct heap_sites *sites);
void heap_set_free(struct heap_set *set);

static inline bool heap_knows(uint32_t known, uint32_t fields)
{
	return (known & fields) == fields;
}

static inline size_t heap_packed_size(uint32_t known)
{
	return 1 + (size_t)__builtin_popcount(known);
}

/* Returns 0 if the field is not known. */
static inline uint64_t heap_packed_value(const uint64_t *packed, enum heap_field field)
{
	uint32_t known = (uint32_t)*packed;

	return known & HEAP_BIT(field) ? packed[heap_packed_size(known & (HEAP_BIT(field) - 1))]
				       : 0;
}

static inline struct heap_info heap_info_at(const struct heap_set *set, heap_info_id id)
{
	return heap_info_unpack(&set->values.at[id]);
}

static inline const uint64_t *heap_packed(const struct heap_set *set, size_t context)
{
	return &set->values.at[set->contexts.at[context].info];
}

/* Returns a context's known fields. In YAML and directories these can be fewer than the
 * schema's. */
static inline uint32_t heap_known(const struct heap_set *set, size_t context)
{
	return (uint32_t)*heap_packed(set, context);
}

static inline uint64_t heap_value(const struct heap_set *set, size_t context, enum heap_field field)
{
	return heap_packed_value(heap_packed(set, context), field);
}

static inline uint32_t heap_frame_hash(struct heap_frame frame)
{
	return hash_pair((uint64_t)frame.name * 2 + frame.inlined, location_key(frame.location));
}

static inline bool heap_frames_equal(struct heap_frame a, struct heap_frame b)
{
	return a.name == b.name && a.inlined == b.inlined &&
	       location_key(a.location) == location_key(b.location);
}

/* Depth 0 is the leaf. */
static inline const struct heap_frame *heap_frame_at(const struct heap_set *set,
						     struct heap_stack stack, size_t depth)
{
	return &set->frames.at[set->stack_frames.at[stack.first + depth]];
}

static inline bool heap_stack_has(const struct heap_set *set, struct heap_stack stack, name_id name)
{
	for (size_t depth = 0; depth < stack.depth; depth++)
		if (heap_frame_at(set, stack, depth)->name == name)
			return true;
	return false;
}

/* Returns the stack's frame indexes as bytes, for hashing and comparing. */
static inline struct text heap_stack_bytes(const struct heap_set *set, struct heap_stack stack)
{
	return (struct text){ stack.depth ? (const char *)&set->stack_frames.at[stack.first] : "",
			      stack.depth * sizeof *set->stack_frames.at };
}

/* Returns the frames of one call instruction: from the leaf to the first that is not inlined. */
static inline struct heap_stack heap_inline_chain(const struct heap_set *set,
						  struct heap_stack stack)
{
	uint32_t depth = 1;

	while (depth < stack.depth && heap_frame_at(set, stack, depth - 1)->inlined)
		depth++;
	return (struct heap_stack){ stack.first, MIN(depth, stack.depth) };
}

static inline bool heap_has_data_access(const struct heap_set *set)
{
	return set->data.sampled.len || set->data.cold.len;
}

/* Count the cold symbols that have a name. The others are string literals. */
static inline size_t count_cold_names(const struct data_access *data)
{
	size_t named = 0;

	for (size_t i = 0; i < data->cold.len; i++)
		named += data->cold.at[i].name != NONE;
	return named;
}

#endif
