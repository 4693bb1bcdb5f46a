#include "support/checked.h"

#include "support/reference.h"

#include <inttypes.h>
#include <stdio.h>

checked checked_new(viv_rule rule, viv_grid grid, viv_rect area, viv_universe_options options) {
    static uint64_t made;
    checked both = {NULL, dead_bitmap(area), rule, grid, {.seed = made++}};
    assert_ok(viv_universe_new(&both.universe, rule, grid, &options, &test_error));
    return both;
}

checked checked_soup(viv_rule rule, viv_grid grid, viv_universe_options options) {
    checked both = checked_new(rule, grid, viv_grid_area(grid), options);
    checked_edit(&both, both.expected.area, VIV_BLIT_SET);
    return both;
}

void checked_free(checked *both) {
    viv_universe_free(both->universe);
    viv_bitmap_free(&both->expected);
}

void checked_edit(checked *both, viv_rect area, viv_blit_mode mode) {
    viv_bitmap cells = random_bitmap(&both->random, area);
    assert_ok(viv_universe_blit(both->universe, &cells, mode, &test_error));
    reference_blit(&both->expected, &cells, mode);
    viv_bitmap_free(&cells);
}

void checked_step(checked *both, uint64_t generations) {
    reference_step_from(&both->expected, both->rule, both->grid,
                        viv_universe_generation(both->universe), generations);
    assert_ok(viv_universe_step(both->universe, generations, VIV_NO_DEADLINE, &test_error));
}

void checked_compare_area(checked *both, viv_rect area) {
    char rule[VIV_RULE_TEXT_SIZE];
    char context[VIV_RULE_TEXT_SIZE + 64];
    snprintf(context, sizeof context, "%s at generation %" PRIu64,
             viv_rule_text(both->rule, both->grid, rule), viv_universe_generation(both->universe));
    viv_bitmap found = random_bitmap(&both->random, area);
    assert_ok(viv_universe_read(both->universe, &found, &test_error));
    assert_cells_equal(&found, &both->expected, context);
    viv_bitmap_free(&found);
}

void checked_compare(checked *both) {
    checked_compare_area(both, both->expected.area);
    checked_compare_area(both, random_rect(&both->random, both->expected.area));
    viv_measure found;
    viv_measure expected = reference_measure(&both->expected);
    assert_ok(viv_universe_measure(both->universe, &found, &test_error));
    assert_int_equal(found.population.low, expected.population.low);
    assert_rect_equal(found.bounds, expected.bounds);
}
