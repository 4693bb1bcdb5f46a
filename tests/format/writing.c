/* What each format's text looks like, and what each refuses to lose. */
#include "format/helpers.h"

#include <stdlib.h>
#include <string.h>

#define NOTED_GLIDER "#CXRLE Pos=0,1 Gen=12\n#N Glider\n#O Someone\n#C It flies.\n#C\n" GLIDER

static void assert_written(const char *source, viv_format format, const char *expected) {
    viv_pattern *pattern = pattern_of(source);
    bytes file = written(pattern, format, false);
    /* Macrocell's first line has the version. */
    assert_string_equal(file.data + (file.data[0] == '[' ? strcspn(file.data, "\n") : 0), expected);
    assert_int_equal(file.length, strlen(file.data));
    free(file.data);
    viv_pattern_free(pattern);
}

TEST(each_format_has_its_text) {
    assert_written(NOTED_GLIDER, VIV_FORMAT_AUTO,
                   "#CXRLE Pos=0,1 Gen=12\n#N Glider\n#O Someone\n#C It flies.\n#C\n"
                   "x = 3, y = 3, rule = B3/S23\n" GLIDER "\n");
    assert_written(NOTED_GLIDER, VIV_FORMAT_PLAINTEXT,
                   "!Name: Glider\n!Author: Someone\n! It flies.\n!\n.O.\n..O\nOOO\n");
    assert_written(NOTED_GLIDER, VIV_FORMAT_LIFE_105,
                   "#Life 1.05\n#D Name: Glider\n#D Author: Someone\n#D It flies.\n#D\n#N\n"
                   "#P 0 1\n.*\n..*\n***\n");
    assert_written("#r B36/S23\no2$o!", VIV_FORMAT_LIFE_105,
                   "#Life 1.05\n#R 23/36\n#P 0 0\n*\n.\n*\n");
    assert_written(NOTED_GLIDER, VIV_FORMAT_LIFE_106, "#Life 1.06\n1 1\n2 2\n0 3\n1 3\n2 3\n");
    assert_written(NOTED_GLIDER, VIV_FORMAT_MACROCELL,
                   "\n#R B3/S23\n#G 12\n#N Glider\n#O Someone\n#C It flies.\n#C\n"
                   ".*$..*$***$\n4 0 0 0 1\n");
}

TEST(rle_gives_a_position_only_where_it_must) {
    assert_written("3o!", VIV_FORMAT_RLE, "x = 3, y = 1, rule = B3/S23\n3o!\n");
    assert_written("b3o!", VIV_FORMAT_RLE, "#CXRLE Pos=1,0\nx = 3, y = 1, rule = B3/S23\n3o!\n");
    assert_written("x=3,y=1,rule=Life:T9\n3o!", VIV_FORMAT_RLE,
                   "x = 3, y = 1, rule = B3/S23:T9,9\n3o!\n");
    assert_written("x=0,y=0\n!", VIV_FORMAT_RLE, "x = 0, y = 0, rule = B3/S23\n!\n");
    assert_written("64o64b100o200$163bo!", VIV_FORMAT_RLE,
                   "x = 228, y = 201, rule = B3/S23\n64o64b100o200$163bo!\n");
}

TEST(rle_lines_are_full_and_end_between_runs) {
    viv_random random = {.seed = 2};
    for (int trial = 0; trial < 10; trial++) {
        viv_pattern *pattern = random_pattern(&random, (viv_rect){0, 0, 700, 300}, NULL);
        bytes file = written(pattern, VIV_FORMAT_RLE, false);
        for (const char *line = strchr(strstr(file.data, "rule"), '\n') + 1; *line != '\0';) {
            size_t length = strcspn(line, "\n");
            assert_in_range(length, line[length - 1] == '!' ? 1 : 67, 70);
            assert_non_null(strchr("bo$!", line[length - 1]));
            line += length + 1;
        }
        free(file.data);
        viv_pattern_free(pattern);
    }
}

TEST(life105_holds_any_rule_but_not_an_odd_generation_of_an_alternating_one) {
    assert_written("#r B2-a/S12\no!", VIV_FORMAT_LIFE_105, "#Life 1.05\n#R B2-a/S12\n#P 0 0\n*\n");
    assert_written("#CXRLE Gen=2\n#r B03/S2\no!", VIV_FORMAT_LIFE_105,
                   "#Life 1.05\n#R 2/03\n#P 0 0\n*\n");
    assert_written("#CXRLE Gen=3\n#r B03/S8\no!", VIV_FORMAT_LIFE_105,
                   "#Life 1.05\n#R 8/03\n#P 0 0\n*\n");
    viv_pattern *odd = pattern_of("#CXRLE Gen=3\n#r B03/S2\no!");
    assert_fails(try_writing(odd, VIV_FORMAT_LIFE_105), VIV_ERR_UNSUPPORTED, "an odd generation");
    viv_pattern_free(odd);
}

