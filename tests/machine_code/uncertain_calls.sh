#!/bin/bash
# Checks programs whose calls are easy to get wrong. Their loops give the true counts.
# shellcheck disable=SC2016 # the quoted text is for jq
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"

if ! has_libdw || ! has_capstone; then
	expect_refusal 'built without' lines "$fixtures/counters/v13-ir.profdata" --binary "$pgoview"
	pass 'a build that cannot read machine code says so'
	exit
fi
need clang-22 clang++-22 rustc jq
need_runtime clang-22 -fprofile-generate

# find_calls PROGRAM: runs it, and writes calls.json.
find_calls() {
	rm -rf runs
	LLVM_PROFILE_FILE=runs/%m.profraw "./$1"
	"$pgoview" calls runs --binary "$1" --format json --limit 0 >calls.json
}

# expect_calls HOST CALLEE CONDITION: the condition holds for the rows whose names match.
expect_calls() {
	jq -e --arg host "$1" --arg callee "$2" '[.rows[] | select(.how != "inlined" and
		(.host // "" | test($host)) and (.callee // "" | test($callee)))] | '"$3" \
		calls.json >/dev/null || fail "the calls of $2 from $1: $3"
}

cat >pointers.c <<'EOF'
#define FUNCTION __attribute__((noinline))
#define TARGET(n) FUNCTION int target##n(int x) { return sink + n + x; }
#define NAME(n) target##n,
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FORTY(X) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4)
volatile int sink;
FORTY(TARGET)
int (*targets[])(int) = { FORTY(NAME) };
FUNCTION int crowded(int n) { return targets[n % 40](n); }
FUNCTION int guarded(int n) { return targets[n % 2](n); }
static int chosen(int n) { return sink + n; }
static void *resolver(void) { return chosen; }
int picked(int) __attribute__((ifunc("resolver")));
int main(void)
{
	for (int n = 0; n < 4000; n++)
		sink = (crowded(n) + guarded(n) + picked(n)) % 2;
}
EOF
clang-22 -O0 -fprofile-generate pointers.c -o pointers
find_calls pointers
expect_calls main resolver 'length == 0'
pass "an ifunc's resolver is not its target"
clang-22 -O2 -fprofile-generate -fstack-protector-all pointers.c -o pointers
find_calls pointers
expect_calls guarded target 'map(.count) == [2000, 2000] and all(.exact)'
pass 'a tail call through a pointer, after the check of the stack protector'
expect_calls crowded target 'group_by(.callee) | map(map(.count) | add) == [range(40) | 100]'
pass 'a site with more targets than the profile can record'

cat >twice.h <<'EOF'
extern volatile int sink;
__attribute__((noinline, visibility("hidden"))) inline void twice(int n) { sink = n; }
void library(int n);
EOF
echo 'volatile int sink; void library(int n) { while (n--) twice(n); }' >library.cpp
echo 'int main() { library(500); for (sink = 0; sink < 30;) twice(sink + 1); }' >program.cpp
clang++-22 -O2 -fprofile-generate -include twice.h -fPIC -shared library.cpp -o libtwice.so
clang++-22 -O2 -fprofile-generate -include twice.h program.cpp libtwice.so -Wl,-rpath,"$work" -o program
find_calls program
expect_calls main twice 'length > 0 and all(.count == 30 or (.exact | not))'
"$pgoview" top runs --binary program --sort calls --format json |
	jq -e '.rows | any(.name == "_Z5twicei") and
		all(.name != "_Z5twicei" or .calls == 530 or (.calls_exact | not))' >/dev/null ||
	fail 'the call count of a function that two modules have'
pass 'a counter that two modules add to'

cat >walk.rs <<'EOF'
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
static SINK: AtomicU32 = AtomicU32::new(0);
#[inline(never)]
fn leaf(n: u32) { SINK.fetch_add(n, Relaxed); }
#[inline(never)]
fn risky(n: u32) { if n % 10 == 0 { std::panic::resume_unwind(Box::new(n)) } leaf(n) }
fn main() {
    for n in 0..1000 + SINK.load(Relaxed) {
        if std::panic::catch_unwind(|| risky(n)).is_err() { leaf(1) }
    }
}
EOF
rustc -O -g -Cprofile-generate walk.rs -o walk || skip 'rustc cannot instrument'
find_calls walk
expect_calls risky leaf 'map(.count) | add == 900'
expect_calls main leaf 'map(.count) | add == 100'
expect_calls main risky 'map(.count) | add == 1000'
expect_calls risky '^_.*resume_unwind' 'length == 1'
"$pgoview" calls runs --binary walk --limit 0 >calls.txt
grep -q 'std::panic::resume_unwind' calls.txt || fail 'a callee without counters is not demangled'
pass 'a Rust program that panics'
