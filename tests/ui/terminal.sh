#!/bin/bash
# The real program on a real terminal: every way out leaves the terminal as it was.
# shellcheck disable=SC2016 # the quoted text is for the shell in the terminal
set -eu
command -v tmux >/dev/null || exit 77

pgoview=$PWD/pgoview
sources=$(cd "${srcdir:-.}" && pwd)
work=$(mktemp -d)
export LC_ALL=C.UTF-8
unset TMUX

term() {
	tmux -u -S "$work/socket" -f /dev/null "$@"
}
trap 'term kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
	echo "FAILED: $1"
	term capture-pane -p || true
	exit 1
}

wait_until() {
	local deadline=$((SECONDS + 30))
	until "$@"; do
		((SECONDS < deadline)) || fail "$*"
		sleep 0.05
	done
}

shows() {
	term capture-pane -p | grep -qF -- "$1"
}

is_gone() {
	! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

# $1 is shell text that follows the program's name.
start() {
	rm -f "$work/pid" "$work/modes"
	term send-keys "clear; sh -c 'echo \$\$ >pid; exec \"\$0\" \"\$@\"' '$pgoview' $1" Enter
	wait_until shows '[1 Functions]'
}

expect_restored() {
	local state
	wait_until eval '! shows "1 Functions"'
	term send-keys 'echo "status=$?"; stty -g >modes; echo "checked=$((6 * 7))"' Enter
	wait_until shows checked=42
	shows "status=$1" || fail "the exit status is not $1"
	cmp -s "$work/modes" "$work/modes.before" || fail 'the terminal modes changed'
	state=$(term display -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}')
	[ "$state" = 001 ] || fail "alternate screen, mouse and cursor are $state"
	echo "ok: $2"
}

cp "$sources/examples/sheet.prof" "$work/my pröfile"
term new-session -d -x 80 -y 24 -c "$work" 'bash --norc --noprofile'
term set-option -g set-clipboard on
term send-keys 'stty -g >modes.before; echo "ready=$((6 * 7))"' Enter
wait_until shows ready=42

start '"my pröfile"'
# A sequence that no terminfo lists, then a click on the third row.
term send-keys -l $'\e[99;5~\e[<0;9;5M\e[<0;9;5my'
wait_until shows 'Copied sheet::Binary::eval'
shows '[1 Functions]' || fail 'the bytes of a sequence acted as keys'
term send-keys q
expect_restored 0 'escape sequences and q'

start '- <"my pröfile"'
term send-keys j y
wait_until shows 'Copied sheet::wrap'
[ "$(term show-buffer)" = sheet::wrap ] || fail 'the name did not reach the clipboard'
term send-keys C-c
expect_restored 130 'standard input, y and Ctrl-C'

start '<(cat "my pröfile")'
kill -TERM "$(cat "$work/pid")"
expect_restored 143 'a pipe and SIGTERM'

start '"my pröfile"'
term send-keys C-z
wait_until shows Stopped
term send-keys fg Enter
wait_until shows '[1 Functions]'
: >"$work/my pröfile"
term resize-window -x 120 -y 30
term send-keys j
wait_until shows ' Max '
term send-keys q
expect_restored 0 'Ctrl-Z, a resize and a truncated file'

# With SIGHUP ignored, only the end of its input can tell it to stop.
term send-keys "trap '' HUP" Enter
start "'$sources/examples/sheet.prof'"
term kill-server
wait_until is_gone "$(cat "$work/pid")"
echo 'ok: a hang-up'
