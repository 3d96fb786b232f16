/* Recognises MSVC types. The outline shows one only as the name of a conversion operator. */
#include "src/names/grammar/msvc.h"

enum {
	LETTERS = 26,
};

#define LETTER(letter) [(letter) - 'A']

/* The second list is for the codes that have an underscore before them. */
static const char *const builtin_types[2][LETTERS] = {
	{ LETTER('C') = "signed char", "char", "unsigned char", "short", "unsigned short", "int",
	  "unsigned int", "long", "unsigned long", LETTER('M') = "float", "double", "long double",
	  LETTER('X') = "void" },
	{ LETTER('D') = "__int8", "unsigned __int8", "__int16", "unsigned __int16", "__int32",
	  "unsigned __int32", "__int64", "unsigned __int64", "__int128", "unsigned __int128",
	  "bool", LETTER('P') = "auto", "char8_t", LETTER('S') = "char16_t", "decltype(auto)",
	  "char32_t", LETTER('W') = "wchar_t" },
};

static const char *const cv_spellings[] = { "", " const", " volatile", " const volatile" };

static const char *cv_qualifiers(struct scan *scan)
{
	return cv_spellings[expect_range(scan, 'A', 'D')];
}

/* These are __ptr64, __restrict, __unaligned and __ptrauth. */
static void pointer_modifiers(struct scan *scan)
{
	take(scan, 'E');
	take(scan, 'I');
	take(scan, 'F');
	if (peek(scan) == '_' && take_text(scan, TEXT("__ptrauth")))
		skip_numbers(scan, 3);
}

/* A part of the symbol that the outline shows later than it was read. It is empty if there is none.
 */
struct span {
	size_t start, end;
};

static struct span postpone(struct msvc *parser, void (*rule)(struct msvc *parser))
{
	size_t start = parser->scan.at;

	msvc_skip(parser, rule);
	return (struct span){ start, parser->scan.at };
}

/* To outline a span, read it again. That must leave the tables as they are. */
static void outline_again(struct msvc *parser, struct span span, void (*rule)(struct msvc *parser))
{
	struct scan *scan = &parser->scan;

	if (!scan->outline || scan->result.flaw || span.start == span.end ||
	    !may_repeat(scan, span.end - span.start))
		return;

	struct msvc_references known = *parser->known;
	struct msvc again = { *scan, &known };

	again.scan.at = span.start;
	rule(&again);
	scan->repeated = again.scan.repeated;
}

struct pointer {
	const char *sign;
	const char *qualifiers; /* of what it points to */
	struct span owner;      /* the class of a pointer to a member */
};

static void pointee_qualifiers(struct msvc *parser, struct pointer *pointer)
{
	struct scan *scan = &parser->scan;

	pointer_modifiers(scan);
	if (peek(scan) < 'Q') {
		pointer->qualifiers = cv_qualifiers(scan);
	} else {
		pointer->qualifiers = cv_spellings[expect_range(scan, 'Q', 'T')];
		pointer->owner = postpone(parser, msvc_type_name);
	}
}

static void outline_sign(struct msvc *parser, const struct pointer *pointer)
{
	outline_again(parser, pointer->owner, msvc_type_name);
	emit(&parser->scan, pointer->owner.end ? "::" : "");
	emit(&parser->scan, pointer->sign);
}

void msvc_variable_qualifiers(struct msvc *parser)
{
	pointee_qualifiers(parser, &(struct pointer){ 0 });
}

const char *msvc_this_qualifiers(struct scan *scan)
{
	pointer_modifiers(scan);
	if (!take(scan, 'G')) /* & or && */
		take(scan, 'H');
	return cv_qualifiers(scan);
}

const char *msvc_calling_convention(struct scan *scan)
{
	static const char *const spellings[LETTERS / 2] = {
		"__cdecl",    "__pascal",        "__thiscall", "__stdcall",
		"__fastcall", [6] = "__clrcall", "__eabi",     "__vectorcall",
	};

	if (take(scan, 'w') || take(scan, 'x'))
		return "__regcall";

	const char *spelling = spellings[expect_range(scan, 'A', 'W') / 2];

	return spelling ? spelling : "";
}

void msvc_result_type(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	if (take(scan, '@')) /* a constructor's or destructor's, or one that is deduced */
		return;

	const char *qualifiers = take(scan, '?') ? cv_qualifiers(scan) : "";

	msvc_type(parser);
	emit(scan, qualifiers);
}

static void parameter_reference(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	unsigned index = (unsigned)expect_range(scan, '0', '9');

	if (index >= parser->known->parameter_count)
		scan_fail(scan, FLAW_BAD_REFERENCE, scan->at - 1);
	else
		outline_again(parser, (struct span){ parser->known->parameters[index], scan->at },
			      msvc_type);
}

static void parameter(struct msvc *parser)
{
	struct msvc_references *known = parser->known;
	size_t start = parser->scan.at;

	if (is_digit(peek(&parser->scan))) {
		parameter_reference(parser);
		return;
	}
	msvc_type(parser);
	if (parser->scan.at > start + 1 && known->parameter_count < MSVC_REFERENCES)
		known->parameters[known->parameter_count++] = start;
}

