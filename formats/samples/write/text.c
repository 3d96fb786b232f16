/* Writes LLVM's text form of a sample profile, in LLVM's order. */
#include "formats/samples/write/plan.h"
#include "src/base/bitset.h"
#include "src/names/symbols/bytes.h"

/* A name's position in a line decides what syntax it could be mistaken for. */
enum role {
	ROLE_HEADER,
	ROLE_CONTEXT,
	ROLE_INLINED,
	ROLE_TARGET,
	ROLE_VTABLE,
};

struct text_writer {
	struct plan plan;
	uint64_t *escaped, *misread; /* bitsets of names */
};

/* Whether the start of the name would make the line look like another kind of line. */
static bool starts_like_syntax(struct text name, enum role role)
{
	if (!name.len || role == ROLE_CONTEXT)
		return false;
	if (name.at[0] == ' ')
		return true;
	if (role == ROLE_HEADER)
		return name.at[0] == '#' || name.at[0] == '\t' || name.at[0] == '[' ||
		       text_starts_with(name, TEXT("\xef\xbb\xbf"));
	return role == ROLE_INLINED &&
	       (text_starts_with(name, TEXT("vtables ")) ||
		text_starts_with(text_from(name, skip_while(name, 0, is_digit)), TEXT(" ")));
}

/* Whether the name contains a list separator, so that its spaces have to be escaped. */
static bool holds_separator(struct text name, enum role role)
{
	if (role == ROLE_CONTEXT)
		return text_find_text(name, TEXT(" @")) < name.len;
	for (size_t colon; role >= ROLE_TARGET && (colon = text_find(name, ':')) < name.len;) {
		name = text_from(name, colon + 1);

		size_t digits = skip_while(name, 0, is_digit);

		if (digits && text_starts_with(text_from(name, digits), TEXT(" ")))
			return true;
	}
	return false;
}

static bool llvm_misreads(struct text name, enum role role)
{
	if (role == ROLE_INLINED)
		return !name.at || skip_while(name, 0, is_digit);
	if (role == ROLE_CONTEXT || role == ROLE_VTABLE)
		return text_find(name, ':') < name.len;
	return role == ROLE_TARGET && name.at && (!name.len || name.at[0] == ':');
}

static void put_name(struct text_writer *w, name_id name, enum role role)
{
	struct text text = names_text(w->plan.names, name);
	bool at_start = starts_like_syntax(text, role);

	if (put_name_string(&w->plan, name, holds_separator(text, role) ? "\n " : "\n", at_start))
		bitset_add(w->escaped, name);
	if (!at_start && llvm_misreads(text, role))
		bitset_add(w->misread, name);
}

static void put_location(struct buffer *out, struct location location)
{
	buffer_decimal(out, location.offset);
	if (location.discriminator) {
		buffer_byte(out, '.');
		buffer_decimal(out, location.discriminator);
	}
}

static void start_line(struct buffer *out, size_t depth, struct location location)
{
	buffer_repeat(out, ' ', depth);
	put_location(out, location);
	buffer_add(out, TEXT(": "));
}

static void put_named_count(struct text_writer *w, name_id name, enum role role, uint64_t count)
{
	put_name(w, name, role);
	buffer_byte(w->plan.out, ':');
	buffer_decimal(w->plan.out, count);
}

/* Write the run's vtables whose locations are below `limit`, or all of them if that is NULL. */
static void put_vtables(struct text_writer *w, struct run *run, const struct location *limit,
			size_t depth)
{
	struct plan *plan = &w->plan;

	while (run->first < run->end &&
	       (!limit || plan->stack.at[run->first].key < location_key(*limit))) {
		const struct ordered *next = &plan->stack.at[run->first];
		uint64_t key = next->key;

		start_line(plan->out, depth, plan->set->vtables.at[next->id].location);
		buffer_add(plan->out, TEXT("vtables "));
		for (; run->first < run->end && next->key == key; run->first++, next++) {
			const struct vtable_count *vtable = &plan->set->vtables.at[next->id];

			put_named_count(w, vtable->name, ROLE_VTABLE, vtable->count);
			buffer_byte(plan->out, ' ');
		}
		buffer_byte(plan->out, '\n');
	}
}

static void put_lines(struct text_writer *w, uint32_t index, size_t depth)
{
	struct plan *plan = &w->plan;
	const struct sample_frame *frame = &plan->set->frames.at[index];
	struct run vtables = plan_vtables(plan, index), unwritten = vtables;

	for (size_t i = 0; i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(plan->set, frame->first_line + i);
		struct run targets = plan_targets(plan, line);

		put_vtables(w, &unwritten, &line.location, depth);
		start_line(plan->out, depth, line.location);
		buffer_decimal(plan->out, line.count);
		for (size_t t = targets.first; t < targets.end; t++) {
			const struct call_target *target =
				&plan->set->targets.at[plan->stack.at[t].id];

			buffer_byte(plan->out, ' ');
			put_named_count(w, target->name, ROLE_TARGET, target->count);
		}
		buffer_byte(plan->out, '\n');
		plan_pop(plan, targets);
	}
	put_vtables(w, &unwritten, NULL, depth);
	plan_pop(plan, vtables);
}

