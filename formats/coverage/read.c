/* Reads the file list of each unit in __llvm_covmap, and the records in __llvm_covfun. A record
 * refers to its name and to its unit's list by their MD5 hashes. Both sections align their entries
 * to 8 bytes. */
#include "formats/coverage/read.h"

#include <ctype.h>
#include <inttypes.h>

#include "formats/counters/program_records.h"
#include "formats/packed.h"
#include "src/base/limits.h"
#include "src/binary/coverage/regions.h"
#include "src/binary/source_paths.h"

#define READING "Reading the coverage mapping"

/* The format's versions, as LLVM's documents number them. A unit stores one less. */
enum {
	OLDEST_VERSION = 4,    /* LLVM 11 */
	VERSION_DIRECTORY = 6, /* LLVM 13: a list starts with the directory of the compilation */
	VERSION_MCDC = 7,      /* LLVM 18 */
	NEWEST_VERSION = 7,
};

enum {
	FIRST_RELEASE_WITH_MCDC = 18,
	/* Each path adds this to the unpacked size, since one byte can cost a table entry. */
	PATH_OVERHEAD = 128,
};

struct unit {
	uint64_t hash;
	uint32_t first_path, paths;
};

/* The state for one binary, except that `listed` collects the functions of all. */
struct mapping_reader {
	struct coverage *coverage;
	VEC(struct mapped_function) listed;
	struct input input; /* Its profile has the binary's names. */
	uint64_t version;   /* the newest of any unit */
	bool big_endian;
	VEC(struct unit) units;
	struct index units_by_hash, listed_by_guid;
	struct buffer path;
	struct function_regions decoded;
};

static bool add_path(struct mapping_reader *r, struct text directory, struct text path)
{
	struct coverage *coverage = r->coverage;
	struct job *job = r->input.job;

	if (r->input.inflate_left < PATH_OVERHEAD + directory.len)
		return job_fail(
			job, PGO_ERR_LIMIT,
			"its paths unpack past the limit of 64 MiB plus 256 times its size");
	r->input.inflate_left -= PATH_OVERHEAD + directory.len;
	if (directory.at && !text_starts_with(path, TEXT("/"))) {
		source_path_join(&r->path, directory, path);
		path = buffer_text(&r->path);
	}
	if (!buffer_ok(&r->path, job) || !names_index_texts(&coverage->paths, job))
		return false;

	uint32_t id = names_find_text(&coverage->paths, path);

	if (id == NONE && (path = arena_copy(&coverage->arena, path)).at)
		id = names_append(&coverage->paths, path, job);
	return (id != NONE && vec_push(&coverage->unit_paths, id)) || job_no_memory(job);
}

static bool read_paths(struct mapping_reader *r, struct cursor *c, uint64_t version)
{
	uint64_t count = cursor_uleb(c), plain_size = cursor_uleb(c), packed_size = cursor_uleb(c);
	struct arena unpacked = { 0 };
	struct text plain, directory = { 0 };
	struct cursor list = *c;

	if (packed_size && read_packed(&r->input, c, packed_size, plain_size, &unpacked, &plain)) {
		list = cursor_over(plain, "a unit's unpacked paths", c->job);
		list.inner = true;
	}
	count = cursor_fit(&list, count, 1, "paths");
	for (size_t i = 0; i < count && cursor_ok(c); i++) {
		struct text path = cursor_bytes(&list, cursor_uleb(&list));

		if (add_path(r, directory, path) && !i && version >= VERSION_DIRECTORY)
			directory = path;
	}
	arena_free(&unpacked);
	return cursor_ok(c);
}

static const struct unit *find_unit(const struct mapping_reader *r, uint64_t hash)
{
	struct index_probe probe = index_probe(&r->units_by_hash, hash_number(hash));

	for (uint32_t id; (id = index_next(&r->units_by_hash, &probe)) != NONE;)
		if (r->units.at[id].hash == hash)
			return &r->units.at[id];
	return NULL;
}

/* The last entry of a section has no padding. */
static void skip_padding(struct cursor *c)
{
	cursor_bytes(c, MIN(-cursor_offset(c) % 8, cursor_left(c)));
}

