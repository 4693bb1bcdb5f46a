/* The pattern algebra, against the same operations done cell by cell. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRIALS = 150
};

static const viv_rect FIELD = {-330, -330, 661, 661};

static viv_pattern *read_text(const char *text) {
    viv_pattern *pattern = NULL;
    assert_ok(viv_read_text(&pattern, text, strlen(text), "test", NULL, &test_error));
    return pattern;
}

static viv_pattern *random_pattern(viv_random *random) {
    viv_bitmap cells = random_bitmap(random, random_rect(random, (viv_rect){-80, -80, 150, 150}));
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_bitmap(&pattern, &cells, NULL, &test_error));
    viv_bitmap_free(&cells);
    return pattern;
}

static viv_bitmap field_of(const viv_pattern *pattern) {
    viv_bitmap cells = dead_bitmap(FIELD);
    assert_true(viv_rect_contains(FIELD, viv_pattern_bounds(pattern)));
    viv_pattern_read(pattern, &cells);
    return cells;
}

/* Frees both. */
static void assert_pattern_is(viv_pattern *pattern, viv_bitmap *expected) {
    viv_bitmap found = field_of(pattern);
    assert_cells_equal(&found, expected, "algebra");
    assert_int_equal(viv_pattern_population(pattern).low, viv_bitmap_population(expected));
    assert_rect_equal(viv_pattern_bounds(pattern), viv_bitmap_bounds(expected));
    viv_bitmap_free(&found);
    viv_bitmap_free(expected);
    viv_pattern_free(pattern);
}

static bool are_equal(const viv_pattern *first, const viv_pattern *second) {
    bool equal = false;
    assert_ok(viv_pattern_equal(&equal, first, second, NULL, &test_error));
    return equal;
}

static uint64_t hash_of(const viv_pattern *pattern) {
    uint64_t hash = 0;
    assert_ok(viv_pattern_hash(&hash, pattern, NULL, &test_error));
    return hash;
}

TEST(set_operations_agree_with_those_on_words) {
    viv_random random = {.seed = 1};
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_operation operation = (viv_operation)(trial % 4);
        viv_pattern *first = random_pattern(&random);
        viv_pattern *second = trial % 7 == 0 ? first : random_pattern(&random);
        viv_pattern *combined = NULL;
        viv_bitmap a = field_of(first);
        viv_bitmap b = field_of(second);
        for (size_t i = 0; i < a.stride * (size_t)FIELD.height; i++) {
            uint64_t results[] = {a.words[i] | b.words[i], a.words[i] & b.words[i],
                                  a.words[i] & ~b.words[i], a.words[i] ^ b.words[i]};
            a.words[i] = results[operation];
        }
        assert_ok(viv_pattern_combine(&combined, first, second, operation, NULL, &test_error));
        viv_pattern_free(second != first ? second : NULL);
        viv_pattern_free(first);
        assert_pattern_is(combined, &a);
        viv_bitmap_free(&b);
    }
}

TEST(symmetries_and_crops_take_each_cell_where_they_should) {
    viv_random random = {.seed = 2};
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_pattern *pattern = random_pattern(&random);
        viv_rect area = random_rect(&random, (viv_rect){-80, -80, 150, 150});
        viv_bitmap turned = dead_bitmap(FIELD);
        viv_bitmap inside = dead_bitmap(FIELD);
        viv_point *cells = NULL;
        size_t count = 0;
        assert_ok(viv_pattern_cells(&cells, &count, pattern, NULL, &test_error));
        assert_int_equal(count, viv_pattern_population(pattern).low);
        for (size_t i = 0; i < count; i++) {
            int64_t x = cells[i].x;
            int64_t y = cells[i].y;
            viv_point to[] = {{x, y}, {-x, y}, {x, -y}, {-x, -y},
                              {y, x}, {-y, x}, {y, -x}, {-y, -x}};
            viv_bitmap_set(&turned, to[trial % 8].x, to[trial % 8].y, true);
            viv_bitmap_set(&inside, x, y, viv_rect_contains(area, (viv_rect){x, y, 1, 1}));
        }
        viv_pattern *result = NULL;
        assert_ok(
            viv_pattern_transform(&result, pattern, (viv_symmetry)(trial % 8), NULL, &test_error));
        assert_pattern_is(result, &turned);
        assert_ok(viv_pattern_crop(&result, pattern, area, NULL, &test_error));
        assert_pattern_is(result, &inside);
        free(cells);
        viv_pattern_free(pattern);
    }
}

