#!/usr/bin/env bash
# Each option of merge gives what llvm-profdata gives, on fresh runs of real programs.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"
need clang-{14,19,22} clang++-22 llvm-profdata-22
for release in 14 19 22; do
	need_runtime clang-$release -fprofile-generate
done

cat >work.c <<'END'
#include <stdlib.h>
#include <string.h>

char bytes[600];
unsigned never(unsigned x) { return x + 1; }
static unsigned twice(unsigned x) { return 2 * x; }
static unsigned square(unsigned x) { return x * x; }
unsigned (*steps[])(unsigned) = { twice, square, (unsigned (*)(unsigned))abs };

/* With this many branches, the front end's hash is a digest. */
#define TEST(n) if (x % n == 1 && x > n) sum += n;
unsigned branches(unsigned x) { unsigned sum = 0; TEST(2) TEST(3) TEST(5) TEST(7) TEST(9) return sum; }

int main(int argc, char **argv)
{
	unsigned rounds = atoi(argv[1]), sum = 0;

	for (unsigned i = 0; i < rounds; i++) {
		sum += steps[(i % 7 == 0) + (i % 49 == 0)](i) + branches(i);
		if (i % 3 == 0 && i > 4)
			memset(bytes, sum, i % 5 ? 4 : rounds % 500);
	}
	return sum == 1;
}
END

# runs DIRECTORY COMPILER ARGUMENT...: build DIRECTORY.exe and run it four times.
runs() {
	local directory=$1 rounds
	"${@:2}" -O1 -o "$directory.exe"
	for rounds in 100 2030 30400 4; do
		LLVM_PROFILE_FILE=$directory/$rounds.profraw "./$directory.exe" $rounds
	done
}

# alike ARGUMENT...: both tools write the same text, and binary files that hold the same.
alike() {
	llvm-profdata-22 merge -j 1 "$@" --text -o theirs 2>/dev/null
	"$pgoview" merge "$@" --text -o ours 2>error
	diff theirs ours || fail "merge --text $*"
	llvm-profdata-22 merge -j 1 "$@" -o theirs 2>/dev/null
	"$pgoview" merge "$@" -o ours 2>error
	for side in theirs ours; do
		llvm-profdata-22 merge --text ${kind:+"$kind"} $side -o $side.txt 2>/dev/null
		llvm-profdata-22 show --detailed-summary ${kind:+"$kind"} $side >>$side.txt
	done
	diff theirs.txt ours.txt || fail "merge $*"
}