static void put_setting(struct buffer *out, size_t depth, struct text key, uint64_t value)
{
	buffer_repeat(out, ' ', depth);
	buffer_add(out, key);
	buffer_decimal(out, value);
	buffer_byte(out, '\n');
}

static bool holds_nested_metadata(const struct plan *plan)
{
	return !plan_is_for_release_before(plan, FIRST_RELEASE_WITH_CONTEXT_TABLE);
}

static bool may_lose_nested_metadata(const struct plan *plan)
{
	struct output *output = plan->output;

	if (holds_nested_metadata(plan) || !plan->features.nested_metadata)
		return true;
	output_note(output,
		    "LLVM %u cannot read the checksums and attributes of %zu inlined frame%s",
		    output->llvm, plan->features.nested_metadata,
		    plural(plan->features.nested_metadata));
	return !(plan->features.nested_attributes & ATTRIBUTE_DUPLICATED) ||
	       output_may_lose(
		       output,
		       "LLVM %u has no mark for duplicated frames, so they would count twice",
		       output->llvm);
}

static bool put_content(struct text_writer *w, uint32_t frame, size_t depth)
{
	struct plan *plan = &w->plan;
	struct frame_metadata metadata = sample_metadata(plan->set, frame);
	struct run children = plan_children(plan, frame);

	if (!plan_tick(plan))
		return false;
	put_lines(w, frame, depth);
	for (size_t i = children.first; i < children.end; i++) {
		uint32_t index = plan->stack.at[i].id;
		const struct sample_frame *child = &plan->set->frames.at[index];

		start_line(plan->out, depth, child->site);
		put_named_count(w, child->name, ROLE_INLINED, child->total);
		buffer_byte(plan->out, '\n');
		if (!put_content(w, index, depth + 1))
			return false;
	}
	plan_pop(plan, children);
	if (depth > 1 && !holds_nested_metadata(plan))
		return true;
	if (metadata.checksum || plan->set->flags & SAMPLES_PROBES)
		put_setting(plan->out, depth, TEXT("!CFGChecksum: "), metadata.checksum);
	if (metadata.attributes)
		put_setting(plan->out, depth, TEXT("!Attributes: "), metadata.attributes);
	return true;
}

static void put_header(struct text_writer *w, const struct sample_record *record)
{
	const struct sample_set *set = w->plan.set;
	const struct sample_frame *frame = &set->frames.at[record->frame];
	struct buffer *out = w->plan.out;

	if (set->flags & SAMPLES_CONTEXT_SENSITIVE) {
		buffer_byte(out, '[');
		for (size_t i = 0; i < record->caller_count; i++) {
			struct context_caller caller = set->callers.at[record->first_caller + i];

			put_name(w, caller.name, ROLE_CONTEXT);
			buffer_byte(out, ':');
			put_location(out, caller.site);
			buffer_add(out, TEXT(" @ "));
		}
		put_name(w, frame->name, ROLE_CONTEXT);
		buffer_byte(out, ']');
	} else {
		put_name(w, frame->name, ROLE_HEADER);
	}
	buffer_byte(out, ':');
	buffer_decimal(out, frame->total);
	buffer_byte(out, ':');
	buffer_decimal(out, record->head);
	buffer_byte(out, '\n');
}

static void note_losses(const struct text_writer *w)
{
	const struct plan *plan = &w->plan;
	size_t escaped = 0, misread = 0;

	for (size_t name = 0; name < names_count(plan->names); name++) {
		escaped += bitset_has(w->escaped, name);
		misread += bitset_has(w->misread, name);
	}
	note_extbinary_only(plan, "text");
	note_nameless(plan);
	if (escaped)
		output_note(
			plan->output,
			"text cannot hold some characters, so \\xNN escapes are used in %zu name%s",
			escaped, plural(escaped));
	if (misread)
		output_note(plan->output,
			    "LLVM's text reader will refuse or misread %zu name%s with a leading "
			    "digit or a colon; extbinary can hold such names",
			    misread, plural(misread));
	if (plan->features.wide_offsets || plan->features.wide_sites)
		output_note(plan->output, "LLVM will refuse the %zu offset%s above 65535",
			    plan->features.wide_offsets + plan->features.wide_sites,
			    plural(plan->features.wide_offsets + plan->features.wide_sites));
	if (!plan->by_total.len)
		output_note(plan->output, "there are no records, and empty text is not a profile");
}

static bool put_records(struct text_writer *w)
{
	if (w->plan.by_total.len)
		w->plan.output->mark =
			(struct text_mark){ &sample_text_reader, TEXT("# sample profile\n") };
	for (size_t i = 0; i < w->plan.by_total.len; i++) {
		const struct sample_record *record = plan_record(&w->plan, i);

		put_header(w, record);
		if (!put_content(w, record->frame, 1))
			return false;
	}
	return true;
}

bool write_sample_text(struct output *output)
{
	size_t names = names_count(&output->profile->names);
	struct text_writer w = { .escaped = bitset_new(names), .misread = bitset_new(names) };

	if (plan_make(&w.plan, output, PLAN_VTABLES) && may_lose_nested_metadata(&w.plan) &&
	    ((w.escaped && w.misread) || job_no_memory(output->job)) && put_records(&w)) {
		output_mark_if_unclear(output);
		note_losses(&w);
	}
	free(w.escaped);
	free(w.misread);
	return plan_finish(&w.plan);
}
