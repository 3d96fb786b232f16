#!/usr/bin/env bash
# The e key runs the editor on the right file and line, and the browser comes back afterwards.
# shellcheck source=tests/support/tmux.sh
. "${srcdir:-.}/tests/support/tmux.sh"
need cc

# A shell would split this name, and run a part of it.
# shellcheck disable=SC2016
folder='my src;$(touch injected)'
mkdir "$folder"
cp "$fixtures"/source/collatz.[ch] "$folder"
cp "$fixtures"/source/collatz.{txt,yaml} .
cc -g -O1 -fPIC -shared "$work/$folder/collatz.c" -o program
file=$work/$folder/collatz.c

cat >editor <<'END'
#!/bin/sh
printf '%s\n' "$@" >arguments
echo 'the editor is waiting'
read -r typed
echo "$typed" >typed
END
chmod +x editor

# expect_editor_at LINE FILE
expect_editor_at() {
	local words
	rm -f arguments typed
	term send-keys e
	# The screen may still show the words of the last editor.
	wait_until test -s arguments
	wait_until shows 'the editor is waiting'
	mapfile -t words <arguments
	[[ ${#words[@]} == 3 && ${words[*]:0:2} == "--option +$1" && ${words[2]} == [./]* &&
		${words[2]} -ef $2 ]] || fail "the editor got '${words[*]}' for line $1 of $2"
	term send-keys 'for the editor' Enter
	wait_until shows '1 Functions'
	[[ $(<typed) == 'for the editor' ]] || fail 'the editor did not get the keyboard'
}

# expect_message EDITOR OPTIONS MESSAGE
expect_message() {
	term send-keys "export VISUAL= EDITOR='$1'" Enter
	start "collatz.txt $2"
	term send-keys e
	wait_until shows "$3"
	term send-keys q
	expect_exit 0
}

# The lines are those of collatz.c. The profile comes on standard input, which the editor must not
# inherit.
term send-keys "export EDITOR=false VISUAL='true && ./editor \$(echo --option)'" Enter
start '- --binary program <collatz.txt'
expect_editor_at 11 "$file"
term send-keys j
expect_editor_at 19 "$file"
pass "in a list, e opens the function's first line"

term send-keys Enter
expect_editor_at 24 "$file"
term send-keys j
expect_editor_at 25 "$file"
term send-keys q q
expect_exit 0
pass 'on a page, e opens the selected line'

mv -- "$folder" -moved
launch 'collatz.yaml --binary program --source-dir=-moved'
wait_until shows '[4 Heap]'
expect_editor_at 8 ./-moved/collatz.c
term send-keys q
expect_exit 0
pass 'in the Heap tab, e opens the allocation, under a path that does not look like an option'
mv -- -moved "$folder"

expect_message ./editor '' --binary
expect_message ./absent '--binary program' 'Cannot run the editor ./absent'
expect_message false '--binary program' 'exited with status 1'
[[ ! -e injected ]] || fail 'a shell parsed the name of the file'
pass 'when e cannot act, it says why'
