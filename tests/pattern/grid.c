/* Spelling, comparing and turning grids. The canonical suffixes are those that Golly 5 writes. */
#include "rule/grid.h"
#include "support/support.h"

static viv_grid grid_of(const char *suffix) {
    viv_grid grid;
    assert_int_equal(viv_grid_parse_suffix(suffix, &grid, NULL), VIV_OK);
    return grid;
}

TEST(grids_are_written_as_golly_writes_them) {
    static const char *const spellings[][4] = {
        {"t30+5,20", ":T30+5,20", "torus:30+5x20", "a 30x20 shifted torus"},
        {"T30,20-42", ":T30,20-2", "torus:30x20-2", "a 30x20 shifted torus"},
        {"T7-1", ":T7-1,7", "torus:7-1x7", "a 7x7 shifted torus"},
        {"T7+7,8+", ":T7,8", "torus:7x8", "a 7x8 torus"},
        {"K30*,20", ":K30*,20", "klein:30*x20", "a 30x20 Klein bottle"},
        {"K30", ":K30,30*", "klein:30x30*", "a 30x30 Klein bottle"},
        {"K30*-7,20", ":K30*+1,20", "klein:30*+1x20", "a 30x20 Klein bottle"},
        {"K30,21*+1", ":K30,21*", "klein:30x21*", "a 30x21 Klein bottle"},
        {"c30,", ":C30,30", "cross:30x30", "a 30x30 cross-surface"},
        {"S30", ":S30", "sphere:30", "a 30x30 sphere"},
        {"T,20", ":T0,20", "tube:0x20", "an endless tube of height 20"},
        {"T9+9,0", ":T9,0", "tube:9x0", "an endless tube of width 9"},
        {"P30,0", ":P30,0", "strip:30x0", "an endless strip of width 30"},
        {"P0", "", "plane", "the plane"},
        {"K", "", "plane", "the plane"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        char text[VIV_GRID_TEXT_SIZE];
        viv_grid grid = grid_of(spellings[i][0]);
        assert_string_equal(viv_grid_suffix(grid, text), spellings[i][1]);
        assert_string_equal(viv_grid_text(grid, text), spellings[i][2]);
        assert_string_equal(viv_grid_describe(grid, text), spellings[i][3]);
        viv_grid named;
        assert_int_equal(viv_grid_parse(spellings[i][2], &named, NULL), VIV_OK);
        assert_true(viv_grid_equal(named, grid));
    }
}

TEST(impossible_grids_are_refused) {
    static const char *const suffixes[] = {"T4*,4",  "C4+1,4", "S4+1",     "K4+1,4*", "K4*,4*",
                                           "K4,4+1", "T0+1,4", "T4+1,4+1", "T4+1,0",  "K0,4",
                                           "C4,0",   "S0",     "S4,5",     "K4*x"};
    static const char *const names[] = {"tube:4x4", "strip:0", "torus:0x4", "klein:", "cross:4x"};
    viv_grid grid;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        assert_int_not_equal(viv_grid_parse_suffix(suffixes[i], &grid, NULL), VIV_OK);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_not_equal(viv_grid_parse(names[i], &grid, NULL), VIV_OK);
    }
    const viv_grid made[] = {{VIV_GRID_SHIFTED_TORUS, 4, 9, 4},
                             {VIV_GRID_KLEIN_BOTTLE, 4, 9, 1, true}};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        assert_int_equal(viv_check_grid(made[i], NULL), VIV_ERR_ARGUMENT);
    }
}

TEST(shifts_and_twists_tell_grids_apart) {
    assert_false(viv_grid_equal(grid_of("T8+1,8"), grid_of("T8+2,8")));
    assert_false(viv_grid_equal(grid_of("K8*,8"), grid_of("K8,8*")));
    assert_true(viv_grid_equal(grid_of("T8,8"), (viv_grid){VIV_GRID_TORUS, 8, 8, 3, true}));
}

TEST(a_grid_turns_with_its_pattern) {
    assert_true(
        viv_grid_equal(viv_grid_transform(grid_of("T8+1,5"), VIV_ROTATE_90), grid_of("T5,8-1")));
    assert_true(
        viv_grid_equal(viv_grid_transform(grid_of("K8*,5"), VIV_SWAP_XY), grid_of("K5,8*")));
    assert_true(
        viv_grid_equal(viv_grid_transform(grid_of("T0,5"), VIV_ROTATE_90), grid_of("T5,0")));
}
