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
        {"R1,C2,S2-3,B3,6", "B36/S23"},
        {"R1,C0,S,B2-4,NH", "B234/SH"},
        {"R1,C0,M1,S2..3,B3..3,NN", "B3/S12V"},
        {"1,3,3,3,4", "B3/S23"},
        {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
        {"5,34,45,34,58:t0,40", "R5,C0,M1,S34..58,B34..45,NM:T10,40"},
        {"r2,c1,m0,s3..3,b4..5,nn:P3", "R2,C0,M0,S3..3,B4..5,NN:P4,4"},
        {"R2,C2,S9,3-5,6,1,B4,NM:T", "R2,C0,S1,3-6,9,B4"},
        {"R2,C256,S,B,N*", "R2,C256,S,B,N*"},
        {"R2,C0,S2-4,B3,N@c91a35h", "R2,C0,S2-4,B3,N@C91A35H"},
        {"R1,C3,S4-7,B5,6,NW1234091a3,021", "R1,C3,S4-7,B5-6,NW1234091A3,021"},
        {"23B36", "B36/S23"},
        {"AntiLife", "B0123478/S01234678"},
        {"tlife", "B3/S2-i34q"},
        {"B2CEKIN/S12", "B2-a/S12"},
        {"b2-as12", "B2-a/S12"},
        {"12_2-a_2", "B2-a/S12"},
        {"B2-ace3-aceij/S4-aceijk", "B2ikn3knqry/S4nqrtwyz"},
        {"B4zwtyrqjn/S1-c2k2a", "B4-aceik/S1e2ak"},
        {"B3a3/S22a", "B3a/S2"},
        {"34/2h", "B2/S34H"},
        {"34/2/2H", "B2/S34H"},
        {"g2b2s34h", "B2/S34H"},
        {"b2os2mh", "B2o/S2mH"},
        {"B2om3omp/S4-moH", "B2-p3/S4pH"},
        {"b02s013v", "B02/S013V"},
        {"w 030:T9,0", "W30:T9,0"},
        {"mapa+/b9z==", "MAPa+/b9w"},
        {"MAPa+/b9w/2", "MAPa+/b9w"},
        {LIFE_MAP "w", LIFE_MAP "w"},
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

static viv_rule rule_of(const char *text) {
    viv_rule rule;
    viv_grid grid;
    assert_ok(viv_rule_parse(text, &rule, &grid, &test_error));
    return rule;
}

static void assert_survives_its_text(viv_rule rule) {
    const viv_grid longest = {VIV_GRID_SHIFTED_TORUS, VIV_MAX_GRID_SIDE, VIV_MAX_GRID_SIDE,
                              1 - VIV_MAX_GRID_SIDE};
    char text[VIV_RULE_TEXT_SIZE];
    assert_true(viv_rule_equal(rule, rule_of(viv_rule_text(rule, longest, text))));
}

TEST(every_rule_survives_its_text) {
    for (unsigned bits = 0; bits < 1 << 18; bits += 113) {
        assert_survives_its_text(
            (viv_rule){.birth = bits & 0x1ff, .survival = (uint16_t)(bits >> 9 & 0x1ff)});
    }
    viv_random random = {.seed = 1};
    for (int trial = 0; trial < 1000; trial++) {
        assert_survives_its_text(random_rule_of_any_family(&random));
    }
}

/* The picture is three rows of three cells. */
static bool lives(const char *rule, const char *picture) {
    unsigned block = 0;
    for (unsigned cell = 0; cell < 9; cell++) {
        block |= (unsigned)(picture[cell + cell / 3] == 'o') << cell;
    }
    return viv_rule_next_state(rule_of(rule), block);
}

TEST(rules_see_their_cells_the_right_way_round) {
    /* Each rule gives life in the first block, and not in the second. */
    static const char *const cases[][3] = {
        {"B1/SH", "o../.../...", "..o/.../..."},
        {"B1/SV", ".o./.../...", "o../.../..."},
        {"B2o/SH", ".o./..o/...", ".o./o../..."},
        {"B2m/SH", ".o./o../...", "o../.../..o"},
        {"B2p/SH", "o../.../..o", ".o./..o/..."},
        {"B3m/SH", ".o./..o/.o.", ".o./..o/..o"},
        {"B3p/SH", ".o./o../..o", ".o./..o/.o."},
        {"B/S4pH", ".o./ooo/.o.", "oo./ooo/..."},
        {"B6i/S", "o.o/o.o/o.o", ".oo/o.o/oo."},
        {"W16", "o../.../...", "..o/.../..."},
        {"W0", ".../.o./...", "ooo/o.o/ooo"},
        {"MAPQAAAAA", ".../.../.o.", ".o./.../..."},
        {"MAPQAAAAAAAAAAAAAAAAAAAAA", ".o./.../...", ".../.../..o"},
        {"MAPQAAAAAAAAAAAAAAAAAAAAA/2", ".../.../..o", ".o./.../..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!lives(cases[i][0], cases[i][1]) || lives(cases[i][0], cases[i][2])) {
            fail_msg("%s takes the wrong cells", cases[i][0]);
        }
    }
}

static viv_rule remade_from_its_table(viv_rule rule) {
    bool table[VIV_RULE_BLOCKS];
    for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
        table[block] = viv_rule_next_state(rule, block);
    }
    viv_rule remade = viv_rule_from_table(table);
    for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
        assert_int_equal(viv_rule_next_state(remade, block), table[block]);
    }
    return remade;
}

