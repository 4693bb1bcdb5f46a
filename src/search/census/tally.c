#include "search/census/tally.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 1 << 16,
    BUDGET_FOR_A_ROW = 1024 /* bytes, of which the settler needs most */
};

uint64_t viv_tally_most_rows(const viv_limits *limits) {
    uint64_t room = viv_limits_resolve(limits).memory / BUDGET_FOR_A_ROW;
    return room < MOST_ROWS ? room : MOST_ROWS;
}

viv_status viv_ash_rows_add(viv_ash_rows *rows, viv_ash_row row, viv_error *error) {
    VIV_TRY(VIV_RESERVE(rows, 1, error));
    row.code = strdup(row.code);
    rows->at[rows->count] = row;
    rows->count += row.code != NULL;
    return row.code != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
}

void viv_ash_rows_free(viv_ash_rows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        free((char *)rows->at[i].code);
    }
    VIV_FREE_LIST(rows);
}

viv_tally viv_tally_new(viv_rule rule) {
    return (viv_tally){rule, .constellations = viv_table_of(0, sizeof(size_t), NULL)};
}

void viv_tally_free(viv_tally *tally) {
    viv_ash_rows_free(&tally->rows);
    viv_ash_rows_free(&tally->other_rows);
    VIV_FREE_LIST(&tally->forms);
    viv_table_free(&tally->constellations);
}

void viv_tally_restart(viv_tally *tally) {
    for (size_t i = 0; i < tally->rows.count; i++) {
        tally->rows.at[i].count = 0;
        tally->rows.at[i].sample = UINT64_MAX;
    }
    viv_ash_rows_free(&tally->other_rows);
    memset(tally->candidates, 0, sizeof tally->candidates);
}

static void count_row(viv_ash_row *row, uint64_t count, uint64_t sample) {
    row->count += count;
    row->sample = sample < row->sample ? sample : row->sample;
}

/* After the prefix, each digit up to 'v' is a column of five cells, but the one after a 'y' counts
 * empty columns. An object that is too large for that is taken as it is. */
uint64_t viv_coded_population(const viv_form *form) {
    if (form->apgcode[0] != 'x') {
        return form->cells.count;
    }
    uint64_t population = 0;
    for (const char *at = strchr(form->apgcode, '_') + 1; *at != '\0'; at += *at == 'y' ? 2 : 1) {
        unsigned column = (unsigned)(*at <= '9' ? *at - '0' : *at - 'a' + 10);
        population += *at <= 'v' ? (uint64_t)__builtin_popcount(column) : 0;
    }
    return population;
}

static viv_status add_form(viv_tally *tally, const viv_form *form, viv_error *error) {
    while (tally->forms.count <= form->number) {
        VIV_TRY(VIV_APPEND(&tally->forms, (struct viv_tallied_form){0}, error));
    }
    viv_ash_row row = {VIV_ASH_OBJECT, form->apgcode, 0, UINT64_MAX};
    VIV_TRY(viv_ash_rows_add(&tally->rows, row, error));
    tally->forms.at[form->number] =
        (struct viv_tallied_form){tally->rows.count, viv_coded_population(form)};
    return VIV_OK;
}

/* The key has a word for each member, with its form and its offset from the first member. */
static viv_status count_constellation(void *context, const viv_constellation *found,
                                      viv_error *error) {
    viv_tally *tally = context;
    uint64_t key[VIV_MOST_MEMBERS];
    for (size_t i = 0; i < found->count; i++) {
        const viv_object *member = found->members[i];
        key[i] = (uint64_t)member->form->number << 32 |
                 (uint64_t)(uint16_t)(member->box.x - found->members[0]->box.x) << 16 |
                 (uint16_t)(member->box.y - found->members[0]->box.y);
    }
    size_t index = tally->rows.count;
    if (!viv_table_find(&tally->constellations, key, found->count, &index, sizeof index)) {
        char *code = NULL;
        VIV_TRY(viv_constellation_code(found, tally->rule, &code, error));
        viv_ash_row row = {VIV_ASH_CONSTELLATION, code, 0, UINT64_MAX};
        viv_status status = viv_ash_rows_add(&tally->rows, row, error);
        free(code);
        VIV_TRY(status);
        VIV_TRY(viv_table_add(&tally->constellations, key, found->count, &index, error));
    }
    count_row(&tally->rows.at[index], 1, tally->soup);
    return VIV_OK;
}

