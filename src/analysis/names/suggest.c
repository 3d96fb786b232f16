/* Finds the valid name that each bad name was meant to be.
 *
 * Each bad name adds clues to an index. A clue is a text that the intended symbol must have as its
 * whole, its start, its end and so on. Each valid symbol then looks up its own such texts. */
#include "src/analysis/names/suggest.h"

#include "src/base/arena.h"
#include "src/base/bitset.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/demangle.h"
#include "src/names/symbols/shorten.h"

#define ACTIVITY "Looking for the intended names"

enum clue_kind {
	CLUE_WHOLE,
	CLUE_START,
	CLUE_END,
	/* One wrong byte leaves a half of the symbol as it was. */
	CLUE_FIRST_HALF,
	CLUE_SECOND_HALF,
	CLUE_SHORT_NAME,
	CLUE_LAST_SCOPE,
};

enum {
	SIEVE_BITS = 1 << 22,
	LONGEST_CLUE = 4096,
	SHORTEST_CLUE = 4, /* A shorter start or end would fit by chance. */
	MOST_ALIKE = 64,   /* More bad names with one clue would make the work quadratic. */
};

struct clue {
	struct text text;
	enum clue_kind kind;
	uint32_t symbol_len; /* for a half, the length of the whole symbol; else 0 */
	uint32_t inquiry;
	uint32_t next, alike; /* the next equal clue, or NONE; in the first, how many there are */
};

/* One bad name, with the best answer so far. */
struct inquiry {
	struct suspect *suspect;
	struct text bad;    /* without its file */
	struct text answer; /* the symbol that fits */
	size_t answer_name_len;
	bool ambiguous;
};

struct search {
	VEC(struct inquiry) inquiries;
	VEC(struct clue) clues;
	struct index index;
	uint64_t *sieve;                              /* a bit for the hash of each clue */
	unsigned kinds;                               /* a bit for each kind of clue in use */
	uint64_t lengths[LONGEST_CLUE / 64 + 1];      /* of starts and ends */
	uint64_t near_lengths[LONGEST_CLUE / 64 + 1]; /* of symbols that halves are from */
	struct arena arena;
	struct buffer scratch, full;
	bool failed;
};

static uint32_t hash_clue(struct clue clue)
{
	return hash_text(clue.text) + clue.kind + clue.symbol_len * (CLUE_LAST_SCOPE + 1);
}

/* Returns the first clue in the index that equals this one, or NONE. */
static uint32_t find_clue(const struct search *search, struct clue clue, uint32_t hash)
{
	struct index_probe probe = index_probe(&search->index, hash);

	/* Nearly all searches fail, and the sieve says so without leaving the cache. */
	if (!bitset_has(search->sieve, hash % SIEVE_BITS))
		return NONE;
	for (uint32_t id; (id = index_next(&search->index, &probe)) != NONE;) {
		const struct clue *known = &search->clues.at[id];

		if (known->kind == clue.kind && known->symbol_len == clue.symbol_len &&
		    text_equal(known->text, clue.text))
			return id;
	}
	return NONE;
}

static void add_clue(struct search *search, enum clue_kind kind, struct text text,
		     size_t symbol_len)
{
	struct clue clue = { text, kind, (uint32_t)symbol_len,
			     (uint32_t)search->inquiries.len - 1 };
	bool is_part = kind == CLUE_START || kind == CLUE_END;

	if (!text.len || (is_part && (text.len < SHORTEST_CLUE || text.len > LONGEST_CLUE)))
		return;

	uint32_t hash = hash_clue(clue), first = find_clue(search, clue, hash);
	uint32_t id = (uint32_t)search->clues.len;

	if (first != NONE && search->clues.at[first].alike == MOST_ALIKE) {
		vec_last(&search->inquiries)->ambiguous = true;
		return;
	}
	clue.next = first == NONE ? NONE : search->clues.at[first].next;
	clue.alike = 1;
	if (!vec_push(&search->clues, clue) ||
	    (first == NONE && !index_add(&search->index, hash, id))) {
		search->failed = true;
		return;
	}
	if (first != NONE) {
		search->clues.at[first].next = id;
		search->clues.at[first].alike++;
	}
	bitset_add(search->sieve, hash % SIEVE_BITS);
	search->kinds |= 1U << kind;
	if (is_part)
		bitset_add(search->lengths, text.len);
}

static size_t half_of(size_t symbol_len)
{
	return (symbol_len - 1) / 2;
}

static void add_halves(struct search *search, struct text bad)
{
	if (bad.len <= SHORTEST_CLUE || bad.len >= LONGEST_CLUE)
		return;
	for (size_t len = bad.len - 1; len <= bad.len + 1; len++) {
		bitset_add(search->near_lengths, len);
		add_clue(search, CLUE_FIRST_HALF, text_slice(bad, 0, half_of(len)), len);
		add_clue(search, CLUE_SECOND_HALF, text_from(bad, bad.len - half_of(len)), len);
	}
}

