// A program for coverage builds, with templates, lambdas and exceptions.
#define BETWEEN(x, low, high) ((x) >= (low) && (x) <= (high))

template <typename T> T limit(T value, T most)
{
	if (value > most)
		return most;
	if constexpr (sizeof(T) > 4)
		value += value == 2 ? 1 : 0;
	return BETWEEN(value, 0, 3) ? value : -value;
}

template <typename T> T never_instantiated(T value)
{
	return value ? value : 1;
}

// It has enough instances for the order of their branches to depend on how they are sorted.
template <int N> struct Chain {
	static int sum(int x)
	{
		for (int i = 0; i < N; i++)
			if (i % 3 == 0 || BETWEEN(i, 7, N / 2))
				x += limit(i, 9);
		return x + Chain<N - 1>::sum(x % 5);
	}
};

template <> struct Chain<0> {
	static int sum(int x) { return x; }
};

struct Shape {
	int sides = 3;
	virtual ~Shape() = default;
	virtual int corners() const { return sides; }
	int unused() const { return sides > 3 ? 1 : 0; }
};

static int checked(int x)
{
	if (x > 2)
		throw x;
	return x;
}

#ifndef LINKS
#define LINKS 40
#endif

int main()
{
	int total = Chain<LINKS>::sum(1) + Shape().corners();
	auto add = [&](auto x) { total += x > 1 ? int(x) : 0; };

	for (int i = 0; i < 5; i++) {
		try {
			add(checked(i));
			add(limit(1.0 * i, 3.5));
		} catch (int) {
			total++;
		} catch (...) {
			return 2;
		}
	}
	return total == 0;
}
