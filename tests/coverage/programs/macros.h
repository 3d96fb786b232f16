/* Macros and an inline function that both units of the C program use. */
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low) LARGER(x, low)
#define CHECK(condition) \
	do { \
		if (!(condition)) \
			return -1; \
	} while (0)

static inline int sign(int x)
{
	return x < 0 ? -1 : x > 0;
}

int parse(const char *text);
int unused(int x);
