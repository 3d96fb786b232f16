/* Builds a raw file's layout while the file is read. */
#include "formats/counters/raw/file_layout.h"

bool raw_layout_add_module(struct raw_layout *layout, const struct raw_module *module,
			   bool has_values, struct job *job)
{
	if (!layout)
		return true;

	struct layout_module added = { *module, has_values, layout->counters,
				       layout->bitmap_bytes };

	layout->is_irregular |= !raw_module_is_plain(module);
	layout->counters += module->counters.bytes.len / sizeof(uint64_t);
	layout->bitmap_bytes += module->bitmaps.bytes.len;
	return vec_push(&layout->modules, added) || job_no_memory(job);
}

bool raw_layout_add_record(struct raw_layout *layout, const struct raw_record *raw, name_id name,
			   struct job *job)
{
	if (!layout)
		return true;

	struct layout_module *module = vec_last(&layout->modules);
	struct layout_block block = { (uint32_t)layout->sites };
	struct layout_record record = {
		.hash = raw->hash,
		.first_counter = module->first_counter + raw->counters_at / sizeof(uint64_t),
		.first_bitmap_byte =
			raw->bitmap_bytes ? module->first_bitmap_byte + raw->bitmap_at : 0,
		.name = name,
		.counters = raw->counters,
		.bitmap_bytes = raw->bitmap_bytes,
		.first_site = block.first_site,
	};

	if (!module->has_records)
		module->skew = raw->counters_at % sizeof(uint64_t);
	module->has_records = true;
	layout->is_irregular |= raw->counters_at % sizeof(uint64_t) != module->skew;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		layout->sites += record.sites[kind] = block.sites[kind] = raw->sites[kind];
	return (vec_push(&layout->records, record) &&
		(layout->sites == block.first_site || !module->has_values ||
		 vec_push(&module->blocks, block))) ||
	       job_no_memory(job);
}

void raw_layout_free(struct raw_layout *layout)
{
	for (size_t i = 0; i < layout->modules.len; i++) {
		vec_free(&layout->modules.at[i].blocks);
		raw_addresses_free(&layout->modules.at[i].addresses);
	}
	vec_free(&layout->modules);
	vec_free(&layout->records);
	*layout = (struct raw_layout){ 0 };
}
