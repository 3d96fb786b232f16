#!/usr/bin/env bash
# The spelling of merge's options, its list of inputs and its failure modes.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"

counters f 1 >a
counters f 20 >'b c'
counters f 300 >-d
for spelling in '-o out' -o=out '--o out' '-output out' -output=out '--output out' --output=out; do
	rm -f out
	# shellcheck disable=SC2086 # the spelling is words
	"$pgoview" merge a $spelling 'b c'
	expect_count 21 f export --to text out
done
expect_count 301 f merge -text -instr -sparse=true -j2 -j 1 -num-threads=0 a -- -d
echo "--text a 'b c'" >words
expect_count 21 f merge @words
for option in --gcc -remapping-file --keep-vtable-symbols --memprof-version -r --sparse-x --out; do
	expect_refusal "does not support $option;" merge a "$option=1" -o out
done
expect_refusal 'needs a value' merge a -o
expect_refusal 'takes no value' merge a --text=1
expect_refusal 'takes true or false' merge a --sparse=perhaps
expect_refusal 'any, all or warn' merge a --failure-mode none
expect_refusal 'whole number' merge a -j -1
expect_refusal '13 or later' merge a --llvm 0
expect_refusal 'weight of 1 or more' merge --weighted-input=0,a
expect_refusal 'name the profiles' merge -o out
expect_refusal 'first word' -o out merge a
pass "options have LLVM's spellings, and others are refused by name"

printf '\xef\xbb\xbf# runs\r\n\r\n  a \r\n3,b c' >list
expect_count 61 f merge --text -f list
expect_count 63 f merge --text --input-files - --weighted-input 2,a <list
printf 'a\nx,a\n' >list
expect_refusal 'list: line 2: .*weight' merge -f list
printf 'a\ra\r' >list
expect_refusal 'CR alone' merge -f list
expect_refusal 'binary data' merge -f "$raw"
pass a list of inputs may have weights, comments and any line ending

: >empty.profraw
head -c 200 "$raw" >cut.profraw
printf 'main:10:1\n 1: 10\n' >samples
expect_count 1 f merge --text a empty.profraw
said 'Skipped empty.profraw'
expect_refusal 'cut.profraw: .*cut short.*--failure-mode=all' merge a cut.profraw -o out
expect_count 21 f export --to text out
expect_count 1 f merge --text --failure-mode=all a cut.profraw
expect_refusal 'cut.profraw: .*cut short' merge --failure-mode=all cut.profraw -o out
expect_refusal 'absent: No such file' merge --failure-mode=warn a absent -o out
expect_refusal 'samples: it is a sample profile, unlike a' merge a samples samples -o out
expect_refusal 'but --sample was given' merge --sample a -o out
expect_refusal 'but --instr was given' merge --instr samples -o out
expect_refusal profiled-binary merge "$fixtures/heap/raw-v5-clang22-nopie.memprofraw" -o out
for inputs in empty.profraw '--failure-mode=warn cut.profraw'; do
	# shellcheck disable=SC2086 # they are words
	"$pgoview" merge $inputs -o out 2>error
	[[ $("$pgoview" top out --format csv 2>error | wc -l) == 1 ]] || fail "$inputs gave functions"
done
pass the failure mode decides whether an invalid input stops the merge
