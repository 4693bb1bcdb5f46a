/* A tube or strip runs as a torus or box, which is replaced before any cell can reach its ends.
 *
 * Nothing travels faster than one cell a generation, so a gap of n dead cells at both ends is good
 * for n generations. Only then are the live cells' bounds found again. */
#include "engine/joined/joined.h"
#include "engine/universe.h"
#include "pattern/isometry.h"
#include "pattern/states.h"
#include "pattern/tree.h"
#include "rule/grid.h"

#include <inttypes.h>

typedef struct endless {
    const viv_engine_table *table; /* the inner engine's */
    viv_engine_setup setup;
    viv_universe *inner; /* NULL until the first cells are announced */
    viv_rect window;     /* the cells that it holds */
    viv_point shift;     /* from its coordinates to the grid's */
    uint64_t now, last_edit;
    int64_t good_for; /* generations until the cells may reach an end */
} endless;

/* A span is a rectangle's extent along the endless side. */
typedef struct span {
    int64_t start, length;
} span;

static span span_of(const endless *self, viv_rect rect) {
    return self->setup.grid.width == 0 ? (span){rect.x, rect.width} : (span){rect.y, rect.height};
}

static int64_t gap_around(const endless *self, viv_rect cells) {
    span inside = span_of(self, cells);
    span outside = span_of(self, self->window);
    return viv_rect_is_empty(cells)
               ? INT64_MAX
               : viv_min(inside.start - outside.start,
                         outside.start + outside.length - (inside.start + inside.length));
}

/* Empty space costs the sparse and hash engines nothing, and a GPU engine is slow to open. `auto`
 * gets ever more room as the cells age, so that it can skip far ahead once they have settled. */
static int64_t fresh_gap(const endless *self, int64_t length) {
    const viv_engine_table *table = self->table;
    int64_t gap = table->open_gpu != NULL ? 512 + length / 4 : 64 + length / 16;
    if (table->kind == VIV_ENGINE_AUTO) {
        gap = viv_max(gap, (int64_t)((self->now - self->last_edit) / 8));
    } else if (table->save != NULL) {
        gap = VIV_MAX_GRID_SIDE;
    }
    return viv_min(gap, (VIV_MAX_GRID_SIDE - length) / 2);
}

static viv_status refuse_length(viv_error *error) {
    return VIV_FAIL(error, VIV_ERR_LIMIT,
                    "on a tube or strip the live cells must span less than %" PRId64 " cells",
                    VIV_MAX_GRID_SIDE);
}

static viv_rect window_around(const endless *self, viv_rect cells) {
    span along = span_of(self, cells);
    int64_t gap = fresh_gap(self, along.length);
    int64_t first = viv_max(along.start - gap, -VIV_MAX_COORDINATE);
    int64_t length = viv_min(along.start + along.length + gap, VIV_MAX_COORDINATE + 1) - first;
    viv_rect grid = viv_grid_area(self->setup.grid);
    return self->setup.grid.width == 0 ? (viv_rect){first, grid.y, length, grid.height}
                                       : (viv_rect){grid.x, first, grid.width, length};
}

/* Opens an engine around `area`. The pattern, if there is one, lies `from` off its true place.
 * Nothing changes if that fails. */
static viv_status open_window(endless *self, viv_rect area, const viv_pattern *pattern,
                              viv_point from, viv_error *error) {
    if (span_of(self, area).length >= VIV_MAX_GRID_SIDE) {
        return refuse_length(error);
    }
    viv_rect window = window_around(self, area);
    viv_engine_setup setup = self->setup;
    setup.grid = (viv_grid){setup.grid.kind == VIV_GRID_TUBE ? VIV_GRID_TORUS : VIV_GRID_BOX,
                            window.width, window.height};
    setup.starts_odd ^= self->now % 2 == 1;
    uint64_t *expected = &setup.options.expected_generations;
    *expected -= *expected < self->now ? *expected : self->now;
    viv_point shift =
        viv_point_subtract(viv_corner_of(window), viv_corner_of(viv_grid_area(setup.grid)));
    viv_header header = {setup.rule.source, setup.grid};

    viv_pattern *moved = NULL;
    if (pattern != NULL) {
        VIV_TRY(viv_pattern_derive(&moved, pattern, from.x - shift.x, from.y - shift.y, &header,
                                   error));
    }
    viv_first_cells cells = {moved, .announced = viv_rect_moved(area, viv_point_negate(shift))};
    viv_backend backend;
    viv_universe *inner = NULL;
    viv_status status = viv_open_joined(&backend, self->table, &setup, error);
    if (status == VIV_OK) {
        status = viv_universe_start(&inner, backend, &header, cells, &setup.options, error);
    }
    viv_pattern_free(moved);
    if (status != VIV_OK) {
        char text[VIV_GRID_TEXT_SIZE];
        viv_error_prefix(error, "for the cells on %s", viv_grid_describe(self->setup.grid, text));
        return status;
    }
    viv_universe_free(self->inner);
    self->inner = inner;
    self->window = window;
    self->shift = shift;
    self->good_for = 0;
    return VIV_OK;
}

