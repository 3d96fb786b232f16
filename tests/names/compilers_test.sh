#!/usr/bin/env bash
# Names from real compilers: Rust code goes to its crate, and a demangler completes C++20 names.
# shellcheck source=tests/support/script.sh
. "${srcdir:-.}/tests/support/script.sh"
need rustc clang++-22 llvm-nm-22 llvm-cxxfilt-22

# Turns the functions of an object file into a profile.
profile_of() {
	llvm-nm-22 --defined-only "$1" | awk '$2 ~ /^[TtW]$/ { print $3 "\n1\n1\n10\n" }'
}

rustc --emit obj "$sources/tests/names/own-trait.rs" -o default.o
rustc --emit obj -C symbol-mangling-version=v0 "$sources/tests/names/own-trait.rs" -o v0.o
for scheme in default v0; do
	profile_of $scheme.o >rust.proftext
	"$pgoview" top --filter Checksum --exclude '^alloc::' rust.proftext >report
	grep -q ' own_trait::<Vec as Checksum>::checksum$' report || fail "$scheme: $(cat report)"
	"$pgoview" top --filter 'Vec::checksum$' rust.proftext >report
	grep -q Checksum report || fail "$scheme: the filter needs the trait"
	"$pgoview" top --filter 'Checksum::checksum$' rust.proftext >report
	grep -q Vec report || fail "$scheme: the filter needs the type"
	"$pgoview" show rust.proftext own_trait::Vec::checksum >/dev/null
	"$pgoview" show rust.proftext Checksum::checksum >/dev/null
	roots=$("$pgoview" tree -n0 --format csv rust.proftext | grep '^0,' |
		grep -Evc ',(own_trait|core|alloc|std|__rustc|main),' || :)
	((roots == 0)) || fail "$scheme: $roots roots are not crates"
	pass "Rust's $scheme names go to their crates"
done

clang++-22 -std=c++20 -c "$sources/tests/names/cxx20.cpp" -o cxx20.o
profile_of cxx20.o >cxx20.proftext
"$pgoview" top -n0 --name-form full cxx20.proftext >report
grep -q ' twice.*(\.\.\.)$' report || fail 'libiberty now reads constrained templates'
"$pgoview" top -n0 --name-form full --demangler llvm-cxxfilt-22 cxx20.proftext >report
grep -q ' int twice<int>(int)$' report || fail 'the demangler did not complete twice'
! grep '(\.\.\.)$' report || fail 'some names are still incomplete'
pass 'llvm-cxxfilt completes what libiberty refuses'

cat >'my demangler' <<'END'
#!/bin/sh
tee -a asked | sed 's/.*3runyyF$/Cart.run()\r/'
echo "$@" >>runs
END
chmod +x 'my demangler'
cp "$fixtures/names/swift.prof" .
printf '_Z1fv:1:1\n 1: 1\n' >>swift.prof
"$pgoview" diff --demangler "'./my demangler' \$HOME *" swift.prof swift.prof >report 2>errors
grep -q ' Cart.run()$' report || fail "the answer is not shown: $(cat report)"
[[ $(cat runs) == "\$HOME *" && ! -s errors ]] || fail "expected one run without a shell: $(cat runs errors)"
! grep _Z1fv asked || fail 'it was asked about a name that pgoview demangles'
pass 'the demangler runs once for two profiles, without a shell'

"$pgoview" top --demangler 'sed -e 1d -e s/main/wrong/' swift.prof >report 2>errors
grep -q 'returned 3 of 4 lines' errors || fail "no warning: $(cat errors)"
grep -q ' main$' report || fail 'a wrong number of lines changed the names'
pass 'after a failure the names stay as they are'

"$pgoview" top --demangler "sh -c 'echo \$\$ >child; kill -TERM \$PPID; exec sleep 60'" swift.prof \
	>report 2>errors && fail 'SIGTERM did not end pgoview'
! kill -0 "$(cat child)" 2>/dev/null || fail 'the demangler outlived pgoview'
pass 'a signal that ends pgoview ends the demangler too'
