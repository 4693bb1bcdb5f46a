/* Tables of named patterns, as people type them and as spreadsheets save them. */
#ifndef VIV_JOBS_KINDS_REAGENT_TABLE_H
#define VIV_JOBS_KINDS_REAGENT_TABLE_H

#include "base/span.h"

typedef struct reagent_row {
    const char *name;    /* "" if it has none */
    const char *pattern; /* RLE or an apgcode; NULL if the name is a built-in one */
    size_t line;
} reagent_row;

typedef viv_status reagent_row_visitor(void *context, const reagent_row *row, viv_error *error);

/* Visits the rows, unless the text is no table but a pattern file. `file` is for messages. */
viv_status reagent_table_read(viv_span text, const char *file, bool *is_table,
                              reagent_row_visitor *visit, void *context, viv_error *error);

#endif
