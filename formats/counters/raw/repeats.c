/* Checks a whole file against the layout first, and then adds it to the sum of its own thread. */
#include "formats/counters/raw/repeats.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/counters/layout.h"
#include "formats/counters/values.h"
#include "src/model/merge/merge.h"
#include "src/model/merge/value_sum.h"

enum {
	WORD = sizeof(uint64_t),
	/* At -O2, gcc uses vector instructions only for a loop whose length it knows. */
	STRIDE = 8,
};

struct worker {
	uint64_t *counters; /* NULL until a file is added */
	uint8_t *bitmaps;
	struct value_sum summed;

	/* The file that is being checked. */
	struct buffer bytes;
	VEC(struct raw_module) modules;
	VEC(struct summed_value) values;
	struct counter_set block;
	char apart[CACHE_LINE]; /* so that two threads do not write to one line */
};

struct raw_repeats {
	const struct raw_layout *layout;
	const struct pgo_profile *first;
	uint64_t largest; /* with weighted counts up to this, no sum can be implausible */
	struct worker workers[MOST_WORKERS];
	struct pgo_profile sum; /* it borrows the names of `first` */
};

/* How to turn the addresses in one module's values into names. */
struct targets {
	const struct raw_addresses *addresses;
	uint64_t slide; /* how much further on the module was loaded than that table says */
	const struct names *names;
};

struct raw_repeats *raw_repeats_new(struct raw_layout *layout, struct pgo_profile *first,
				    size_t files, struct job *job)
{
	for (size_t i = 0; i < layout->modules.len; i++) {
		struct layout_module *module = &layout->modules.at[i];

		if (module->blocks.len &&
		    !raw_addresses_read(&module->addresses, &module->module, job))
			return NULL;
	}

	struct raw_repeats *repeats =
		names_index_guids(&first->names, job) ? array_new(1, sizeof *repeats) : NULL;

	if (!repeats) {
		job_no_memory(job);
		return NULL;
	}
	repeats->layout = layout;
	repeats->first = first;
	repeats->largest = LARGEST_PLAUSIBLE / files;
	return repeats;
}

static bool read_range(int fd, char *bytes, size_t from, size_t to)
{
	for (ssize_t got; from < to; from += (size_t)got)
		if ((got = pread(fd, bytes + from, to - from, (off_t)from)) <= 0)
			return false;
	return true;
}

/* The names of the first module are not read, so that part of the buffer holds nothing useful. */
static bool read_without_names(struct buffer *bytes, int fd, const struct raw_module *model,
			       struct job *job)
{
	size_t names_start = cursor_offset(&model->names),
	       names_end = names_start + cursor_left(&model->names);
	struct stat status;

	if (fstat(fd, &status) || (uint64_t)status.st_size < names_end ||
	    (uint64_t)status.st_size > SIZE_MAX / 2)
		return false;
	bytes->len = (size_t)status.st_size;
	if (bytes->len > bytes->capacity) {
		free(bytes->at);
		bytes->capacity = bytes->len + bytes->len / 8; /* later runs may have more values */
		if (!(bytes->at = array_for_file(bytes->capacity)))
			return job_no_memory(job);
	}
	return read_range(fd, bytes->at, 0, names_start) &&
	       read_range(fd, bytes->at, names_end, bytes->len);
}

static struct text rest_of(struct cursor c)
{
	return (struct text){ (const char *)c.at, cursor_left(&c) };
}

static bool same_section(struct raw_section a, struct raw_section b, bool has_records)
{
	return a.bytes.len == b.bytes.len && (!a.bytes.len || !has_records || a.base == b.base);
}

static bool same_header(const struct raw_module *a, const struct raw_module *b)
{
	bool has_records = cursor_left(&a->records);

	return raw_module_is_plain(b) && a->version == b->version && a->flags == b->flags &&
	       text_equal(rest_of(a->binary_ids), rest_of(b->binary_ids)) &&
	       cursor_left(&a->records) == cursor_left(&b->records) &&
	       same_section(a->counters, b->counters, has_records) &&
	       same_section(a->bitmaps, b->bitmaps, has_records) &&
	       cursor_left(&a->names) == cursor_left(&b->names) &&
	       cursor_left(&a->vtables) == cursor_left(&b->vtables);
}