void msvc_parameters(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	take_code(scan, "_V"); /* the first is an explicit object parameter */
	if (take(scan, 'X'))
		emit(scan, "void");
	else
		for (const char *before = ""; until(scan, '@'); before = ", ") {
			emit(scan, before);
			if (take(scan, 'Z')) {
				emit(scan, "...");
				break;
			}
			parameter(parser);
		}
	if (!take(scan, '_'))
		expect(scan, 'Z');
	else
		expect(scan, 'E'); /* noexcept */
}

static void function_type(struct msvc *parser, const struct pointer *pointer)
{
	struct scan *scan = &parser->scan;
	const char *convention = msvc_calling_convention(scan);

	msvc_result_type(parser);
	emit(scan, " (");
	emit(scan, convention);
	emit(scan, " ");
	outline_sign(parser, pointer);
	emit(scan, ")(");
	msvc_parameters(parser);
	emit(scan, ")");
	emit(scan, pointer->qualifiers);
}

/* An array of unknown size has the size 0. */
static void dimensions(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	for (int64_t left = msvc_number(scan); left > 0 && !scan->result.flaw; left--) {
		int64_t size = msvc_number(scan);

		emit(scan, "[");
		if (size && scan->outline && !scan->result.flaw)
			buffer_decimal(scan->outline, (uint64_t)size);
		emit(scan, "]");
	}
}

static void data_pointee(struct msvc *parser, struct pointer *pointer)
{
	struct scan *scan = &parser->scan;

	pointee_qualifiers(parser, pointer);

	bool is_array = take(scan, 'Y');
	struct span sizes = is_array ? postpone(parser, dimensions) : (struct span){ 0 };
	/* The code of a pointer repeats its qualifiers. */
	bool is_pointer = peek(scan) >= 'P' && peek(scan) <= 'S';

	msvc_type(parser);
	if (!scan->outline)
		return;
	emit(scan, is_pointer ? "" : pointer->qualifiers);
	emit(scan, text_ends_with(buffer_text(scan->outline), TEXT("*")) ? "" : " ");
	emit(scan, is_array ? "(" : "");
	outline_sign(parser, pointer);
	emit(scan, is_array ? ")" : "");
	outline_again(parser, sizes, dimensions);
}

static void pointee(struct msvc *parser, const char *sign)
{
	struct scan *scan = &parser->scan;
	struct pointer pointer = { sign, "" };

	if (take(scan, '6') || take_code(scan, "_E")) { /* a function, or a block */
		function_type(parser, &pointer);
	} else if (take(scan, '8')) {
		pointer.owner = postpone(parser, msvc_type_name);
		pointer.qualifiers = msvc_this_qualifiers(scan);
		function_type(parser, &pointer);
	} else {
		data_pointee(parser, &pointer);
	}
}

static void array_type(struct msvc *parser)
{
	struct span sizes = postpone(parser, dimensions);

	msvc_type(parser);
	outline_again(parser, sizes, dimensions);
}

/* These are the types that start with $$. */
static void extended_type(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	expect(scan, '$');
	if (take(scan, 'Q') || take(scan, 'R')) {
		pointee(parser, "&&");
	} else if (take(scan, 'T')) {
		emit(scan, "std::nullptr_t");
	} else if (take(scan, 'A')) {
		if (take(scan, '8')) { /* a function type with qualifiers */
			expect(scan, '@');
			expect(scan, '@');
			msvc_this_qualifiers(scan);
		} else {
			expect(scan, '6');
		}
		function_type(parser, &(struct pointer){ "", "" });
	} else if (take(scan, 'C')) {
		const char *qualifiers = cv_qualifiers(scan);

		msvc_type(parser);
		emit(scan, qualifiers);
	} else {
		expect(scan, 'B'); /* an array that does not decay */
		msvc_type(parser);
	}
}

static void builtin_type(struct scan *scan)
{
	bool extended = take(scan, '_');
	const char *spelling =
		is_upper(peek(scan)) ? builtin_types[extended][peek(scan) - 'A'] : NULL;

	if (!spelling) {
		scan_refuse(scan, 0);
		return;
	}
	scan->at++;
	emit(scan, spelling);
}

static void type_rule(struct msvc *parser)
{
	static const char *const tags[] = { "union ", "struct ", "class ", "enum " };
	static const char *const pointers[] = { "*", "*const", "*volatile", "*const volatile" };
	struct scan *scan = &parser->scan;
	int code = peek(scan);

	if (code >= 'T' && code <= 'W') {
		emit(scan, tags[expect_range(scan, 'T', 'W')]);
		if (code == 'W')
			expect_range(scan, '0', '7');
		msvc_type_name(parser);
	} else if (code >= 'P' && code <= 'S') {
		pointee(parser, pointers[expect_range(scan, 'P', 'S')]);
	} else if (take(scan, 'A') || take(scan, 'B')) {
		pointee(parser, "&");
	} else if (take(scan, 'Y')) {
		array_type(parser);
	} else if (take(scan, '$')) {
		extended_type(parser);
	} else if (take(scan, '?')) { /* a placeholder, such as <auto> */
		msvc_type_name(parser);
	} else {
		builtin_type(scan);
	}
}

void msvc_type(struct msvc *parser)
{
	if (!descend(&parser->scan))
		return;
	type_rule(parser);
	parser->scan.depth--;
}
