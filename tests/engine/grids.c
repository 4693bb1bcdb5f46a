/* Tori and boxes on the sparse engine and on `auto`, in runs that are too long for the reference.
 * The dense engine, which the suite holds against the reference, is the witness. */
#include "base/number.h"
#include "engine/auto/cycle.h"
#include "engine/universe.h"
#include "support/twins.h"

static const uint64_t FAR_FUTURE = UINT64_C(1) << 50;
static const viv_universe_options AUTO = {0};
static const viv_universe_options SPARSE = {.engine = VIV_ENGINE_SPARSE};
static const viv_universe_options DENSE = {.engine = VIV_ENGINE_DENSE, .threads = 1};

static viv_grid torus(int64_t width, int64_t height) {
    return (viv_grid){VIV_GRID_TORUS, width, height};
}

static viv_universe *empty_grid(viv_rule rule, viv_grid grid, viv_universe_options options) {
    viv_universe *universe = NULL;
    assert_ok(viv_universe_new(&universe, rule, grid, &options, &test_error));
    return universe;
}

static twins empty_twins(viv_rule rule, viv_grid grid, viv_universe_options options) {
    return (twins){empty_grid(rule, grid, options), empty_grid(rule, grid, DENSE)};
}

static twins soup_twins(viv_soup soup, viv_grid grid, viv_universe_options options) {
    return (twins){life_soup(soup, grid, options), life_soup(soup, grid, DENSE)};
}

static viv_universe *open_glider(viv_grid grid, viv_universe_options options) {
    viv_pattern *glider = NULL;
    viv_pattern *placed = NULL;
    viv_universe *universe = NULL;
    assert_ok(viv_builtin(&glider, "glider", &test_error));
    assert_ok(viv_pattern_derive(&placed, glider, 0, 0, &(viv_header){viv_rule_life(), grid},
                                 &test_error));
    assert_ok(viv_universe_from_pattern(&universe, placed, &options, &test_error));
    viv_pattern_free(glider);
    viv_pattern_free(placed);
    return universe;
}

/* Most sides leave an awkward rest after whole tiles. */
static viv_grid some_grid(viv_random *random, int64_t most_tiles) {
    static const int64_t rests[] = {1, 2, 7, 8, 9, 15, 16, 17, 40, 47, 48};
    viv_grid grid = {.kind = viv_random_next(random) % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX};
    for (int i = 0; i < 2; i++) {
        int64_t side = 48 * viv_random_between(random, 0, most_tiles);
        *(i ? &grid.width : &grid.height) = side + rests[viv_random_next(random) % COUNT_OF(rests)];
    }
    return grid;
}

static viv_point some_cell(viv_random *random, viv_grid grid) {
    viv_rect area = viv_grid_area(grid);
    int64_t x = viv_random_between(random, area.x, area.x + area.width - 1);
    return (viv_point){x, viv_random_between(random, area.y, area.y + area.height - 1)};
}

TEST(ships_drift_and_skip_up_to_the_edges_and_across_them) {
    viv_random random = {.seed = 1};
    for (int i = 0; i < 60; i++) {
        viv_grid grid = some_grid(&random, i % 2 ? 3 : 12);
        twins both = empty_twins(viv_rule_life(), grid, SPARSE);
        for (int ship = 0; ship < 3; ship++) {
            viv_point at = some_cell(&random, grid);
            add_object(both, viv_random_next(&random) % 2 ? "glider" : "lwss", at.x, at.y,
                       (int)viv_random_between(&random, 0, 7));
            advance(both.subject, (uint64_t)viv_random_between(&random, 1, 3000));
            assert_twins_agree(both);
        }
        end_twins(both);
    }
}

TEST(tiles_at_the_edges_sleep_and_wake_under_any_rule) {
    viv_random random = {.seed = 2};
    for (int i = 0; i < 100; i++) {
        viv_grid grid = some_grid(&random, 3);
        twins both = empty_twins(i % 3 ? viv_rule_life() : random_rule(&random), grid, SPARSE);
        for (int edit = 0; edit < 4; edit++) {
            viv_point at = some_cell(&random, grid);
            edit_at_random(both, &random, (viv_rect){at.x - 8, at.y - 8, 16, 16}, VIV_BLIT_SET);
            advance(both.subject, (uint64_t)viv_random_between(&random, 1, 400));
            assert_twins_agree(both);
        }
        end_twins(both);
    }
}

