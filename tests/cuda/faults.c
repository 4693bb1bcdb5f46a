/* What users see when a driver or a GPU is old, full or faulty, and what `auto` does then. */
#include "cuda/fixture.h"

#include <pthread.h>
#include <string.h>

static const viv_grid small = {VIV_GRID_TORUS, 40, 30};

static void assert_refused(viv_grid grid, viv_status code, const char *words) {
    viv_universe *universe = NULL;
    assert_fails(new_on_gpu(&universe, viv_rule_life(), grid), code, words);
    assert_null(universe);
}

TEST_ON_FAKE_GPU(an_old_driver_is_named) {
    fake_fault.driver_version = 10020;
    assert_refused(small, VIV_ERR_DEVICE, "runs CUDA 10.2, but this build needs CUDA 1");
    assert_int_equal(fake_count.starts, 0);
}

/* Debian 12's driver, 535, runs CUDA 12.2. The package's kernels are from CUDA 12.9. */
TEST_ON_FAKE_GPU(any_driver_of_the_same_major_version_is_taken) {
    fake_fault.driver_version = 1000 * VIV_CUDA_TOOLKIT - 920;
    assert_refused(small, VIV_ERR_DEVICE,
                   VIV_CUDA_TOOLKIT == 12   ? "11.8, but this build needs CUDA 12 (driver 525 or"
                   : VIV_CUDA_TOOLKIT == 13 ? "12.8, but this build needs CUDA 13 (driver 580 or"
                                            : "but this build needs CUDA");
    fake_fault.driver_version = 1000 * VIV_CUDA_TOOLKIT;
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, viv_rule_life(), small));
    viv_universe_free(universe);
}

TEST_ON_FAKE_GPU(a_missing_gpu_is_named) {
    fake_fault.no_gpu = true;
    assert_refused(small, VIV_ERR_DEVICE, "the NVIDIA driver finds no GPU");
    fake_fault = (fake_faults){.no_recent_gpu = true};
    assert_refused(small, VIV_ERR_DEVICE, "the NVIDIA driver finds no GPU");
}

TEST_ON_FAKE_GPU(an_old_gpu_is_named_or_passed_over) {
    fake_fault = (fake_faults){.old_gpus = 2, .no_recent_gpu = true};
    assert_refused(small, VIV_ERR_DEVICE,
                   "Old GPU has compute capability 6.1, but this build needs 7.5 or later");
    fake_fault.no_recent_gpu = false;
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, viv_rule_life(), small));
    assert_string_equal(viv_universe_device(universe), "Emulated GPU");
    viv_universe_free(universe);
}

TEST_ON_FAKE_GPU(a_grid_past_the_gpus_memory_is_never_allocated) {
    fake_fault.memory = 8 << 20;
    assert_refused((viv_grid){VIV_GRID_BOX, 8000, 8000}, VIV_ERR_MEMORY,
                   "a 8000x8000 box needs 21.7 MiB, but Emulated GPU has 8 MiB free");
    assert_int_equal(fake_count.allocations, 1); /* the self-check's */
}

TEST_ON_FAKE_GPU(a_failed_allocation_is_out_of_memory) {
    const viv_grid grid = {VIV_GRID_BOX, 1000, 1000};
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, viv_rule_life(), grid));
    viv_universe_free(universe);
    fake_fault.memory = fake_count.most_bytes;
    assert_refused(grid, VIV_ERR_MEMORY, "could not allocate a 1000x1000 box: out of memory");
}

TEST_ON_FAKE_GPU(a_crash_fails_that_step_and_all_calls_after_it) {
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, viv_rule_life(), (viv_grid){VIV_GRID_BOX, 40, 30}));
    fake_fault.kernels_crash = true;
    const char *reason = "could not finish its work: unspecified launch failure (CUDA error 719)";
    assert_fails(viv_universe_step(universe, 1, VIV_NO_DEADLINE, &test_error), VIV_ERR_DEVICE,
                 reason);
    assert_int_equal(viv_universe_generation(universe), 0);

    viv_bitmap cells = dead_bitmap((viv_rect){0, 0, 5, 5});
    viv_measure measure;
    assert_fails(viv_universe_read(universe, &cells, &test_error), VIV_ERR_DEVICE, reason);
    assert_fails(viv_universe_blit(universe, &cells, VIV_BLIT_OR, &test_error), VIV_ERR_DEVICE,
                 reason);
    assert_fails(viv_universe_measure(universe, &measure, &test_error), VIV_ERR_DEVICE, reason);
    viv_bitmap_free(&cells);
    viv_universe_free(universe);
    assert_refused(small, VIV_ERR_DEVICE, "unspecified launch failure");
}

