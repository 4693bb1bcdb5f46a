#include "search/reaction/sieve_gpu.h"

#include "base/error.h"
#include "base/number.h"

enum {
    /* Of placements in a launch. It is then too short for a desktop's watchdog to end it. */
    GENERATIONS_OF_A_WARP = 8192
};

#ifdef VIV_HAVE_CUDA
extern const unsigned char viv_sieve_image[] __attribute__((visibility("hidden")));
#else
static const unsigned char *const viv_sieve_image = NULL;
#endif

viv_status viv_sieve_gpu_open(viv_sieve *sieve, unsigned which, viv_error *error) {
    VIV_TRY(viv_sheet_gpu_open(&sieve->gpu, which, viv_sieve_image, "viv_sieve_run_job",
                               sizeof(viv_sheet_cells), error));
    int64_t generations = viv_max(sieve->job.last_generation, GENERATIONS_OF_A_WARP / 64);
    sieve->batch =
        (size_t)(viv_sheet_gpu_warps(sieve->gpu) * (GENERATIONS_OF_A_WARP / generations));
    return VIV_OK;
}

void viv_sieve_gpu_close(viv_sieve *sieve) {
    viv_sheet_gpu_close(sieve->gpu);
    sieve->gpu = NULL;
    sieve->batch = VIV_SIEVE_BATCH_ON_THE_CPU;
}

viv_status viv_sieve_gpu_run(viv_sieve *sieve, const viv_sieve_job *job, viv_error *error) {
    viv_sheet_gpu *gpu = sieve->gpu;
    const viv_sieve_courses *work = &sieve->work;
    viv_sieve_job sent = *job;
    bool looks = job->trials != NULL;
    const viv_gpu_array arrays[] = {
        VIV_GPU_ARRAY(sent.counters, 1),
        VIV_GPU_ARRAY(sent.rows,
                      looks ? sieve->rows.count : sieve->lasting_rows + VIV_SHEET_SPARE_ROWS),
        VIV_GPU_ARRAY(sent.pieces, looks ? sieve->reaction.count : work->pieces.count),
        VIV_GPU_ARRAY(sent.goals, job->goal_count),
        VIV_GPU_ARRAY(sent.filters, job->filter_count),
        VIV_GPU_ARRAY(sent.trials, looks ? job->count : 0),
        VIV_GPU_ARRAY(sent.tasks, looks ? 0 : job->count),
        VIV_GPU_ARRAY(sent.courses, looks ? 0 : work->courses.count),
        VIV_GPU_ARRAY(sent.checks, looks ? 0 : work->checks.count),
        VIV_GPU_ARRAY(sent.results, looks ? 0 : work->checks.count)};
    VIV_TRY(viv_sheet_gpu_send(gpu, arrays, sizeof arrays / sizeof *arrays,
                               VIV_GPU_ARRAY(sent.sightings, job->room), error));
    VIV_TRY(viv_sheet_gpu_launch(gpu, &sent, &sent.sheets, job->count, error));
    if (!looks) {
        return viv_sheet_gpu_receive(gpu, job->results, sent.results, work->checks.count, error);
    }
    VIV_TRY(viv_sheet_gpu_receive(gpu, job->counters, sent.counters, sizeof *job->counters, error));
    size_t written = (size_t)viv_min(job->counters->sightings, job->room);
    return viv_sheet_gpu_receive(gpu, job->sightings, sent.sightings,
                                 written * sizeof(viv_sighting), error);
}
