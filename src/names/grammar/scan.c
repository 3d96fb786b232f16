/* Records and classifies the first flaw that a recogniser finds. */
#include "src/names/grammar/scan.h"

void scan_fail(struct scan *scan, enum flaw flaw, size_t offset)
{
	if (!scan->result.flaw) {
		scan->result.flaw = flaw;
		scan->result.offset = offset;
	}
	scan->at = scan->symbol.len;
}

void scan_refuse(struct scan *scan, size_t ahead)
{
	size_t offset = MIN(scan->at + ahead, scan->symbol.len);
	int byte = byte_at(scan->symbol, offset);

	if (offset == scan->symbol.len || byte == '.')
		scan_fail(scan, FLAW_ENDS_EARLY, offset);
	else
		scan_fail(scan,
			  is_word(byte) && byte < 0x80 ? FLAW_UNKNOWN_CODE : FLAW_ILLEGAL_BYTE,
			  offset);
}

struct recognition scan_finish(struct scan *scan)
{
	if (!scan->result.flaw) {
		scan->result.whole = scan->result.offset = scan->at;
		if (!is_finished(scan))
			scan->result.flaw = FLAW_JUNK;
	}
	scan->result.too_costly |= scan->symbol.len > LONGEST_DEMANGLED_SYMBOL ||
				   expanded_place(scan) >= LARGEST_EXPANSION;
	return scan->result;
}