/* Compares the addresses in two runs. They all move by one distance, unless the dynamic linker has
 * bound some of a library's symbols to another module. */
struct movement {
	uint64_t slide;
	bool is_known, is_uneven;
};

static void compare_addresses(struct movement *movement, uint64_t model, uint64_t address)
{
	if (!movement->is_known && model)
		*movement = (struct movement){ address - model, true, movement->is_uneven };
	movement->is_uneven |= address != (model ? model + movement->slide : 0);
}

/* The function's address is followed by a pointer that only the run-time library uses. */
static bool same_records(const struct raw_module *model, const struct raw_module *module,
			 struct movement *result)
{
	const uint8_t *a = model->records.at, *b = module->records.at;
	size_t size = model->record_size, address = model->address_offset;
	struct movement movement = { 0 };
	uint64_t differences = 0;

	for (; a < model->records.end; a += size, b += size) {
		for (size_t at = 0; at < address; at += WORD)
			differences |= load_le64(a + at) ^ load_le64(b + at);
		for (size_t at = address + 2 * (size_t)WORD; at < size; at += WORD)
			differences |= load_le64(a + at) ^ load_le64(b + at);
		compare_addresses(&movement, load_le64(a + address), load_le64(b + address));
	}
	for (struct cursor first = model->vtables, second = module->vtables;
	     cursor_left(&second);) {
		first.job = second.job;

		struct raw_symbol known = read_raw_vtable(&first, model),
				  vtable = read_raw_vtable(&second, module);

		differences |= (known.guid ^ vtable.guid) | (known.size ^ vtable.size);
		compare_addresses(&movement, known.address, vtable.address);
	}
	*result = movement;
	return !differences;
}

static struct text counters_of(const struct raw_module *module, const struct layout_module *model)
{
	return text_from(module->counters.bytes, model->skew);
}

/* Returns a number that no counter exceeds, and that is less than twice the largest. */
static uint64_t bound_of(struct text counters)
{
	uint64_t lanes[STRIDE] = { 0 }, bound = 0;
	size_t count = counters.len / WORD, i = 0;

	for (; i + STRIDE <= count; i += STRIDE)
#pragma GCC unroll STRIDE
		for (size_t lane = 0; lane < STRIDE; lane++)
			lanes[lane] |= load_le64(counters.at + (i + lane) * WORD);
	for (; i < count; i++)
		bound |= load_le64(counters.at + i * WORD);
	for (size_t lane = 0; lane < STRIDE; lane++)
		bound |= lanes[lane];
	return bound;
}

static void add_counters(uint64_t *restrict sums, const char *restrict counters, size_t count,
			 uint64_t weight)
{
	size_t i = 0;

	for (; weight == 1 && i + STRIDE <= count; i += STRIDE)
#pragma GCC unroll STRIDE
		for (size_t lane = 0; lane < STRIDE; lane++)
			sums[i + lane] += load_le64(counters + (i + lane) * WORD);
	for (; i < count; i++)
		sums[i] += load_le64(counters + i * WORD) * weight;
}

static bool stage_site(struct worker *worker, const struct targets *targets, enum value_kind kind,
		       struct value_site from, uint32_t site)
{
	uint32_t unknowns = 0;

	for (uint32_t i = 0; i < from.count; i++) {
		struct summed_value staged = { worker->block.values.at[from.first + i], site };

		if (kind != VALUE_MEMOP_SIZE) {
			const struct raw_symbol *symbol = raw_addresses_find(
				targets->addresses, kind, staged.value.value - targets->slide);

			staged.value.value =
				symbol ? names_find_guid(targets->names, symbol->guid) : NONE;
			staged.unknown_rank = staged.value.value == NONE ? ++unknowns : 0;
		}
		if (!vec_push(&worker->values, staged))
			return false;
	}
	return true;
}

