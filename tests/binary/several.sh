#!/usr/bin/env bash
# --binary may be given several times, here for a program and its library.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 llvm-profdata-22
need_runtime clang-22 -fprofile-generate

printf '\n\nint in_library(int n) { return n > 2 ? n * n : n; }\n' >library.c
printf 'int in_library(int);\nint main(int n, char **v) { return in_library(n) - 1; }\n' >main.c

# build FLAG...: builds and runs both, and leaves their profiles in raw/.
build() {
	rm -rf raw
	clang-22 -g -fprofile-generate "$@" -Wl,--build-id -fPIC -shared library.c -o library.so
	clang-22 -g -fprofile-generate "$@" -Wl,--build-id main.c ./library.so -o main
	LLVM_PROFILE_FILE=raw/%m.profraw ./main
}

build
for binaries in 'main library.so' 'library.so main'; do
	read -r first second <<<"$binaries"
	both=(--binary "$first" --binary "$second")
	"$pgoview" tree --by files raw "${both[@]}" >tree.out 2>warnings
	{ grep -q 'library\.c' tree.out && grep -q 'main\.c' tree.out; } || fail "$binaries: a file is missing"
	[[ ! -s warnings ]] || fail "$binaries: $(cat warnings)"
	"$pgoview" names raw "${both[@]}" --format csv >names.out
	(($(wc -l <names.out) == 1)) || fail "$binaries: a function counts as missing"
done
pass 'names and files come from every binary'

expect_refusal 'main.c is not an ELF file' top raw --binary main --binary main.c
pass 'every binary is checked'

build -mllvm -profile-correlate=binary
"$pgoview" top raw --binary main --binary library.so --format csv >top.out
{ grep -q in_library top.out && grep -q main top.out; } || fail 'a correlated function is missing'
pass 'a correlated profile takes its names from the binary that wrote it'

build
clang-22 -fPIC -shared -x c /dev/null -o plain.so
for binaries in 'main library.so' 'plain.so library.so main'; do
	read -r -a all <<<"--binary ${binaries// / --binary }"
	llvm-profdata-22 merge raw -o merged
	"$pgoview" check merged "${all[@]}" --format json >checked || fail "$binaries: check fails"
	grep -q '"rows":\[\]' checked || fail "$binaries: $(cat checked)"
	# Only the library has in_library, so it counts as missing without that.
	! "$pgoview" check merged --binary main >/dev/null || fail 'check passes without the library'
done
pass 'check takes all the binaries as one build'

need_runtime clang-22 -fmemory-profile
printf '#include <stdlib.h>\nvoid *in_library(int n) { return malloc(n); }\n' >heap.c
printf 'void *in_library(int);\nint main(void) { return !in_library(777); }\n' >user.c
memprof=(clang-22 -g -fmemory-profile -fno-omit-frame-pointer '-Wl,--build-id')
"${memprof[@]}" -fPIC -shared heap.c -o heap.so
"${memprof[@]}" user.c ./heap.so -o user
MEMPROF_OPTIONS=log_path=allocations ./user
for binaries in 'user heap.so' 'main heap.so user'; do
	read -r -a all <<<"--binary ${binaries// / --binary }"
	"$pgoview" export --to folded allocations.* "${all[@]}" >stacks 2>/dev/null
	grep -qx 'main;in_library 777' stacks || fail "$binaries: $(cat stacks)"
done
expect_refusal 'none of the binaries' allocs allocations.* --binary main --binary library.so
pass 'a raw heap profile gets frames from the program and its library'
