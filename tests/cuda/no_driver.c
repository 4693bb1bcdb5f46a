/* Run with a libcuda.so.1 that is of no use, and the words that must say so. */
#include "support/support.h"

static const char *reason = "";
static const viv_grid grid = {VIV_GRID_TORUS, 256, 256};

static void a_forced_engine_says_why(void **state) {
    viv_universe *universe = NULL;
    viv_universe_options options = {.engine = VIV_ENGINE_CUDA};
    assert_fails(viv_universe_new(&universe, viv_rule_life(), grid, &options, &test_error),
                 VIV_ERR_DEVICE, reason);
    assert_null(universe);
}

static void auto_goes_on(void **state) {
    viv_universe *universe = NULL;
    viv_universe_options options = {.expected_generations = 1000000000};
    assert_ok(viv_universe_new(&universe, viv_rule_life(), grid, &options, &test_error));
    assert_int_not_equal(viv_universe_engine(universe), VIV_ENGINE_CUDA);
    viv_universe_free(universe);
}

int main(int argc, char **argv) {
    reason = argc > 1 ? argv[1] : reason;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forced_engine_says_why),
        cmocka_unit_test(auto_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
