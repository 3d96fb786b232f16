#!/usr/bin/env bash
# What `export --llvm N` writes is read by that release's own llvm-profdata, with every count.
# These are the releases that Debian 12 has.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
releases=(13 14 15 16 19 22)
need "${releases[@]/#/llvm-profdata-}"

# read_as_text RELEASE ARGUMENT...: write `text`. Some errors do not change the exit status.
read_as_text() {
	"llvm-profdata-$1" merge --text -o text "${@:2}" 2>complaints || true
	[[ ! -s complaints ]] || fail "LLVM $release, $input as $format: $(<complaints)"
}

# These print what survives in every format and release, even under --lossy.
sum_of_lines() {
	read_as_text "$@" --sample
	awk '/^ +[0-9.]+: [0-9]+( |$)/ { sum += $2 } END { printf "%.0f\n", sum }' text
}

hashes_and_counters() {
	read_as_text "$@"
	awk '/^# Func Hash/ { keep = 1 } /^(# Num (Value|Bitmap)|$)/ { keep = 0 } keep' text | sort
}

# check DIGEST INPUT FORMAT...
check() {
	local digest=$1 input=$2 release=22 format=input
	"$digest" 22 "$input" >expected || fail "$(<expected)"
	grep -q '[1-9]' expected
	for format in "${@:3}"; do
		for release in "${releases[@]}"; do
			# shellcheck disable=SC2086 # the format has options
			if "$pgoview" export --lossy --llvm "$release" --to $format "$input" \
				-o exported 2>error; then
				"$digest" "$release" exported | diff expected - ||
					fail "LLVM $release, $input as $format"
			else
				grep -q 'LLVM 13 has a layout of its own' error || fail "$(<error)"
			fi
		done
	done
	pass "${input##*/}"
}

samples=$fixtures/samples
check sum_of_lines "$samples/tiny.txt" text binary extbinary 'extbinary --md5 --compress'
for name in tiny-cs.txt tiny-probe.txt tiny-vtable.txt; do
	check sum_of_lines "$samples/$name" text extbinary
done
# Only sections of this size show that old releases misread compressed hashes of a fixed length.
check sum_of_lines "$samples/cs-preinlined-dup-zlib.prof" text 'extbinary --md5 --compress'

for name in cs mcdc temporal tiny-loop-entries vtable; do
	check hashes_and_counters "$fixtures/counters/v13-$name.profdata" text indexed
done
check hashes_and_counters "$fixtures/heap/mixed-v4-llvm22.profdata" indexed
