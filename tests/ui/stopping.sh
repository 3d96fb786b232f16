#!/usr/bin/env bash
# The user can always stop the browser, whatever it is waiting for and whatever was typed before.
# shellcheck disable=SC2016 # the quoted text is for the shell in the terminal
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"

# As text, this is far more than a pipe holds.
seq -f $'function_%g:500:1\n 1: 500' 10000 >profile
mkfifo slow sink

start_slow_load() {
	launch slow
	wait_until shows 'Esc stops'
}

# A few more keys than the browser keeps.
flood() {
	term send-keys -N 1100 x
}

for keys in 'Enter Escape' 'x q' '/ q Enter q' 'w Enter q Enter q' '/ a Escape'; do
	start_slow_load
	# shellcheck disable=SC2086 # the keys are words
	term send-keys $keys
	expect_exit 2
	pass "$keys stops a load"
done

for key in Escape q; do
	start_slow_load
	flood
	term send-keys $key
	expect_exit 2
	pass "$key after a flood of keys"
done

start_slow_load
flood
term send-keys C-c
expect_exit 130
pass 'Ctrl-C after a flood of keys'

# write_to_sink: write the profile as text, which is the fourth choice.
write_to_sink() {
	term send-keys w 4 sink Enter
}

start profile
# A read that waited for a key could miss the Ctrl-C that discards it, which is too rare to provoke.
stty -a -F "$(term display -p '#{pane_tty}')" | grep 'min = 0' >/dev/null || fail 'a read can block'
write_to_sink
wait_until shows 'Waiting for a reader'
term send-keys Escape
wait_until shows cancelled
pass 'Esc stops the wait for the reader of a FIFO'

exec 3<>sink
write_to_sink
read -r -t 60 -n 1 -u 3
wait_until shows 'Esc stops'
term send-keys Escape
wait_until shows cancelled
exec 3<&-
pass 'Esc stops a write to a reader that has stalled'

write_to_sink
wait_until shows 'Waiting for a reader'
timeout 60 cat sink >received
wait_until shows 'Wrote sink'
cmp <(sort profile) <(sort received) || fail 'the reader did not get the profile'
pass 'a reader that comes late gets everything'

write_to_sink
timeout 60 head -c 1 sink >/dev/null
wait_until shows 'Broken pipe'
term send-keys q
expect_exit 0
pass 'a reader that leaves early is reported'

is_stopped() {
	grep -q '^State:.T' "/proc/$(<pid)/status"
}

kill_job() {
	wait_until is_stopped
	term send-keys 'kill %+' Enter
	wait_until has_ended
	term send-keys 'clear; stty -g >modes; echo "checked=$((6 * 7))"' Enter
	wait_until shows checked=42
	cmp -s modes modes.before || fail_with_screen 'the terminal modes changed'
}

start profile
term send-keys C-z
kill_job
pass 'kill after Ctrl-Z'

start_slow_load
term send-keys C-z
wait_until shows Stopped
term send-keys 'bg; echo "resumed=$((6 * 7))"' Enter
wait_until shows resumed=42
kill_job
pass 'kill after Ctrl-Z and bg, during a load'

launch 'profile &'
wait_until test -s pid
kill_job
pass 'kill after a start in the background'

start_slow_load
flood
term kill-server
wait_until has_ended
pass 'a hang-up after a flood of keys'