static bool stage_block(struct worker *worker, struct cursor *c,
			const struct layout_block *expected, const struct targets *targets)
{
	struct counter_set *block = &worker->block;
	struct counter_extras extras = { 0 };
	uint32_t site = expected->first_site;

	block->sites.len = block->values.len = 0;
	if (!read_value_block(c, NULL, block, &extras))
		return false;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		if (extras.site_count[kind] != expected->sites[kind])
			return false;
		for (uint32_t i = 0; block->values.len && i < expected->sites[kind]; i++)
			if (!stage_site(worker, targets, kind,
					block->sites.at[extras.first_site[kind] + i], site++))
				return job_no_memory(c->job);
	}
	return true;
}

static bool stage_module(const struct raw_repeats *repeats, struct worker *worker, struct cursor *c,
			 const struct layout_module *model, uint64_t weight)
{
	struct raw_module module;
	struct movement movement;

	if (!read_raw_module(c, &module, false) || !same_header(&model->module, &module) ||
	    !same_records(&model->module, &module, &movement) ||
	    has_raw_values(*c) != model->has_values ||
	    weighted(bound_of(counters_of(&module, model)), weight) > repeats->largest)
		return false;

	struct targets targets = { &model->addresses, movement.slide, &repeats->first->names };
	struct raw_addresses own = { 0 };
	bool ok = vec_push(&worker->modules, module) || job_no_memory(c->job);

	if (ok && movement.is_uneven && model->blocks.len) {
		ok = raw_addresses_read(&own, &module, c->job);
		targets = (struct targets){ &own, 0, targets.names };
	}
	for (size_t i = 0; ok && i < model->blocks.len; i++)
		ok = stage_block(worker, c, &model->blocks.at[i], &targets);
	raw_addresses_free(&own);
	return ok;
}

/* Whether the file is a repeat. It changes no sum. */
static bool stage_file(const struct raw_repeats *repeats, struct worker *worker, const char *path,
		       uint64_t weight, struct job *job)
{
	const struct raw_layout *layout = repeats->layout;
	const struct raw_module *model = &layout->modules.at[0].module;
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	bool ok = fd >= 0 && read_without_names(&worker->bytes, fd, model, job);

	if (fd >= 0)
		close(fd);
	if (!ok)
		return false;

	struct cursor c = cursor_over(buffer_text(&worker->bytes), "", job);

	worker->modules.len = worker->values.len = 0;
	for (size_t i = 0; i < layout->modules.len; i++) {
		if (!stage_module(repeats, worker, &c, &layout->modules.at[i], weight))
			return false;
		skip_raw_padding(&c);
	}
	return !cursor_left(&c) &&
	       cursor_offset(&worker->modules.at[0].names) == cursor_offset(&model->names);
}

static bool add_staged(const struct raw_layout *layout, struct worker *worker, uint64_t weight)
{
	if (!worker->counters && (!(worker->counters = array_new(layout->counters, WORD)) ||
				  !(worker->bitmaps = array_new(layout->bitmap_bytes, 1))))
		return false;
	for (size_t i = 0; i < layout->modules.len; i++) {
		const struct layout_module *model = &layout->modules.at[i];
		struct text counters = counters_of(&worker->modules.at[i], model),
			    bitmaps = worker->modules.at[i].bitmaps.bytes;

		add_counters(worker->counters + model->first_counter, counters.at,
			     counters.len / WORD, weight);
		for (size_t byte = 0; byte < bitmaps.len; byte++)
			worker->bitmaps[model->first_bitmap_byte + byte] |=
				(uint8_t)bitmaps.at[byte];
	}
	for (size_t i = 0; i < worker->values.len; i++) {
		struct summed_value value = worker->values.at[i];

		value.value.count = weighted(value.value.count, weight);
		if (!value_sum_add(&worker->summed, value))
			return false;
	}
	return true;
}

