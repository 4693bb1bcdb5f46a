/* Small files that each stand for a kind of fault, with their cells now and 100 generations on. */
#include "format/helpers.h"

#include <string.h>

enum {
    WIDEST_TO_STEP = 1000
};

typedef struct state_of_life {
    uint64_t population;
    viv_rect bounds;
} state_of_life;

static const struct {
    const char *name, *text;
    uint64_t generation;
    state_of_life now, later;
} SAMPLES[] = {
    {"rle_plain",
     "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_tight_header_norule",
     "x=3,y=3\nb2o$2o$bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_headerless", "b2o$2o$bo!\n", 0, {5, {0, 0, 3, 3}}, {121, {-34, -11, 50, 24}}},
    {"rle_indented",
     "\n  \n  #C pasted\n   x = 3, y = 3, rule = B3/S23\n   b2o$\n\t2o$ bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_crlf",
     "#N a\r\nx = 3, y = 3, rule = B3/S23\r\nb2o$2o$\r\nbo!\r\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_bom",
     "\xef\xbb\xbfx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_no_bang",
     "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_text_after_bang",
     "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\ntwo boats go by 3o$\n[[ ZOOM 4 ]]\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_row_counts",
     "x = 6, y = 17, rule = B3/S23\n2$b2o3b$2o$bo10$6b$$3b3o!\n",
     0,
     {8, {0, 2, 6, 15}},
     {124, {-34, -9, 50, 26}}},
    {"rle_header_too_small",
     "x = 1, y = 1, rule = B3/S23\nb2o$2o$bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_count_split",
     "x = 15, y = 3, rule = B3/S23\n1\n3b2o$12b2o$13\nbo!\n",
     0,
     {5, {12, 0, 3, 3}},
     {121, {-22, -11, 50, 24}}},
    {"rle_xy_letters",
     "x = 3, y = 3, rule = B3/S23\nbxx$\nxy$bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rle_empty", "x = 0, y = 0, rule = B3/S23\n!\n", 0, {0}, {0}},
    {"rle_cxrle",
     "#CXRLE Pos=-70,-5 Gen=4294967300\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n",
     4294967300,
     {5, {-70, -5, 3, 3}},
     {121, {-104, -16, 50, 24}}},
    {"rle_hash_r_rule",
     "#r 23/36\nx = 5, y = 5\n2b3o$bo2bo$o3bo$o2bo$3o!\n",
     0,
     {12, {0, 0, 5, 5}},
     {40, {-18, -18, 41, 41}}},
    {"rle_far_apart",
     "x = 100000003, y = 3, rule = B3/S23\nb2o99999997b3o$2o$bo!\n",
     0,
     {8, {0, 0, 100000003, 3}},
     {124, {-34, -11, 100000037, 24}}},
    {"rule_sb",
     "x = 5, y = 5, rule = 23/36\n2b3o$bo2bo$o3bo$o2bo$3o!\n",
     0,
     {12, {0, 0, 5, 5}},
     {40, {-18, -18, 41, 41}}},
    {"rule_name_life",
     "x = 3, y = 3, rule = Life\nb2o$2o$bo!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"rule_history",
     "x = 5, y = 3, rule = LifeHistory\nBAC2B$EAD$BA2D!\n",
     0,
     {5, {0, 0, 3, 3}},
     {121, {-34, -11, 50, 24}}},
    {"grid_torus",
     "x = 3, y = 3, rule = B3/S23:T21,13\nb2o$2o$bo!\n",
     0,
     {5, {-1, -1, 3, 3}},
     {16, {-9, -2, 11, 7}}},
    {"grid_plane",
     "x = 3, y = 3, rule = B3/S23:P12,12\nbo$2bo$3o!\n",
     0,
     {5, {-1, -1, 3, 3}},
     {4, {4, 4, 2, 2}}},
    {"cells_ragged",
     "!Name: a\n!\n.OO\nOO\n.O\n\n\n....OOO\n",
     0,
     {8, {0, 0, 7, 6}},
     {88, {-34, -7, 47, 20}}},
    {"cells_bare", ".**\n**.\n.*.\n", 0, {5, {0, 0, 3, 3}}, {121, {-34, -11, 50, 24}}},
    {"cells_capital_x", ".XX\nXX\n.X\n", 0, {5, {0, 0, 3, 3}}, {121, {-34, -11, 50, 24}}},
    {"cells_hash", ".##\n##.\n.#.\n", 0, {5, {0, 0, 3, 3}}, {121, {-34, -11, 50, 24}}},
    {"dblife",
     "! \"main\" (cells 5 length 3 width 3 generation 0)\n2k1h@!\n.2O\nOO\n1.O\n",
     0,
     {5, {-1, -2, 3, 3}},
     {121, {-35, -13, 50, 24}}},
    {"life105",
     "#Life 1.05\n#D a\n#R 23/36\n#P -1 -1\n.**\n**\n.*\n#P 30 -8\n**\n**\n.\n.\n.\n***\n",
     0,
     {12, {-1, -8, 34, 10}},
     {7, {30, -8, 3, 6}}},
    {"macro",
     "[M2] (own)\n#R B3/S23\n#G 12\n.**$**$.*$\n4 0 0 0 1\n",
     12,
     {5, {0, 1, 3, 3}},
     {121, {-34, -10, 50, 24}}},
    {"apg_glider", "xq4_153\n", 0, {5, {0, 0, 3, 3}}, {5, {25, -25, 3, 3}}},
};

