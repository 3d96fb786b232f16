#!/usr/bin/env bash
# Ask the shells what they would complete.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"
need fish zsh
PATH=$build:$PATH
mkdir folder
touch app.profdata

# expect COMMAND LINE CANDIDATES
expect() {
	local got
	got=$("$1" "$2" | sed 's/.*=//; s|/$||' | sort | xargs)
	[[ $got == "$3" ]] || fail "$1 '$2' gives '$got'"
	pass "$1 '$2'"
}

in_bash() {
	# shellcheck source=completions/pgoview.bash
	source "$sources/completions/pgoview.bash"
	read -ra COMP_WORDS <<<"${1/=/ = }"
	COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
	# compopt complains outside readline.
	_pgoview pgoview "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" 2>/dev/null || true
	printf '%s\n' "${COMPREPLY[@]}"
}

in_fish() {
	fish --no-config -c "source $sources/completions/pgoview.fish; complete -C '$1'" | cut -f1
}

for shell in in_bash in_fish; do
	expect $shell 'pgoview tr' 'traces tree'
	expect $shell 'pgoview help ch' check
	expect $shell 'pgoview top --b' '--binary --by'
	expect $shell 'pgoview show --b' '--base-binary --base-source-dir --binary'
	expect $shell 'pgoview --format json diff --fail' '--fail-stale --fail-under'
	expect $shell 'pgoview names --fail' ''
	expect $shell 'pgoview merge --s' '--sample --sparse'
	expect $shell 'pgoview export --to ext' extbinary
	expect $shell 'pgoview top --format=j' json
	expect $shell 'pgoview diff --status new,g' new,gone
	expect $shell 'pgoview top app.p' app.profdata
	expect $shell 'pgoview top --binary=app' app.profdata
	expect $shell 'pgoview lines --source-dir fo' folder
	expect $shell 'pgoview top --filter app' ''
done

# zsh completes only at a terminal.
printf '%s\n' "path=($build \$path) fpath=($sources/completions \$fpath) PS1='zsh> '" \
	'autoload compinit; compinit -u -D' >.zshrc
term send-keys "ZDOTDIR=$work zsh -d" Enter
wait_until shows 'zsh>'
for line in 'expo:export' 'top --b:top --b' 'names --ch:names --check' 'top app.p:top app.profdata' \
	'top --format=j:top --format=json' 'top --binary=ap:top --binary=app.profdata'; do
	term send-keys C-u C-l "pgoview ${line%:*}" Tab
	[[ $line != 'top --b:'* ]] || wait_until shows '--binary'
	wait_until shows "zsh> pgoview ${line#*:}"
	pass "zsh 'pgoview ${line%:*}'"
done
