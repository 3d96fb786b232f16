/* Adds the equations that join routines: those of counters, value sites and entry counts. */
#include "src/binary/code/equations/system.h"

enum {
	/* The runtime keeps at least this many values for a site, and then drops rare ones. */
	ROOMY_SITE = 16,
};

/* A term of a routine's entry count. */
struct entry_term {
	uint64_t routine;
	uint32_t variable;
};

struct linking {
	struct equation_system *system;
	struct program *program;
	VEC(struct entry_term) entry_terms;
};

/* A profile adds up all copies of a function. Any function can have a copy in another build, and an
 * inline function or template of C++ has one in each module that uses it. */
static bool may_have_run_elsewhere(const struct program *program,
				   const struct counter_record *record)
{
	return program->other_builds_ran ||
	       (program->other_modules_ran &&
		text_starts_with(names_text(&program->profile->names, record->name), TEXT("_Z")));
}

static void add_counter_equations(struct equation_system *system, const struct program *program)
{
	const struct counter_term *updates = system->updates.at;

	for (size_t first = 0, end = 0; first < system->updates.len; first = end) {
		uint64_t key = updates[first].counter;
		const struct counter_record *record = &program->set->records.at[key >> 32];
		double count = (double)counter_at(record, (uint32_t)key);
		bool certain = count == 0 ||
			       (count < LARGEST_COUNT && !may_have_run_elsewhere(program, record));

		for (; end < system->updates.len && updates[end].counter == key; end++)
			system_term(system, updates[end].term.variable, updates[end].term.factor);
		system_equation(system, count, certain ? TRUST_CERTAIN : TRUST_LIKELY);
	}
}

/* The code's uses of the GOT are known, and nothing calls through the profiler's own records. */
static bool may_hold_callees(const struct image_section *section)
{
	return section && !section->executable && !text_starts_with(section->name, TEXT(".got")) &&
	       !text_starts_with(section->name, TEXT("__llvm_")) &&
	       !text_starts_with(section->name, TEXT(".dyn")) &&
	       !text_starts_with(section->name, TEXT(".rela"));
}

/* A run of pointers to functions, such as a vtable. */
struct function_table {
	uint64_t start, end;
};

static void note_pointer(const struct program *program, const struct image_section *section,
			 struct image_pointer pointer, struct function_table *table)
{
	struct routine *routine = routine_at(program, pointer.target);

	if (!routine && !pointer.symbol.len)
		return;
	/* The pointer to a class's type comes just before its functions. */
	if (pointer.address != table->end || text_starts_with(pointer.symbol, TEXT("_ZTI")))
		table->start = pointer.address + (routine ? 0 : 8);
	table->end = pointer.address + 8;
	if (!routine)
		return;
	routine->flags |=
		ADDRESS_TAKEN | (text_ends_with(section->name, TEXT("_array")) ? CALLBACK : 0);
	routine->vtable_slots |= UINT64_C(1) << (pointer.address - table->start) / 8 % VTABLE_SLOTS;
}

static void find_stored_addresses(const struct program *program)
{
	const struct image *image = program->image;
	struct function_table table = { 0 };

	for (size_t i = 0; i < image->pointers.len; i++) {
		const struct image_section *section =
			image_section_at(image, image->pointers.at[i].address);

		if (may_hold_callees(section))
			note_pointer(program, section, image->pointers.at[i], &table);
	}
	for (size_t i = 0; i < image->sections.len && !image->position_independent; i++) {
		const struct image_section *section = &image->sections.at[i];

		for (size_t at = -section->address % 8;
		     may_hold_callees(section) && at + 8 <= section->bytes.len; at += 8)
			note_pointer(program, section,
				     (struct image_pointer){ section->address + at,
							     load_le64(section->bytes.at + at) },
				     &table);
	}
}

static uint32_t *array_of_none(size_t count)
{
	uint32_t *array = array_new(count, sizeof *array);

	return array ? memset(array, 0xff, count * sizeof *array) : NULL;
}

/* Of the clones of a function, a pointer leads to the one whose address is taken. */
static bool find_value_routines(struct equation_system *system, const struct program *program)
{
	const struct counter_set *set = program->set;
	size_t names = names_count(&program->profile->names);
	uint32_t *by_name = array_of_none(names);

	system->value_routines = array_of_none(set->values.len);
	system->value_variables = array_of_none(set->values.len);

	bool ok = by_name && system->value_routines && system->value_variables;

	for (uint32_t i = 0; ok && i < program->routines.len; i++) {
		const struct routine *routine = &program->routines.at[i];

		if (routine->record != NONE && (routine->flags & (ADDRESS_TAKEN | CALLED_UNSEEN)))
			by_name[set->records.at[routine->record].name] = i;
	}
	for (size_t i = 0; ok && i < set->values.len; i++)
		if (set->values.at[i].value < names)
			system->value_routines[i] = by_name[set->values.at[i].value];
	free(by_name);
	return ok;
}

