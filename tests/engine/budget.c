/* A budget that universes and patterns share, and writing a universe that nearly fills it. */
#include "support/twins.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const viv_engine PLANE_ENGINES[] = {VIV_ENGINE_AUTO, VIV_ENGINE_DENSE, VIV_ENGINE_SPARSE,
                                           VIV_ENGINE_HASH};

static viv_universe *open_soup(viv_engine engine, viv_grid grid, viv_budget *budget) {
    viv_soup soup = {.width = 1111, .height = 999, .seed = 5, .density = 0.4};
    viv_universe *universe =
        life_soup(soup, grid, (viv_universe_options){engine, .limits.shared = budget});
    advance(universe, 37);
    return universe;
}

static char *rle_of(const viv_pattern *pattern) {
    char *text = NULL;
    assert_ok(viv_write_text(pattern, NULL, &text, NULL, &test_error));
    return text;
}

/* Writes the universe, and gives what that file holds as RLE, with its corner at the origin. */
static char *written_and_read(viv_universe *universe, viv_format format, viv_budget *budget,
                              viv_rect *bounds) {
    int file = memfd_create("pattern", 0);
    viv_write_options options = {.format = format, .limits.shared = budget};
    assert_ok(viv_universe_write_descriptor(universe, file, "pattern", &options, &test_error));
    lseek(file, 0, SEEK_SET);
    viv_pattern *read = NULL;
    viv_pattern *moved = NULL;
    assert_ok(viv_read_descriptor(&read, file, "pattern", NULL, &test_error));
    *bounds = viv_pattern_bounds(read);
    assert_ok(viv_pattern_derive(&moved, read, -bounds->x, -bounds->y, NULL, &test_error));
    char *text = rle_of(moved);
    viv_pattern_free(read);
    viv_pattern_free(moved);
    close(file);
    return text;
}

static void check_parts(viv_engine engine, viv_grid grid, viv_format format) {
    viv_budget budget = {.size = 64 << 20};
    viv_universe *universe = open_soup(engine, grid, &budget);
    viv_rect expected_bounds;
    char *expected = written_and_read(universe, format, &budget, &expected_bounds);
    viv_universe_free(universe);

    /* The first snapshot that fails makes HashLife drop its results. */
    universe = open_soup(engine, grid, &budget);
    viv_pattern *snapshot = NULL;
    budget.size = 1;
    assert_fails(viv_universe_snapshot(universe, &snapshot, &test_error), VIV_ERR_MEMORY, "budget");
    budget.size = budget.used + (100 << 10);
    assert_fails(viv_universe_snapshot(universe, &snapshot, &test_error), VIV_ERR_MEMORY, "budget");
    viv_rect bounds;
    char *found = written_and_read(universe, format, &budget, &bounds);
    assert_true(strcmp(found, expected) == 0);
    assert_rect_equal(bounds, expected_bounds);
    viv_universe_free(universe);
    assert_int_equal(budget.used, 0);
    free(found);
    free(expected);
}

TEST(a_universe_with_no_room_for_a_snapshot_is_written_in_parts) {
    static const viv_format formats[] = {VIV_FORMAT_RLE, VIV_FORMAT_PLAINTEXT, VIV_FORMAT_LIFE_105,
                                         VIV_FORMAT_LIFE_106, VIV_FORMAT_MACROCELL};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (size_t k = 0; k < COUNT_OF(PLANE_ENGINES); k++) {
            check_parts(PLANE_ENGINES[k], (viv_grid){0}, formats[i]);
        }
    }
    check_parts(VIV_ENGINE_AUTO, (viv_grid){VIV_GRID_TORUS, 1111, 999}, VIV_FORMAT_RLE);
    check_parts(VIV_ENGINE_AUTO, (viv_grid){VIV_GRID_BOX, 1200, 1000}, VIV_FORMAT_MACROCELL);
}

TEST(patterns_count_until_their_last_copy_is_freed) {
    for (size_t i = 0; i < COUNT_OF(PLANE_ENGINES); i++) {
        viv_budget budget = {.size = 64 << 20};
        viv_universe *universe = open_soup(PLANE_ENGINES[i], (viv_grid){0}, &budget);
        viv_pattern *snapshot = NULL;
        viv_pattern *copy = NULL;
        assert_true(budget.used > 1111 * 999 / 8);
        assert_ok(viv_universe_snapshot(universe, &snapshot, &test_error));
        assert_ok(viv_pattern_derive(&copy, snapshot, 1, 1, NULL, &test_error));
        viv_universe_free(universe);
        viv_pattern_free(snapshot);
        assert_in_range(budget.used, viv_pattern_bytes(copy), 2 * viv_pattern_bytes(copy));
        viv_pattern_free(copy);
        assert_int_equal(budget.used, 0);
    }
}

TEST(a_second_universe_gets_only_what_is_left) {
    viv_budget budget = {.size = 3 << 20};
    viv_universe_options options = {VIV_ENGINE_DENSE, .limits.shared = &budget};
    viv_grid grid = {VIV_GRID_TORUS, 4096, 4096};
    viv_universe *first = NULL;
    viv_universe *second = NULL;
    assert_ok(viv_universe_new(&first, viv_rule_life(), grid, &options, &test_error));
    assert_fails(viv_universe_new(&second, viv_rule_life(), grid, &options, &test_error),
                 VIV_ERR_MEMORY, "the memory budget is 3 MiB, which leaves");
    viv_universe_free(first);
    assert_ok(viv_universe_new(&second, viv_rule_life(), grid, &options, &test_error));
    viv_universe_free(second);
}

TEST(hashlife_gives_up_its_results_for_a_snapshot_and_goes_on) {
    viv_budget budget = {.size = 64 << 20};
    twins both = {open_soup(VIV_ENGINE_HASH, (viv_grid){0}, &budget),
                  open_soup(VIV_ENGINE_DENSE, (viv_grid){0}, NULL)};
    for (int round = 0; round < 3; round++) {
        budget.size = 64 << 20;
        advance(both.subject, 150);
        budget.size = budget.used;
        assert_twins_agree(both);
    }
    end_twins(both);
}
