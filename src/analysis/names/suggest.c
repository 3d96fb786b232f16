/* Each bad name posts clues: texts that the intended symbol must show in some way. Each valid
 * symbol then looks up what it shows. */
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
	SHORTEST_CLUE = 4, /* that is a part of a symbol: a shorter one fits by chance */
	MOST_ALIKE = 64,   /* bad names with one clue; more would make the work quadratic */
};

struct clue {
	struct text text;
	enum clue_kind kind;
	uint32_t symbol_len; /* with a half; else 0 */
	uint32_t inquiry;
	uint32_t next, alike; /* the next equal clue, or NONE; in the first, how many there are */
};

struct inquiry {
	struct suspect *suspect;
	struct text bad;    /* without its file */
	struct text answer; /* the symbol that fits */
	size_t answer_name_len;
	bool ambiguous;
};

struct board {
	VEC(struct inquiry) inquiries;
	VEC(struct clue) clues;
	struct index index;
	uint64_t *sieve;                              /* a bit for the hash of each clue */
	unsigned kinds;                               /* a bit for each that is posted */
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

/* The first posted clue that equals this one, or NONE. */
static uint32_t find_clue(const struct board *board, struct clue clue, uint32_t hash)
{
	struct index_probe probe = index_probe(&board->index, hash);

	/* Nearly all searches fail, and the sieve says so without leaving the cache. */
	if (!bitset_has(board->sieve, hash % SIEVE_BITS))
		return NONE;
	for (uint32_t id; (id = index_next(&board->index, &probe)) != NONE;) {
		const struct clue *posted = &board->clues.at[id];

		if (posted->kind == clue.kind && posted->symbol_len == clue.symbol_len &&
		    text_equal(posted->text, clue.text))
			return id;
	}
	return NONE;
}

static void post(struct board *board, enum clue_kind kind, struct text text, size_t symbol_len)
{
	struct clue clue = { text, kind, (uint32_t)symbol_len, (uint32_t)board->inquiries.len - 1 };
	bool is_part = kind == CLUE_START || kind == CLUE_END;

	if (!text.len || (is_part && (text.len < SHORTEST_CLUE || text.len > LONGEST_CLUE)))
		return;

	uint32_t hash = hash_clue(clue), first = find_clue(board, clue, hash);
	uint32_t id = (uint32_t)board->clues.len;

	if (first != NONE && board->clues.at[first].alike == MOST_ALIKE) {
		vec_last(&board->inquiries)->ambiguous = true;
		return;
	}
	clue.next = first == NONE ? NONE : board->clues.at[first].next;
	clue.alike = 1;
	if (!vec_push(&board->clues, clue) ||
	    (first == NONE && !index_add(&board->index, hash, id))) {
		board->failed = true;
		return;
	}
	if (first != NONE) {
		board->clues.at[first].next = id;
		board->clues.at[first].alike++;
	}
	bitset_add(board->sieve, hash % SIEVE_BITS);
	board->kinds |= 1U << kind;
	if (is_part)
		bitset_add(board->lengths, text.len);
}

static size_t half_of(size_t symbol_len)
{
	return (symbol_len - 1) / 2;
}

static void post_halves(struct board *board, struct text bad)
{
	if (bad.len <= SHORTEST_CLUE || bad.len >= LONGEST_CLUE)
		return;
	for (size_t len = bad.len - 1; len <= bad.len + 1; len++) {
		bitset_add(board->near_lengths, len);
		post(board, CLUE_FIRST_HALF, text_slice(bad, 0, half_of(len)), len);
		post(board, CLUE_SECOND_HALF, text_from(bad, bad.len - half_of(len)), len);
	}
}

static struct text keep_scratch(struct board *board)
{
	struct text copy = arena_copy(&board->arena, buffer_text(&board->scratch));

