#!/usr/bin/env bash
# While the browser is busy, Esc stops the work and other keys wait their turn.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"

cat >first <<'END'
alpha:500:1
 1: 500
square:300:1
 1: 300
sequel:200:1
 1: 200
END
cat >second <<'END'
alpha:100:1
 1: 100
quota:50:1
 1: 50
END
# Reading a FIFO takes until the script writes to it.
mkfifo slow

wait_until_busy() {
	wait_until shows 'Esc stops'
}

# finish_with FILE: let the reading end.
finish_with() {
	timeout 60 cp "$1" slow
}

compare_with_fifo() {
	term send-keys c C-u slow Enter
	wait_until_busy
}

launch slow
wait_until_busy
term send-keys Escape
expect_exit 2
shows 'cancelled' || fail_with_screen 'it did not say why it ended'
pass 'Esc stops the first load'

mkfifo also-slow
launch 'slow also-slow'
wait_until_busy
term send-keys Escape
expect_exit 2
pass 'Esc stops the load of two profiles, which runs on two threads'

# The filter keeps square and sequel. Its q is a letter, and must not quit.
launch slow
wait_until_busy
term send-keys / q u Enter j y
finish_with first
wait_until shows 'Copied sequel'
lacks alpha || fail_with_screen 'the filter was lost'
pass 'keys that are typed during the first load act afterwards, in order'

# If they acted after the work has stopped, k would move the selection and Esc clear the filter.
compare_with_fifo
term send-keys k Escape
wait_until shows cancelled
term send-keys y
wait_until shows 'Copied sequel'
lacks alpha || fail_with_screen 'the Esc that stopped the work also cleared the filter'
pass 'Esc stops a comparison, and the profile, filter and selection stay'

compare_with_fifo
term send-keys / C-u quo Enter y
finish_with second
wait_until shows 'Copied quota'
pass 'keys that are typed during a comparison act on its result'

compare_with_fifo
term send-keys q
expect_exit 0
pass 'q quits without waiting for the work'
