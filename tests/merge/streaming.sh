#!/usr/bin/env bash
# Outputs that are too long for one batch arrive whole, in files and pipes, or not at all.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"

# This is laid out as llvm-profdata does it. Each counter takes 8 bytes in an indexed file.
long_text() {
	awk -v functions="$1" -v counters="$2" 'BEGIN {
		print "# IR level Instrumentation Flag\n:ir"
		for (f = 0; f < functions; f++) {
			printf "f%05d\n# Func Hash:\n1\n# Num Counters:\n%d\n", f, counters
			print "# Counter Values:"
			for (i = 0; i < counters; i++)
				print (f + i) % 10
			print ""
		}
	}'
}

long_text 3000 200 >long.txt
"$pgoview" export long.txt --to indexed -o long.profdata
"$pgoview" export long.profdata --to text | cmp - long.txt
"$pgoview" merge long.txt -o - | cmp - long.profdata
pass 'offsets are filled in after their bytes have left'

long_text 3 1000000 >huge.txt
"$pgoview" export huge.txt --to indexed -o huge.profdata
mkdir spool
TMPDIR=spool "$pgoview" export huge.profdata --to indexed | cmp - huge.profdata
rmdir spool
TMPDIR=missing expect_refusal 'missing: cannot buffer the output' export huge.profdata --to indexed
TMPDIR=missing "$pgoview" export long.txt --to indexed | cmp - long.profdata
pass 'a huge binary output reaches a pipe through a temporary file'

awk 'BEGIN { for (f = 99999; f >= 10000; f--) printf "f%d:%d:1\n 1: %d\n", f, f, f }' >samples.txt
for options in '' --compress; do
	"$pgoview" export samples.txt --to extbinary $options -o samples.afdo
	"$pgoview" export samples.afdo --to text | cmp - samples.txt
done
pass 'long sections are written, and compressed'

{ printf ':fe\n\177ELF\n1\n1\n1\n' && sed '1,2d; s/^f/é/' long.txt; } >unclear.txt
"$pgoview" export unclear.txt --to text -o marked.txt
[[ $(grep -ac '^:fe$' marked.txt) == 1 && $(head -n 1 marked.txt) == :fe ]] || fail 'the mark'
pass 'text that starts like another kind of file is marked once'

mkdir out
echo old >out/file
for format in text indexed; do
	(
		trap '' XFSZ
		ulimit -f 1000
		expect_refusal '^pgoview: out/file: cannot write' export long.txt --to $format -o out/file
	)
	[[ $(ls -A out) == file && $(<out/file) == old ]] || fail "$format: the old file"
done
before=$(cksum long.txt)
expect_refusal 'only a part' export long.txt --to text -n 2900 -o long.txt
for path in - /dev/stdout; do
	# shellcheck disable=SC2094 # that is the mistake
	! "$pgoview" export long.txt --to text -n 2900 -o $path >>long.txt 2>/dev/null || fail "$path"
done
[[ $(cksum long.txt) == "$before" ]] || fail 'the input was changed'
pass 'a failure or a refusal leaves the old file whole'

# Each name demangles to 17 kB, which is too much to compare 5,000 of them.
awk 'BEGIN {
	for (i = 1; i <= 10; i++)
		nested = nested sprintf("S0_IS%X_S%X_E", i, i)
	for (i = 0; i < 5000; i++)
		printf "_Z1fI1AIiiE%sLi%dEEvv:1:1\n 1: 1\n", nested, i
}' >instances.txt
"$pgoview" export instances.txt --to folded | sort | cmp - <(seq -f 'f <%g> 1' 0 4999 | sort)
pass 'huge names are told apart by their symbols'
