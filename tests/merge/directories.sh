#!/usr/bin/env bash
# A directory counts each profile once, reports what it loses, and ignores everything else.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"

mkdir d
cp "$raw" d/code-1.profclangr
cp "$raw" d/code-2.profclangr
ln -s code-2.profclangr d/a-latest.profraw
ln d/code-1.profclangr d/hard-link
cp "$raw" d/.pgoview-Ab12Cd
expect_count 200 spin export --to text d
expect_count 200 spin export --to text d/*
expect_count 200 spin export --to text d d/code-1.profclangr
expect_count 200 spin merge --text d
expect_count 200 spin export --to text "$raw" "$raw"
expect_count 200 spin merge --text d/code-2.profclangr d/a-latest.profraw
said 'the same file, so it counts twice'
pass 'links and temporary files do not count'

for command in merge 'export --to indexed'; do
	for _ in 1 2; do
		# shellcheck disable=SC2086 # the command is words
		"$pgoview" $command d -o d/all.profdata 2>error
		expect_count 200 spin export --to text d/all.profdata
	done
done
"$pgoview" merge d d/all.profdata -o d/all.profdata 2>error
expect_count 400 spin export --to text d/all.profdata
"$pgoview" export --to indexed d >d/all.profdata 2>error
expect_count 200 spin export --to text d/all.profdata
rm d/all.profdata
mkdir texts
counters f 1 >texts/first.proftext
counters f 20 >texts/second.proftext
expect_refusal 'would replace first.proftext' merge --text texts -o texts/first.proftext
"$pgoview" merge --text texts -o texts/sum.proftext
counters f 300 >texts/third.proftext
touch -d '+1 minute' texts/third.proftext
"$pgoview" merge --text texts -o texts/sum.proftext 2>error
said 'sum.proftext is the output'
expect_count 321 f export --to text texts/sum.proftext
pass an earlier output does not count, and an input is not mistaken for one

echo '2024-05-06 12:30:45' >d/STARTED
printf 'Started at 12:30:45\nall went well\n' >d/0.log
printf '%s\n' 7 8 1 9 >d/0.pids
printf '\xe2\x9c\x93\n' >d/DONE
: >d/LOCK
: >d/code-1.profclangr.lock
echo attributes >d/._code-1.profclangr
ln -s loop d/loop
ln -s . d/self
mkdir d/lost+found
cp "$raw" 'd/lost+found/#12'
tar czf d/backup.tar.gz -C d code-1.profclangr
head -c 100 d/backup.tar.gz >d/cut-backup.tar.gz
seq 100000 | gzip >d/numbers.gz
truncate -s 8M d/core
expect_count 200 spin export --to text d
no_warning
expect_count 200 spin merge --text d
no_warning
pass unrelated files are passed over

mkdir samples
printf 'main:100:1\n 1: 100\n' | tee samples/a.txt >samples/b.txt
cp d/STARTED d/0.log samples
echo 'Notes on these runs' >samples/README.txt
[[ $("$pgoview" merge --text samples 2>&1) == $'main:200:2\n 1: 200' ]] || fail a log was merged as samples
cp samples/a.txt d/0-stray.txt
expect_count 200 spin export --lossy --to text d
said 'Skipped 0-stray.txt: it is a sample profile, unlike code-'
rm d/0-stray.txt
pass the kind follows the real profiles

for extension in profclangr weird; do
	mkdir $extension
	cp "$raw" $extension/run-1.$extension
	: >$extension/run-22.$extension
	head -c 64 /dev/zero >$extension/other.$extension
	expect_refusal '2 skipped files.*--lossy' export --to text $extension
	expect_count 100 spin export --lossy --to text $extension
	said "Skipped run-22.$extension: the file is empty"
	said "Skipped other.$extension: not a profile"
done
mkdir bare
cp "$raw" bare/run1
: >bare/run20
expect_refusal '1 skipped file.*run20' export --to text bare
pass an empty or damaged file that is named like its neighbours is reported

cp -r "$sources/tests/merge/two-shapes" shapes
chmod u+w shapes
lost='function f .* 485 of 510 counts are left out (485 in b.proftext, unlike a.proftext)'
expect_refusal "$lost.*--lossy" export --to text shapes
expect_count 5 f export --to text --lossy shapes
expect_count 20 g export --to text --exclude '^f$' shapes
expect_count 5 f merge --text shapes
said "$lost"
counters f 12297832523381840770 >wild
expect_refusal 'function f has a count above 2^56 (12297832523381840770).*--lossy' export --to indexed wild
expect_count 12297832523381840771 f merge --text wild texts/first.proftext
said 'function f has a count above 2^56 (12297832523381840770 in wild)'
pass dropped and implausible counts stop an export, but not a merge

head -c -8 "$raw" >cut-values.profraw
expect_refusal 'cut short.*--lossy opens' top cut-values.profraw
expect_count 100 spin export --lossy --to text cut-values.profraw
said 'Missing: the value data of 1 function,'
head -c 200 "$raw" >cut-records.profraw
expect_refusal 'cut short[^;]*$' top --lossy cut-records.profraw
pass --lossy opens what survives of a cut file

counters f 1 >p1
counters f 20 >p2
counters f 300 >p3
expect_count 321 f export --to text p1 p2 - <p3
for words in 'p1 p2 p3' 'top p1 p2 p3' 'tree p1 p2 p3' 'show p1 p2 p3 f' 'info p1 p2 p3'; do
	# shellcheck disable=SC2086 # they are words
	"$pgoview" $words --format json | grep -w 321 >/dev/null || fail "$words does not merge"
done
"$pgoview" --merge p1 p2 --format json | grep -w 21 >/dev/null
"$pgoview" d/code-1.profclangr d/code-2.profclangr 2>error >/dev/null
said 'note: .*--merge'
"$pgoview" p1 p2 2>error >/dev/null
[[ ! -s error ]] || fail text profiles got a note
expect_refusal 'usage: pgoview diff' diff p1 p2 p3
expect_refusal 'does not apply to diff' diff --merge p1 p2
expect_refusal '^pgoview: absent: No such file' top p1 absent
cp "$fixtures/counters/raw-v10-temporal-cov.profraw" late.profraw
"$pgoview" traces --merge "$fixtures/counters/raw-v10-temporal-cov.profraw" late.profraw --trace 2 \
	--format json 2>error | grep '"file":"late.profraw"' >/dev/null
pass several files are merged by every command

for words in 'top --format csv' 'top --format json' 'tree --format json'; do
	# shellcheck disable=SC2086 # they are words
	"$pgoview" $words -n 1 shapes/a.proftext 2>error >/dev/null
	said 'limit of 1 row left out 1 more'
	# shellcheck disable=SC2086 # they are words
	"$pgoview" $words -n 2 shapes/a.proftext 2>error >/dev/null
	[[ ! -s error ]] || fail "$words says that rows are left out"
done
pass a report that the limit cuts short says so
