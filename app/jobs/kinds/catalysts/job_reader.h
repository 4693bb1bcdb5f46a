/* What the readers of CatForce's and LightCone's files share. */
#ifndef VIV_JOBS_KINDS_CATALYSTS_JOB_READER_H
#define VIV_JOBS_KINDS_CATALYSTS_JOB_READER_H

#include "base/span.h"
#include "jobs/kinds/catalysts/request.h"
#include "pattern/cells.h"

enum {
    JOB_MAX_OFFSET = 1000, /* of a pattern from the origin */
    JOB_MAX_SIDE = 512,    /* of a pattern or an area */
    JOB_MAX_NUMBER = 1000000,
    JOB_MAX_FILTERS = 1000,
    JOB_MAX_TESTS = 200 /* of one kind, for one catalyst */
};

typedef struct job_reader {
    catalyst_request *request;
    viv_error *error;
    size_t line; /* that an error is about, or 0 */
} job_reader;

/* Refuses a value of the key that is out of range. */
viv_status job_check_number(job_reader *reader, const char *key, int64_t value, int low, int high);
/* Adds a line to the request's notes, unless they have it. */
#define JOB_NOTE(reader, ...) request_note((reader)->request, (reader)->error, __VA_ARGS__)
/* Notes that a key which only makes the other program drop solutions has no effect. */
viv_status job_note_ignored(job_reader *reader, const char *key);

/* Lists those cells of an RLE that have one of the `letters`, with the RLE's origin at `corner`.
 * The RLE may have a header, and the states of LifeHistory. */
viv_status job_cells(job_reader *reader, viv_cells *cells, viv_span rle, const char *letters,
                     viv_point corner);
/* Makes a pattern that the request owns. */
viv_status job_pattern(job_reader *reader, const viv_pattern **pattern, const viv_cells *cells);
/* Lists the cells with their border. */
viv_status job_zone(job_reader *reader, viv_cells *zone, const viv_cells *cells);

/* Adds an entry for the still life to the request's list, and gives it for the caller to fill. */
viv_status job_add_catalyst(job_reader *reader, viv_catalyst **catalyst, const viv_cells *cells);
/* Fixes those of the `required` cells that are the still life's or its border's. */
viv_status job_fix_cells(job_reader *reader, viv_catalyst *catalyst, const viv_cells *cells,
                         const viv_cells *required);
/* Adds a zeroed filter to the request, and gives it for the caller to fill. */
viv_status job_add_filter(job_reader *reader, viv_catalyst_filter **filter);

#endif
