/* Passes that the driver compiles for a rule. */
#include "cuda/fixture.h"
#include "support/checked.h"

static const viv_universe_options CUDA = {.engine = VIV_ENGINE_CUDA};
static const viv_rule HIGHLIFE = {0x48, 0x0c};

/* It has no symmetry, so a wire in the wrong place changes the cells. */
static viv_rule random_table(viv_random *random, bool alternates) {
    bool next[VIV_RULE_BLOCKS];
    for (int block = 0; block < VIV_RULE_BLOCKS; block++) {
        next[block] = viv_random_between(random, 0, 1) != 0;
    }
    next[0] = alternates;
    next[VIV_RULE_BLOCKS - 1] = false;
    return viv_rule_from_table(next);
}

/* One processor gets tiles of 8 rows a thread, and many get 4. Passes start on both parities. */
TEST_ON_FAKE_GPU(any_table_runs_across_tiles_of_each_height) {
    static const uint64_t steps[] = {1, 16, 3, 2, 5};
    viv_random random = {.seed = 1};
    for (int i = 0; i < 8; i++) {
        fake_fault.processors = i & 1 ? 99 : 1;
        fake_count.rule_rows = 0;
        viv_grid grid = {i & 2 ? VIV_GRID_BOX : VIV_GRID_TORUS, 230, 430};
        checked both = checked_soup(random_table(&random, i & 4), grid, CUDA);
        for (size_t k = 0; k < COUNT_OF(steps); k++) {
            checked_step(&both, steps[k]);
            checked_compare(&both);
        }
        checked_free(&both);
        assert_int_equal(fake_count.rule_rows, i & 1 ? 4 : 8);
    }
}

TEST_ON_FAKE_GPU(a_rule_is_compiled_once_and_life_never) {
    viv_grid grid = {VIV_GRID_TORUS, 230, 430};
    checked life = checked_soup(viv_rule_life(), grid, CUDA);
    assert_int_equal(fake_count.compilations, 0);
    checked other = checked_soup(HIGHLIFE, grid, CUDA);
    checked_step(&other, 40);
    checked_compare(&other);
    assert_int_equal(fake_count.compilations, 1);
    checked_free(&other);
    checked_free(&life);
}

TEST_ON_FAKE_GPU(a_driver_without_its_compiler_runs_only_life) {
    viv_grid grid = {VIV_GRID_BOX, 40, 30};
    viv_universe *universe = NULL;
    fake_fault.no_compiler = true;
    assert_fails(new_on_gpu(&universe, HIGHLIFE, grid), VIV_ERR_DEVICE,
                 "could not load the kernels: PTX JIT compiler library not found");
    assert_ok(new_on_gpu(&universe, viv_rule_life(), grid));
    viv_universe_free(universe);
}
