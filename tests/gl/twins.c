#include "gl/twins.h"

#include "support/reference.h"

twins twins_new(viv_rule rule, viv_grid grid, bool borrow) {
    twins both = {NULL, dead_bitmap(viv_grid_area(grid)), rule, grid.kind == VIV_GRID_TORUS};
    viv_universe_options options = {.engine = VIV_ENGINE_GL, .borrow_gl_context = borrow};
    assert_ok(viv_universe_new(&both.universe, rule, grid, &options, &test_error));
    twins_edit(&both, both.expected.area, VIV_BLIT_SET);
    return both;
}

void twins_free(twins *both) {
    viv_universe_free(both->universe);
    viv_bitmap_free(&both->expected);
}

void twins_edit(twins *both, viv_rect area, viv_blit_mode mode) {
    viv_random random = {.seed = (uint64_t)(area.x ^ area.height)};
    viv_bitmap cells = random_bitmap(&random, area);
    reference_blit(&both->expected, &cells, mode);
    assert_ok(viv_universe_blit(both->universe, &cells, mode, &test_error));
    viv_bitmap_free(&cells);
}

void twins_step(twins *both, uint64_t generations) {
    assert_ok(viv_universe_step(both->universe, generations, VIV_NO_DEADLINE, &test_error));
    reference_step(&both->expected, both->rule, both->wraps, generations);
}

void twins_compare(const twins *both) {
    viv_bitmap found = dead_bitmap(both->expected.area);
    assert_ok(viv_universe_read(both->universe, &found, &test_error));
    assert_cells_equal(&found, &both->expected, viv_universe_device(both->universe));
    viv_bitmap_free(&found);
}
