#!/usr/bin/env bash
# A long text report is measured and written in parts, on all cores. The parts must join up.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

functions=70000
# Function i has the count i. The last row has the widest cell, its 1,234,567 counters.
awk -v functions=$functions 'BEGIN {
	for (i = functions; i > 0; i--) {
		counters = i == 1 ? 1234567 : 1
		printf "f%d\n1\n%d\n%d\n", i, counters, i
		while (--counters)
			print 0
		print ""
	}
}' >long.proftext
LC_ALL=C "$pgoview" top -n 0 long.proftext >report

awk -v functions=$functions '
	$NF == "Function" { name_at = index($0, "Function"); next }
	!name_at { next }
	{
		expected = functions - rows++
		count = $1
		gsub(",", "", count)
		if ($NF != "f" expected || count != expected || index($0, $NF) != name_at)
			exit 1
	}
	END { exit rows != functions }' report || fail 'the rows are in order and aligned'
pass 'the rows are in order and aligned'
