#!/usr/bin/env bash
# --binary may be given several times, here for a program and its library.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22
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
	"$pgoview" tree --by files raw "${both[@]}" >tree 2>warnings
	{ grep -q 'library\.c' tree && grep -q 'main\.c' tree; } || fail "$binaries: a file is missing"
	[[ ! -s warnings ]] || fail "$binaries: $(cat warnings)"
	"$pgoview" names raw "${both[@]}" --format csv >names
	(($(wc -l <names) == 1)) || fail "$binaries: a function counts as missing"
done
pass 'names and files come from every binary'

expect_refusal 'main.c is not an ELF file' top raw --binary main --binary main.c
pass 'every binary is checked'

build -mllvm -profile-correlate=binary
"$pgoview" top raw --binary main --binary library.so --format csv >top
{ grep -q in_library top && grep -q main top; } || fail 'a correlated function is missing'
pass 'a correlated profile takes its names from the binary that wrote it'
