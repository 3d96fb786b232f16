// What compilers.sh compiles. lines.txt and contexts.txt give offsets into its functions.
volatile int sink;
char *volatile kept;

extern "C" {
int twice(int n) { return 2 * n; }
int square(int n) { return n * n; }
int negate(int n) { return -n; }
int (*volatile steps[])(int) = { square, negate, twice };

int clamp(int n)
{
	if (n > 90)
		sink = n;
	return n % 100;
}

__attribute__((noinline)) int apply(int n)
{
	int value = steps[n % 3](n);
	return clamp(value);
}

__attribute__((noinline)) char *allocate(int size)
{
	return kept = new char[size];
}

__attribute__((noinline)) void use_memory()
{
	char *idle = allocate(1 << 20);
	volatile char *busy = allocate(8);
	for (int i = 0; i < 100000; i++)
		busy[i % 8] = 1;
	delete[] idle;
	delete[] busy;
}
}

int main()
{
	for (int i = 0; i < 3000; i++)
		sink = apply(i);
	use_memory();
}