TEST(views_of_a_sparse_grid_count_every_cell) {
    enum {
        SIDE = 150
    };
    static uint8_t pixels[SIDE * SIDE];
    viv_random random = {.seed = 3};
    for (int i = 0; i < 40; i++) {
        viv_grid grid = some_grid(&random, 4);
        viv_universe *universe =
            life_soup((viv_soup){grid.width, grid.height, 1, 0.4}, grid, SPARSE);
        advance(universe, (uint64_t)i);
        viv_bitmap cells = dead_bitmap(viv_grid_area(grid));
        viv_shading view = {cells.area.x - 3, cells.area.y - 9, 1 + i % 7, SIDE, SIDE, pixels};
        assert_ok(viv_universe_shade(universe, &view, &test_error));
        assert_ok(viv_universe_read(universe, &cells, &test_error));
        int counts[SIDE * SIDE] = {0};
        for (int64_t y = cells.area.y; y < cells.area.y + grid.height; y++) {
            for (int64_t x = cells.area.x; x < cells.area.x + grid.width; x++) {
                counts[((y - view.y) >> view.level) * SIDE + ((x - view.x) >> view.level)] +=
                    viv_bitmap_get(&cells, x, y);
            }
        }
        for (int k = 0; k < SIDE * SIDE; k++) {
            assert_int_equal(pixels[k],
                             viv_divide_up(counts[k] * INT64_C(255), 1 << 2 * view.level));
        }
        viv_bitmap_free(&cells);
        viv_universe_free(universe);
    }
}

TEST(a_glider_on_any_torus_reaches_the_far_future_in_little_memory) {
    static const int64_t sizes[][2] = {
        {64, 64}, {61, 59}, {1001, 1001}, {100000, 100000}, {VIV_MAX_GRID_SIDE, VIV_MAX_GRID_SIDE}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        viv_grid grid = torus(sizes[i][0], sizes[i][1]);
        viv_rect area = viv_grid_area(grid);
        uint64_t generations = grid.width < VIV_MAX_GRID_SIDE ? FAR_FUTURE : FAR_FUTURE >> 12;
        viv_universe *universe =
            open_glider(grid, (viv_universe_options){.limits.memory = 1 << 20});
        viv_rect expected = measured(universe).bounds;
        expected.x = area.x + (expected.x - area.x + (int64_t)generations / 4) % area.width;
        expected.y = area.y + (expected.y - area.y + (int64_t)generations / 4) % area.height;
        advance(universe, generations);
        assert_int_equal(measured(universe).population.low, 5);
        assert_rect_equal(measured(universe).bounds, expected);
        viv_universe_free(universe);
    }
}

TEST(a_glider_becomes_a_block_in_the_corner_of_a_huge_box) {
    viv_universe *universe = open_glider((viv_grid){VIV_GRID_BOX, 1000000, 1000000}, AUTO);
    advance(universe, FAR_FUTURE);
    assert_int_equal(measured(universe).population.low, 4);
    assert_rect_equal(measured(universe).bounds, (viv_rect){499998, 499998, 2, 2});
    viv_universe_free(universe);
}

static bool has_cells(viv_universe *universe, const viv_pattern *cells) {
    viv_pattern *found = NULL;
    bool equal = false;
    assert_ok(viv_universe_snapshot(universe, &found, &test_error));
    assert_ok(viv_pattern_equal(&equal, found, cells, NULL, &test_error));
    viv_pattern_free(found);
    return equal;
}

/* The witness finds its period by single steps, and so steps only the remainder. */
static void assert_agree_after_jump(twins both, uint64_t settled, uint64_t generations) {
    viv_pattern *cells = NULL;
    advance(both.witness, settled);
    assert_ok(viv_universe_snapshot(both.witness, &cells, &test_error));
    uint64_t period = 0;
    do {
        advance(both.witness, 1);
        assert_true(++period < 100000);
    } while (!has_cells(both.witness, cells));
    viv_pattern_free(cells);
    advance(both.witness, (generations - settled) % period);
    advance(both.subject, generations);
    assert_ok(viv_universe_snapshot(both.witness, &cells, &test_error));
    assert_true(has_cells(both.subject, cells));
    viv_pattern_free(cells);
}

TEST(a_grid_in_a_cycle_jumps_and_an_edit_ends_the_cycle) {
    viv_random random = {.seed = 4};
    for (uint64_t i = 0; i < 24; i++) {
        int64_t side = i % 2 ? 64 : viv_random_between(&random, 5, 130);
        viv_grid grid = {i % 3 ? VIV_GRID_TORUS : VIV_GRID_BOX, side, side};
        twins both = soup_twins((viv_soup){side, side, i, 0.4}, grid, AUTO);
        assert_agree_after_jump(both, 20000, FAR_FUTURE + i);
        for (int k = 0; k < 2; k++) {
            const char *name = i % 2 ? "pentadecathlon" : "lwss";
            place(k ? both.subject : both.witness, name, -2, -2, 0);
        }
        assert_agree_after_jump(both, 20000, FAR_FUTURE + i);
        end_twins(both);
    }
}