static viv_status measure(void *engine, viv_measure *measure, viv_error *error) {
    const endless *self = engine;
    VIV_TRY(viv_universe_measure(self->inner, measure, error));
    if (!viv_rect_is_empty(measure->bounds)) {
        measure->bounds = viv_rect_moved(measure->bounds, self->shift);
    }
    return VIV_OK;
}

/* Moves the cells to a window that also holds `more`. */
static viv_status move_window(endless *self, viv_rect more, viv_error *error) {
    viv_pattern *cells = NULL;
    VIV_TRY(viv_universe_snapshot(self->inner, &cells, error));
    viv_rect live = viv_rect_moved(viv_pattern_extent(cells), self->shift);
    viv_status status = open_window(self, viv_rect_join(live, more),
                                    viv_rect_is_empty(live) ? NULL : cells, self->shift, error);
    viv_pattern_free(cells);
    return status;
}

static viv_status load(void *engine, const viv_pattern *pattern, viv_error *error) {
    return open_window(engine, viv_pattern_extent(pattern), pattern, (viv_point){0}, error);
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    endless *self = engine;
    return self->inner == NULL ? open_window(self, area, NULL, (viv_point){0}, error)
           : viv_rect_contains(self->window, area) ? VIV_OK
                                                   : move_window(self, area, error);
}

/* Finds how long the window is good for, after replacing it if it is too tight or too loose. */
static viv_status renew_gap(endless *self, viv_error *error) {
    viv_measure cells;
    VIV_TRY(measure(self, &cells, error));
    int64_t length = span_of(self, cells.bounds).length;
    int64_t fresh = fresh_gap(self, length);
    bool is_tight = gap_around(self, cells.bounds) <= fresh / 4;
    /* Marks stay behind the live cells, so their window never shrinks. */
    bool is_loose = viv_rule_marks(self->setup.rule.source) == VIV_NO_MARKS &&
                    span_of(self, self->window).length > 2 * (length + 2 * fresh);
    if (length > 0 && (is_tight || is_loose)) {
        /* Without room for a new window, the old one serves for as long as it can. */
        viv_status status = move_window(self, (viv_rect){0}, error);
        VIV_TRY(status == VIV_ERR_MEMORY && gap_around(self, cells.bounds) > 0 ? VIV_OK : status);
    }
    self->good_for = gap_around(self, cells.bounds);
    return self->good_for > 0             ? VIV_OK
           : fresh_gap(self, length) == 0 ? refuse_length(error)
                                          : VIV_FAIL_AT_THE_EDGE(error);
}

static viv_status step_until(void *engine, uint64_t *generations, double deadline,
                             viv_error *error) {
    endless *self = engine;
    const uint64_t asked = *generations;
    for (*generations = 0; *generations < asked;) {
        VIV_TRY(self->good_for == 0 ? renew_gap(self, error) : VIV_OK);
        uint64_t before = self->inner->generation;
        int64_t wanted = viv_min((int64_t)(asked - *generations), self->good_for);
        viv_status status = viv_universe_step(self->inner, (uint64_t)wanted, deadline, error);
        uint64_t done = self->inner->generation - before;
        self->good_for -= (int64_t)done;
        self->now += done;
        *generations += done;
        if (status != VIV_OK || (deadline != VIV_NO_DEADLINE && viv_now() >= deadline)) {
            return status;
        }
    }
    return VIV_OK;
}

static viv_bitmap for_inner(const endless *self, const viv_bitmap *bitmap) {
    return (viv_bitmap){viv_rect_moved(bitmap->area, viv_point_negate(self->shift)), bitmap->stride,
                        bitmap->words};
}

static bool misses_window(const endless *self, viv_rect area) {
    return viv_rect_is_empty(viv_rect_intersect(area, self->window));
}

