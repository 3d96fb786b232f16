#!/usr/bin/env bash
# The findings about a merged profile name the files that caused them.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"
need jq

# expect_finding STATUS ID SEVERITY PATTERN ARGUMENT...: `check` has this status and this finding.
expect_finding() {
	local status=0
	"$pgoview" check --format json "${@:5}" >report 2>error || status=$?
	((status == $1)) || fail "check ${*:5}: exit status $status"
	jq -r --arg id "$2" --arg severity "$3" \
		'.rows[] | select(.finding == $id and .severity == $severity) | .message' report |
		grep -e "$4" >/dev/null || fail "check ${*:5}: no $3 $2 with '$4' in $(cat report)"
}

cp -r "$sources"/tests/check/cases/{two-builds,wild-counter.proftext} "$sources/tests/merge/two-shapes" .
chmod -R u+w .
cp two-builds/old.proftext two-builds/older.proftext
tar cf builds.tar -C two-builds .
builds='hash 0x2 is in [^,]*new.proftext; hash 0x1 is in [^,]*old.proftext, [^,]*older.proftext\.'
expect_finding 1 several-hashes error "$builds" two-builds
expect_finding 1 several-hashes error "$builds" two-builds/*
expect_finding 1 several-hashes error 'is in new.proftext' builds.tar
for command in top tree names info 'export --to text' 'merge --text'; do
	# shellcheck disable=SC2086 # the command is words
	"$pgoview" $command two-builds >/dev/null 2>error
	said "mixes two or more builds.*$builds"
done

# Later runs of a build are summed without being parsed. The hash of the heaviest function is at
# byte 456.
mkdir runs
for run in 1 2; do
	cp "$raw" runs/a$run.profraw
	{ head -c 456 "$raw" && printf X && tail -c +458 "$raw"; } >runs/b$run.profraw
done
expect_finding 1 several-hashes error 'is in a1.profraw, a2.profraw; .* is in b1.profraw, b2.profraw\.' runs
pass mixed builds are an error that names the files of each

expect_finding 1 mismatched-records error 'f .* 485 of 510 .* b.proftext, unlike a.proftext' two-shapes
pass counts that are left out are an error

printf '%s\n' :ir f 1 2 1 1 >sound.proftext
expect_finding 1 implausible-count error \
	'function f .*(12297832523381840770 in wild-counter.proftext).*overflowed' \
	sound.proftext wild-counter.proftext
expect_refusal 'function f .* in wild-counter.proftext.*--lossy' export --to text sound.proftext \
	wild-counter.proftext
for format in text indexed folded pprof svg; do
	expect_refusal 'function f has a count above 2^56.*--lossy' export --to $format wild-counter.proftext
done
expect_count 12297832523381840770 f export --to text --lossy wild-counter.proftext
said 'warning: The function f has a count above 2^56'
expect_count 900 g export --to text --exclude '^f$' wild-counter.proftext
counters f $((1 << 56)) >large
counters f 1 >small
expect_finding 1 implausible-count error "function f .*($(((1 << 56) + 1)))" large small
printf 'main:10:%s\n 1: 10\n' $((1 << 60)) >wild-head
expect_refusal 'function main has a count above 2^56' export --to text wild-head
"$pgoview" merge wild-counter.proftext -o wild.profdata 2>error
expect_refusal 'function f has a count above 2^56' export --to text wild.profdata
pass a wild count is an error, which stops an export

"$pgoview" merge --weighted-input=32,large -o weighted.profdata 2>error
expect_count $((1 << 61)) f export --to text weighted.profdata
said 'warning: The function f has a count above 2^56'
pass an indexed file whose weights made its counts huge is exported, with the warning

rm runs/b*
: >runs/died.profraw
expect_finding 0 skipped-file warning 'died.profraw: the file is empty' runs
expect_finding 0 incomplete-merge warning '1 of 3 files was skipped' runs
pass a skipped file is a finding
