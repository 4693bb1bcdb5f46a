#include "scene/player/edit.h"

#include "base/error.h"
#include "base/number.h"
#include "base/random.h"
#include "engine/bands.h"
#include "engine/states.h"
#include "pattern/bits.h"
#include "pattern/isometry.h"
#include "pattern/states.h"
#include "scene/hexagon.h"
#include "scene/player/rule_change.h"
#include "scene/rule_and_grid.h"

#include <inttypes.h>
#include <math.h>

static const double LARGEST_AREA = 0x1p32;
/* A line along the edges of hexagons must always take the same side. */
static const double TIE_BREAK = 1e-6;
static const uint64_t GLIDER[] = {2, 4, 7};
enum {
    GLIDER_SPACING = 5
};

/* An edit by hand is worth keeping. A paste is kept whole, even among running cells. */
static void note_drawing(timeline *time, bool is_paste) {
    time->document->is_drawn_on = true;
    recovery_edited(time->document->recovery, is_paste || !time->pace->running, time->pace->now);
}

/* An edit has its cells as bits, or else as states. */
typedef struct edit_cells {
    const viv_bitmap *bits;
    const viv_states *states;
} edit_cells;

static viv_status blit_moved(viv_universe *universe, edit_cells cells, viv_point by,
                             viv_blit_mode mode, viv_error *error) {
    if (cells.bits != NULL) {
        viv_bitmap moved = *cells.bits;
        moved.area = viv_rect_moved(moved.area, by);
        return viv_universe_blit(universe, &moved, mode, error);
    }
    viv_states moved = *cells.states;
    moved.area = viv_rect_moved(moved.area, by);
    return viv_universe_blit_states(universe, &moved, mode, error);
}

/* On a torus or tube, the cells wrap round the edges. */
static viv_status blit(timeline *time, edit_cells cells, viv_blit_mode mode, bool is_paste,
                       viv_error *error) {
    viv_grid grid = time->document->grid;
    int across = grid_wraps_straight(grid) && viv_grid_has_width(grid);
    int down = grid_wraps_straight(grid) && viv_grid_has_height(grid);
    note_drawing(time, is_paste);
    timeline_note_edit(time);
    for (int dy = -down; dy <= down; dy++) {
        for (int dx = -across; dx <= across; dx++) {
            viv_point by = {dx * grid.width, dy * grid.height};
            VIV_TRY(blit_moved(time->document->universe, cells, by, mode, error));
        }
    }
    return VIV_OK;
}

static viv_status draw_bits(timeline *time, const viv_bitmap *bits, int state, viv_error *error) {
    if (state <= 1) {
        return blit(time, (edit_cells){bits}, state == 1 ? VIV_BLIT_OR : VIV_BLIT_CLEAR, false,
                    error);
    }
    viv_states states;
    VIV_TRY(viv_states_new(&states, bits->area, error));
    viv_states_add_plane(&states, bits, bits->area, 0, false);
    for (size_t i = 0; i < states.stride * (size_t)states.area.height; i++) {
        states.cells[i] = (uint8_t)(states.cells[i] * state);
    }
    viv_status status = blit(time, (edit_cells){.states = &states}, VIV_BLIT_OR, false, error);
    viv_states_free(&states);
    return status;
}

