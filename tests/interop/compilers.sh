#!/usr/bin/env bash
# clang takes pgoview's files without a warning, and emits the same code as with LLVM's own.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 llvm-profdata-22
need_runtime clang-22 -fprofile-generate
cp "$sources"/tests/interop/{program.cpp,*.txt} .

clang() {
	clang-22 --driver-mode=g++ -O2 -Werror program.cpp "$@"
}

# same_code OPTION THEIRS OURS [FLAG...]: and the profile must have made a difference.
same_code() {
	option=$1 theirs=$2 ours=$3
	shift 3
	echo "$option: $ours"
	clang -S -emit-llvm "$@" -o without.ll
	clang -S -emit-llvm "$@" "$option=$theirs" -o theirs.ll
	clang -S -emit-llvm "$@" "$option=$ours" -o ours.ll
	diff theirs.ll ours.ll
	if cmp -s without.ll ours.ll; then exit 1; fi
}

# counters NAME GENERATE USE
counters() {
	clang "$2" -o program
	LLVM_PROFILE_FILE=$1.profraw ./program
	llvm-profdata-22 merge "$1.profraw" -o theirs
	"$pgoview" export --to indexed "$1.profraw" -o "$1.profdata"
	same_code "$3" theirs "$1.profdata" -Wprofile-instr-unprofiled
	"$pgoview" export --to text "$1.profraw" | "$pgoview" export --to indexed - -o "$1.via-text"
	same_code "$3" theirs "$1.via-text" -Wprofile-instr-unprofiled
}

counters ir -fprofile-generate -fprofile-use
grep -q 'icmp eq ptr .*@square' ours.ll # the indirect call was promoted
counters front-end -fprofile-instr-generate -fprofile-instr-use

lines="-gline-tables-only -fdebug-info-for-profiling"
# samples SOURCE FORMAT LLVM_OPTIONS [OPTION...]
samples() {
	source=$1 format=$2 llvm_options=$3
	shift 3
	"$pgoview" export --to "$format" "$@" "$source" -o "$source.$format"
	# shellcheck disable=SC2086
	llvm-profdata-22 merge --sample "--$format" $llvm_options "$source" -o theirs
	# shellcheck disable=SC2086
	same_code -fprofile-sample-use theirs "$source.$format" $lines
	grep -Eq '"function_entry_count", i64 [1-9][0-9]' ours.ll
}

samples lines.txt text ""
samples lines.txt binary ""
samples lines.txt extbinary ""
samples lines.txt extbinary "--use-md5 --compress-all-sections" --md5 --compress
samples contexts.txt extbinary ""
samples contexts.txt extbinary --use-md5 --md5

# shellcheck disable=SC2086
clang $lines -fmemory-profile -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer \
	-fno-optimize-sibling-calls -fno-pie -no-pie -Wl,--build-id -Wl,-z,noseparate-code -o program
MEMPROF_OPTIONS=log_path=stdout ./program >heap.memprofraw
llvm-profdata-22 merge --profiled-binary=program heap.memprofraw -o theirs
"$pgoview" export --to indexed theirs -o heap.again
# The run is too short for LLVM's own threshold.
cold="-mllvm -memprof-ave-lifetime-cold-threshold=0"
# shellcheck disable=SC2086
same_code -fmemory-profile-use theirs heap.again $lines $cold
grep -q '"cold"' ours.ll
if has_libdw; then
	"$pgoview" export --to indexed --binary program heap.memprofraw -o heap.profdata
	# shellcheck disable=SC2086
	same_code -fmemory-profile-use theirs heap.profdata $lines $cold
else
	expect_refusal elfutils export --to indexed --binary program heap.memprofraw -o heap.profdata
fi
