#!/usr/bin/env bash
# `check --binary` finds what clang itself ignores after an edit, for counters, probes and names.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 llvm-profdata-22 jq
need_runtime clang-22 -fprofile-generate

mkdir old new
cat >old/main.c <<'END'
#define KEEP __attribute__((noinline))
volatile int sink;
static void tiny(int i) { sink = i; }
KEEP static void local(int n) { for (int i = 0; i < n; i++) tiny(i); }
KEEP void edited(int n) { for (int i = 0; i < n; i++) sink += i; }
KEEP void old_name(int n) { for (int i = 0; i < n; i++) sink -= i; }
KEEP void never(int n) { if (n) sink = 0; }
int main(int argc, char **argv)
{
	local(5000);
	edited(2000);
	old_name(3000);
	if (argc > 5)
		never(argc);
	return 0;
}
END
sed -e 's/old_name/new_name/' -e 's/sink += i;/if (sink % 2) sink += i; else sink = 3;/' \
	-e 's/if (n) sink = 0;/while (n--) if (sink) sink = 0;/' old/main.c >new/main.c
cat >new/added.c <<'END'
extern volatile int sink;
__attribute__((noinline)) static void local(int n) { while (n--) sink++; }
void added(int n) { local(n); }
END

# build FOLDER PROGRAM FLAG...
build() {
	(cd "$1" && clang-22 -O2 "${@:3}" ./*.c -o "../$2")
}

# run_check STATUS ARGUMENT...: leaves the JSON in `report`.
run_check() {
	local status=0
	"$pgoview" check -n 0 --format json "${@:2}" >report || status=$?
	((status == $1)) || fail "check ${*:2}: exit status $status, not $1"
}

listed() {
	jq -r --arg status "$1" '.rows[] | select(.status == $status) | .name' report |
		sed 's/.*;//' | sort | xargs
}

# expect WHAT ACTUAL EXPECTED
expect() {
	[[ $2 == "$3" ]] || fail "$1: '$2', not '$3'"
}

holds() {
	jq -e "$1" report >/dev/null || fail "$1 is false of $(cat report)"
}

uncovered() {
	jq -r '.rows[] | select(.section == "files") | .file' report | sed 's|^\./||' | xargs
}

# warned PATTERN: the functions that clang's warnings name after the pattern.
warned() {
	sed -n "s/.*$1 \([^ ]*\) Hash.*/\1/p" warnings | sort | xargs
}

build old trained -fprofile-generate
LLVM_PROFILE_FILE=run.profraw ./trained
llvm-profdata-22 merge run.profraw -o run.profdata
build new instrumented -g -fprofile-generate
build new optimised -g -fprofile-use="$work/run.profdata" -mllvm -pgo-warn-missing-function 2>warnings

run_check 0 run.profdata --binary trained
holds '.usable_share == 1 and .hashes_checked and .rows == []'
"$pgoview" names --format json run.profdata --binary trained >report
holds '.missing == 0'
pass 'the build that ran can use all of its profile'

run_check 1 run.profdata --binary instrumented
expect "clang's mismatches" "$(warned '(hash mismatch)')" 'edited never'
expect stale "$(listed stale)" "$(warned '(hash mismatch)')"
expect unprofiled "$(listed unprofiled)" "$(warned 'available for function')"
expect missing "$(listed missing)" old_name
expect files "$(uncovered)" added.c
# Each loop's function also has one counter of 1, and main has one more.
holds '(.stale_share - 2001 / 10004 | fabs) < 1e-6 and (.missing_share - 3001 / 10004 | fabs) < 1e-6'
holds '.notes[0] == "The compiler would ignore 50.0% of this profile: 20.0% stale, 30.0% renamed or gone."'
holds '[.rows[] | select(.section == "functions")][0].name == "old_name"'
run_check 0 run.profdata --binary instrumented --fail-stale 51
run_check 1 run.profdata --binary instrumented --fail-stale 49 --filter '^(edited|added)$'
expect filtered "$(listed stale) $(listed unprofiled)$(listed missing)" 'edited added'
pass 'the stale and the unprofiled functions are those that clang warns about'

llvm-profdata-22 merge --text --function '^main$' run.profdata -o thirds
printf 'edited\n1\n1\n1\n\nold_name\n1\n1\n1\n' >>thirds
run_check 1 thirds --binary instrumented
holds '.notes[0] | endswith("66.7% of this profile: 33.3% stale, 33.4% renamed or gone.")'
pass 'the total is rounded correctly, and its parts add up to it'

build new bare -fprofile-generate
run_check 1 run.profdata --binary bare
expect 'files without debug info' "$(uncovered)" added.c
build new correlated -g -fprofile-generate -mllvm -profile-correlate=debug-info
run_check 1 run.profdata --binary correlated
expect 'correlated' "$(listed stale), $(listed unprofiled)" \
	"edited never, $(warned 'available for function')"
pass 'builds without debug info, or with their records in it, are checked too'

clang-22 -O2 -fprofile-generate old/main.c -o moved
run_check 1 run.profdata --binary moved
holds '.rows[0].message | contains("the source paths changed")'
holds '.rows[1] | .name == "./main.c;local" and .successor == "old/main.c;local"'
llvm-profdata-22 merge --text run.profdata | tr ';' : >colons.proftext
run_check 0 colons.proftext --binary trained
holds '.usable_share == 1'
pass 'another path loses the static functions, and the older separator does not'

run_check 1 run.profdata --binary optimised
holds '(.hashes_checked | not) and .stale_share == 0 and any(.notes[]; contains("Hashes were not checked"))'
expect 'missing by name' "$(listed missing)" old_name
expect 'unprofiled by name' "$(listed unprofiled)" 'added new_name tiny'
cat >lines.prof <<'END'
main:10000:1
 1: 1000
 2: local:9000
  1: 2000
  2: tiny:4000
   1: 4000
  3: removed:3000
   1: 1000
   2: tiny:2000
    1: 2000
END
run_check 1 lines.prof --binary optimised
expect 'missing samples' "$(listed missing)" removed
holds '.missing_share == 0.3'
pass 'any other binary is compared by name, with its inlined functions'

# The checksums of the old build, as clang prints them.
checksum() {
	(cd old && clang-22 -O2 -fpseudo-probe-for-profiling -S -emit-llvm main.c -o -) |
		sed -n "s/.*!{i64 -*[0-9]*, i64 \([0-9]*\), !\"$1\"}/\1/p"
}

for function in main:7000 edited:1000 old_name:2000; do
	printf '%s:1\n 1: %s\n !CFGChecksum: %s\n' "$function" "${function#*:}" \
		"$(checksum "${function%:*}")"
done >probes.prof
llvm-profdata-22 merge --sample --extbinary --use-md5 probes.prof -o probes.afdo
rm new/added.c
build new probed -g -fpseudo-probe-for-profiling
run_check 1 probes.prof --binary probed
expect probes "$(listed stale), $(listed missing)" 'edited, old_name'
holds '.hashes_checked and .stale_share == 0.1 and .missing_share == 0.2 and .usable_share == 0.7'
run_check 1 probes.afdo --binary probed
holds '.stale_share == 0.1 and .missing_share == 0.2'
pass 'probe checksums are compared, under names and under GUIDs'

build old traced -fprofile-generate -mllvm -pgo-temporal-instrumentation
LLVM_PROFILE_FILE=traced.profraw ./traced
lacked='old_name is in a trace but not in the binary'
"$pgoview" traces traced.profraw --binary optimised >out 2>/dev/null
grep -q "$lacked" out || fail 'traces does not note the missing function'
"$pgoview" export --to order traced.profraw --binary optimised >/dev/null 2>out
grep -q "$lacked" out || fail 'the order export does not note the missing function'
run_check 0 traced.profraw --binary traced
holds '[.rows[].finding] == ["raw-file"]'
pass 'traced functions that the binary lacks are noted'
