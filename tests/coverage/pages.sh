#!/bin/bash
# Tests the function page and the list of lines of coverage builds, also with a damaged mapping and
# with failing allocations.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 clang++-22 llvm-{objcopy,cov,profdata}-22 jq
flags=(-w -fprofile-instr-generate -fcoverage-mapping)
need_runtime clang-22 "${flags[@]}"

"$sources/tests/coverage/small_programs.sh" small
srcdir=$sources "$build/tests/coverage/mapping_test" "$work/small"
for program in c cpp; do
	srcdir=$sources "$build/tests/robust/allocation_test" --coverage "$work/small/$program"
done

cp "$sources"/tests/coverage/programs/* .
clang-22 "${flags[@]}" main.c parse.c -o program
LLVM_PROFILE_FILE=run.profraw ./program
llvm-profdata-22 merge run.profraw -o run.profdata
llvm-cov-22 export -format=lcov -instr-profile run.profdata program |
	sed -n '/^SF:.*parse\.c/,/^end/s/^DA://p' | grep -v ',0$' >expected
"$pgoview" lines --binary program run.profraw -n 0 --format json |
	jq -r '.rows[] | select(.name == "parse") | "\(.line),\(.count)"' | sort -n | diff expected - ||
	fail "the lines differ from llvm-cov's"
pass "lines has llvm-cov's counts, without DWARF"

llvm-cov-22 export -instr-profile run.profdata program |
	jq -c '.data[0].functions[] | select(.name == "parse") | .branches[] | select(.[6] == 0) | .[:6]' \
		>expected
"$pgoview" show --binary program run.profraw parse --format json >page.json
jq -c '.rows[] | select(.section == "branches" and (.in_macro | not)) |
	[.line, .column, .end_line, .end_column, .true, .false]' page.json | diff expected - ||
	fail "the branches differ from llvm-cov's"
[[ -s expected && $(jq -c '[.rows[] | select(.section == "not_run") | .line]' page.json) == '[13,23]' ]] ||
	fail 'the code that did not run is not listed'
pass "show has llvm-cov's branches"

llvm-profdata-22 merge -sparse run.profraw -o sparse.profdata
"$pgoview" show --binary program sparse.profdata unused | grep -q '^ *0 .* return x ? CLAMP' ||
	fail 'a function that the profile omits has no lines'

clang++-22 "${flags[@]}" templates.cpp -o other
expect_refusal 'mapping is from another build' lines --binary other run.profraw
sed -i 's/int value = 0;/int value = text ? 0 : 1;/' parse.c
clang-22 "${flags[@]}" main.c parse.c -o changed
"$pgoview" lines --binary changed run.profraw -n 0 --format json >listed 2>warning
grep -q 'hash differs for 1 of' warning || fail 'there is no warning about a changed function'
jq -e '[.rows[].name] | index("main") and (index("parse") | not)' listed >/dev/null ||
	fail 'a changed function has lines'

# The fourth number of a unit's header is its version, less one.
llvm-objcopy-22 --dump-section __llvm_covmap=units program
printf '\11' | dd of=units bs=1 seek=12 conv=notrunc status=none
llvm-objcopy-22 --update-section __llvm_covmap=units program newer
problem='coverage mapping of newer: its version is 10, which is too new'
expect_refusal "$problem" export --to lcov --binary newer run.profraw
expect_refusal "$problem" lines --binary newer run.profraw
"$pgoview" show --binary newer run.profraw parse >page 2>warning
grep -q '11 counters' page || fail 'a newer mapping keeps the profile from opening'
grep -q "warning: .*$problem" warning || fail 'there is no warning about a newer mapping'
pass 'the profile opens with a mapping that is too new'
