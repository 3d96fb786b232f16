# shellcheck shell=bash
# What the tests of merging share.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

# llvm-profdata gives the first counter of `spin` in this run as 100.
# shellcheck disable=SC2034 # for the scripts
raw=$fixtures/counters/raw-v10-plain-names.profraw

# counters NAME COUNT...: print a profile of one function.
counters() {
	printf '%s\n' :ir "$1" 1 $(($# - 1)) "${@:2}"
}

# expect_count COUNT FUNCTION ARGUMENT...: pgoview prints text in which the function's first counter
# has this value. Its messages are left in $work/error.
expect_count() {
	local wanted=$1 name=$2 got
	shift 2
	"$pgoview" "$@" >"$work/text" 2>"$work/error" || fail "pgoview $*: $(cat "$work/error")"
	got=$(grep -x -A6 -m1 -e "$name" "$work/text" | tail -n 1)
	[[ $got == "$wanted" ]] || fail "pgoview $*: $name has $got, not $wanted"
}

said() {
	grep -q -e "$1" "$work/error" || fail "no message has '$1': $(cat "$work/error")"
}

no_warning() {
	! grep warning "$work/error" || fail there should be no warning
}
