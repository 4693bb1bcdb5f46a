/* A kind of search, as one table of functions. Running, storing and reporting reach a search only
 * through its table, and kinds/ has the tables. */
#ifndef VIV_JOBS_KIND_H
#define VIV_JOBS_KIND_H

#include <vivace/search.h>

#include "jobs/batch.h"

#include <jansson.h>
#include <stdio.h>

/* A parameter has the same name as an option of the command line, and as a key in JSON. */
typedef struct job_parameter {
    const char *name; /* NULL ends a list */
    enum {
        PARAMETER_NUMBER,
        PARAMETER_SEED, /* a number in a string, since JSON's numbers cannot hold all 64 bits */
        PARAMETER_SWITCH,
        PARAMETER_TEXT,
        PARAMETER_OTHER /* the kind fills it in itself */
    } type;
    uint64_t least, most, usual;           /* of a number or a seed */
    bool (*is_known)(const json_t *value); /* a further test of a stored value, or NULL */
    bool is_optional;                      /* a description leaves it out unless it is in use */
} job_parameter;

/* A search that is ready to run. */
typedef struct job_plan {
    const struct job_kind *kind;
    json_t *description;
    void *search; /* the kind's own state, or NULL */
    /* These tell the user its size, as in "about 5 million placements of 7 reagent variants". */
    uint64_t trials;
    bool is_estimate;
    char detail[48];
} job_plan;

/* A kind that ranks slowly tells it of each result that it has ranked. */
typedef struct ranking_observer {
    void (*tell)(void *context, uint64_t done, uint64_t total);
    void *context;
} ranking_observer;

/* The user's wishes for a gallery. JSON has no use for the first three. */
typedef struct gallery_request {
    size_t rows;
    size_t patterns; /* how many of the first rows need their pattern */
    /* A table stops at the best of each group. This fills the other rows with the next best. */
    bool wants_runners_up;
    const json_t *settings; /* the values of the kind's `report_options` */
    int threads;
    viv_limits limits;
    ranking_observer observer;
} gallery_request;

/* What a store of an older format is brought up to date with, and a merge works with. */
typedef struct upgrade_request {
    int threads;
    viv_cpu cpu;
    viv_limits limits;
    void (*tell)(void *context, uint64_t done, uint64_t total); /* of the results */
    /* Of trials that are run again. The reason goes on from the store's name. */
    void (*tell_rerun)(void *context, const char *reason, uint64_t done, uint64_t total);
    void *context;
} upgrade_request;

enum {
    DEVICE_TEXT_SIZE = 256,
    NEWEST_STORE_FORMAT = 2
};

/* `notice` says why a GPU was passed over, or is NULL. */
static inline void spell_device(char text[DEVICE_TEXT_SIZE], const char *device,
                                const char *notice) {
    snprintf(text, DEVICE_TEXT_SIZE, notice != NULL ? "%s (no GPU: %.200s)" : "%s%s", device,
             notice != NULL ? notice : "");
}

struct job_store;
struct gallery;
struct gallery_column;

typedef struct job_kind {
    const char *name;           /* in descriptions, and on the command line */
    const char *noun;           /* for messages, such as "a census" */
    const char *trial, *trials; /* what a unit tries, such as "soup" and "soups" */
    int numbering;              /* changes whenever a unit's number would mean other results */
    bool has_sieve;
    bool json_needs_all; /* without --all, its JSON has only the best results */
    bool ranks_slowly;   /* so a table takes the first of the rows that were found for a file */
    bool reports_older_formats;          /* as they are, and not from an upgraded copy */
    const job_parameter *parameters;     /* everything that results depend on, in stored order */
    const job_parameter *report_options; /* those that not every kind takes */
    /* What a row's pattern is called, such as "track", if the option of that name prints it. */
    const char *row_pattern;

    /* Planning. The parameters have been checked. `plan` ends by calling plan_describe(). */
    viv_status (*plan)(job_plan *plan, json_t *parameters, const viv_limits *limits,
                       viv_error *error);
    /* Cuts a search into as many units as a store has, if it can. It may be NULL. */
    bool (*cut)(void *search, uint64_t units);
    /* Fails with the option's name if a store's parameters differ from those wanted in a way that
     * their own names and values would not explain. It may be NULL. */
    viv_status (*compare)(const json_t *found, const json_t *wanted, viv_error *error);
    void (*free_search)(void *search); /* is needed if a plan has a `search` */

    /* Running. Each thread has a worker, which may say what it runs on. `run_unit` is given the
     * unit's number in `head`, sets the counts there, and appends the rows to the batch. */
    viv_status (*new_worker)(void **worker, const job_plan *plan, const viv_worker_options *options,
                             char device[DEVICE_TEXT_SIZE], viv_error *error);
    viv_status (*run_unit)(void *worker, unit_head *head, viv_buffer *batch, viv_error *error);
    void (*free_worker)(void *worker);

    /* Storing. These run within a transaction, and report failures and damage through sql.h. */
    int format; /* of the stores that it makes: the last in which its tables or rows changed */
    /* For each format from 1 to that, statements that end in ';'. Even their spacing is part of it.
     */
    const char *tables[NEWEST_STORE_FORMAT];
    void (*add_rows)(struct job_store *store, const unit_results *units, size_t count);
    /* Adds the results of the units that are in the database `other`, but not yet in `main`. */
    void (*merge_rows)(struct job_store *store, const upgrade_request *request);
    void (*check_rows)(struct job_store *store);
    /* Brings a checked store of an older format to `format`, in transactions of its own. If it
     * fails or is killed, the store must still be a whole one of the older format. */
    viv_status (*upgrade)(struct job_store *store, const upgrade_request *request,
                          viv_error *error);

    /* Reporting. `fill_gallery` starts from an empty gallery, and gives it the `columns`. */
    viv_status (*check_settings)(const json_t *settings, viv_error *error); /* may be NULL */
    const struct gallery_column *columns;
    viv_status (*fill_gallery)(struct gallery *shown, struct job_store *store,
                               const gallery_request *request, viv_error *error);
    viv_status (*print_json)(struct job_store *store, const gallery_request *request, FILE *to,
                             viv_error *error);
    /* Only a kind that takes --reagents-out needs this. */
    viv_status (*write_reagents)(struct job_store *store, const char *path, viv_error *error);
} job_kind;

#endif
