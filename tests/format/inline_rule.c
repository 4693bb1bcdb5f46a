/* A rule table within a pattern file. */
#include "format/helpers.h"

#include "rule/table/rule_file.h"

#include <stdlib.h>
#include <string.h>

#define CELLS "x = 3, y = 1, rule = Drift\nA.B!\n"
#define SETTINGS "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
#define DRIFT "@RULE Drift\n" SETTINGS "0,1,0,0,0,2\n"

static viv_rule rule_of(const viv_pattern *pattern) {
    return viv_pattern_header(pattern)->rule;
}

TEST(a_table_is_found_after_the_cells_however_they_were_pasted) {
    static const char *const texts[] = {
        CELLS "\n\n" DRIFT "\n",
        "x = 3, y = 1, rule = Drift\r\nA.B!\r\n@RULE Drift \r\n@TABLE\r\nn_states:3\r\n"
        "neighborhood:vonNeumann\r\nsymmetries:none\r\n0,1,0,0,0,2",
        "Look:\n[code]" CELLS DRIFT "[/code]\nIt drifts.\n",
        "[code]" CELLS "[/code]\nThe rule:\n[code]" DRIFT "[/code]\n",
        "```\n" CELLS "```\n```\n" DRIFT "```\n",
        CELLS "@RULE Other\n@TABLE\nn_states:9\n" DRIFT,
        CELLS DRIFT "#C The next one.\nx = 1, y = 1\no!\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        bytes file = {0};
        append_repeated(&file, texts[i], 1);
        assert_reads_as(file, CELLS DRIFT);
    }
}

TEST(a_saved_pattern_carries_its_table) {
    static const char *const texts[] = {
        CELLS DRIFT "@COLORS\n1 2 3 4\n",
        "x = 3, y = 1, rule = Drift:T8,9\nA.B!\n@RULE Drift\nA sample:\nx = 1, y = "
        "1\nA!\n\n" SETTINGS,
        "x = 0, y = 0, rule = Drift\n!\n" DRIFT,
        "x = 1, y = 1, rule = Maze\nB!\n@RULE Maze\n" SETTINGS,
    };
    for (size_t i = 0; i < 4 * COUNT_OF(texts); i++) {
        viv_pattern *pattern = pattern_of(texts[i / 4]);
        assert_int_equal(viv_rule_states(rule_of(pattern)), 3);
        bytes file =
            written(pattern, i % 2 == 0 ? VIV_FORMAT_RLE : VIV_FORMAT_MACROCELL, i % 4 > 1);
        viv_pattern *again = pattern_of_bytes(file);
        assert_same_pattern(again, pattern);
        assert_string_equal(viv_pattern_header(again)->comments, "");
        viv_pattern_free(again);
        viv_pattern_free(pattern);
        free(file.data);
    }
}

TEST(a_table_with_a_known_name_is_found_after_any_number_of_cells) {
    bytes file = {0};
    append_repeated(&file, "x = 4, y = 200000, rule = Maze\n", 1);
    append_repeated(&file, "ABAB$\n", 200000);
    append_repeated(&file, "!\n@RULE Maze\n" SETTINGS, 1);
    viv_pattern *pattern = pattern_of_bytes(file);
    assert_int_equal(viv_rule_states(rule_of(pattern)), 3);
    viv_pattern_free(pattern);
    free(file.data);
}

TEST(a_saved_table_keeps_the_lines_that_look_like_its_end) {
    viv_rule_file source = {
        "Drift",
        viv_span_of(SETTINGS
                    "#Life 1.05\nvar ```={2}\n```,0,0,0,0,1\n"
                    "0,1,0,0,0,2 [/code] [/code]\n@NOTES\nx = 1, y = 1\n@COLORS\n1 0 0 7\n")};
    viv_rule rule;
    assert_ok(viv_rule_of_file(&source, &rule, &(bool){false}, &test_error));
    viv_pattern *glider = pattern_of(GLIDER);
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_on_grid(&pattern, glider, rule, (viv_grid){0}, &test_error));
    bytes file = written(pattern, VIV_FORMAT_RLE, false);
    viv_pattern *again = pattern_of_bytes(file);
    const viv_rule_tree *tree = viv_rule_tree_of(&viv_pattern_header(again)->rule);
    assert_int_equal(viv_rule_tree_next(tree, (uint8_t[VIV_BLOCK_CELLS]){[VIV_CELL_N] = 1}), 2);
    assert_int_equal(viv_rule_tree_next(tree, (uint8_t[VIV_BLOCK_CELLS]){[VIV_CELL_CENTRE] = 2}),
                     1);
    assert_int_equal(tree->definition.colours[1], VIV_HAS_COLOUR + 7);
    free(file.data);
    viv_pattern_free(again);
    viv_pattern_free(pattern);
    viv_pattern_free(glider);
}

TEST(a_format_that_would_lose_the_table_is_refused) {
    viv_pattern *pattern = pattern_of("x = 1, y = 1, rule = Still\no!\n@RULE Still\n@TABLE\n"
                                      "n_states:2\nneighborhood:Moore\nsymmetries:none\n");
    assert_fails(try_writing(pattern, VIV_FORMAT_LIFE_105), VIV_ERR_UNSUPPORTED,
                 "cannot hold the rule Still");
    viv_pattern_free(pattern);
}

TEST(each_pattern_of_a_collection_has_its_own_table) {
    static const char text[] =
        CELLS "\n" DRIFT "\n#N Second\n" CELLS "@RULE Drift\n@TABLE\nn_states:7\n"
              "neighborhood:Moore\nsymmetries:none\nx = 3, y = 3\n" GLIDER;
    static const int states[] = {3, 7, 2};
    viv_collection *collection = NULL;
    assert_ok(viv_collection_open_text(&collection, text, strlen(text), "in", NULL, &test_error));
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        viv_pattern *pattern = NULL;
        assert_ok(viv_collection_next(collection, &pattern, &test_error));
        assert_int_equal(viv_rule_states(rule_of(pattern)), states[i]);
        viv_pattern_free(pattern);
    }
    viv_collection_close(collection);
}

TEST(a_fault_is_given_with_its_line_in_the_pattern_file) {
    static const refusal cases[] = {
        {CELLS DRIFT "0,1,2\n", VIV_ERR_SYNTAX, "in: line 9: a transition needs 6 entries"},
        {"#C Lost.\n" CELLS, VIV_ERR_UNSUPPORTED, "in:2: 'Drift' is an unknown name"},
        {CELLS "@RULE Drift\n@COLORS\n1 2 3 4\n", VIV_ERR_UNSUPPORTED,
         "in:1: 'Drift' is an unknown"},
        {"x = 1, y = 1, rule = Drift\nC!\n" DRIFT, VIV_ERR_UNSUPPORTED,
         "in:2: a cell is in state 3"},
        {"x = 1, y = 2, rule = Maze\nA$\nB!\n", VIV_ERR_UNSUPPORTED, "in:3: a cell is in state 2"},
        {"#R Drift\nx = 1, y = 1, rule = Life\no!\n" DRIFT, VIV_ERR_SYNTAX, "two rules, Drift and"},
    };
    assert_refused(cases, COUNT_OF(cases));
}
