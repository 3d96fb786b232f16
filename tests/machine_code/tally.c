/* A program that counts its own calls, and prints each caller, callee and count as it ends.
 * As C++, it throws exceptions where C uses longjmp(). With an argument, it ends by exit(). */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* The functions are external only so that the profile names them without their file. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"

#ifdef __cplusplus
#define FUNCTION extern "C" __attribute__((noinline))
#define TRY try
#define CATCH catch (int)
#define THROW throw 1
#else
#define FUNCTION __attribute__((noinline))
#define TRY if (!setjmp(handler))
#define CATCH else
#define THROW longjmp(handler, 1)
static jmp_buf handler;
#endif

#define FUNCTIONS(X) \
	X(main) \
	X(leaf) \
	X(odd) \
	X(even) \
	X(search) \
	X(counted_loop) \
	X(nested_loops) \
	X(dispatch) \
	X(tail) \
	X(fibonacci) \
	X(through_pointer) \
	X(host) X(risky) X(thrower) X(guard) X(finish) X(hot_loop) X(compare) X(sorter)
#define ID(name) ID_##name,
#define NAME(name) #name,

enum {
	FUNCTIONS(ID) FUNCTION_COUNT
};

static const char *const names[] = { FUNCTIONS(NAME) };
static volatile long tally[FUNCTION_COUNT][FUNCTION_COUNT];
static volatile int sink, thousand = 1000;

#define CALL(caller, callee, ...) (tally[ID_##caller][ID_##callee] += 1, callee(__VA_ARGS__))

/* Nothing calls it. */
FUNCTION void unused(void)
{
	sink = 0;
}

FUNCTION int leaf(int n)
{
	if (n % 3)
		sink = n;
	return sink + n;
}

FUNCTION int odd(int n)
{
	return sink + 3 * n;
}

FUNCTION int even(int n)
{
	return sink - n / 2;
}

/* The counters of this loop stay in registers, and it has two exits. */
FUNCTION int search(int n)
{
	while (n != 1) {
		if (n > 5000)
			return n;
		if (n % 2) {
			CALL(search, odd, n);
			n = 3 * n + 1;
		} else {
			CALL(search, even, n);
			n /= 2;
		}
	}
	return 0;
}

/* The compiler replaces the counter of this loop with its trip count. */
FUNCTION void counted_loop(int n)
{
	for (int i = 0; i < n; i++)
		CALL(counted_loop, leaf, i);
}

FUNCTION void nested_loops(int rows, int columns)
{
	for (int row = 0; row < rows; row++)
		for (int column = 0; column < columns; column++)
			CALL(nested_loops, leaf, row ^ column);
}

FUNCTION unsigned hot_loop(unsigned n)
{
	unsigned sum = 1;

	for (unsigned i = 0; i < n; i++)     /* the hot loop starts */
		sum = sum * 31 + (sum >> 7); /* the hot loop ends */
	sink = (int)sum;
	return sum;
}

/* A jump table. */
FUNCTION void dispatch(int n)
{
	switch (n % 11) {
	case 0:
		sink = CALL(dispatch, leaf, n);
		break;
	case 1:
	case 7:
		sink += CALL(dispatch, odd, n);
		break;
	case 2:
		sink ^= CALL(dispatch, even, n);
		break;
	case 3:
		sink = 3;
		break;
	case 4:
		sink *= CALL(dispatch, search, n);
		break;
	default:
		break;
	}
}

FUNCTION int tail(int n)
{
	return n % 5 ? CALL(tail, odd, n) : CALL(tail, leaf, n);
}

FUNCTION int fibonacci(int n)
{
	sink = n < 2 ? n : CALL(fibonacci, fibonacci, n - 1) ^ CALL(fibonacci, fibonacci, n - 2);
	return sink;
}

static int (*volatile targets[])(int) = { odd, even };

FUNCTION void through_pointer(int n)
{
	tally[ID_through_pointer][n % 4 ? ID_odd : ID_even] += 1;
	sink = targets[n % 4 == 0](n);
}

/* It is too large to be inlined before its counters are placed. */
int guest(int n)
{
	for (int i = 0; i < 3; i++)
		sink = (sink * 7 + n) % (thousand + i);
	return n % 7 ? sink : CALL(host, even, n); /* the guest calls */
}

FUNCTION void host(int n)
{
	if (n % 2)
		sink = guest(n); /* the host inlines */
}

FUNCTION void thrower(int n)
{
	if (n % 10 == 0)
		THROW;
}

/* No counter tells apart the calls before the one that throws from those after it. */
FUNCTION void risky(int n)
{
	CALL(risky, leaf, n);
	CALL(risky, thrower, n);
	sink = CALL(risky, even, n);
}

FUNCTION void guard(int n)
{
	TRY
	{
		CALL(guard, risky, n);
	}
	CATCH
	{
		sink = CALL(guard, odd, 0);
	}
}

/* The C library calls it too. */
FUNCTION int compare(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b + sink % 1;
}

FUNCTION void sorter(void)
{
	int numbers[] = { 5, 2, 8, 1, thousand, 3 };

	qsort(numbers, sizeof numbers / sizeof *numbers, sizeof *numbers, compare);
	sink = CALL(sorter, compare, numbers, numbers + 1);
}

FUNCTION void finish(int early)
{
	if (early)
		exit(0);
}

static void print_tally(void)
{
	for (int caller = 0; caller < FUNCTION_COUNT; caller++)
		for (int callee = 0; callee < FUNCTION_COUNT; callee++)
			if (tally[caller][callee])
				printf("%s %s %ld\n", names[caller], names[callee],
				       tally[caller][callee]);
}

int main(int argc, char **argv)
{
	atexit(print_tally);
	for (int n = 1; n <= thousand; n++) {
		CALL(main, search, n);
		CALL(main, counted_loop, n % 17);
		CALL(main, nested_loops, n % 5, n % 7);
		CALL(main, dispatch, n);
		CALL(main, tail, n);
		CALL(main, through_pointer, n);
		CALL(main, host, n);
		CALL(main, guard, n);
	}
	CALL(main, hot_loop, 1000 * thousand);
	CALL(main, fibonacci, thousand / 60);
	CALL(main, sorter, );
	CALL(main, finish, argc > 1);
	sink = CALL(main, leaf, 0);
	return 0;
}
