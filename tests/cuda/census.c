/* What a census does with a GPU that is faulty, or not worth opening. */
#include "cuda/fixture.h"

#include <vivace/census.h>

#include <string.h>

static const viv_census SHORT = {1000, 1};
static const viv_census LONG = {1000000, 1};
static const viv_worker_options ON_A_GPU = {.engine = VIV_SEARCH_CUDA};

TEST_ON_FAKE_GPU(a_gpu_that_miscounts_is_not_used) {
    viv_counter *counter = NULL;
    fake_fault.wrong_cells = true;
    assert_fails(viv_counter_new(&counter, SHORT, &ON_A_GPU, &test_error), VIV_ERR_DEVICE,
                 "self-check");
    assert_ok(viv_counter_new(&counter, LONG, NULL, &test_error));
    assert_null(viv_counter_gpu(counter));
    assert_non_null(strstr(viv_counter_notice(counter), "self-check"));
    viv_counter_free(counter);
}

static viv_status refuse_row(void *context, const viv_ash_row *row, viv_error *error) {
    return VIV_ERR_ARGUMENT;
}

TEST_ON_FAKE_GPU(a_crash_gives_no_rows) {
    viv_counter *counter = NULL;
    assert_ok(viv_counter_new(&counter, LONG, NULL, &test_error));
    assert_non_null(viv_counter_gpu(counter));
    fake_fault.kernels_crash = true;
    assert_fails(viv_counter_run_soups(counter, 0, 10, refuse_row, NULL, &test_error),
                 VIV_ERR_DEVICE, "could not");
    viv_counter_free(counter);
}

static void assert_stays_on_the_cpu(viv_census census, const viv_census_options *options) {
    viv_counter *counter = NULL;
    assert_ok(viv_counter_open(&counter, census, options, NULL, &test_error));
    assert_int_equal(fake_count.calls, 0);
    assert_null(viv_counter_notice(counter));
    viv_counter_free(counter);
}

TEST_ON_FAKE_GPU(auto_leaves_few_soups_symmetries_and_other_rules_on_the_cpu) {
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse("B36/S23", &rule, &grid, &test_error));
    assert_stays_on_the_cpu(SHORT, NULL);
    assert_stays_on_the_cpu(LONG, &(viv_census_options){.symmetry = "D8_1"});
    assert_stays_on_the_cpu(LONG, &(viv_census_options){.rule = &rule});
}
