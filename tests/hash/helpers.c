#include "hash/helpers.h"

#include "engine/universe.h"

viv_rule rule_named(const char *text) {
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse(text, &rule, &grid, &test_error));
    return rule;
}

viv_universe *hash_universe(viv_rule rule, viv_limits limits) {
    viv_universe *universe = NULL;
    viv_universe_options options = {.engine = VIV_ENGINE_HASH, .limits = limits};
    assert_ok(viv_universe_new(&universe, rule, (viv_grid){0}, &options, &test_error));
    return universe;
}

viv_hash *engine_of(const viv_universe *universe) {
    return universe->backend.engine;
}

void advance(viv_universe *universe, uint64_t generations) {
    assert_ok(viv_universe_step(universe, generations, VIV_NO_DEADLINE, &test_error));
}

viv_measure measured(viv_universe *universe) {
    viv_measure measure;
    assert_ok(viv_universe_measure(universe, &measure, &test_error));
    return measure;
}

void place(viv_universe *universe, const char *name, int64_t x, int64_t y) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_builtin(&pattern, name, &test_error));
    viv_bitmap cells = dead_bitmap(viv_pattern_bounds(pattern));
    viv_pattern_read(pattern, &cells);
    cells.area.x = x;
    cells.area.y = y;
    assert_ok(viv_universe_blit(universe, &cells, VIV_BLIT_OR, &test_error));
    viv_bitmap_free(&cells);
    viv_pattern_free(pattern);
}