viv_status edit_line(timeline *time, const camera *view, viv_rect from, viv_rect to, int state,
                     viv_error *error) {
    /* The view may have jumped far since the last point. */
    viv_rect area = viv_rect_intersect(viv_rect_join(from, to), camera_area(view));
    area = viv_rect_intersect(area, viv_grid_area(time->document->grid));
    int64_t length = viv_max(imaxabs(to.x - from.x), imaxabs(to.y - from.y));
    if (view->level > 0 || length / 4 > view->width + view->height || viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    viv_bitmap line;
    VIV_TRY(viv_bitmap_new(&line, area, error));
    if (view->hexagonal) { /* A step to the north-east or south-west would leave a gap. */
        length = viv_max(length, imaxabs((to.x - from.x) - (to.y - from.y)));
    }
    for (int64_t i = 0; i <= length; i++) {
        double along = length > 0 ? (double)i / (double)length : 0;
        double x = along * (double)(to.x - from.x);
        double y = along * (double)(to.y - from.y);
        viv_rect cell = view->hexagonal ? hexagon_at(x - y / 2 + 0.5 + TIE_BREAK, y + 0.5)
                                        : (viv_rect){llround(x), llround(y), 1, 1};
        viv_bitmap_set(&line, from.x + cell.x, from.y + cell.y, true);
    }
    viv_status status = draw_bits(time, &line, state, error);
    viv_bitmap_free(&line);
    return status;
}

viv_status edit_put_glider(timeline *time, viv_rect cell, viv_error *error) {
    uint64_t rows[] = {GLIDER[0], GLIDER[1], GLIDER[2]};
    if (!viv_rect_contains(viv_grid_area(time->document->grid), cell)) {
        return VIV_OK;
    }
    VIV_TRY(timeline_begin_edit(time, error));
    return blit(time, (edit_cells){&(viv_bitmap){{cell.x - 1, cell.y - 1, 3, 3}, 1, rows}},
                VIV_BLIT_SET, false, error);
}

typedef struct pasting {
    const viv_pattern *pattern;
    viv_point from_area; /* from a pasted cell back to the pattern's */
} pasting;

static viv_status read_pasted_band(void *source, viv_states *band, viv_error *error) {
    (void)error;
    const pasting *paste = source;
    viv_pattern_read_states(
        paste->pattern,
        &(viv_states){viv_rect_moved(band->area, paste->from_area), band->stride, band->cells});
    return VIV_OK;
}

static viv_status paste_band(void *time, const viv_states *band, viv_error *error) {
    return blit(time, (edit_cells){.states = band}, VIV_BLIT_OR, true, error);
}

viv_status edit_paste(timeline *time, const viv_pattern *pattern, viv_rect area, viv_error *error) {
    viv_rect extent = viv_pattern_extent(pattern);
    VIV_TRY(timeline_begin_edit(time, error));
    if (viv_pattern_has_states(pattern) &&
        !rule_change_loses_states(pattern, time->document->rule)) {
        pasting paste = {pattern, {extent.x - area.x, extent.y - area.y}};
        return viv_move_state_bands(area, read_pasted_band, &paste, paste_band, time, NULL, error);
    }
    viv_bitmap cells;
    VIV_TRY(viv_bitmap_new(&cells, extent, error));
    viv_pattern_read(pattern, &cells);
    cells.area = area;
    viv_status status = blit(time, (edit_cells){&cells}, VIV_BLIT_OR, true, error);
    viv_bitmap_free(&cells);
    return status;
}

typedef struct filling {
    viv_rect area;
    bool with_gliders;
    viv_soup soup; /* A density of 0 erases the area. */
} filling;

static viv_status fill_band(void *source, viv_bitmap *band, viv_error *error) {
    (void)error;
    const filling *fill = source;
    viv_rect area = fill->area;
    viv_bitmap in_soup = *band;
    in_soup.area.x = viv_soup_area(&fill->soup).x;
    in_soup.area.y = viv_soup_area(&fill->soup).y + (band->area.y - area.y);
    viv_soup_read(&fill->soup, &in_soup);
    for (int64_t row = band->area.y - area.y;
         fill->with_gliders && row < band->area.y - area.y + band->area.height; row++) {
        int64_t within = row % GLIDER_SPACING - 1;
        bool whole = row < area.height - area.height % GLIDER_SPACING;
        uint64_t cells = whole && within >= 0 && within < 3 ? GLIDER[within] << 1 : 0;
        for (int64_t x = 0; cells != 0 && x < area.width - area.width % GLIDER_SPACING; x++) {
            viv_bitmap_set(band, area.x + x, area.y + row, cells >> x % GLIDER_SPACING & 1);
        }
    }
    return VIV_OK;
}

static viv_status set_band(void *universe, const viv_bitmap *band, viv_error *error) {
    return viv_universe_blit(universe, band, VIV_BLIT_SET, error);
}

static viv_status begin_filling(timeline *time, viv_rect area, viv_error *error) {
    return viv_area_of(area) <= LARGEST_AREA
               ? timeline_begin_edit(time, error)
               : VIV_FAIL(error, VIV_ERR_LIMIT, "That is over 2^32 cells; zoom in, or select less");
}

static viv_status apply(timeline *time, filling fill, viv_error *error) {
    timeline_note_edit(time);
    return viv_move_bands(fill.area, fill_band, &fill, set_band, time->document->universe,
                          time->document->limits.cancel, error);
}

viv_status edit_fill(timeline *time, viv_rect in_view, bool with_gliders, uint64_t *seed,
                     viv_error *error) {
    viv_grid grid = time->document->grid;
    viv_rect area = grid_area_cut_to(grid, in_view);
    VIV_TRY(viv_grid_is_finite(grid) ? timeline_clear(time, grid, true, error)
                                     : begin_filling(time, area, error));
    recovery_replaced(time->document->recovery);
    *seed = viv_random_at(*seed, 0);
    viv_soup soup = {area.width, area.height, *seed,
                     with_gliders ? 0 : rule_soup_density(time->document->rule)};
    return apply(time, (filling){area, with_gliders, soup}, error);
}

viv_status edit_erase(timeline *time, viv_rect area, viv_error *error) {
    document *cells = time->document;
    if (viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    viv_rect bounds;
    VIV_TRY(document_bounds(cells, &bounds, error));
    if (viv_rect_contains(area, bounds)) {
        return timeline_clear(time, cells->grid, false, error);
    }
    area = viv_rect_intersect(area, bounds);
    VIV_TRY(begin_filling(time, area, error));
    note_drawing(time, false);
    return apply(time, (filling){area, .soup = {.width = area.width, .height = area.height}},
                 error);
}

viv_status edit_change_rule(timeline *time, viv_rule rule, viv_grid grid, bool *lost_states,
                            viv_error *error) {
    viv_pattern *before = NULL;
    viv_pattern *after = NULL;
    if (viv_rule_equal(rule, time->document->rule) && viv_grid_equal(grid, time->document->grid)) {
        return VIV_OK;
    }
    VIV_TRY(timeline_snapshot(time, &before, error));
    bool is_drawing = recovery_version(time->document->recovery) != 0;
    *lost_states = rule_change_loses_states(before, rule);
    viv_status status = rule_change_apply(&after, before, rule, grid, error);
    status = status == VIV_OK ? timeline_replace(time, after, true, error) : status;
    if (status == VIV_OK && is_drawing) {
        note_drawing(time, false);
    }
    viv_pattern_free(before);
    viv_pattern_free(after);
    return status;
}
