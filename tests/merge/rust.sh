#!/usr/bin/env bash
# rustc compiles with what the merge commands of cargo-pgo write.
# shellcheck source=tests/merge/common.sh
. "${srcdir:-.}/tests/merge/common.sh"
need rustc

cat >app.rs <<'END'
fn main() {
    for _ in 0..std::env::args().count() * 1000 {
        if std::env::var_os("NEVER_SET").is_some() {
            println!("rare");
        }
    }
}
END
rustc -O -Cprofile-generate app.rs -o app || skip 'rustc cannot instrument'
LLVM_PROFILE_FILE=pgo/1.profraw ./app
LLVM_PROFILE_FILE=pgo/2.profraw ./app two
LLVM_PROFILE_FILE=pgo/3.profraw ./app two three

# The loop ran 1,000, 2,000 and 3,000 times, and the compiler must get their sum.
compiles_with() {
	rustc -O -Cprofile-use="$work/$1" -Cllvm-args=-pgo-warn-missing-function --emit=llvm-ir \
		app.rs -o app.ll 2>error
	[[ ! -s error ]] || fail "rustc warns: $(cat error)"
	grep -q '"MaxCount", i64 6000' app.ll || fail "rustc did not get the counts of $1"
}

# Newer releases of cargo-pgo name each file.
"$pgoview" merge -o merged.profile pgo/*.profraw 2>error
compiles_with merged.profile
# Older ones name the directory, and write the result into it on each build.
"$pgoview" merge -o pgo/merged.profdata pgo 2>error
"$pgoview" merge -o pgo/merged.profdata pgo 2>error
compiles_with pgo/merged.profdata
pass rustc compiles with the result