/* A copy of the site that no longer calls indirectly still records its target. */
static uint32_t add_value(struct linking *linking, uint32_t value, const struct site_copy *copies,
			  size_t count)
{
	struct equation_system *system = linking->system;
	uint32_t target = system->value_routines[value];
	uint32_t calls = system_variable(system, ROLE_COMMON, NONE, NONE);
	double recorded = (double)linking->program->set->values.at[value].count;
	bool certain = recorded < LARGEST_COUNT, target_unknown = false;

	system_term(system, calls, 1);
	for (const struct site_copy *copy = copies; copy < copies + count; copy++) {
		if (copy->calls_indirectly || (copy->target != NONE && copy->target != target))
			continue;
		certain = false;
		target_unknown |= copy->target == NONE;
		if (copy->target != NONE)
			system_term(system, copy->variable, 1);
	}
	if (target_unknown)
		system_term(system, system_variable(system, ROLE_COMMON, NONE, NONE), 1);
	system_equation(system, recorded, certain ? TRUST_CERTAIN : TRUST_LIKELY);
	if (target != NONE)
		system_push(system, &linking->entry_terms, (struct entry_term){ target, calls });
	return calls;
}

static void add_value_site(struct linking *linking, const struct site_copy *copies, size_t count)
{
	struct equation_system *system = linking->system;
	struct value_site site = linking->program->set->sites.at[copies->site];

	for (uint32_t value = site.first; value < site.first + site.count; value++)
		system->value_variables[value] = add_value(linking, value, copies, count);
	for (uint32_t value = site.first; value < site.first + site.count; value++)
		system_term(system, system->value_variables[value], 1);
	for (size_t i = 0; i < count; i++)
		if (copies[i].calls_indirectly)
			system_term(system, copies[i].variable, -1);
	system_term(system,
		    system_variable(system, site.count < ROOMY_SITE ? ROLE_UNRECORDED : ROLE_RARE,
				    NONE, copies->variable),
		    1);
	system_equation(system, 0, TRUST_LIKELY);
}

static void add_value_sites(struct linking *linking)
{
	const struct equation_system *system = linking->system;
	const struct site_copy *copies = system->site_copies.at;

	for (size_t first = 0, end = 0; first < system->site_copies.len; first = end) {
		while (end < system->site_copies.len && copies[end].site == copies[first].site)
			end++;
		add_value_site(linking, copies + first, end - first);
	}
}

static void gather_direct_calls(struct linking *linking)
{
	struct equation_system *system = linking->system;
	struct routine *routines = linking->program->routines.at;

	for (size_t i = 0; i < system->calls.len; i++) {
		const struct call_site *call = &system->calls.at[i];

		if (call->callee != NONE && call->variable != NONE &&
		    (routines[call->callee].flags & NEVER_CALLED)) {
			system_term(system, call->variable, 1);
			system_equation(system, 0, TRUST_CERTAIN);
		}
		if (call->callee != NONE && call->variable != NONE)
			system_push(system, &linking->entry_terms,
				    (struct entry_term){ call->callee, call->variable });
		else if (call->callee != NONE)
			routines[call->callee].flags |= CALLED_UNSEEN;
	}
}

static void add_entry_equations(struct linking *linking)
{
	struct equation_system *system = linking->system;
	const struct entry_term *terms = linking->entry_terms.at;
	size_t next = 0;

	for (size_t i = 0; i < system->networks.len; i++) {
		const struct network *network = &system->networks.at[i];
		unsigned flags = linking->program->routines.at[network->routine].flags;
		bool called = false;

		for (; next < linking->entry_terms.len && terms[next].routine <= network->routine;
		     next++) {
			if (terms[next].routine == network->routine) {
				system_term(system, terms[next].variable, 1);
				called = true;
			}
		}
		/* A routine that nothing refers to is dead, or is reached in an unknown way. */
		if (!called || (flags & (ADDRESS_TAKEN | CALLED_UNSEEN | UNRELIABLE))) {
			/* Without value sites, every call through a pointer is unseen. */
			bool rare = !(flags & ADDRESS_TAKEN) || (called && system->site_copies.len);

			system->unseen_entries[i] =
				system_variable(system, rare ? ROLE_RARE : ROLE_COMMON, NONE,
						edge_variable(network, 0));
			system_term(system, system->unseen_entries[i], 1);
		}
		system_term(system, edge_variable(network, 0), -1);
		system_equation(system, 0, TRUST_CERTAIN);
	}
}

bool add_program_equations(struct equation_system *system, struct program *program, struct job *job)
{
	struct linking linking = { system, program };

	find_stored_addresses(program);
	if (!sort_by_address(&system->updates, counter, job) ||
	    !sort_by_address(&system->places, counter, job) ||
	    !sort_by_address(&system->site_copies, site, job) ||
	    !sort_by_address(&system->calls, address, job))
		return false;
	if (!find_value_routines(system, program) ||
	    !(system->unseen_entries = array_of_none(system->networks.len)))
		return job_no_memory(job);
	add_counter_equations(system, program);
	add_value_sites(&linking);
	gather_direct_calls(&linking);

	bool ok = sort_by_address(&linking.entry_terms, routine, job);

	if (ok)
		add_entry_equations(&linking);
	vec_free(&linking.entry_terms);
	return ok && (!system->failed || job_no_memory(job));
}
