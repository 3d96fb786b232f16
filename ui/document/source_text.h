/* Draws a line of source code, and a place in a source file. */
#ifndef PGO_UI_DOCUMENT_SOURCE_TEXT_H
#define PGO_UI_DOCUMENT_SOURCE_TEXT_H

#include "ui/document/line.h"

/* Adds the text with its tabs expanded. */
void line_source(struct line *line, unsigned style, struct text text);
/* Adds "lvm.c:1204". If that is wider than `width`, the start of the file's name is left out. */
void line_source_place(struct line *line, struct text path, uint32_t number, int width);
struct text without_indentation(struct text text);

#endif
