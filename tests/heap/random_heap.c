#include "tests/heap/random_heap.h"

#include <inttypes.h>

static const struct random_context *find(const struct random_heap *heap,
					 const struct random_context *wanted)
{
	for (const struct random_context *at = heap->contexts; at < heap->contexts + heap->count;
	     at++)
		if (at->depth == wanted->depth &&
		    !memcmp(at->frames, wanted->frames, sizeof at->frames))
			return at;
	return NULL;
}

static void add_frames(struct buffer *yaml, const struct random_context *context)
{
	for (size_t i = 0; i < context->depth; i++)
		buffer_printf(yaml,
			      "        - { Function: %#x, LineOffset: %u, Column: 7, "
			      "IsInlineFrame: %s }\n",
			      context->frames[i] / 4 + 1, context->frames[i] / 2 % 2,
			      context->frames[i] % 2 ? "true" : "false");
}

/* As LLVM lists it: in the record of each function up to the first that is not inlined. */
static void add_entry(struct buffer *yaml, const struct random_context *context, uint64_t bytes,
		      uint64_t blocks)
{
	for (size_t i = 0; i < context->depth && (!i || context->frames[i - 1] % 2); i++) {
		buffer_printf(yaml, "  - GUID: %#x\n    AllocSites:\n    - Callstack:\n",
			      context->frames[i] / 4 + 1);
		add_frames(yaml, context);
		buffer_printf(yaml,
			      "      MemInfoBlock: { AllocCount: %" PRIu64 ", TotalSize: %" PRIu64
			      ", TotalLifetime: %" PRIu64 ", TotalLifetimeAccessDensity: 0 }\n",
			      blocks, bytes, context->cold ? blocks * 300000 : 0);
	}
}

struct random_heap random_heap(uint64_t seed)
{
	struct random_heap heap = { 0 };
	struct buffer yaml = { 0 };

	buffer_add(&yaml, TEXT("---\nHeapProfileRecords:\n"));
	for (uint64_t tries = 1 + random_below(&seed, MOST_CONTEXTS); tries; tries--) {
		struct random_context context = { .depth = 1 + (unsigned)random_below(
								       &seed, MOST_FRAMES) };

		context.cold = random_below(&seed, 2);
		for (size_t i = 0; i < context.depth; i++)
			context.frames[i] = (unsigned)random_below(&seed, i < 2 ? 3 : 7);
		if (find(&heap, &context))
			continue;

		uint64_t bytes = random_below(&seed, UINT64_C(1) << 50);

		/* Equal entries too, as the turns of an unrolled loop give. */
		for (uint64_t entries = 1 + random_below(&seed, 3); entries; entries--) {
			bytes += random_below(&seed, 2);
			add_entry(&yaml, &context, bytes, 5);
			context.bytes += bytes;
			context.blocks += 5;
		}
		buffer_printf(&yaml, "    CallSites:\n    - CalleeGuids: [ %#zx ]\n      Frames:\n",
			      heap.count + 1);
		add_frames(&yaml, &context);
		heap.contexts[heap.count++] = context;
	}
	heap.profile = load_text(buffer_text(&yaml));
	buffer_free(&yaml);
	return heap;
}

const struct random_context *random_context_of(const struct random_heap *heap,
					       const struct pgo_profile *profile, size_t context)
{
	struct heap_stack stack = profile->heap.contexts.at[context].stack;
	struct random_context wanted = { .depth = stack.depth };

	require(stack.depth <= MOST_FRAMES);
	for (size_t i = 0; i < stack.depth; i++) {
		const struct heap_frame *frame = heap_frame_at(&profile->heap, stack, i);

		wanted.frames[i] = (unsigned)(names_guid(&profile->names, frame->name) - 1) * 4 +
				   frame->location.offset * 2 + frame->inlined;
	}
	return find(heap, &wanted);
}