TEST(a_table_makes_a_rule_in_its_simplest_spelling) {
    static const char *const spellings[][2] = {{"B036/S23", "B036/S23"},   {"B2-a/S12", "B2-a/S12"},
                                               {"B2o/S34H", "B2o/S34H"},   {"B2/S013V", "B2/S013V"},
                                               {"MAPa+/b9w", "MAPa+/b9w"}, {"W0", "B/S012345678"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        char text[VIV_RULE_TEXT_SIZE];
        viv_rule rule = remade_from_its_table(rule_of(spellings[i][0]));
        assert_string_equal(viv_rule_text(rule, (viv_grid){0}, text), spellings[i][1]);
    }
    viv_random random = {.seed = 2};
    for (int trial = 0; trial < 200; trial++) {
        assert_survives_its_text(remade_from_its_table(random_rule_of_any_family(&random)));
    }
}

static void assert_refused(const char *text, viv_status code, const char *words) {
    viv_rule rule = viv_rule_life();
    viv_grid grid = {0};
    assert_fails(viv_rule_parse(text, &rule, &grid, &test_error), code, words);
    assert_true(viv_rule_equal(rule, viv_rule_life()) && grid.kind == VIV_GRID_PLANE);
}

TEST(rules_with_more_states_are_written_as_golly_writes_them) {
    static const struct {
        const char *given, *written;
        int states;
    } rules[] = {
        {"B2/S345/C4", "345/2/4", 4},
        {"g4b2s345", "345/2/4", 4},
        {"Brian's Brain", "/2/3", 3},
        {"b2-a/s12/256:t9,8", "12/2-a/256:T9,8", 256},
        {"34/2/5h", "34/2/5H", 5},
        {"MAPa+/b9w==/3", "MAPa+/b9w/3", 3},
        {"MAPFgFoF2gXgH5oF4B+gH4A6A/12", "MAPFgFoF2gXgH5oF4B+gH4A6A/12", 12},
        {"MAPFgFoF2gXgH5oF4B+gH4A6Asuper", "MAPFgFoF2gXgH5oF4B+gH4A6ASuper", 26},
        {"23/3history:p5,5", "LifeHistory:P5,5", 7},
        {"LifeSuper", "LifeSuper", 26},
        {"LifeVHistory", "B3/S23VHistory", 7},
        {"b2-as12Super", "B2-a/S12Super", 26},
        {"B03/S238History", "B03/S238History", 7},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        viv_rule rule, again;
        viv_grid grid;
        char text[VIV_RULE_TEXT_SIZE];
        assert_ok(viv_rule_parse(rules[i].given, &rule, &grid, &test_error));
        assert_string_equal(viv_rule_text(rule, grid, text), rules[i].written);
        assert_int_equal(viv_rule_states(rule), rules[i].states);
        assert_ok(viv_rule_parse(text, &again, &grid, &test_error));
        assert_true(viv_rule_equal(rule, again));
    }
}

TEST(other_families_are_refused_by_name) {
    static const char *const families[][2] = {
        {"345/2/257", "Generations"},
        {"B02/S/C3", "Generations rule with B0"},
        {"g1b2s345", "Generations"},
        {"B03/S23History", "History or Super rule with B0"},
        {"LifeInvestigator", "Investigator"},
        {"Nobili32", "JvN"},
        {"R1,C0,S3-5,B4,6,NL", "triangular"},
        {"R2,C0,S2-4,B3,N@c91a35L", "triangular"},
        {"R2,C3,S2,B0", "Larger than Life rule with B0"},
        {"W31", "even number"},
        {"W256", "even number"},

        {"NoSuchHistory", "rule table"},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        assert_refused(families[i][0], VIV_ERR_UNSUPPORTED, families[i][1]);
    }
}

TEST(mistakes_in_larger_than_life_are_explained) {
    static const char *const mistakes[][2] = {{"R501,C2,S1,B1", "1 to 500"},
                                              {"R2,C257,S1,B1", "256 states"},
                                              {"R51,C2,S1,B1,NG", "at most 50"},
                                              {"R2,C2,S25,B1", "from 0 to 24"},
                                              {"R2,C2,M1,S0..3,B1..2,NN", "from 1 to 13"},
                                              {"R2,C2,S3-2,B1", "write one"},
                                              {"R2,C2,S1,B1,NQ", "its neighbourhood"},
                                              {"R2,C2,S1,B1,N@123", "6 hexadecimal"},
                                              {"R1,C2,S1,B1,NW123", "9 or 18"},
                                              {"R1,C3,S1,B1,NW111101111,01", "3 states"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_refused(mistakes[i][0], VIV_ERR_SYNTAX, mistakes[i][1]);
    }
}

TEST(nonsense_is_refused) {
    static const char *const rules[] = {"",         "23",      "B3/B3",      "B39/S23",  "B7/S2H",
                                        "B5/S2V",   "B2a/S2H", "B2o/S2",     "B2e/S2V",  "B3z/S2",
                                        "B2a2-c/S", "B2H/S2",  "MAPAAAAAAA", "MAPAAAA*A"};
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
