#!/bin/sh
# small_programs.sh FOLDER: makes the folder, and builds tally.c in it for this processor and for
# AArch64. The programs are for damaging, not for running. To keep them small they lack the
# profiling runtime, and each holds the profile of a real run in a section called .profile.
set -eu

source=$(dirname "$0")/tally.c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/programs"

# build NAME LANGUAGE LINKER_FLAGS COMPILER_FLAG...
build() {
	program=$work/programs/$1 language=$2 link=$3
	shift 3
	clang-22 -O2 -x "$language" -fprofile-generate "$@" -c "$source" -o "$work/tally.o"
	# shellcheck disable=SC2086 # a list of flags
	ld.lld-22 $link --unresolved-symbols=ignore-all "$work/tally.o" -o "$program"
	llvm-objcopy-22 --add-section .profile="$work/$language.profraw" "$program"
}

for language in c c++; do
	clang++-22 -O2 -x $language -fprofile-generate "$source" -o "$work/tally"
	LLVM_PROFILE_FILE=$work/$language.profraw "$work/tally" >/dev/null
done
build native-library c++ '-shared --pack-dyn-relocs=relr' -fPIC -g
build native-program c '-e main' -fno-pie
build aarch64-library c -shared --target=aarch64-linux-gnu -fPIC -g
build aarch64-program c++ '-e main' --target=aarch64-linux-gnu -fno-pie -fprofile-update=atomic \
	-mno-outline-atomics
mv "$work/programs" "$1"
