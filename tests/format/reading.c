/* Files as they are really found give the cells of a clean one, or a message with the cause. */
#include "format/helpers.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "x = 3, y = 3, rule = B3/S23\n"
#define HIGH_GLIDER "x = 3, y = 3, rule = B36/S23\n" GLIDER
#define PLACED_GLIDER "#CXRLE Pos=-7,4\n" GLIDER

static const struct {
    const char *found, *clean;
} SAME[] = {
    {"X = 3, Y = 3, RULE = b3/s23,\n" GLIDER, GLIDER},
    {"x = 3, y = 3,\nrule = B36/S23\n" GLIDER, HIGH_GLIDER},
    {"x = 3, y = 3, rule = B36/S23 " GLIDER, HIGH_GLIDER},
    {"x\xc2\xa0=\xc2\xa0"
     "3, y = 3, rule =\xc2\xa0HighLife\xc2\xa0\nbo$\xe2\x80\x8b"
     "2bo$3o!",
     HIGH_GLIDER},
    {"#r23/36\n" GLIDER, HIGH_GLIDER},
    {"#Rule of thumb\n#Rule: B36/S23\n" GLIDER, HIGH_GLIDER},
    {"#R 23/36\n" HIGH_GLIDER, HIGH_GLIDER},
    {HEADER "b o $ 2 b\n#C midway\no$ # and here\n3o\n!\x1a", GLIDER},
    {"#Rakes and more\n#C a comment that was\nwrapped, boo\n" HEADER GLIDER, GLIDER},
    {"Here is my find:\nCode: Select all\n" HEADER GLIDER "\nEnjoy!", GLIDER},
    {"Look:\n[code]" HEADER GLIDER "[/code]\nbye", GLIDER},
    {"Look:\n```rle\nbo$2bo$3o\n```\n3o$3o", GLIDER},
    {"`" GLIDER "`", GLIDER},
    {"3o", "3o!"},
    {"~~~\n3o\n~~~", "3o!"},
    {"b\no\n$2bo$3o", GLIDER},
    {"x = 3, y = 3, rule = LifeSuper\nbo$2\nB pA$3W!", "#r LifeSuper\n.A$2BpA$3W!"},
    {"#P -7 4\n" HEADER GLIDER, PLACED_GLIDER},
    {"#R -7 4\n" HEADER GLIDER, PLACED_GLIDER},
    {"#N a\n#CXRLE Gen=3 Pos=-7, 4\n#P 1 1\n" HEADER GLIDER, PLACED_GLIDER},
    /* Without a header that fits, Golly starts at the grid's corner. */
    {"x = 0, y = 0, rule = B3/S23:T9,8\n" GLIDER, "#CXRLE Pos=-4,-4\n#r Life:T9,8\n" GLIDER},
    {"x = 1, y = 1, rule = B3/S23:T3,3\n" GLIDER, "#CXRLE Pos=-1,-1\n#r Life:T3,3\n" GLIDER},
    {"\n\n!Name: g\n\t.O.  \n\t..O\nOOO", GLIDER},
    {"# g\n.o\n..o\nooo\n\n", GLIDER},
    {"#rule W30\n" GLIDER, "x = 3, y = 3, rule = W30\n" GLIDER},
    {"#Rule: MAPa+/b9w==\n" GLIDER, "x = 3, y = 3, rule = MAPa+/b9w\n" GLIDER},
    {"#Rule: Mappings_of_cells\n" GLIDER, GLIDER},
    {"x = 3, y = 3, rule = MAPa+/b9w==:T8,9 " GLIDER,
     "x = 3, y = 3, rule = MAPa+/b9w:T8,9\n" GLIDER},
    {"x = 3, y = 3, rule = MAPASuper\n" GLIDER, "x = 3, y = 3, rule = MAPASupeg\n" GLIDER},
    {"x = 3, y = 3, rule = B2-a/S12History\nBA$2DC$3E!", "#r B2ceikn/S12History\nBA$2DC$3E!"},
    {"xp2_3/b2o3ms2-ph", "x = 1, y = 2, rule = B2o3m/S2omH\no$o!"},
    {"!Rule: B36/S23\n.O\n..O\nOOO", HIGH_GLIDER},
    {"[code]\n.*\n..*\n***[/code]", GLIDER},
    {".X\n..X\nXXX", GLIDER},
    {"!g\n.x.\n..x\nxxx", GLIDER},
    {"!g\n.O\n..X\n*oO", GLIDER},
    {"xx\nxx", "2o$2o!"},
    {".#.\n..#\n###", GLIDER},
    {"# a glider\n.#\n..#\n###", GLIDER},
    {"##\n##", "2o$2o!"},
    {"#\n##\n#", "o$2o$o!"},
    {"#\n.\n#", "o2$o!"},
    {"...\n#.#\n###", "$obo$3o!"},
    {"Look:\n```\n##\n##\n```\nbye", "2o$2o!"},
    {"[code].X\n..X\nXXX[/code]", GLIDER},
    /* These look like rows at first. */
    {"#\n# g\n#\n.O\n..O\nOOO", GLIDER},
    {"#####\n" HEADER GLIDER, GLIDER},
    {"XXX\n" HEADER GLIDER, GLIDER},
    {".x\n$2.x$3x!", GLIDER},
    /* dblife */
    {"! g\n.O\n2.O\n3O", GLIDER},
    {"! g\n1.O\n2..O\n12O", "bo$3bo$12o!"},
    {"! g\n4j7h@!\n.O\n..O\n3O", PLACED_GLIDER},
    {"2k3l@! here\nO\n.\n10\n100.2O", "#P 3 -2\no12$100b2o!"},
    {"k@!\nO", "#P 0 -1\no!"},
    {"@!\n.O\n..O\nOOO", GLIDER},
    {"#P -7 4\n.*\n..*\n***", PLACED_GLIDER},
    {"Sent:\n#Life 1.05\n#N\n#P -7 5\n..*\n\n***\n#P -6 4\n*", PLACED_GLIDER},
    {"#Life 1.05\n#P 5 5\n#P\n.*\n..*\n***", GLIDER},
    {"#Life 1.06\n-5 6\n-6\t4\n\n -5, 5 \n-7 6\n-6 +6\n-6 4", PLACED_GLIDER},
    {"#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2\n", HIGH_GLIDER},
    {"[M2]\n#R LifeHistory\n1 2 1 4 0\n1 0 0 3 0\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n",
     "#CXRLE Pos=0,1\n#r LifeHistory\nBA$D.C$E2A!"},
    {"[M2]\n#FRAMES 1 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n.*$..*$***$\n4 0 0 0 3\n",
     "#CXRLE Pos=0,1\n" GLIDER},
    {"#C a glider\n xq4_456/b36s23 \n", HIGH_GLIDER},
    {"xp0_1yzw1zz2", "o41bo11$o!"},
};

