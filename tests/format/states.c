/* Files of cells with more states. */
#include "format/helpers.h"

#include "support/checked_states.h"

#include <stdlib.h>
#include <string.h>

#define MCELL "#MCell 4.20\r\n"
#define HISTORY_TABLE "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

static const char *const RULES[] = {"LifeHistory", "LifeSuper", "/2/3",
                                    "345/2/25",    "/2/256",    "WireWorld"};
static const viv_format FORMATS[] = {VIV_FORMAT_RLE, VIV_FORMAT_MACROCELL};

static void assert_file_has(bytes file, const viv_states *cells, const char *rule) {
    viv_pattern *again = pattern_of_bytes(file);
    assert_true(viv_rule_equal(viv_pattern_header(again)->rule, rule_named(rule)));
    assert_pattern_states(again, cells, rule);
    viv_pattern_free(again);
    free(file.data);
}

TEST(states_survive_writing_and_reading) {
    viv_random random = {.seed = 1};
    for (size_t trial = 0; trial < 20 * COUNT_OF(RULES); trial++) {
        const char *rule = RULES[trial % COUNT_OF(RULES)];
        viv_header header = {.rule = rule_named(rule), .placed = true};
        viv_rect around =
            trial % 5 == 0 ? (viv_rect){-2, -2, 4, 4} : (viv_rect){-90, -70, 150, 140};
        viv_states cells = random_states(&random, random_rect(&random, around), header.rule);
        viv_pattern *pattern = NULL;
        assert_ok(viv_pattern_from_states(&pattern, &cells, &header, &test_error));
        for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
            assert_file_has(written(pattern, FORMATS[i], trial % 7 == 0), &cells, rule);
        }
        viv_pattern_free(pattern);
        viv_states_free(&cells);
    }
}

TEST(states_are_spelled_as_in_golly) {
    uint8_t states[] = {1, 24, 0, 0, 25, 25, 48, 49, 255};
    viv_states cells = {{0, 0, COUNT_OF(states), 1}, COUNT_OF(states), states};
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_states(&pattern, &cells, &(viv_header){rule_named("/2/256")},
                                      &test_error));
    bytes file = written(pattern, VIV_FORMAT_RLE, false);
    assert_string_equal(file.data, "x = 9, y = 1, rule = /2/256\nAX2.2pApXqAyO!\n");
    free(file.data);
    viv_pattern_free(pattern);
    assert_reads_as(written(pattern = pattern_of("[M2]\n#R /2/256\n1 1 25 0 255\n2 0 0 0 1\n"),
                            VIV_FORMAT_RLE, false),
                    "#CXRLE Pos=0,1\n#r /2/256\nApA$.yO!");
    viv_pattern_free(pattern);
}

TEST(no_line_ends_within_a_state_of_two_letters) {
    bytes file = {0};
    append_repeated(&file, "#r /2/256\n", 1);
    append_repeated(&file, "ApA2qB", 300);
    append_repeated(&file, "!", 1);
    viv_pattern *pattern = pattern_of_bytes(file);
    bytes text = written(pattern, VIV_FORMAT_RLE, false);
    assert_null(strstr(text.data, "p\n"));
    assert_null(strstr(text.data, "q\n"));
    assert_reads_as(text, file.data);
    viv_pattern_free(pattern);
    free(file.data);
}

/* Until the first mark, the reader takes the fast path for two states. */
TEST(a_mark_late_in_a_long_file_is_kept) {
    bytes file = {0};
    append_repeated(&file, "x = 1, y = 1, rule = LifeHistory\n", 1);
    append_repeated(&file, "A.2A.", 10000);
    append_repeated(&file, "D.A.A.A.A.A.A.A.A.A.A.A.A.A.A$F!", 1);
    viv_pattern *pattern = pattern_of_bytes(file);
    uint8_t states[4];
    viv_pattern_read_states(pattern, &(viv_states){{49998, 0, 4, 1}, 4, states});
    assert_memory_equal(states, ((uint8_t[]){1, 0, 4, 0}), sizeof states);
    viv_pattern_read_states(pattern, &(viv_states){{0, 0, 2, 2}, 2, states});
    assert_memory_equal(states, ((uint8_t[]){1, 0, 6, 0}), sizeof states);
    viv_pattern_free(pattern);
    free(file.data);
}

TEST(marks_far_from_any_live_cell_are_written) {
    static const char *const texts[] = {"#r LifeHistory\n3D!",
                                        "#r LifeHistory\nD999999999999.A99999999$B!"};
    for (size_t i = 0; i < COUNT_OF(texts) * COUNT_OF(FORMATS); i++) {
        viv_pattern *pattern = pattern_of(texts[i / 2]);
        assert_reads_as(written(pattern, FORMATS[i % 2], false), texts[i / 2]);
        viv_pattern_free(pattern);
    }
}

