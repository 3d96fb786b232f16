#!/usr/bin/env bash
# However a program is instrumented, the count of each hot loop stands within that loop.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-14 clang-22 llvm-cov-22 llvm-profdata-22 python3
need_runtime clang-14 -fprofile-generate
need_runtime clang-22 -fprofile-generate
cp "$fixtures"/source/loops.{c,inc} .

if ! has_capstone; then
	clang-22 -g -fprofile-generate loops.c -o loops
	LLVM_PROFILE_FILE=raw ./loops >/dev/null
	expect_refusal 'built without Capstone' lines raw --binary loops
	pass 'a build without Capstone says so'
	exit
fi

# check COMPILER FLAG...
check() {
	"$@" loops.c -o loops
	LLVM_PROFILE_FILE=raw ./loops >/dev/null
	python3 "$sources/tests/lines/check_loops.py" "$pgoview" raw loops
	pass "$*"
}

check clang-14 -O2 -g -fprofile-generate
check clang-22 -O0 -g -fprofile-generate
check clang-22 -O2 -g -fprofile-instr-generate
check clang-22 -O2 -g -fprofile-generate -fprofile-update=atomic
check clang-22 -O2 -g -gsplit-dwarf -fprofile-generate
check clang-22 -O2 -g -fprofile-generate

call=$(grep -n 'sum = nested_loop' loops.c | cut -d: -f1)
"$pgoview" show raw nested_loop --binary loops >page
grep -qE " $call +main$" page || fail "the caller is not on line $call: $(<page)"
pass 'a caller has the line of its call'

# The inlined loop is in digits_of(), which starts 11 lines above calling_loop().
"$pgoview" show raw raw calling_loop --binary loops >compared 2>/dev/null
grep -qE '^-[5-7] .*(while \(n\)|n /= 10|digits\+\+)' compared || fail "$(<compared)"
pass 'a comparison shows an inlined loop, with a negative offset'

clang-22 -fprofile-instr-generate -fcoverage-mapping loops.c -o covered
LLVM_PROFILE_FILE=covered.raw ./covered >/dev/null
llvm-profdata-22 merge covered.raw -o covered.indexed
llvm-cov-22 export -format=lcov covered -instr-profile covered.indexed >lcov
python3 "$sources/tests/lines/score_lines.py" "$pgoview" raw loops lcov >score
grep -q '"well_placed": 1.0}' score || fail "a count is on a line that ran less often: $(<score)"
pass 'llvm-cov agrees that the lines ran that often'

llvm-profdata-22 merge raw raw -o indexed
python3 "$sources/tests/lines/check_loops.py" "$pgoview" indexed loops
pass 'a merged profile'

check clang-22 -O2 -g -fprofile-use=indexed -fcs-profile-generate

cat >zero.c <<'END'
#include <stdlib.h>
int main(int count, char **arguments)
{
	if (count > 1)
		return atoi(arguments[1]);
	return 0;
}
END
clang-22 -g -fprofile-instr-generate zero.c -o zero
LLVM_PROFILE_FILE=raw ./zero
"$pgoview" show raw main --binary zero >page
grep -qE '^ +5 +return atoi' page || fail "a sum of 0 is not left blank: $(<page)"
"$pgoview" show raw main --binary zero --format json | grep -q '"source","count":0,' ||
	fail 'JSON lacks the sum of 0'
"$pgoview" show raw raw main --binary zero >page 2>/dev/null
grep -q '^Lines' page || fail "the comparison has no lines: $(<page)"
! grep -q 'return atoi' page || fail "the comparison has a line whose sum is 0: $(<page)"
pass 'people see no count where the counters of a line add up to 0'
