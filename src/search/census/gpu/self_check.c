#include "search/census/gpu/self_check.h"

#include "base/error.h"

#include <string.h>

enum {
    SELF_CHECK_SOUPS = 16
};

typedef struct side {
    viv_tally tally;
    viv_buffer rows;
} side;

static void free_side(side *it) {
    viv_tally_free(&it->tally);
    VIV_FREE_LIST(&it->rows);
}

/* Each engine has its own bounds on lifespans. */
static viv_status append_row(void *rows, const viv_ash_row *row, viv_error *error) {
    if (row->kind == VIV_ASH_METHUSELAH || row->kind == VIV_ASH_DIEHARD) {
        return VIV_OK;
    }
    const uint64_t numbers[] = {row->kind, row->count, row->sample};
    VIV_TRY(viv_buffer_add(rows, numbers, sizeof numbers, error));
    return viv_buffer_add(rows, row->code, strlen(row->code) + 1, error);
}

static viv_status run_on_gpu(viv_gpu_counter *counter, viv_tally *tally, bool *handed_back,
                             viv_error *error) {
    viv_soup_numbers left = {0};
    viv_status status = viv_gpu_counter_run(counter, 0, SELF_CHECK_SOUPS, tally, &left, error);
    for (size_t i = 0; i < left.count; i++) {
        handed_back[left.at[i]] = true;
    }
    VIV_FREE_LIST(&left);
    return status;
}

viv_status viv_gpu_counter_check(viv_gpu_counter *counter, viv_soups *soups, viv_settler *settler,
                                 uint64_t generations, viv_error *error) {
    __attribute__((cleanup(free_side))) side gpu = {viv_tally_new(soups->rule)};
    __attribute__((cleanup(free_side))) side cpu = {viv_tally_new(soups->rule)};
    bool handed_back[SELF_CHECK_SOUPS] = {0};
    VIV_TRY(run_on_gpu(counter, &gpu.tally, handed_back, error));
    for (uint64_t index = 0; index < SELF_CHECK_SOUPS; index++) {
        viv_bitmap cells;
        viv_remains remains;
        if (!handed_back[index]) {
            VIV_TRY(viv_soups_make(soups, index, &cells, error));
            VIV_TRY(viv_settle(settler, &cells, generations, &remains, error));
            VIV_TRY(viv_tally_add(&cpu.tally, &remains, index, error));
        }
    }
    VIV_TRY(viv_tally_visit(&gpu.tally, true, append_row, &gpu.rows, error));
    VIV_TRY(viv_tally_visit(&cpu.tally, true, append_row, &cpu.rows, error));
    /* A GPU that hands everything back is at fault too. */
    bool agree = gpu.rows.count > 0 && gpu.rows.count == cpu.rows.count &&
                 memcmp(gpu.rows.at, cpu.rows.at, gpu.rows.count) == 0;
    return agree ? VIV_OK : viv_gpu_counter_fail_check(counter, error);
}