static struct text keep_scratch(struct search *search)
{
	struct text copy = arena_copy(&search->arena, buffer_text(&search->scratch));

	search->failed |= !copy.at;
	search->scratch.len = 0;
	return copy.at ? copy : TEXT("");
}

static bool is_in_escape_code(int byte)
{
	return is_digit(byte) || byte == ';';
}

/* Removes control bytes, the terminal's colour codes, and what is not UTF-8. */
static struct text cleaned(struct search *search, struct text name)
{
	for (size_t at = 0, len; at < name.len; at += len) {
		unsigned code_point;

		len = text_decode(text_from(name, at), &code_point);
		if (has_at(name, at, TEXT("\33[")))
			len = skip_while(name, at + 2, is_in_escape_code) + 1 - at;
		else if (!len)
			len = 1;
		else if (code_point >= ' ' && (code_point < 0x7f || code_point >= 0xa0))
			buffer_add(&search->scratch, text_slice(name, at, at + len));
	}
	return name_split(keep_scratch(search)).symbol;
}

/* Skips the return type of a demangled name. */
static struct text last_word(struct text shown)
{
	size_t blank = text_find_last(shown, ' ');

	return blank < shown.len ? text_from(shown, blank + 1) : shown;
}

static struct text last_scope(struct text shown)
{
	size_t start = 0;

	for (size_t end; (end = scope_end(shown, start)) < shown.len;)
		start = end + TEXT("::").len;
	return text_from(shown, start);
}

static void add_clues(struct search *search, struct text name)
{
	struct judgement judgement = name_judge(name);
	struct name_parts parts = name_split(name);
	size_t start = (size_t)(parts.symbol.at - name.at);
	struct text bad = text_from(name, start);

	vec_last(&search->inquiries)->bad = has_grammar(&parts) ? parts.symbol : bad;
	switch (judgement.reason) {
	case REASON_TRAILING_JUNK:
		add_clue(search, CLUE_WHOLE,
			 name_split(text_slice(name, start, judgement.offset)).symbol, 0);
		return;
	case REASON_DEMANGLED:
		(bad.at[0] == '<' || has_part(bad, TEXT("::<")) ? shorten_rust : shorten_cxx)(
			bad, &search->scratch);
		add_clue(search, CLUE_SHORT_NAME, last_word(keep_scratch(search)), 0);
		return;
	case REASON_UNMANGLED:
		shorten_cxx(bad, &search->scratch);
		add_clue(search, CLUE_LAST_SCOPE, keep_scratch(search), 0);
		return;
	case REASON_LEADING_DIGIT:
		add_clue(search, CLUE_END, parts.symbol, 0);
		return;
	case REASON_CONTROL_BYTES:
	case REASON_INVALID_UTF8:
		add_clue(search, CLUE_WHOLE, cleaned(search, name), 0);
		break;
	case REASON_TRUNCATED:
		add_clue(search, CLUE_START, parts.symbol, 0);
		break;
	default:
		break;
	}
	add_halves(search, vec_last(&search->inquiries)->bad);
}

static bool differ_by_one_byte(struct text a, struct text b)
{
	size_t at = 0;

	while (at < MIN(a.len, b.len) && a.at[at] == b.at[at])
		at++;
	return at < MAX(a.len, b.len) &&
	       text_equal(text_from(a, at + (a.len >= b.len)), text_from(b, at + (b.len >= a.len)));
}

/* Demanglers differ in their blanks, and in whether they give the return type. */
static bool reads_as(struct text bad, struct text full)
{
	for (;; bad.len--, full.len--) {
		while (bad.len && bad.at[bad.len - 1] == ' ')
			bad.len--;
		while (full.len && full.at[full.len - 1] == ' ')
			full.len--;
		if (!bad.len || !full.len)
			return true;
		if (bad.at[bad.len - 1] != full.at[full.len - 1])
			return false;
	}
}

struct candidate {
	struct text name;
	struct name_parts parts;
	name_id id;
	bool in_binary;
};

static bool fits(struct search *search, const struct candidate *candidate, enum clue_kind kind,
		 struct text bad)
{
	if (kind == CLUE_FIRST_HALF || kind == CLUE_SECOND_HALF)
		return differ_by_one_byte(bad, candidate->parts.symbol);
	if (kind != CLUE_SHORT_NAME || (!has_part(bad, TEXT("(")) && !has_part(bad, TEXT("<"))))
		return true;
	if (!search->full.len && !demangle(&candidate->parts, DEMANGLE_ALL, &search->full))
		return false;
	return reads_as(bad, buffer_text(&search->full));
}

