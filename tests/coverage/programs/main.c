/* Calls parse.c, and has the forms that coverage mappings find hard. */
#include <setjmp.h>
#include <stdlib.h>

#include "macros.h"

#define DEFINE_TWICE(name) \
	static int name(int x) \
	{ \
		return x > 1 && x < 9 ? 2 * x : 0; \
	}
#define EACH(n) for (int i = 0; i < (n); i++)
#define NOTHING

DEFINE_TWICE(twice)

static jmp_buf again;

/* It returns more often than it is entered, so a difference of counters falls below zero. */
static int retry(void)
{
	static int tries;

	setjmp(again);
	if (++tries < 4)
		longjmp(again, 1);
	return tries;
}

static int classify(int kind)
{
	int total = 0;

	switch (kind) {
	case 0:
	case 1:
		total++; /* falls through */
	case 2:
		total += CLAMP(kind, 1);
		break;
#include "cases.inc"
	case 9:
		abort();
	}
	if (sizeof(int) == 1 || (0 && kind))
		goto done;
	NOTHING
	/* A comment before code. */ total += sign(kind);
done:
	return total;
}

int main(void)
{
	int total = parse("1 024") + parse("7") + retry();

	EACH(5)
	total += classify(i) + twice(i);
	while (1)
		if (total-- < 1000)
			exit(0);
}