TEST(a_still_life_jumps_however_the_edges_join) {
    static const viv_grid grids[] = {{VIV_GRID_SHIFTED_TORUS, 100, 100, 3},
                                     {VIV_GRID_KLEIN_BOTTLE, 100, 100},
                                     {VIV_GRID_CROSS_SURFACE, 1000, 1000},
                                     {VIV_GRID_SPHERE, 100, 100}};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        twins both = empty_twins(viv_rule_life(), grids[i], AUTO);
        add_object(both, "block", 0, 0, 0);
        assert_agree_after_jump(both, 1, FAR_FUTURE);
        end_twins(both);
    }
}

TEST(a_jump_needs_no_single_long_call) {
    viv_universe *universe = open_glider(torus(61, 59), AUTO);
    viv_universe *witness = open_glider(torus(61, 59), DENSE);
    for (uint64_t now = 0; now < FAR_FUTURE; now = viv_universe_generation(universe)) {
        assert_ok(viv_universe_step(universe, FAR_FUTURE - now, viv_now(), &test_error));
    }
    advance(witness, FAR_FUTURE % (UINT64_C(4) * 61 * 59));
    assert_rect_equal(measured(universe).bounds, measured(witness).bounds);
    end_twins((twins){universe, witness});
}

static uint64_t same_fingerprint(const void *engine) {
    return 1;
}

TEST(equal_fingerprints_alone_prove_no_cycle) {
    static viv_cycle_search search;
    viv_universe *universe = open_glider(torus(1000, 1000), SPARSE);
    viv_engine_table colliding = viv_sparse_engine;
    colliding.fingerprint = same_fingerprint;
    universe->backend.table = &colliding;
    for (uint64_t now = 8; now < 400; now += 8) {
        advance(universe, 8);
        viv_cycle_look(&search, universe, now, 1e9);
    }
    assert_true(search.failed_proofs > 0);
    assert_int_equal(search.period, 0);
    viv_cycle_forget(&search, 0);
    viv_universe_free(universe);
}

TEST(an_engine_without_fingerprints_is_read_instead) {
    static viv_cycle_search search;
    viv_universe *universe = open_glider(torus(70, 70), DENSE);
    viv_engine_table like_a_gpu = viv_dense_engine;
    like_a_gpu.fingerprint = NULL;
    universe->backend.table = &like_a_gpu;
    for (uint64_t now = 8; now < 800; now += 8) {
        advance(universe, 8);
        viv_cycle_look(&search, universe, now, 1e9);
    }
    assert_int_equal(search.period, 4 * 70);
    viv_universe_free(universe);
}

TEST(ash_moves_to_sparse_and_a_new_soup_moves_back) {
    viv_random random = {.seed = 5};
    for (int i = 0; i < 2; i++) {
        viv_grid grid = {i ? VIV_GRID_TORUS : VIV_GRID_BOX, 631, 533};
        twins both = soup_twins((viv_soup){631, 533, 1, 0.5}, grid, AUTO);
        assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
        for (int steps = 0; steps < 200; steps++) {
            advance(both.subject, 101); /* too few for a jump */
        }
        assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
        assert_twins_agree(both);
        edit_at_random(both, &random, viv_grid_area(grid), VIV_BLIT_OR);
        assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
        advance(both.subject, 50);
        assert_twins_agree(both);
        end_twins(both);
    }
}

TEST(a_grid_that_is_read_in_every_generation_stays_on_dense) {
    viv_universe *universe = life_soup((viv_soup){256, 256, 1, 0.02}, torus(256, 256), AUTO);
    viv_bitmap frame = dead_bitmap(viv_grid_area(torus(256, 256)));
    for (int i = 0; i < 5000; i++) {
        advance(universe, 1);
        assert_ok(viv_universe_read(universe, &frame, &test_error));
        assert_int_equal(viv_universe_engine(universe), VIV_ENGINE_DENSE);
    }
    viv_bitmap_free(&frame);
    viv_universe_free(universe);
}

TEST(a_seed_that_fills_the_grid_moves_to_dense_in_any_budget) {
    const viv_rule seeds = {1 << 2, 0};
    const viv_soup soup = {9, 9, 1, 0.5};
    for (uint64_t size = 300 << 10; size < 8 << 20; size += size / 2) {
        viv_budget budget = {.size = size};
        viv_universe_options options = {.threads = 2, .limits.shared = &budget};
        twins both = {0};
        assert_ok(viv_universe_from_soup(&both.subject, &soup, seeds, torus(1000, 777), &options,
                                         &test_error));
        assert_ok(viv_universe_from_soup(&both.witness, &soup, seeds, torus(1000, 777), &DENSE,
                                         &test_error));
        assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
        advance(both.subject, 1500);
        assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
        assert_twins_agree_on(both, viv_grid_area(torus(1000, 777)));
        end_twins(both);
        assert_int_equal(budget.used, 0);
    }
}

