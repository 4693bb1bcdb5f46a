/* Generations and History, on grids with inner tiles and in whole passes. */
#include "cuda/fixture.h"
#include "support/checked_states.h"

/* It has three strips by three tiles. The middle one is the only one at no wall. */
static checked_states new_grid(const char *rule, viv_grid_kind kind) {
    viv_grid grid = {kind, 470, 211};
    checked_states both =
        checked_states_new((reference_rule){rule_named(rule)}, grid, viv_grid_area(grid),
                           (viv_universe_options){.engine = VIV_ENGINE_CUDA});
    /* A universe's first slice is one generation, so spend it before the cells go in. */
    checked_states_step(&both, 1);
    return both;
}

static void step_and_compare(checked_states *both, uint64_t generations) {
    checked_states_step(both, generations);
    checked_states_compare(both);
}

TEST_ON_FAKE_GPU(counters_cross_tiles) {
    static const char *const rules[] = {"/2/3", "345/2/4", "23/3/11", "345/2/256"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        checked_states both = new_grid(rules[i], i % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX);
        checked_states_edit(&both, both.expected.area, VIV_BLIT_SET);
        step_and_compare(&both, 33);
        checked_states_free(&both);
    }
}

/* The marks first lie only in the halo of the middle tile, and then everywhere. */
TEST_ON_FAKE_GPU(history_runs_tiles_with_and_without_state_6) {
    for (int i = 0; i < 4; i++) {
        checked_states both = new_grid(i & 2 ? "B2/S34HHistory" : "LifeHistory",
                                       i & 1 ? VIV_GRID_TORUS : VIV_GRID_BOX);
        viv_rect area = both.expected.area;
        checked_states_edit_bitmap(&both, area, VIV_BLIT_SET);
        step_and_compare(&both, 17);
        checked_states_edit(&both, (viv_rect){area.x, area.y, area.width, 95}, VIV_BLIT_OR);
        step_and_compare(&both, 16);
        checked_states_edit(&both, area, VIV_BLIT_OR);
        step_and_compare(&both, 17);
        checked_states_free(&both);
    }
    assert_int_equal(fake_count.compilations, 2);
}

TEST_ON_FAKE_GPU(memory_follows_the_planes) {
    static const struct {
        const char *rule;
        size_t planes;
    } cases[] = {{"B3/S23", 2}, {"/2/3", 4}, {"LifeHistory", 6}, {"23/3/256", 20}};
    /* One plane of this grid is one strip of 128 chunks, and its plain rows are four words. */
    const viv_grid grid = {VIV_GRID_BOX, 224, 2000};
    const size_t plane_bytes = 65536, staging_bytes = 64000;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        viv_universe *universe = NULL;
        assert_ok(new_on_gpu(&universe, rule_named(cases[i].rule), grid));
        assert_int_equal(fake_count.bytes, cases[i].planes * plane_bytes + staging_bytes);
        viv_universe_free(universe);
    }
}
