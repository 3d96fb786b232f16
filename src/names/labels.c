/* Splits each group of equal labels by adding to them a part in which their names differ.
 * This repeats, trying each trait in order, until every function has a label of its own. */
#include "src/names/labels.h"

#include <inttypes.h>

#include "src/base/parallel.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/demangle.h"
#include "src/names/symbols/words.h"

#define ACTIVITY "Telling names apart"

enum trait {
	TRAIT_ARGUMENTS, /* the demangled name, up to its parameters */
	TRAIT_PARAMETERS,
	TRAIT_QUALIFIERS,
	TRAIT_VARIANT, /* of a constructor or destructor */
	TRAIT_FILE,
	TRAIT_SUFFIXES,
	TRAIT_GUID,
	TRAIT_HASH,
	TRAITS,
};

enum {
	MOST_TYPES = 3, /* added to one label; past that, a GUID is shorter */
	LONGEST_PART = 40,
	FEWEST_DIGITS = 4,
	PREFETCH_DISTANCE = 16,
	MANY_GROUPS = 1024, /* From so many, they are shared among the cores. */
	/* Back-references let a short symbol stand for a huge name. Each part of the work may
	 * demangle to this many times the length of the symbols, and this many bytes more. */
	MOST_EXPANSION = 32,
	SPARE_EXPANSION = 32 << 20,
};

struct member {
	struct label *label;
	struct text traits[TRAITS];
	struct text part;
	enum trait last_trait; /* of the part that its label ends with, or TRAITS */
	size_t last_start;     /* where that part starts in the label */
};

struct work {
	struct arena texts, traits;
	struct buffer scratch;
	VEC(struct member) members;
	struct job *job;
	uint64_t done;
	uint64_t demangled, allowed; /* in bytes */
};

static struct text keep_scratch(struct work *work, struct arena *arena)
{
	struct text copy = arena_copy(arena, buffer_text(&work->scratch));

	work->scratch.len = 0;
	work->scratch.failed |= !copy.at;
	return copy.at ? copy : TEXT("");
}

static struct text keep_hex(struct work *work, uint64_t value)
{
	buffer_printf(&work->scratch, "%016" PRIx64, value);
	return keep_scratch(work, &work->traits);
}

static void split_signature(struct text signature, struct text *traits)
{
	size_t close = text_find_last(signature, ')'), open = close;

	traits[TRAIT_ARGUMENTS] = signature;
	if (close == signature.len ||
	    text_find(text_from(signature, close), '>') < signature.len - close)
		return;
	for (size_t depth = 1; depth && open;) {
		open--;
		depth += signature.at[open] == ')';
		depth -= signature.at[open] == '(';
	}
	traits[TRAIT_ARGUMENTS] = text_slice(signature, 0, open);
	traits[TRAIT_PARAMETERS] = text_slice(signature, MIN(open + 1, close), close);
	traits[TRAIT_QUALIFIERS] = text_from(signature, close + 1);
}

static void describe(struct work *work, struct member *member, bool demangles)
{
	const struct label *label = member->label;
	const struct names *names = catalog_names(label->name.catalog);
	struct text raw = names_text(names, label->name.id);

	if (raw.at) {
		struct name_parts parts = name_split(raw);

		if (!demangles && parts.mangling == MANGLING_ITANIUM)
			list_symbol_words(parts.symbol, &work->scratch);
		else if (!demangles || !demangle(&parts, DEMANGLE_NO_RETURN_TYPE, &work->scratch))
			buffer_add(&work->scratch,
				   catalog_answer(label->name.catalog, label->name.id));
		work->demangled += work->scratch.len;
		work->allowed += (uint64_t)raw.len * MOST_EXPANSION;
		member->traits[TRAIT_ARGUMENTS] = keep_scratch(work, &work->traits);
		if (!is_rust(&parts))
			split_signature(member->traits[TRAIT_ARGUMENTS], member->traits);
		if (parts.mangling == MANGLING_ITANIUM)
			member->traits[TRAIT_VARIANT] = parts.symbol;
		member->traits[TRAIT_FILE] = parts.file;
		member->traits[TRAIT_SUFFIXES] = parts.suffixes;
	}
	member->traits[TRAIT_GUID] = keep_hex(work, names_guid(names, label->name.id));
	if (label->has_hash)
		member->traits[TRAIT_HASH] = keep_hex(work, label->hash);
}

