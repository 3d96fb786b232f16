/* Checks a name's bytes, and then its symbol by the rules of its mangling scheme. */
#include "src/names/symbols/verdict.h"

#include "src/base/number.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/demangle.h"

const char *verdict_word(enum name_verdict verdict)
{
	static const char *const words[] = { "ok", "unchecked", "unrecognised", "broken" };

	return words[verdict];
}

const char *reason_word(enum reason reason)
{
	static const char *const words[] = {
		[REASON_TRUNCATED] = "truncated",         [REASON_DAMAGED] = "damaged",
		[REASON_TRAILING_JUNK] = "trailing-junk", [REASON_DEMANGLED] = "demangled",
		[REASON_UNMANGLED] = "unmangled",         [REASON_CONTROL_BYTES] = "control-bytes",
		[REASON_INVALID_UTF8] = "invalid-utf8",   [REASON_EMPTY] = "empty",
		[REASON_LEADING_DIGIT] = "leading-digit",
	};

	return words[reason];
}

static const struct judgement fine = { VERDICT_OK };

static struct judgement broken(enum reason reason, size_t offset, const char *explanation)
{
	return (struct judgement){ VERDICT_BROKEN, reason, offset, explanation };
}

static const struct judgement by_flaw[] = {
	[FLAW_ENDS_EARLY] = { VERDICT_BROKEN, REASON_TRUNCATED, 0,
			      "The name ends too early: a buffer was too small, or a line was "
			      "cut." },
	[FLAW_OVERRUN] = { VERDICT_BROKEN, REASON_TRUNCATED, 0,
			   "This length is greater than the rest of the name." },
	[FLAW_BAD_REFERENCE] = { VERDICT_BROKEN, REASON_DAMAGED, 0,
				 "This refers back to an earlier part of the name that does not "
				 "exist." },
	[FLAW_ILLEGAL_BYTE] = { VERDICT_BROKEN, REASON_DAMAGED, 0,
				"This character cannot occur here in a mangled name." },
	[FLAW_JUNK] = { VERDICT_BROKEN, REASON_TRAILING_JUNK, 0,
			"The name is complete before this point, and the rest is not a valid "
			"suffix." },
	[FLAW_UNKNOWN_CODE] = { VERDICT_UNRECOGNISED, REASON_DAMAGED, 0,
				"This mangling code is unknown here. The name is damaged, or newer "
				"than pgoview." },
	[FLAW_TOO_DEEP] = { VERDICT_UNRECOGNISED, REASON_DAMAGED, 0,
			    "It nests past the limit of 512 levels; real names reach about 50." },
};

static struct judgement flawed(enum flaw flaw, size_t offset)
{
	struct judgement judgement = by_flaw[flaw];

	judgement.offset = offset;
	return judgement;
}

/* This tests eight bytes at a time. A byte is outside ' ' to '~' if its top bit is set, or becomes
 * set when 1 is added or a space is subtracted. */
static bool are_printable(const char *bytes)
{
	const uint64_t ones = UINT64_MAX / 0xff;
	uint64_t word = load_le64(bytes);

	return !((word | (word + ones) | (word - ones * ' ')) & ones * 0x80);
}

static size_t skip_printable(struct text name, size_t at)
{
	const size_t step = sizeof(uint64_t);

	if (name.len >= step) {
		size_t last = name.len - step;

		while (at < last && are_printable(name.at + at))
			at += step;
		if (at >= last && are_printable(name.at + last))
			return name.len;
	}
	while (byte_at(name, at) >= ' ' && byte_at(name, at) <= '~')
		at++;
	return at;
}

static struct judgement judge_bytes(struct text name, const struct name_parts *parts)
{
	size_t after_file =
		parts->file.at ? (size_t)(parts->file.at - name.at) + parts->file.len + 1 : 0;

	for (size_t at = 0, len; (at = skip_printable(name, at)) < name.len; at += len) {
		unsigned code_point;

		len = text_decode(text_from(name, at), &code_point);
		if (!len)
			return broken(REASON_INVALID_UTF8, at,
				      "This byte is not part of any UTF-8 character.");
		if (code_point < 0xa0 && !(code_point == '\1' && (!at || at == after_file)))
			return broken(REASON_CONTROL_BYTES, at,
				      "No compiler puts a control character in a name.");
	}
	return fine;
}

/* CPU variants have such suffixes as .arch_x86-64-v3 and .arch=+v. */
static bool is_in_suffix(int byte)
{
	return is_word(byte) || byte == '.' || byte == '-' || byte == '=';
}

static struct judgement judge_suffixes(const struct name_parts *parts)
{
	size_t end = skip_while(parts->suffixes, 0, is_in_suffix);

	while (end && has_at(parts->suffixes, end - 1, TEXT("=+")))
		end = skip_while(parts->suffixes, end + 1, is_in_suffix);
	return end < parts->suffixes.len ? flawed(FLAW_JUNK, parts->symbol.len + end) : fine;
}

static struct judgement judge_by_grammar(const struct name_parts *parts)
{
	struct recognition found = recognise(parts, NULL);

	if (found.flaw && !demangle(parts, DEMANGLE_ALL, NULL))
		return flawed(found.flaw, found.offset);
	return judge_suffixes(parts);
}

/* After its prefix, a vector variant has parameter kinds, "_" and the scalar function's name. */
static struct judgement judge_vector_variant(struct text symbol)
{
	size_t end = skip_while(symbol, 0, is_word);

