#!/usr/bin/env bash
# A report maps its input. If the file is cut short meanwhile, the SIGBUS that follows must end in
# one line and status 2, and leave no partial output.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need cc

# The worst moment is when the output file has just been made, so the cut is tied to that call.
cat >cut.c <<'END'
#include <stdlib.h>
#include <unistd.h>

int mkostemp(char *pattern, int flags)
{
	return truncate("profile", 0) ? -1 : mkstemp(pattern);
}

int mkostemp64(char *pattern, int flags)
{
	return mkostemp(pattern, flags);
}
END
cc -fPIC -shared cut.c -o cut.so

# Only a file of 4 MiB or more is mapped. An indexed file's names and counters are used in place.
awk 'BEGIN { for (i = 0; i < 5000; i++) printf "f%01000d\n1\n1\n1\n\n", i }' |
	"$pgoview" export --to indexed - -o whole

# expect_clean_failure ARGUMENT...
expect_clean_failure() {
	cp whole profile
	# gcc's AddressSanitizer would insist on being the first library.
	ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./cut.so \
		expect_refusal '^pgoview: .*cut short while it was being read' "$@" profile
}

mkdir output
expect_clean_failure top --format json -o output/report
[[ -z $(ls -A output) ]] || fail "a report left $(ls -A output) behind"
pass 'a report leaves no file'

echo 'the old export' >output/export
expect_clean_failure export --to text -o output/export
[[ $(ls -A output) == export && $(<output/export) == 'the old export' ]] ||
	fail "an export changed the old file, or left another: $(ls -A output)"
pass 'an export leaves the old file whole'
