#!/usr/bin/env bash
# Ask the shells what they would complete. zsh completes only at a terminal, so it just parses.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
cd "$sources"

# expect COMMAND LINE CANDIDATES
expect() {
	local got
	got=$("$1" "$2" | sort | xargs)
	[[ $got == "$3" ]] || fail "$1 '$2' gives '$got'"
	pass "$1 '$2'"
}

in_bash() {
	# shellcheck source=completions/pgoview.bash
	source completions/pgoview.bash
	read -ra COMP_WORDS <<<"${1/=/ = }"
	COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
	# compopt complains outside readline.
	_pgoview pgoview "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" 2>/dev/null || true
	printf '%s\n' "${COMPREPLY[@]}"
}

in_fish() {
	fish --no-config -c "source completions/pgoview.fish; complete -C '$1'" | cut -f1
}

expect_basics() {
	expect "$1" 'pgoview tr' 'traces tree'
	expect "$1" 'pgoview top --base' '--base-binary --base-source-dir'
	expect "$1" 'pgoview export --to ext' extbinary
	expect "$1" 'pgoview top examples/sheet.p' examples/sheet.prof
}

expect_basics in_bash
expect in_bash 'pgoview top --format=j' json
expect in_bash 'pgoview diff --status new,g' new,gone
need fish
expect_basics in_fish
need zsh
zsh -n completions/_pgoview
