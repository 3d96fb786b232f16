/* Surveys the chosen sample records, and sorts them and their names as LLVM does. */
#include "formats/samples/write/plan.h"

#include "src/base/bitset.h"

enum {
	FIRST_RELEASE_WITH_VTABLES = 22,
};

static const char activity[] = "Preparing to write";

static void survey_frame(struct plan *plan, uint32_t index, bool nested, uint64_t *used)
{
	const struct sample_set *set = plan->set;
	const struct sample_frame *frame = &set->frames.at[index];
	struct frame_metadata metadata = sample_metadata(set, index);
	struct features *features = &plan->features;

	bitset_add(used, frame->name);
	features->checksums += metadata.checksum != 0;
	features->attributes |= metadata.attributes;
	features->nested_attributes |= nested ? metadata.attributes : 0;
	features->wide_sites += nested && frame->site.offset > UINT16_MAX;
	features->nested_metadata += nested && (metadata.checksum || metadata.attributes);
	for (size_t i = 0; i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);

		features->wide_offsets += line.location.offset > UINT16_MAX;
		for (size_t t = 0; t < line.target_count; t++)
			bitset_add(used, set->targets.at[line.first_target + t].name);
	}
	for (size_t i = sample_first_vtable(set, index);
	     i < set->vtables.len && set->vtables.at[i].frame == index; i++) {
		features->vtables++;
		if (!plan->vtables)
			continue;
		features->wide_offsets += set->vtables.at[i].location.offset > UINT16_MAX;
		bitset_add(used, set->vtables.at[i].name);
	}
}

static bool has_wide_context(const struct sample_set *set, const struct sample_record *record)
{
	for (size_t i = 0; i < record->caller_count; i++)
		if (set->callers.at[record->first_caller + i].site.offset > UINT16_MAX)
			return true;
	return false;
}

static bool survey(struct plan *plan, unsigned options, uint64_t *used)
{
	const struct sample_set *set = plan->set;
	struct job *job = plan->output->job;

	for (uint32_t i = 0; i < set->records.len; i++) {
		const struct sample_record *record = &set->records.at[i];

		if (!output_takes(plan->output, DATA_SAMPLES, i))
			continue;
		if (options & PLAN_NARROW_CONTEXTS && has_wide_context(set, record)) {
			plan->features.wide_contexts++;
			continue;
		}
		if (!vec_push(&plan->by_context, i))
			return job_no_memory(job);
		for (size_t c = 0; c < record->caller_count; c++)
			bitset_add(used, set->callers.at[record->first_caller + c].name);
		for (uint32_t f = record->frame; f < set->frames.at[record->frame].end; f++) {
			if (!job_tick(job, activity, f, set->frames.len))
				return false;
			survey_frame(plan, f, f != record->frame, used);
		}
	}
	return true;
}

static bool gather_names(struct plan *plan, const uint64_t *used, bool by_guid, bool hashed)
{
	for (name_id id = 0; id < names_count(plan->names); id++) {
		bool nameless = !names_text(plan->names, id).at;

		if (!bitset_has(used, id) || (by_guid || nameless) != hashed)
			continue;
		plan->features.nameless += nameless;
		if (!vec_push(&plan->sorted_names,
			      (struct sort_item){ hashed ? names_guid(plan->names, id) : 0, id }))
			return job_no_memory(plan->output->job);
	}
	return true;
}

static bool rank_names(struct plan *plan, const uint64_t *used, bool by_guid)
{
	struct job *job = plan->output->job;

	if ((by_guid && !names_index_guids(&plan->output->profile->names, job)) ||
	    !gather_names(plan, used, by_guid, true) ||
	    !sort_by_key(plan->sorted_names.at, plan->sorted_names.len, job))
		return false;

	size_t hashed = plan->sorted_names.len;

	if (!gather_names(plan, used, by_guid, false) ||
	    (plan->sorted_names.len > hashed &&
	     !sort_by_text(plan->sorted_names.at + hashed, plan->sorted_names.len - hashed, false,
			   names_sort_text, plan->names, job)))
		return false;
	for (uint32_t i = 0; i < plan->sorted_names.len; i++)
		plan->rank[plan->sorted_names.at[i].id] = i;
	return true;
}

