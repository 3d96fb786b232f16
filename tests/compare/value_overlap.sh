#!/usr/bin/env bash
# The overlaps of random profiles with value sites must equal those of llvm-profdata.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need llvm-profdata-22

# site KIND: up to 40 values. Half of the call targets are unknown.
site() {
	local count=$((RANDOM % 41)) value=0 i
	echo "$count"
	for ((i = 0; i < count; i++)); do
		value=$((value + 1 + RANDOM % 2))
		if (($1)); then
			echo "$value:$RANDOM"
		elif ((RANDOM % 2)); then
			echo "f$value:$RANDOM"
		else
			echo "** External Symbol **:$RANDOM"
		fi
	done
}

# A few functions are stale, and a few never ran.
profile() {
	local function kind
	echo :ir
	for ((function = 0; function < 40; function++)); do
		printf 'f%d\n%d\n1\n%d\n2\n' "$function" $((RANDOM % 10 == 0)) $((RANDOM % 10))
		for kind in 0 1; do
			printf '%d\n2\n' "$kind"
			site "$kind"
			site "$kind"
		done
		echo
	done
}

for seed in 1 2 3; do
	RANDOM=$seed
	for side in base new; do
		profile >"$side.proftext"
		llvm-profdata-22 merge "$side.proftext" -o "$side"
	done
	llvm-profdata-22 overlap base new >theirs
	"$pgoview" diff base new >ours
	for kind in 'Edge:profiles overlap' 'IndirectCall:targets overlap' 'MemOP:sizes'; do
		expected=$(sed -n "s/^ *${kind%:*} profile overlap: //p" theirs)
		grep -qF "${kind#*:} ${expected:?}" ours || fail "${kind%:*} is not $expected: $(cat ours)"
	done
	pass "seed $seed"
done
