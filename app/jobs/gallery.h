/* Results as rows of text, each with a pattern. A table, a page and a stamp collection all show a
 * gallery. */
#ifndef VIV_JOBS_GALLERY_H
#define VIV_JOBS_GALLERY_H

#include "jobs/ash_table.h"
#include "jobs/standings.h"

#include <stdio.h>

enum {
    GALLERY_COLUMNS = 9,
    GALLERY_NOTES = 4
};

typedef struct gallery_column {
    const char *name; /* NULL past the last */
    bool is_number;   /* set to the right */
    bool has_keys;    /* sorted by key, and not as text */
} gallery_column;

/* A window that follows a pattern through one period. */
typedef struct exhibit_loop {
    viv_rect view; /* at the start */
    uint64_t start;
    viv_motion motion;
} exhibit_loop;

typedef struct exhibit {
    const char *heading; /* of a group that starts here, or NULL */
    char *texts[GALLERY_COLUMNS];
    double keys[GALLERY_COLUMNS];

    viv_pattern *pattern; /* NULL unless it was asked for */
    exhibit_loop loop;
    int64_t lifetime; /* generations for which it should be left alone */
} exhibit;

typedef struct gallery {
    char *title;
    char *notes[GALLERY_NOTES]; /* each may be NULL, or have several lines */
    const gallery_column *columns;
    bool has_chart; /* of a census */
    exhibit *exhibits;
    size_t count;
    bool lacks_memory;
} gallery;

typedef struct gallery_options {
    standings_options best; /* a census takes its `rows` and `limits` */
    size_t patterns;        /* how many of the first rows get one */
    int copies;             /* of the reagent in a track */
} gallery_options;

/* Free it even if these fail. */
viv_status gallery_of_hunt(gallery *shown, job_store *store, const gallery_options *options,
                           viv_error *error);
viv_status gallery_of_census(gallery *shown, job_store *store, const ash_table *ash,
                             const gallery_options *options, viv_error *error);
void gallery_free(gallery *shown);

/* For those that fill one. The format is sqlite3_mprintf's, where "%,llu" groups digits. */
char *gallery_text(gallery *shown, const char *format, ...);

typedef struct counted_text {
    char text[64];
} counted_text;

/* "1 velocity" or "2,000 velocities". */
counted_text counted(uint64_t count, const char *one, const char *many);
/* "Complete: 12 of 12 units." or how much is missing. Release it with sqlite3_free(). */
viv_status gallery_completeness(char **text, job_store *store, const store_totals *totals,
                                viv_error *error);

void gallery_print(const gallery *shown, FILE *to);
/* One page of HTML that needs nothing else. */
viv_status gallery_write_page(const gallery *shown, const char *path, const viv_limits *limits,
                              viv_error *error);
/* All the patterns in one, with the table in its comments. */
viv_status gallery_write_stamps(const gallery *shown, const char *path, const viv_limits *limits,
                                viv_error *error);

#endif
