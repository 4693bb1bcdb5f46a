#include "engine/auto/survey.h"

#include "base/number.h"
#include "engine/fingerprint.h"
#include "engine/sparse/tile.h"
#include "engine/universe.h"

static int64_t count_bands(viv_grid grid) {
    return viv_clamp(grid.height / VIV_WINDOW_SIDE / 2, 1, VIV_SURVEY_BANDS);
}

/* Whatever part of a row is read, the dense engine transposes all of it, 4096 cells at a time. */
double viv_survey_work(viv_grid grid) {
    const double transpose_work = 250, short_row_work = 20;
    double row =
        grid.width > 64 ? transpose_work * (double)viv_divide_up(grid.width, 4096) : short_row_work;
    return row * (double)(count_bands(grid) * viv_min(grid.height, VIV_WINDOW_SIDE));
}

/* The bands lie one in each of equal parts of the grid's height. */
static viv_rect place_band(viv_rect grid, int64_t band, int64_t bands, viv_random *random) {
    int64_t width = viv_min(grid.width, (int64_t)VIV_SURVEY_ACROSS * VIV_WINDOW_SIDE);
    int64_t height = viv_min(grid.height, VIV_WINDOW_SIDE);
    int64_t part = grid.height / bands;
    int64_t x = viv_random_between(random, 0, grid.width - width);
    int64_t y = band * part + viv_random_between(random, 0, part - height);
    return (viv_rect){grid.x + x, grid.y + y, width, height};
}

static void compare_band(viv_survey *survey, uint64_t *hashes, const viv_bitmap *cells,
                         double share) {
    for (size_t square = 0; square < cells->stride; square++) {
        uint64_t hash = 0;
        for (size_t y = 0; y < (size_t)cells->area.height; y++) {
            hash = viv_hash_word(hash, cells->words[y * cells->stride + square]);
        }
        survey->changed += hash != hashes[square] ? share : 0;
        survey->occupied += hash != 0 ? share : 0;
        hashes[square] = hash;
    }
}

viv_status viv_survey_take(viv_survey *survey, viv_universe *universe, uint64_t seed,
                           viv_error *error) {
    viv_rect grid = viv_grid_area(universe->grid);
    viv_random random = {.seed = seed};
    int64_t bands = count_bands(universe->grid);
    viv_bitmap cells;
    VIV_TRY(viv_bitmap_new(&cells, place_band(grid, 0, bands, &random), error));
    survey->changed = survey->occupied = 0;
    viv_status status = VIV_OK;
    for (int64_t band = 0; band < bands && status == VIV_OK; band++) {
        cells.area = place_band(grid, band, bands, &random);
        status = viv_universe_read(universe, &cells, error);
        compare_band(survey, survey->hashes[band], &cells,
                     1 / ((double)bands * (double)cells.stride));
    }
    viv_bitmap_free(&cells);
    return status;
}
