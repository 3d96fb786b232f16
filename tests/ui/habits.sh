#!/usr/bin/env bash
# What users of git, pprof and llvm-profdata would try first.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

status=0
"$pgoview" 2>usage || status=$?
[[ $status == 2 && $(wc -l <usage) -lt 8 && $(<usage) == *'Usage: pgoview'* ]] ||
	fail 'with nothing to open, it prints a short usage'
pass 'with nothing to open, it prints a short usage'

"$pgoview" help >overview
"$pgoview" --help | cmp - overview
"$pgoview" help top >top-help
"$pgoview" top --help | cmp - top-help
grep -q '^  diff ' overview || fail 'the overview lists the commands'
grep -q -e --fold top-help || fail 'the help of a command lists its options'
! grep -q -e diff -e --hot-path top-help || fail 'the help of a command leaves out the others'
"$pgoview" help merge | cmp - <("$pgoview" merge -help)
for command in '' $(sed -n 's/^  \([a-z]\+\)  .*/\1/p' overview); do
	# shellcheck disable=SC2086 # the first is no word
	"$pgoview" help $command | awk 'length > 80 { exit 1 }' || fail "help $command is too wide"
done
pass 'the help of a command is about that command'

weight() {
	"$pgoview" "$@" --format json 2>/dev/null | sed -n 's/.*"weight":\([0-9]*\).*/\1/p'
}

# The content of a file decides its format, so text can stand in for raw files.
printf 'f\n1\n1\n5\n' >default_1.profraw
printf 'f\n1\n1\n7\n' >default_2.profraw
[[ $(weight) == 12 && $(weight top) == 12 ]] || fail 'the default raw files are merged'
printf 'f\n1\n1\n100\n' >default.profdata
[[ $(weight) == 100 ]] || fail 'default.profdata comes before the raw files'
"$pgoview" show f 2>note >/dev/null
grep -q 'this is default.profdata' note || fail 'a report says which profile it opened'
expect_refusal 'usage: pgoview diff' diff
pass 'with no profile named, it opens the default one'

printf '_Z1fi\n1\n1\n5\n\n_Z1fl\n1\n1\n7\n' >overloads
"$pgoview" show overloads f >choices
grep -qE '^ *Self[^A-Z]*GUID' choices || fail "counters have no totals to show: $(<choices)"
pass 'a name that fits several functions lists them by their self weight'

printf '_ZN1a1f17h0123456789abcdefE\n1\n1\n5\n\n_ZN1a4cu\n1\n1\n7\n' >rust
[[ $("$pgoview" names rust) == *'1 C++ or Rust (1 bad), 1 Rust'* ]] || fail 'a cut name may be Rust'
pass 'among Rust names, one that has lost its hash is not called C++'

has_libdw || exit 0
need cc
cp "$fixtures"/source/collatz.{c,h,txt} .
cc -g -O1 -fPIC -shared collatz.c -o program
"$pgoview" lines collatz.txt --binary program >expected
grep -q 'collatz.c:' expected
"$pgoview" lines program collatz.txt | cmp - expected
"$pgoview" lines collatz.txt program | cmp - expected
pass 'a program beside the profile is taken as --binary'

warns_of_edits() {
	[[ $("$pgoview" "$@") == *'collatz.c is newer than the program'* ]]
}

! warns_of_edits lines program collatz.txt || fail 'an older source gets no warning'
touch -d '1 hour ago' program
warns_of_edits lines program collatz.txt || fail 'the list of lines warns'
warns_of_edits show program collatz.txt collatz_length || fail 'the function page warns'
warns_of_edits show program collatz.txt collatz.txt collatz_length || fail 'a compared page warns'
! warns_of_edits lines program collatz.txt --source-dir . || fail 'a given folder is trusted'
pass 'a source that is newer than the program gets a warning'

rm default*
expect_refusal 'program: an ELF program, not a profile' program
pass 'a program alone is refused'
