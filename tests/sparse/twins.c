#include "twins.h"

#include "pattern/tree.h"

twins start_twins(viv_rule rule, viv_engine witness, viv_universe_options options) {
    twins both = {0};
    options.engine = VIV_ENGINE_SPARSE;
    assert_ok(viv_universe_new(&both.sparse, rule, (viv_grid){0}, &options, &test_error));
    /* Emulators are slow to reserve the address space that a large budget asks for. */
    options = (viv_universe_options){.engine = witness, .threads = 1, .limits.memory = 128 << 20};
    assert_ok(viv_universe_new(&both.witness, rule, (viv_grid){0}, &options, &test_error));
    return both;
}

void end_twins(twins both) {
    viv_universe_free(both.sparse);
    viv_universe_free(both.witness);
}

void edit_twins(twins both, const viv_bitmap *cells, viv_blit_mode mode) {
    assert_ok(viv_universe_blit(both.sparse, cells, mode, &test_error));
    assert_ok(viv_universe_blit(both.witness, cells, mode, &test_error));
}

void add_soup(twins both, viv_random *random, viv_rect area) {
    viv_bitmap cells = random_bitmap(random, area);
    edit_twins(both, &cells, VIV_BLIT_OR);
    viv_bitmap_free(&cells);
}

void add_object(twins both, const char *name, int64_t x, int64_t y, int turn) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_builtin(&pattern, name, &test_error));
    viv_rect from = viv_pattern_bounds(pattern);
    viv_bitmap plain = dead_bitmap(from);
    viv_pattern_read(pattern, &plain);
    viv_pattern_free(pattern);

    bool swaps = turn & 4;
    viv_bitmap turned = dead_bitmap(
        (viv_rect){x, y, swaps ? from.height : from.width, swaps ? from.width : from.height});
    for (int64_t i = 0; i < from.width * from.height; i++) {
        int64_t column = i % from.width;
        int64_t row = i / from.width;
        bool alive = viv_bitmap_get(&plain, from.x + (turn & 1 ? from.width - 1 - column : column),
                                    from.y + (turn & 2 ? from.height - 1 - row : row));
        viv_bitmap_set(&turned, x + (swaps ? row : column), y + (swaps ? column : row), alive);
    }
    edit_twins(both, &turned, VIV_BLIT_OR);
    viv_bitmap_free(&plain);
    viv_bitmap_free(&turned);
}

void step_twins(twins both, uint64_t generations) {
    assert_ok(viv_universe_step(both.sparse, generations, VIV_NO_DEADLINE, &test_error));
    assert_ok(viv_universe_step(both.witness, generations, VIV_NO_DEADLINE, &test_error));
}

/* The cells of `found` are the witness's. */
static void assert_witnessed(viv_universe *witness, const viv_bitmap *found) {
    viv_bitmap expected = dead_bitmap(found->area);
    assert_ok(viv_universe_read(witness, &expected, &test_error));
    assert_int_equal(viv_bitmap_population(found), viv_bitmap_population(&expected));
    viv_bitmap_blit(&expected, found, VIV_BLIT_CLEAR);
    assert_int_equal(viv_bitmap_population(&expected), 0);
    viv_bitmap_free(&expected);
}

static viv_status check_band(void *witness, const viv_band *band, viv_error *error) {
    for (size_t i = 0; i < band->count; i++) {
        viv_bitmap leaf = {{band->tiles[i].x, band->y, VIV_TILE_SIDE, VIV_TILE_SIDE},
                           1,
                           (uint64_t *)band->tiles[i].leaf->rows};
        viv_bitmap live = dead_bitmap(viv_bitmap_bounds(&leaf));
        viv_bitmap_blit(&live, &leaf, VIV_BLIT_SET);
        assert_witnessed(witness, &live);
        viv_bitmap_free(&live);
    }
    return VIV_OK;
}

void assert_twins_agree(twins both) {
    assert_int_equal(viv_universe_generation(both.sparse), viv_universe_generation(both.witness));
    viv_measure found;
    viv_measure expected;
    assert_ok(viv_universe_measure(both.sparse, &found, &test_error));
    assert_ok(viv_universe_measure(both.witness, &expected, &test_error));
    assert_int_equal(found.population.low, expected.population.low);
    assert_rect_equal(found.bounds, expected.bounds);

    viv_pattern *snapshot = NULL;
    assert_ok(viv_universe_snapshot(both.sparse, &snapshot, &test_error));
    assert_int_equal(viv_pattern_population(snapshot).low, expected.population.low);
    assert_ok(viv_pattern_each_band(snapshot, &(viv_limits){.memory = UINT64_MAX}, check_band,
                                    both.witness, &test_error));
    viv_pattern_free(snapshot);
}

void assert_twins_agree_on(twins both, viv_rect area) {
    viv_random random = {0};
    viv_bitmap found = random_bitmap(&random, area);
    assert_ok(viv_universe_read(both.sparse, &found, &test_error));
    assert_witnessed(both.witness, &found);
    viv_bitmap_free(&found);
}
