#!/bin/sh
# However a program's DWARF is stored, `show` finds its lines or names what is in the way.
set -eu
command -v cc >/dev/null && command -v objcopy >/dev/null || exit 77
pgoview=$PWD/pgoview
fixtures=$(cd "${srcdir:-.}/tests/fixtures/source" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir src moved
cp "$fixtures/collatz.c" "$fixtures/collatz.h" src

build() {
	compiler=$1
	shift
	"$compiler" -O1 -fPIC -c "$@" src/collatz.c -o collatz.o
	"$compiler" -shared "$@" collatz.o -o program
}

# expect PATTERN [OPTION...]
expect() {
	pattern=$1
	shift
	"$pgoview" show "$fixtures/collatz.txt" collatz_step --binary program "$@" >out 2>&1 || :
	grep -q -e "$pattern" out && return
	echo "no match for: $pattern"
	cat out
	exit 1
}

annotated='300 .* 15 .*note_odd();'
for compiler in cc clang; do
	command -v $compiler >/dev/null || continue
	for flags in -gdwarf-4 -gdwarf-5 '-g -gz=zlib' '-gdwarf-4 -gsplit-dwarf' \
		'-gdwarf-5 -gsplit-dwarf'; do
		echo "$compiler $flags"
		# shellcheck disable=SC2086
		build $compiler $flags
		expect "$annotated"
	done
done
rm collatz.dwo
expect 'collatz.dwo is missing'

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
if objcopy --compress-debug-sections=zstd program 2>/dev/null; then
	expect "$annotated\\|compressed with zstd"
fi

build cc -g
awk '{ printf "%s\r\n", $0 }' src/collatz.c >moved/collatz.c
rm -r src
expect 'Cannot find .*collatz.c'
expect "$annotated\$" --source-dir moved
head -n 13 moved/collatz.c >collatz.c
expect "past the file's end" --source-dir .
