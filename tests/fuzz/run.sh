#!/bin/sh
# run.sh FUZZER PGOVIEW WORK [OPTION...]: run each fuzz target with libFuzzer's options.
# FUZZ_TARGETS narrows the targets, and FUZZ_SEEDS names folders of further seeds.
# WORK keeps each target's corpus, its log, and any input that failed.
set -eu

fuzzer=$1 pgoview=$2 work=$3
shift 3
fixtures=$(dirname "$0")/../fixtures
seeds=$work/seeds

# Small inputs run fastest, so cut each fixture down in every format that can hold it.
make_seeds() {
	mkdir -p "$seeds/profiles" "$seeds/names" "$seeds/pairs"
	for fixture in "$fixtures"/*/*.*; do
		seed=$seeds/profiles/${fixture##*/}
		for format in text binary extbinary indexed; do
			# Status 2 is a format that cannot hold this fixture.
			"$pgoview" export --lossy -n 2 --to $format "$fixture" -o "$seed.$format" \
				2>/dev/null || [ $? = 2 ] || {
				echo "not ok - pgoview crashed while exporting $fixture as $format"
				rm -r "$seeds"
				exit 1
			}
		done
		head -c 300 "$fixture" | gzip >"$seed.gz"
		cat "$fixture" "$fixture" >"$seeds/pairs/${fixture##*/}"
	done
	packed=$seeds/profiles/packed
	tar cf "$packed.tar" -b 1 -C "$fixtures" counters/raw-v10-plain-names.profraw samples/tiny.txt.gz
	zip -qj "$packed.zip" "$fixtures/counters/raw-v10-plain-names.profraw" "$fixtures/samples/tiny.txt"
	for tool in gzip xz zstd bzip2; do
		$tool <"$fixtures/samples/tiny.txt" >"$packed.$tool"
		$tool <"$packed.tar" >"$packed.tar.$tool"
	done
	LC_ALL=C grep -aohE '(_[ZRD]|[$]s)[[:alnum:]_.$]+|^[?].*@.*|[-+]\[.*]' \
		"$fixtures"/*/*.* "$fixtures"/../names/*.txt |
		sort -u |
		awk -v to="$seeds/names" '{ printf "%s", $0 >(to "/" NR); close(to "/" NR) }'
}

[ -d "$seeds" ] || make_seeds
[ -d "$seeds/programs" ] || "$(dirname "$0")/../machine_code/small_programs.sh" "$seeds/programs"
[ -d "$seeds/coverage" ] || "$(dirname "$0")/../coverage/small_programs.sh" "$seeds/coverage"
status=0
# In the list of a loop, a failure to name the targets would pass for having none.
targets=${FUZZ_TARGETS:-$("$fuzzer")}
for target in $targets; do
	log=$work/$target.log
	longest=16384
	case $target in
	*names) folders=$seeds/names ;;
	merge) folders=$seeds/pairs ;;
	binary) folders=$seeds/programs longest=65536 ;;
	coverage) folders=$seeds/coverage ;;
	code-*) folders=$seeds/programs longest=256 ;;
	*) folders="$seeds/profiles $fixtures ${FUZZ_SEEDS:-}" ;;
	esac
	mkdir -p "$work/$target"
	# shellcheck disable=SC2086 # a list of folders
	if (
		"$fuzzer" --target="$target" -artifact_prefix="$work/$target-" -max_len=$longest \
			-timeout=20 -malloc_limit_mb=512 -print_final_stats=1 "$@" \
			"$work/$target" $folders && times
	) >"$log" 2>&1; then
		runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")
		echo "ok - $target: $runs runs; user and system time: $(tail -n 1 "$log")"
	else
		tail -n 60 "$log"
		echo "not ok - $target: see $log"
		status=1
	fi
done
exit $status