bool raw_repeats_add(struct raw_repeats *repeats, const char *path, uint64_t weight,
		     const struct task *task, bool *added)
{
	struct worker *worker = &repeats->workers[task->worker];
	struct job checking = { 0 };

	*added = stage_file(repeats, worker, path, weight, &checking);
	return (checking.error.code != PGO_ERR_NOMEM &&
		(!*added || add_staged(repeats->layout, worker, weight))) ||
	       job_no_memory(task->job);
}

static void worker_free(struct worker *worker)
{
	free(worker->counters);
	free(worker->bitmaps);
	value_sum_free(&worker->summed);
	buffer_free(&worker->bytes);
	vec_free(&worker->modules);
	vec_free(&worker->values);
	counter_set_free(&worker->block);
	*worker = (struct worker){ 0 };
}

static bool add_worker(const struct raw_layout *layout, struct worker *into,
		       const struct worker *from)
{
	for (size_t i = 0; i < layout->counters; i++)
		into->counters[i] += from->counters[i];
	for (size_t i = 0; i < layout->bitmap_bytes; i++)
		into->bitmaps[i] |= from->bitmaps[i];
	for (size_t i = 0; i < from->summed.values.len; i++)
		if (!value_sum_add(&into->summed, from->summed.values.at[i]))
			return false;
	return true;
}

static bool store_values(const struct value_sum *summed, size_t sites, struct counter_set *set)
{
	if (!vec_resize(&set->sites, sites) || !vec_resize(&set->values, summed->values.len))
		return false;
	value_sum_place_sites(summed, set);
	for (size_t i = 0; i < summed->values.len; i++) {
		struct value_site *site = &set->sites.at[summed->values.at[i].site];

		set->values.at[site->first + site->count++] = summed->values.at[i].value;
	}
	return true;
}

static bool store_record(struct pgo_profile *sum, const struct worker *total,
			 const struct layout_record *place, struct job *job)
{
	struct counter_record record = { place->hash, total->counters + place->first_counter,
					 .name = place->name, .count = place->counters };
	struct counter_extras extras = { .bitmap = { (const char *)total->bitmaps +
							     place->first_bitmap_byte,
						     place->bitmap_bytes } };
	uint32_t site = place->first_site;

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		extras.first_site[kind] = site;
		site += extras.site_count[kind] = place->sites[kind];
	}
	return add_record(set_for_hash(sum, place->hash), record, &extras, job);
}

const struct pgo_profile *raw_repeats_sum(struct raw_repeats *repeats, struct job *job)
{
	const struct raw_layout *layout = repeats->layout;
	struct pgo_profile *sum = &repeats->sum;
	struct worker *total = repeats->workers;
	bool ok = true;

	while (!total->counters)
		total++;
	for (struct worker *other = total + 1; other < repeats->workers + MOST_WORKERS; other++) {
		ok = ok && (!other->counters || add_worker(layout, total, other));
		worker_free(other);
	}
	for (size_t i = 0; i < layout->counters; i++)
		store_le64(&total->counters[i], total->counters[i]);
	sum->names = repeats->first->names;
	sum->counter_flags = repeats->first->counter_flags;
	/* The sites of both sets are numbered together, so each set gets them all. */
	ok = (ok && store_values(&total->summed, layout->sites, &sum->counts) &&
	      (!profile_has(repeats->first, DATA_CS_COUNTS) ||
	       store_values(&total->summed, layout->sites, &sum->cs_counts))) ||
	     job_no_memory(job);
	for (size_t i = 0; ok && i < layout->records.len; i++)
		ok = store_record(sum, total, &layout->records.at[i], job);
	return ok ? sum : NULL;
}

void raw_repeats_free(struct raw_repeats *repeats)
{
	if (!repeats)
		return;
	for (size_t i = 0; i < MOST_WORKERS; i++)
		worker_free(&repeats->workers[i]);
	counter_set_free(&repeats->sum.counts);
	counter_set_free(&repeats->sum.cs_counts);
	free(repeats);
}
