#!/usr/bin/env bash
# No output destroys a file that it read, and no way of ending leaves a temporary file.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"

mkdir d
cp "$raw" d/run.profraw
cp "$raw" d/other.profraw
{ counters f 5 && printf '%s\n' g 1 1 7; } >p
counters f 1 >q
printf 'd/run.profraw\n' >list
cp "$(type -P true)" app
tar cf runs.tar d
"$pgoview" merge d -o app.profdata 2>/dev/null
ln -s p link
chmod -R u+w .
before=$(cksum d/* p q list app runs.tar app.profdata)

expect_refusal 'replace the profile.*pgoview merge' d/run.profraw d/other.profraw -o app.profdata
expect_refusal 'the output is a report.*pgoview merge' d/run.profraw d/other.profraw -o new.profdata
expect_refusal 'replace the profile' export --to folded p -o p
expect_refusal 'replace the profile' export --to pprof p -o link
expect_refusal 'replace the profile' top d -o d/run.profraw
# shellcheck disable=SC2094 # that is the mistake
expect_refusal 'replace the profile' top - -o p <p
expect_refusal 'replace the profile' top p -o q
expect_refusal 'replace the profile' top p -o runs.tar
expect_refusal 'replace a program' top p --binary app -o app
expect_refusal 'replace a program' merge p -o app
expect_refusal 'only a part' export --to text --filter '^f$' p -o p
expect_refusal 'only a part' export --to indexed -n 1 p -o p
expect_refusal 'replace the archive' export --to indexed runs.tar -o runs.tar
expect_refusal 'replace the archive' merge runs.tar -o runs.tar
expect_refusal 'replace run.profraw' export --to indexed d -o d/run.profraw
expect_refusal 'replace run.profraw' merge d -o d/run.profraw
expect_refusal 'list of inputs' merge -f list -o list
expect_refusal 'was skipped' merge --failure-mode=all p list -o list
# shellcheck disable=SC2094 # that is the mistake
if "$pgoview" top p >>p 2>/dev/null; then fail a report was appended to its profile; fi
[[ $(cksum d/* p q list app runs.tar app.profdata) == "$before" && ! -e new.profdata ]] ||
	fail a file has changed
pass no report or export replaces what it must not

"$pgoview" export --to indexed p -o p
"$pgoview" merge p q -o p
expect_count 6 f export --to text p
"$pgoview" top p -o report.txt
"$pgoview" top p -o report.txt
pass a whole profile may be written back, and a report may replace a report

mkdir below
ln -s below/second first
ln -s ../target below/second
expect_refusal 'not a regular expression' merge q --function '(' -o first
expect_refusal 'cannot read' export --to indexed --llvm 14 "$fixtures/counters/v13-temporal.profdata" -o first
[[ ! -e target ]] || fail a failed write went through a dangling link
"$pgoview" merge q -o first
[[ -L first && -L below/second ]] || fail a link was replaced
expect_count 1 f export --to text target
pass a dangling link is followed, and only a whole file appears there

# Only root can give a file away; for anyone else the owner must simply stay.
chown 12345:54321 target 2>/dev/null || true
chmod 640 target
owner=$(stat -c '%u %g %a' target)
"$pgoview" merge q q -o target
[[ $(stat -c '%u %g %a' target) == "$owner" ]] || fail the owner or the mode has changed
pass a replaced file keeps its owner and its mode

# The signal comes while the temporary file is open.
cat >pause.c <<'END'
#include <signal.h>
#include <stdlib.h>
int fsync(int fd) { return raise(atoi(getenv("SIGNAL"))); }
END
need cc
cc -shared -fPIC pause.c -o pause.so
ulimit -c 0
for name in HUP TERM USR1 USR2 ALRM PIPE XCPU VTALRM PROF IO PWR SYS ABRT TRAP RTMIN RTMAX; do
	status=0
	{ env --default-signal SIGNAL="$(kill -l $name)" LD_PRELOAD="$work/pause.so" \
		ASAN_OPTIONS=verify_asan_link_order=0 "$pgoview" merge q -o target; } 2>/dev/null || status=$?
	((status == 128 + $(kill -l $name))) || fail "SIG$name gave exit status $status"
	[[ -z $(find . -name '.pgoview-*') ]] || fail "SIG$name left a temporary file"
done
expect_count 2 f export --to text target
pass no signal leaves a temporary file
