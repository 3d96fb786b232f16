// A program to profile: it counts primes, and tries far more divisors than it needs to.
#include <cstdio>

namespace primes
{

[[gnu::noinline]] bool is_prime(unsigned n)
{
	for (unsigned divisor = 2; divisor < n; divisor++)
		if (n % divisor == 0)
			return false;
	return true;
}

[[gnu::noinline]] unsigned count_below(unsigned limit)
{
	unsigned count = 0;

	for (unsigned n = 2; n < limit; n++)
		count += is_prime(n);
	return count;
}

} // namespace primes

int main()
{
	std::printf("%u\n", primes::count_below(10000));
}
