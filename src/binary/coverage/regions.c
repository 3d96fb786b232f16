/* Decodes a function's record in __llvm_covfun: its files, its expressions, and then the regions of
 * each file. All numbers are ULEB128. */
#include "src/binary/coverage/regions.h"

#include "src/base/cursor.h"
#include "src/base/limits.h"

/* An operand has one of these in its low two bits, and an index in the others. */
enum operand_tag {
	TAG_ZERO,
	TAG_COUNTER,
	TAG_DIFFERENCE,
	TAG_SUM,
};

enum {
	TAG_BITS = 2,
	TAG_MASK = (1 << TAG_BITS) - 1,
	/* A region that starts with TAG_ZERO has this flag, and then a part or else a kind. */
	IS_EXPANSION = 1 << TAG_BITS,
	SMALLEST_REGION = 5, /* bytes */
};

#define GAP_FLAG (UINT32_C(1) << 31) /* in the column of a region's end */

struct decoder {
	struct cursor c;
	const struct mapped_function *function;
	const struct counter_record *record; /* or NULL */
	struct function_regions *out;
};

static bool damaged(struct decoder *d, const char *why)
{
	return job_fail(d->c.job, PGO_ERR_MALFORMED, "the regions of %.*s are damaged: %s",
			TEXT_ARG(d->function->name), why);
}

static uint32_t read_number(struct decoder *d)
{
	uint64_t number = cursor_uleb(&d->c);

	return number <= UINT32_MAX ? (uint32_t)number : damaged(d, "a number is too large");
}

/* Returns the expression that an operand refers to, or NULL if it is none. */
static struct expression *expression_of(struct decoder *d, uint32_t operand)
{
	if ((operand & TAG_MASK) < TAG_DIFFERENCE)
		return NULL;
	if (operand >> TAG_BITS < d->out->expressions.len)
		return &d->out->expressions.at[operand >> TAG_BITS];
	damaged(d, "an expression is missing");
	return NULL;
}

/* An expression must have been evaluated. */
static uint64_t value_of(struct decoder *d, uint32_t operand)
{
	const struct expression *expression = expression_of(d, operand);
	uint32_t index = operand >> TAG_BITS;

	if ((operand & TAG_MASK) != TAG_COUNTER)
		return expression ? expression->value : 0;
	d->out->counters = MAX(d->out->counters, index + 1);
	return d->record && index < d->record->count ? counter_at(d->record, index) : 0;
}

static bool visit_later(struct decoder *d, uint32_t operand)
{
	const struct expression *expression = expression_of(d, operand);

	if (!expression || expression->state == EVALUATED)
		return cursor_ok(&d->c);
	if (expression->state == VISITING)
		return damaged(d, "an expression contains itself");
	return vec_push(&d->out->pending, operand) || job_no_memory(d->c.job);
}

/* A large switch nests its expressions thousands deep, so this keeps a stack of its own. Whether an
 * expression adds or subtracts is stored in the operand that refers to it. */
static uint64_t evaluate(struct decoder *d, uint32_t operand)
{
	bool ok = visit_later(d, operand);

	while (ok && d->out->pending.len) {
		uint32_t top = *vec_last(&d->out->pending);
		struct expression *expression = &d->out->expressions.at[top >> TAG_BITS];

		if (expression->state == NOT_VISITED) {
			expression->state = VISITING;
			ok = visit_later(d, expression->operands[0]) &&
			     visit_later(d, expression->operands[1]);
			continue;
		}

		uint64_t left = value_of(d, expression->operands[0]);
		uint64_t right = value_of(d, expression->operands[1]);

		expression->value = (top & TAG_MASK) == TAG_SUM ? left + right : left - right;
		expression->state = EVALUATED;
		d->out->pending.len--;
	}
	return value_of(d, operand);
}

static void set_count(struct decoder *d, struct region *region, uint32_t operand)
{
	region->count = evaluate(d, operand);
	if ((operand & TAG_MASK) == TAG_COUNTER)
		region->counter = operand >> TAG_BITS;
}

