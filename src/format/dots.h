/* Rows with one character for each cell, as plaintext and Life 1.05 have them. */
#ifndef VIV_FORMAT_DOTS_H
#define VIV_FORMAT_DOTS_H

#include "format/reader.h"

#define VIV_DOTS_LETTERS ".O*o"

/* Draws the row that the source is at, which may be of any length and have blanks around it. Passes
 * its end, and takes the pen to column `left` of the next row. `format` is for messages. */
viv_status viv_dots_read_row(viv_reader *reader, int64_t left, const char *format);
/* Writes 64 characters, one for each bit from the lowest. */
void viv_dots_spell(char *text, uint64_t cells, char live);

/* A macrocell leaf, a byte for each row. False unless the line is 8x8 cells in '.', '*' and '$'.
 * Bytes after the line may be loaded, up to `readable_end`. */
bool viv_dots_read_block(viv_span line, const char *readable_end, uint64_t *cells);

#endif
