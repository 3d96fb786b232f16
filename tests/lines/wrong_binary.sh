#!/usr/bin/env bash
# A binary that cannot give the counters lines gets a message that says why, and is still good for
# what needs no lines.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22
need_runtime clang-22 -fprofile-generate
cp "$fixtures"/source/loops.{c,inc} .
clang-22 -O1 -g -fprofile-generate loops.c -o loops
LLVM_PROFILE_FILE=raw ./loops >/dev/null
"$pgoview" top raw >expected

# expect_no_lines PROGRAM PATTERN
expect_no_lines() {
	expect_refusal "$2" lines raw --binary "$1"
	"$pgoview" show raw nested_loop --binary "$1" >page 2>/dev/null
	grep -q -e "$2" page || fail "the page does not say: $2"
	grep -q 499,500 page || fail 'the page lacks the counters'
	"$pgoview" top raw --binary "$1" 2>/dev/null | diff expected -
	pass "$2"
}

clang-22 -O1 -g loops.c -o optimised
expect_no_lines optimised 'optimised build. Pass the instrumented program'
"$pgoview" tree --group raw --binary optimised >files 2>/dev/null
grep -q 'file not recorded' files && fail 'the optimised binary gives no files'

# Byte 18 of an ELF header is the processor, and 243 is RISC-V.
cp loops foreign
printf '\363' | dd of=foreign bs=1 seek=18 conv=notrunc status=none
expect_no_lines foreign 'processor is not supported'

printf '\317\372\355\376%0100d' 0 >mach-o
expect_refusal 'Mach-O file, which is not supported' lines raw --binary mach-o
printf 'MZ%0100d' 0 >windows.exe
expect_refusal 'PE file, which is not supported' lines raw --binary windows.exe
pass 'Mach-O and PE'

has_capstone || exit 0

clang-22 -O1 -fprofile-generate loops.c -o bare
expect_no_lines bare 'has no DWARF'

clang-22 -O1 -g -fprofile-instr-generate loops.c -o front-end
expect_no_lines front-end 'from another build: none of its functions'

sed -i 's/^\tunsigned pairs = 0;/& if (count == 7) puts("seven");/' loops.c
clang-22 -O1 -g -fprofile-generate loops.c -o changed
"$pgoview" lines raw --binary changed -n 0 --format csv >listed 2>warnings
grep -q 'the hash differs for 1 of 8 functions' warnings || fail 'there is no warning'
grep -q ,nested_loop, listed && fail 'a function with another hash has lines'
grep -q ,vectorised_loop, listed || fail 'a function with the same hash has no lines'
pass 'a binary of another build serves the functions whose hashes match'
