/* A batch is finished units with their results, as plain bytes that pass between threads and ranks.
 *
 * Each unit is a unit_head followed by its rows, which only its kind of search can read. Two
 * batches end to end are a batch. */
#ifndef VIV_JOBS_BATCH_H
#define VIV_JOBS_BATCH_H

#include "base/list.h"
#include "base/span.h"

#include <string.h>

typedef struct unit_head {
    uint64_t unit;
    uint64_t trials;      /* how many things the unit tried, such as placements or soups */
    uint64_t hits;        /* how many candidates for a result they gave, if the kind counts those */
    uint64_t handed_back; /* how many trials outgrew a sieve, if the kind has one */
    uint64_t size;        /* of the rows, in bytes */
} unit_head;

typedef struct unit_results {
    unit_head head;
    viv_span rows;
} unit_results;

/* Reads the unit that starts at `*offset`, and moves that past it. Returns false at the end. */
static inline bool batch_next(const viv_buffer *batch, size_t *offset, unit_results *unit) {
    if (*offset == batch->count) {
        return false;
    }
    memcpy(&unit->head, batch->at + *offset, sizeof unit->head);
    const char *rows = batch->at + *offset + sizeof unit->head;
    unit->rows = (viv_span){rows, rows + unit->head.size};
    *offset += sizeof unit->head + unit->head.size;
    return true;
}

#endif