static void read_outcomes(struct decoder *d, struct region *region)
{
	uint32_t if_true = read_number(d), if_false = read_number(d);

	region->kind = REGION_BRANCH;
	set_count(d, region, if_true);
	region->false_count = evaluate(d, if_false);
	region->never_true = (if_true & TAG_MASK) == TAG_ZERO;
	region->never_false = (if_false & TAG_MASK) == TAG_ZERO;
}

static void skip_numbers(struct decoder *d, size_t count)
{
	while (count--)
		cursor_uleb(&d->c);
}

static void read_kind_and_count(struct decoder *d, struct region *region)
{
	uint32_t head = read_number(d), rest = head >> (TAG_BITS + 1);

	d->out->is_placeholder = (head & TAG_MASK) == TAG_ZERO;
	if ((head & TAG_MASK) != TAG_ZERO) {
		set_count(d, region, head);
	} else if (head & IS_EXPANSION) {
		region->kind = REGION_EXPANSION;
		region->expanded = rest;
	} else if (rest == REGION_CODE || rest == REGION_SKIPPED) {
		region->kind = (uint8_t)rest;
	} else if (rest == REGION_BRANCH) {
		read_outcomes(d, region);
	} else if (rest == REGION_MCDC_BRANCH) {
		read_outcomes(d, region);
		skip_numbers(d, 3); /* its id, and those of the conditions that can follow it */
	} else if (rest == REGION_MCDC_DECISION) {
		region->kind = REGION_MCDC_DECISION;
		skip_numbers(d, 2); /* its place in the bitmap, and its number of conditions */
	} else {
		damaged(d, "a region is of an unknown kind");
	}
}

/* A region's first line is stored relative to that of the region before it. */
static bool read_range(struct decoder *d, struct region *region, uint32_t *line)
{
	*line += read_number(d);

	uint32_t first_column = read_number(d), lines = read_number(d), end_column = read_number(d);

	if (end_column & GAP_FLAG) {
		region->kind = REGION_GAP;
		end_column &= ~GAP_FLAG;
	}
	if (!first_column && !end_column) { /* This stands for whole lines. */
		first_column = 1;
		end_column = UINT32_MAX;
	}
	region->start = position_at(*line, first_column);
	region->end = position_at(*line + lines, end_column);
	return region->start <= region->end || damaged(d, "a region ends before it starts");
}

static bool read_part_regions(struct decoder *d, struct text_part *part)
{
	struct function_regions *out = d->out;
	size_t count = cursor_uleb_count(&d->c, SMALLEST_REGION, "regions");
	uint32_t line = 0;

	if (!vec_reserve(&out->regions, count))
		return job_no_memory(d->c.job);
	part->first = (uint32_t)out->regions.len;
	for (size_t i = 0; i < count && cursor_ok(&d->c); i++) {
		struct region region = { .counter = NONE };

		read_kind_and_count(d, &region);
		if (read_range(d, &region, &line))
			out->regions.at[out->regions.len++] = region;
	}
	part->end = (uint32_t)out->regions.len;
	return cursor_ok(&d->c);
}

static bool read_parts(struct decoder *d, const struct coverage *coverage)
{
	size_t count = cursor_uleb_count(&d->c, 2, "files");

	if (!vec_reserve(&d->out->parts, count))
		return job_no_memory(d->c.job);
	for (size_t i = 0; i < count; i++) {
		uint64_t in_unit = cursor_uleb(&d->c);

		if (in_unit >= d->function->unit_paths)
			return damaged(d, "a file is not in its unit's list");
		d->out->parts.at[d->out->parts.len++] = (struct text_part){
			coverage->unit_paths.at[d->function->first_unit_path + in_unit],
			.expansion = NONE, .root = (uint32_t)i
		};
	}
	return cursor_ok(&d->c);
}

