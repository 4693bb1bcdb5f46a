/* `auto` on the plane, and zoomed-out views on every engine for it. */
#include "pattern/tree.h"
#include "support/twins.h"

#include <string.h>

static viv_universe *open_soup(int64_t side, viv_engine engine) {
    viv_soup soup = {side, side, .seed = 3, .density = 0.4};
    return life_soup(soup, (viv_grid){0}, (viv_universe_options){engine});
}

static viv_universe *open_text(const char *text, viv_engine engine) {
    viv_pattern *pattern = NULL;
    viv_universe *universe = NULL;
    assert_ok(viv_read_text(&pattern, text, strlen(text), "test", NULL, &test_error));
    assert_ok(viv_universe_from_pattern(&universe, pattern, &(viv_universe_options){engine},
                                        &test_error));
    viv_pattern_free(pattern);
    return universe;
}

TEST(a_soup_ends_the_same_whatever_is_picked) {
    twins both = {open_soup(260, VIV_ENGINE_AUTO), open_soup(260, VIV_ENGINE_HASH)};
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
    advance(both.subject, UINT64_C(1) << 40);
    assert_int_not_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
    assert_twins_agree(both);
    end_twins(both);
}

TEST(a_far_edit_moves_the_run) {
    twins both = {open_soup(300, VIV_ENGINE_AUTO), open_soup(300, VIV_ENGINE_SPARSE)};
    advance(both.subject, 1);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
    add_object(both, "blinker", INT64_C(1) << 50, -(INT64_C(1) << 50), VIV_IDENTITY);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
    advance(both.subject, 11);
    assert_twins_agree(both);
    end_twins(both);
}

/* Each block grows into a square near a tile's corner. So the very first round needs four times the
 * tiles, before anything else can move the run. */
static twins growing_squares(viv_limits limits) {
    twins both = start_twins((viv_rule){0x1fe, 0x1ff}, VIV_ENGINE_SPARSE,
                             (viv_universe_options){.limits = limits});
    for (int64_t i = 0; i < 200; i++) {
        add_object(both, "block", i % 20 * 192 + 10, i / 20 * 192 + 10, VIV_IDENTITY);
    }
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
    return both;
}

TEST(a_full_budget_moves_the_run) {
    twins both = growing_squares((viv_limits){.memory = 512 << 10});
    advance(both.subject, 8);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_HASH);
    assert_twins_agree(both);
    end_twins(both);
}

TEST(a_run_with_no_room_to_move_keeps_its_cells) {
    viv_budget budget = {.size = 64 << 20};
    twins both = growing_squares((viv_limits){.shared = &budget});
    budget.size = budget.used;
    assert_fails(viv_universe_step(both.subject, 24, VIV_NO_DEADLINE, &test_error), VIV_ERR_MEMORY,
                 "memory budget");
    budget.size = 64 << 20;
    advance(both.subject, 9);
    assert_twins_agree(both);
    end_twins(both);
}

TEST(a_large_pattern_of_copies_starts_on_hashlife) {
    viv_random random = {.seed = 4};
    for (int copies = 0; copies < 2; copies++) {
        viv_bitmap cells = random_bitmap(&random, (viv_rect){0, 0, 512, 512});
        for (size_t i = 0; copies && i < cells.stride * 512; i++) {
            cells.words[i] = cells.words[i / cells.stride % 64 * cells.stride];
        }
        viv_pattern *pattern = NULL;
        viv_universe *universe = NULL;
        assert_ok(viv_pattern_from_bitmap(&pattern, &cells, NULL, &test_error));
        assert_ok(viv_universe_from_pattern(&universe, pattern, NULL, &test_error));
        assert_int_equal(viv_universe_engine(universe),
                         copies ? VIV_ENGINE_HASH : VIV_ENGINE_DENSE);
        viv_universe_free(universe);
        viv_pattern_free(pattern);
        viv_bitmap_free(&cells);
    }
}

TEST(a_gun_reaches_a_far_generation) {
    viv_universe *universe = empty_plane(viv_rule_life(), (viv_universe_options){0});
    place(universe, "gosper-gun", 0, 0, VIV_IDENTITY);
    advance(universe, UINT64_C(30) << 50);
    assert_int_equal(measured(universe).population.low, 36 + (UINT64_C(5) << 50));
    viv_universe_free(universe);
}