TEST(a_torus_turns_as_a_whole) {
    viv_pattern *corner = read_text("#CXRLE Pos=-5,-2\nx = 2, y = 1, rule = B3/S23:T10,4\n2o!");
    viv_pattern *turned = NULL;
    assert_ok(viv_pattern_transform(&turned, corner, VIV_ROTATE_90, NULL, &test_error));
    assert_int_equal(viv_pattern_header(turned)->grid.width, 4);
    assert_rect_equal(viv_pattern_bounds(turned), (viv_rect){1, -5, 1, 2});
    viv_pattern_free(turned);
    assert_fails(viv_pattern_move(&turned, corner, -1, 0, &test_error), VIV_ERR_ARGUMENT, "torus");
    viv_pattern_free(corner);
}

TEST(equality_and_hashes_go_by_cells_and_not_by_nodes) {
    viv_random random = {.seed = 3};
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_pattern *pattern = random_pattern(&random);
        viv_pattern *others[3] = {NULL};
        viv_point *cells = NULL;
        size_t count = 0;
        assert_ok(viv_pattern_cells(&cells, &count, pattern, NULL, &test_error));
        assert_ok(viv_pattern_from_cells(&others[0], cells, count, NULL, NULL, &test_error));
        assert_ok(viv_pattern_move(&others[1], others[0], INT64_C(1) << 60, -77, &test_error));
        assert_true(are_equal(pattern, others[0]));
        assert_int_equal(hash_of(pattern), hash_of(others[1]));
        if (count > 100) {
            assert_false(are_equal(pattern, others[1]));
            size_t last_of_run = count / 2;
            while (cells[last_of_run + 1].x == cells[last_of_run].x + 1) {
                last_of_run++;
            }
            cells[last_of_run].x++;
            assert_ok(viv_pattern_from_cells(&others[2], cells, count, NULL, NULL, &test_error));
            assert_false(are_equal(pattern, others[2]));
            assert_int_not_equal(hash_of(pattern), hash_of(others[2]));
        }
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            viv_pattern_free(others[i]);
        }
        free(cells);
        viv_pattern_free(pattern);
    }
}

TEST(matching_finds_every_copy) {
    viv_random random = {.seed = 4};
    viv_pattern *live = read_text("#CXRLE Pos=3,-2\nx = 2, y = 2\nbo$2o!");
    viv_pattern *dead = read_text("#CXRLE Pos=3,-2\nx = 3, y = 1\nobo!");
    for (int trial = 0; trial < 10; trial++) {
        viv_pattern *pattern = random_pattern(&random);
        viv_bitmap cells = field_of(pattern);
        viv_bitmap expected = dead_bitmap(FIELD);
        for (int64_t y = -300; y < 300; y++) {
            for (int64_t x = -300; x < 300; x++) {
                bool fits = viv_bitmap_get(&cells, x + 1, y) && viv_bitmap_get(&cells, x, y + 1) &&
                            viv_bitmap_get(&cells, x + 1, y + 1) && !viv_bitmap_get(&cells, x, y) &&
                            !viv_bitmap_get(&cells, x + 2, y);
                viv_bitmap_set(&expected, x - 3, y + 2, fits);
            }
        }
        viv_pattern *places = NULL;
        assert_ok(viv_pattern_match(&places, pattern, live, dead, NULL, &test_error));
        assert_pattern_is(places, &expected);
        viv_bitmap_free(&cells);
        viv_pattern_free(pattern);
    }
    viv_pattern_free(live);
    viv_pattern_free(dead);
}

/* Gives a few cells, which may lie several tiles apart. */
static viv_pattern *scattered_cells(viv_random *random, viv_point *cells, size_t count) {
    const uint64_t spread = 2 + viv_random_next(random) % 140;
    for (size_t i = 0; i < count; i++) {
        cells[i] = (viv_point){(int64_t)(viv_random_next(random) % spread) - 70,
                               (int64_t)(viv_random_next(random) % spread) - 70};
    }
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_cells(&pattern, cells, count, NULL, NULL, &test_error));
    return pattern;
}

static void combine_with_moved(viv_pattern **result, viv_operation operation,
                               const viv_pattern *pattern, int64_t dx, int64_t dy) {
    viv_pattern *before = *result;
    viv_pattern *moved = NULL;
    assert_ok(viv_pattern_move(&moved, pattern, dx, dy, &test_error));
    assert_ok(viv_pattern_combine(result, before != NULL ? before : moved, moved, operation, NULL,
                                  &test_error));
    viv_pattern_free(moved);
    viv_pattern_free(before);
}

