/* Arranges the chosen part of a heap profile by function, as LLVM's files store it. */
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

/* The fields of the stored summary, in the file's order. */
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

/* Also reports what neither YAML nor an indexed file can hold. Free `records` even on failure. */
bool heap_records_gather(struct heap_records *records, struct output *output);
void heap_records_free(struct heap_records *records);

/* Report that the data-access profile and the callees of call sites are left out. */
void report_llvm_21_losses(struct output *output);

#endif