TEST(ash_in_a_tight_budget_is_only_slower) {
    for (uint64_t size = 48 << 10; size < 1 << 20; size += size / 2) {
        viv_budget budget = {.size = size};
        twins both = soup_twins((viv_soup){400, 300, size, 0.5}, torus(400, 300),
                                (viv_universe_options){.limits.shared = &budget});
        advance(both.subject, 30001);
        assert_twins_agree_on(both, viv_grid_area(torus(400, 300)));
        end_twins(both);
        assert_int_equal(budget.used, 0);
    }
}

TEST(a_pattern_that_outgrows_both_engines_keeps_its_cells) {
    const viv_rule seeds = {1 << 2, 0};
    const viv_soup soup = {9, 9, 1, 0.5};
    viv_universe_options options = {.limits.memory = 200 << 10};
    twins both = {0};
    assert_ok(viv_universe_from_soup(&both.subject, &soup, seeds, torus(2000, 2000), &options,
                                     &test_error));
    assert_ok(viv_universe_from_soup(&both.witness, &soup, seeds, torus(2000, 2000), &DENSE,
                                     &test_error));
    assert_fails(viv_universe_step(both.subject, 5000, VIV_NO_DEADLINE, &test_error),
                 VIV_ERR_MEMORY, "budget of 200 KiB");
    assert_twins_agree_on(both, viv_grid_area(torus(2000, 2000)));
    end_twins(both);
}

TEST(a_thin_grid_takes_a_few_bits_for_each_cell) {
    for (int64_t side = 1; side < 64; side += side / 2 + 1) {
        const int64_t length = 10000000;
        viv_universe_options options = DENSE;
        options.limits.memory = (uint64_t)((side + 4) * length / 8 * 21 / 20);
        viv_universe_free(empty_grid(viv_rule_life(), torus(side, length), options));
        viv_universe_free(empty_grid(viv_rule_life(), torus(length, side), options));
    }
}

TEST(counted_work_is_the_same_on_any_threads_and_instruction_set) {
    for (viv_engine engine = VIV_ENGINE_DENSE; engine <= VIV_ENGINE_SPARSE; engine++) {
        uint64_t work[2];
        for (int i = 0; i < 2; i++) {
            viv_universe_options options = {engine, i ? VIV_CPU_AUTO : VIV_CPU_PORTABLE, 1 + 2 * i};
            viv_universe *universe =
                life_soup((viv_soup){1700, 1700, 1, 0.5}, torus(1700, 1700), options);
            advance(universe, 40);
            work[i] = viv_universe_work(universe);
            viv_universe_free(universe);
        }
        assert_true(work[0] > 0);
        assert_int_equal(work[0], work[1]);
    }
}

TEST(a_rule_with_b0_keeps_its_parity_through_a_move) {
    const viv_rule alternating = {.birth = 1 << 0 | 1 << 2 | 1 << 6, .survival = 1 << 1};
    viv_random random = {.seed = 9};
    viv_grid grid = torus(1000, 777);
    twins both = {0};
    const viv_soup soup = {9, 9, 1, 0.5};
    assert_ok(viv_universe_from_soup(&both.subject, &soup, alternating, grid, &AUTO, &test_error));
    assert_ok(viv_universe_from_soup(&both.witness, &soup, alternating, grid, &DENSE, &test_error));
    advance(both.subject, 7);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
    edit_at_random(both, &random, viv_grid_area(grid), VIV_BLIT_OR);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
    advance(both.subject, 10);
    assert_twins_agree_on(both, viv_grid_area(grid));
    end_twins(both);
}

TEST(a_soup_that_dies_at_once_soon_leaves_dense) {
    const viv_rule fading = {.birth = 1 << 5, .survival = 1 << 5};
    const viv_soup soup = {1024, 1024, 1, 0.5};
    viv_universe *universe = NULL;
    assert_ok(viv_universe_from_soup(&universe, &soup, fading, torus(1024, 1024),
                                     &(viv_universe_options){.threads = 1}, &test_error));
    assert_int_equal(viv_universe_engine(universe), VIV_ENGINE_DENSE);
    advance(universe, 150);
    assert_int_equal(viv_universe_engine(universe), VIV_ENGINE_SPARSE);
    viv_universe_free(universe);
}
