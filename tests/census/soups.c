/* The cells of a census's soups. */
#include "census/oracle.h"

#include "pattern/isometry.h"
#include "search/census/soups.h"

#include <stdio.h>
#include <stdlib.h>

/* Frees the pattern. */
static uint32_t checksum_of(viv_pattern *pattern) {
    viv_point *cells = NULL;
    size_t count = 0;
    viv_rect bounds = viv_pattern_bounds(pattern);
    assert_ok(viv_pattern_cells(&cells, &count, pattern, NULL, &test_error));
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum = 31 * sum + (uint32_t)(256 * (cells[i].y - bounds.y) + cells[i].x - bounds.x);
    }
    free(cells);
    viv_pattern_free(pattern);
    return sum;
}

static uint32_t checksum_in_census(viv_census census, viv_census_options options, uint64_t index) {
    viv_pattern *soup = NULL;
    assert_ok(viv_census_pattern(&soup, census, &options, index, &test_error));
    return checksum_of(soup);
}

static uint32_t checksum_alone(const char *symmetry, const char *id, uint64_t seed) {
    viv_pattern *soup = NULL;
    assert_ok(viv_symmetric_soup(&soup, symmetry, id, seed, &test_error));
    return checksum_of(soup);
}

/* The checksums are those of apgsearch 5.2's soup number 12. */
TEST(a_root_gives_catagolues_soups) {
    static const struct {
        const char *symmetry, *root;
        uint32_t checksum;
    } cases[] = {
        {"C1", "k_test", 0x72808af0},    {"C2_1", "k_test", 0xbfe2b482},
        {"C2_2", "k_test", 0xc2e92a25},  {"C2_2", "l_old", 0xad92f30d},
        {"C2_4", "k_test", 0xac3bef21},  {"C4_1", "k_test", 0xd274cb70},
        {"C4_4", "k_test", 0xdd7f1b6a},  {"D2_+1", "k_test", 0x86244294},
        {"D2_+2", "k_test", 0x8a30bb2e}, {"D2_x", "k_test", 0x1ebd82b0},
        {"D4_+1", "k_test", 0x9ede965c}, {"D4_+2", "k_test", 0x69e73afe},
        {"D4_+4", "k_test", 0x83f0bb0a}, {"D4_x1", "k_test", 0x354122a4},
        {"D4_x4", "k_test", 0x70a91426}, {"D8_1", "k_test", 0x435bc128},
        {"D8_4", "k_test", 0xa0914b76},  {"8x32", "k_test", 0x9807b6fc},
        {"4x64", "k_test", 0x78eade40},  {"2x128", "k_test", 0xaa048a5a},
        {"1x256", "k_test", 0x15c80b60},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        viv_census_options options = {.symmetry = cases[i].symmetry, .root = cases[i].root};
        char id[32];
        snprintf(id, sizeof id, "%s12", options.root);
        assert_int_equal(checksum_in_census((viv_census){13}, options, 12), cases[i].checksum);
        assert_int_equal(checksum_alone(options.symmetry, id, 0), cases[i].checksum);
    }
}

static unsigned symmetries_of(const viv_bitmap *cells) {
    viv_rect bounds = viv_bitmap_bounds(cells);
    unsigned found = 0;
    for (viv_symmetry symmetry = VIV_IDENTITY; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        viv_isometry map = viv_isometry_onto(bounds, symmetry, viv_corner_of(bounds));
        bool holds = true;
        for (int64_t i = 0; i < bounds.width * bounds.height; i++) {
            viv_point at = {bounds.x + i % bounds.width, bounds.y + i / bounds.width};
            viv_point to = viv_isometry_apply(map, at);
            holds &= viv_bitmap_get(cells, at.x, at.y) == viv_bitmap_get(cells, to.x, to.y);
        }
        found |= (unsigned)holds << symmetry;
    }
    return found;
}

TEST(a_seed_gives_soups_of_just_their_symmetry) {
    const viv_census census = {10, 5};
    viv_census_options options = {0};
    for (int i = 0; (options.symmetry = viv_soup_symmetry_name(i)) != NULL; i++) {
        viv_soups soups;
        assert_ok(viv_soups_start(&soups, census, &options, &test_error));
        for (uint64_t index = 0; index < census.soups; index++) {
            viv_bitmap cells;
            assert_ok(viv_soups_make(&soups, index, &cells, &test_error));
            unsigned by_shape = cells.area.height == 1 ? 1U << VIV_FLIP_Y : 0;
            assert_int_equal(symmetries_of(&cells), soups.symmetries | 1U | by_shape);
            assert_int_equal(
                checksum_in_census(census, options, index),
                checksum_alone(options.symmetry, NULL, viv_census_soup(census, index).seed));
        }
        viv_soups_free(&soups);
    }
}

TEST(soups_that_cannot_be_made_are_refused) {
    const viv_census census = {2, 1};
    const char *const given[] = {"o4096bo!", "no pattern"};
    viv_pattern *soup = NULL;
    assert_fails(viv_symmetric_soup(&soup, "D3", NULL, 1, &test_error), VIV_ERR_ARGUMENT, "'D3'");
    assert_fails(viv_census_pattern(&soup, census, NULL, 2, &test_error), VIV_ERR_ARGUMENT,
                 "no soup 2");
    viv_census_options options = {.given = given};
    assert_fails(viv_census_pattern(&soup, census, &options, 0, &test_error), VIV_ERR_LIMIT,
                 "4096");
    assert_fails(viv_census_pattern(&soup, census, &options, 1, &test_error), VIV_ERR_SYNTAX,
                 "soup 1");
    options.root = "k_";
    assert_fails(viv_census_pattern(&soup, census, &options, 0, &test_error), VIV_ERR_ARGUMENT,
                 "no root");
}
