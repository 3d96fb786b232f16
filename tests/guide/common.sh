# shellcheck shell=bash
# Runs the commands of docs/guide.md as they are written, and checks the answers that it states.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
unset LLVM_PROFILE_FILE

mkdir bin outputs
ln -s "$pgoview" bin/pgoview
PATH=$work/bin:$PATH
# The source tree is read-only under `make distcheck`.
cp -R "$sources/examples" examples
chmod -R u+w examples

# follow HEADING: run each command under that second-level heading. A command must succeed, unless
# its comment gives another exit status. Its output is not a terminal, so the browser prints `top`.
follow() {
	local command expected status

	awk -v heading="## $1" '/^## / { inside = $0 == heading } inside' "$sources/docs/guide.md" >part
	mapfile -t commands < <(awk '/^```/ { inside = $0 == "```sh"; next } inside' part)
	((${#commands[@]})) || fail "the guide has no commands under $1"
	awk '/^```/ { inside = !inside; next } !inside' part >prose
	for i in "${!commands[@]}"; do
		command=${commands[i]} expected=0 status=0
		[[ $command =~ '# exits with status '([0-9]+)$ ]] && expected=${BASH_REMATCH[1]}
		eval "$command" >"$work/outputs/$i" 2>&1 </dev/null || status=$?
		if ((status != expected)); then
			cat "$work/outputs/$i"
			fail "$command: exit status $status; expected $expected"
		fi
	done
	pass "the ${#commands[@]} commands exit as the guide says"
}

# output_of TEXT: print the output of the last command that holds TEXT.
output_of() {
	local i found=

	for i in "${!commands[@]}"; do
		[[ ${commands[i]} != *"$1"* ]] || found=$i
	done
	[[ $found ]] || fail "the guide has no command with: $1" >&2
	cat "$work/outputs/$found"
}

# answers TEXT WORD...: the guide quotes each word, and that command printed them in this order.
answers() {
	local output rest word

	output=$(output_of "$1")
	rest=$output
	for word in "${@:2}"; do
		grep -qF "\`$word\`" "$work/prose" || fail "the guide does not state $word"
		[[ $rest == *"$word"* ]] || fail "$1 does not give $word in its place: $output"
		rest=${rest#*"$word"}
	done
	pass "$1 gives ${*:2}"
}

# A compiler only warns about a profile that does not fit.
does_not_warn() {
	local output

	output=$(output_of "$1")
	[[ $output != *warning* ]] || fail "$1 warns: $output"
	pass "$1 does not warn"
}
