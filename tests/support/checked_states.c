#include "support/checked_states.h"

#include "support/reference.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    CONTEXT_SIZE = VIV_RULE_TEXT_SIZE + 64
};

viv_rule rule_named(const char *text) {
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse(text, &rule, &grid, &test_error));
    return rule;
}

viv_states random_states(viv_random *random, viv_rect area, viv_rule rule) {
    viv_states cells;
    assert_ok(viv_states_new(&cells, area, &test_error));
    int64_t last = viv_rule_states(rule) - 1;
    bool has_marks = viv_rule_marks(rule) != VIV_NO_MARKS;
    for (size_t row = 0; row < (size_t)area.height; row++) {
        for (size_t column = 0; column < (size_t)area.width; column++) {
            int64_t draw = viv_random_between(random, 0, 63);
            int64_t state = draw < 32 ? 0 : draw < 48 ? 1 : viv_random_between(random, 0, last);
            cells.cells[row * cells.stride + column] =
                (uint8_t)(has_marks && state == 6 && draw < 60 ? 2 : state);
        }
    }
    return cells;
}

void assert_states_equal(const viv_states *found, const viv_states *expected, const char *context) {
    viv_rect area = found->area;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            if (reference_state(found, x, y) != reference_state(expected, x, y)) {
                fail_msg("%s: the cell at %" PRId64 ", %" PRId64 " is in state %d, not %d", context,
                         x, y, reference_state(found, x, y), reference_state(expected, x, y));
            }
        }
    }
}

void assert_pattern_states(const viv_pattern *pattern, const viv_states *expected,
                           const char *context) {
    viv_states found;
    assert_ok(viv_states_new(&found, viv_rect_join(expected->area, viv_pattern_extent(pattern)),
                             &test_error));
    viv_pattern_read_states(pattern, &found);
    assert_states_equal(&found, expected, context);
    viv_states_free(&found);
}

checked_states checked_states_new(reference_rule rule, viv_grid grid, viv_rect area,
                                  viv_universe_options options) {
    static uint64_t made;
    checked_states both = {.rule = rule, .grid = grid, .random = {.seed = made++}};
    assert_ok(viv_states_new(&both.expected, area, &test_error));
    assert_ok(viv_universe_new(&both.universe, rule.rule, grid, &options, &test_error));
    return both;
}

void checked_states_free(checked_states *both) {
    viv_universe_free(both->universe);
    viv_states_free(&both->expected);
}

void checked_states_blit(checked_states *both, const viv_states *cells, viv_blit_mode mode) {
    assert_ok(viv_universe_blit_states(both->universe, cells, mode, &test_error));
    reference_blit_states(&both->expected, cells, mode);
}

void checked_states_edit(checked_states *both, viv_rect area, viv_blit_mode mode) {
    viv_states cells = random_states(&both->random, area, both->rule.rule);
    checked_states_blit(both, &cells, mode);
    viv_states_free(&cells);
}

void checked_states_edit_bitmap(checked_states *both, viv_rect area, viv_blit_mode mode) {
    viv_states cells = random_states(&both->random, area, viv_rule_life());
    viv_bitmap bitmap = reference_live_cells(&cells, viv_rule_life());
    assert_ok(viv_universe_blit(both->universe, &bitmap, mode, &test_error));
    reference_blit_states(&both->expected, &cells, mode);
    viv_bitmap_free(&bitmap);
    viv_states_free(&cells);
}

void checked_states_step(checked_states *both, uint64_t generations) {
    reference_step_states(&both->expected, &both->rule, both->grid,
                          viv_universe_generation(both->universe), generations);
    assert_ok(viv_universe_step(both->universe, generations, VIV_NO_DEADLINE, &test_error));
}

static const char *describe(const checked_states *both, char context[CONTEXT_SIZE]) {
    char rule[VIV_RULE_TEXT_SIZE];
    snprintf(context, CONTEXT_SIZE, "%s at generation %" PRIu64,
             viv_rule_text(both->rule.rule, both->grid, rule),
             viv_universe_generation(both->universe));
    return context;
}

void checked_states_compare(checked_states *both) {
    char context[CONTEXT_SIZE];
    describe(both, context);
    viv_bitmap live = reference_live_cells(&both->expected, both->rule.rule);
    const viv_rect areas[] = {both->expected.area, random_rect(&both->random, both->expected.area)};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        viv_states found = random_states(&both->random, areas[i], both->rule.rule);
        assert_ok(viv_universe_read_states(both->universe, &found, &test_error));
        assert_states_equal(&found, &both->expected, context);
        viv_states_free(&found);
        viv_bitmap bits = random_bitmap(&both->random, areas[i]);
        assert_ok(viv_universe_read(both->universe, &bits, &test_error));
        assert_cells_equal(&bits, &live, context);
        viv_bitmap_free(&bits);
    }
    viv_measure found;
    viv_measure expected = reference_measure(&live);
    viv_bitmap_free(&live);
    assert_ok(viv_universe_measure(both->universe, &found, &test_error));
    assert_int_equal(found.population.low, expected.population.low);
    assert_rect_equal(found.bounds, expected.bounds);
}

void checked_states_reload(checked_states *both) {
    char context[CONTEXT_SIZE];
    viv_pattern *snapshot;
    assert_ok(viv_universe_snapshot(both->universe, &snapshot, &test_error));
    assert_pattern_states(snapshot, &both->expected, describe(both, context));
    assert_ok(viv_universe_load(both->universe, snapshot, &test_error));
    viv_pattern_free(snapshot);
}

void check_states_on_grid(reference_rule rule, viv_grid grid, int64_t side, uint64_t generations,
                          viv_universe_options options) {
    viv_rect soup = viv_grid_area(grid), area = soup;
    int64_t room = (int64_t)generations * viv_rule_range(rule.rule);
    if (grid.width == 0) {
        soup.x = -side / 2, soup.width = side;
        area.x = soup.x - room, area.width = side + 2 * room;
    }
    if (grid.height == 0) {
        soup.y = -side / 3, soup.height = side;
        area.y = soup.y - room, area.height = side + 2 * room;
    }
    checked_states both = checked_states_new(rule, grid, area, options);
    checked_states_edit(&both, soup, VIV_BLIT_SET);
    checked_states_compare(&both);
    const uint64_t steps[] = {1, (generations - 1) / 3, generations - 1 - (generations - 1) / 3};
    for (int i = 0; i < 3; i++) {
        checked_states_step(&both, steps[i]);
        checked_states_compare(&both);
        if (i == 1) {
            checked_states_reload(&both);
        }
        viv_blit_mode mode = (viv_blit_mode)viv_random_between(&both.random, 0, 2);
        checked_states_edit(&both, viv_rect_intersect(random_rect(&both.random, soup), soup), mode);
        checked_states_edit_bitmap(&both, viv_rect_intersect(random_rect(&both.random, soup), soup),
                                   (viv_blit_mode)i);
    }
    checked_states_reload(&both);
    checked_states_compare(&both);
    checked_states_free(&both);
}