/* Each chosen record's context, encoded so that its bytes sort as LLVM orders contexts. */
struct context_keys {
	struct buffer bytes;
	size_t *starts; /* by index in `by_context`, plus one for the end */
};

static void add_key_step(struct context_keys *keys, uint32_t rank, struct location site)
{
	const uint32_t words[] = { big_endian32(rank), big_endian32(site.offset),
				   big_endian32(site.discriminator) };

	buffer_add(&keys->bytes, (struct text){ (const char *)words, sizeof words });
}

static struct text key_at(const void *context, uint32_t place)
{
	const struct context_keys *keys = context;

	return text_slice(buffer_text(&keys->bytes), keys->starts[place], keys->starts[place + 1]);
}

/* Fill `by_total` with the indexes of `by_context`, in the order of their contexts. */
static bool sort_contexts(struct plan *plan, struct context_keys *keys)
{
	const struct sample_set *set = plan->set;
	struct job *job = plan->output->job;
	size_t count = plan->by_context.len;

	for (uint32_t i = 0; i < count && job_tick(job, activity, i, count); i++) {
		const struct sample_record *record = &set->records.at[plan->by_context.at[i]];

		for (size_t c = 0; c < record->caller_count; c++) {
			struct context_caller caller = set->callers.at[record->first_caller + c];

			add_key_step(keys, plan->rank[caller.name], caller.site);
		}
		add_key_step(keys, plan->rank[set->frames.at[record->frame].name],
			     (struct location){ 0 });
		keys->starts[i + 1] = keys->bytes.len;
		plan->by_total.at[i].id = i;
	}
	return job_ok(job) && buffer_ok(&keys->bytes, job) &&
	       sort_by_text(plan->by_total.at, count, false, key_at, keys, job);
}

static bool order_records(struct plan *plan)
{
	const struct sample_set *set = plan->set;
	struct job *job = plan->output->job;
	size_t count = plan->by_context.len;
	struct context_keys keys = { .starts = array_new(count + 1, sizeof *keys.starts) };
	bool ok = ((keys.starts && vec_resize(&plan->by_total, count)) || job_no_memory(job)) &&
		  sort_contexts(plan, &keys);

	buffer_free(&keys.bytes);
	free(keys.starts);
	if (!ok)
		return false;
	for (size_t i = 0; i < count; i++)
		plan->by_total.at[i].id = plan->by_context.at[plan->by_total.at[i].id];
	for (uint32_t i = 0; i < count; i++) {
		uint32_t record = plan->by_context.at[i] = plan->by_total.at[i].id;

		plan->by_total.at[i] =
			(struct sort_item){ ~set->frames.at[set->records.at[record].frame].total,
					    i };
	}
	return sort_by_key(plan->by_total.at, count, job);
}

static bool may_lose_vtables(struct plan *plan, unsigned options)
{
	size_t count = plan->features.vtables;

	if (plan->vtables || !count) {
		plan->vtables = count;
		return true;
	}
	if (!(options & PLAN_VTABLES))
		return output_may_lose(
			plan->output,
			"the binary format cannot hold the %zu vtable count%s (extbinary can)",
			count, plural(count));
	return output_may_lose(plan->output, "LLVM %u cannot read the %zu vtable count%s",
			       plan->output->llvm, count, plural(count));
}

bool plan_make(struct plan *plan, struct output *output, unsigned options)
{
	const struct names *names = &output->profile->names;
	uint64_t *used = bitset_new(names_count(names));

	*plan = (struct plan){
		.output = output,
		.set = &output->profile->samples,
		.names = names,
		.out = &output->bytes,
		.vtables = options & PLAN_VTABLES &&
			   (!output->llvm || output->llvm >= FIRST_RELEASE_WITH_VTABLES),
		.rank = array_new(names_count(names), sizeof *plan->rank),
	};

	bool ok = ((used && plan->rank) || job_no_memory(output->job)) &&
		  survey(plan, options, used) && may_lose_vtables(plan, options) &&
		  rank_names(plan, used, options & PLAN_BY_GUID) && order_records(plan);

	if (ok && plan->set->flags & SAMPLES_SPLIT_LAYOUT)
		output_note(output,
			    "the split layout is dropped: flat records are written with the "
			    "others, so ThinLTO's second pass cannot skip them");
	free(used);
	return ok;
}