static const refusal REFUSED[] = {
    {"", VIV_ERR_SYNTAX, "in: there is no pattern here, as it is empty"},
    {"#C nothing\n!nothing\n", VIV_ERR_SYNTAX, "only comments"},
    {"\nDear Bob, hello!\n", VIV_ERR_SYNTAX, "in:2: 'Dear Bob, hello!' does not start a pattern"},
    {"bob\n", VIV_ERR_SYNTAX, "does not start a pattern"},
    {"1. box\n", VIV_ERR_SYNTAX, "does not start a pattern"},
    {"100$\n", VIV_ERR_SYNTAX, "no pattern"},
    {"404: Not Found", VIV_ERR_SYNTAX, "does not start a pattern"},
    {"1 2\n3 4\n", VIV_ERR_SYNTAX, "#Life 1.06"},
    {"\xef\xbb\xbf\n<!DOCTYPE html>\n<pre>\n" HEADER GLIDER, VIV_ERR_UNSUPPORTED, "web page"},
    {"PK\3\4", VIV_ERR_UNSUPPORTED, "zip archive"},
    {"@RULE Wire\n", VIV_ERR_UNSUPPORTED, "rule table"},
    {"x = 5", VIV_ERR_SYNTAX, "cut off before its first cell"},
    {HEADER "bo$2bo$", VIV_ERR_SYNTAX, "cut off: it has 2 of its 3 rows"},
    {HEADER "bo$2bo$3", VIV_ERR_SYNTAX, "cut off after a count"},
    {HEADER "bo$\n\n2bo$3o<br>!", VIV_ERR_SYNTAX, "in:4: '<' is not a cell in RLE"},
    {HEADER "bo$2bo$3o\nthe end", VIV_ERR_SYNTAX, "in:3: 't' is not a cell"},
    {HEADER "bo$2b\xe9$3o!", VIV_ERR_SYNTAX, "the byte 0xe9"},
    {"x = three, y = 3\n" GLIDER, VIV_ERR_SYNTAX, "in:1: 'x = three, y = 3' is not an RLE header"},
    {"x = 3, y = 3, z = 3\n" GLIDER, VIV_ERR_SYNTAX, "is not an RLE header"},
    {"x = 3, y = 3\n.A$2.B$3A!", VIV_ERR_UNSUPPORTED, "state 2"},
    {"x = 3, y = 3, rule = LifeHistory\nG!", VIV_ERR_UNSUPPORTED, "state 7"},
    {"#r 23/36\n" HEADER GLIDER, VIV_ERR_SYNTAX, "in:2: there are two rules"},
    {HEADER "bo$\n#r 23/36\n2bo$3o!", VIV_ERR_SYNTAX, "in:3: '#r 23/36' must come before"},
    {"#CXRLE Pos=1.5,2\n" GLIDER, VIV_ERR_SYNTAX, "is not a position"},
    {"#CXRLE Gen=1e6\n" GLIDER, VIV_ERR_SYNTAX, "'1e6' is not a generation"},
    {"x = 3, y = 3, rule = B3/S23:T2,9\n" GLIDER, VIV_ERR_ARGUMENT, "does not fit a 2x9 torus"},
    {"#CXRLE Pos=3,0\n#r Life:P9,9\n" GLIDER, VIV_ERR_ARGUMENT, "reaches outside a 9x9 box"},
    {"!g\n.O\n..Q\n", VIV_ERR_SYNTAX, "in:3: 'Q' is not a cell in plaintext"},
    {"XOO\nOXO\n", VIV_ERR_SYNTAX, "some of its letters may be dead cells"},
    {".O.\n.2.O\n", VIV_ERR_SYNTAX, "in:2: '2' is not a cell"},
    {"!g\n.O\nO0O\n", VIV_ERR_SYNTAX, "in:3: '0' is not a cell"},
    {"!g\n.O\n1970\n", VIV_ERR_SYNTAX, "in:3: '1' is not a cell"},
    {"@!\n3O12\n", VIV_ERR_SYNTAX, "in:2: '1' is not a cell in dblife"},
    {"@!\nO\n5g\n", VIV_ERR_SYNTAX, "in:3: '5' is not a cell in dblife"},
    {"@!\n99999999999999999999.O\n", VIV_ERR_LIMIT, "2^62"},
    {"99999999999999999999k@!\nO\n", VIV_ERR_LIMIT, "2^62"},
    {"#Life 1.05\n.X\n", VIV_ERR_SYNTAX, "'X' is not a cell in Life 1.05"},
    {"O O\n", VIV_ERR_SYNTAX, "' ' is not a cell"},
    {" O\n  O\nOOO\n", VIV_ERR_SYNTAX, "may be dead cells"},
    {".O.\n###\n", VIV_ERR_SYNTAX, "in:2: '#' is not a cell"},
    {"###\n.O.\n", VIV_ERR_SYNTAX, "'O' is not a cell in plaintext with '#' for live cells"},
    {"#####\n# g\n.#.\n", VIV_ERR_SYNTAX, "in:2: a line of '#' beside a comment"},
    {".*\n#P 5 5\n.*\n", VIV_ERR_SYNTAX, "in:2: '#' is not a cell"},
    {"#Life 1.05\n#P 5\n*\n", VIV_ERR_SYNTAX, "in:2: '#P 5' is not a position"},
    {"#Life 1.06\n1 2\n3\n", VIV_ERR_SYNTAX, "in:3: '3' is not a cell"},
    {"#Life 1.06\n1 2 3\n", VIV_ERR_SYNTAX, "is not a cell"},
    {"[M2]\n*$\n4 0 0 0 2\n", VIV_ERR_SYNTAX, "in:3: node 2 is not an earlier node"},
    {"[M2]\n*$\n5 0 0 0 1\n", VIV_ERR_SYNTAX, "of level 4"},
    {"[M2]\n*$\n4 0 0 1\n", VIV_ERR_SYNTAX, "is not a macrocell node"},
    {"[M2]\n........*$\n", VIV_ERR_SYNTAX, "is not a macrocell leaf"},
    {"[M2]\n$$$$$$$$*$\n", VIV_ERR_SYNTAX, "is not a macrocell leaf"},
    {"[M2]\n*$\n4 0 0 0 1\n**$\n4 0 0 3 0\n", VIV_ERR_SYNTAX, "cut off"},
    {"[M2]\n1 0 2 0 0\n", VIV_ERR_UNSUPPORTED, "state 2"},
    {"xs6_69", VIV_ERR_SYNTAX, "says 6 cells, but it holds 4"},
    {"xq4_15y", VIV_ERR_SYNTAX, "cut off"},
    {"xq4_15Z", VIV_ERR_SYNTAX, "'Z' is not a cell"},
    {"xq4_", VIV_ERR_SYNTAX, "is not an apgcode"},
    {"xq1_33_11", VIV_ERR_UNSUPPORTED, "multi-state"},
    {"yl144_1_16_afb5f3db", VIV_ERR_UNSUPPORTED, "holds no cells"},
    {"xq4_15\n3\n", VIV_ERR_SYNTAX, "in:2: '3' follows"},
};

