/* Decodes and validates UTF-8. */
#include "src/base/text.h"

/* mbrtowc() follows the locale, but a name is UTF-8 whatever the locale is. */
size_t text_decode(struct text text, unsigned *code_point)
{
	static const unsigned smallest[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const unsigned char *bytes = (const unsigned char *)text.at;

	if (!text.len)
		return 0;
	*code_point = bytes[0];
	if (bytes[0] < 0x80)
		return 1;

	size_t len = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
	unsigned value = bytes[0] & (0x7fU >> len);

	if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || len > text.len)
		return 0;
	for (size_t i = 1; i < len; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		value = value << 6 | (bytes[i] & 0x3fU);
	}
	if (value < smallest[len] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
		return 0;
	*code_point = value;
	return len;
}