TEST(other_formats_refuse_states) {
    viv_pattern *pattern = pattern_of("#r /2/3\n2A$2B!");
    static const viv_format others[] = {VIV_FORMAT_PLAINTEXT, VIV_FORMAT_LIFE_105,
                                        VIV_FORMAT_LIFE_106, VIV_FORMAT_APGCODE};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_fails(try_writing(pattern, others[i]), VIV_ERR_UNSUPPORTED,
                     "cannot hold the states of /2/3");
    }
    assert_int_equal(try_writing(pattern, VIV_FORMAT_PNG), VIV_ERR_UNSUPPORTED);
    viv_pattern_free(pattern);
}

TEST(mcell_files_are_read) {
    static const char *const cases[][2] = {
        {MCELL "#L .A$..A$3A\r\n", GLIDER},
        {"\xef\xbb\xbf" MCELL "#GAME Life\n#RULE 23/36\n#CCOLORS 9\n#L .C$..\n#L B$3A",
         "#r HighLife\n" GLIDER},
        {MCELL "#GAME Generations\n#RULE 345/2/50\n#L A2aA2$.bA", "#r 345/2/50\nA2pA2$.qA!"},
        {MCELL "#RULE 23/3\n#BOARD 30x20\n#WRAP 1\n#L .AA$AA\n#L $.A\n",
         "#CXRLE Pos=-1,-1\n#r Life:T30,20\nb2o$2o$bo!"},
        {MCELL "#BOARD 3x3\n#WRAP 0\n#L .A$..A$3A", "#r Life:P3,3\n" GLIDER},
        {MCELL "#GAME Rules table\n#RULE " HISTORY_TABLE "\n#L AB", "#r LifeHistory\nAB!"},
        {MCELL "#GAME Special rules\n#RULE Wire\n#GOLLY WireWorld\n#L BA2C", "#r WireWorld\nBA2C!"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_reads_as((bytes){strdup(cases[i][0]), strlen(cases[i][0])}, cases[i][1]);
    }
    viv_pattern *pattern = pattern_of(MCELL "#D One\r\n#D two\r\n#L A");
    assert_string_equal(viv_pattern_header(pattern)->comments, "One\ntwo\n");
    viv_pattern_free(pattern);
}

TEST(an_mcell_file_is_found_among_talk) {
    static const char *const posts[] = {
        "Look:\n" MCELL "#RULE /2/3\n#L AB\nNice.\n",
        "Look:\n[code]" MCELL "#RULE /2/3\n#L AB[/code]\nNice.\n",
        "Look:\n```\n" MCELL "#RULE /2/3\n#L AB\n```\nNice.\n",
    };
    for (size_t i = 0; i < COUNT_OF(posts); i++) {
        assert_reads_as((bytes){strdup(posts[i]), strlen(posts[i])},
                        "#C Look:\n#C Nice.\n#r /2/3\nAB!");
    }
}

TEST(doubtful_files_are_refused_with_the_cause) {
    static const refusal cases[] = {
        {"x = 1, y = 1, rule = /2/3\n\nAC!", VIV_ERR_UNSUPPORTED, "in:3: a cell is in state 3"},
        {"x = 1, y = 1, rule = /2/256\nyP!", VIV_ERR_UNSUPPORTED, "state 256"},
        {"x = 1, y = 1, rule = WireWorld\nAD!", VIV_ERR_UNSUPPORTED, "in:2: a cell is in state 4"},
        {"2.A$3B!", VIV_ERR_UNSUPPORTED, "give its rule in a header"},
        {"[M2]\n#R /2/3\n1 0 3 0 0\n", VIV_ERR_UNSUPPORTED, "in:3: a cell is in state 3"},
        {"[M2]\n#R /2/3\n1 0 -1 0 0\n", VIV_ERR_SYNTAX, "is not a macrocell node"},
        {"#r LifeHistory:T4,4\nA8B!", VIV_ERR_ARGUMENT, "does not fit"},
        {MCELL "#GAME Margolus\n#RULE MS,D0;8\n#L A", VIV_ERR_UNSUPPORTED, "'Margolus'"},
        {MCELL "#L A?", VIV_ERR_SYNTAX, "in:2: '?' is not a run"},
        {MCELL "#L A\n#RULE 23/36", VIV_ERR_SYNTAX, "before the cells"},
        {MCELL "#BOARD wide\n#L A", VIV_ERR_SYNTAX, "is not a setting"},
        {MCELL "#BOARD 2x2\n#L 3A", VIV_ERR_ARGUMENT, "does not fit"},
    };
    assert_refused(cases, COUNT_OF(cases));
}
