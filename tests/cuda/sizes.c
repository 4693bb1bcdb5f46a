/* Sizes that only the cuda engine's layout makes special. */
#include "cuda/fixture.h"
#include "support/reference.h"

/* B1357/S02468 is the parity of the 3x3 block, so every cell in reach changes the result. */
static const viv_rule parity = {0xaa, 0x155};

static void assert_holds(viv_universe *universe, const viv_bitmap *expected) {
    viv_bitmap found = dead_bitmap(expected->area);
    assert_ok(viv_universe_read(universe, &found, &test_error));
    assert_cells_equal(&found, expected, "on the GPU");
    viv_bitmap_free(&found);
}

static void assert_measures(viv_universe *universe, const viv_bitmap *expected) {
    viv_measure measure;
    assert_ok(viv_universe_measure(universe, &measure, &test_error));
    assert_int_equal(measure.population.low, viv_bitmap_population(expected));
    assert_rect_equal(measure.bounds, viv_bitmap_bounds(expected));
}

/* A universe's first slice is one generation, so spend it before the cells go in. */
static void step_whole_passes(viv_universe *universe, viv_bitmap *cells, viv_rule rule, bool wraps,
                              uint64_t generations) {
    assert_ok(viv_universe_step(universe, 1, VIV_NO_DEADLINE, &test_error));
    assert_ok(viv_universe_blit(universe, cells, VIV_BLIT_SET, &test_error));
    assert_ok(viv_universe_step(universe, generations, VIV_NO_DEADLINE, &test_error));
    reference_step(cells, rule, wraps, generations);
}

static void check_grid(viv_random *random, viv_rule rule, viv_grid grid) {
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, rule, grid));
    viv_bitmap cells = random_bitmap(random, viv_grid_area(grid));
    step_whole_passes(universe, &cells, rule, grid.kind == VIV_GRID_TORUS, 32);
    assert_holds(universe, &cells);
    assert_measures(universe, &cells);
    viv_bitmap_free(&cells);
    viv_universe_free(universe);
}

static void check_size(viv_random *random, int64_t width, int64_t height, bool life) {
    viv_rule rule = life ? viv_rule_life() : parity;
    check_grid(random, rule, (viv_grid){VIV_GRID_TORUS, width, height});
    check_grid(random, rule, (viv_grid){VIV_GRID_BOX, width, height});
}

/* Three strips by three tiles, where the middle one's halo just does or doesn't leave the grid. */
TEST_ON_FAKE_GPU(edges_at_and_inside_a_halo) {
    static const int64_t past[][2] = {{0, 0}, {1, 1}, {14, 16}, {16, 14}, {15, 15}, {16, 16}};
    viv_random random = {.seed = 1};
    for (size_t i = 0; i < COUNT_OF(past); i++) {
        check_size(&random, 448 + past[i][0], 960 + past[i][1], false);
    }
    check_size(&random, 449 + 224, 961 + 16, true);
}

/* On more processors, the same grid is cut into shorter tiles: of 480, 224 and 96 rows. */
TEST_ON_FAKE_GPU(each_height_of_tile) {
    static const struct {
        int processors;
        int64_t height;
    } cases[] = {{1, 1920}, {2, 448},  {3, 449},  {3, 463}, {3, 464},
                 {99, 192}, {99, 193}, {99, 207}, {99, 208}};
    viv_random random = {.seed = 4};
    fake_count.life_passes = fake_count.rule_rows = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fake_fault.processors = cases[i].processors;
        check_size(&random, 470, cases[i].height, true);
        check_size(&random, 470, cases[i].height, false);
    }
    assert_int_equal(fake_count.life_passes, 07);
    assert_int_equal(fake_count.rule_rows, 8 | 4);
}

TEST_ON_FAKE_GPU(grids_about_as_small_as_their_border) {
    viv_random random = {.seed = 2};
    for (int64_t side = 1; side <= 33; side++) {
        check_size(&random, side, 34 - side, false);
        check_size(&random, 207 + side, 79 + side, false);
    }
}

TEST_ON_FAKE_GPU(a_transfer_of_several_windows_each_way) {
    viv_random random = {.seed = 3};
    viv_grid grid = {VIV_GRID_BOX, 4096 * 224 + 1000, 41};
    viv_rect area = viv_grid_area(grid);
    viv_universe *universe = NULL;
    assert_ok(new_on_gpu(&universe, viv_rule_life(), grid));
    viv_bitmap expected = dead_bitmap(area);
    viv_bitmap cells =
        random_bitmap(&random, (viv_rect){area.x + 301, area.y + 1, area.width - 333, 39});
    assert_ok(viv_universe_blit(universe, &cells, VIV_BLIT_OR, &test_error));
    viv_bitmap_blit(&expected, &cells, VIV_BLIT_OR);
    assert_holds(universe, &expected);
    assert_measures(universe, &expected);
    viv_bitmap_free(&cells);
    viv_bitmap_free(&expected);
    viv_universe_free(universe);
}

/* The fake touches only the memory and the tiles at the bottom right. The first grid has 4096
 * strips, so an offset that lost its high bits would put cells a power of two of rows higher. */
TEST_ON_FAKE_GPU(far_corners_of_huge_grids) {
    static const int64_t sizes[][2] = {
        {917504, 559680}, {VIV_MAX_GRID_SIDE, 50}, {50, VIV_MAX_GRID_SIDE}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fake_fault = (fake_faults){.memory = (size_t)1 << 38, .most_tiles = 2};
        viv_grid grid = {VIV_GRID_BOX, sizes[i][0], sizes[i][1]};
        viv_rect area = viv_grid_area(grid);
        viv_universe *universe = NULL;
        assert_ok(new_on_gpu(&universe, parity, grid));
        viv_bitmap cells =
            dead_bitmap((viv_rect){area.x + area.width - 50, area.y + area.height - 50, 50, 50});
        viv_bitmap_set(&cells, cells.area.x + 45, cells.area.y + 42, true);
        step_whole_passes(universe, &cells, parity, false, 20);
        assert_holds(universe, &cells);
        viv_bitmap_clear(&cells);
        for (int64_t top = cells.area.y, up = 64; up < area.height; up *= 2) {
            cells.area.y = top - up;
            assert_holds(universe, &cells);
        }
        viv_bitmap_free(&cells);
        viv_universe_free(universe);
    }
}

TEST_ON_FAKE_GPU(a_cell_takes_under_two_and_a_half_bits) {
    static const int64_t sizes[][2] = {{65536, 65536}, {5003, 4999}, {1000000, 3000}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        viv_grid grid = {VIV_GRID_TORUS, sizes[i][0], sizes[i][1]};
        uint64_t allowed = (uint64_t)(grid.width * grid.height) * 5 / 16 + 32000000;
        viv_universe_options options = {.engine = VIV_ENGINE_CUDA, .limits.memory = allowed};
        viv_universe *universe = NULL;
        assert_ok(viv_universe_new(&universe, viv_rule_life(), grid, &options, &test_error));
        assert_in_range(fake_count.bytes, (uint64_t)(grid.width * grid.height) / 4, allowed);
        viv_universe_free(universe);
    }
}
