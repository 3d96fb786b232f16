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
	objcopy --only-keep-debug program program.debug
	objcopy --strip-all --add-gnu-debuglink=program.debug program
	expect "$annotated"
	mv program stripped
	build cc -g -O0 -Wl,--build-id=$id
	mv program program.debug
	mv stripped program
	expect 'program.debug is missing or from another build'
done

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
expect "past the file's end" --source-dir .
mv hidden src

# The parts that need more tools come last, so that the rest runs without them.
need clang
try_each_form clang

build cc -g
objcopy --compress-debug-sections=zstd program || skip 'objcopy cannot compress with zstd'
expect "$annotated\\|compressed with zstd"