/* Returns how many leading bytes of a trait all members share, or SIZE_MAX if it is the same in
 * all. Paths are compared from their ends. */
static size_t shared_length(const struct member *members, size_t count, enum trait trait)
{
	struct text first = members[0].traits[trait];
	size_t shared = SIZE_MAX;

	for (size_t i = 1; i < count; i++) {
		struct text other = members[i].traits[trait];
		size_t len = 0, most = MIN(MIN(first.len, other.len), shared);

		while (len < most && (trait == TRAIT_FILE ? first.at[first.len - 1 - len] ==
								    other.at[other.len - 1 - len]
							  : first.at[len] == other.at[len]))
			len++;
		if (len < MAX(first.len, other.len))
			shared = MIN(shared, len);
	}
	return shared;
}

static bool is_within_item(int byte)
{
	return byte != '<' && byte != '>' && byte != '(' && byte != ')' && byte != ',';
}

/* Returns the type or value at offset `at` of an argument list, without its scopes if `brief`. */
static struct text item_at(struct text list, size_t at, bool brief)
{
	size_t start = at, end;

	if (is_one_of(byte_at(list, at), ",<("))
		start++;
	while (start && is_within_item(list.at[start - 1]))
		start--;
	end = skip_while(list, start, is_within_item);
	/* An enumerator is demangled as (Type)3. */
	if (start && list.at[start - 1] == '(' && byte_at(list, end) == ')' &&
	    is_digit(byte_at(list, end + 1))) {
		start = end + 1;
		end = skip_while(list, start, is_digit);
	}

	struct text item = text_slice(list, start, end);
	size_t colon = text_find_last(item, ':');

	if (brief && colon + 1 < item.len)
		item = text_from(item, colon + 1);
	while (item.len && is_one_of(item.at[0], " :"))
		item = text_from(item, 1);
	return item;
}

/* Whether offset `at` is inside brackets, or at an opening bracket. */
static bool is_in_brackets(struct text name, size_t at)
{
	size_t next = skip_while(name, at, is_within_item);

	if (next == name.len || next == at)
		return next < name.len;
	while (at && is_within_item(name.at[at - 1]))
		at--;
	return at && (is_one_of(name.at[at - 1], "<(,") || is_one_of(name.at[next], ">),"));
}

static struct text path_tail(struct text path, size_t shared)
{
	size_t differing = path.len > shared ? path.len - shared - 1 : 0;

	return text_from(path, differing - file_base_name(text_slice(path, 0, differing)).len);
}

/* Returns the first suffix that differs. A long number in it is cut after the difference. */
static struct text suffix_at(struct text suffixes, size_t shared)
{
	struct text rest = suffixes;

	for (struct suffix suffix; suffix_next(&rest, &suffix);) {
		size_t end = suffixes.len - rest.len, start = end - suffix.text.len;

		if (end > shared)
			return text_slice(suffixes, start, MIN(end, MAX(shared + 1, start + 12)));
	}
	return TEXT("");
}

static struct text part_of(struct text value, enum trait trait, size_t shared, bool brief)
{
	switch (trait) {
	case TRAIT_ARGUMENTS:
		return is_in_brackets(value, shared) ? item_at(value, shared, brief) : TEXT("");
	case TRAIT_PARAMETERS:
		return item_at(value, shared, brief);
	case TRAIT_VARIANT:
		return shared && is_one_of(value.at[shared - 1], "CD") &&
				       is_digit(byte_at(value, shared))
			       ? text_slice(value, shared - 1, shared + 1)
			       : TEXT("");
	case TRAIT_FILE:
		return brief ? file_base_name(value) : path_tail(value, shared);
	case TRAIT_SUFFIXES:
		return suffix_at(value, shared);
	case TRAIT_GUID:
	case TRAIT_HASH:
		return text_slice(value, 0, MIN(value.len, MAX(shared + 1, FEWEST_DIGITS)));
	default:
		return value;
	}
}

/* Choose each member's part from a trait. Returns false if the parts would all be the same. */
static bool choose_parts(struct member *members, size_t count, enum trait trait)
{
	size_t shared = shared_length(members, count, trait);
	bool differ = false;

	for (int brief = 1; shared != SIZE_MAX && brief >= 0 && !differ; brief--)
		for (size_t i = 0; i < count; i++) {
			struct text part = part_of(members[i].traits[trait], trait, shared, brief);

			if (trait <= TRAIT_PARAMETERS && part.len > LONGEST_PART)
				part.len = LONGEST_PART;
			members[i].part = part;
			differ |= !text_equal(part, members[0].part);
		}
	return differ;
}

