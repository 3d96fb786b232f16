#!/usr/bin/env bash
# The guide's commands for clang give the answers that it states.
# shellcheck source=tests/guide/common.sh
. "${srcdir:-.}/tests/guide/common.sh"
need clang++
need_runtime clang++ -fprofile-generate

follow 'With clang'
answers 'pgoview primes runs' primes::is_prime primes::count_below
answers 'pgoview tree' main primes::count_below primes::is_prime
answers 'pgoview lines' primes.cpp:9
does_not_warn -fprofile-use
answers 'pgoview check' stale primes::is_prime
answers 'pgoview diff' stale primes::is_prime
answers 'pgoview names' broken truncated _ZN6primes8is_pr _ZN6primes8is_primeEj
