#!/bin/sh
# lld lays out a real program's functions in the order of `export --to order`.
set -eu

find_tool() {
	command -v "$1-22" || command -v "$1" || exit 77
}
clang=$(find_tool clang)
lld=$(find_tool ld.lld)
nm=$(find_tool nm)
pgoview=$PWD/pgoview
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >program.c <<'END'
volatile int sink;
void third(void) { sink = 3; }
void never(void) { sink = 4; }
static void first(void) { sink = 1; }
void second(void) { sink = 2; }
int main(int argc, char **argv)
{
	first();
	second();
	third();
	if (argc > 1)
		never();
	return 0;
}
END
# An older clang, or one without its profile runtime, cannot make traces.
"$clang" -fprofile-generate -mllvm -pgo-temporal-instrumentation program.c -o traced || exit 77
LLVM_PROFILE_FILE=run.profraw ./traced
"$pgoview" export --to order run.profraw -o order.txt

layout() {
	"$clang" --ld-path="$lld" -ffunction-sections "$@" program.c -o program
	"$nm" -n program | awk '$3 ~ /^(main|first|second|third|never)$/ { printf "%s ", $3 }'
}
expected='main first second third never '
test "$(layout)" != "$expected"
test "$(layout -Wl,--symbol-ordering-file=order.txt,--fatal-warnings)" = "$expected"
