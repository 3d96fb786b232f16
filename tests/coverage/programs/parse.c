/* A program for coverage builds, with macros, skipped text and regions that never run. */
#include "macros.h"

int parse(const char *text)
{
	int value = 0;

	CHECK(text);
	for (; *text; text++) {
		/* Spaces may group the digits. */
		if (*text == ' ' || *text == '_')
			continue;
		if (!IS_DIGIT(*text)) {
			value = -1;
			break;
		}
#ifdef OCTAL
		value = 8 * value + *text - '0';
#else
		value = 10 * value + *text - '0';
#endif
	}
	return value > 9999 ? 9999 : value * sign(value);
}

int unused(int x)
{
	return x ? CLAMP(x, 1) : 0;
}
