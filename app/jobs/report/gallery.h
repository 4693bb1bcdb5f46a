/* Results as rows of text, each with a pattern. A table, a page and a stamp collection all show a
 * gallery. */
#ifndef VIV_JOBS_REPORT_GALLERY_H
#define VIV_JOBS_REPORT_GALLERY_H

#include <vivace/analysis.h>

#include "jobs/kind.h"
#include "pattern/cells.h"

#include <sqlite3.h>

enum {
    GALLERY_COLUMNS = 14,
    GALLERY_NOTES = 6 /* the last is for gallery_select() */
};

typedef struct gallery_column {
    const char *name; /* NULL past the last */
    bool is_number;   /* its texts are aligned to the right */
    bool has_keys; /* it is sorted by its keys and not by its texts, and a filter may test them */
} gallery_column;

/* A window that follows a pattern through one period. */
typedef struct gallery_loop {
    viv_rect view; /* at the start */
    uint64_t start;
    viv_motion motion;
} gallery_loop;

typedef struct gallery_row {
    const char *heading; /* of a group that starts here, or NULL */
    char *texts[GALLERY_COLUMNS];
    double keys[GALLERY_COLUMNS];
    char *command; /* that opens a sample of it, or NULL */

    viv_pattern *pattern; /* NULL unless it was asked for */
    /* These are its reagents or catalysts, and the other cells of the places where something will
     * come out. Both are NULL if it has no marks. */
    viv_pattern *marked, *outputs;
    gallery_loop loop;
    int64_t lifetime; /* generations for which it should be left alone */
} gallery_row;

typedef struct gallery {
    VIV_LIST(gallery_row);
    char *title;
    char *notes[GALLERY_NOTES];    /* each may be NULL, or have several lines */
    const gallery_column *columns; /* the first is the row's number */
    bool has_long_rows;            /* a printed table then folds them to fit the terminal */
    bool has_chart;                /* a page then draws the columns "Count" and "Share" as bars */
    const char *filter_example;    /* for a page's empty filter */
    bool lacks_memory;
} gallery;

void gallery_free(gallery *shown);
void gallery_free_row(gallery_row *row);

/* Declares an empty gallery that is freed on leaving its scope. */
#define LOCAL_GALLERY(name) __attribute__((cleanup(gallery_free))) gallery name = {0}

/* Appends a row that has only its number. It fails if the rows have outgrown the memory budget. */
viv_status gallery_add_row(gallery *shown, const viv_limits *limits, gallery_row **row,
                           viv_error *error);
/* Sets `marked` and `outputs`, once the row has its pattern. */
viv_status gallery_mark_row(gallery_row *row, const viv_cells *marked, const viv_cells *outputs,
                            const viv_limits *limits, viv_error *error);

/* A row's pattern, marked cells and outputs are the bit planes of LifeHistory's states. So a marked
 * cell is in state 3, and an output in state 4, or in 5 where a cell lives. */
enum {
    GALLERY_PLANES = 3,
    GALLERY_TOP_STATE = 5
};

/* Gives NULL for a plane that the row lacks. */
static inline const viv_pattern *gallery_plane(const gallery_row *row, int plane) {
    return plane == 0 ? row->pattern : plane == 1 ? row->marked : row->outputs;
}

/* Writes the row's pattern as RLE, which the caller frees. */
viv_status gallery_spell_row(char **rle, const gallery_row *row, bool with_marks,
                             const viv_limits *limits, viv_error *error);
/* Makes a text for the gallery to own, or sets `lacks_memory`. The format is sqlite3_mprintf's,
 * where
 * "%,llu" groups digits, and "%z" frees its string. */
char *gallery_text(gallery *shown, const char *format, ...);
/* Does the same with a text that was built in parts, and frees that. */
char *gallery_finish_text(gallery *shown, sqlite3_str *text);

typedef struct counted_text {
    char text[64];
} counted_text;

/* Gives "1 velocity" or "2,000 velocities". */
counted_text counted(uint64_t count, const char *one, const char *many);

/* Which rows to show, and in what order. docs/searches.md explains the filter's words. */
typedef struct gallery_selection {
    const char *filter;
    int column;
    bool is_descending;
} gallery_selection;

/* Reads a column's name, which may follow a '-'. */
viv_status gallery_read_sort(gallery_selection *selection, const gallery_column *columns,
                             const char *text, viv_error *error);
/* Sorts and filters the rows, which keep their numbers, and keeps at most `most`. */
void gallery_select(gallery *shown, const gallery_selection *selection, size_t most);
/* Gives each column that has no keys some that sort as its texts do. */
void gallery_rank_texts(gallery *shown);

/* `screen` is the terminal's width, or 0 for a line to each row. */
void gallery_print(const gallery *shown, int screen, FILE *to);
/* Writes one page of HTML that needs no other file. It has all rows, and opens with the selection.
 */
viv_status gallery_write_page(gallery *shown, const gallery_selection *selection, const char *path,
                              bool with_marks, const viv_limits *limits, viv_error *error);
/* Writes all the patterns as one, with the table in its comments. */
viv_status gallery_write_stamps(const gallery *shown, const char *path, bool with_marks,
                                const viv_limits *limits, viv_error *error);

#endif
