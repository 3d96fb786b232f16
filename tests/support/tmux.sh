# shellcheck shell=bash
# script.sh, and a shell on an 80x24 terminal in which a script can run the browser.
# shellcheck disable=SC2016 # the quoted text is for the shell in the terminal
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need tmux
export LC_ALL=C.UTF-8
unset TMUX

# The server is this script's own, since its socket is in $work.
term() {
	TMUX_TMPDIR=$work tmux -u -L test -f /dev/null "$@"
}
trap 'term kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

fail_with_screen() {
	term capture-pane -p || true
	fail "$@"
}

wait_until() {
	local deadline=$((SECONDS + 60))
	until "$@"; do
		((SECONDS < deadline)) || fail_with_screen "gave up waiting until: $*"
		sleep 0.05
	done
}

shows() {
	[[ $(term capture-pane -p) == *"$1"* ]]
}

lacks() {
	! shows "$1"
}

# launch TEXT: run pgoview. TEXT is shell text that follows its name. Its process id goes to `pid`.
launch() {
	rm -f pid modes
	term send-keys "clear; sh -c 'echo \$\$ >pid; exec \"\$0\" \"\$@\"' '$pgoview' $1" Enter
}

# start TEXT: launch, and wait for the first screen.
start() {
	launch "$1"
	wait_until shows '[1 Functions]'
}

has_ended() {
	! grep -qs '^State:.[^Z]' "/proc/$(<pid)/status"
}

# expect_exit STATUS: pgoview ends with this status, and leaves the terminal as it found it.
expect_exit() {
	local state
	wait_until has_ended
	term send-keys 'echo "status=$?."; stty -g >modes; echo "checked=$((6 * 7))"' Enter
	wait_until shows checked=42
	shows "status=$1." || fail_with_screen "the exit status is not $1"
	cmp -s modes modes.before || fail_with_screen 'the terminal modes changed'
	state=$(term display -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}')
	[[ $state == 001 ]] || fail_with_screen "alternate screen, mouse and cursor are $state"
}

term new-session -d -x 80 -y 24 -c "$work" 'bash --norc --noprofile'
term set-option -g set-clipboard on
term send-keys 'unset HISTFILE; stty -g >modes.before; echo "ready=$((6 * 7))"' Enter
wait_until shows ready=42
