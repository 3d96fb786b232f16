#!/usr/bin/env bash
# The guide's commands for cargo give the answers that it states.
# shellcheck source=tests/guide/common.sh
. "${srcdir:-.}/tests/guide/common.sh"
need cargo rustc
echo 'fn main() {}' | rustc -Cprofile-generate - -o empty-program || skip 'rustc cannot instrument'
unset CARGO_BUILD_TARGET CARGO_ENCODED_RUSTFLAGS
export CARGO_NET_OFFLINE=true

follow 'With cargo'
answers 'pgoview instrumented' primes::is_prime primes::count_below
answers 'pgoview tree' primes::main primes::count_below primes::is_prime
answers 'pgoview lines' main.rs:5
does_not_warn -Cprofile-use
answers 'pgoview check' stale primes::is_prime
answers 'pgoview diff' stale primes::is_prime
answers 'pgoview names' broken 8is_pr
