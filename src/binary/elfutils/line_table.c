/* Runs a DWARF line program, and finds the row of an address within its own sequence.
 * libdw sorts all sequences into one list. That mixes in the rows of functions that the linker
 * discarded, which start at address 0 and may be long enough to reach real code. */
#include "src/binary/elfutils/line_table.h"

#include <dwarf.h>

enum {
	LAST_OPCODE = 255,
};

/* The state machine of DWARF 5, section 6.2. */
struct line_program {
	struct cursor code;
	uint8_t instruction_size, line_range, first_special;
	int8_t line_base;
	struct text operand_counts; /* of the standard opcodes, from 1 */

	struct line_entry row;
	struct line_table *table;
	struct job *job;
};

static const struct line_entry first_row = { .file = 1, .line = 1 };

static bool read_header(struct line_program *program, struct cursor *section)
{
	uint64_t length = cursor_u32(section);
	bool is_64_bit = length == UINT32_MAX;
	struct cursor *code = &program->code;

	*code = cursor_take(section, is_64_bit ? cursor_u64(section) : length, "a line program");

	uint16_t version = cursor_u16(code);

	cursor_bytes(code, version >= 5 ? 2 : 0); /* the sizes of an address and a segment */

	struct cursor header = cursor_take(code, cursor_uint(code, is_64_bit ? 8 : 4), "a header");

	program->instruction_size = cursor_u8(&header);
	cursor_bytes(&header, version >= 4 ? 2 : 1); /* operations per instruction, and is_stmt */
	program->line_base = (int8_t)cursor_u8(&header);
	program->line_range = cursor_u8(&header);
	program->first_special = cursor_u8(&header);
	if (!program->line_range || !program->first_special)
		return cursor_fail(code, PGO_ERR_MALFORMED, "damaged: its header has a zero");
	program->operand_counts = cursor_bytes(&header, program->first_special - 1U);
	return cursor_ok(code);
}

static uint64_t read_signed(struct cursor *code)
{
	const uint8_t *start = code->at;
	uint64_t value = cursor_uleb(code);
	size_t bits = 7 * (size_t)(code->at - start);

	return bits && bits < 64 && value >> (bits - 1) ? value | UINT64_MAX << bits : value;
}

static void advance(struct line_program *program, uint64_t instructions)
{
	program->row.address += instructions * program->instruction_size;
}

static bool add_row(struct line_program *program)
{
	return vec_push(&program->table->rows, program->row) || job_no_memory(program->job);
}

static size_t sequence_start(const struct line_table *table, size_t sequence)
{
	return sequence ? table->sequence_ends.at[sequence - 1] : 0;
}

static bool end_sequence(struct line_program *program)
{
	struct line_table *table = program->table;
	uint32_t sequence = (uint32_t)table->sequence_ends.len;
	size_t first = sequence_start(table, sequence);
	uint64_t end = program->row.address;

	program->row = first_row;
	if (first == table->rows.len || !range_is_linked(table->rows.at[first].address, end)) {
		table->rows.len = first;
		return true;
	}
	return (vec_push(&table->sequence_ends, (uint32_t)table->rows.len) ||
		job_no_memory(program->job)) &&
	       range_map_add(&table->sequence_at, table->rows.at[first].address, end, sequence,
			     program->job);
}

static bool run_extended(struct line_program *program)
{
	struct cursor operands =
		cursor_take(&program->code, cursor_uleb(&program->code), "an extended opcode");
	uint8_t opcode = cursor_u8(&operands);

	if (opcode == DW_LNE_set_address)
		program->row.address = cursor_uint(&operands, cursor_left(&operands) < 8 ? 4 : 8);
	return opcode != DW_LNE_end_sequence || end_sequence(program);
}

static bool run_opcode(struct line_program *program, uint8_t opcode)
{
	struct cursor *code = &program->code;

	if (opcode >= program->first_special) {
		unsigned special = opcode - program->first_special;

		advance(program, special / program->line_range);
		program->row.line += program->line_base + special % program->line_range;
		return add_row(program);
	}
	switch (opcode) {
	case 0:
		return run_extended(program);
	case DW_LNS_copy:
		return add_row(program);
	case DW_LNS_advance_pc:
		advance(program, cursor_uleb(code));
		break;
	case DW_LNS_const_add_pc:
		advance(program, (LAST_OPCODE - program->first_special) / program->line_range);
		break;
	case DW_LNS_fixed_advance_pc:
		program->row.address += cursor_u16(code);
		break;
	case DW_LNS_advance_line:
		program->row.line += (uint32_t)read_signed(code);
		break;
	case DW_LNS_set_file:
		program->row.file = (uint32_t)cursor_uleb(code);
		break;
	case DW_LNS_set_column:
		program->row.column = (uint32_t)cursor_uleb(code);
		break;
	default:
		for (uint8_t left = program->operand_counts.at[opcode - 1]; left; left--)
			cursor_uleb(code);
	}
	return true;
}

bool line_table_read(struct line_table *table, struct cursor program, struct job *job)
{
	struct line_program state = { .row = first_row, .table = table, .job = job };

	if (!read_header(&state, &program))
		return true;
	while (cursor_left(&state.code) && cursor_ok(&state.code))
		if (!run_opcode(&state, cursor_u8(&state.code)))
			return false;
	return range_map_finish(&table->sequence_at, job);
}

const struct line_entry *line_table_find(const struct line_table *table, uint64_t address)
{
	uint32_t sequence = range_map_find(&table->sequence_at, address);

	if (sequence == NONE)
		return NULL;

	size_t low = sequence_start(table, sequence);

	for (size_t high = table->sequence_ends.at[sequence]; high - low > 1;) {
		size_t middle = low + (high - low) / 2;

		if (table->rows.at[middle].address <= address)
			low = middle;
		else
			high = middle;
	}
	return &table->rows.at[low];
}

void line_table_free(struct line_table *table)
{
	vec_free(&table->rows);
	vec_free(&table->sequence_ends);
	range_map_free(&table->sequence_at);
}
