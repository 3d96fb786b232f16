#!/usr/bin/env bash
# A fresh heap profile goes through pgoview and through llvm-profdata, and clang must not notice.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang++-22 llvm-profdata-22
need_runtime clang++-22 -fmemory-profile

source=$fixtures/source/arena.cpp
flags='-O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer
	-fno-optimize-sibling-calls'

compile() {
	# shellcheck disable=SC2086 # the flags are words
	clang++-22 $flags "$source" "$@"
}

# The stale pointer differs from run to run, and so does the order within a bucket.
listing() {
	llvm-profdata-22 show --memory "$1" >listing
	grep -v 'AccessHistogram:' listing | sort
}

optimise() {
	compile -Werror -fmemory-profile-use="$1" -mllvm -memprof-ave-lifetime-cold-threshold=1 \
		-mllvm -pgo-warn-missing-function -flto=thin -S -emit-llvm -o "$2"
}

compile -fmemory-profile -mllvm -memprof-histogram -Wl,--build-id -o arena
./arena
mv memprof.profraw.* raw
"$pgoview" allocs raw --binary arena --cold-lifetime 1 >report
grep -F 'fresh is cold when called through archive, but not through churn.' report

llvm-profdata-22 merge raw --profiled-binary arena --memprof-full-schema -o theirs
listing theirs >expected
optimise theirs expected.ll
grep -q '!"cold"' expected.ll

"$pgoview" export --to text raw --binary arena -o ours.yaml
llvm-profdata-22 merge ours.yaml --memprof-full-schema -o through-yaml
"$pgoview" export --to indexed raw --binary arena -o version-3
"$pgoview" export --to indexed theirs -o version-4
for ours in through-yaml version-3 version-4; do
	listing "$ours" | diff expected -
	optimise "$ours" ours.ll
	diff expected.ll ours.ll
done