static viv_status read_cells(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    const endless *self = engine;
    if (misses_window(self, part)) {
        viv_bitmap_clear(bitmap);
        return VIV_OK;
    }
    viv_bitmap moved = for_inner(self, bitmap);
    return viv_universe_read(self->inner, &moved, error);
}

static viv_status expect_cells(endless *self, viv_rect arriving, viv_error *error) {
    VIV_TRY(reserve(self, arriving, error));
    self->good_for = viv_min(self->good_for, gap_around(self, arriving));
    return VIV_OK;
}

static viv_status blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error) {
    endless *self = engine;
    self->last_edit = self->now;
    if (mode != VIV_BLIT_CLEAR) {
        VIV_TRY(expect_cells(self, viv_rect_intersect(viv_bitmap_bounds(bitmap), part), error));
    }
    viv_bitmap moved = for_inner(self, bitmap);
    return misses_window(self, part) ? VIV_OK : viv_universe_blit(self->inner, &moved, mode, error);
}

static viv_states states_for_inner(const endless *self, const viv_states *states) {
    return (viv_states){viv_rect_moved(states->area, viv_point_negate(self->shift)), states->stride,
                        states->cells};
}

static viv_status read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    const endless *self = engine;
    if (misses_window(self, part)) {
        viv_states_clear(states);
        return VIV_OK;
    }
    viv_states moved = states_for_inner(self, states);
    return viv_universe_read_states(self->inner, &moved, error);
}

static viv_status blit_states(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    endless *self = engine;
    self->last_edit = self->now;
    VIV_TRY(mode != VIV_BLIT_CLEAR ? expect_cells(self, part, error) : VIV_OK);
    viv_states moved = states_for_inner(self, states);
    return misses_window(self, part) ? VIV_OK
                                     : viv_universe_blit_states(self->inner, &moved, mode, error);
}

static viv_status save(void *engine, const viv_rect *area, const viv_header *header,
                       viv_pattern **pattern, viv_error *error) {
    const endless *self = engine;
    viv_rect part = viv_rect_intersect(area != NULL ? *area : self->window, self->window);
    if (viv_rect_is_empty(part)) {
        return viv_pattern_from_tree(pattern, (viv_tree){0}, header, error);
    }
    part = viv_rect_moved(part, viv_point_negate(self->shift));
    viv_pattern *cells = NULL;
    VIV_TRY(viv_universe_copy(self->inner, area != NULL ? &part : NULL, &cells, error));
    viv_status status =
        viv_pattern_derive(pattern, cells, self->shift.x, self->shift.y, header, error);
    viv_pattern_free(cells);
    return status;
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    (void)error;
    ((endless *)engine)->setup = *setup;
    return VIV_OK;
}

static void close_engine(void *engine) {
    viv_universe_free(((endless *)engine)->inner);
}

static void drop_caches(void *engine) {
    viv_universe_drop_caches(((endless *)engine)->inner);
}

static viv_rect loose_bounds(const void *engine) {
    return ((const endless *)engine)->window;
}

static viv_engine current(const void *engine) {
    return viv_universe_engine(((const endless *)engine)->inner);
}

static const char *device_name(const void *engine) {
    return viv_universe_device(((const endless *)engine)->inner);
}

static const viv_error *notice(const void *engine) {
    const viv_backend *inner = &((const endless *)engine)->inner->backend;
    return inner->table->notice != NULL ? inner->table->notice(inner->engine) : NULL;
}

static const viv_engine_table ENDLESS_ENGINE = {.state_bytes = sizeof(endless),
                                                .start = start,
                                                .close = close_engine,
                                                .gpu_name = device_name,
                                                .current = current,
                                                .notice = notice,
                                                .reserve = reserve,
                                                .step_until = step_until,
                                                .load = load,
                                                .save = save,
                                                .drop_caches = drop_caches,
                                                .read = read_cells,
                                                .blit = blit,
                                                .read_states = read_states,
                                                .blit_states = blit_states,
                                                .loose_bounds = loose_bounds,
                                                .measure = measure};

viv_status viv_open_endless(viv_backend *backend, const viv_engine_table *table,
                            const viv_engine_setup *setup, viv_error *error) {
    VIV_TRY(viv_backend_open(backend, &ENDLESS_ENGINE, setup, error));
    ((endless *)backend->engine)->table = table;
    return VIV_OK;
}