runs ir clang-22 -fprofile-generate work.c
printf '%s\n' ir/4.profraw 7,ir/100.profraw 2,ir/2030.profraw >list
alike ir
alike -j 2 --binary ir/*
# llvm-profdata forgets the weight of a value that is new to its site, so here none is.
alike --extbinary --instr ir --weighted-input=5,ir/30400.profraw -f list
llvm-profdata-22 merge --text ir/100.profraw ir/30400.profraw ir/30400.profraw >theirs
"$pgoview" merge --text ir/100.profraw --weighted-input=2,ir/30400.profraw 2>error | diff theirs -
alike --sparse ir
alike --function '^(main|never)$' ir
alike --function 'work.c;' --no-function 'tw[[:alpha:]]+' ir
alike --weighted-input=3,"$fixtures/counters/v13-cs.profdata" --sparse
alike --sparse "$fixtures/counters/v13-two-hashes.profdata"
pass counters, weights and filters

"$pgoview" merge ir -o ir.profdata
runs cs clang-22 -fprofile-use=ir.profdata -fcs-profile-generate work.c
alike cs ir.profdata
runs mcdc clang-22 -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc work.c
alike -sparse mcdc
pass context-sensitive counters and MC/DC bitmaps

cat >shape.h <<'END'
struct Shape { virtual int area(int x) { return x * x; } };
inline int shared(int x) { return x % 3 ? x : 1; }
int measure(Shape *shape, int (*step)(int), int x);
END
cat >library.cpp <<'END'
#include "shape.h"
int (*own)(int) = shared;
static int local(int x) { return -x; }
int measure(Shape *shape, int (*step)(int), int x) { return shape->area(x) + (x % 5 ? step : x % 2 ? own : local)(x); }
END
cat >host.cpp <<'END'
#include "shape.h"
extern "C" int atoi(const char *);
int main(int, char **argv) { Shape s; for (int i = atoi(argv[1]); i; i--) measure(&s, shared, i); }
END
clang++-22 -fprofile-generate -fPIC -shared library.cpp -o library.so
runs modules clang++-22 -fprofile-generate host.cpp "$work/library.so"
alike modules
pass a program with a shared library

runs traces clang-22 -fprofile-generate -mllvm -pgo-temporal-instrumentation work.c
alike traces/* --weighted-input=3,traces/4.profraw
alike traces/* --temporal-profile-max-trace-length=2
alike traces/* --temporal-profile-max-trace-length=0
alike traces/* --temporal-profile-trace-reservoir-size=0
"$pgoview" merge --text traces --temporal-profile-trace-reservoir-size 3 2>error |
	grep -A3 'Num Temporal' | grep -v '#' | xargs | grep -x '3 4' >/dev/null
pass temporal traces

runs dwarf clang-22 -g -fprofile-generate -mllvm -profile-correlate=debug-info -mllvm -disable-vp work.c
runs sections clang-22 -fprofile-instr-generate -mllvm -profile-correlate=binary work.c
if has_libdw; then
	alike dwarf --debug-info dwarf.exe
	alike sections --binary-file=sections.exe
else
	expect_refusal elfutils merge dwarf --debug-info dwarf.exe -o ours
fi
expect_refusal 'for merge: --debug-info, --binary-file' merge dwarf -o ours
pass correlated files

samples=$fixtures/samples
kind=--sample
alike --sample "$samples/tiny.txt" --weighted-input=4,"$samples/tiny-ext.prof"
alike --sample --binary "$samples/diff-base.prof" "$samples/diff-new.prof" --no-function '^_ZNSt'
alike --sample --compress-all-sections "$samples/tiny-probe.txt" "$samples/tiny-probe.prof"
alike --sample --use-md5 "$samples/tiny.txt"
alike --sample "$samples/tiny-cs.txt" --function '^main:[0-9.]+ @ '
alike --sample "$samples/tiny-md5.prof" --use-md5 --function main
kind=
pass sample profiles

# Byte 711 is the top of the first counter.
{ head -c 711 "$raw" && printf p && tail -c +713 "$raw"; } >wild.profraw
head -c 200 "$raw" >cut.profraw
: >empty.profraw
cp "$raw" sound.profraw
cp "$sources/tests/check/cases/wild-counter.proftext" "$sources"/tests/merge/two-shapes/* .
for inputs in wild.profraw {wild,cut,empty}'.profraw sound.profraw' {wild,empty}'.profraw cut.profraw' \
	wild-counter.proftext 'a.proftext b.proftext'; do
	for mode in any all warn; do
		read -ra words <<<"merge --text --failure-mode=$mode $inputs"
		llvm-profdata-22 "${words[@]}" >theirs 2>/dev/null || echo stopped >theirs
		"$pgoview" "${words[@]}" >ours 2>error || echo stopped >ours
		# pgoview gives an empty profile a header, so that it is not an empty file.
		diff -I '^:fe$' theirs ours || fail "${words[*]}"
	done
done
expect_refusal 'function negate .* in wild.profraw.*--lossy' merge wild.profraw sound.profraw -o ours
expect_count 200 spin merge --text --lossy wild.profraw sound.profraw
pass it goes on or stops where llvm-profdata does

# LLVM 3.9 reads indexed version 4, and LLVM 10 reads 5. Both write the layout of 7.
for old in 4:raw-v4-clang9 5:raw-v5-rustc151; do
	"$pgoview" merge "$fixtures/counters/${old#*:}.profraw" -o ours
	(($(od -An -tu1 -j 8 -N 1 ours) == ${old%:*})) || fail "${old#*:} gives another version"
	"$pgoview" merge --text "$fixtures/counters/${old#*:}.profraw" -o ours.txt
	llvm-profdata-22 merge --text ours | diff - ours.txt
done
pass raw files of old compilers give an old version

# These are the commands of CPython's Makefile, cargo-pgo and cargo-llvm-cov.
for release in 14 19 22; do
	runs "fe$release" "clang-$release" -fprofile-instr-generate work.c
	for run in "fe$release"/*; do
		cp "$run" "code-$(basename "$run" .profraw).profclangr"
	done
	"$pgoview" merge -output=code.profclangd ./*.profclangr 2>error
	"clang-$release" -O2 -Werror -Wprofile-instr-unprofiled -Wprofile-instr-missing \
		-fprofile-instr-use=code.profclangd -S -emit-llvm work.c -o - | grep branch_weights >/dev/null
done
"$pgoview" merge -o ir/merged.profdata ir
clang-22 -O1 -Werror -fprofile-use=ir/merged.profdata -S -emit-llvm work.c -o - | grep '"VP"' >/dev/null
printf '%s\n' "$work"/mcdc/* >work-profraw-list
alike -sparse -f work-profraw-list -failure-mode=all -num-threads=2
pass the compiler that wrote the raw files accepts the result
