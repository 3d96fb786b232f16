#!/usr/bin/env bash
# The names that clang writes for Windows are valid, and their short forms are llvm-undname's.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 llvm-nm-22 llvm-undname-22 python3

# The mangling of deduced types and of some template arguments changed with MSVC 2019.
for target in x86_64-pc-windows-msvc19.40 i686-pc-windows-msvc19.14; do
	clang-22 --target=$target -std=c++23 -w -c "$sources/tests/names/windows.cpp" -o windows.o
	llvm-nm-22 --just-symbol-name windows.o | grep '^?' >>names
done
python3 -B "$sources/tests/names/msvc_accuracy.py" "$pgoview" names
