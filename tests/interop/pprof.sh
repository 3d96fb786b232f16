#!/usr/bin/env bash
# pprof shows the same flat values as `pgoview top`, and folded stacks add up to them too.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need go python3

# Each prints "WEIGHT NAME" lines; this adds up those of one name.
by_name() {
	awk '$1 > 0 { weight = $1; sub(/^[0-9]+ /, ""); sum[$0] += weight }
	     END { for (name in sum) printf "%.0f %s\n", sum[name], name }' | sort
}

# check UNIT SAMPLE_TYPE PROFILE [OPTION...]
check() {
	unit=$1 type=$2 profile=$fixtures/$3
	shift 3
	echo "$profile $*"
	"$pgoview" top --name-form raw --limit 0 --format json "$@" "$profile" | python3 -c '
import json, sys
for row in json.load(sys.stdin)["rows"]:
    print(row["self"], row["name"] or row["guid"])' | by_name >"$work/top"
	test -s "$work/top"

	"$pgoview" export --to pprof --name-form raw "$profile" -o "$work/profile.pb.gz"
	go tool pprof -top -symbolize=none -nodefraction=0 -nodecount=0 -unit="$unit" \
		-sample_index="$type" "$work/profile.pb.gz" >"$work/shown"
	sed -E '1,/ flat% /d; s/ \((partial-)?inline\)$//; s/^ *([0-9]+)B?( +[^ ]+){4} +/\1 /' \
		"$work/shown" | by_name | diff "$work/top" -

	"$pgoview" export --to folded --name-form raw "$@" "$profile" |
		sed -E 's/^(.*;)?(.*) ([0-9]+)$/\3 \2/; s/\\x3b/;/g' | by_name | diff "$work/top" -
}

check count weight samples/diff-base.prof
grep -q '(inline)' "$work/shown"
"$pgoview" export --to pprof "$sources/examples/sheet.prof" -o "$work/profile.pb.gz"
go tool pprof -top -symbolize=none "$work/profile.pb.gz" >"$work/shown"
grep -q 'sheet::Binary::eval <plus>' "$work/shown"
check count weight samples/cs-probe-llvm13.prof
check count weight samples/cs-preinlined-dup-zlib.prof
check count counts counters/v13-ir.profdata
check B bytes heap/diff-base.profdata
check count count heap/diff-base.profdata --metric count
check B cold-bytes heap/diff-base.profdata --metric cold-bytes
