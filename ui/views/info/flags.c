/* A profile's flags, in plain words. */
#include "ui/views/info/info.h"

struct flag {
	unsigned mask, value;
	const char *id, *words;
};

#define SET(flag) flag, flag

static const struct flag counter_flags[] = {
	{ SET(COUNTERS_IR), "ir", "IR-level instrumentation" },
	{ COUNTERS_IR, 0, "front-end", "front-end instrumentation: counter 0 is the entry count" },
	{ SET(COUNTERS_ENTRY_FIRST), "entry-first", "entry first: counter 0 is the entry count" },
	{ COUNTERS_IR | COUNTERS_ENTRY_FIRST | COUNTERS_COVERAGE, COUNTERS_IR, "edge-counts",
	  "counters lie on edges: counter 0 is not a call count" },
	{ SET(COUNTERS_LOOP_ENTRIES), "loop-entries", "loop entries are counted" },
	{ SET(COUNTERS_CONTEXT_SENSITIVE), "context-sensitive",
	  "context-sensitive: a second set of counts, after inlining" },
	{ COUNTERS_COVERAGE | COUNTERS_ENTRY_ONLY, COUNTERS_COVERAGE, "block-coverage",
	  "coverage: whether each block ran, not how often" },
	{ SET(COUNTERS_ENTRY_ONLY), "entry-coverage",
	  "coverage: whether each function ran, not how often" },
	{ SET(COUNTERS_CORRELATED), "correlated", "names and hashes came from the binary" },
	{ SET(COUNTERS_TEMPORAL), "temporal", "temporal: records the order of first calls" },
	{ SET(COUNTERS_MEMPROF), "memprof", "has a heap (MemProf) section" },
};

static const struct flag sample_flags[] = {
	{ SAMPLES_PROBES, 0, "lines", "line-based: offsets count from a function's first line" },
	{ SET(SAMPLES_PROBES), "probes", "probe-based: offsets are probe ids, not lines" },
	{ SET(SAMPLES_CONTEXT_SENSITIVE), "context-sensitive",
	  "context-sensitive: one record for each calling context" },
	{ SET(SAMPLES_PREINLINED), "pre-inlined",
	  "pre-inlined: it tells the compiler what to inline" },
	{ SET(SAMPLES_PARTIAL), "partial", "partial: a missing function is not taken to be cold" },
	{ SET(SAMPLES_FLOW_SENSITIVE), "flow-sensitive", "flow-sensitive discriminators" },
	{ SET(SAMPLES_MD5), "md5", "names are stored as MD5 hashes" },
	{ SET(SAMPLES_COMPRESSED), "compressed", "compressed with zlib" },
};

static void add_flags(const struct info *info, unsigned bits, const struct flag *flags,
		      size_t count, struct buffer *ids)
{
	for (size_t i = 0; i < count; i++) {
		if ((bits & flags[i].mask) != flags[i].value)
			continue;
		info_fact(info, NULL, ids->len ? "" : "Flags", UNIT_TEXT,
			  cell_text(text_of(flags[i].words)));
		buffer_printf(ids, "%s%s", ids->len ? ", " : "", flags[i].id);
	}
}

void info_add_flags(const struct info *info)
{
	const struct pgo_profile *profile = info->profile;
	enum data_id first = profile_first_data(profile);
	struct buffer ids = { 0 };

	/* A file with only heap data has the front end's flags, and they mean nothing. */
	if (profile_counters(profile, first))
		add_flags(info, profile->counter_flags, counter_flags, COUNT_OF(counter_flags),
			  &ids);
	else if (first == DATA_SAMPLES)
		add_flags(info, profile->samples.flags, sample_flags, COUNT_OF(sample_flags), &ids);
	buffer_ok(&ids, info->document->job);
	info_fact(info, "flags", NULL, UNIT_TEXT, cell_text(buffer_text(&ids)));
	buffer_free(&ids);
}
