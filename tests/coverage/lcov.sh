#!/bin/bash
# Compares `export --to lcov` with llvm-cov's export, byte for byte.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

releases=(14 19 22)
flags=(-w -fprofile-instr-generate -fcoverage-mapping)
need rustc clang++-{14,19,22} llvm-{cov,profdata}-{14,19,22}
rust_release=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
need llvm-{cov,profdata}-"$rust_release"
for release in "${releases[@]}"; do
	need_runtime "clang-$release" "${flags[@]}"
done
cp "$sources"/tests/coverage/programs/* .

# run RELEASE PROGRAM...: writes their raw profiles to runs/, and the merged one to merged.profdata.
run() {
	local program
	rm -rf runs
	for program in "${@:2}"; do
		LLVM_PROFILE_FILE=runs/%p-%m.profraw "./$program"
	done
	"llvm-profdata-$1" merge runs -o merged.profdata
}

# compare WHAT RELEASE BINARY... [-- ARGUMENT...]: the arguments default to the folder of raw profiles.
compare() {
	local what=$1 release=$2 theirs=("$3") ours=(--binary "$3")
	shift 3
	while (($#)) && [[ $1 != -- ]]; do
		theirs+=(-object "$1") ours+=(--binary "$1")
		shift
	done
	(($#)) || set -- -- runs
	"llvm-cov-$release" export -format=lcov -instr-profile merged.profdata "${theirs[@]}" >expected
	"$pgoview" export --to lcov "${ours[@]}" "${@:2}" >actual 2>notes
	grep -q '^DA:.*,[1-9]' expected || fail "$what: no line ran"
	diff expected actual || fail "$what differs from llvm-cov-$release"
	pass "$what equals llvm-cov-$release"
}

expect_note() {
	grep -q -e "$1" notes || fail "there is no note with: $1"
}

for release in "${releases[@]}"; do
	"clang-$release" "${flags[@]}" main.c parse.c -o c
	run "$release" c
	compare C "$release" c
	expect_note 'in 1 function a count comes out below zero'

	"clang++-$release" -std=c++17 "${flags[@]}" templates.cpp -o cpp
	run "$release" cpp
	compare C++ "$release" cpp
	[[ $release == 22 ]] || compare "C++ from clang $release" 22 cpp -- --llvm 22 runs
done

"llvm-profdata-22" merge -sparse runs -o merged.profdata
compare 'a sparse profile' 22 cpp -- merged.profdata

rustc --edition 2021 -Cinstrument-coverage generics.rs -o rust
run "$rust_release" rust
compare Rust "$rust_release" rust

for release in 19 22; do
	"clang-$release" "${flags[@]}" -fcoverage-mcdc main.c parse.c -o mcdc
	run "$release" mcdc
	compare MC/DC "$release" mcdc
	expect_note 'skipped [1-9][0-9]* MC/DC decisions'
done

clang-22 "${flags[@]}" -fcoverage-compilation-dir=. -mllvm -enable-name-compression=false -O2 \
	./main.c "../${PWD##*/}/parse.c" -o relative
run 22 relative
compare 'a build with relative, uncompressed paths' 22 relative

clang-22 "${flags[@]}" -shared -fPIC parse.c -o libparse.so
clang-22 "${flags[@]}" main.c ./libparse.so -o dynamic
run 22 dynamic c
compare 'two programs and a library' 22 dynamic libparse.so c

"$pgoview" export --to lcov --binary c --filter '\.c$' --exclude main runs >actual 2>notes
[[ $(grep ^SF: actual) == "SF:$PWD/parse.c" ]] || fail 'the patterns do not choose files'

sed -i 's/int value = 0;/int value = text ? 0 : 1;/' parse.c
clang-22 "${flags[@]}" main.c parse.c -o changed
compare 'a changed function' 22 changed
expect_note 'left out the counts of 1 function whose hash differs'

expect_refusal 'the binary is from another build' export --to lcov --binary rust runs
expect_refusal 'lcov needs .*-fcoverage-mapping' export --to lcov runs
