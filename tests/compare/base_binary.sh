#!/usr/bin/env bash
# In a comparison, the base takes its names and source from --base-binary, and the new side from
# --binary.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need cc

# make_side SIDE: a program with a function of its own, and a profile that holds only GUIDs.
make_side() {
	mkdir "$1"
	cat >"$1/program.c" <<END
int only_in_$1(void)
{
	return 1; /* the $1 source */
}
int main(void)
{
	return only_in_$1();
}
END
	cc -g "$1/program.c" -o "$1/program"
	printf 'main:10:1\n 2: 10\nonly_in_%s:30:1\n 2: 30\n' "$1" |
		"$pgoview" export --to extbinary --md5 - -o "$1.prof"
}

# expect_names GONE NEW OPTION...: the names in the rows of one side only; - stands for none.
expect_names() {
	local status name names=()
	for status in gone new; do
		"$pgoview" diff base.prof new.prof --status $status --format json "${@:3}" >report
		grep -q "\"status\":\"$status\"" report
		name=$(sed -n 's/.*"name":"\([^"]*\)".*/\1/p' report)
		names+=("${name:--}")
	done
	[[ ${names[*]} == "$1 $2" ]] || fail "with '${*:3}' the names are ${names[*]}, not $1 $2"
}

# expect_source SIDE OPTION...
expect_source() {
	"$pgoview" show base.prof new.prof "only_in_$1" --base-binary base.program \
		--binary new/program "${@:2}" >report
	grep -F "the $1 source" report || fail "the page lacks the $1 source: $(<report)"
}

make_side base
make_side new
mv base/program base.program

expect_names - -
expect_names only_in_base only_in_new --base-binary base.program --binary new/program
expect_names only_in_base - --base-binary base.program
pass 'each side is named from its own binary'

expect_names only_in_base - --binary base.program
pass 'without --base-binary, the base uses --binary'

expect_source base
expect_source new
mv base moved
expect_source base --base-source-dir moved
pass 'each side shows its own source'

expect_refusal absent diff base.prof new.prof --base-binary absent --binary new/program
expect_refusal 'base-binary' top new.prof --base-binary base.program
pass 'a --base-binary that cannot be used is an error'
