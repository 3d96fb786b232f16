#!/bin/sh
# Usage: overlap_corpus.sh PGOVIEW SHARED_DIR
# Real profiles that are too large to ship. The counter overlaps and all similarities are those of
# llvm-profdata 22.
set -eu

pgoview=$1
public=$2/corpus/public

expect() {
	for part in "$@"; do
		case $report in
		*"$part"*) ;;
		*) printf 'missing "%s" in:\n%s\n' "$part" "$report" >&2 && exit 1 ;;
		esac
	done
}

report=$("$pgoview" diff --match exact "$public"/aosp-dex2oat-2022-10.profdata \
	"$public"/aosp-dex2oat-2023-05.profdata)
expect 'overlap 71.278%' '108 gone, 202 new, 719 stale' 'targets overlap 25.054%' 'sizes 92.939%'
report=$("$pgoview" diff --format json --filter HDeadCodeElimination::RemoveDeadBlocks \
	"$public"/aosp-dex2oat-2022-10.profdata "$public"/aosp-dex2oat-2023-05.profdata)
expect '"name":"_ZN3art20HDeadCodeElimination16RemoveDeadBlocksEbb"' \
	'"former":"_ZN3art20HDeadCodeElimination16RemoveDeadBlocksEv"'
report=$("$pgoview" diff --match exact "$public"/linux-kernel-x86-64-v3.afdo \
	"$public"/linux-kernel-zen4.afdo)
expect 'overlap 44.356%' 'similarity 92.659%'
report=$("$pgoview" diff --match exact "$public"/aosp-libbinder-2023-10.afdo \
	"$public"/aosp-libbinder-2024-03.afdo)
expect 'overlap 95.064%' 'similarity 93.519%'