/* If several names have the same symbol, the shortest is suggested. */
static void answer(struct inquiry *inquiry, const struct candidate *candidate)
{
	if (inquiry->answer.at && !text_equal(inquiry->answer, candidate->parts.symbol))
		inquiry->ambiguous = true;
	if (inquiry->answer.at && (candidate->name.len >= inquiry->answer_name_len ||
				   candidate->in_binary != inquiry->suspect->in_binary))
		return;
	inquiry->answer = candidate->parts.symbol;
	inquiry->answer_name_len = candidate->name.len;
	inquiry->suspect->intended = candidate->id;
	inquiry->suspect->in_binary = candidate->in_binary;
}

static void look_up(struct search *search, const struct candidate *candidate, enum clue_kind kind,
		    struct text text)
{
	bool is_half = kind == CLUE_FIRST_HALF || kind == CLUE_SECOND_HALF;
	struct clue clue = { text, kind, is_half ? (uint32_t)candidate->parts.symbol.len : 0 };

	if (!(search->kinds >> kind & 1))
		return;
	for (uint32_t id = find_clue(search, clue, hash_clue(clue)); id != NONE;
	     id = search->clues.at[id].next) {
		struct inquiry *inquiry = &search->inquiries.at[search->clues.at[id].inquiry];

		if (!inquiry->ambiguous && fits(search, candidate, kind, inquiry->bad))
			answer(inquiry, candidate);
	}
}

static void try_name(struct search *search, struct text name, name_id id, bool in_binary)
{
	struct candidate candidate = { name, name_split(name), id, in_binary };
	struct text symbol = candidate.parts.symbol;

	search->full.len = 0;
	look_up(search, &candidate, CLUE_WHOLE, symbol);
	for (size_t len = SHORTEST_CLUE; len < MIN(symbol.len, LONGEST_CLUE + 1); len++)
		if (bitset_has(search->lengths, len)) {
			look_up(search, &candidate, CLUE_START, text_slice(symbol, 0, len));
			look_up(search, &candidate, CLUE_END, text_from(symbol, symbol.len - len));
		}
	if (symbol.len <= LONGEST_CLUE && bitset_has(search->near_lengths, symbol.len)) {
		size_t half = half_of(symbol.len);

		look_up(search, &candidate, CLUE_FIRST_HALF, text_slice(symbol, 0, half));
		look_up(search, &candidate, CLUE_SECOND_HALF, text_from(symbol, symbol.len - half));
	}
	if (search->kinds >> CLUE_SHORT_NAME && has_grammar(&candidate.parts)) {
		struct text shown = name_in_form(symbol, NAME_SHORT, &search->scratch);

		look_up(search, &candidate, CLUE_SHORT_NAME, last_word(shown));
		if (search->kinds >> CLUE_LAST_SCOPE)
			look_up(search, &candidate, CLUE_LAST_SCOPE, last_scope(shown));
	}
}

/* Without a catalog, the names are the binary's. */
static bool try_all_names(struct search *search, const struct names *names, struct catalog *catalog,
			  struct job *job)
{
	for (name_id id = 0; search->clues.len && id < names_count(names); id++) {
		struct text name = names_text(names, id);

		if (!job_tick(job, ACTIVITY, id, names_count(names)))
			return false;
		if (name.at && !verdict_is_bad(catalog ? catalog_verdict(catalog, id)
						       : name_judge(name).verdict))
			try_name(search, name, id, !catalog);
	}
	return true;
}

static bool add_all_clues(struct search *search, struct suspect *suspects, size_t count,
			  struct catalog *catalog, struct job *job)
{
	for (size_t i = 0; i < count && !search->failed; i++) {
		if (!job_tick(job, ACTIVITY, i, count))
			return false;
		if (!catalog_is_bad(catalog, suspects[i].name))
			continue;
		if (!vec_push(&search->inquiries, (struct inquiry){ &suspects[i] }))
			return job_no_memory(job);
		add_clues(search, names_text(catalog_names(catalog), suspects[i].name));
	}
	return !search->failed || job_no_memory(job);
}

bool suggest_names(struct suspect *suspects, size_t count, struct catalog *catalog,
		   const struct names *binary, struct job *job)
{
	if (!count)
		return true;

	struct search search = { .sieve = bitset_new(SIEVE_BITS) };
	bool ok = (search.sieve || job_no_memory(job)) &&
		  add_all_clues(&search, suspects, count, catalog, job) &&
		  try_all_names(&search, catalog_names(catalog), catalog, job) &&
		  (!binary || try_all_names(&search, binary, NULL, job)) &&
		  buffer_ok(&search.scratch, job) && buffer_ok(&search.full, job);

	for (size_t i = 0; i < search.inquiries.len; i++)
		if (search.inquiries.at[i].ambiguous)
			search.inquiries.at[i].suspect->intended = NONE;
	vec_free(&search.inquiries);
	vec_free(&search.clues);
	index_free(&search.index);
	free(search.sieve);
	arena_free(&search.arena);
	buffer_free(&search.scratch);
	buffer_free(&search.full);
	return ok;
}
