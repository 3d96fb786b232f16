#!/usr/bin/env bash
# With its binary, a sparse profile says what the whole profile says.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need clang-22 llvm-profdata-22
need_runtime clang-22 -fprofile-generate

cat >main.c <<'END'
static int idle(int n) { return n > 9 ? n : n & 1 ? 3 * n : n / 2; }
int small(int n) { return n; }
int busy(int n) { return n > 5 ? idle(n) + small(n) : 0; }
int main(int n, char **v) { return busy(n); }
END
echo 'int elsewhere(void) { return 0; }' >other.c

# rows ARGUMENT...: a report's rows, in an order that does not depend on the file's.
rows() {
	"$pgoview" "$@" --limit 0 --format csv | sort
}

for flags in -fprofile-instr-generate '-fprofile-generate -mllvm -pgo-temporal-instrumentation' \
	'-fprofile-generate -mllvm -profile-correlate=binary' \
	'-fprofile-generate -mllvm -profile-correlate=debug-info' -fprofile-generate; do
	read -r -a words <<<"$flags"
	clang-22 -g "${words[@]}" main.c -o main
	LLVM_PROFILE_FILE=main.profraw ./main
	merge=(llvm-profdata-22 merge main.profraw)
	[[ $flags != *=binary ]] || merge+=(--binary-file main)
	[[ $flags != *=debug-info ]] || merge+=(--debug-info main)
	"${merge[@]}" -o whole
	"${merge[@]}" -sparse -o sparse
	diff <(rows top whole | cut -d, -f1,4-) <(rows top sparse --binary main | cut -d, -f1,4-) ||
		fail "$flags: top differs"
	for by in scopes files; do
		diff <(rows tree --by $by whole --binary main) <(rows tree --by $by sparse --binary main) ||
			fail "$flags: the tree of $by differs"
	done
done
pass 'omitted functions have the names, hashes and counters that the whole profile gives them'

"$pgoview" tree sparse >note
grep -q 'probably sparse' note || fail 'a sparse profile has no note'
{ "$pgoview" tree whole && "$pgoview" tree sparse --binary main; } >note
! grep -q sparse note || fail 'a complete list has the note'
pass 'only a list that seems incomplete has a note'

"$pgoview" info sparse --binary main >totals
grep -q 'Functions that ran *2 of 4 ' totals || fail 'info leaves the omitted functions out'
"$pgoview" show sparse --binary main idle >page
grep -q 'no count recorded' page || fail 'an omitted function has no page'
pass 'info and the function page count them too'

(($(rows names --all sparse --binary main | wc -l) == 3)) || fail 'names lists an omitted function'
diff <(rows diff sparse whole) <(rows diff sparse whole --binary main) || fail 'diff changes'
"$pgoview" export --to text sparse --binary main >exported
! grep -q small exported || fail 'an omitted function is exported'
pass 'names, comparisons and exports keep to what the file holds'

clang-22 -g -fprofile-generate -fPIC -shared other.c -o other.so
rows top sparse --ran no --binary main --binary other.so >missed
{ grep -q elsewhere missed && grep -q idle missed; } || fail 'a binary that did not run is left out'
rows top sparse --binary other.so >missed 2>/dev/null
! grep -q elsewhere missed || fail 'a binary from another program adds functions'
pass 'every binary adds its functions, if one of them belongs to the profile'
