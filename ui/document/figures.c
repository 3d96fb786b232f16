/* Formats counts, sizes, times, shares and locations for people. */
#include "ui/document/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "src/base/job.h"
#include "src/base/number.h"

static struct figure figure_of(const char *format, ...) PRINTF_LIKE(1);

static struct figure figure_of(const char *format, ...)
{
	struct figure figure;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(figure.text, sizeof figure.text, format, arguments);
	va_end(arguments);
	return figure;
}

/* This avoids printf, which is slow, and whose ' flag depends on the locale. */
struct figure figure_count(uint64_t count)
{
	char backwards[sizeof "18,446,744,073,709,551,615"];
	struct figure figure;
	size_t len = 0;

	do {
		if (len % 4 == 3)
			backwards[len++] = ',';
		backwards[len++] = (char)('0' + count % 10);
		count /= 10;
	} while (count);
	for (size_t i = 0; i < len; i++)
		figure.text[i] = backwards[len - 1 - i];
	figure.text[len] = '\0';
	return figure;
}

static struct figure three_digits(double value, const char *unit)
{
	return figure_of("%.*f%s", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value, unit);
}

static struct figure scaled(double value, double step, const char *const units[6])
{
	size_t unit = 0;

	for (value /= step; value >= 999.5 && unit < 5; unit++)
		value /= step;
	return three_digits(value, units[unit]);
}

struct figure figure_real(double value)
{
	static const char *const units[] = { "k", "M", "G", "T", "P", "E" };

	if (value < 0)
		return figure_of("-%s", figure_real(-value).text);
	return value < 999.5 ? figure_of("%.3g", value) : scaled(value, 1000, units);
}

struct figure figure_compact(uint64_t count)
{
	return figure_real((double)count);
}

struct figure figure_bytes(double bytes)
{
	static const char *const units[] = { " KiB", " MiB", " GiB", " TiB", " PiB", " EiB" };

	if (bytes < 0)
		return figure_of("-%s", figure_bytes(-bytes).text);
	return bytes < 1023.5 ? figure_of("%.0f B", bytes) : scaled(bytes, 1024, units);
}

struct figure figure_milliseconds(double duration)
{
	double seconds = duration / 1000;

	if (duration > 0 && duration < 0.1)
		return figure_of("<0.1 ms");
	if (duration < 999.5)
		return figure_of("%.3g ms", duration);
	if (seconds < 999.5)
		return three_digits(seconds, " s");
	if (seconds < 60 * 180)
		return three_digits(seconds / 60, " min");
	return figure_of("%s h", figure_real(seconds / 3600).text);
}

/* Rounding never turns "some" into "none", nor "nearly all" into "all". */
struct figure figure_share(double fraction)
{
	if (fraction > 0 && fraction < 0.0005)
		return (struct figure){ "<0.1%" };
	if (fraction >= 0.9995 && fraction < 1 - 1e-9)
		return (struct figure){ ">99.9%" };
	/* Most rows of a long table have one of these four, and printf is slow. */
	if (fraction >= 0 && fraction <= 0)
		return (struct figure){ "0.0%" };
	if (fraction >= 0.9995 && fraction <= 1)
		return (struct figure){ "100.0%" };
	return figure_of("%.1f%%", fraction * 100);
}

struct figure figure_delta(double fraction)
{
	if (!delta_is_visible(fraction))
		return figure_of("0");
	return figure_of("%+.*f", fabs(fraction) < 0.001 ? 2 : 1, fraction * 100);
}

struct figure figure_site(struct location site, unsigned traits)
{
	struct figure figure;
	int len = traits & TRAIT_LINES
			  ? snprintf(figure.text, sizeof figure.text, "%+d", location_lines(site))
			  : snprintf(figure.text, sizeof figure.text, "%u", site.offset);

	if (site.discriminator)
		snprintf(figure.text + len, sizeof figure.text - len, "%c%u",
			 traits & TRAIT_COLUMNS ? ':' : '.', site.discriminator);
	return figure;
}
