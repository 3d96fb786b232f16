#!/bin/bash
# Fails each allocation of the analysis of machine code in turn.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 clang++-22 ld.lld-22 llvm-objcopy-22 aarch64-linux-gnu-ld
need_runtime clang-22 -fprofile-generate

"$sources/tests/machine_code/small_programs.sh" programs
for program in native-library aarch64-library; do
	srcdir=$sources "$build/tests/robust/allocation_test" "$work/programs/$program"
done
