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

# The MD5 hashes of the first two start with the same four digits, f1b7.
printf '%s\n1\n1\n5\n\n' '?f@@YAXUT140@@@Z' '?f@@YAXUT152@@@Z' '?f@@YAXXZ' main >overloads.proftext
"$pgoview" top overloads.proftext >report
for digits in f1b7a f1b7c 5710; do
	grep -q " f \[0x$digits\]$" report || fail "no overload is labelled $digits: $(cat report)"
done
pass 'overloads get as many digits of their GUIDs as they need'

cat >undname <<'END'
#!/bin/sh
llvm-undname-22 | awk -v RS= -F '\n' '{ print $NF }'
END
chmod +x undname
"$pgoview" top --demangler ./undname overloads.proftext >report
grep -q ' f(struct T140)$' report || fail "the parameters are missing: $(cat report)"
pass "the manual's script for llvm-undname supplies parameters"
