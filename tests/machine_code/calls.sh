#!/bin/bash
# Compares the calls that pgoview finds in machine code with those that the program counted itself.
# shellcheck disable=SC2016 # the quoted text is for jq
# shellcheck source=tests/machine_code/tally.sh
. "${srcdir:-.}/tests/machine_code/tally.sh"

if ! has_libdw || ! has_capstone; then
	expect_refusal 'built without' lines "$fixtures/counters/v13-ir.profdata" --binary "$pgoview"
	pass 'a build that cannot read machine code says so'
	exit
fi
need clang-14 clang-19 clang-22 clang++-22 ld.lld-22 llvm-profdata-22 jq strip
need_runtime clang-14 -fprofile-generate
need_runtime clang-19 -fprofile-generate
need_runtime clang-22 -fprofile-generate

# build NAME COMPILER FLAG...
build() {
	local name=$1 compiler=$2
	shift 2
	"$compiler" -O2 -g "$@" "$source" -o "$name"
	run "./$name"
}

build plain clang-22 -fprofile-generate
check 'a position-independent program' run.profraw plain
expect 'an indirect call is exact' 'any(.pair == "through_pointer odd" and .exact)' pairs.json
expect 'a call names the frame that was inlined, and its line' \
	--argjson line "$(line_of 'the guest calls')" \
	'.rows | any(.host == "host" and (.caller | endswith("guest")) and .line == $line)' calls.json
expect 'an inlined frame has a count and a line' --argjson line "$(line_of 'the host inlines')" \
	'.rows | any(.how == "inlined" and .host == "host" and .count == 500 and .line == $line)' \
	calls.json

"$pgoview" top run.profraw --binary plain --sort calls --format json --limit 0 >top.json
expect 'a call count is the sum of the calls' --slurpfile tally tally.json \
	'[.rows[] | select(.name == "search") | .calls, .calls_exact] ==
		[$tally[0] | ."main search" + ."dispatch search", true]' top.json
expect 'every function has a call count' '.rows | all(.calls != null)' top.json
expect 'the weight lies under main' \
	'.weight as $all | .rows | any(.name == "main" and .inclusive >= 0.99 * $all)' top.json
"$pgoview" top run.profraw --binary plain --fold '^leaf$' --format json --limit 0 >folded.json
expect "a folded function's weight goes to its callers" -s \
	'map(.rows | map({key: .name, value: .self}) | from_entries) |
		(.[1].leaf // 0) == 0 and .[1].counted_loop > .[0].counted_loop' top.json folded.json
"$pgoview" lines run.profraw --binary plain --format json --limit 0 >lines.json
expect 'the count of a hot loop stands within that loop' \
	--argjson first "$(line_of 'hot loop starts')" --argjson last "$(line_of 'hot loop ends')" \
	'.rows[0] | .count >= 1000000 and .line >= $first and .line <= $last' lines.json
pass 'frames, call counts and lines'

llvm-profdata-22 merge run.profraw -o first.profdata
strip --strip-debug plain -o no-dwarf
check 'an indexed profile, and no DWARF' first.profdata no-dwarf
strip plain -o stripped
check 'no symbols' first.profdata stripped
run ./plain early
check 'a run that ends by exit()' run.profraw plain
"$pgoview" tree first.profdata first.profdata --binary plain --by calls --format json --limit 0 \
	>tree.json
expect 'the roots without weight come last in a compared call tree' \
	'[.rows[] | select(.depth == 0) | .name] | index("main") < index("unused")' tree.json
pass 'two call trees are compared'

build unoptimised clang-19 -fprofile-generate -O0
check 'LLVM 19 without optimisation' run.profraw unoptimised
build protected clang-22 -fprofile-generate -O3 -fstack-protector-all -fno-plt
check '-O3 and the stack protector' run.profraw protected
build old clang-14 -fprofile-generate -fno-pie -no-pie -fprofile-update=atomic
check 'LLVM 14, fixed addresses and atomic counters' run.profraw old
build exceptions clang++-22 -x c++ -fprofile-generate -flto -fuse-ld=lld
check 'exceptions and LTO' run.profraw exceptions
build front-end clang-22 -fprofile-instr-generate
check 'front-end counters' run.profraw front-end 0.98
expect 'calls through a pointer are estimated' \
	'any(.pair == "through_pointer odd" and .found > 600 and (.exact | not))' pairs.json
build sensitive clang-22 -fprofile-use=first.profdata -fcs-profile-generate
check 'context-sensitive counters' run.profraw sensitive
build relocated clang-22 -fprofile-generate -mllvm -runtime-counter-relocation
check 'counters that continuous mode can move' run.profraw relocated

clang-22 -O2 -g -fprofile-generate -fPIC -shared "$source" -o libtally.so
clang-22 libtally.so -Wl,-rpath,"$work" -o launcher
run ./launcher
check 'a shared object' run.profraw libtally.so
