#include "search/census/tally.h"

#include "base/error.h"
#include "base/memory.h"
#include "search/census/constellation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_ROWS = 1 << 17
};

static void release_row(void *value) {
    free((char *)((viv_ash_row *)value)->code);
}

void viv_tally_free(viv_tally *tally) {
    viv_memo_clear(&tally->rows, release_row);
    free(tally->counted);
    *tally = (viv_tally){0};
}

void viv_tally_restart(viv_tally *tally) {
    for (; tally->count > 0; tally->count--) {
        tally->counted[tally->count - 1]->count = 0;
    }
    if (tally->rows.count > MOST_ROWS) {
        viv_tally_free(tally);
    }
}

/* Takes the code. */
static viv_status add_row(viv_tally *tally, viv_key key, viv_ash_kind kind, char *code,
                          viv_ash_row **row, viv_error *error) {
    void *value = NULL;
    viv_status status = code != NULL ? viv_memo_add(&tally->rows, key, sizeof **row, &value, error)
                                     : VIV_FAIL_MEMORY(error);
    if (status != VIV_OK) {
        free(code);
        return status;
    }
    *row = value;
    **row = (viv_ash_row){.kind = kind, .code = code};
    return VIV_OK;
}

static viv_status count_row(viv_tally *tally, viv_ash_row *row, viv_error *error) {
    if (row->count == 0) {
        viv_ash_row **roomy =
            viv_with_room(tally->counted, tally->count, &tally->capacity, sizeof(viv_ash_row *));
        if (roomy == NULL) {
            return VIV_FAIL_MEMORY(error);
        }
        tally->counted = roomy;
        roomy[tally->count++] = row;
        row->sample = tally->soup;
    }
    row->count++;
    return VIV_OK;
}

static viv_status count_unsettled(viv_tally *tally, bool grows, uint64_t seed, viv_error *error) {
    viv_key key = {(const uint64_t[]){UINT64_MAX, seed}, 2};
    viv_ash_row *row = viv_memo_find(&tally->rows, key);
    if (row == NULL) {
        char code[32];
        snprintf(code, sizeof code, "%s_%" PRIu64, grows ? "growing" : "unknown", seed);
        VIV_TRY(add_row(tally, key, VIV_ASH_UNSETTLED, strdup(code), &row, error));
    }
    return count_row(tally, row, error);
}

static viv_status count_object(viv_tally *tally, const viv_form *form, viv_error *error) {
    viv_key key = {(const uint64_t[]){form->number}, 1};
    viv_ash_row *row = viv_memo_find(&tally->rows, key);
    if (row == NULL) {
        VIV_TRY(add_row(tally, key, VIV_ASH_OBJECT, strdup(form->apgcode), &row, error));
    }
    return count_row(tally, row, error);
}

static viv_status count_constellation(void *context, const viv_constellation *found,
                                      viv_error *error) {
    viv_tally *tally = context;
    uint64_t words[VIV_MOST_STARS];
    for (size_t i = 0; i < found->count; i++) {
        const viv_object *star = found->stars[i];
        words[i] = (uint64_t)star->form->number << 32 |
                   (uint64_t)(uint16_t)(star->box.x - found->stars[0]->box.x) << 16 |
                   (uint16_t)(star->box.y - found->stars[0]->box.y);
    }
    viv_key key = {words, found->count};
    viv_ash_row *row = viv_memo_find(&tally->rows, key);
    if (row == NULL) {
        char *code = NULL;
        VIV_TRY(viv_constellation_code(found, &code, error));
        VIV_TRY(add_row(tally, key, VIV_ASH_CONSTELLATION, code, &row, error));
    }
    return count_row(tally, row, error);
}

viv_status viv_tally_add(viv_tally *tally, const viv_remains *remains, uint64_t index,
                         uint64_t seed, viv_error *error) {
    tally->soup = index;
    if (!remains->settled) {
        return count_unsettled(tally, remains->grows, seed, error);
    }
    for (size_t i = 0; i < remains->count; i++) {
        VIV_TRY(count_object(tally, remains->objects[i].form, error));
    }
    return viv_each_constellation(remains, count_constellation, tally, error);
}

static int by_kind_and_code(const void *first, const void *second) {
    const viv_ash_row *a = *(viv_ash_row *const *)first;
    const viv_ash_row *b = *(viv_ash_row *const *)second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->code, b->code);
}

viv_status viv_tally_visit(viv_tally *tally, viv_ash_visitor *visit, void *context,
                           viv_error *error) {
    viv_ash_row **rows = tally->counted;
    if (tally->count > 0) {
        qsort(rows, tally->count, sizeof(viv_ash_row *), by_kind_and_code);
    }
    for (size_t first = 0, next = 0; first < tally->count; first = next) {
        viv_ash_row joined = *rows[first];
        while (++next < tally->count && by_kind_and_code(&rows[first], &rows[next]) == 0) {
            joined.count += rows[next]->count;
            joined.sample = rows[next]->sample < joined.sample ? rows[next]->sample : joined.sample;
        }
        VIV_TRY(visit(context, &joined, error));
    }
    return VIV_OK;
}