static bool read_unit(struct mapping_reader *r, struct cursor *c)
{
	uint32_t old_records = cursor_u32(c), size = cursor_u32(c), old_size = cursor_u32(c);
	uint64_t version = (uint64_t)cursor_u32(c) + 1;

	if (!cursor_ok(c))
		return false;
	if (version < OLDEST_VERSION || version > NEWEST_VERSION)
		return job_fail(c->job, PGO_ERR_UNSUPPORTED,
				"its version is %" PRIu64 ", which is too %s: this pgoview reads "
				"versions %d to %d, of LLVM 11 to %d",
				version, version < OLDEST_VERSION ? "old" : "new", OLDEST_VERSION,
				NEWEST_VERSION, NEWEST_LLVM_COV);
	if (old_records || old_size)
		return cursor_fail(c, PGO_ERR_MALFORMED, "a unit's header is damaged");
	r->version = MAX(r->version, version);

	struct cursor list = cursor_take(c, size, "a unit's paths");
	struct unit unit = { guid_of((struct text){ (const char *)list.at, cursor_left(&list) }),
			     (uint32_t)r->coverage->unit_paths.len };

	skip_padding(c);
	if (find_unit(r, unit.hash) || !read_paths(r, &list, version))
		return cursor_ok(c);
	unit.paths = (uint32_t)r->coverage->unit_paths.len - unit.first_path;
	return (index_add(&r->units_by_hash, hash_number(unit.hash), (uint32_t)r->units.len) &&
		vec_push(&r->units, unit)) ||
	       job_no_memory(c->job);
}

/* A unit lists an inline function that it does not use with hash 0 and one empty region. */
static bool is_placeholder(struct mapping_reader *r, const struct mapped_function *function)
{
	return !function->hash &&
	       decode_regions(r->coverage, function, &r->decoded, r->input.job) &&
	       r->decoded.is_placeholder;
}

/* Many units can list one function. The first record that is not a placeholder stands for all. */
static bool list_function(struct mapping_reader *r, const struct mapped_function *function)
{
	struct index_probe probe = index_probe(&r->listed_by_guid, hash_number(function->guid));

	for (uint32_t id; (id = index_next(&r->listed_by_guid, &probe)) != NONE;) {
		if (r->listed.at[id].guid != function->guid)
			continue;
		if (is_placeholder(r, &r->listed.at[id]) && !is_placeholder(r, function))
			r->listed.at[id] = *function;
		return job_ok(r->input.job);
	}
	return (index_add(&r->listed_by_guid, probe.hash, (uint32_t)r->listed.len) &&
		vec_push(&r->listed, *function)) ||
	       job_no_memory(r->input.job);
}

static bool read_function(struct mapping_reader *r, struct cursor *c)
{
	const struct names *names = &r->input.profile->names;
	struct cursor start = *c;
	struct mapped_function function = { .guid = cursor_u64(c), .record = NONE };
	uint32_t size = cursor_u32(c);

	function.hash = cursor_u64(c);

	const struct unit *unit = find_unit(r, cursor_u64(c));
	name_id name = names_find_guid(names, function.guid);

	function.encoded = cursor_bytes(c, size);
	skip_padding(c);
	if (!cursor_ok(c))
		return false;
	if (!unit || name == NONE)
		return cursor_fail(&start, PGO_ERR_MALFORMED,
				   "damaged: a function's %s is not in the binary",
				   unit ? "name" : "list of files");
	function.name = names_text(names, name);
	function.first_unit_path = unit->first_path;
	function.unit_paths = unit->paths;
	return list_function(r, &function);
}

static bool read_entries(struct mapping_reader *r, struct text bytes, const char *section,
			 bool (*read_entry)(struct mapping_reader *, struct cursor *))
{
	struct cursor c = cursor_over(bytes, section, r->input.job);

	c.inner = true;
	c.big_endian = r->big_endian;
	for (size_t i = 0; cursor_left(&c); i++)
		if (!read_entry(r, &c) || !job_tick(c.job, READING, i, 0))
			return false;
	return true;
}

/* The version tells only whether the release is older than 18. Clang also names itself, though in a
 * Rust program it has compiled only the profiling runtime. */
