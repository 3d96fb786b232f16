# shellcheck shell=bash
# What the test scripts share. A script starts in the build folder and sources this file, which
# moves it to an empty folder, $work, that is removed at the end.
#
# A script skips only for want of a tool, and only through `skip` or `need`. It never leaves out a
# part in silence, because CI must see every skip. Any failure of pgoview fails the script, also
# within a pipeline.
set -euo pipefail
shopt -s inherit_errexit
# make does not pass its job server on to a test, and rustc warns if it is told of one.
unset MAKEFLAGS MFLAGS

build=$PWD
pgoview=$build/pgoview
sources=$(cd "${srcdir:-.}" && pwd)
# shellcheck disable=SC2034 # for the scripts
fixtures=$sources/tests/fixtures
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

skip() {
	echo "skipped: $*" >&2
	exit 77
}

need() {
	local tool
	for tool; do
		command -v "$tool" >/dev/null || skip "there is no $tool"
	done
}

# need_runtime COMPILER FLAG...: the compiler can link an empty program with these flags. Debian
# packs clang's run-time libraries apart from it.
need_runtime() {
	echo 'int main(void) { return 0; }' | "$@" -x c - -o "$work/empty-program" ||
		skip "cannot link a program with $*"
}

has_libdw() {
	grep -q '^#define HAVE_LIBDW' "$build/config.h"
}

has_capstone() {
	grep -q '^#define HAVE_CAPSTONE' "$build/config.h"
}

pass() {
	echo "ok - $*"
}

fail() {
	echo "not ok - $*"
	exit 1
}

# expect_refusal PATTERN ARGUMENT...: pgoview exits with status 2 and one line that matches.
expect_refusal() {
	local pattern=$1 status=0
	shift
	"$pgoview" "$@" >/dev/null 2>"$work/error" || status=$?
	if ((status != 2 || $(wc -l <"$work/error") != 1)) || ! grep -q -e "$pattern" "$work/error"; then
		cat "$work/error"
		fail "pgoview $*: exit status $status; expected 2 and one line with: $pattern"
	fi
}
