/* The dense engine keeps its cells in a lattice. On the plane that is a box, which is moved before
 * any cell can reach its walls.
 *
 * Nothing travels faster than one cell a generation, so a margin of n dead cells is good for n
 * generations. Only then are the live cells' true bounds found again. */
#include "base/budget.h"
#include "engine/bands.h"
#include "engine/dense/lattice.h"
#include "engine/engine.h"
#include "engine/planes/transfer.h"
#include "pattern/bits.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LEAST_MARGIN = 16,
    FRESH_MARGIN = 48,
    /* A fresh margin also has this fraction of the pattern's side, so that moves stay rare. */
    MARGIN_FRACTION = 64,
    CELLS_MOVED_IN_A_NANOSECOND = 10
};

typedef struct viv_dense {
    viv_engine_setup setup;
    viv_account account;
    viv_encoding encoding;
    viv_pool *pool;
    viv_dense_lattice *lattice; /* NULL on an empty plane */
    viv_rect area;              /* where the lattice lies */
    viv_rect loose_bounds;      /* on the plane, contains every cell not in state 0 */
    bool is_odd;
    uint64_t work;
} viv_dense;

static bool on_plane(const viv_dense *dense) {
    return dense->setup.grid.kind == VIV_GRID_PLANE;
}

static void drop_lattice(viv_dense *dense) {
    viv_dense_lattice_free(dense->lattice);
    viv_account_release(&dense->account, dense->account.used);
    dense->lattice = NULL;
    dense->area = dense->loose_bounds = (viv_rect){0};
}

static void close_engine(void *engine) {
    viv_pool_free(((viv_dense *)engine)->pool);
    drop_lattice(engine);
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_dense *dense = engine;
    viv_grid grid = setup->grid;
    const viv_universe_options *options = &setup->options;
    *dense = (viv_dense){*setup, viv_account_of(&options->limits), viv_encoding_of(&setup->rule),
                         .is_odd = setup->starts_odd};
    VIV_TRY(options->threads > 1 ? viv_pool_new(&dense->pool, options->threads, error) : VIV_OK);
    if (on_plane(dense)) {
        return VIV_OK;
    }
    char text[VIV_GRID_TEXT_SIZE];
    dense->area = (viv_rect){0, 0, grid.width, grid.height};
    VIV_TRY(viv_account_claim(&dense->account, viv_dense_lattice_bytes(setup, grid),
                              viv_grid_describe(grid, text), error));
    return viv_dense_lattice_new(&dense->lattice, setup, grid, error);
}

/* Moves both to the lattice's coordinates. Returns false if the part misses the lattice. */
static bool onto_lattice(const viv_dense *dense, viv_bitmap *bitmap, viv_rect *part) {
    *part = viv_rect_intersect(*part, dense->area);
    if (viv_rect_is_empty(*part)) {
        return false;
    }
    part->x -= dense->area.x;
    part->y -= dense->area.y;
    bitmap->area.x -= dense->area.x;
    bitmap->area.y -= dense->area.y;
    return true;
}

static bool is_filled(const viv_dense *dense, int plane) {
    return dense->lattice != NULL && viv_has_plane(dense->lattice->filled, plane);
}

static void read_plane(const viv_dense *dense, int plane, viv_bitmap *bitmap, viv_rect part) {
    viv_bitmap moved = *bitmap;
    if (!viv_rect_contains(dense->area, part)) {
        viv_bitmap_clear(bitmap);
    }
    if (onto_lattice(dense, &moved, &part)) {
        dense->lattice->access->read(dense->lattice->planes[plane], &moved, part);
    }
}

static viv_status read_cells(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    (void)error;
    read_plane(engine, ((const viv_dense *)engine)->encoding.live, bitmap, part);
    return VIV_OK;
}

