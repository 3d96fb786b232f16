#!/usr/bin/env bash
# However a program's DWARF is stored, `show` finds its lines or names what is in the way.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need cc objcopy
mkdir src moved
cp "$fixtures"/source/collatz.[ch] src

build() {
	compiler=$1
	shift
	"$compiler" -O1 -fPIC -c "$@" src/collatz.c -o collatz.o
	"$compiler" -shared "$@" collatz.o -o program
}

# expect PATTERN [OPTION...]: the pattern is in the report, or in the reason for refusing it.
expect() {
	local pattern=$1 status=0
	shift
	"$pgoview" show "$fixtures/source/collatz.txt" collatz_step --binary program "$@" >out 2>&1 ||
		status=$?
	((status == 0 || status == 2)) && grep -q -e "$pattern" out && return
	cat out
	fail "exit status $status; expected a match for: $pattern"
}

annotated='300 .* 15 .*note_odd();'

try_each_form() {
	for flags in -gdwarf-4 -gdwarf-5 '-g -gz=zlib' '-gdwarf-4 -gsplit-dwarf' \
		'-gdwarf-5 -gsplit-dwarf'; do
		echo "$1 $flags"
		# shellcheck disable=SC2086
		build "$1" $flags
		expect "$annotated"
	done
	rm collatz.dwo
	expect 'collatz.dwo is missing'
}

try_each_form cc

for id in none sha1; do
	build cc -g -Wl,--build-id=$id
	mv program whole
	for compression in none zlib zlib-gnu; do
		objcopy --only-keep-debug --compress-debug-sections=$compression whole program.debug
		objcopy --strip-all --add-gnu-debuglink=program.debug whole program
		expect "$annotated"
	done
	mv program stripped
	build cc -g -O0 -Wl,--build-id=$id
	mv program program.debug
	mv stripped program
	expect 'program.debug is missing or from another build'
done

# spoil_strings FILE SECTION: overwrite the NUL that ends the section's last string.
spoil_strings() {
	objcopy --dump-section "$2=strings" "$1"
	{ head -c -1 strings && printf x; } >spoilt
	objcopy --update-section "$2=spoilt" "$1"
}

for section in .debug_str .debug_line_str; do
	build cc -gdwarf-5
	spoil_strings program $section
	expect 'program has damaged DWARF: the last string'
	objcopy --compress-debug-sections=zlib program
	expect 'program has damaged DWARF: the last string'
done
# libdw also takes strings from sections of these names, if they come first.
for section in .zdebug_line_str .debug_line_str.dwo .gnu.debuglto_.debug_line_str; do
	build cc -gdwarf-5
	objcopy --rename-section .comment=$section program
	spoil_strings program $section
	expect 'program has damaged DWARF: the last string'
done
build cc -gdwarf-5 -gsplit-dwarf
spoil_strings collatz.dwo .debug_str.dwo
expect 'collatz.dwo has damaged DWARF: the last string'

build cc
expect 'has no DWARF'
mv collatz.o program
expect 'not a linked program'
build cc -g
head -c 5000 program >part
mv part program
expect 'cut short'

build cc -g
awk '{ printf "%s\r\n", $0 }' src/collatz.c >moved/collatz.c
mv src hidden
expect 'Cannot find .*collatz.c'
expect "$annotated\$" --source-dir moved
head -n 13 moved/collatz.c >collatz.c
expect "past the end of the file" --source-dir .
mv hidden src

# The parts that need more tools come last, so that the rest runs without them.
need clang
try_each_form clang

build clang -g -gsplit-dwarf=single
expect "$annotated"
cp collatz.o plain.o
objcopy --compress-debug-sections=zlib-gnu collatz.o
expect "$annotated"
mv plain.o collatz.o
spoil_strings collatz.o .debug_str.dwo
expect 'collatz.o has damaged DWARF: the last string'
clang -g -gsplit-dwarf=single -c src/collatz.c -o collatz.o
expect 'collatz.o is missing or from another build'

# What comes next depends on the installed elfutils, whose own readelf shows what it can read.
need eu-readelf llvm-dwp-22

# expect_if_elfutils_can REASON: the lines are found, or else this reason is given.
expect_if_elfutils_can() {
	eu-readelf --debug-dump=info+ program >entries 2>/dev/null || true
	if grep -q '"collatz_step"' entries; then expect "$annotated"; else expect "$1"; fi
}

build clang -gdwarf-5 -gsplit-dwarf
llvm-dwp-22 collatz.dwo -o program.dwp
expect "$annotated"
rm collatz.dwo
expect_if_elfutils_can 'a .dwp file, which elfutils 0.[0-9]* cannot read'
rm program.dwp

build cc -g
objcopy --compress-debug-sections=zstd program || skip 'objcopy cannot compress with zstd'
expect_if_elfutils_can 'program has DWARF compressed with zstd'
build cc -g -gsplit-dwarf
objcopy --compress-debug-sections=zstd collatz.dwo
expect_if_elfutils_can 'collatz.dwo has DWARF compressed with zstd'