static const refusal REFUSED[] = {
    {"x = 4, y = 3, rule = 345/2/4\n.2AB$2AC$.A!\n", VIV_ERR_UNSUPPORTED, "Generations"},
    {"x = 4, y = 3, rule = 345/2/30\n.2ApB$2A$.A!\n", VIV_ERR_UNSUPPORTED, "Generations"},
    {"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 30x20\n#WRAP 1\n#L .AA$AA\n#L $.A\n",
     VIV_ERR_UNSUPPORTED, "MCell"},
    {"x = 3, y = 3, rule = B39/S23\nb2o$2o$bo!\n", VIV_ERR_SYNTAX, "not 9"},
    {"x = 3, y = 3, rule = NoSuchRule\nb2o$2o$bo!\n", VIV_ERR_UNSUPPORTED, "NoSuchRule"},
    {"x = 3, y = 3, rule = B3/S23:S10,12\nb2o$2o$bo!\n", VIV_ERR_ARGUMENT, "sphere"},
    {"x = 3, y = 3, rule = B3/S23\n99999999999999999999999b3o!\n", VIV_ERR_LIMIT, "overflows"},
    {"<html><body>Not found</body></html>\n", VIV_ERR_UNSUPPORTED, "web page"},
    {"x = 3, y = 2, rule = LifeHistory\n2AF$2A!\n", VIV_ERR_UNSUPPORTED, "state 6"},
};

static void assert_state(const char *name, const viv_pattern *pattern, state_of_life expected) {
    viv_rect bounds = viv_pattern_bounds(pattern);
    if (viv_pattern_population(pattern).low != expected.population ||
        memcmp(&bounds, &expected.bounds, sizeof bounds) != 0) {
        fail_msg("%s has the wrong cells", name);
    }
}

TEST(samples_give_their_cells) {
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        viv_pattern *pattern = pattern_of(SAMPLES[i].text);
        assert_int_equal(viv_pattern_header(pattern)->generation, SAMPLES[i].generation);
        assert_state(SAMPLES[i].name, pattern, SAMPLES[i].now);
        viv_pattern_free(pattern);
    }
}

TEST(samples_run_under_their_own_rule_and_grid) {
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        if (SAMPLES[i].now.bounds.width > WIDEST_TO_STEP) {
            continue;
        }
        viv_pattern *start = pattern_of(SAMPLES[i].text);
        viv_pattern *end = NULL;
        viv_universe *universe = NULL;
        viv_universe_options options = {.engine = VIV_ENGINE_DENSE};
        assert_ok(viv_universe_from_pattern(&universe, start, &options, &test_error));
        assert_ok(viv_universe_step(universe, 100, VIV_NO_DEADLINE, &test_error));
        assert_ok(viv_universe_snapshot(universe, &end, &test_error));
        assert_state(SAMPLES[i].name, end, SAMPLES[i].later);
        viv_universe_free(universe);
        viv_pattern_free(start);
        viv_pattern_free(end);
    }
}

TEST(other_samples_are_refused_by_name) {
    assert_refused(REFUSED, COUNT_OF(REFUSED));
}
