/* The pattern value, and the builder that makes it. */
#include "pattern/builder.h"
#include "support/support.h"

#include <string.h>

static const viv_rect AROUND = {-150, -100, 300, 200};
static const int64_t EDGE = VIV_MAX_COORDINATE;

static void assert_holds(const viv_pattern *pattern, const viv_bitmap *cells, viv_random *random) {
    assert_int_equal(viv_pattern_population(pattern).low, viv_bitmap_population(cells));
    assert_rect_equal(viv_pattern_bounds(pattern), viv_bitmap_bounds(cells));
    viv_bitmap part = random_bitmap(random, random_rect(random, cells->area));
    viv_pattern_read(pattern, &part);
    assert_cells_equal(&part, cells, "pattern");
    viv_bitmap_free(&part);
}

static viv_pattern *solid(viv_rect area, const viv_header *header) {
    viv_bitmap cells = dead_bitmap(area);
    viv_pattern *pattern = NULL;
    memset(cells.words, 0xff, cells.stride * (size_t)area.height * sizeof *cells.words);
    assert_ok(viv_pattern_from_bitmap(&pattern, &cells, header, &test_error));
    viv_bitmap_free(&cells);
    return pattern;
}

TEST(a_moved_copy_outlives_its_source) {
    viv_random random = {.seed = 1};
    for (int trial = 0; trial < 50; trial++) {
        viv_bitmap cells = random_bitmap(&random, random_rect(&random, AROUND));
        viv_pattern *pattern = NULL;
        viv_pattern *moved = NULL;
        int64_t dx = viv_random_between(&random, -EDGE / 2, EDGE / 2);
        assert_ok(viv_pattern_from_bitmap(&pattern, &cells, NULL, &test_error));
        assert_holds(pattern, &cells, &random);
        assert_ok(viv_pattern_derive(&moved, pattern, dx, -trial, NULL, &test_error));
        viv_pattern_free(pattern);
        cells.area.x += dx;
        cells.area.y -= trial;
        assert_holds(moved, &cells, &random);
        viv_pattern_free(moved);
        viv_bitmap_free(&cells);
    }
}

static void add_random_piece(viv_builder *builder, viv_bitmap *all, viv_random *random) {
    viv_rect area = random_rect(random, AROUND);
    uint64_t kind = viv_random_next(random) % 3;
    area.width = kind == 0 ? 64 : area.width;
    area.height = kind == 2 ? area.height : 1;
    viv_bitmap piece = random_bitmap(random, area);
    if (kind == 0) {
        assert_ok(viv_builder_add_word(builder, area.x, area.y, piece.words[0], &test_error));
    } else if (kind == 1) {
        memset(piece.words, 0xff, piece.stride * sizeof *piece.words);
        assert_ok(viv_builder_add_run(builder, area.x, area.y, area.width, &test_error));
    } else {
        assert_ok(viv_builder_add_bitmap(builder, &piece, &test_error));
    }
    viv_bitmap_blit(all, &piece, VIV_BLIT_OR);
    viv_bitmap_free(&piece);
}

TEST(a_builder_takes_cells_in_any_order) {
    viv_random random = {.seed = 2};
    for (int trial = 0; trial < 50; trial++) {
        viv_bitmap all = dead_bitmap((viv_rect){-160, -110, 400, 230});
        viv_builder builder;
        viv_builder_start(&builder, trial * 7 - 170, trial % 2 ? EDGE : -trial, NULL);
        for (int piece = 0; piece < trial % 10; piece++) {
            add_random_piece(&builder, &all, &random);
        }
        viv_pattern *pattern = NULL;
        assert_ok(viv_builder_finish(&builder, NULL, &pattern, &test_error));
        assert_true(viv_builder_is_empty(&builder));
        assert_holds(pattern, &all, &random);
        viv_pattern_free(pattern);
        viv_bitmap_free(&all);
    }
}

TEST(a_builder_keeps_to_its_limits) {
    viv_cancel cancel = {0};
    viv_builder builder;
    viv_builder_start(&builder, 0, 0, &(viv_limits){.memory = 20000, .cancel = &cancel});
    assert_fails(viv_builder_add_run(&builder, 0, 0, EDGE, &test_error), VIV_ERR_MEMORY, "budget");
    assert_fails(viv_builder_add_run(&builder, EDGE, 0, 2, &test_error), VIV_ERR_LIMIT, "2^62");
    assert_fails(viv_builder_add_word(&builder, EDGE, 0, 2, &test_error), VIV_ERR_LIMIT, "2^62");
    assert_ok(viv_builder_add_run(&builder, 0, 0, 1000, &test_error));
    assert_fails(viv_builder_add_run(&builder, 0, 64, 1000, &test_error), VIV_ERR_MEMORY, "budget");
    viv_cancel_request(&cancel);
    assert_fails(viv_builder_add_word(&builder, -1, -1, 1, &test_error), VIV_ERR_CANCELLED, "");
    viv_builder_discard(&builder);
}

