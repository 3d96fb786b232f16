#!/usr/bin/env bash
# The three commands at the top of the README give the screen that it shows.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"
need clang-22
need_runtime clang-22 -fprofile-generate

# block NUMBER: print one of the README's blocks of code.
block() {
	awk -v wanted="$1" '/^```/ { fences++; next } fences == 2 * wanted - 1' "$sources/README.md"
}

matches_readme() {
	term capture-pane -p | cmp -s - expected
}

block 1 >expected
mkdir examples bin
cp "$sources/examples/words.c" examples
ln -s "$(command -v clang-22)" bin/clang
block 2 | head -n 2 >commands
PATH=$PWD/bin:$PATH bash -e commands >/dev/null

term resize-window -x 80 -y "$(wc -l <expected)"
start "$(block 2 | sed -n '3 { s/^pgoview //; s/ *#.*//; p; }')"
term send-keys Enter
wait_until matches_readme
pass 'the first screen of the README is true'