static viv_status read_planes(void *engine, viv_plane_bitmaps *cells, viv_error *error) {
    (void)error;
    const viv_dense *dense = engine;
    for (int plane = 0; plane < dense->encoding.planes; plane++) {
        if (is_filled(dense, plane)) {
            read_plane(dense, plane, &cells->planes[plane], cells->planes[plane].area);
        }
    }
    return VIV_OK;
}

static viv_status read_states(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    return viv_read_through_planes(&((viv_dense *)engine)->encoding, read_planes, engine, states,
                                   part, error);
}

static void blit_plane(viv_dense *dense, int plane, viv_bitmap bitmap, viv_rect part,
                       viv_blit_mode mode) {
    if (onto_lattice(dense, &bitmap, &part)) {
        dense->lattice->filled |= (unsigned)(mode != VIV_BLIT_CLEAR) << plane;
        dense->lattice->access->blit(dense->lattice->planes[plane], &bitmap, part, mode);
    }
}

static viv_rect plane_bounds(const viv_dense *dense, int plane) {
    viv_rect bounds = dense->lattice ? dense->lattice->access->bounds(dense->lattice->planes[plane])
                                     : (viv_rect){0};
    if (!viv_rect_is_empty(bounds)) {
        bounds.x += dense->area.x;
        bounds.y += dense->area.y;
    }
    return bounds;
}

/* Gives the bounds of the cells that are not in state 0. */
static viv_rect extent(const viv_dense *dense) {
    return plane_bounds(dense, dense->encoding.occupied);
}

static viv_status measure_cells(void *engine, viv_measure *measure, viv_error *error) {
    (void)error;
    const viv_dense *dense = engine;
    const int live = dense->encoding.live;
    measure->bounds = plane_bounds(dense, live);
    measure->population = viv_count_from(
        dense->lattice ? dense->lattice->access->population(dense->lattice->planes[live]) : 0);
    return VIV_OK;
}

static viv_rect padded(viv_rect rect, int64_t x_margin, int64_t y_margin) {
    viv_rect plane = viv_grid_area((viv_grid){0});
    int64_t left = viv_max(rect.x - x_margin, plane.x);
    int64_t top = viv_max(rect.y - y_margin, plane.y);
    int64_t right = viv_min(rect.x + rect.width + x_margin, plane.x + plane.width);
    int64_t bottom = viv_min(rect.y + rect.height + y_margin, plane.y + plane.height);
    return (viv_rect){left, top, right - left, bottom - top};
}

static viv_rect with_fresh_margin(viv_rect live) {
    return padded(live, FRESH_MARGIN + live.width / MARGIN_FRACTION,
                  FRESH_MARGIN + live.height / MARGIN_FRACTION);
}

static int64_t margin(const viv_dense *dense) {
    viv_rect inner = dense->loose_bounds;
    viv_rect outer = dense->area;
    return viv_min(viv_min(inner.x - outer.x, outer.x + outer.width - (inner.x + inner.width)),
                   viv_min(inner.y - outer.y, outer.y + outer.height - (inner.y + inner.height)));
}

static viv_grid box_of(viv_rect area) {
    return (viv_grid){VIV_GRID_BOX, area.width, area.height};
}

/* This is one plane of an engine. */
typedef struct plane_of {
    viv_dense *dense;
    int plane;
} plane_of;

static viv_status read_band(void *source, viv_bitmap *band, viv_error *error) {
    (void)error;
    const plane_of *from = source;
    read_plane(from->dense, from->plane, band, band->area);
    return VIV_OK;
}

static viv_status write_band(void *sink, const viv_bitmap *band, viv_error *error) {
    (void)error;
    const plane_of *to = sink;
    blit_plane(to->dense, to->plane, *band, band->area, VIV_BLIT_SET);
    return VIV_OK;
}

