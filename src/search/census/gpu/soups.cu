/* The census on a GPU. A block is one warp, which runs a soup at a time on a sheet of its own. */
#include "search/census/gpu/kernel/ash.h"
#include "search/census/gpu/kernel/centring.h"
#include "search/census/gpu/kernel/ships.h"

enum {
    LOOK_ROUNDS = 4,
    /* A cycle is suspected when a round makes the same changes as one so many before. That finds
     * periods 15 and 30 too, so those soups are handed back early. */
    CYCLE_ROUNDS = 15,
    /* Of rounds and windows together. A launch lasts as long as its longest soup. */
    MOST_WORK = 30000
};

VIV_FN bool load_soup(const viv_gpu_soups_job *job, soup_run *run, uint32_t soup) {
    const uint64_t *words = job->soups + (uint64_t)soup * (uint64_t)(job->stride * job->height);
    int left = (SIDE - job->width) / 2;
    int top = (SIDE - job->height) / 2;
    box area = {left, top, left + job->width - 1, top + job->height - 1};
    run->used = area;
    VIV_ROLLED
    for (int x = 0; x < job->width; x += 32) {
        uint64_t row = LANE < job->height ? words[LANE * job->stride + x / 64] : 0;
        flip_patch(run->sheet, left + x, top, (viv_word)(row >> x % 64));
    }
    return wake(run, area);
}

/* Runs until the ships have left, and the field is asleep or seems to cycle. Gives the round from
 * which it has been so, or -1 if the soup is too large or too long. */
VIV_FN int run_soup(const viv_gpu_soups_job *job, soup_run *run) {
    int calm_since = -1;
    bool has_checkpoint = false;
    viv_word checkpoint = 0;
    for (int work = 0; work < MOST_WORK; work += 1 + run->window_count) {
        keep_off_the_edge(run);
        if (!run_round(run)) {
            return -1;
        }
        if (run->window_count == 0 && calm_since < 0) {
            calm_since = run->round - 1;
        }
        if (run->round % CYCLE_ROUNDS == 0) {
            if (has_checkpoint && calm_since < 0 &&
                __all_sync(ALL_LANES, run->signature == checkpoint)) {
                calm_since = run->round - CYCLE_ROUNDS;
            }
            checkpoint = run->signature;
            has_checkpoint = true;
        }
        if (run->round % LOOK_ROUNDS == 0) {
            lift_ships(job, run);
        }
        for (int index; (index = ship_near_cells(run)) >= 0;) {
            if (!put_back(job, run, index)) {
                return -1;
            }
            calm_since = -1;
            has_checkpoint = false;
        }
        if (calm_since >= 0 && ships_have_left(run)) {
            return calm_since;
        }
    }
    return -1;
}

VIV_FN viv_gpu_result count_soup(const viv_gpu_soups_job *job, viv_gpu_sheet *sheet,
                                 uint32_t soup) {
    soup_run run = {sheet, {0, 0}, {0, 0, 0, 0}, 0, 0, 0, 0};
    int rounds = load_soup(job, &run, soup) ? run_soup(job, &run) : -1;
    int count = 0;
    int outcome = rounds >= 0 ? take_ash(job, sheet, run.used, &count) : (int)VIV_GPU_HANDED_BACK;
    viv_gpu_result result = {(uint32_t)outcome, (uint32_t)(rounds * VIV_GPU_ROUND), 0};
    if (outcome == VIV_GPU_COUNTED) {
        result.population = count_objects(job, &run, count, soup);
        report_constellations(job, sheet->objects, count, soup);
    } else {
        clear_field(sheet, run.used);
    }
    return result;
}

#ifdef __cplusplus
extern "C"
#endif
    __global__ void
    __launch_bounds__(32) viv_soups_run_job(const __grid_constant__ viv_gpu_soups_job job) {
    for (uint32_t soup; (soup = take_number(&job.counters->soups)) < job.count;) {
        job.results[soup] = count_soup(&job, &job.sheets[blockIdx.x], soup);
    }
}