static uint8_t counted_share(const viv_bitmap *cells, const viv_shading *view, int column,
                             int row) {
    int64_t side = INT64_C(1) << view->level;
    viv_rect square = {view->x + column * side, view->y + row * side, side, side};
    square = viv_rect_intersect(square, cells->area);
    int64_t count = 0;
    for (int64_t y = square.y; y < square.y + square.height; y++) {
        for (int64_t x = square.x; x < square.x + square.width; x++) {
            count += viv_bitmap_get(cells, x, y);
        }
    }
    return (uint8_t)((count * 255 + side * side - 1) / (side * side));
}

static void check_view(viv_universe *universe, viv_random *random, int level) {
    uint8_t pixels[37 * 23];
    viv_shading asked = {.level = level, .width = 37, .height = 23, .pixels = pixels};
    asked.x = viv_random_between(random, -(INT64_C(20) << level), 0);
    asked.y = viv_random_between(random, -(INT64_C(20) << level), 0);
    viv_shading view = asked;
    viv_bitmap cells = dead_bitmap((viv_rect){-200, -200, 400, 400});
    assert_ok(viv_universe_shade(universe, &view, &test_error));
    assert_ok(viv_universe_read(universe, &cells, &test_error));
    assert_in_range(asked.x - view.x, 0, (1 << level) - 1);
    assert_in_range(asked.y - view.y, 0, (1 << level) - 1);
    for (int i = 0; i < view.width * view.height; i++) {
        assert_int_equal(pixels[i], counted_share(&cells, &view, i % view.width, i / view.width));
    }
    viv_bitmap_free(&cells);
}

TEST(views_count_the_cells_under_each_pixel) {
    viv_random random = {.seed = 1};
    for (viv_engine engine = VIV_ENGINE_AUTO; engine <= VIV_ENGINE_HASH; engine++) {
        viv_universe *universe = open_soup(270, engine);
        viv_bitmap solid = dead_bitmap((viv_rect){-70, -70, 140, 140});
        memset(solid.words, 0xff, solid.stride * 140 * sizeof *solid.words);
        for (int level = 0; level <= 10; level++) {
            check_view(universe, &random, level);
            assert_ok(viv_universe_blit(universe, &solid, VIV_BLIT_OR, &test_error));
            check_view(universe, &random, level);
            advance(universe, 3);
        }
        viv_bitmap_free(&solid);
        viv_universe_free(universe);
    }
}

TEST(views_count_sleeping_and_waking_tiles) {
    viv_random random = {.seed = 2};
    viv_universe *universe = open_soup(100, VIV_ENGINE_SPARSE);
    for (int i = 0; i < 44; i++) {
        advance(universe, 13);
        check_view(universe, &random, i % 11);
    }
    viv_universe_free(universe);
    universe = open_text("x = 99, y = 99\n3o44b3o40b2o$90b2o46$3o59b3o!", VIV_ENGINE_SPARSE);
    for (int i = 0; i < 33; i++) {
        advance(universe, 5);
        check_view(universe, &random, i % 11);
    }
    viv_universe_free(universe);
}

static void assert_pattern_is(const viv_pattern *pattern, const viv_bitmap *expected) {
    viv_bitmap found = dead_bitmap(expected->area);
    viv_pattern_read(pattern, &found);
    assert_cells_equal(&found, expected, "a snapshot");
    assert_int_equal(viv_pattern_population(pattern).low, viv_bitmap_population(expected));
    assert_rect_equal(viv_pattern_bounds(pattern), viv_bitmap_bounds(expected));
    viv_bitmap_free(&found);
}

