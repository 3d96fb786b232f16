#!/usr/bin/env bash
# Unusual files from other tools open as they do in LLVM, or get a message that names the cause.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need llvm-profdata-22 clang-22
need_runtime clang-22 -fprofile-instr-generate
cp "$sources"/tests/interop/cases/* "$fixtures"/samples/{short-tail.gcov,two-name-tables.prof} .

# says PATTERN ARGUMENT...: pgoview succeeds, and its output or a note matches.
says() {
	"$pgoview" "${@:2}" >out 2>&1 || fail "pgoview ${*:2}: $(<out)"
	grep -q -e "$1" out || fail "pgoview ${*:2} does not say $1: $(<out)"
}

llvm_text() {
	llvm-profdata-22 merge --sample --text "$1" -o -
}

expect_refusal 'no records; the linker probably discarded __llvm_prf_data' \
	top records-discarded.profraw
expect_refusal 'no counters; .* objects from different LLVM releases' top mixed-compilers.profraw
expect_refusal 'not where the header says; suspect the run-time library' top padded-sections.profraw
pass 'raw files from faulty builds'

# An unused function's name stays in the file, although no record was lost.
echo 'static int unused(void) { return 1; } int main(void) { return 0; }' >covered.c
clang-22 -g -fprofile-instr-generate -fcoverage-mapping -mllvm -profile-correlate=debug-info \
	covered.c -o covered
LLVM_PROFILE_FILE=covered.profraw ./covered
expect_refusal 'name the unstripped program with --binary' top covered.profraw
if has_libdw; then says ' main$' top covered.profraw --binary covered; fi
pass 'a correlated file with names'

for file in short-tail.gcov aliases.gcov two-name-tables.prof; do
	"$pgoview" export --to text $file | diff <(llvm_text $file) -
done
says 'Aliases may count twice' top aliases.gcov
# The two constructors and `work` have 2,000 each, and here only the constructors are alike.
says 'Aliases may count twice: 33.3% of the weight, in 1 function,' top short-tail.gcov
"$pgoview" top "$fixtures/samples/tiny-gcov-v2.afdo" >out 2>&1
if grep Aliases out; then fail 'a file without aliases got the warning'; fi
pass 'GCC AutoFDO files, and two name tables'

# A compiler keeps 16 bits of an offset.
"$pgoview" export --to extbinary negative-offset.prof -o exported
llvm_text exported | diff <(sed 's/:-1 /:65535 /' negative-offset.prof) -
pass 'a negative offset in a context'

expect_refusal '1 context with an offset above 65535' export --to extbinary wide-context.prof -o new
says 'above 65535' export --to extbinary --lossy wide-context.prof -o exported
llvm_text exported | diff <(tail -n 2 wide-context.prof) -
expect_refusal '1 line with an offset above 65535' export --to extbinary wide-vtable.prof -o new
says 'above 65535' export --to extbinary --lossy wide-vtable.prof -o exported
llvm_text exported | diff <(head -n 2 wide-vtable.prof) -
says 'LLVM will refuse the 1 offset' export --to text wide-vtable.prof
printf 'main:5:1\n 70000: inlined:5\n  1: 5\n' >wide-site.prof
says 'LLVM will refuse the 1 offset' export --to text wide-site.prof
pass 'offsets above 65535'

llvm-profdata-22 merge --sample --text --split-layout "$fixtures/samples/tiny.txt" -o split.txt
for file in "$fixtures/samples/tiny-split.prof" split.txt; do
	says 'note: the split layout is dropped' export --to extbinary "$file" -o exported
done
says 'note: LLVM 13 cannot read the checksums' export --to text --llvm 13 \
	"$fixtures/samples/tiny-probe.txt"
expect_refusal 'would count twice' export --to text --llvm 13 \
	"$fixtures/samples/cs-preinlined-dup-zlib.prof"
pass 'notes on what an export drops'

inline_marks() {
	llvm-profdata-22 show --memory "$1" | grep -o 'IsInlineFrame: [a-z]*' | sort | uniq -c
}

for words in yes/no Y/N On/OFF; do
	sed "s/: true/: ${words%/*}/; s/: false/: ${words#*/}/" "$fixtures/source/collatz.yaml" >flags.yaml
	llvm-profdata-22 merge flags.yaml -o theirs
	"$pgoview" export --to indexed --lossy flags.yaml -o ours
	inline_marks theirs >expected
	(($(wc -l <expected) == 2)) || fail 'the file lacks one of the two values'
	inline_marks ours | diff expected -
done
sed 's/: false/: never/' "$fixtures/source/collatz.yaml" >flags.yaml
expect_refusal 'neither true nor false' top flags.yaml
pass 'booleans in YAML'

printf '1 main 1a 1 work/a.c/1 0 0 12\n1 main 2f 1 main 10 3 7\n' >branches.fdata
printf 'no_lbr cycles:u:\n1 main 1a 12\n' >samples.fdata
{ echo boltedcollection && cat branches.fdata; } >bolted.fdata
for file in *.fdata; do
	expect_refusal "not a profile .* BOLT's .fdata" top "$file"
done
pass "BOLT's files"

mkdir runs
cp "$fixtures"/counters/raw-v{7,8,10}-32bit.profraw runs
says 'Raw versions  *7 (LLVM 13), 8 (LLVM 14 to 17), 10 (' info runs
pass 'a directory of several raw versions'
