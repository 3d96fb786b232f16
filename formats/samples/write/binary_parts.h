/* Writes the parts that the binary sample formats share to the plan's `out`. */
#ifndef PGO_FORMATS_SAMPLES_WRITE_BINARY_PARTS_H
#define PGO_FORMATS_SAMPLES_WRITE_BINARY_PARTS_H

#include "formats/samples/layout.h"
#include "formats/samples/write/plan.h"

bool put_summary(struct plan *plan);
void put_string_table(struct plan *plan);
void put_site(struct plan *plan, struct location site, name_id name);
/* `key` is the index of the record's name or context. */
bool put_record(struct plan *plan, const struct sample_record *record, uint32_t key);
/* LLVM silently stops reading a function at an offset of more than 16 bits. */
bool may_lose_wide_offsets(const struct plan *plan);

#endif
