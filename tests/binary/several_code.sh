#!/usr/bin/env bash
# Lines and calls come from the machine code of every binary. The counts follow from the source.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 python3
need_runtime clang-22 -fprofile-generate

cat >library.c <<'END'
static int leaf(int n) { return n & 1; }
int in_library(int n)
{
	int sum = 0;
	for (int i = 0; i < n; i++)
		sum += leaf(i);
	return sum;
}
END
for runs in 3 7; do
	cat >"main$runs.c" <<END
int in_library(int);
static int run$runs(void)
{
	int sum = 0;
	for (int i = 0; i < $runs; i++)
		sum += in_library(10);
	return sum;
}
int main(void) { return run$runs() != 5 * $runs; }
END
done
compile=(clang-22 -g -fprofile-generate)
"${compile[@]}" -fPIC -shared library.c -o library.so
"${compile[@]}" main3.c ./library.so -o main
clang-22 -fPIC -shared -x c /dev/null -o plain.so
LLVM_PROFILE_FILE=raw/%m.profraw ./main

# fields 'KEY...' ARGUMENT...: prints those keys of each row of a report, sorted.
fields() {
	"$pgoview" "${@:2}" --limit 0 --format json | python3 -c '
import json, sys
for row in json.load(sys.stdin)["rows"]:
    print(*(str(row[key]).split(";")[-1].split("/")[-1] for key in sys.argv[1].split()))' "$1" |
		LC_ALL=C sort
}

for binaries in 'main library.so' 'plain.so library.so main'; do
	read -r -a all <<<"--binary ${binaries// / --binary }"
	diff <(fields 'caller callee count' calls raw "${all[@]}" | grep -v ^None) - <<-END ||
		in_library leaf 30
		main run3 1
		run3 in_library 3
	END
		fail "$binaries: wrong calls"
	fields 'callee exact' calls raw "${all[@]}" >calls.out
	grep -qx 'leaf True' calls.out || fail "$binaries: an exact count has become an estimate"
	diff <(fields 'depth name' tree --by calls raw "${all[@]}") - <<-END ||
		0 main
		1 run3
		2 in_library
		3 leaf
	END
		fail "$binaries: the library is not beneath the program"
	diff <(fields 'file count' lines raw "${all[@]}") \
		<(for one in main library.so; do
			fields 'file count' lines raw --binary $one 2>/dev/null
		done | LC_ALL=C sort) || fail "$binaries: the lines are not those of each alone"
	fields 'file line count' lines raw "${all[@]}" >lines.out
	grep -qx 'library.c 1 30' lines.out || fail "$binaries: the library has no lines"
done
pass 'calls and lines come from a program and its library, in any order'

strip --strip-debug main
fields 'file line count' lines raw --binary main --binary library.so >lines.out
grep -qx 'library.c 1 30' lines.out || fail 'a binary without DWARF takes the lines of the others'
"$pgoview" lines raw --binary library.so --binary main >lines.out
grep -q 'main has no DWARF' lines.out || fail "the binary without DWARF is not named: $(cat lines.out)"
pass 'a binary without DWARF is named, and the others keep their lines'

for runs in 3 7; do
	"${compile[@]}" "main$runs.c" library.c -o "test$runs"
	LLVM_PROFILE_FILE=tests/$runs.profraw "./test$runs"
done
fields 'caller callee count exact' calls tests --binary test3 --binary test7 >calls.out
diff <(grep ' leaf ' calls.out) - <<<'in_library leaf 100 False' || fail 'a shared call counts twice'
{ grep -q '^run3 in_library ' calls.out && grep -q '^run7 in_library ' calls.out; } ||
	fail "a program's calls are missing: $(cat calls.out)"
pass 'a function that two programs share counts once, as an estimate'
