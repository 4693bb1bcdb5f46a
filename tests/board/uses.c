/* The board with the rest of the library, and its hash. */
#include "support/support.h"

#include <vivace/board_pattern.h>

#include <stdlib.h>
#include <string.h>

static viv_pattern *moved_builtin(const char *name, int64_t dx, int64_t dy, viv_rule rule) {
    viv_pattern *builtin = NULL;
    viv_pattern *moved = NULL;
    assert_ok(viv_builtin(&builtin, name, &test_error));
    assert_ok(
        viv_pattern_derive(&moved, builtin, dx, dy, &(viv_header){.rule = rule}, &test_error));
    viv_pattern_free(builtin);
    return moved;
}

TEST(cells_keep_their_coordinates_modulo_64) {
    viv_pattern *far = moved_builtin("acorn", -(INT64_C(1) << 40) - 3, 64 + 20, viv_rule_life());
    viv_pattern *near = moved_builtin("acorn", -3, 20, viv_rule_life());
    viv_board board = {{1}};
    assert_ok(viv_board_from_pattern(&board, far, &test_error));
    assert_rect_equal(viv_board_bounds(&board), viv_pattern_bounds(near));

    viv_pattern *back = NULL;
    assert_ok(viv_board_to_pattern(&board, false, &back, &test_error));
    assert_int_equal(viv_pattern_header(back)->grid.kind, VIV_GRID_PLANE);
    viv_bitmap found = dead_bitmap((viv_rect){-32, -32, 64, 64});
    viv_bitmap expected = dead_bitmap(found.area);
    viv_pattern_read(back, &found);
    viv_pattern_read(near, &expected);
    assert_cells_equal(&found, &expected, "acorn");
    viv_bitmap_free(&found);
    viv_bitmap_free(&expected);
    viv_pattern_free(back);
    viv_pattern_free(near);
    viv_pattern_free(far);
}

/* The first board is empty, and the second fills the torus. */
TEST(a_board_runs_as_the_engines_torus_does) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        viv_board board;
        for (uint64_t i = 0; i < VIV_BOARD_SIDE; i++) {
            board.slots[i] = seed * viv_random_at(seed, i);
        }
        viv_pattern *start = NULL;
        viv_pattern *end = NULL;
        viv_universe *universe = NULL;
        assert_ok(viv_board_to_pattern(&board, true, &start, &test_error));
        assert_ok(viv_universe_from_pattern(&universe, start, NULL, &test_error));
        assert_ok(viv_universe_step(universe, 200, VIV_NO_DEADLINE, &test_error));
        assert_ok(viv_universe_snapshot(universe, &end, &test_error));
        for (int i = 0; i < 200; i++) {
            viv_board_step(&board);
        }
        viv_board expected = {{1}};
        assert_ok(viv_board_from_pattern(&expected, end, &test_error));
        assert_true(viv_board_equal(&board, &expected));
        assert_int_equal(viv_board_is_empty(&board), seed == 0);
        viv_universe_free(universe);
        viv_pattern_free(start);
        viv_pattern_free(end);
    }
}

TEST(what_does_not_fit_is_refused) {
    viv_board board = {{1}};
    viv_pattern *pattern = moved_builtin("glider", 0, 0, (viv_rule){0x48, 0xc});
    assert_fails(viv_board_from_pattern(&board, pattern, &test_error), VIV_ERR_UNSUPPORTED,
                 "B3/S23");
    viv_pattern_free(pattern);
    for (int64_t x = 0; x <= 64; x += 64) {
        viv_bitmap cells = dead_bitmap((viv_rect){0, 0, 65, 65});
        viv_bitmap_set(&cells, 0, 0, true);
        viv_bitmap_set(&cells, x, 64 - x, true);
        assert_ok(viv_pattern_from_bitmap(&pattern, &cells, &(viv_header){.rule = viv_rule_life()},
                                          &test_error));
        assert_fails(viv_board_from_pattern(&board, pattern, &test_error), VIV_ERR_ARGUMENT,
                     "64x64");
        assert_int_equal(viv_board_from_pattern(&board, pattern, NULL), VIV_ERR_ARGUMENT);
        viv_pattern_free(pattern);
        viv_bitmap_free(&cells);
    }
    assert_int_equal(viv_board_population(&board), 1);
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Small patterns that differ little, as a search makes them. Either half of a hash may index a
 * table: 32 bits give this many boards 2 collisions by chance. */
TEST(hashes_tell_similar_boards_apart) {
    enum {
        SHAPES = 32,
        BOARDS = SHAPES * 4096
    };
    static uint64_t halves[2][BOARDS];
    for (int i = 0; i < BOARDS; i++) {
        uint64_t shape = (uint64_t)i % SHAPES;
        viv_board board;
        viv_board_from_rows(
            &board, (uint64_t[VIV_BOARD_SIDE]){1 | (shape & 1) << 1, shape >> 1 & 3, shape >> 3});
        viv_board_move(&board, i / SHAPES, i / SHAPES / 64);
        halves[0][i] = viv_board_hash(&board) >> 32;
        halves[1][i] = viv_board_hash(&board) & UINT32_MAX;
    }
    for (int half = 0; half < 2; half++) {
        qsort(halves[half], BOARDS, sizeof(uint64_t), by_value);
        int collisions = 0;
        for (int i = 1; i < BOARDS; i++) {
            collisions += halves[half][i] == halves[half][i - 1];
        }
        assert_in_range(collisions, 0, 9);
    }
}

TEST(a_board_takes_the_live_cells_of_a_marked_pattern) {
    static const char *const texts[] = {"#r LifeHistory\nA2BCDE!", "#r LifeSuper\nA2BGDE90.H!",
                                        "#r LifeHistory\nA90.F!"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        viv_pattern *pattern = NULL;
        viv_board board = {0};
        assert_ok(viv_read_text(&pattern, texts[i], strlen(texts[i]), "in", NULL, &test_error));
        assert_int_equal(viv_board_from_pattern(&board, pattern, NULL),
                         i < 2 ? VIV_OK : VIV_ERR_UNSUPPORTED);
        assert_true(i == 2 || viv_board_population(&board) == 3);
        viv_pattern_free(pattern);
    }
}
