/* The chosen part of a heap profile as LLVM's files arrange it: by function. */
#ifndef PGO_FORMATS_HEAP_BY_FUNCTION_H
#define PGO_FORMATS_HEAP_BY_FUNCTION_H

#include "formats/writer.h"
#include "src/base/sort.h"

struct heap_record {
	name_id function;
	uint64_t guid;
	/* Their ids are indexes of the set's entries and call sites. */
	const struct sort_item *entries, *call_sites;
	size_t entry_count, call_site_count;
};

/* In the order of the stored summary. */
enum {
	SUMMARY_CONTEXTS,
	SUMMARY_COLD_CONTEXTS,
	SUMMARY_HOT_CONTEXTS,
	SUMMARY_LARGEST_COLD,
	SUMMARY_LARGEST_WARM,
	SUMMARY_LARGEST_HOT,
	SUMMARY_FIELDS,
};

struct heap_records {
	VEC(struct heap_record) records; /* by bucket of LLVM's hash table */
	uint64_t bucket_count;
	uint64_t summary[SUMMARY_FIELDS];
	VEC(struct sort_item) members;
};

/* Also notes what neither YAML nor an indexed file can hold. Free it even after a failure. */
bool heap_records_gather(struct heap_records *records, struct output *output);
void heap_records_free(struct heap_records *records);

/* Own up to leaving out the data-access profile and the callees of call sites. */
void lose_what_needs_llvm_21(struct output *output);

#endif
