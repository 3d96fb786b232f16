/* Declares the recogniser for section 5.1 of the Itanium C++ ABI, with clang's and GCC's additions.
 * Each function is named after the production that it reads. */
#ifndef PGO_NAMES_GRAMMAR_ITANIUM_H
#define PGO_NAMES_GRAMMAR_ITANIUM_H

#include "src/names/grammar/scan.h"

enum {
	MOST_CANDIDATES = 4096, /* later substitution candidates are only counted */
};

struct candidate {
	unsigned size : 31; /* with back-references expanded */
	unsigned is_module : 1;
};

struct itanium {
	struct scan scan;

	size_t candidates; /* how many substitution candidates there are */
	size_t disputed;   /* how many more candidates some compilers would count */
	struct candidate *known;
	bool has_modules;

	bool naming_entity;        /* template arguments here are what T_ refers to */
	size_t most_arguments;     /* the length of the longest such list */
	uint32_t largest_argument; /* its size with back-references expanded */
	bool open_parameters;      /* T_ may refer to what has no argument: a lambda's auto, say */

	bool in_conversion;       /* template arguments after this type are the operator's */
	bool gcc_scopes;          /* read "sr" as GCC wrote it: a type, then a name, and no E */
	bool has_ambiguous_scope; /* whether `gcc_scopes` makes a difference */
	struct {
		size_t start, len;
	} class_name; /* in the outline, for a constructor to repeat */

	/* These count what costs libiberty time or stack even if its output is short. */
	size_t argument_lists, references, conversions, reparsed_lists;
	uint64_t pack_product;
	bool has_empty_pack;
};

/* What a name says about the type that follows it. */
enum name_trait {
	NAME_IS_TEMPLATE = 1 << 0,
	NAME_HAS_NO_RETURN_TYPE = 1 << 1,
};

struct operator_code {
	char code[3];
	/* One letter for each operand: e is an expression and t a type. operand() has the rest. */
	const char *operands;
	const char *spelling; /* NULL if the operator cannot be overloaded */
};

/* Consume an operator's code and return its entry, or return NULL if it is unknown. */
const struct operator_code *itanium_operator(struct itanium *parser);

void itanium_encoding(struct itanium *parser);
/* These two functions return a mask of enum name_trait. */
unsigned itanium_name(struct itanium *parser);
unsigned itanium_unqualified_name(struct itanium *parser);
struct text itanium_source_name(struct itanium *parser);
void itanium_substitution(struct itanium *parser);
void itanium_module_name(struct itanium *parser);
bool itanium_refers_to_module(const struct itanium *parser);

void itanium_type(struct itanium *parser);
void itanium_template_param(struct itanium *parser);
void itanium_template_arg(struct itanium *parser);
void itanium_template_args(struct itanium *parser);
/* Read any number of <template-param-decl>, and a requires-clause if one follows. */
void itanium_template_head(struct itanium *parser);

void itanium_expression(struct itanium *parser);
void itanium_literal(struct itanium *parser);

/* Make what was read since `place` a substitution candidate. */
static inline void add_candidate(struct itanium *parser, uint64_t place)
{
	if (parser->candidates < MOST_CANDIDATES)
		parser->known[parser->candidates] =
			(struct candidate){ expanded_since(&parser->scan, place) & INT32_MAX };
	parser->candidates++;
}

static inline bool starts_module_name(const struct itanium *parser)
{
	int byte = peek(&parser->scan);

	return byte == 'W' ||
	       (byte == 'S' && parser->has_modules && itanium_refers_to_module(parser));
}

static inline void optional_template_args(struct itanium *parser)
{
	if (peek(&parser->scan) == 'I')
		itanium_template_args(parser);
}

static inline void skip_digits(struct scan *scan)
{
	scan->at = skip_while(scan->symbol, scan->at, is_digit);
}

static inline void skip_cv_qualifiers(struct scan *scan)
{
	take(scan, 'r');
	take(scan, 'V');
	take(scan, 'K');
}

static inline bool is_base36(int byte)
{
	return is_digit(byte) || is_upper(byte);
}

#endif
