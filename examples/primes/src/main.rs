//! A program to profile: it counts primes, and tries far more divisors than it needs to.

#[inline(never)]
fn is_prime(n: u32) -> bool {
    for divisor in 2..n {
        if n % divisor == 0 {
            return false;
        }
    }
    true
}

#[inline(never)]
fn count_below(limit: u32) -> u32 {
    let mut count = 0;
    for n in 2..limit {
        count += u32::from(is_prime(n));
    }
    count
}

fn main() {
    println!("{}", count_below(10_000));
}
