/* Spellings of rules and grids. */
#include "support/support.h"

#define LIFE_MAP                                                                                   \
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAA"

TEST(spellings_have_one_canonical_form) {
    static const char *const spellings[][2] = {
        {"b36/s23", "B36/S23"},
        {"S32/B633", "B36/S23"},
        {"23/36", "B36/S23"},
        {"B36S23", "B36/S23"},
        {"s23b36", "B36/S23"},
        {"B36_S23", "B36/S23"},
        {" B36 / S23 ", "B36/S23"},
        {"B36/23", "B36/S23"},
        {"36/S23", "B36/S23"},

        {"36B/23S", "B36/S23"},
        {"23/36/2", "B36/S23"},
        {"B2", "B2/S"},
        {"/2", "B2/S"},
        {"S08", "B/S08"},
        {"/", "B/S"},
        {"Conway's Life", "B3/S23"},
        {"Day & Night", "B3678/S34678"},
        {"HIGHLIFE", "B36/S23"},
        {"3-4 Life", "B34/S34"},
        {"B3aceijknqry/S2aceikn31-ce", "B3/S23"},
        {LIFE_MAP "A", "B3/S23"},
        {LIFE_MAP "A==:T5,6", "B3/S23:T5,6"},
        {"R1,C0,M0,S2..3,B3..3,NM", "B3/S23"},
        {"R1,C2,M1,S3..9,B3..4,NM", "B34/S2345678"},
        {"Life:t10,20", "B3/S23:T10,20"},
        {"B3/S23:P7", "B3/S23:P7,7"},
        {"B3/S23:T7,", "B3/S23:T7,7"},
        {"B3/S23:T7+0,8", "B3/S23:T7,8"},
        {"B3/S23:T0,0", "B3/S23"},
        {"B3/S23:T", "B3/S23"},
        {"B3/S23:", "B3/S23"},
        {"B12345678/S012345678:T2000000000", "B12345678/S012345678:T2000000000,2000000000"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        viv_rule rule;
        viv_grid grid;
        char text[VIV_RULE_TEXT_SIZE];
        assert_ok(viv_rule_parse(spellings[i][0], &rule, &grid, &test_error));
        assert_string_equal(viv_rule_text(rule, grid, text), spellings[i][1]);
    }
}

TEST(every_rule_survives_its_text) {
    for (unsigned bits = 0; bits < 1 << 18; bits += 14) {
        viv_rule rule = {.birth = bits & 0x1ff, .survival = (uint16_t)(bits >> 9 & 0x1ff)};
        viv_rule again;
        viv_grid grid = {0};
        char text[VIV_RULE_TEXT_SIZE];
        assert_ok(viv_rule_parse(viv_rule_text(rule, grid, text), &again, &grid, &test_error));
        assert_true(viv_rule_equal(rule, again));
    }
}

static void assert_refused(const char *text, viv_status code, const char *words) {
    viv_rule rule = viv_rule_life();
    viv_grid grid = {0};
    assert_fails(viv_rule_parse(text, &rule, &grid, &test_error), code, words);
    assert_true(viv_rule_equal(rule, viv_rule_life()) && grid.kind == VIV_GRID_PLANE);
}

TEST(other_families_are_refused_by_name) {
    static const char *const families[][2] = {
        {"345/2/4", "Generations"},
        {"B2/S/C3", "Generations"},
        {"g4b2s345", "Generations"},
        {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
        {"WireWorld", "rule table"},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        assert_refused(families[i][0], VIV_ERR_UNSUPPORTED, families[i][1]);
    }
}

TEST(nonsense_is_refused) {
    static const char *const rules[] = {"", "23", "B3/B3", "B39/S23"};
    static const char *const grids[] = {"B3/S23:X9", "B3/S23:T9x9", "B3/S23:P9+1,9"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        assert_refused(rules[i], VIV_ERR_SYNTAX, "is not a rule");
    }
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        assert_refused(grids[i], VIV_ERR_SYNTAX, "is not a grid");
    }
    assert_refused("B3/S23:T99999999999999999999,1", VIV_ERR_LIMIT, "at most 2000000000");
}

TEST(grids_are_parsed_and_centred) {
    viv_grid grid;
    assert_ok(viv_grid_parse("torus:5x4", &grid, &test_error));
    assert_true(viv_grid_equal(grid, (viv_grid){VIV_GRID_TORUS, 5, 4}));
    assert_false(viv_grid_equal(grid, (viv_grid){VIV_GRID_BOX, 5, 4}));
    assert_rect_equal(viv_grid_area(grid), (viv_rect){-2, -2, 5, 4});
    assert_ok(viv_grid_parse("BOX:1", &grid, &test_error));
    assert_true(viv_grid_equal(grid, (viv_grid){VIV_GRID_BOX, 1, 1}));
    assert_ok(viv_grid_parse("plane", &grid, &test_error));
    assert_true(viv_grid_equal(grid, (viv_grid){VIV_GRID_PLANE, 3, 3}));
    assert_fails(viv_grid_parse("torus:0x4", &grid, &test_error), VIV_ERR_ARGUMENT, "at least 1x1");
    assert_fails(viv_grid_parse("torus:5x", &grid, &test_error), VIV_ERR_SYNTAX, "not a grid");
    assert_fails(viv_grid_parse("box:-5x4", &grid, &test_error), VIV_ERR_SYNTAX, "not a grid");
}
