/* Finds where the program was loaded, and caches the inline chain of each address. */
#include "formats/heap/symbolise.h"

#include <inttypes.h>

#include "formats/heap/layout.h"
#include "src/base/buffer.h"
#include "src/binary/binary.h"

enum {
	BUILD_ID_SIZE = 32,
	FIRST_WITH_BUILD_IDS = 3,
	LOAD_ALIGNMENT = 4096,
	ADDRESS_BITS = 48, /* of a link-time address in a process */
};

struct segment {
	uint64_t start, end, offset;
	struct text build_id;
};

static struct segment read_segment(struct cursor *c, uint64_t version)
{
	struct segment segment = { .start = cursor_u64(c) };

	segment.end = cursor_u64(c);
	segment.offset = cursor_u64(c);

	uint64_t id_size = version >= FIRST_WITH_BUILD_IDS ? cursor_u64(c) : 0;

	segment.build_id = cursor_bytes(c, BUILD_ID_SIZE);
	if (id_size > BUILD_ID_SIZE)
		cursor_fail(c, PGO_ERR_MALFORMED, "damaged: a build id is longer than 32 bytes");
	else if (cursor_ok(c))
		segment.build_id.len = id_size;
	return segment;
}

static void describe_id(struct buffer *out, struct text id)
{
	buffer_add(out, id.len ? TEXT("build id ") : TEXT("no build id"));
	for (size_t i = 0; i < MIN(id.len, BUILD_ID_SIZE); i++)
		buffer_printf(out, "%02x", (unsigned char)id.at[i]);
}

static bool refuse_binary(struct input *input, struct text profiled)
{
	struct buffer message = { 0 };

	if (input->binary && binary_next(input->binary)) {
		buffer_add(&message,
			   TEXT("none of the binaries is the profiled program, which had "));
		describe_id(&message, profiled);
	} else if (input->binary) {
		buffer_add(&message, TEXT("the binary is not the profiled program: it has "));
		describe_id(&message, binary_build_id(input->binary));
		buffer_add(&message, TEXT(", and the program had "));
		describe_id(&message, profiled);
	} else {
		buffer_add(&message, TEXT("a raw heap profile holds only addresses; give the "
					  "profiled program with --binary"));
		if (profiled.len) {
			buffer_add(&message, TEXT("; it has "));
			describe_id(&message, profiled);
		}
	}
	if (buffer_ok(&message, input->job))
		job_fail(input->job, PGO_ERR_BINARY, "%s", buffer_string(&message));
	buffer_free(&message);
	return false;
}

/* Without build ids, the program is the first segment and the first binary. */
static bool take_first(struct symboliser *s, struct segment first, uint64_t version)
{
	struct loaded_binary program = { s->input->binary, first.start, first.end, first.offset };
	uint64_t address;

	s->unchecked = true;
	if (version < FIRST_WITH_BUILD_IDS) {
		if (!binary_code_address(s->input->binary, &address, s->input->job))
			return false;
		program.bias = first.start - (address - address % LOAD_ALIGNMENT);
	}
	return vec_push(&s->loaded, program) || job_no_memory(s->input->job);
}

/* Gives a segment to the first binary that has its build id, if any does. */
static bool add_segment(struct symboliser *s, struct segment segment)
{
	struct loaded_binary found = { s->input->binary, segment.start, segment.end,
				       segment.offset };

	for (; found.binary; found.binary = binary_next(found.binary), found.position++) {
		struct text id = binary_build_id(found.binary);

		id.len = MIN(id.len, BUILD_ID_SIZE);
		if (id.len && text_equal(segment.build_id, id))
			break;
	}
	for (size_t i = 0; i < s->loaded.len; i++) {
		struct loaded_binary *known = &s->loaded.at[i];

		if (known->binary == found.binary) {
			found.start = MIN(found.start, known->start);
			found.end = MAX(found.end, known->end);
			*known = found;
			return true;
		}
	}
	return !found.binary || vec_push(&s->loaded, found) || job_no_memory(s->input->job);
}

bool symboliser_locate(struct symboliser *s, struct cursor *segments, uint64_t version)
{
	struct binary *binary = s->input->binary;
	size_t count = cursor_count(segments, 24 + BUILD_ID_SIZE, "segments");
	struct segment first = { 0 };

	s->loaded.len = 0;
	for (size_t i = 0; i < count && cursor_ok(segments); i++) {
		struct segment segment = read_segment(segments, version);

		if (!i)
			first = segment;
		if (cursor_ok(segments) && !add_segment(s, segment))
			return false;
	}
	if (!cursor_ok(segments) || s->loaded.len)
		return cursor_ok(segments);
	if (!binary || first.build_id.len ||
	    (binary_build_id(binary).len && version >= FIRST_WITH_BUILD_IDS))
		return refuse_binary(s->input, first.build_id);
	return take_first(s, first, version);
}