	board->failed |= !copy.at;
	board->scratch.len = 0;
	return copy.at ? copy : TEXT("");
}

static bool is_in_escape_code(int byte)
{
	return is_digit(byte) || byte == ';';
}

/* Without control bytes, the terminal's colour codes, and what is not UTF-8. */
static struct text cleaned(struct board *board, struct text name)
{
	for (size_t at = 0, len; at < name.len; at += len) {
		unsigned code_point;

		len = text_decode(text_from(name, at), &code_point);
		if (has_at(name, at, TEXT("\33[")))
			len = skip_while(name, at + 2, is_in_escape_code) + 1 - at;
		else if (!len)
			len = 1;
		else if (code_point >= ' ' && (code_point < 0x7f || code_point >= 0xa0))
			buffer_add(&board->scratch, text_slice(name, at, at + len));
	}
	return name_split(keep_scratch(board)).symbol;
}

/* So that a return type does not matter. */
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

static void post_clues(struct board *board, struct text name)
{
	struct judgement judgement = name_judge(name);
	struct name_parts parts = name_split(name);
	size_t start = (size_t)(parts.symbol.at - name.at);
	struct text bad = text_from(name, start);

	vec_last(&board->inquiries)->bad = has_grammar(&parts) ? parts.symbol : bad;
	switch (judgement.reason) {
	case REASON_TRAILING_JUNK:
		post(board, CLUE_WHOLE,
		     name_split(text_slice(name, start, judgement.offset)).symbol, 0);
		return;
	case REASON_DEMANGLED:
		(bad.at[0] == '<' || has_part(bad, TEXT("::<")) ? shorten_rust : shorten_cxx)(
			bad, &board->scratch);
		post(board, CLUE_SHORT_NAME, last_word(keep_scratch(board)), 0);
		return;
	case REASON_UNMANGLED:
		shorten_cxx(bad, &board->scratch);
		post(board, CLUE_LAST_SCOPE, keep_scratch(board), 0);
		return;
	case REASON_LEADING_DIGIT:
		post(board, CLUE_END, parts.symbol, 0);
		return;
	case REASON_CONTROL_BYTES:
	case REASON_INVALID_UTF8:
		post(board, CLUE_WHOLE, cleaned(board, name), 0);
		break;
	case REASON_TRUNCATED:
		post(board, CLUE_START, parts.symbol, 0);
		break;
	default:
		break;
	}
	post_halves(board, vec_last(&board->inquiries)->bad);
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

static bool fits(struct board *board, const struct candidate *candidate, enum clue_kind kind,
		 struct text bad)
{
	if (kind == CLUE_FIRST_HALF || kind == CLUE_SECOND_HALF)
		return differ_by_one_byte(bad, candidate->parts.symbol);
	if (kind != CLUE_SHORT_NAME || (!has_part(bad, TEXT("(")) && !has_part(bad, TEXT("<"))))
		return true;
	if (!board->full.len && !demangle(&candidate->parts, DEMANGLE_ALL, &board->full))
		return false;
	return reads_as(bad, buffer_text(&board->full));
}

/* Of several names with the one symbol, the plainest is suggested. */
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

static void show(struct board *board, const struct candidate *candidate, enum clue_kind kind,
		 struct text text)
{
	bool is_half = kind == CLUE_FIRST_HALF || kind == CLUE_SECOND_HALF;
	struct clue clue = { text, kind, is_half ? (uint32_t)candidate->parts.symbol.len : 0 };

	if (!(board->kinds >> kind & 1))
		return;
	for (uint32_t id = find_clue(board, clue, hash_clue(clue)); id != NONE;
	     id = board->clues.at[id].next) {
		struct inquiry *inquiry = &board->inquiries.at[board->clues.at[id].inquiry];

		if (!inquiry->ambiguous && fits(board, candidate, kind, inquiry->bad))
			answer(inquiry, candidate);
	}
}

static void offer(struct board *board, struct text name, name_id id, bool in_binary)
{
	struct candidate candidate = { name, name_split(name), id, in_binary };
	struct text symbol = candidate.parts.symbol;

	board->full.len = 0;
	show(board, &candidate, CLUE_WHOLE, symbol);
	for (size_t len = SHORTEST_CLUE; len < MIN(symbol.len, LONGEST_CLUE + 1); len++)
		if (bitset_has(board->lengths, len)) {
			show(board, &candidate, CLUE_START, text_slice(symbol, 0, len));
			show(board, &candidate, CLUE_END, text_from(symbol, symbol.len - len));
		}
	if (symbol.len <= LONGEST_CLUE && bitset_has(board->near_lengths, symbol.len)) {
		size_t half = half_of(symbol.len);

		show(board, &candidate, CLUE_FIRST_HALF, text_slice(symbol, 0, half));
		show(board, &candidate, CLUE_SECOND_HALF, text_from(symbol, symbol.len - half));
	}
	if (board->kinds >> CLUE_SHORT_NAME && has_grammar(&candidate.parts)) {
		struct text shown = name_in_form(symbol, NAME_SHORT, &board->scratch);

		show(board, &candidate, CLUE_SHORT_NAME, last_word(shown));
		if (board->kinds >> CLUE_LAST_SCOPE)
			show(board, &candidate, CLUE_LAST_SCOPE, last_scope(shown));
	}
}

/* Without a catalog, the names are the binary's. */
static bool offer_all(struct board *board, const struct names *names, struct catalog *catalog,
		      struct job *job)
{
	for (name_id id = 0; board->clues.len && id < names_count(names); id++) {
		struct text name = names_text(names, id);

		if (!job_tick(job, ACTIVITY, id, names_count(names)))
			return false;
		if (name.at && !(catalog ? catalog_verdict(catalog, id) : name_judge(name).verdict))
			offer(board, name, id, !catalog);
	}
	return true;
}

static bool post_all(struct board *board, struct suspect *suspects, size_t count,
		     struct catalog *catalog, struct job *job)
{
	for (size_t i = 0; i < count && !board->failed; i++) {
		if (!job_tick(job, ACTIVITY, i, count))
			return false;
		if (!catalog_is_bad(catalog, suspects[i].name))
			continue;
		if (!vec_push(&board->inquiries, (struct inquiry){ &suspects[i] }))
			return job_no_memory(job);
		post_clues(board, names_text(catalog_names(catalog), suspects[i].name));
	}
	return !board->failed || job_no_memory(job);
}

bool suggest_names(struct suspect *suspects, size_t count, struct catalog *catalog,
		   const struct names *binary, struct job *job)
{
	if (!count)
		return true;

	struct board board = { .sieve = bitset_new(SIEVE_BITS) };
	bool ok = (board.sieve || job_no_memory(job)) &&
		  post_all(&board, suspects, count, catalog, job) &&
		  offer_all(&board, catalog_names(catalog), catalog, job) &&
		  (!binary || offer_all(&board, binary, NULL, job)) &&
		  buffer_ok(&board.scratch, job) && buffer_ok(&board.full, job);

	for (size_t i = 0; i < board.inquiries.len; i++)
		if (board.inquiries.at[i].ambiguous)
			board.inquiries.at[i].suspect->intended = NONE;
	vec_free(&board.inquiries);
	vec_free(&board.clues);
	index_free(&board.index);
	free(board.sieve);
	arena_free(&board.arena);
	buffer_free(&board.scratch);
	buffer_free(&board.full);
	return ok;
}