TEST(snapshots_follow_edits_and_earlier_ones_stay) {
    viv_random random = {.seed = 3};
    for (viv_engine engine = VIV_ENGINE_AUTO; engine <= VIV_ENGINE_HASH; engine++) {
        viv_universe *universe = open_soup(500, engine);
        viv_bitmap cells = dead_bitmap((viv_rect){-400, -400, 800, 800});
        viv_pattern *last = NULL;
        assert_ok(viv_universe_read(universe, &cells, &test_error));
        assert_ok(viv_universe_snapshot(universe, &last, &test_error));
        for (int round = 0; round < 40; round++) {
            viv_rect near = {viv_random_between(&random, -280, 200),
                             viv_random_between(&random, -280, 200), 80, 80};
            for (int edit = 0; edit <= round % 3; edit++) {
                viv_bitmap stamp = random_bitmap(&random, random_rect(&random, near));
                viv_blit_mode mode = (viv_blit_mode)viv_random_between(&random, 0, VIV_BLIT_CLEAR);
                assert_ok(viv_universe_blit(universe, &stamp, mode, &test_error));
                viv_bitmap_free(&stamp);
            }
            advance(universe, round % 8 == 7);
            viv_pattern *next = NULL;
            assert_ok(viv_universe_snapshot(universe, &next, &test_error));
            assert_pattern_is(last, &cells);
            assert_ok(viv_universe_read(universe, &cells, &test_error));
            assert_pattern_is(next, &cells);
            assert_true(engine == VIV_ENGINE_HASH || !viv_pattern_repeats(next));
            viv_pattern_free(last);
            last = next;
        }
        viv_pattern_free(last);
        viv_bitmap_free(&cells);
        viv_universe_free(universe);
    }
}

TEST(a_view_can_hold_the_whole_plane) {
    for (viv_engine engine = VIV_ENGINE_SPARSE; engine <= VIV_ENGINE_HASH; engine++) {
        viv_universe *universe =
            open_text("#Life 1.06\n-4000000000000000000 -9\n4000000000000000000 -9\n", engine);
        uint8_t pixels[9 * 9];
        viv_shading view = {-VIV_MAX_COORDINATE, -VIV_MAX_COORDINATE, 60, 9, 9, pixels};
        assert_ok(viv_universe_shade(universe, &view, &test_error));
        int lit = 0;
        for (size_t i = 0; i < sizeof pixels; i++) {
            lit += pixels[i];
        }
        assert_int_equal(lit, 2);
        view = (viv_shading){0, 0, 63, 9, 9, pixels};
        assert_fails(viv_universe_shade(universe, &view, &test_error), VIV_ERR_ARGUMENT, "0 to 62");
        viv_universe_free(universe);
    }
}

/* Each engine that takes over must know which of the rule's two tables comes next. */
TEST(a_rule_with_b0_keeps_its_parity_through_moves) {
    const viv_rule alternating = {.birth = 1 << 0 | 1 << 2 | 1 << 6, .survival = 1 << 1};
    viv_soup soup = {300, 300, .seed = 1, .density = 0.5};
    twins both = {0};
    for (int i = 0; i < 2; i++) {
        viv_universe_options options = {.engine = i ? VIV_ENGINE_HASH : VIV_ENGINE_AUTO};
        assert_ok(viv_universe_from_soup(i ? &both.witness : &both.subject, &soup, alternating,
                                         (viv_grid){0}, &options, &test_error));
    }
    advance(both.subject, 3);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_DENSE);
    add_object(both, "blinker", INT64_C(1) << 50, 0, VIV_IDENTITY);
    assert_int_equal(viv_universe_engine(both.subject), VIV_ENGINE_SPARSE);
    for (uint64_t generations = 1; generations < 200; generations = 3 * generations + 2) {
        advance(both.subject, generations);
        assert_twins_agree(both);
    }
    end_twins(both);
}

/* As a soup calms down, the sparse engine steps ever narrower bands of a tile's rows. */
TEST(ash_under_a_compiled_rule_stays_right_around_busy_rows) {
    static const char *const names[] = {"B36/S23", "B2-a/S12", "B3/S2-i34q", "B026/S1"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        viv_random random = {.seed = i};
        viv_rule rule;
        viv_grid grid;
        assert_ok(viv_rule_parse(names[i / 2], &rule, &grid, &test_error));
        viv_cpu cpu =
            i % 2 == 1 && viv_cpu_available(VIV_CPU_AVX2) ? VIV_CPU_AVX2 : VIV_CPU_PORTABLE;
        twins both = start_twins(rule, VIV_ENGINE_DENSE,
                                 (viv_universe_options){VIV_ENGINE_SPARSE, .cpu = cpu});
        for (int64_t k = 0; k < 3; k++) {
            edit_at_random(both, &random, (viv_rect){-200, 90 * k, 400, 3 + 20 * k}, VIV_BLIT_SET);
            advance(both.subject, 101);
            assert_twins_agree(both);
        }
        end_twins(both);
    }
}
