/* Formats numbers for people. Use a result within its expression, as in figure_count(n).text. */
#ifndef PGO_UI_DOCUMENT_FIGURES_H
#define PGO_UI_DOCUMENT_FIGURES_H

#include <stdint.h>

#include "src/kinds/kind.h"

struct figure {
	char text[32];
};

struct figure figure_count(uint64_t count);         /* 14,118 */
struct figure figure_compact(uint64_t count);       /* 14.1k */
struct figure figure_bytes(double bytes);           /* 822 KiB */
struct figure figure_milliseconds(double duration); /* 212 s */
struct figure figure_real(double value);            /* 0.0412, 31.5, 1.20M */
struct figure figure_share(double fraction);        /* 24.1%, <0.1% */
/* A location as a data set with these traits means it: +4.1, or +3:7 with a column, or probe 12. */
struct figure figure_site(struct location site, unsigned traits);
struct figure figure_delta(double fraction); /* +3.5, in points of a percent */

/* Whether figure_delta() shows a change. One that rounds to zero gets no sign and no colour. */
static inline bool delta_is_visible(double fraction)
{
	return fraction >= 0.00005 || fraction <= -0.00005;
}

#endif
