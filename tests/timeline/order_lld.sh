#!/usr/bin/env bash
# lld lays out a real program's functions in the order of `export --to order`.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 ld.lld-22 nm
need_runtime clang-22 -fprofile-generate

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
clang-22 -fprofile-generate -mllvm -pgo-temporal-instrumentation program.c -o traced
LLVM_PROFILE_FILE=run.profraw ./traced
"$pgoview" export --to order run.profraw -o order.txt

layout() {
	clang-22 --ld-path="$(command -v ld.lld-22)" -ffunction-sections "$@" program.c -o program
	nm -n program | awk '$3 ~ /^(main|first|second|third|never)$/ { printf "%s ", $3 }'
}
expected='main first second third never '
test "$(layout)" != "$expected"
test "$(layout -Wl,--symbol-ordering-file=order.txt,--fatal-warnings)" = "$expected"
