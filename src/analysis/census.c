/* Counting the objects in ash by apgcode. */
#include "analysis/ash.h"
#include "analysis/split.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct tally {
    const viv_study *study;
    viv_analysis *analysis;
    size_t capacity;
    const viv_body *body; /* being split */
    uint64_t copies;      /* of it */
} tally;

static viv_status add_row(void *context, const viv_cells *object, viv_error *error) {
    tally *state = context;
    viv_analysis *analysis = state->analysis;
    viv_census_row *roomy =
        viv_with_room(analysis->census, analysis->census_rows, &state->capacity, sizeof *roomy);
    if (roomy == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    analysis->census = roomy;
    viv_motion motion = state->body->motion;
    if (object->count < state->body->cells.count) {
        VIV_TRY(viv_find_motion(state->study, object, motion.period, &motion, NULL, error));
    }
    viv_census_row row = {.count = state->copies, .moves = viv_moves(motion)};
    VIV_TRY(viv_apgcode(state->study, object, motion, &row.apgcode, error));
    analysis->census[analysis->census_rows++] = row;
    return VIV_OK;
}

/* Any order in which bodies of the same shape are equal. */
static int by_shape(const void *first, const void *second) {
    const viv_cells *a = &((const viv_body *)first)->cells;
    const viv_cells *b = &((const viv_body *)second)->cells;
    if (a->count != b->count) {
        return a->count < b->count ? -1 : 1;
    }
    for (size_t i = 1; i < a->count; i++) {
        viv_point p = {a->at[i].x - a->at[0].x, a->at[i].y - a->at[0].y};
        viv_point q = {b->at[i].x - b->at[0].x, b->at[i].y - b->at[0].y};
        if (p.x != q.x || p.y != q.y) {
            return viv_point_before(p, q) ? -1 : 1;
        }
    }
    return 0;
}

static int by_apgcode(const void *a, const void *b) {
    return strcmp(((const viv_census_row *)a)->apgcode, ((const viv_census_row *)b)->apgcode);
}

static int commonest_first(const void *a, const void *b) {
    uint64_t first = ((const viv_census_row *)a)->count;
    uint64_t second = ((const viv_census_row *)b)->count;
    return first != second ? (first > second ? -1 : 1) : by_apgcode(a, b);
}

static void merge_rows(viv_analysis *analysis) {
    viv_census_row *rows = analysis->census;
    qsort(rows, analysis->census_rows, sizeof *rows, by_apgcode);
    size_t last = 0;
    for (size_t i = 1; i < analysis->census_rows; i++) {
        if (by_apgcode(&rows[last], &rows[i]) == 0) {
            rows[last].count += rows[i].count;
            free(rows[i].apgcode);
        } else {
            rows[++last] = rows[i];
        }
    }
    analysis->census_rows = last + 1;
    qsort(rows, analysis->census_rows, sizeof *rows, commonest_first);
}

viv_status viv_take_census(const viv_study *study, viv_ash *ash, viv_analysis *analysis,
                           viv_error *error) {
    analysis->has_census = true;
    if (ash->count == 0) {
        return VIV_OK;
    }
    /* Most bodies are copies of a few shapes, each of which is then split only once. */
    qsort(ash->bodies, ash->count, sizeof *ash->bodies, by_shape);
    tally state = {.study = study, .analysis = analysis};
    for (size_t i = 0; i < ash->count; i += state.copies) {
        state.body = &ash->bodies[i];
        state.copies = 1;
        while (i + state.copies < ash->count &&
               by_shape(state.body, state.body + state.copies) == 0) {
            state.copies++;
        }
        VIV_TRY(
            viv_each_object(study, &state.body->cells, state.body->motion, add_row, &state, error));
    }
    merge_rows(analysis);
    return VIV_OK;
}
