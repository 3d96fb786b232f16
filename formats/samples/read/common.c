/* Parses the locations and contexts of sample profiles, and finishes a set after reading. */
#include "formats/samples/read/common.h"

#include "formats/lines.h"

struct sample_builder sample_reading_start(struct input *input)
{
	return (struct sample_builder){ &input->profile->samples, &input->profile->names,
					input->job };
}

/* Where a format holds only strings, LLVM writes a GUID as a plain decimal number. No real function
 * has a large number as its name, so such a name is taken to be a GUID. */
static bool spells_guid(struct text text, uint64_t *guid)
{
	return text.len <= 20 && parse_decimal(text, guid) && *guid > UINT32_MAX &&
	       text.at[0] != '0';
}

static bool restore_guids(struct pgo_profile *profile, struct job *job)
{
	struct names *names = &profile->names;
	size_t spelled = 0;
	uint64_t guid;

	for (name_id id = 0; id < names_count(names); id++)
		spelled += spells_guid(names_text(names, id), &guid);
	if (!spelled)
		return true;
	if (spelled == names_count(names))
		profile->samples.flags |= SAMPLES_MD5;
	else if (!names_index_guids(names, job))
		return false;
	/* As in LLVM, a function that also appears by name is not merged with its number. */
	for (name_id id = 0; id < names_count(names); id++)
		if (spells_guid(names_text(names, id), &guid) &&
		    names_find_guid(names, guid) == NONE)
			names->entries.at[id] = (struct name){ .guid = guid, .has_guid = true };
	index_free(&names->by_guid);
	names->in_by_guid = 0;
	return true;
}

bool sample_reading_finish(struct input *input, struct sample_builder *builder)
{
	if (job_ok(input->job) && builder_normalise(builder) &&
	    restore_guids(input->profile, input->job) && builder->saturated)
		profile_warn(input->profile, input->job, "count-overflow",
			     "Repeated counts overflowed when they were added up, and were capped "
			     "at 2^64 - 1. The file is probably damaged.");
	builder_free(builder);
	return job_ok(input->job);
}

bool parse_location(struct text text, struct location *location)
{
	uint64_t offset, discriminator = 0;
	size_t dot = 0;

	while (dot < text.len && text.at[dot] != '.')
		dot++;
	if (!parse_decimal(text_slice(text, 0, dot), &offset) ||
	    (dot < text.len && !parse_decimal(text_from(text, dot + 1), &discriminator)) ||
	    (offset | discriminator) > UINT32_MAX)
		return false;
	*location = (struct location){ (uint32_t)offset, (uint32_t)discriminator };
	return true;
}

/* Only in a context does LLVM accept a sign. The offset wraps at 16 bits, as a compiler's does. */
static bool parse_call_site(struct text text, struct location *site)
{
	if (!text_starts_with(text, TEXT("-")))
		return parse_location(text, site);
	if (!parse_location(text_from(text, 1), site))
		return false;
	site->offset = -site->offset & UINT16_MAX;
	return true;
}

bool parse_context(struct text context, struct names *names, struct sample_builder *builder,
		   struct record_key *key)
{
	struct sample_set *set = builder->set;
	size_t first_caller = set->callers.len;
	struct text rest = text_slice(context, 1, context.len - 1), separator = TEXT(" @ ");

	set->flags |= SAMPLES_CONTEXT_SENSITIVE;
	for (;;) {
		size_t end = text_find_text(rest, separator);
		struct text name = text_slice(rest, 0, end);
		size_t colon = text_find_last(name, ':');
		struct context_caller caller = { 0 };

		if (colon < name.len && parse_call_site(text_from(name, colon + 1), &caller.site))
			name.len = colon;
		caller.name = names_intern(names, name, builder->job);
		if (caller.name == NONE)
			return false;
		if (end == rest.len)
			return builder_context(builder, first_caller, caller.name, key);
		if (!vec_push(&set->callers, caller))
			return job_no_memory(builder->job);
		rest = text_from(rest, end + separator.len);
	}
}