static bool is_in_runtime(struct text path)
{
	static const char *const files[] = { "memprof_malloc_linux.cpp", "memprof_new_delete.cpp",
					     "memprof_interceptors.cpp" };
	size_t slash = text_find_last(path, '/');
	struct text name = slash < path.len ? text_from(path, slash + 1) : path;

	for (size_t i = 0; i < COUNT_OF(files); i++)
		if (text_equal(name, text_of(files[i])))
			return true;
	return false;
}

/* Returns the inline chain at a link-time address. It is empty for runtime or unknown code. */
static uint32_t chain_at(struct symboliser *s, const struct loaded_binary *loaded, uint64_t address)
{
	uint64_t key = address ^ loaded->position << ADDRESS_BITS;
	uint32_t chain = id_map_find(&s->chain_by_address, key);
	const struct source_frame *frames;
	size_t count;

	if (chain != NONE)
		return chain;
	if (!binary_frames_at(loaded->binary, address, &frames, &count, s->input->job))
		return NONE;
	if (count && (!frames[0].name.len || is_in_runtime(frames[0].file)))
		count = 0;
	for (size_t i = 0; i < count; i++) {
		struct heap_frame frame = {
			heap_add_name(s->builder, canonical_name(frames[i].name)),
			{ frames[i].line - frames[i].function_line, frames[i].column },
			.inlined = i + 1 < count,
		};

		heap_push_frame(s->builder, heap_add_frame(s->builder, frame));
	}
	chain = heap_end_stack(s->builder);
	return chain != NONE && id_map_add(&s->chain_by_address, key, chain, s->input->job) ? chain
											    : NONE;
}

static const struct loaded_binary *loaded_at(const struct symboliser *s, uint64_t address)
{
	for (size_t i = 0; i < s->loaded.len; i++)
		if (address >= s->loaded.at[i].start && address <= s->loaded.at[i].end)
			return &s->loaded.at[i];
	return NULL;
}

static bool find_chains(struct symboliser *s, struct text addresses)
{
	s->chains.len = 0;
	for (size_t at = 0; at < addresses.len; at += 8) {
		uint64_t address = load_le64(addresses.at + at);
		const struct loaded_binary *loaded = loaded_at(s, address);

		if (!loaded)
			continue;

		uint32_t chain = chain_at(s, loaded, address - loaded->bias);

		if (chain == NONE)
			return false;
		if (s->builder->stacks.at[chain].stack.depth && !vec_push(&s->chains, chain))
			return job_no_memory(s->input->job);
	}
	return allow_frames(s->input, addresses.len / 8);
}

/* Each frame but the leaf is a call site of its function. */
static bool push_chain(struct symboliser *s, uint32_t chain, bool at_leaf)
{
	const struct heap_set *set = &s->input->profile->heap;
	struct heap_stack frames = s->builder->stacks.at[chain].stack;

	for (size_t depth = 0; depth < frames.depth; depth++) {
		name_id function = heap_frame_at(set, frames, depth)->name;

		if (!heap_push_frame(s->builder, set->stack_frames.at[frames.first + depth]) ||
		    ((depth || !at_leaf) && !heap_add_call_site_once(s->builder, function, chain)))
			return false;
	}
	return allow_frames(s->input, frames.depth - 1);
}

uint32_t symboliser_context(struct symboliser *s, struct text addresses)
{
	if (!find_chains(s, addresses) || !s->chains.len)
		return NONE;
	for (size_t i = 0; i < s->chains.len; i++)
		if (!push_chain(s, s->chains.at[i], i == 0))
			return NONE;
	return heap_add_context(s->builder, heap_end_stack(s->builder));
}

void symboliser_free(struct symboliser *s)
{
	id_map_free(&s->chain_by_address);
	vec_free(&s->loaded);
	vec_free(&s->chains);
}

bool warn_of_unsymbolised(struct pgo_profile *profile, struct job *job)
{
	const struct heap_set *set = &profile->heap;
	uint64_t lost = set->unsymbolised.bytes, all = lost;

	if (!set->unsymbolised.stacks)
		return true;
	for (size_t i = 0; i < set->contexts.len; i++)
		all = saturating_add(all, heap_value(set, i, HEAP_TOTAL_SIZE));
	return profile_warn(profile, job, UNSYMBOLISED,
			    "%" PRIu64 " of %" PRIu64 " bytes (%.1f%%) are in no context, since no "
			    "frame of their stacks could be symbolised. Libraries built without "
			    "frame pointers lose their callers.",
			    lost, all, 100 * share_of(lost, all));
}