TEST_ON_FAKE_GPU(wrong_cells_stop_a_forced_engine) {
    fake_fault.wrong_cells = true;
    assert_refused(small, VIV_ERR_DEVICE,
                   "Emulated GPU computed wrong cells in the cuda engine's self-check");
}

TEST_ON_FAKE_GPU(a_hunt_refuses_a_gpu_that_loses_the_reaction) {
    static const char *const actives[] = {"herschel", "pi", "lwss"};
    fake_fault.wrong_cells = true;
    for (size_t i = 0; i < COUNT_OF(actives); i++) {
        viv_pattern *active = NULL;
        viv_hunt *hunt = NULL;
        viv_hunter *hunter = NULL;
        assert_ok(viv_builtin(&active, actives[i], &test_error));
        assert_ok(viv_hunt_new(&hunt, active, &(viv_hunt_options){.contact = 16}, &test_error));
        assert_fails(viv_hunter_new(&hunter, hunt, &(viv_worker_options){.engine = VIV_SEARCH_CUDA},
                                    &test_error),
                     VIV_ERR_DEVICE, "self-check");
        viv_hunt_free(hunt);
        viv_pattern_free(active);
    }
}

TEST_ON_FAKE_GPU(a_long_hunt_goes_on_without_a_faulty_gpu_and_says_why) {
    viv_pattern *active = NULL;
    viv_hunt *hunt = NULL;
    viv_hunter *hunter = NULL;
    fake_fault.driver_version = 10020;
    assert_ok(viv_builtin(&active, "herschel", &test_error));
    assert_ok(viv_hunt_new(&hunt, active, &(viv_hunt_options){.count = 2}, &test_error));
    assert_ok(viv_hunter_new(&hunter, hunt, NULL, &test_error));
    assert_non_null(viv_hunter_notice(hunter));
    assert_memory_equal(viv_hunter_notice(hunter), "the NVIDIA driver runs", 22);
    viv_hunter_free(hunter);
    viv_hunt_free(hunt);
    viv_pattern_free(active);
}

/* All of them may be transparent, so `auto` wants a GPU if the search is long. */
static viv_catalyst_search *search_for_blocks(const char *name, int count, int generations) {
    viv_pattern *active = NULL;
    viv_pattern *block = NULL;
    viv_catalyst_search *search = NULL;
    assert_ok(viv_builtin(&active, name, &test_error));
    assert_ok(viv_catalyst_builtin(&block, "block", &test_error));
    viv_catalyst_options options = {.catalysts = &(viv_catalyst){.cells = block, .recovery = 5},
                                    .catalyst_count = 1,
                                    .count = count,
                                    .transparent = count,
                                    .generations = generations};
    assert_ok(viv_catalyst_search_new(&search, active, &options, &test_error));
    viv_pattern_free(block);
    viv_pattern_free(active);
    return search;
}

TEST_ON_FAKE_GPU(a_catalyst_search_refuses_a_gpu_that_loses_solutions) {
    static const char *const actives[] = {"herschel", "pi", "r-pentomino", "glider", "lwss"};
    fake_fault.wrong_cells = true;
    for (size_t i = 0; i < COUNT_OF(actives); i++) {
        viv_catalyst_search *search = search_for_blocks(actives[i], 1, 60);
        viv_catalyst_worker *worker = NULL;
        assert_fails(viv_catalyst_worker_new(&worker, search,
                                             &(viv_worker_options){.engine = VIV_SEARCH_CUDA},
                                             &test_error),
                     VIV_ERR_DEVICE, "self-check");
        viv_catalyst_search_free(search);
    }
}

static viv_status ignore(void *context, const viv_solution *solution, viv_error *error) {
    return VIV_OK;
}

