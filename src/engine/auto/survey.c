#include "engine/auto/survey.h"

#include "base/number.h"
#include "engine/fingerprint.h"
#include "engine/sparse/tile.h"
#include "engine/universe.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#include <string.h>

static int64_t count_bands(viv_grid grid) {
    return viv_clamp(grid.height / VIV_WINDOW_SIDE / 2, 1, VIV_SURVEY_BANDS);
}

/* Whatever part of a row is read, the dense engine transposes all of it, 4096 cells at a time. */
double viv_survey_work(const viv_compiled_rule *rule, viv_grid grid) {
    const double transpose_work = 250, short_row_work = 20;
    double row =
        grid.width > 64 ? transpose_work * (double)viv_divide_up(grid.width, 4096) : short_row_work;
    return row * viv_encoding_of(rule).planes *
           (double)(count_bands(grid) * viv_min(grid.height, VIV_WINDOW_SIDE));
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

/* These two hash each square of a band. The hashes start at 0, and those of empty squares stay so.
 */
static viv_status hash_cells(viv_universe *universe, viv_rect band, uint64_t *hashes,
                             viv_error *error) {
    viv_bitmap cells;
    VIV_TRY(viv_bitmap_new(&cells, band, error));
    viv_status status = viv_universe_read(universe, &cells, error);
    for (int64_t y = band.y; y < band.y + band.height; y++) {
        const uint64_t *row = viv_bitmap_row(&cells, y);
        for (size_t square = 0; square < cells.stride; square++) {
            hashes[square] = viv_hash_word(hashes[square], row[square]);
        }
    }
    viv_bitmap_free(&cells);
    return status;
}

static viv_status hash_states(viv_universe *universe, viv_rect band, uint64_t *hashes,
                              viv_error *error) {
    viv_states cells;
    VIV_TRY(viv_states_new(&cells, band, error));
    viv_status status = viv_universe_read_states(universe, &cells, error);
    for (int64_t y = band.y; y < band.y + band.height; y++) {
        for (int64_t x = 0; x < band.width; x += 8) {
            uint64_t eight = 0;
            memcpy(&eight, viv_state_at(&cells, band.x + x, y), (size_t)viv_min(8, band.width - x));
            hashes[x / VIV_WINDOW_SIDE] = viv_hash_word(hashes[x / VIV_WINDOW_SIDE], eight);
        }
    }
    viv_states_free(&cells);
    return status;
}

viv_status viv_survey_take(viv_survey *survey, viv_universe *universe, uint64_t seed,
                           viv_error *error) {
    viv_rect grid = viv_grid_area(universe->grid);
    viv_random random = {.seed = seed};
    int64_t bands = count_bands(universe->grid);
    bool has_states = viv_rule_states(viv_universe_header(universe).rule) > 2;
    survey->changed = survey->occupied = 0;
    for (int64_t band = 0; band < bands; band++) {
        viv_rect area = place_band(grid, band, bands, &random);
        int64_t squares = viv_divide_up(area.width, VIV_WINDOW_SIDE);
        double share = 1 / (double)(bands * squares);
        uint64_t hashes[VIV_SURVEY_ACROSS] = {0};
        VIV_TRY((has_states ? hash_states : hash_cells)(universe, area, hashes, error));
        for (int64_t square = 0; square < squares; square++) {
            survey->changed += hashes[square] != survey->hashes[band][square] ? share : 0;
            survey->occupied += hashes[square] != 0 ? share : 0;
        }
        memcpy(survey->hashes[band], hashes, sizeof hashes);
    }
    return VIV_OK;
}