TEST(matching_and_convolving_agree_with_set_operations) {
    viv_random random = {.seed = 14};
    int with_matches = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        viv_point live_cells[3];
        viv_point dead_cells[COUNT_OF(live_cells)];
        viv_pattern *live = scattered_cells(&random, live_cells, COUNT_OF(live_cells));
        viv_pattern *dead = scattered_cells(&random, dead_cells, COUNT_OF(dead_cells));
        viv_pattern *pattern = random_pattern(&random);
        viv_pattern *places = NULL;
        viv_pattern *copies = NULL;
        for (size_t i = 0; i < COUNT_OF(live_cells); i++) {
            viv_point on = live_cells[i];
            combine_with_moved(&copies, VIV_UNION, pattern, on.x, on.y);
            combine_with_moved(&places, VIV_INTERSECTION, pattern, -on.x, -on.y);
            combine_with_moved(&places, VIV_DIFFERENCE, pattern, -dead_cells[i].x,
                               -dead_cells[i].y);
        }
        with_matches += viv_pattern_population(places).low > 0;
        viv_pattern *found = NULL;
        viv_bitmap expected = field_of(places);
        assert_ok(viv_pattern_match(&found, pattern, live, dead, NULL, &test_error));
        assert_pattern_is(found, &expected);
        expected = field_of(copies);
        assert_ok(viv_pattern_convolve(&found, live, pattern, NULL, &test_error));
        assert_pattern_is(found, &expected);
        viv_pattern *all[] = {live, dead, pattern, places, copies};
        for (size_t i = 0; i < COUNT_OF(all); i++) {
            viv_pattern_free(all[i]);
        }
    }
    assert_true(with_matches > TRIALS / 10);
}

/* A glider in every 8x8 square of one that is 2^level cells wide. */
static viv_pattern *glider_field(int level) {
    char text[2048] = "[M2]\n.*$..*$***$\n";
    for (int i = 4; i <= level; i++) {
        snprintf(text + strlen(text), 64, "%d %d %d %d %d\n", i, i - 3, i - 3, i - 3, i - 3);
    }
    return read_text(text);
}

TEST(shared_nodes_stay_shared) {
    const viv_limits small = {.memory = 4 << 20};
    viv_pattern *glider = read_text("bo$2bo$3o!");
    viv_pattern *field = glider_field(62);
    viv_pattern *made[7] = {NULL};
    assert_ok(viv_pattern_transform(&made[0], field, VIV_ROTATE_90, &small, &test_error));
    assert_ok(viv_pattern_transform(&made[1], made[0], VIV_ROTATE_270, &small, &test_error));
    assert_true(are_equal(made[1], field));
    assert_int_equal(hash_of(made[1]), hash_of(field));
    assert_ok(viv_pattern_move(&made[2], field, (INT64_C(1) << 60) + 4, 1001, &test_error));
    assert_ok(viv_pattern_combine(&made[3], field, made[2], VIV_UNION, &small, &test_error));
    assert_int_equal(viv_pattern_population(made[3]).high, UINT64_C(10) << (118 - 64));
    assert_ok(viv_pattern_combine(&made[4], made[3], made[2], VIV_XOR, &small, &test_error));
    assert_true(are_equal(made[4], field));
    assert_ok(viv_pattern_match(&made[5], field, glider, NULL, &small, &test_error));
    assert_int_equal(viv_pattern_population(made[5]).high, UINT64_C(1) << (118 - 64));
    viv_rect area = {-1003, 5, INT64_C(8) << 30, INT64_C(8) << 20};
    assert_ok(viv_pattern_crop(&made[6], field, area, &small, &test_error));
    assert_int_equal(viv_pattern_population(made[6]).low, UINT64_C(5) << 50);
    viv_point *cells = NULL;
    size_t count = 0;
    assert_fails(viv_pattern_cells(&cells, &count, field, NULL, &test_error), VIV_ERR_MEMORY,
                 "list");
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        viv_pattern_free(made[i]);
    }
    viv_pattern_free(field);
    viv_pattern_free(glider);
}

TEST(the_corners_of_the_plane_can_be_joined) {
    const int64_t far = VIV_MAX_COORDINATE;
    viv_pattern *corner = NULL;
    viv_pattern *opposite = NULL;
    viv_pattern *both = NULL;
    assert_ok(viv_pattern_from_cells(&corner, &(viv_point){far, -far}, 1, NULL, NULL, &test_error));
    assert_ok(viv_pattern_transform(&opposite, corner, VIV_ROTATE_180, NULL, &test_error));
    assert_ok(viv_pattern_combine(&both, corner, opposite, VIV_UNION, NULL, &test_error));
    assert_rect_equal(viv_pattern_bounds(both), (viv_rect){-far, -far, INT64_MAX, INT64_MAX});
    viv_pattern_free(corner);
    viv_pattern_free(opposite);
    viv_pattern_free(both);
}
