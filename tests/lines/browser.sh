#!/usr/bin/env bash
# The browser attaches the binary to a counter profile, and opens the hot lines in the editor.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"
need clang-22
need_runtime clang-22 -fprofile-generate
cp "$fixtures"/source/loops.{c,inc} .
clang-22 -O2 -g -fprofile-generate loops.c -o loops
LLVM_PROFILE_FILE=raw ./loops >/dev/null
printf '#!/bin/sh\necho "$@" >arguments\n' >editor
chmod +x editor

# expect_editor PATTERN
expect_editor() {
	rm -f arguments
	term send-keys e
	wait_until test -s arguments
	grep -qE -e "$1" arguments || fail "the editor got $(<arguments), and not $1"
	wait_until shows '1 Functions'
}

# The profile comes on standard input, so it cannot be read again.
term send-keys 'export EDITOR=./editor' Enter
start '- <raw'
term send-keys Enter
wait_until shows 'or press B'
term send-keys B loops Enter
if ! has_capstone; then
	wait_until shows 'without Capstone'
	pass 'a build without Capstone says so'
	exit
fi
wait_until shows 'for (unsigned k = 0; k < i; k++)'
pass 'B attaches the binary, and the open page gains its source'

expect_editor '^\+3[89] .*/loops.c$'
pass 'the page opens in the inner loop, and e opens that line'

term send-keys Right
wait_until shows '…'
shows 'k < i; k++) { /* from */' || fail 'the end of the line stays in sight'
! shows 'for (unsigned k' || fail 'Right scrolls the source'
term send-keys / 'return pairs' Enter
expect_editor '^\+43 '
pass 'Right scrolls the source, and / finds text that is scrolled out of sight'

term send-keys L / included Enter
wait_until shows 'loops.inc:'
expect_editor '^\+[23] .*/loops.inc$'
term send-keys F10
expect_exit 0
pass 'in the list, e opens a line in another file than its function'
