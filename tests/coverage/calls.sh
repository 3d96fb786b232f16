#!/bin/bash
# A call in a loop that the optimiser has unrolled or rotated still has its region's exact count.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 jq
flags=(-O2 -g -fprofile-instr-generate -fcoverage-mapping)
need_runtime clang-22 "${flags[@]}"

cat >loops.c <<'END'
#include <stdlib.h>
#define SOMETIMES(i) ((i) % 8 ? abs(i) : step(i))
volatile int sink;
__attribute__((noinline, no_profile_instrument_function)) int step(int i)
{
	if (i > 1000000)
		exit(1);
	return sink = i;
}
static inline int mix(int i) { return i % 3 ? i * 7 : i + 1; }
int main(int argc, char **argv)
{
	int total = 0;
#pragma unroll 4
	for (int i = 0; i < 1001 * argc; i++) {
		total += mix(i);
		if (i % 2)
			total += step(i);
		total += SOMETIMES(i);
	}
	return total == 0;
}
END
clang-22 "${flags[@]}" loops.c -o loops
LLVM_PROFILE_FILE=run.profraw ./loops
"$pgoview" calls --binary loops run.profraw --format json >calls.json

# expect LINE FILTER: the one call on the line passes jq's filter.
expect() {
	jq -e "[.rows[] | select(.caller == \"main\" and .line == $1)] | length == 1 and (.[0] | $2)" \
		calls.json >/dev/null || fail "the call on line $1 is not: $2"
}

expect 16 '.count == 1001 and .exact'
expect 18 '.count == 500 and .exact'
expect 19 '.count == 126 or (.exact | not)'
pass 'calls have the counts of their regions, but not that of the macro around them'
