#!/usr/bin/env bash
# Ask the shells what they would complete. zsh completes only at a terminal, so it just parses.
set -eu
cd "${srcdir:?}"

# expect COMMAND LINE CANDIDATES
expect() {
	local got
	got=$("$1" "$2" | sort | xargs)
	if [[ $got != "$3" ]]; then
		echo "not ok - $1 '$2' gives '$got'"
		exit 1
	fi
	echo "ok - $1 '$2'"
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

shells=(in_bash)
if command -v fish >/dev/null; then shells+=(in_fish); fi
for shell in "${shells[@]}"; do
	expect "$shell" 'pgoview tr' 'traces tree'
	expect "$shell" 'pgoview top --base' '--base-binary --base-source-dir'
	expect "$shell" 'pgoview export --to ext' extbinary
	expect "$shell" 'pgoview top examples/sheet.p' examples/sheet.prof
done
expect in_bash 'pgoview top --format=j' json
expect in_bash 'pgoview diff --status new,g' new,gone
if command -v zsh >/dev/null; then zsh -n completions/_pgoview; fi
