#!/usr/bin/env bash
# The real program on a real terminal: every way out leaves the terminal as it was.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"

cp "$sources/examples/sheet.prof" "$work/my pröfile"

start '"my pröfile"'
# A sequence that no terminfo lists, then a click on the third row.
term send-keys -l $'\e[99;5~\e[<0;9;5M\e[<0;9;5my'
wait_until shows 'Copied sheet::Binary::eval'
shows '[1 Functions]' || fail_with_screen 'the bytes of a sequence acted as keys'
term send-keys q
expect_exit 0
pass 'escape sequences and q'

start '- <"my pröfile"'
term send-keys j y
wait_until shows 'Copied sheet::wrap'
[ "$(term show-buffer)" = sheet::wrap ] || fail_with_screen 'the name did not reach the clipboard'
term send-keys C-c
expect_exit 130
pass 'standard input, y and Ctrl-C'

start '<(cat "my pröfile")'
kill -TERM "$(cat "$work/pid")"
expect_exit 143
pass 'a pipe and SIGTERM'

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
expect_exit 0
pass 'Ctrl-Z, a resize and a truncated file'

# With SIGHUP ignored, only the end of its input can tell it to stop.
term send-keys "trap '' HUP" Enter
start "'$sources/examples/sheet.prof'"
term kill-server
wait_until has_ended
pass 'a hang-up'
