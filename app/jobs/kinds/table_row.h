/* Cutting a row of a table into its cells, with a spreadsheet's quotes. */
#ifndef VIV_JOBS_KINDS_TABLE_ROW_H
#define VIV_JOBS_KINDS_TABLE_ROW_H

#include "base/span.h"

enum {
    MOST_CELLS = 64 /* any more are not looked at */
};

typedef struct table_row {
    char *cells[MOST_CELLS]; /* trimmed, and "" where empty */
    size_t count, filled;    /* `filled` counts those that are not empty */
    bool has_open_quote;
} table_row;

/* Takes the row from the front of the text. A space as `separator` stands for any run of spaces and
 * tabs, and '\n' for none. The cells are put in `scratch`, which must be longer than the text. */
table_row table_row_take(viv_span *text, char separator, char *scratch);
/* Makes one text of the cells from `first` up to `end`, with spaces between, in the first's place.
 */
const char *table_row_join(const table_row *row, size_t first, size_t end);

#endif