bool plan_finish(struct plan *plan)
{
	struct output *output = plan->output;

	vec_free(&plan->sorted_names);
	free(plan->rank);
	vec_free(&plan->by_context);
	vec_free(&plan->by_total);
	vec_free(&plan->stack);
	return job_ok(output->job) && buffer_ok(&output->bytes, output->job) &&
	       buffer_ok(&output->notes, output->job);
}

static void push(struct plan *plan, uint64_t key, name_id name, size_t id)
{
	if (!vec_push(&plan->stack, (struct ordered){ key, plan->rank[name], (uint32_t)id }))
		plan->out->failed = true;
}

static int compare_ordered(const void *left, const void *right)
{
	const struct ordered *a = left, *b = right;

	return a->key != b->key ? compare_numbers(a->key, b->key)
				: compare_numbers(a->rank, b->rank);
}

static struct run sorted_run(struct plan *plan, size_t first)
{
	if (plan->stack.len - first > 1)
		qsort(plan->stack.at + first, plan->stack.len - first, sizeof *plan->stack.at,
		      compare_ordered);
	return (struct run){ first, plan->stack.len };
}

struct run plan_children(struct plan *plan, uint32_t frame)
{
	const struct sample_frame *frames = plan->set->frames.at;
	size_t first = plan->stack.len;

	for (uint32_t i = frame + 1; i < frames[frame].end; i = frames[i].end)
		push(plan, location_key(frames[i].site), frames[i].name, i);
	return sorted_run(plan, first);
}

struct run plan_targets(struct plan *plan, struct sample_line line)
{
	const struct call_target *targets = plan->set->targets.at;
	size_t first = plan->stack.len;

	for (size_t i = line.first_target; i < line.first_target + line.target_count; i++)
		push(plan, ~targets[i].count, targets[i].name, i);
	return sorted_run(plan, first);
}

struct run plan_vtables(struct plan *plan, uint32_t frame)
{
	const struct sample_set *set = plan->set;
	size_t first = plan->stack.len;

	for (size_t i = sample_first_vtable(set, frame);
	     plan->vtables && i < set->vtables.len && set->vtables.at[i].frame == frame; i++)
		push(plan, location_key(set->vtables.at[i].location), set->vtables.at[i].name, i);
	return sorted_run(plan, first);
}

bool put_name_string(const struct plan *plan, name_id name, const char *endings, bool escape_first)
{
	struct text text = names_text(plan->names, name);

	if (!text.at) {
		buffer_decimal(plan->out, names_guid(plan->names, name));
		return false;
	}

	bool plain = !escape_first && text_find(text, '\0') == text.len;

	for (const char *ending = endings; plain && *ending; ending++)
		plain = text_find(text, *ending) == text.len;
	if (plain) {
		buffer_add(plan->out, text);
		return false;
	}
	for (size_t i = 0; i < text.len; i++)
		if (!text.at[i] || strchr(endings, text.at[i]) || (escape_first && !i))
			buffer_printf(plan->out, "\\x%02x", (unsigned char)text.at[i]);
		else
			buffer_byte(plan->out, text.at[i]);
	return true;
}

void note_extbinary_only(const struct plan *plan, const char *format)
{
	const struct sample_set *set = plan->set;

	if (set->symbols.len + set->hashed_symbols)
		output_note(plan->output, "%s cannot hold the symbol list: %zu name%s left out",
			    format, set->symbols.len + set->hashed_symbols,
			    plural(set->symbols.len + set->hashed_symbols));
	if (set->flags & SAMPLES_PARTIAL)
		output_note(plan->output, "%s cannot hold the flag that marks a partial profile",
			    format);
	if (set->flags & SAMPLES_FLOW_SENSITIVE)
		output_note(plan->output,
			    "%s cannot hold the flag for flow-sensitive discriminators", format);
}

void note_nameless(const struct plan *plan)
{
	if (plan->features.nameless)
		output_note(plan->output,
			    "a decimal hash is written in place of %zu unknown name%s, which a "
			    "compiler will not match; extbinary with --md5 keeps hashes",
			    plan->features.nameless, plural(plan->features.nameless));
}