TEST_ON_FAKE_GPU(a_long_catalyst_search_takes_a_gpu_only_if_it_is_sound) {
    viv_catalyst_search *search = search_for_blocks("herschel", 3, 150);
    viv_catalyst_worker *worker = NULL;
    assert_ok(viv_catalyst_worker_new(&worker, search, NULL, &test_error));
    assert_string_equal(viv_catalyst_worker_device(worker), "Emulated GPU");
    viv_catalyst_worker_free(worker);

    fake_fault.wrong_cells = true;
    assert_ok(viv_catalyst_worker_new(&worker, search, NULL, &test_error));
    assert_non_null(viv_catalyst_worker_notice(worker));
    assert_non_null(strstr(viv_catalyst_worker_notice(worker), "self-check"));
    assert_string_not_equal(viv_catalyst_worker_device(worker), "Emulated GPU");
    long launches = fake_count.launches;
    viv_catalyst_tally tally;
    assert_ok(viv_catalyst_worker_run(worker, 0, ignore, NULL, &tally, &test_error));
    assert_true(tally.placements > 0 && fake_count.launches == launches);
    viv_catalyst_worker_free(worker);
    viv_catalyst_search_free(search);
}

/* HighLife makes all the calls that B3/S23 does, and those that compile a pass. */
static viv_status live_a_little(void) {
    viv_universe *universe = NULL;
    viv_measure measure;
    viv_status status = new_on_gpu(&universe, (viv_rule){0x48, 0x0c}, small);
    if (status == VIV_OK) {
        status = viv_universe_step(universe, 1, VIV_NO_DEADLINE, &test_error);
    }
    if (status == VIV_OK) {
        status = viv_universe_measure(universe, &measure, &test_error);
    }
    viv_universe_free(universe);
    return status;
}

TEST_ON_FAKE_GPU(each_failing_call_is_reported_and_leaks_nothing) {
    assert_ok(live_a_little());
    long calls = fake_count.calls;
    assert_true(calls > 30);
    for (long failing = 1; failing <= calls; failing++) {
        mend_gpu(state);
        fake_fault.failing_call = failing;
        assert_fails(live_a_little(), VIV_ERR_DEVICE, "no reason was given (CUDA error 999)");
        check_gpu_is_free(state);
    }
}

static void *step_and_free(void *universe) {
    viv_status status = viv_universe_step(universe, 5, VIV_NO_DEADLINE, NULL);
    viv_universe_free(universe);
    return status == VIV_OK ? &fake_count : NULL;
}

TEST_ON_FAKE_GPU(a_universe_may_move_to_another_thread) {
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, viv_rule_life(), small));
    assert_int_equal(fake_count.current_contexts, 0);
    pthread_t thread;
    void *stepped = NULL;
    assert_int_equal(pthread_create(&thread, NULL, step_and_free, universe), 0);
    assert_int_equal(pthread_join(thread, &stepped), 0);
    assert_non_null(stepped);
}

/* `notice` is words that the notice must hold, or NULL for none. */
static void check_auto(int64_t side, uint64_t generations, bool takes_cuda, const char *notice) {
    viv_universe_options options = {
        .cpu = VIV_CPU_PORTABLE, .threads = 1, .expected_generations = generations};
    viv_universe *universe = NULL;
    assert_ok(viv_universe_new(&universe, viv_rule_life(), (viv_grid){VIV_GRID_BOX, side, side},
                               &options, &test_error));
    assert_int_equal(viv_universe_engine(universe) == VIV_ENGINE_CUDA, takes_cuda);
    if (notice == NULL) {
        assert_null(viv_universe_notice(universe));
    } else {
        assert_non_null(viv_universe_notice(universe));
        assert_non_null(strstr(viv_universe_notice(universe), notice));
    }
    assert_ok(viv_universe_step(universe, 1, VIV_NO_DEADLINE, &test_error));
    viv_universe_free(universe);
}

TEST_ON_FAKE_GPU(auto_opens_no_gpu_for_a_small_job) {
    check_auto(256, 1000, false, NULL);
    assert_int_equal(fake_count.calls, 0);
}

TEST_ON_FAKE_GPU(auto_takes_a_faster_gpu) {
    fake_fault.most_tiles = 2;
    check_auto(8192, 1000000000, true, NULL);
}

TEST_ON_FAKE_GPU(auto_goes_on_without_a_faulty_gpu_and_says_why) {
    fake_fault.wrong_cells = true;
    check_auto(256, 1000000000, false, "not using the cuda engine: Emulated GPU computed wrong");
    fake_fault = (fake_faults){.driver_version = 10020};
    check_auto(256, 1000000000, false, "not using the cuda engine: the NVIDIA driver runs CUDA");
}
