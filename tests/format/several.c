/* A file with several patterns opens as its first, keeps the rest, and says so. */
#include "format/helpers.h"

#include "pattern/notice.h"

#include <stdlib.h>
#include <string.h>

#define MORE "in: only the first pattern is opened; more follow from line "
#define HEADER "x = 3, y = 3\n"

/* Each is a pattern alone, with a line of it that must be found in the comments. */
static const struct {
    const char *text, *line;
} FILES[] = {
    {HEADER GLIDER "\n", GLIDER "\n"},
    {"#N blinker\n#CXRLE Pos=5,5\n#r 23/36\nx = 3, y = 1\n3o!\n", "#N blinker\n#CXRLE Pos=5,5\n"},
    {"b2o$2o$bo!\n", "b2o$2o$bo!\n"},
    {"!Name: tub\n.O.\nO.O\n.O.\n", "!Name: tub\n.O.\n"},
    {"! block.cells\n**\n**\n", "**\n**\n"},
    {"!Name: boat\nXX.\nX.X\n.X.\n", "X.X\n"},
    {"!Name: hook\n.#\n\n##\n", ".#\n\n##\n"},
    {"! \"main\" (cells 4 length 1 width 9 generation 0)\n4h@!\n3O5.O\n", "4h@!\n3O5.O\n"},
    {"#Life 1.05\n#R 23/38\n#P 3 3\n.*\n**\n", "#R 23/38\n#P 3 3\n"},
    {"#Life 1.06\n0 0\n7 1\n", "#Life 1.06\n0 0\n7 1\n"},
    {"[M2]\n#R B3/S238\n**$*$\n4 0 0 0 1\n", "**$*$\n4 0 0 0 1\n"},
    {"xp2_7e\n", "xp2_7e\n"},
};

static void assert_opens_first(const char *const around[3], size_t first, size_t second) {
    bytes file = {0};
    append_format(&file, "%s%s%s%s%s", around[0], FILES[first].text, around[1], FILES[second].text,
                  around[2]);
    viv_pattern *found = pattern_of_bytes(file);
    viv_pattern *expected = pattern_of(FILES[first].text);
    const viv_header *header = viv_pattern_header(found);
    const char *notice = viv_read_notice(found);
    if (notice == NULL || strstr(notice, MORE) != notice ||
        strstr(header->comments, FILES[second].line) == NULL) {
        fail_msg("the second pattern is lost, or there is no word of it, in:\n%s", file.data);
    }
    assert_true(viv_pattern_is_one_of_several(found));
    assert_same_pattern(found, expected);
    assert_string_equal(header->name, viv_pattern_header(expected)->name);
    assert_null(viv_read_notice(expected));
    viv_pattern_free(found);
    viv_pattern_free(expected);
    free(file.data);
}

TEST(any_two_files_open_as_the_first) {
    static const char *const layouts[][3] = {{"", "", ""},
                                             {"", "\n\n", ""},
                                             {"Mine:\n```\n", "```\nYours:\n```\n", "```\nBye"},
                                             {"[code]", "[/code][code]", "[/code]"}};
    for (size_t layout = 0; layout < COUNT_OF(layouts); layout++) {
        for (size_t i = 0; i < COUNT_OF(FILES) * COUNT_OF(FILES); i++) {
            assert_opens_first(layouts[layout], i / COUNT_OF(FILES), i % COUNT_OF(FILES));
        }
    }
}

static void assert_notice(const viv_pattern *pattern, const char *notice) {
    const char *found = viv_read_notice(pattern);
    assert_string_equal(found != NULL ? found : "", notice);
}

TEST(what_is_left_out_is_named) {
    static const struct {
        const char *text, *clean, *notice, *comments;
    } cases[] = {
        {GLIDER "x = 3, y = 1\n3o!", GLIDER, MORE "1, and are kept as comments",
         "x = 3, y = 1\n3o!\n"},
        {"xq4_456\nxs4_33\nxp2_7\n", GLIDER, MORE "2, and are kept as comments", "xs4_33\nxp2_7\n"},
        {GLIDER "\nOr try `3o!` first.", GLIDER, MORE "2, and are kept as comments",
         "Or try `3o!` first.\n"},
        {GLIDER "\nAnd:\n\n.O.\nO.O", GLIDER, MORE "4, and are kept as comments",
         "And:\n.O.\nO.O\n"},
        {"```\n" GLIDER "\n```\nor\n```\n***\n```", GLIDER, MORE "5, and are kept as comments",
         "or\n\n***\n\n"},
        {"Old:\n3o!\n" HEADER GLIDER, GLIDER,
         "in: another pattern comes earlier, at line 2, and is kept only as comments",
         "Old:\n3o!\n"},
        {"Old:\nxp2_7\n```\n" GLIDER "\n```", GLIDER,
         "in: another pattern comes earlier, at line 2, and is kept only as comments",
         "Old:\nxp2_7\n"},
        {".O\n! tail\n..O\n! end\nOOO", GLIDER,
         "in: rows go on after a comment, at line 3, and are read as part of the same pattern",
         "tail\nend\n"},
        {"[M2]\n#FRAMES 1 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 0 0 0 3\n", "#P 0 1\n2o!",
         "in: it holds a timeline, whose earlier frames are dropped", ""},
        /* Talk is kept too, and needs no notice. */
        {"Hello\n[code]" GLIDER "[/code]\nBye, Bob!", GLIDER, "", "Hello\nBye, Bob!\n"},
        {"Sent:\n#Life 1.06\n0 0\n#D end", "o!", "", "Sent:\nend\n"},
        {GLIDER "\nx = 3 is odd...\n*****\n#C 3o$3o!\nIt cost $20.", GLIDER, "",
         "x = 3 is odd...\n*****\n3o$3o!\nIt cost $20.\n"},
        {".O\n..O\nOOO\n!Name: late\n\n", GLIDER, "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        viv_pattern *found = pattern_of(cases[i].text);
        viv_pattern *expected = pattern_of(cases[i].clean);
        assert_notice(found, cases[i].notice);
        assert_string_equal(viv_pattern_header(found)->comments, cases[i].comments);
        assert_same_pattern(found, expected);
        viv_pattern_free(found);
        viv_pattern_free(expected);
    }
}

TEST(kept_patterns_stay_comments_when_written) {
    viv_pattern *pattern = pattern_of(GLIDER "\n#Life 1.06\n0 0\n!Name: b\nOO\n" HEADER "3o!\n");
    for (viv_format format = VIV_FORMAT_RLE; format <= VIV_FORMAT_LIFE_105; format++) {
        bytes file = written(pattern, format, false);
        viv_pattern *again = pattern_of_bytes(file);
        assert_same_pattern(again, pattern);
        assert_notice(again, "");
        assert_string_equal(viv_pattern_header(again)->comments,
                            viv_pattern_header(pattern)->comments);
        viv_pattern_free(again);
        free(file.data);
    }
    viv_pattern_free(pattern);
}

TEST(a_second_pattern_too_long_to_keep_is_named) {
    bytes file = {0};
    append_repeated(&file, GLIDER "\n" HEADER, 1);
    append_repeated(&file, "2o$b2o$", (17 << 20) / 7);
    viv_pattern *pattern = pattern_of_bytes(file);
    assert_int_equal(viv_pattern_population(pattern).low, 5);
    assert_notice(pattern, MORE "2, and are kept as comments; the text from line 3 on is dropped, "
                                "as the comments pass the limit of 16 MiB");
    viv_pattern_free(pattern);
    free(file.data);
}