static viv_status claim_box(viv_dense *dense, viv_rect live, viv_rect area, viv_error *error) {
    double bytes = viv_dense_lattice_bytes(&dense->setup, box_of(area));
    char what[96] = "";
    if (bytes > (double)viv_account_room(&dense->account)) {
        snprintf(what, sizeof what, "a pattern that spans %" PRId64 "x%" PRId64 " cells",
                 live.width, live.height);
    }
    return viv_account_claim(&dense->account, bytes, what, error);
}

/* Moves the cells to a new box around `live`. Nothing changes if that fails. */
static viv_status move_box(viv_dense *dense, viv_rect live, viv_error *error) {
    viv_dense moved = *dense;
    moved.area = with_fresh_margin(live);
    moved.lattice = NULL;
    uint64_t old_bytes = dense->account.used;
    VIV_TRY(claim_box(dense, live, moved.area, error));
    viv_status status =
        viv_dense_lattice_new(&moved.lattice, &dense->setup, box_of(moved.area), error);
    for (int plane = 0; plane < dense->encoding.planes && status == VIV_OK; plane++) {
        if (is_filled(dense, plane)) {
            status = viv_move_bands(dense->loose_bounds, read_band, &(plane_of){dense, plane},
                                    write_band, &(plane_of){&moved, plane},
                                    dense->setup.options.limits.cancel, error);
        }
    }
    if (status != VIV_OK) {
        viv_dense_lattice_free(moved.lattice);
        viv_account_release(&dense->account, dense->account.used - old_bytes);
        return status;
    }
    viv_dense_lattice_free(dense->lattice);
    viv_account_release(&dense->account, old_bytes);
    dense->lattice = moved.lattice;
    dense->area = moved.area;
    dense->work += (uint64_t)(viv_area_of(moved.area) / CELLS_MOVED_IN_A_NANOSECOND);
    return VIV_OK;
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    viv_dense *dense = engine;
    if (on_plane(dense) && !viv_rect_contains(dense->area, area)) {
        dense->loose_bounds = extent(dense);
        VIV_TRY(move_box(dense, viv_rect_join(dense->loose_bounds, area), error));
    }
    return VIV_OK;
}

static bool is_wasteful(viv_rect area, viv_rect live) {
    viv_rect enough = with_fresh_margin(live);
    return viv_area_of(area) > 2 * viv_area_of(enough);
}

/* Fits the box to the live cells and a margin, or frees it if there are none. */
static viv_status renew_margin(viv_dense *dense, viv_error *error) {
    dense->loose_bounds = extent(dense);
    if (viv_rect_is_empty(dense->loose_bounds)) {
        drop_lattice(dense);
        return VIV_OK;
    }
    if (margin(dense) < LEAST_MARGIN || is_wasteful(dense->area, dense->loose_bounds)) {
        VIV_TRY(move_box(dense, dense->loose_bounds, error));
    }
    if (margin(dense) == 0) {
        return VIV_FAIL_AT_THE_EDGE(error);
    }
    return VIV_OK;
}

static void step_lattice(viv_dense *dense, uint64_t generations) {
    viv_dense_lattice_step(dense->lattice, dense->is_odd, generations, dense->pool);
    uint64_t work =
        generations * viv_dense_generation_work(&dense->setup.rule, box_of(dense->area));
    dense->work += work;
    viv_rule_code_note_work(dense->setup.code, work / (uint64_t)dense->lattice->layout.slabs);
}

static uint64_t bytes_held(const void *engine) {
    return ((const viv_dense *)engine)->account.used;
}

static uint64_t work(const void *engine) {
    return ((const viv_dense *)engine)->work;
}

static uint64_t fingerprint(const void *engine) {
    const viv_dense_lattice *lattice = ((const viv_dense *)engine)->lattice;
    uint64_t sum = 0;
    for (unsigned left = lattice->encoding.stepped; left != 0; left &= left - 1) {
        sum = 3 * sum + lattice->access->fingerprint(lattice->planes[__builtin_ctz(left)]);
    }
    return sum;
}