static bool read_expressions(struct decoder *d)
{
	size_t count = cursor_uleb_count(&d->c, 2, "expressions");

	if (!vec_resize(&d->out->expressions, count))
		return job_no_memory(d->c.job);
	for (size_t i = 0; i < count; i++)
		for (size_t side = 0; side < 2; side++)
			d->out->expressions.at[i].operands[side] = read_number(d);
	return cursor_ok(&d->c);
}

static bool link_expansions(struct decoder *d)
{
	struct function_regions *out = d->out;

	for (uint32_t i = 0; i < out->regions.len; i++) {
		const struct region *region = &out->regions.at[i];

		if (region->kind != REGION_EXPANSION)
			continue;
		if (region->expanded >= out->parts.len ||
		    out->parts.at[region->expanded].expansion != NONE)
			return damaged(d, "a macro's regions are missing, or are used twice");
		out->parts.at[region->expanded].expansion = i;
	}
	return true;
}

/* Lists the parts in `pending`, each after the one that it is expanded in. */
static bool order_parts(struct decoder *d)
{
	struct function_regions *out = d->out;

	if (!vec_reserve(&out->pending, out->parts.len))
		return job_no_memory(d->c.job);
	for (uint32_t i = 0; i < out->parts.len; i++)
		if (out->parts.at[i].expansion == NONE)
			out->pending.at[out->pending.len++] = i;
	for (size_t next = 0; next < out->pending.len; next++) {
		const struct text_part *part = &out->parts.at[out->pending.at[next]];

		if (part->depth > LIMIT_DEPTH)
			return damaged(d, "its macros nest past the limit of 4,096");
		for (uint32_t i = part->first; i < part->end; i++) {
			const struct region *region = &out->regions.at[i];

			if (region->kind != REGION_EXPANSION)
				continue;

			struct text_part *macro = &out->parts.at[region->expanded];

			macro->depth = part->depth + 1;
			macro->use = part->depth ? part->use : i;
			macro->root = part->root;
			out->pending.at[out->pending.len++] = region->expanded;
		}
	}
	return out->pending.len == out->parts.len || damaged(d, "a macro expands to itself");
}

/* An expansion has the count of the first region that it expands to. */
static void count_expansions(struct function_regions *out)
{
	for (size_t i = out->pending.len; i-- > 0;) {
		const struct text_part *part = &out->parts.at[out->pending.at[i]];

		if (part->expansion == NONE)
			out->body = out->pending.at[i];
		else if (part->first < part->end)
			out->regions.at[part->expansion].count = out->regions.at[part->first].count;
	}
}

bool decode_regions(const struct coverage *coverage, const struct mapped_function *function,
		    struct function_regions *decoded, struct job *job)
{
	struct decoder d = { cursor_over(function->encoded, "a function's regions", job), function,
			     .out = decoded };

	d.c.inner = true;
	if (function->record != NONE)
		d.record = &coverage->counters->records.at[function->record];
	decoded->regions.len = decoded->parts.len = decoded->expressions.len = 0;
	decoded->pending.len = decoded->counters = 0;
	if (!read_parts(&d, coverage) || !read_expressions(&d))
		return false;
	for (size_t i = 0; i < decoded->parts.len; i++)
		if (!read_part_regions(&d, &decoded->parts.at[i]))
			return false;
	if (!link_expansions(&d) || !order_parts(&d))
		return false;
	count_expansions(decoded);
	decoded->is_placeholder = decoded->is_placeholder && decoded->regions.len == 1;
	return first_text_region(decoded, 0) || damaged(&d, "there are none");
}

void function_regions_free(struct function_regions *decoded)
{
	vec_free(&decoded->regions);
	vec_free(&decoded->parts);
	vec_free(&decoded->expressions);
	vec_free(&decoded->pending);
}

const struct region *first_text_region(const struct function_regions *decoded, uint32_t first)
{
	for (size_t i = first; i < decoded->regions.len; i++)
		if (region_covers_text(&decoded->regions.at[i]))
			return &decoded->regions.at[i];
	return NULL;
}