static void add_part(struct work *work, struct member *member, enum trait trait)
{
	static const char *const around[TRAITS][2] = {
		[TRAIT_ARGUMENTS] = { " <", ">" }, [TRAIT_PARAMETERS] = { "(", ")" },
		[TRAIT_QUALIFIERS] = { "", "" },   [TRAIT_VARIANT] = { " [", "]" },
		[TRAIT_FILE] = { " [", "]" },      [TRAIT_SUFFIXES] = { " [", "]" },
		[TRAIT_GUID] = { " [0x", "]" },    [TRAIT_HASH] = { " #", "" },
	};
	struct text part = member->part, whole = member->traits[trait];
	struct buffer *out = &work->scratch;
	bool listed = trait == TRAIT_PARAMETERS && part.len;
	size_t start = listed ? (size_t)(part.at - whole.at) : 0;

	if (!part.len && (trait != TRAIT_PARAMETERS || !whole.at))
		return;
	/* More digits of a number replace the few that were not enough. */
	if (trait < TRAIT_GUID || trait != member->last_trait)
		member->last_start = member->label->text.len;
	buffer_add(out, text_slice(member->label->text, 0, member->last_start));
	if (trait == TRAIT_ARGUMENTS && member->last_trait == trait && out->len) {
		out->len--;
		buffer_add(out, TEXT(", "));
	} else {
		buffer_add(out, text_of(around[trait][0]));
	}
	member->last_trait = trait;
	if (listed && skip_while(whole, 0, is_within_item) < start)
		buffer_add(out, TEXT(".."));
	buffer_add(out, part);
	if (listed && start + part.len < whole.len)
		buffer_add(out, TEXT(".."));
	buffer_add(out, text_of(around[trait][1]));
	member->label->text = keep_scratch(work, &work->texts);
}

static int compare_parts(const void *a, const void *b)
{
	return text_compare(((const struct member *)a)->part, ((const struct member *)b)->part);
}

/* The recursion stays shallow: each call splits the group, and deeper calls try only the traits
 * that are not lists of types, which a few splits use up. */
static bool tell_apart(struct work *work, struct member *members, size_t count, unsigned depth)
{
	enum trait trait = depth < MOST_TYPES       ? TRAIT_ARGUMENTS
			   : depth < 2 * MOST_TYPES ? TRAIT_QUALIFIERS
						    : TRAIT_GUID;

	while (trait < TRAITS && !choose_parts(members, count, trait))
		trait++;
	if (trait == TRAITS)
		return true;
	qsort(members, count, sizeof *members, compare_parts);
	for (size_t first = 0, end; first < count; first = end) {
		for (end = first; end < count && text_equal(members[end].part, members[first].part);
		     end++) {
			add_part(work, &members[end], trait);
			if (!job_tick(work->job, ACTIVITY, work->done++, 0))
				return false;
		}
		if (end - first > 1 && !tell_apart(work, members + first, end - first, depth + 1))
			return false;
	}
	return true;
}

static bool same_function(const struct label *a, const struct label *b)
{
	return a->name.catalog == b->name.catalog && a->name.id == b->name.id &&
	       a->has_hash == b->has_hash && (!a->has_hash || a->hash == b->hash);
}

static void prefetch_symbol(const struct member *member)
{
	struct name_ref name = member->label->name;

	__builtin_prefetch(names_text(catalog_names(name.catalog), name.id).at);
}

/* Returns false on failure, or if demangling passes its allowance. */
static bool describe_members(struct work *work, bool demangles)
{
	for (size_t i = 0; i < MIN(work->members.len, PREFETCH_DISTANCE / 2); i++)
		prefetch_symbol(&work->members.at[i]);
	for (size_t i = 0; i < work->members.len; i++) {
		if (i + PREFETCH_DISTANCE / 2 < work->members.len)
			prefetch_symbol(&work->members.at[i + PREFETCH_DISTANCE / 2]);
		if ((demangles && work->demangled > work->allowed) ||
		    !job_tick(work->job, ACTIVITY, work->done++, 0))
			return false;
		describe(work, &work->members.at[i], demangles);
	}
	return true;
}

