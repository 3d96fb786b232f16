/* Reads the text form of a sample profile, in which indentation is the depth of inlining.
 * While one thread builds from the tokens of one batch, the others scan the next. */
#include "formats/samples/read/text_scan.h"
#include "src/base/parallel.h"

enum {
	PIECE_SIZE = 1 << 19,
	PIECES = 8,      /* in a batch */
	LOOK_AHEAD = 12, /* tokens between the steps of prefetching a name */
};

struct text_reader {
	struct pgo_profile *profile;
	struct names *names;
	struct sample_builder builder;
	struct piece pieces[2][PIECES];
	struct piece *ready, *next;
	size_t lines_done;
};

/* Returns the first name with this hash, without comparing texts, or NONE. */
static name_id likely_name(const struct names *names, uint32_t hash)
{
	struct index_probe probe = index_probe(&names->by_text, hash);

	return index_next(&names->by_text, &probe);
}

/* Finding a name misses the cache for its slot, its entry and its text. Waiting for those would be
 * most of the time, so each is fetched some tokens ahead. */
static void fetch_ahead(const struct names *names, const struct token *token, size_t left)
{
	const struct token *near = token + LOOK_AHEAD;
	name_id id;

	if (left <= (size_t)3 * LOOK_AHEAD)
		return;

	const struct token *middle = near + LOOK_AHEAD, *far = middle + LOOK_AHEAD;

	if (far->name.at)
		index_prefetch(&names->by_text, far->hash);
	if (middle->name.at && (id = likely_name(names, middle->hash)) != NONE)
		__builtin_prefetch(&names->entries.at[id]);
	if (near->name.at && (id = likely_name(names, near->hash)) != NONE)
		for (size_t at = 0; at < MIN(near->name.len, 256) + 63; at += 64) {
			size_t within = MIN(at, names_text(names, id).len);

			__builtin_prefetch(names_text(names, id).at + within);
			__builtin_prefetch(near->name.at + MIN(at, near->name.len));
		}
}

static name_id intern(struct text_reader *r, const struct token *token)
{
	struct index_probe probe = index_probe(&r->names->by_text, token->hash);

	for (name_id id; (id = index_next(&r->names->by_text, &probe)) != NONE;)
		if (text_equal(names_text(r->names, id), token->name))
			return id;

	/* Copy the name: copies lie close together, but the originals are spread over the file. */
	struct text copy = arena_copy(&r->profile->arena, token->name);

	if (copy.at)
		return names_intern(r->names, copy, r->builder.job);
	job_no_memory(r->builder.job);
	return NONE;
}

static bool refuse(struct text_reader *r, const struct token *token, enum pgo_status code,
		   const char *cause)
{
	return job_fail(r->builder.job, code, "line %zu: %s", r->lines_done + token->line, cause);
}

static bool within_depth(struct text_reader *r, const struct token *token)
{
	return !nests_too_deep(&r->builder) || refuse(r, token, PGO_ERR_LIMIT, TOO_DEEP);
}

static bool add_record(struct text_reader *r, const struct token *token)
{
	struct record_key key = { 0 };

	if (is_context(token->name) ? !parse_context(token->name, r->names, &r->builder, &key)
				    : (key.name = intern(r, token)) == NONE)
		return false;
	return builder_record(&r->builder, key, token->head, token->count) &&
	       within_depth(r, token);
}

static bool add_metadata(struct sample_builder *b, const struct token *token)
{
	if (token->count && b->open.len == 1)
		b->set->flags |= SAMPLES_PROBES;
	if (token->attributes & ATTRIBUTE_SHOULD_INLINE)
		b->set->flags |= SAMPLES_PREINLINED;
	return builder_annotate(b, (struct frame_metadata){ token->count, token->attributes });
}

static bool add_token(struct text_reader *r, const struct token *token)
{
	struct sample_builder *b = &r->builder;

	if (token->kind == TOKEN_HEADER)
		return add_record(r, token);
	if (!b->open.len)
		return refuse(r, token, PGO_ERR_MALFORMED,
			      "expected a function's NAME:TOTAL:HEAD, not indented");
	if (token->depth < b->open.len)
		builder_close_to(b, token->depth);
	if (token->kind == TOKEN_LINE)
		return builder_line(b, token->location, token->count);
	if (token->kind == TOKEN_FLAT) {
		b->set->flags |= SAMPLES_SPLIT_LAYOUT;
		return true;
	}
	if (token->kind == TOKEN_METADATA)
		return add_metadata(b, token);

	name_id name = intern(r, token);

	if (name == NONE)
		return false;
	if (token->kind == TOKEN_INLINED)
		return builder_inline(b, token->location, name, token->count) &&
		       within_depth(r, token);
	if (token->kind == TOKEN_VTABLE)
		return builder_vtable(b, token->location, name, token->count);

	uint64_t *calls = builder_target(b, name);

	if (calls)
		*calls = token->count; /* within one line the last wins, as in LLVM */
	return calls;
}

static bool add_piece(struct text_reader *r, struct piece *piece)
{
	for (size_t i = 0; i < piece->tokens.len; i++) {
		fetch_ahead(r->names, &piece->tokens.at[i], piece->tokens.len - i);
		if (!add_token(r, &piece->tokens.at[i]))
			return false;
	}
	if (job_ok(&piece->job)) {
		r->lines_done += piece->lines;
		return true;
	}
	/* Scan again, now that the piece's first line number is known, for the message. */
	if (piece->job.error.code != PGO_ERR_NOMEM)
		scan_piece(piece, r->lines_done);
	return job_fail(r->builder.job, piece->job.error.code, "%s", piece->job.error.message);
}

static bool build_or_scan(const struct task *task)
{
	struct text_reader *r = task->context;

	if (task->part) {
		scan_piece(&r->next[task->part - 1], 0);
		return true;
	}
	r->builder.job = task->job;
	for (size_t i = 0; i < PIECES; i++)
		if (!add_piece(r, &r->ready[i]))
			return false;
	return true;
}

static void read_batches(struct text_reader *r, struct text text, struct job *job)
{
	struct text rest = text;
	size_t turn = 0, count;

	do {
		r->ready = r->pieces[turn % 2];
		r->next = r->pieces[++turn % 2];
		for (count = 0; count < PIECES && rest.len; count++)
			r->next[count].text = take_piece(&rest, PIECE_SIZE);
		for (size_t i = count; i < PIECES; i++)
			r->next[i].tokens.len = r->next[i].lines = 0;
	} while (parallel_run(1 + count, build_or_scan, r, NULL, job) &&
		 job_step(job, "Reading", text.len - rest.len, text.len) && count);
	r->builder.job = job;
}

static bool read_sample_text(struct input *input)
{
	struct text_reader reader = { input->profile, &input->profile->names,
				      sample_reading_start(input) };

	input->profile->format = FORMAT_SAMPLE_TEXT;
	input->profile->format_name = "sample profile, text";
	read_batches(&reader, input->bytes, input->job);
	for (size_t i = 0; i < PIECES; i++) {
		vec_free(&reader.pieces[0][i].tokens);
		vec_free(&reader.pieces[1][i].tokens);
	}
	return sample_reading_finish(input, &reader.builder);
}

const struct reader sample_text_reader = { looks_like_sample_text, read_sample_text };