static bytes with_line_ends(const char *text, const char *ending) {
    bytes file = {0};
    for (; *text != '\0'; text++) {
        append_repeated(&file, *text == '\n' ? ending : (char[]){*text, '\0'}, 1);
    }
    return file;
}

TEST(untidy_files_give_the_same_cells) {
    static const char *const endings[] = {"\n", "\r\n", "\r", " \t\n"};
    for (size_t i = 0; i < COUNT_OF(SAME) * COUNT_OF(endings); i++) {
        size_t which = i / COUNT_OF(endings);
        assert_reads_as(with_line_ends(SAME[which].found, endings[i % COUNT_OF(endings)]),
                        SAME[which].clean);
    }
}

TEST(doubtful_files_are_refused_with_the_cause) {
    assert_refused(REFUSED, COUNT_OF(REFUSED));
}

TEST(utf16_is_read_in_both_byte_orders) {
    for (int big = 0; big < 2; big++) {
        bytes file = {0};
        append_repeated(&file, big ? "\xfe\xff" : "\xff\xfe", 1);
        for (const char *at = "#N Caf\xe9\r\n" HIGH_GLIDER; *at != '\0'; at++) {
            append_bytes(&file, big ? (char[]){0, *at} : (char[]){*at, 0}, 2);
        }
        viv_pattern *pattern = pattern_of_bytes(file);
        assert_string_equal(viv_pattern_header(pattern)->name, "Caf\xc3\xa9");
        viv_pattern_free(pattern);
        assert_fails(try_reading((bytes){file.data, file.length - 1}, NULL), VIV_ERR_SYNTAX,
                     "UTF-16");
        assert_fails(try_reading((bytes){file.data + 2, file.length - 2}, NULL), VIV_ERR_SYNTAX,
                     "binary");
        assert_reads_as(file, HIGH_GLIDER);
    }
}