TEST(no_format_loses_a_rule_or_a_grid) {
    viv_pattern *high = pattern_of("#r B36/S23\n" GLIDER);
    viv_pattern *torus = pattern_of("#r B3/S23:T9,8\n" GLIDER);
    const viv_format plain[] = {VIV_FORMAT_PLAINTEXT, VIV_FORMAT_LIFE_106, VIV_FORMAT_APGCODE};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        assert_fails(try_writing(high, plain[i]), VIV_ERR_UNSUPPORTED,
                     "cannot hold the rule B36/S23");
        assert_fails(try_writing(torus, plain[i]), VIV_ERR_UNSUPPORTED, "a 9x8 torus");
    }
    assert_fails(try_writing(torus, VIV_FORMAT_LIFE_105), VIV_ERR_UNSUPPORTED, "a 9x8 torus");
    assert_fails(viv_check_output("a.cells", NULL, viv_pattern_header(high), &test_error),
                 VIV_ERR_UNSUPPORTED, "a.cells: plaintext cannot hold");
    assert_ok(viv_check_output(NULL, NULL, viv_pattern_header(torus), &test_error));
    viv_pattern_free(high);
    viv_pattern_free(torus);
}

TEST(notes_never_become_directives_or_cells) {
    bytes comments = {0};
    append_repeated(&comments,
                    "XRLE Pos=5,5\nName: no\n Rule: B2/S\n#P 3 3\r3o$\n```\n\x01"
                    "Author: no\n",
                    1);
    append_repeated(&comments, "\xc3\xa9o$", 10000);
    viv_header header = {.rule = viv_rule_life(),
                         .name = "a\nx = 1, y = 1, rule = B2/S\rOOO",
                         .comments = comments.data};
    viv_pattern *glider = pattern_of(GLIDER);
    viv_pattern *noted = NULL;
    assert_ok(viv_pattern_derive(&noted, glider, 0, 0, &header, &test_error));
    const viv_format formats[] = {VIV_FORMAT_RLE, VIV_FORMAT_PLAINTEXT, VIV_FORMAT_LIFE_105,
                                  VIV_FORMAT_MACROCELL};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        bytes file = written(noted, formats[i], false);
        for (const char *line = file.data; *line != '\0'; line += strcspn(line, "\n") + 1) {
            assert_in_range(strcspn(line, "\n"), 1, 9999);
        }
        viv_pattern *again = pattern_of_bytes(file);
        const viv_header *found = viv_pattern_header(again);
        const char *start =
            "XRLE Pos=5,5\nName: no\n Rule: B2/S\n#P 3 3 3o$\n```\n Author: no\n\xc3\xa9";
        assert_same_pattern(again, glider);
        assert_string_equal(found->name, "a x = 1, y = 1, rule = B2/S OOO");
        assert_string_equal(found->author, "");
        assert_memory_equal(found->comments, start, strlen(start));
        assert_null(strstr(found->comments, "\xc3\x83")); /* a character cut in two */
        viv_pattern_free(again);
        free(file.data);
    }
    viv_pattern_free(noted);
    viv_pattern_free(glider);
    free(comments.data);
}

TEST(an_apgcode_is_written_only_if_it_is_given) {
    viv_pattern *glider = pattern_of(GLIDER);
    viv_write_options options = {.format = VIV_FORMAT_APGCODE, .apgcode = "xq4_153"};
    char *text = NULL;
    assert_ok(viv_write_text(glider, &options, &text, NULL, &test_error));
    assert_string_equal(text, "xq4_153\n");
    free(text);
    options.apgcode = "xq4_153\n3o!";
    assert_fails(viv_write_text(glider, &options, &text, NULL, &test_error), VIV_ERR_ARGUMENT,
                 "no apgcode");
    assert_fails(try_writing(glider, VIV_FORMAT_APGCODE), VIV_ERR_UNSUPPORTED, "only a still life");
    viv_pattern_free(glider);
}

TEST(formats_go_by_name_and_by_ending) {
    static const struct {
        const char *path;
        viv_format format;
    } paths[] = {
        {"a", VIV_FORMAT_RLE},
        {"a.mc/.mc", VIV_FORMAT_RLE},
        {"gen.1000", VIV_FORMAT_RLE},
        {"a.gz", VIV_FORMAT_RLE},
        {"A.CELLS", VIV_FORMAT_PLAINTEXT},
        {"a.lif.Gz", VIV_FORMAT_LIFE_105},
        {"a.l06", VIV_FORMAT_LIFE_106},
        {"a.rle.mc", VIV_FORMAT_MACROCELL},
        {"a.apg", VIV_FORMAT_APGCODE},
        {"a.png", VIV_FORMAT_PNG},
    };
    viv_format format = VIV_FORMAT_AUTO;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_ok(viv_output_format(paths[i].path, NULL, &format, &test_error));
        assert_int_equal(format, paths[i].format);
    }
    assert_fails(viv_output_format("a.JPG", NULL, &format, &test_error), VIV_ERR_UNSUPPORTED,
                 "not written as .JPG");
    assert_ok(viv_output_format("a.jpg", &(viv_write_options){.format = VIV_FORMAT_RLE}, &format,
                                &test_error));
    for (viv_format known = VIV_FORMAT_AUTO; known < VIV_FORMAT_COUNT; known++) {
        assert_ok(viv_format_parse(viv_format_name(known), &format, &test_error));
        assert_int_equal(format, known);
    }
    assert_ok(viv_format_parse("Life 1.06", &format, &test_error));
    assert_int_equal(format, VIV_FORMAT_LIFE_106);
    assert_ok(viv_format_parse(".MC", &format, &test_error));
    assert_int_equal(format, VIV_FORMAT_MACROCELL);
    assert_fails(viv_format_parse("", &format, &test_error), VIV_ERR_SYNTAX, "not a format");
}
