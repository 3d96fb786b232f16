/* Stores each stack as its own frames, followed by a jump to the callers that it shares. */
#include "formats/heap/radix.h"

static uint64_t pair(uint32_t high, uint32_t low)
{
	return (uint64_t)high << 32 | low;
}

static bool append(struct radix *radix, uint32_t element)
{
	return vec_push(&radix->backwards, element) || job_no_memory(radix->job);
}

static bool append_frame(struct radix *radix, uint32_t frame)
{
	if (!radix->number_plus_one[frame]) {
		if (!vec_push(&radix->frames, frame))
			return job_no_memory(radix->job);
		radix->number_plus_one[frame] = (uint32_t)radix->frames.len;
	}
	return append(radix, radix->number_plus_one[frame] - 1);
}

bool radix_add(struct radix *radix, struct heap_stack stack)
{
	const struct heap_set *set = radix->set;
	uint32_t caller = NONE; /* the position of the latest frame, going from the root */
	uint32_t left = stack.depth;

	if (id_map_find(&radix->place_by_stack, pair(stack.first, stack.depth)) != NONE)
		return true;
	if (!radix->number_plus_one &&
	    !(radix->number_plus_one = array_new(set->frames.len, sizeof(uint32_t))))
		return job_no_memory(radix->job);
	for (; left; left--) {
		uint32_t frame = set->stack_frames.at[stack.first + left - 1];
		uint32_t shared = id_map_find(&radix->place_by_call, pair(caller, frame));

		if (shared == NONE)
			break;
		caller = shared;
	}
	if (caller != NONE && !append(radix, caller - (uint32_t)radix->backwards.len))
		return false;
	for (; left; left--) {
		uint32_t frame = set->stack_frames.at[stack.first + left - 1];
		uint32_t place = (uint32_t)radix->backwards.len;

		if (!append_frame(radix, frame) ||
		    !id_map_add(&radix->place_by_call, pair(caller, frame), place, radix->job))
			return false;
		caller = place;
	}
	return append(radix, stack.depth) &&
	       id_map_add(&radix->place_by_stack, pair(stack.first, stack.depth),
			  (uint32_t)radix->backwards.len - 1, radix->job);
}

uint32_t radix_index(const struct radix *radix, struct heap_stack stack)
{
	return (uint32_t)radix->backwards.len - 1 -
	       id_map_find(&radix->place_by_stack, pair(stack.first, stack.depth));
}

void radix_write(const struct radix *radix, struct buffer *out)
{
	for (size_t i = radix->backwards.len; i-- > 0;)
		buffer_le(out, radix->backwards.at[i], 4);
}

void radix_free(struct radix *radix)
{
	vec_free(&radix->backwards);
	vec_free(&radix->frames);
	free(radix->number_plus_one);
	id_map_free(&radix->place_by_stack);
	id_map_free(&radix->place_by_call);
}
