/* Declares the recogniser for the Microsoft C++ ABI. Microsoft publishes no grammar, so this one
 * accepts what clang writes for Windows targets. Its outline uses llvm-undname's spellings. */
#ifndef PGO_NAMES_GRAMMAR_MSVC_H
#define PGO_NAMES_GRAMMAR_MSVC_H

#include "src/names/grammar/scan.h"

enum {
	MSVC_REFERENCES = 10, /* a back-reference is one digit */
};

/* What a digit can refer to. Each list of template arguments starts with empty tables. */
struct msvc_references {
	struct text names[MSVC_REFERENCES]; /* as the outline shows them */
	size_t parameters[MSVC_REFERENCES]; /* where each parameter's type starts */
	unsigned name_count, parameter_count;
	unsigned disputed; /* how many more names there are if templates turn out to be variables */
};

struct msvc {
	struct scan scan;
	struct msvc_references *known;
};

enum msvc_name_kind {
	MSVC_PLAIN,
	MSVC_CONSTRUCTOR,
	MSVC_DESTRUCTOR,
	MSVC_CONVERSION,
	MSVC_LITERAL_OPERATOR,
};

struct msvc_name {
	struct text shown;
	enum msvc_name_kind kind;
};

/* Read a whole symbol, from its question mark on. Symbols nest in local scopes and in arguments. */
void msvc_symbol(struct msvc *parser);

/* Read the name of a function or variable with its scopes. Returns what kind of name it is. */
enum msvc_name_kind msvc_entity_name(struct msvc *parser);
void msvc_type_name(struct msvc *parser);
/* Read a list of scopes, and outline each with "::" after it. Returns the innermost. */
struct text msvc_scopes(struct msvc *parser);
/* Read the name of a class, a namespace or a member. Returns it as the outline would show it. */
struct text msvc_unqualified_name(struct msvc *parser);

void msvc_type(struct msvc *parser);
void msvc_result_type(struct msvc *parser);
void msvc_variable_qualifiers(struct msvc *parser);
/* Returns the spelling of its const and volatile. */
const char *msvc_this_qualifiers(struct scan *scan);
/* Returns its spelling. */
const char *msvc_calling_convention(struct scan *scan);
/* Read a function's parameters and exception specification. */
void msvc_parameters(struct msvc *parser);

void msvc_template_arguments(struct msvc *parser);
void msvc_value(struct msvc *parser);
int64_t msvc_number(struct scan *scan);

static inline bool take_text(struct scan *scan, struct text text)
{
	bool found = has_at(scan->symbol, scan->at, text);

	scan->at += found ? text.len : 0;
	return found;
}

/* Consume a byte that must be from `first` to `last`. Returns its distance from `first`. */
static inline int expect_range(struct scan *scan, int first, int last)
{
	int byte = peek(scan);

	if (byte < first || byte > last) {
		scan_refuse(scan, 0);
		return 0;
	}
	scan->at++;
	return byte - first;
}

static inline void skip_numbers(struct scan *scan, int count)
{
	while (count--)
		msvc_number(scan);
}

/* Read a part that the short name omits. */
static inline void msvc_skip(struct msvc *parser, void (*rule)(struct msvc *parser))
{
	struct buffer *outline = pause_outline(&parser->scan);

	rule(parser);
	parser->scan.outline = outline;
}

#endif