	if (end < symbol.len)
		return flawed(FLAW_JUNK, end);
	return text_find(text_from(symbol, 1), '_') + 2 < symbol.len ? fine
								     : flawed(FLAW_ENDS_EARLY, end);
}

static struct judgement judge_objc(struct text text)
{
	size_t close = text_find(text, ']'), end = skip_while(text, close + 1, is_in_suffix);

	if (close == text.len)
		return flawed(FLAW_ENDS_EARLY, text.len);
	return end < text.len ? flawed(FLAW_JUNK, close + 1) : fine;
}

/* Whether this looks like a C++ function's name in the source, without scope or parameters. */
static bool is_source_name(struct text text, size_t word_end)
{
	if (text_equal(text_slice(text, 0, word_end), TEXT("operator")))
		return word_end < text.len && text.at[word_end] != '.' &&
		       (!text_ends_with(text, TEXT(")")) || text_equal(text, TEXT("operator()")));
	if (text.at[0] == '~')
		return true;
	return word_end && byte_at(text, word_end) == '<' && text_ends_with(text, TEXT(">"));
}

/* Find a sign of demangled text. A parenthesis after a dot is not one: Go writes pkg.(*T).name. */
static size_t find_demangled_mark(struct text text, size_t at)
{
	for (; at < text.len; at++)
		if (text.at[at] == ' ' || has_at(text, at, TEXT("::")) ||
		    (text.at[at] == '(' && (!at || text.at[at - 1] != '.')))
			break;
	return at;
}

/* Some tools strip Mach-O's leading underscore on other systems too. The result is valid in C. */
static bool has_lost_underscore(struct text text)
{
	char restored[1024] = "_";

	if (text.len >= sizeof restored)
		return false;
	memcpy(restored + 1, text.at, text.len);
	return !recognise_itanium((struct text){ restored, text.len + 1 }, NULL).flaw;
}

static struct judgement judge_plain(struct text text)
{
	size_t word_end = skip_while(text, 0, is_word);

	if (is_digit(text.at[0]))
		return broken(REASON_LEADING_DIGIT, 0,
			      "A symbol cannot start with a digit. Its start was cut off, or it is "
			      "an address.");
	if (text_starts_with(text, TEXT("ZN")) && has_lost_underscore(text))
		return (struct judgement){
			VERDICT_UNRECOGNISED, REASON_DAMAGED, 0,
			"This would be a valid mangled name if it started with an underscore."
		};
	if (word_end == text.len)
		return fine;
	if (is_source_name(text, word_end))
		return broken(
			REASON_UNMANGLED, word_end,
			"This is the name in the source, not the symbol. Build with "
			"-fdebug-info-for-profiling, so that the profile gets linkage names.");

	size_t mark = find_demangled_mark(text, word_end),
	       offset = text_find_text(text, TEXT("+0x"));

	if (mark < text.len)
		return broken(REASON_DEMANGLED, mark,
			      "A converter demangled this name, but the compiler looks for the "
			      "mangled one.");
	return offset < text.len ? flawed(FLAW_JUNK, offset) : fine;
}

/* The offset counts from the symbol's start. */
static struct judgement judge_symbol(const struct name_parts *parts)
{
	struct text with_suffixes = { parts->symbol.at, parts->symbol.len + parts->suffixes.len };

	if (!parts->symbol.len)
		return broken(REASON_EMPTY, 0, "There is no symbol.");
	switch (parts->mangling) {
	case MANGLING_ITANIUM:
	case MANGLING_RUST_LEGACY:
	case MANGLING_RUST_V0:
	case MANGLING_MSVC:
		return judge_by_grammar(parts);
	case MANGLING_VECTOR:
		return judge_vector_variant(parts->symbol);
	case MANGLING_OBJC:
		return judge_objc(with_suffixes);
	case MANGLING_NONE:
	case MANGLING_OBJC_GNU:
		return judge_plain(with_suffixes);
	case MANGLING_UNKNOWN_TARGET:
		return fine;
	default:
		return (struct judgement){ VERDICT_UNCHECKED };
	}
}

struct judgement name_judge(struct text name)
{
	if (!name.at)
		return (struct judgement){ VERDICT_UNCHECKED, .language = LANGUAGE_HASHED };

	struct name_parts parts = name_split(name);
	struct judgement judgement = judge_bytes(name, &parts);

	if (!judgement.verdict) {
		judgement = judge_symbol(&parts);
		if (verdict_is_bad(judgement.verdict))
			judgement.offset += (size_t)(parts.symbol.at - name.at);
	}
	judgement.language = language_of(parts.mangling);
	return judgement;
}

void name_salvage(struct text name, struct buffer *out)
{
	struct name_parts parts = name_split(name);
	size_t start = out->len;

	if (!has_grammar(&parts))
		return;

	struct recognition found = recognise(&parts, NULL);
	struct name_parts whole = parts;

	whole.symbol.len = found.whole;
	if (!found.whole || !demangle(&whole, DEMANGLE_ALL, out))
		recognise(&parts, out);
	if (out->len > start && found.flaw && found.flaw != FLAW_JUNK) {
		/* The parameter list was cut short, so do not show it as closed. */
		if (out->at[out->len - 1] == ')' && found.whole) {
			out->len--;
			buffer_add(out, TEXT(", "));
		} else if (out->len > start + 2 && text_ends_with(buffer_text(out), TEXT("::"))) {
			out->len -= 2;
		}
		buffer_add(out, TEXT("..."));
	}
}
