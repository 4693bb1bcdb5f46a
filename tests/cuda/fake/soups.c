/* The fake driver's copy of the census's kernel. */
#include "cuda/fake/sheets.h"

#include "search/census/gpu/soups.cu"

static viv_gpu_soups_job launched;

static void run_thread(void) {
    viv_soups_run_job(launched);
}

void fake_run_soups(unsigned blocks, unsigned threads, const void *argument) {
    viv_gpu_soups_job job = *(const viv_gpu_soups_job *)argument;
    REQUIRE(job.sheets, blocks);
    REQUIRE(job.counters, 1);
    REQUIRE(job.soups, job.count * (uint32_t)(job.stride * job.height));
    REQUIRE(job.slots, 1 << VIV_GPU_SLOT_BITS);
    REQUIRE(job.shapes, 1);
    REQUIRE(job.objects, 1);
    REQUIRE(job.results, job.count);
    REQUIRE(job.counts, 1);
    REQUIRE(job.unknown, VIV_GPU_MOST_UNKNOWN);
    REQUIRE(job.constellations, job.constellation_room);
    job.height -= fake_fault.wrong_cells;
    launched = job;
    run_on_sheets(blocks, threads, run_thread);
}
