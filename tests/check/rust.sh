#!/usr/bin/env bash
# After a crate's version changes, `check` agrees with rustc about the functions that lack data.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need rustc jq

cat >app.rs <<'END'
#[inline(never)]
fn collatz(mut n: u64) -> u64 {
    let mut steps = 0;
    while n > 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

fn main() {
    println!("{}", (1..1000).map(collatz).sum::<u64>());
}
END
# Cargo passes a hash of the version as -Cmetadata.
rustc -O -Cmetadata=1.0 -Cprofile-generate app.rs -o old || skip 'rustc cannot instrument'
LLVM_PROFILE_FILE=run.profraw ./old >/dev/null
"$pgoview" export --to indexed --llvm 14 --lossy run.profraw -o run.profdata
rustc -O -Cmetadata=1.1 -Cprofile-generate app.rs -o new
rustc -O -Cmetadata=1.1 -Cprofile-use=run.profdata -Cllvm-args=-pgo-warn-missing-function app.rs \
	-o optimised 2>warnings
sed -n 's/.*available for function \([^ ]*\) Hash.*/\1/p' warnings | sort -u >expected
grep -q collatz expected || fail 'rustc still finds the data of collatz'

"$pgoview" check run.profdata --binary old >/dev/null
if "$pgoview" check -n 0 --format json run.profdata --binary new >report; then
	fail 'the check passes'
fi
jq -r '.rows[] | select(.status == "unprofiled") | .name' report |
	sed 's/.*;//' | sort -u | diff expected -
jq -e '.missing_share > 0.99 and (.rows[0].message | contains("the Rust hashes changed"))' report
pass 'the unprofiled functions are those that rustc warns about'

# rustc may put a function into another codegen unit, or make it global so that it has no unit.
for unit in 'app.1a2b-cgu.7;' ''; do
	"$pgoview" export --to text run.profdata 2>/dev/null | sed "s/^app.*-cgu.0[;:]/$unit/" >moved
	[[ $("$pgoview" check moved --binary old || :) == *'Set codegen-units = 1'* ]] ||
		fail "check does not blame the codegen unit '$unit'"
	[[ $("$pgoview" diff run.profdata moved) == *'their Rust codegen unit'* ]] ||
		fail "diff does not blame the codegen unit '$unit'"
done
pass 'a function that changed only its codegen unit is not said to have other hashes'