void viv_tally_offer(viv_tally *tally, viv_ash_kind kind, uint64_t value, uint64_t index) {
    viv_candidates *best = &tally->candidates[kind - VIV_ASH_METHUSELAH];
    size_t place = best->count;
    for (; place > 0; place--) {
        struct viv_candidate above = best->at[place - 1];
        if (above.value != value ? above.value > value : above.soup < index) {
            break;
        }
        best->at[place] = above;
    }
    best->at[place] = (struct viv_candidate){value, index};
    best->count += best->count < VIV_CENSUS_CANDIDATES;
}

void viv_tally_offer_soup(viv_tally *tally, uint64_t lifespan, uint64_t population,
                          uint64_t index) {
    /* A count of 0 would be no row at all. */
    lifespan += lifespan == 0;
    viv_tally_offer(tally, population > 0 ? VIV_ASH_METHUSELAH : VIV_ASH_DIEHARD, lifespan, index);
    if (population > 0) {
        viv_tally_offer(tally, VIV_ASH_LARGE, population, index);
    }
}

viv_status viv_tally_add_form(viv_tally *tally, const viv_form *form, uint64_t count,
                              uint64_t sample, viv_error *error) {
    if (form->number >= tally->forms.count || tally->forms.at[form->number].row == 0) {
        VIV_TRY(add_form(tally, form, error));
    }
    count_row(&tally->rows.at[tally->forms.at[form->number].row - 1], count, sample);
    return VIV_OK;
}

viv_status viv_tally_add_constellation(viv_tally *tally, const viv_constellation *found,
                                       uint64_t index, viv_error *error) {
    tally->soup = index;
    return count_constellation(tally, found, error);
}

viv_status viv_tally_add(viv_tally *tally, const viv_remains *remains, uint64_t index,
                         viv_error *error) {
    uint64_t population = 0;
    tally->soup = index;
    for (size_t i = 0; i < remains->count; i++) {
        const viv_form *form = remains->objects[i].form;
        VIV_TRY(viv_tally_add_form(tally, form, 1, index, error));
        population += tally->forms.at[form->number].population;
    }
    viv_tally_offer_soup(tally, remains->lifespan, population, index);
    return viv_each_constellation(remains, count_constellation, tally, error);
}

viv_status viv_tally_add_row(viv_tally *tally, viv_ash_row row, viv_error *error) {
    return viv_ash_rows_add(&tally->other_rows, row, error);
}

static int by_kind_and_code(const void *first, const void *second) {
    const viv_ash_row *a = first;
    const viv_ash_row *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->code, b->code);
}

static size_t copy_counted(viv_ash_row *to, const viv_ash_rows *rows) {
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        to[count] = rows->at[i];
        count += to[count].count > 0;
    }
    return count;
}

static viv_status visit_records(const viv_tally *tally, viv_ash_visitor *visit, void *context,
                                viv_error *error) {
    for (viv_ash_kind kind = VIV_ASH_METHUSELAH; kind <= VIV_ASH_LARGE; kind++) {
        const viv_candidates *best = &tally->candidates[kind - VIV_ASH_METHUSELAH];
        for (const struct viv_candidate *it = best->at; it < best->at + best->count; it++) {
            char code[24];
            snprintf(code, sizeof code, "%" PRIu64, it->soup);
            VIV_TRY(visit(context, &(viv_ash_row){kind, code, it->value, it->soup}, error));
        }
    }
    return VIV_OK;
}

viv_status viv_tally_visit(const viv_tally *tally, bool with_records, viv_ash_visitor *visit,
                           void *context, viv_error *error) {
    viv_ash_row *rows = malloc((tally->rows.count + tally->other_rows.count + 1) * sizeof *rows);
    if (rows == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    size_t count = copy_counted(rows, &tally->rows);
    count += copy_counted(rows + count, &tally->other_rows);
    qsort(rows, count, sizeof *rows, by_kind_and_code);
    viv_status status = VIV_OK;
    for (size_t first = 0, next = 0; first < count && status == VIV_OK; first = next) {
        viv_ash_row joined = rows[first];
        while (++next < count && by_kind_and_code(&joined, &rows[next]) == 0) {
            joined.count += rows[next].count;
            joined.sample = rows[next].sample < joined.sample ? rows[next].sample : joined.sample;
        }
        status = visit(context, &joined, error);
    }
    free(rows);
    return status == VIV_OK && with_records ? visit_records(tally, visit, context, error) : status;
}
