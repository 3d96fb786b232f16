/* Loads files in parallel batches and merges them in order, so the result does not depend on
 * timing. Of the raw files of one program only the first is parsed, and the others are summed as
 * repeats. */
#include "formats/merging/merge_files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "formats/counters/raw/repeats.h"
#include "formats/file/members.h"
#include "formats/merging/collection.h"
#include "formats/merging/file_names.h"
#include "src/base/parallel.h"

enum {
	BATCH_FILES = 8,
	BATCH_BYTES = 16 << 20,
	HEADER_SIZE = 512, /* with the binary ids */
	/* Files with equal headers may still differ. Comparing each with all would be quadratic. */
	MOST_FRUITLESS_PASSES = 8,
};

struct outcome {
	struct loaded_file file;
	struct raw_layout layout;
	struct pgo_error error;
};

/* Files whose headers are equal form a chain, and only its first file waits in the queue. */
struct link {
	uint32_t key, next;
	uint32_t fruitless_passes;
};

struct loader {
	const struct load_options *options;
	struct job *outer, job; /* `job` reports to `outer` how many files are done */
	struct collection *collection;

	struct file_list list;
	struct link *links;  /* by file */
	VEC(uint32_t) queue; /* of files */
	size_t taken, done;  /* of the queue, and of all files */
	struct outcome batch[BATCH_FILES];

	/* The pass over the rest of one chain. */
	struct raw_repeats *repeats;
	VEC(uint32_t) chained;
	VEC(bool) repeated; /* by position in `chained` */
};

static bool watch_files(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	struct loader *loader = watcher;

	return job_step(loader->outer, "Merging files", loader->done + (loader->repeats ? done : 0),
			loader->list.files.len);
}

/* A file that cannot be read for these reasons must not pass as a skipped one. */
static bool pass_on_if_fatal(const struct job *from, struct job *to)
{
	enum pgo_status code = from->error.code;

	return (code != PGO_ERR_NOMEM && code != PGO_ERR_CANCELLED) ||
	       job_fail(to, code, "%s", from->error.message);
}

static struct loaded_file prepare(const struct loader *loader, const struct listed_file *listed)
{
	return (struct loaded_file){ loader->options, collection_names(loader->collection),
				     .refuse_archives = listed->was_found,
				     .refuse_logs = listed->was_found &&
						    !has_profile_extension(listed->name) };
}

static bool add_member(struct loader *loader, struct members *members,
		       const struct listed_file *listed, bool is_copy)
{
	struct loaded_file file = prepare(loader, listed);
	struct job job = loader->job;

	if (members_read(members, &file.content.bytes, START_SIZE) && load_examine(&file, &job)) {
		if (is_copy)
			job_fail(
				&job, PGO_ERR_UNSUPPORTED,
				"the archive holds an earlier file of this name, which was merged");
		else if (members_read(members, &file.content.bytes, SIZE_MAX))
			load_parse(&file, members_allowance(members), &job);
	}

	/* The limit on unpacked data is the whole archive's, so later members would fail too. */
	if (job.error.code == PGO_ERR_LIMIT)
		fail_about_file(&loader->job, NULL, &job.error);

	bool ok = job_ok(&loader->job) && pass_on_if_fatal(&job, &loader->job) &&
		  collection_add(loader->collection, listed, &file, &job.error);

	loaded_file_free(&file);
	return ok;
}

/* Damage to the archive itself is an error, since some of its counts may be merged already. */
static bool add_archive(struct loader *loader, struct text bytes, const struct listed_file *archive)
{
	struct job *job = &loader->job;
	struct members *members = members_open(bytes, job);
	struct listed_file listed = { .place = archive->place,
				      .weight = archive->weight,
				      .was_found = true };
	struct buffer name = { 0 };
	struct names seen = { 0 };

	for (const char *path; members && (path = members_next(members)); name.len = 0) {
		if (is_housekeeping(path))
			continue;
		if (archive->name)
			buffer_printf(&name, "%s/", archive->name);
		buffer_add(&name, text_of(path + (strncmp(path, "./", 2) ? 0 : 2)));
		listed.name = buffer_string(&name);

		size_t before = names_count(&seen);

		if (buffer_ok(&name, job) &&
		    names_intern_guid(&seen, guid_of(buffer_text(&name)), job) != NONE)
			add_member(loader, members, &listed, *path && names_count(&seen) == before);
	}
	members_close(members);
	buffer_free(&name);
	names_free(&seen);
	return job_ok(job) || fail_about_file(job, archive->name, &job->error);
}