static unsigned release_of(uint64_t version, struct text compilers)
{
	const struct text mark = TEXT("clang version ");
	unsigned least = version < VERSION_MCDC ? 0 : FIRST_RELEASE_WITH_MCDC, found = 0;
	unsigned most = version < VERSION_MCDC ? FIRST_RELEASE_WITH_MCDC - 1 : NEWEST_LLVM_COV;

	if (text_find_text(compilers, TEXT("rustc version ")) < compilers.len)
		return most;
	for (size_t at; (at = text_find_text(compilers, mark)) < compilers.len;) {
		unsigned release = 0;

		compilers = text_from(compilers, at + mark.len);
		for (size_t i = 0; i < MIN(compilers.len, 3) && isdigit((uint8_t)compilers.at[i]);
		     i++)
			release = 10 * release + (unsigned)(compilers.at[i] - '0');
		if (release >= least && (release <= most || least))
			found = MAX(found, release);
	}
	return found ? found : most;
}

static bool read_binary(struct mapping_reader *r, const struct mapping_sections *sections)
{
	const size_t version_at = 3 * sizeof(uint32_t);
	size_t size = sections->units.len + sections->functions.len + sections->names.len;
	struct coverage *coverage = r->coverage;

	if (!(r->input.profile = read_names_section(sections->names, r->input.job)))
		return false;
	r->input.inflate_left = limit_inflated(size);
	coverage->encoded_size += size;
	/* A version is small, so in the other byte order only its last byte is set. */
	r->big_endian = sections->units.len >= version_at + sizeof(uint32_t) &&
			!(load_le32(sections->units.at + version_at) << 8);

	bool ok = read_entries(r, sections->units, "__llvm_covmap", read_unit) &&
		  read_entries(r, sections->functions, "__llvm_covfun", read_function);

	if (!coverage->release)
		coverage->release = release_of(r->version, sections->compilers);
	arena_adopt(&coverage->arena, &r->input.profile->arena);
	profile_free(r->input.profile);
	vec_free(&r->units);
	index_free(&r->units_by_hash);
	index_free(&r->listed_by_guid);
	return ok;
}

static void explain_failure(const char *path, struct job *job)
{
	struct pgo_error cause = job->error;

	if (cause.code == PGO_ERR_NOMEM || cause.code == PGO_ERR_CANCELLED)
		return;
	job->error = (struct pgo_error){ 0 };
	job_set_error(job, cause.code, "cannot read the coverage mapping%s%s: %s",
		      path ? " of " : "", path ? path : "", cause.message);
}

struct coverage *read_coverage_sections(const struct mapping_sections *binaries, size_t count,
					const struct pgo_profile *profile, unsigned release,
					struct job *job)
{
	struct mapping_reader r = { array_new(1, sizeof *r.coverage), .input.job = job };
	size_t done = 0;

	if (!r.coverage) {
		job_no_memory(job);
		return NULL;
	}
	r.coverage->counters = &profile->counts;
	r.coverage->release = release;
	while (done < count && read_binary(&r, &binaries[done]))
		done++;
	if (done < count ||
	    !coverage_add_functions(r.coverage, &profile->names, r.listed.at, r.listed.len, job)) {
		explain_failure(done < count ? binaries[done].path
				: count == 1 ? binaries[0].path
					     : NULL,
				job);
		coverage_free(r.coverage);
		r.coverage = NULL;
	}
	vec_free(&r.listed);
	buffer_free(&r.path);
	function_regions_free(&r.decoded);
	return r.coverage;
}

static struct text section_bytes(struct binary *binary, const char *name)
{
	struct binary_section section;

	return binary_section(binary, name, &section) ? section.bytes : TEXT("");
}

bool binary_has_mapping(struct binary *binary)
{
	return section_bytes(binary, "__llvm_covmap").len > 0;
}

bool has_coverage_mapping(struct binary *binary)
{
	while (binary && !binary_has_mapping(binary))
		binary = binary_next(binary);
	return binary != NULL;
}

struct coverage *read_coverage(struct binary *binary, const struct pgo_profile *profile,
			       unsigned release, struct job *job)
{
	VEC(struct mapping_sections) mapped = { 0 };
	struct coverage *coverage = NULL;

	for (; binary && job_ok(job); binary = binary_next(binary)) {
		struct mapping_sections sections = { binary_path(binary),
						     section_bytes(binary, "__llvm_covmap"),
						     section_bytes(binary, "__llvm_covfun"),
						     program_names_section(binary),
						     section_bytes(binary, ".comment") };

		if (sections.units.len && !vec_push(&mapped, sections))
			job_no_memory(job);
	}
	if (job_ok(job))
		coverage = read_coverage_sections(mapped.at, mapped.len, profile, release, job);
	vec_free(&mapped);
	return coverage;
}
