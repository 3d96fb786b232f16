# shellcheck shell=bash
# What the scripts that run tally.c share. They source this file in place of script.sh.
# shellcheck disable=SC2016 # the quoted text is for jq
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

source=$sources/tests/machine_code/tally.c

# run PROGRAM ARGUMENT...: writes run.profraw, and the true counts as an object in tally.json.
run() {
	rm -f run.profraw
	LLVM_PROFILE_FILE=run.profraw "$@" |
		jq -Rn '[inputs | split(" ") | {key: "\(.[0]) \(.[1])", value: .[2] | tonumber}] |
			from_entries' >tally.json
}

# expect WHAT JQ_ARGUMENT...: the filter gives true.
expect() {
	local what=$1
	shift
	jq -e "$@" >/dev/null || fail "$what"
}

# check NAME PROFILE BINARY [LEAST_ACCURACY]
check() {
	"$pgoview" calls "$2" --binary "$3" --format json --limit 0 >calls.json
	jq --slurpfile tally tally.json '$tally[0] as $true |
		($true | keys | map(split(" ")[]) | unique) as $names |
		[.rows[] | select(.how != "inlined" and (.host | IN($names[])) and
			(.callee | IN($names[]))) | .pair = "\(.host) \(.callee)"] +
		[$true | keys[] | {pair: ., count: 0}] | group_by(.pair) |
		map({pair: .[0].pair, found: map(.count) | add, true: ($true[.[0].pair] // 0),
			exact: (any(.exact) and all(.exact != false))})' calls.json >pairs.json
	jq -c '.[] | select(.found != .true)' pairs.json
	expect "$1: an exact count is wrong" 'all(.found == .true or (.exact | not))' pairs.json
	expect "$1: the estimates are poor" --argjson least "${4:-0.995}" \
		'(map([.found, .true] | min) | add) >= $least * (map([.found, .true] | max) | add)' \
		pairs.json
	expect "$1: calls that follow for certain are not exact" \
		'map(select(.exact) | .pair) | contains(["search odd", "search even", "dispatch leaf",
			"dispatch search", "tail odd", "tail leaf", "fibonacci fibonacci"])' pairs.json
	pass "$1"
}

line_of() {
	grep -n "$1" "$source" | cut -d: -f1
}