static viv_status step_on_plane(viv_dense *dense, uint64_t *generations, viv_error *error) {
    if (viv_rect_is_empty(dense->loose_bounds) || margin(dense) < LEAST_MARGIN) {
        VIV_TRY(renew_margin(dense, error));
    }
    if (dense->lattice != NULL) {
        int64_t safe = margin(dense);
        int64_t whole_passes = safe < LEAST_MARGIN ? safe : safe - safe % LEAST_MARGIN;
        int64_t count = viv_min((int64_t)*generations, whole_passes);
        step_lattice(dense, (uint64_t)count);
        dense->loose_bounds = padded(dense->loose_bounds, count, count);
        *generations = (uint64_t)count;
    }
    return VIV_OK;
}

static viv_status step(void *engine, uint64_t *generations, viv_error *error) {
    viv_dense *dense = engine;
    if (on_plane(dense)) {
        VIV_TRY(step_on_plane(dense, generations, error));
    } else {
        step_lattice(dense, *generations);
    }
    dense->is_odd ^= *generations % 2 == 1;
    return VIV_OK;
}

/* Sets the cells that an edit touches to 0 in one plane. */
static void clear_touched(viv_dense *dense, int plane, viv_bitmap occupied, viv_rect part,
                          viv_blit_mode mode) {
    if (mode == VIV_BLIT_SET) {
        blit_plane(dense, plane, occupied, part, VIV_BLIT_SET);
    }
    blit_plane(dense, plane, occupied, part, VIV_BLIT_CLEAR);
}

static viv_status blit_planes(void *engine, const viv_plane_bitmaps *cells, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    viv_dense *dense = engine;
    const viv_bitmap *occupied = &cells->planes[dense->encoding.occupied];
    if (on_plane(dense) && mode != VIV_BLIT_CLEAR) {
        viv_rect arriving = viv_bitmap_bounds(occupied);
        VIV_TRY(reserve(dense, arriving, error));
        dense->loose_bounds = viv_rect_join(dense->loose_bounds, arriving);
    }
    for (int plane = 0; plane < dense->encoding.planes; plane++) {
        const viv_bitmap *own = &cells->planes[plane];
        bool adds = own->words != NULL && mode != VIV_BLIT_CLEAR;
        bool replaces = adds && (mode == VIV_BLIT_SET || own->words == occupied->words);
        if (!replaces && is_filled(dense, plane)) {
            clear_touched(dense, plane, *occupied, part, mode);
        }
        if (adds) {
            blit_plane(dense, plane, *own, part, mode);
        }
    }
    return VIV_OK;
}

static viv_status blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                       viv_error *error) {
    const viv_plane_bitmaps cells = viv_planes_of_bitmap(&((viv_dense *)engine)->encoding, bitmap);
    return blit_planes(engine, &cells, part, mode, error);
}

static viv_status blit_states(void *engine, const viv_states *states, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    return viv_blit_through_planes(&((viv_dense *)engine)->encoding, blit_planes, engine, states,
                                   part, mode, error);
}

static viv_rect loose_bounds(const void *engine) {
    return ((const viv_dense *)engine)->loose_bounds;
}

const viv_engine_table viv_dense_engine = {.kind = VIV_ENGINE_DENSE,
                                           .name = "dense",
                                           .families = VIV_PLANE_FAMILIES,
                                           .grids = 1U << VIV_GRID_PLANE | 1U << VIV_GRID_TORUS |
                                                    1U << VIV_GRID_BOX,
                                           .state_bytes = sizeof(viv_dense),
                                           .close = close_engine,
                                           .start = start,
                                           .reserve = reserve,
                                           .step = step,
                                           .work = work,
                                           .fingerprint = fingerprint,
                                           .bytes = bytes_held,
                                           .read = read_cells,
                                           .blit = blit,
                                           .read_states = read_states,
                                           .blit_states = blit_states,
                                           .loose_bounds = loose_bounds,
                                           .measure = measure_cells};