TEST(notes_come_out_as_clean_utf8) {
    viv_pattern *pattern = pattern_of("#N \x01\xa0 Voil\xc3\xa0 \n#O Ren\xe9\n#C   two in\n#C\n"
                                      "#N again\n#C \x1b[0m\n" HEADER GLIDER " after\n#C end");
    const viv_header *header = viv_pattern_header(pattern);
    assert_string_equal(header->name, "Voil\xc3\xa0");
    assert_string_equal(header->author, "Ren\xc3\xa9");
    assert_string_equal(header->comments, "  two in\n\nagain\n [0m\nafter\nend\n");
    assert_false(header->placed);
    viv_pattern_free(pattern);
}

/* Each is several times the window that slides over the text. */
TEST(long_comments_and_lines_are_read) {
    static const char *const parts[][4] = {
        {"", "#C 3o$\r\n", HEADER GLIDER, GLIDER}, {"#C ", "3o$3o$", "\n" GLIDER, GLIDER},
        {"", "! OOO\n", ".O\n..O\nOOO", GLIDER},   {"", "\r\n\r\n\r\n", HEADER GLIDER, GLIDER},
        {"", "2b3bb", "o!", "600000bo!"},          {"!\n", "......", "O\nO", "600000bo$o!"},
        {"@!\n", "10.2.", "3O", "1200000b3o!"},    {"", "......\n", "#.#", "100000$obo!"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bytes file = {0};
        append_repeated(&file, parts[i][0], 1);
        append_repeated(&file, parts[i][1], 100000);
        append_repeated(&file, parts[i][2], 1);
        assert_reads_as(file, parts[i][3]);
    }
}

TEST(lines_are_counted_through_a_long_file) {
    bytes file = {0};
    append_repeated(&file, "bo$2o\r\n", 100000);
    append_repeated(&file, "?", 1);
    assert_fails(try_reading(file, NULL), VIV_ERR_SYNTAX, "in:100001: '?'");
    free(file.data);
}

/* Long enough for the table, with counts, blanks and line ends wherever they may fall. */
TEST(runs_are_read_however_they_are_broken) {
    viv_random random = {.seed = 1};
    viv_bitmap cells = dead_bitmap((viv_rect){0, 0, 3000, 100});
    bytes file = {0};
    append_repeated(&file, "x = 1, y = 1\n", 1);
    for (int64_t y = 0; y < cells.area.height; y++) {
        for (int64_t x = 0; x < 2800;) {
            int64_t count = viv_random_between(&random, 1, viv_random_next(&random) % 20 ? 9 : 130);
            int letter = (int)viv_random_between(&random, 0, 3);
            const char *gap = viv_random_next(&random) % 30 ? "" : y % 2 ? "\n" : " ";
            if (count >= 10) {
                append_format(&file, "%d%s", (int)count / 10, gap);
            }
            if (count > 1 || x % 2 == 0) {
                append_format(&file, "%d", (int)count % 10);
            }
            append_format(&file, "%s%c", gap, "bo.A"[letter]);
            for (; count > 0; count--) {
                viv_bitmap_set(&cells, x++, y, letter % 2);
            }
        }
        append_repeated(&file, "$", 1);
    }
    assert_reads_as_cells(file, cells);
}

TEST(damaged_gzip_is_refused) {
    viv_pattern *glider = pattern_of(GLIDER);
    bytes file = written(glider, VIV_FORMAT_RLE, true);
    for (size_t length = 2; length < file.length; length++) {
        assert_fails(try_reading((bytes){file.data, length}, NULL), VIV_ERR_SYNTAX,
                     "in: the gzip data is cut off");
    }
    file.data[file.length - 6] ^= 1;
    assert_fails(try_reading(file, NULL), VIV_ERR_SYNTAX, "in: the gzip data is corrupt");
    free(file.data);
    viv_pattern_free(glider);
}

TEST(joined_and_padded_gzip_is_read) {
    viv_pattern *row = pattern_of("3o!");
    bytes member = written(row, VIV_FORMAT_PLAINTEXT, true);
    bytes file = {0};
    append_bytes(&file, member.data, member.length);
    append_bytes(&file, member.data, member.length);
    append_bytes(&file, "\0\0\0", 3);
    assert_reads_as(file, "3o$3o!");
    free(member.data);
    viv_pattern_free(row);
}
