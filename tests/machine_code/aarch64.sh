#!/bin/bash
# Runs tally.c for AArch64 under qemu-user. Its calls must be those that it counted itself, and its
# calls and lines must be those of the same source built for this processor.
# shellcheck disable=SC2016 # the quoted text is for jq
# shellcheck source=tests/machine_code/tally.sh
. "${srcdir:-.}/tests/machine_code/tally.sh"
need clang-22 ld.lld-22 llvm-strip-22 llvm-nm-22 aarch64-linux-gnu-ld qemu-aarch64 jq

runtime=${AARCH64_PROFILE_RUNTIME:-$(clang-22 -print-resource-dir)/lib/linux/libclang_rt.profile-aarch64.a}
[[ -f $runtime ]] || skip 'AARCH64_PROFILE_RUNTIME must name the profile runtime; see .ci/run'
qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)

# cross FILE FLAG...
cross() {
	clang-22 --target=aarch64-linux-gnu -O2 -g "${@:2}" -x none -noprofilelib \
		-u __llvm_profile_runtime "$runtime" -o "$1"
}

# build NAME FLAG...
build() {
	cross "$@" "$source"
	run "${qemu[@]}" "./$1"
}

has_symbol() {
	llvm-nm-22 "$1" >symbols
	grep -q "$2" symbols || fail "$1 has no $2, so it tests nothing"
}

# report PROGRAM: writes the lines to PROGRAM.lines, and the exact calls to PROGRAM.calls.
report() {
	"$pgoview" lines run.profraw --binary "$1" --format json --limit 0 >"$1.lines"
	"$pgoview" calls run.profraw --binary "$1" --format json --limit 0 |
		jq '[.rows[] | select(.how != "inlined")] | group_by([.host, .callee]) |
			map(select(all(.exact)) |
				{key: "\(.[0].host) \(.[0].callee)", value: map(.count) | add}) |
			from_entries' >"$1.calls"
}

clang-22 -O2 -g -fprofile-generate "$source" -o native
run ./native
report native
build plain -fprofile-generate
check 'a position-independent program' run.profraw plain
report plain
expect 'the exact calls are those of the other processor' --slurpfile native native.calls \
	'to_entries | map(select($native[0][.key])) |
		length >= 25 and all(.value == $native[0][.key])' plain.calls
expect '95% of the weight has a line' '[.rows[] | select(.line) | .share] | add >= 0.95' plain.lines
expect 'the hottest line is in the hot loop, with the count of the other processor' \
	--slurpfile native native.lines \
	--argjson first "$(line_of 'hot loop starts')" --argjson last "$(line_of 'hot loop ends')" \
	'.rows[0] | .count == $native[0].rows[0].count and .line >= $first and .line <= $last' \
	plain.lines
pass 'the calls and lines of both processors agree'

build outline -fprofile-generate -fprofile-update=atomic -moutline-atomics -fno-pie -no-pie
has_symbol outline __aarch64_ldadd8
llvm-strip-22 --wildcard --strip-symbol='__aarch64_*' outline
check 'fixed addresses, and outline atomics without their symbols' run.profraw outline
build exclusive -fprofile-generate -fprofile-update=atomic -mno-outline-atomics -fuse-ld=lld-22
check 'exclusive loads and stores, and relaxed addresses' run.profraw exclusive
build armv9 -fprofile-generate -fprofile-update=atomic -march=armv9-a -mbranch-protection=standard
check 'atomic instructions, pointer authentication and SVE' run.profraw armv9
build exceptions -fprofile-generate -flto -fuse-ld=lld-22 -lstdc++ -x c++
check 'exceptions and LTO' run.profraw exceptions
build front-end -fprofile-instr-generate
check 'front-end counters' run.profraw front-end 0.97
build small -fprofile-generate -Oz
has_symbol small OUTLINED_FUNCTION
check 'outlined functions' run.profraw small

# Each of the two functions is out of a branch's reach from the rest.
far=(-fprofile-generate -ffunction-sections
	'-Wl,--section-start=.far=0x10000000,--section-start=.farther=0x20000000')
sed -e 's/^FUNCTION int leaf/__attribute__((section(".far"))) &/' \
	-e 's/^FUNCTION int search/__attribute__((section(".farther"))) &/' "$source" >far.c
for linker in lld-22 bfd; do
	cross far "${far[@]}" -fuse-ld=$linker far.c
	has_symbol far '__AArch64ADRPThunk_leaf\|__leaf_veneer'
	run "${qemu[@]}" ./far
	check "the veneers of ld.$linker" run.profraw far
done

sed 's/^static volatile int sink/static _Thread_local volatile int sink/' "$source" >library.c
grep -q _Thread_local library.c
cross library.so -fprofile-generate -fPIC -shared library.c
clang-22 --target=aarch64-linux-gnu ./library.so -o uses-library
run "${qemu[@]}" ./uses-library
check 'a shared object, with the PLT and thread-local variables' run.profraw library.so