/* `next` chains the labels that have the same text. */
static bool label_group(struct work *work, struct label *labels, const uint32_t *next,
			uint32_t first)
{
	uint32_t other = first;

	while (other != NONE && same_function(&labels[other], &labels[first]))
		other = next[other];
	if (other == NONE)
		return true;
	work->members.len = 0;
	for (uint32_t i = first; i != NONE; i = next[i])
		if (!vec_push(&work->members, (struct member){ &labels[i], .last_trait = TRAITS }))
			return job_no_memory(work->job);

	bool ok = (describe_members(work, true) ||
		   (job_ok(work->job) && describe_members(work, false))) &&
		  tell_apart(work, work->members.at, work->members.len, 0);

	arena_free(&work->traits);
	return ok && buffer_ok(&work->scratch, work->job);
}

/* Names lie all over memory, so each step is a loop of its own, in which cache misses overlap. */
static bool hash_texts(struct label *labels, size_t count, enum name_form form, uint32_t *hashes,
		       struct job *job)
{
	for (size_t i = 0; i < count && job_tick(job, ACTIVITY, i, count); i++)
		if (labels[i].name.catalog)
			labels[i].text =
				catalog_display(labels[i].name.catalog, labels[i].name.id, form);
	for (size_t i = 0; i < count && job_tick(job, ACTIVITY, i, count); i++) {
		if (i + PREFETCH_DISTANCE < count)
			__builtin_prefetch(labels[i + PREFETCH_DISTANCE].text.at);
		hashes[i] = labels[i].name.catalog ? hash_text(labels[i].text) : 0;
	}
	return job_ok(job);
}

/* Set each label's text, and list in `firsts` the first label of each group of equal texts. */
static bool form_groups(struct label *labels, size_t count, enum name_form form, uint32_t *next,
			uint32_t *firsts, struct job *job)
{
	struct index seen = { 0 };
	/* Until a label's turn comes, `next` holds its hash. */
	bool ok = (index_reserve(&seen, count) || job_no_memory(job)) &&
		  hash_texts(labels, count, form, next, job);

	for (uint32_t i = 0; ok && i < count; i++) {
		struct label *label = &labels[i];

		if (i + PREFETCH_DISTANCE < count)
			index_prefetch(&seen, next[i + PREFETCH_DISTANCE]);
		if (!label->name.catalog)
			continue;

		struct index_probe probe = index_probe(&seen, next[i]);
		uint32_t first;

		do
			first = index_next(&seen, &probe);
		while (first != NONE && !text_equal(labels[first].text, label->text));
		next[i] = first == NONE ? NONE : next[first];
		if (first == NONE) {
			index_add(&seen, probe.hash, i);
		} else {
			if (next[first] == NONE)
				*firsts++ = first;
			next[first] = i;
		}
		ok = job_tick(job, ACTIVITY, i, count);
	}
	*firsts = NONE;
	index_free(&seen);
	return ok;
}

struct groups {
	struct label *labels;
	const uint32_t *next, *firsts;
	size_t count, parts;
	struct arena texts[MOST_WORKERS]; /* by part */
};

static bool label_part(const struct task *task)
{
	struct groups *groups = task->context;
	struct work work = { .job = task->job, .allowed = SPARE_EXPANSION };
	bool ok = true;

	for (size_t i = task->part; ok && i < groups->count; i += groups->parts)
		ok = label_group(&work, groups->labels, groups->next, groups->firsts[i]);
	groups->texts[task->part] = work.texts;
	vec_free(&work.members);
	arena_free(&work.traits);
	buffer_free(&work.scratch);
	return ok;
}

bool labels_tell_apart(struct label *labels, size_t count, enum name_form form, struct arena *arena,
		       struct job *job)
{
	uint32_t *next = array_new(count + count / 2 + 1, sizeof *next);

	if (!next)
		return job_no_memory(job);

	struct groups groups = { labels, next, next + count };
	struct catalog *catalog = count ? labels[0].name.catalog : NULL;
	bool ok = (!catalog || catalog_expect(catalog, form, count, job)) &&
		  form_groups(labels, count, form, next, next + count, job);

	while (ok && groups.firsts[groups.count] != NONE)
		groups.count++;
	groups.parts = groups.count < MANY_GROUPS ? 1 : MOST_WORKERS;
	ok = ok && parallel_run(groups.parts, label_part, &groups, NULL, job);
	for (size_t i = 0; i < groups.parts; i++)
		arena_adopt(arena, &groups.texts[i]);
	free(next);
	return ok;
}