static bool read_key(const struct task *task)
{
	struct loader *loader = task->context;
	const struct listed_file *listed = &loader->list.files.at[task->part];
	int fd = listed->size ? open(listed->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
	char header[HEADER_SIZE];
	ssize_t got = fd < 0 ? 0 : pread(fd, header, sizeof header, 0);

	if (fd >= 0)
		close(fd);
	loader->links[task->part] =
		(struct link){ raw_header_key((struct text){ header, (size_t)MAX(got, 0) }), NONE };
	return true;
}

static bool chain_files(struct loader *loader)
{
	size_t count = loader->list.files.len;
	struct link *links = loader->links = array_new(count, sizeof *links);
	uint32_t *last = array_new(count, sizeof *last); /* by the first file of a chain */
	struct index firsts = { 0 };
	struct job *job = &loader->job;
	bool ok = ((links && last) || job_no_memory(job)) &&
		  parallel_run(count, read_key, loader, "", job);

	for (uint32_t i = 0; ok && i < count; i++) {
		struct index_probe probe = index_probe(&firsts, links[i].key);
		uint32_t first = index_next(&firsts, &probe);

		if (first != NONE)
			last[first] = links[last[first]].next = i;
		else
			ok = (vec_push(&loader->queue, last[i] = i) &&
			      (!links[i].key || index_add(&firsts, links[i].key, i))) ||
			     job_no_memory(job);
	}
	free(last);
	index_free(&firsts);
	return ok;
}

static bool sum_repeat(const struct task *task)
{
	struct loader *loader = task->context;
	const struct listed_file *listed = &loader->list.files.at[loader->chained.at[task->part]];

	return raw_repeats_add(loader->repeats, listed->path, listed->weight, task,
			       &loader->repeated.at[task->part]);
}

static bool add_repeats(struct loader *loader, const struct pgo_profile *first)
{
	size_t count = 0;

	for (size_t i = 0; i < loader->chained.len; i++) {
		if (!loader->repeated.at[i])
			continue;
		if (!collection_add_repeat(loader->collection,
					   &loader->list.files.at[loader->chained.at[i]], first))
			return false;
		count++;
	}
	loader->done += count;

	const struct pgo_profile *sum =
		count ? raw_repeats_sum(loader->repeats, &loader->job) : NULL;

	return !count || (sum && collection_add_repeated_counts(loader->collection, sum, count));
}

/* Queue the files of a chain that were no repeats, as a new chain or else one by one. */
static bool queue_the_rest(struct loader *loader, uint32_t fruitless_passes)
{
	struct link *previous = NULL;

	for (size_t i = 0; i < loader->chained.len; i++) {
		uint32_t file = loader->chained.at[i];

		if (loader->repeated.at[i])
			continue;
		if (previous && fruitless_passes < MOST_FRUITLESS_PASSES)
			previous->next = file;
		else if (!vec_push(&loader->queue, file))
			return job_no_memory(&loader->job);
		previous = &loader->links[file];
		*previous = (struct link){ 0, NONE, fruitless_passes };
	}
	return true;
}

static bool add_chain(struct loader *loader, const struct link *link, struct outcome *first)
{
	struct job *job = &loader->job;
	size_t before = loader->done;

	loader->chained.len = loader->repeated.len = 0;
	for (uint32_t file = link->next; file != NONE; file = loader->links[file].next)
		if (!vec_push(&loader->chained, file) || !vec_push(&loader->repeated, false))
			return job_no_memory(job);
	if (first->layout.is_complete && collection_took_latest(loader->collection)) {
		loader->repeats = raw_repeats_new(&first->layout, first->file.profile,
						  loader->chained.len, job);
		if (loader->repeats &&
		    parallel_run(loader->chained.len, sum_repeat, loader, "", job))
			add_repeats(loader, first->file.profile);
		raw_repeats_free(loader->repeats);
		loader->repeats = NULL;
	}
	return job_ok(job) &&
	       queue_the_rest(loader, link->fruitless_passes + (loader->done == before));
}

static void drop_outcomes(struct loader *loader, size_t from, size_t to)
{
	for (size_t i = from; i < to; i++) {
		loaded_file_free(&loader->batch[i].file);
		raw_layout_free(&loader->batch[i].layout);
	}
}

static bool load_part(const struct task *task)
{
	struct loader *loader = task->context;
	uint32_t id = loader->queue.at[loader->taken + task->part];
	const struct listed_file *listed = &loader->list.files.at[id];
	struct outcome *outcome = &loader->batch[task->part];
	struct job job = *task->job;

	/* Free the previous batch's profile only now, so that this file can reuse its memory. */
	drop_outcomes(loader, task->part, task->part + 1);
	outcome->file = prepare(loader, listed);
	outcome->file.layout = loader->links[id].next == NONE ? NULL : &outcome->layout;
	errno = listed->error;
	if (errno)
		fail_with_errno(&job);
	else
		load_path(&outcome->file, listed->path, &job);
	outcome->error = job.error;
	return pass_on_if_fatal(&job, task->job);
}

static size_t batch_size(const struct loader *loader)
{
	size_t most = MIN(loader->queue.len - loader->taken, BATCH_FILES), count = 0;

	/* Others reuse the first file's names, so it goes alone. A binary is not thread-safe. */
	if (!collection_names(loader->collection) || loader->options->binary ||
	    loader->options->heap_binary)
		return 1;
	for (uint64_t bytes = 0; count < most && (bytes < BATCH_BYTES || count < 2); count++)
		bytes += loader->list.files.at[loader->queue.at[loader->taken + count]].size;
	return count;
}

static bool take_outcome(struct loader *loader, uint32_t id, struct outcome *outcome)
{
	const struct listed_file *listed = &loader->list.files.at[id];
	const struct link *link = &loader->links[id];
	bool is_archive = outcome->error.code == PGO_OK && !outcome->file.profile;

	loader->done++;
	return (is_archive ? add_archive(loader, buffer_text(&outcome->file.content.bytes), listed)
			   : collection_add(loader->collection, listed, &outcome->file,
					    &outcome->error)) &&
	       (link->next == NONE || add_chain(loader, link, outcome));
}

static bool merge_batch(struct loader *loader)
{
	size_t count = batch_size(loader);
	bool ok = job_step(&loader->job, "", 0, 0) &&
		  parallel_run(count, load_part, loader, "", &loader->job);

	drop_outcomes(loader, count, BATCH_FILES);
	for (size_t i = 0; ok && i < count; i++)
		ok = take_outcome(loader, loader->queue.at[loader->taken++], &loader->batch[i]);
	return ok;
}

static bool start(struct loader *loader, const struct load_options *options, struct job *job)
{
	*loader = (struct loader){
		options,
		job,
		{ .watch = watch_files, .watcher = loader, .most_threads = job->most_threads }
	};
	loader->collection = collection_new(options, &loader->job);
	return loader->collection;
}

static struct pgo_profile *finish(struct loader *loader, const char *container)
{
	struct pgo_profile *profile = NULL;

	drop_outcomes(loader, 0, BATCH_FILES);
	if (job_ok(&loader->job) && job_ok(loader->outer))
		profile = collection_finish(loader->collection, &loader->list, container);
	if (!profile)
		job_fail(loader->outer, loader->job.error.code, "%s", loader->job.error.message);
	collection_free(loader->collection);
	file_list_free(&loader->list);
	free(loader->links);
	vec_free(&loader->queue);
	vec_free(&loader->chained);
	vec_free(&loader->repeated);
	return profile;
}

struct pgo_profile *profile_load_merged(const struct load_input *inputs, size_t count,
					const struct load_options *options, struct job *job)
{
	struct loader loader;
	bool ok = start(&loader, options, job) &&
		  list_inputs(inputs, count, options, &loader.list, job) && chain_files(&loader);

	while (ok && loader.taken < loader.queue.len)
		ok = merge_batch(&loader);

	bool is_directory =
		count == 1 && (!loader.list.files.len || loader.list.files.at[0].was_found);

	return finish(&loader, is_directory ? "this directory" : NULL);
}

struct pgo_profile *merge_archive(struct text bytes, const struct load_options *options,
				  struct job *job)
{
	struct loader loader;

	if (start(&loader, options, job))
		add_archive(&loader, bytes, &(struct listed_file){ .weight = 1 });
	return finish(&loader, "this archive");
}
