#!/bin/bash
# The manual's pages are valid, installed and complete.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need groff python3

for page in "$sources"/man/*.[137]; do
	groff -t -man -Tascii -rLL=78n -ww -z "$page" 2>warnings
	[[ ! -s warnings ]] || fail "$(cat warnings)"
	grep -qF "/${page##*/}" "$sources/man/local.mk" || fail "man/local.mk lacks $page"
done
pass 'groff formats every page without a warning'

sed 's/\\-/-/g' "$sources"/man/*.[137] | grep -oE '(lib)?pgoview[a-z-]*( |\\fP)?\([137]\)' |
	sed -E 's/( |\\fP)?\((.)\)/.\2/' | sort -u >references
while read -r page; do
	[[ -f $sources/man/$page ]] || fail "the manual refers to $page, which does not exist"
done <references
pass 'every page that the manual refers to exists'

# Some keys appear only with --binary.
programs=()
if has_libdw; then
	need clang-22
	need_runtime clang-22 -fprofile-generate
	clang-22 -O2 -g -fprofile-generate "$sources/examples/words.c" -o counters
	clang-22 -g -fprofile-instr-generate -fcoverage-mapping "$sources/examples/words.c" -o coverage
	for program in counters coverage; do
		LLVM_PROFILE_FILE=$program.profraw "./$program" >/dev/null </dev/null
		programs+=("$work/$program" "$work/$program.profraw")
	done
	clang-22 -O1 -g -fPIC -shared "$fixtures/source/collatz.c" -o collatz
	programs+=("$work/collatz" source/collatz.txt "$work/collatz" source/collatz.yaml
		"$work/counters" "$work/coverage.profraw" "$work/counters" counters/v13-ir.profdata)
fi
python3 -B "$sources/tests/manual/pages.py" "$pgoview" "$sources" "${programs[@]}"
pass 'the manual lists every command, option and JSON key'
