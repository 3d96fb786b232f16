#include "formats/counters/releases.h"

#include "formats/counters/layout.h"

static const struct {
	unsigned first_release; /* 0 before the versions that are written */
	const char *writers;
} indexed_versions[INDEXED_NEWEST + 1] = {
	[1] = { 0, "LLVM 3.5" },       [2] = { 0, "LLVM 3.6 and 3.7" },
	[3] = { 0, "LLVM 3.8" },       [4] = { 0, "LLVM 3.9 to 5" },
	[5] = { 0, "LLVM 6 to 10" },   [6] = { 0, "LLVM 11" },
	[7] = { 12, "LLVM 12 to 14" }, [8] = { 15, "LLVM 15" },
	[9] = { 16, "LLVM 16" },       [10] = { 17, "LLVM 17" },
	[11] = { 18, "LLVM 18" },      [12] = { 19, "LLVM 19 to 21" },
	[13] = { 22, "LLVM 22" },      [14] = { 23, "LLVM 23" },
};

const char *indexed_writers(unsigned version)
{
	return indexed_versions[version].writers;
}

unsigned indexed_version_of_release(unsigned release)
{
	unsigned version = INDEXED_NEWEST;

	while (indexed_versions[version].first_release > release)
		version--;
	return version;
}