static viv_status list_tiles(void *bounds, const viv_band *band, viv_error *error) {
    for (size_t i = 0; i < band->count; i++) {
        viv_tree tile = {(viv_node *)band->tiles[i].leaf, (uint64_t)band->tiles[i].x,
                         (uint64_t)band->y};
        viv_rect *next = bounds;
        while (!viv_rect_is_empty(*next)) {
            next++;
        }
        *next = viv_tree_bounds(tile);
    }
    return VIV_OK;
}

TEST(the_corners_of_the_plane_come_in_reading_order) {
    const viv_rect corners[] = {
        {-EDGE, -EDGE, 1, 1}, {EDGE, -EDGE, 1, 1}, {-EDGE, EDGE, 1, 1}, {EDGE, EDGE, 1, 1}};
    viv_builder builder;
    viv_builder_start(&builder, EDGE, -EDGE, NULL);
    for (int i = 3; i >= 0; i--) {
        assert_ok(viv_builder_add_word(&builder, corners[i].x, corners[i].y, 1, &test_error));
    }
    viv_pattern *pattern = NULL;
    viv_pattern *moved = NULL;
    viv_rect found[5] = {0};
    assert_ok(viv_builder_finish(&builder, NULL, &pattern, &test_error));
    assert_rect_equal(viv_pattern_bounds(pattern), viv_grid_area((viv_grid){0}));
    assert_int_equal(viv_pattern_tree(pattern)->root->tiles, 4);
    assert_ok(viv_pattern_each_band(pattern, NULL, list_tiles, found, &test_error));
    assert_memory_equal(found, corners, sizeof corners);
    assert_fails(viv_pattern_derive(&moved, pattern, 0, 1, NULL, &test_error), VIV_ERR_LIMIT,
                 "2^62");
    assert_fails(viv_pattern_derive(&moved, pattern, INT64_MIN, 0, NULL, &test_error),
                 VIV_ERR_LIMIT, "2^62");
    viv_pattern_free(pattern);
}

TEST(a_header_is_copied_and_checked) {
    char name[] = "block";
    viv_header header = {.rule = viv_rule_life(), .generation = VIV_MAX_GENERATION, .name = name};
    viv_pattern *pattern = solid((viv_rect){0, 0, 2, 2}, &header);
    viv_pattern *none = NULL;
    name[0] = 'c';
    assert_string_equal(viv_pattern_header(pattern)->name, "block");
    assert_string_equal(viv_pattern_header(pattern)->comments, "");
    header.generation++;
    assert_fails(viv_pattern_derive(&none, pattern, 0, 0, &header, &test_error), VIV_ERR_LIMIT,
                 "generations");
    header = (viv_header){.rule.birth = 600};
    assert_fails(viv_pattern_derive(&none, pattern, 0, 0, &header, &test_error), VIV_ERR_ARGUMENT,
                 "8 neighbours");
    header = (viv_header){.grid = {VIV_GRID_BOX, 2, 2}};
    assert_fails(viv_pattern_derive(&none, pattern, 0, 0, &header, &test_error), VIV_ERR_ARGUMENT,
                 "reaches outside");
    assert_null(none);
    viv_pattern_free(pattern);
}

TEST(a_new_grid_centres_what_is_not_placed_on_it) {
    static const struct {
        bool placed;
        viv_grid grid;
        viv_rect expected;
    } cases[] = {
        {false, {VIV_GRID_TORUS, 40, 40}, {-2, -2, 5, 4}},
        {true, {VIV_GRID_TORUS, 40, 40}, {10, 3, 5, 4}},
        {true, {VIV_GRID_BOX, 5, 4}, {-2, -2, 5, 4}},
        {false, {VIV_GRID_PLANE, 0, 0}, {10, 3, 5, 4}},
    };
    viv_rule seeds = {.birth = 1 << 2};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        viv_pattern *pattern =
            solid((viv_rect){10, 3, 5, 4}, &(viv_header){.placed = cases[i].placed});
        viv_pattern *moved = NULL;
        assert_fails(viv_pattern_on_grid(&moved, pattern, seeds, (viv_grid){VIV_GRID_BOX, 4, 9},
                                         &test_error),
                     VIV_ERR_ARGUMENT, "5x4, which does not fit a 4x9 box");
        assert_ok(viv_pattern_on_grid(&moved, pattern, seeds, cases[i].grid, &test_error));
        assert_rect_equal(viv_pattern_bounds(moved), cases[i].expected);
        assert_true(viv_rule_equal(viv_pattern_header(moved)->rule, seeds));
        viv_pattern_free(moved);
        viv_pattern_free(pattern);
    }
}
