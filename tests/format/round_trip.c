/* Seeded random patterns come back from every format with all that the format keeps. */
#include "format/formats.h"
#include "format/helpers.h"

#include <stdlib.h>

enum {
    TRIALS = 60,
    RULE = 1,
    GRID = 2,
    PLACE = 4,
    GENERATION = 8,
    NOTES = 16,
    EVERYTHING = 31
};

static int64_t random_start(viv_random *random, int64_t length) {
    const int64_t starts[] = {
        0,
        viv_random_between(random, -300, 300),
        viv_random_between(random, -300, 300),
        viv_random_between(random, -VIV_MAX_COORDINATE, VIV_MAX_COORDINATE - length),
        -VIV_MAX_COORDINATE,
        VIV_MAX_COORDINATE + 1 - length};
    return starts[viv_random_next(random) % COUNT_OF(starts)];
}

static viv_pattern *random_subject(viv_random *random, int kept) {
    bool wide = viv_random_next(random) % 8 == 0;
    viv_rect area = {.width = viv_random_between(random, 1, wide ? 9000 : 200)};
    area.height = viv_random_between(random, 1, wide ? 8 : 200);
    area.x = random_start(random, area.width);
    area.y = random_start(random, area.height);
    viv_header header = {.rule = kept & RULE ? random_rule_of_any_family(random) : viv_rule_life(),
                         .name = "N\xc3\xa4me",
                         .author = "An author",
                         .comments = "one\n\n  two\n"};
    header.generation = viv_random_next(random) % 2 * (viv_random_next(random) >> 2);
    if ((kept & GENERATION) == 0 && viv_rule_background(header.rule, 1)) {
        header.generation -= header.generation % 2;
    }
    if (kept & GRID && viv_random_next(random) % 2) {
        header.grid = (viv_grid){area.width % 2 ? VIV_GRID_TORUS : VIV_GRID_BOX, area.width + 9,
                                 area.height + 9};
        area.x = viv_grid_area(header.grid).x + viv_random_between(random, 0, 9);
        area.y = viv_grid_area(header.grid).y + viv_random_between(random, 0, 9);
    }
    return random_pattern(random, area, &header);
}

static void assert_comes_back(const viv_pattern *pattern, viv_format format, int kept, bool gzip) {
    const viv_header *header = viv_pattern_header(pattern);
    viv_rect corner = kept & PLACE ? (viv_rect){0} : viv_pattern_bounds(pattern);
    viv_pattern *expected = NULL;
    assert_ok(viv_pattern_derive(&expected, pattern, -corner.x, -corner.y, header, &test_error));

    bytes file = written(pattern, format, gzip);
    viv_pattern *again = pattern_of_bytes(file);
    const viv_header *found = viv_pattern_header(again);
    assert_same_pattern(again, expected);
    assert_int_equal(found->generation, kept & GENERATION ? header->generation : 0);
    assert_string_equal(found->name, kept & NOTES ? header->name : "");
    assert_string_equal(found->author, kept & NOTES ? header->author : "");
    assert_string_equal(found->comments, kept & NOTES ? header->comments : "");
    viv_pattern_free(again);
    viv_pattern_free(expected);
    free(file.data);
}

static void run_trials(viv_format format, int kept) {
    viv_random random = {.seed = format};
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_pattern *pattern = random_subject(&random, kept);
        assert_comes_back(pattern, format, kept, trial % 4 == 0);
        viv_pattern_free(pattern);
    }
    viv_pattern *empty = pattern_of("x = 0, y = 0\n!");
    assert_comes_back(empty, format, kept, false);
    viv_pattern_free(empty);
}

TEST(rle_keeps_everything) {
    run_trials(VIV_FORMAT_RLE, EVERYTHING);
}

TEST(macrocell_keeps_everything) {
    run_trials(VIV_FORMAT_MACROCELL, EVERYTHING);
}

TEST(png_keeps_everything) {
    if (viv_check_output(NULL, &(viv_write_options){.format = VIV_FORMAT_PNG}, NULL, NULL) !=
        VIV_OK) {
        print_message("Skipped: this build has no libpng\n");
        skip();
    }
    run_trials(VIV_FORMAT_PNG, EVERYTHING);
}

TEST(plaintext_keeps_cells_and_notes) {
    run_trials(VIV_FORMAT_PLAINTEXT, NOTES);
}

TEST(life105_keeps_rule_and_place_too) {
    run_trials(VIV_FORMAT_LIFE_105, RULE | PLACE | NOTES);
}

TEST(life106_keeps_the_place) {
    run_trials(VIV_FORMAT_LIFE_106, PLACE);
}

TEST(cells_may_lie_all_over_the_plane) {
    const viv_format formats[] = {VIV_FORMAT_RLE, VIV_FORMAT_LIFE_105, VIV_FORMAT_LIFE_106,
                                  VIV_FORMAT_MACROCELL};
    viv_random random = {.seed = 3};
    for (int trial = 0; trial < TRIALS; trial++) {
        bytes file = {0};
        append_repeated(&file, "#Life 1.06\n", 1);
        for (int cell = 0; cell <= trial % 7; cell++) {
            long long x = random_start(&random, 1);
            append_format(&file, "%lld %lld\n", x, (long long)random_start(&random, 1));
        }
        viv_pattern *pattern = pattern_of_bytes(file);
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            assert_comes_back(pattern, formats[i], PLACE, false);
        }
        viv_pattern_free(pattern);
        free(file.data);
    }
}

/* Its text is many times the buffers on either side. */
TEST(a_large_soup_streams) {
    viv_random random = {.seed = 4};
    viv_bitmap cells = random_bitmap(&random, (viv_rect){-77, 5, 1500, 900});
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_bitmap(&pattern, &cells, NULL, &test_error));
    for (viv_format format = VIV_FORMAT_RLE; format <= VIV_FORMAT_MACROCELL; format++) {
        assert_comes_back(pattern, format, format == VIV_FORMAT_PLAINTEXT ? 0 : PLACE, format % 2);
    }
    viv_pattern_free(pattern);
    viv_bitmap_free(&cells);
}

static void assert_ending(const viv_soup *soup, viv_engine engine, const char *expected) {
    viv_universe *universe = NULL;
    viv_pattern *pattern = NULL;
    assert_ok(viv_universe_from_soup(&universe, soup, viv_rule_life(), (viv_grid){0},
                                     &(viv_universe_options){.engine = engine}, &test_error));
    assert_ok(viv_universe_snapshot(universe, &pattern, &test_error));
    assert_string_equal(viv_fitting_ending(pattern), expected);
    viv_pattern_free(pattern);
    viv_universe_free(universe);
}

/* HashLife shares the tiles that are alike. */
TEST(only_millions_of_shared_cells_need_macrocell) {
    assert_ending(&(viv_soup){1024, 1024, .density = 1}, VIV_ENGINE_HASH, "rle");
    assert_ending(&(viv_soup){4096, 4096, .density = 1}, VIV_ENGINE_HASH, "mc");
    assert_ending(&(viv_soup){4096, 4096, .density = 0.5}, VIV_ENGINE_DENSE, "rle");
}
