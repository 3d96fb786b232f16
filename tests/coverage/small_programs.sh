#!/bin/sh
# small_programs.sh FOLDER: makes the folder, and in it the programs c (with MC/DC records) and cpp.
# They are for reading and damaging, not for running: each holds only its coverage mapping, its names
# and the profile of a real run, in a section called .profile. The profiles are there as files too.
set -eu

sources=$(dirname "$0")/programs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/programs"

# build NAME COMPILER_ARGUMENT...
build() {
	program=$work/programs/$1
	shift
	(cd "$sources" && "$@" -w -fprofile-instr-generate -fcoverage-mapping -o "$program" \
		-fcoverage-compilation-dir=. -mllvm -enable-name-compression=false)
	LLVM_PROFILE_FILE=$program.profraw "$program"
	llvm-objcopy-22 --dump-section __llvm_covmap="$work/units" \
		--dump-section __llvm_covfun="$work/functions" \
		--dump-section __llvm_prf_names="$work/names" "$program"
	clang-22 -x c /dev/null -shared -nostdlib -s -Wl,-z,noseparate-code,-z,norelro,--build-id=none \
		-o "$program"
	llvm-objcopy-22 --add-section __llvm_covmap="$work/units" \
		--add-section __llvm_covfun="$work/functions" \
		--add-section __llvm_prf_names="$work/names" \
		--add-section .profile="$program.profraw" "$program"
}

build c clang-22 -fcoverage-mcdc main.c parse.c
build cpp clang++-22 -DLINKS=2 templates.cpp
mv "$work/programs" "$1"
