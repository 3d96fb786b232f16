/* Writes the plain binary sample format, which holds neither contexts nor metadata. */
#include "formats/samples/write/binary_parts.h"
#include "src/model/samples/builder.h"

static bool may_lose_metadata(const struct plan *plan)
{
	struct output *output = plan->output;

	if (plan->set->flags & SAMPLES_PROBES &&
	    !output_may_lose(output, "the binary format cannot hold checksums (extbinary can), so "
				     "probes would be taken for lines"))
		return false;
	if (plan->features.attributes & ATTRIBUTE_DUPLICATED &&
	    !output_may_lose(output, "the binary format cannot mark duplicated frames (extbinary "
				     "can), so they would count twice"))
		return false;
	if (plan->features.attributes || plan->features.checksums ||
	    plan->set->flags & SAMPLES_PREINLINED)
		output_note(output,
			    "the binary format cannot hold the checksums and attributes of frames");
	note_extbinary_only(plan, "binary");
	return may_lose_wide_offsets(plan);
}

static bool put_file(struct plan *plan)
{
	buffer_add(plan->out, MAGIC_BINARY);
	buffer_uleb(plan->out, SAMPLE_VERSION);
	if (!put_summary(plan))
		return false;
	put_string_table(plan);
	for (size_t i = 0; i < plan->by_total.len; i++) {
		const struct sample_record *record = plan_record(plan, i);

		if (!put_record(plan, record, plan->rank[plan->set->frames.at[record->frame].name]))
			return false;
	}
	return true;
}

static bool write_plain(struct output *output)
{
	struct plan plan;

	if (plan_make(&plan, output, 0) && may_lose_metadata(&plan))
		put_file(&plan);
	return plan_finish(&plan);
}

/* Write a temporary copy of the profile, in which all contexts of a function are one record. */
static bool write_without_contexts(struct output *output)
{
	struct pgo_profile *profile = output->profile, flat = { .names = profile->names };
	const uint64_t *chosen = output->chosen[DATA_SAMPLES];
	struct sample_builder builder = { &flat.samples, &flat.names, output->job };
	struct sample_source source = { &profile->samples, .chosen = chosen, .no_contexts = true };
	bool ok = builder_add_set(&builder, &source) && builder_normalise(&builder);

	builder_free(&builder);
	flat.samples.hashed_symbols =
		profile->samples.symbols.len + profile->samples.hashed_symbols;
	output->profile = &flat;
	output->chosen[DATA_SAMPLES] = NULL;
	ok = ok && write_plain(output);
	output->profile = profile;
	output->chosen[DATA_SAMPLES] = chosen;
	sample_set_free(&flat.samples);
	return ok;
}

bool write_sample_binary(struct output *output)
{
	if (!(output->profile->samples.flags & SAMPLES_CONTEXT_SENSITIVE))
		return write_plain(output);
	return output_may_lose(output, "the binary format cannot hold calling contexts (extbinary "
				       "can), so those of each function would be added up") &&
	       write_without_contexts(output);
}
