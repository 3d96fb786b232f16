/* Gives the names and widths of MemInfoBlock fields, and reads a block by its schema. */
#include "formats/heap/layout.h"

const char *const yaml_field_names[HEAP_FIELDS] = {
	"AllocCount",
	"TotalAccessCount",
	"MinAccessCount",
	"MaxAccessCount",
	"TotalSize",
	"MinSize",
	"MaxSize",
	"AllocTimestamp",
	"DeallocTimestamp",
	"TotalLifetime",
	"MinLifetime",
	"MaxLifetime",
	"AllocCpuId",
	"DeallocCpuId",
	"NumMigratedCpu",
	"NumLifetimeOverlaps",
	"NumSameAllocCpu",
	"NumSameDeallocCpu",
	"DataTypeId",
	"TotalAccessDensity",
	"MinAccessDensity",
	"MaxAccessDensity",
	"TotalLifetimeAccessDensity",
	"MinLifetimeAccessDensity",
	"MaxLifetimeAccessDensity",
	"AccessHistogramSize",
	"AccessHistogram",
};

size_t field_width(enum heap_field field)
{
	const uint32_t wide = HEAP_BIT(HEAP_TOTAL_ACCESS_COUNT) | HEAP_BIT(HEAP_MIN_ACCESS_COUNT) |
			      HEAP_BIT(HEAP_MAX_ACCESS_COUNT) | HEAP_BIT(HEAP_TOTAL_SIZE) |
			      HEAP_BIT(HEAP_TOTAL_LIFETIME) | HEAP_BIT(HEAP_DATA_TYPE_ID) |
			      HEAP_BIT(HEAP_TOTAL_ACCESS_DENSITY) |
			      HEAP_BIT(HEAP_TOTAL_LIFETIME_ACCESS_DENSITY) |
			      HEAP_BIT(HEAP_ACCESS_HISTOGRAM);

	return wide & HEAP_BIT(field) ? 8 : 4;
}

void schema_add(struct schema *schema, enum heap_field field)
{
	schema->fields[schema->count++] = field;
	schema->size += field_width(field);
	schema->mask |= HEAP_BIT(field);
}

struct schema schema_of(uint32_t mask)
{
	struct schema schema = { 0 };

	for (enum heap_field field = 0; field < HEAP_FIELDS; field++)
		if (mask & HEAP_BIT(field))
			schema_add(&schema, field);
	return schema;
}

void read_info(struct cursor *c, const struct schema *schema, struct heap_info *info)
{
	info->known = schema->mask;
	for (size_t i = 0; i < schema->count; i++) {
		enum heap_field field = schema->fields[i];

		info->of[field] = field_width(field) == 8 ? cursor_u64(c) : cursor_u32(c);
	}
}

static struct text without_suffix(struct text symbol, struct text suffix)
{
	size_t dot = text_find_last(symbol, '.');

	if (dot < symbol.len && text_ends_with(text_slice(symbol, 0, dot), suffix))
		return text_slice(symbol, 0, dot - suffix.len);
	return symbol;
}

struct text canonical_name(struct text symbol)
{
	return without_suffix(without_suffix(symbol, TEXT(".llvm")), TEXT(".part"));
}

bool allow_frames(struct input *input, size_t count)
{
	if (count > input->inflate_left / sizeof(uint32_t))
		return job_fail(input->job, PGO_ERR_LIMIT,
				"its call stacks unpack to more than the limit of 64 MiB plus 256 "
				"times the file's size");
	input->inflate_left -= count * sizeof(uint32_t);
	return true;
}
