#include "engine/states.h"

#include "pattern/bits.h"
#include "pattern/isometry.h"
#include "pattern/states.h"

enum {
    BAND_CELLS = 4 << 20
};

viv_status viv_move_state_bands(viv_rect area, viv_states_source *fill, void *source,
                                viv_states_sink *take, void *sink, const viv_cancel *cancel,
                                viv_error *error) {
    if (viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    int64_t rows = viv_max(BAND_CELLS / area.width, 1);
    rows = viv_min(rows > VIV_TILE_SIDE ? rows - rows % VIV_TILE_SIDE : rows, area.height);
    viv_states band;
    VIV_TRY(viv_states_new(&band, (viv_rect){0, 0, area.width, rows}, error));
    viv_status status = VIV_OK;
    for (int64_t done = 0; done < area.height && status == VIV_OK; done += rows) {
        band.area =
            (viv_rect){area.x, area.y + done, area.width, viv_min(rows, area.height - done)};
        status = viv_check_cancel(cancel, error);
        status = status == VIV_OK ? fill(source, &band, error) : status;
        status = status == VIV_OK ? take(sink, &band, error) : status;
    }
    viv_states_free(&band);
    return status;
}

typedef struct square_walk {
    const viv_pattern *pattern;
    viv_point origin;
    viv_states_sink *take;
    void *sink;
    const viv_cancel *cancel;
} square_walk;

static viv_status each_square(const square_walk *walk, viv_tree tree, viv_error *error) {
    if (tree.root == NULL) {
        return VIV_OK;
    }
    if (tree.root->level == VIV_TILE_LEVEL) {
        uint8_t cells[VIV_TILE_SIDE * VIV_TILE_SIDE];
        viv_states square = {viv_tree_bounds(tree), VIV_TILE_SIDE, cells};
        viv_pattern_read_states(walk->pattern, &square);
        square.area = viv_rect_moved(square.area, viv_point_negate(walk->origin));
        return walk->take(walk->sink, &square, error);
    }
    VIV_TRY(viv_check_cancel(walk->cancel, error));
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        VIV_TRY(each_square(walk, viv_tree_child(tree, quadrant), error));
    }
    return VIV_OK;
}

viv_status viv_each_square_of_states(const viv_pattern *pattern, viv_point origin,
                                     viv_states_sink *take, void *sink, const viv_cancel *cancel,
                                     viv_error *error) {
    const square_walk walk = {pattern, origin, take, sink, cancel};
    /* Without marks, the first plane has them all. */
    const bool has_marks = viv_rule_marks(viv_pattern_header(pattern)->rule) != VIV_NO_MARKS;
    for (int plane = 0; plane < (has_marks ? VIV_MOST_PLANES : 1); plane++) {
        VIV_TRY(each_square(&walk, viv_pattern_tree(pattern)[plane], error));
    }
    return VIV_OK;
}

/* This is a read or a blit of a bitmap, on an engine that has only states. */
typedef struct transfer {
    const viv_backend *backend;
    viv_bitmap bitmap;
    bool has_marks;
    viv_blit_mode mode;
} transfer;

static viv_status read_band(void *context, viv_states *band, viv_error *error) {
    const viv_backend *backend = ((transfer *)context)->backend;
    return backend->table->read_states(backend->engine, band, band->area, error);
}

static viv_status keep_live_cells(void *context, const viv_states *band, viv_error *error) {
    (void)error;
    transfer *self = context;
    viv_plane_from_states(&self->bitmap, band, band->area, 0, self->has_marks);
    return VIV_OK;
}

static viv_status spread_bitmap(void *context, viv_states *band, viv_error *error) {
    (void)error;
    viv_states_clear(band);
    viv_states_add_plane(band, &((transfer *)context)->bitmap, band->area, 0, false);
    return VIV_OK;
}

static viv_status blit_band(void *context, const viv_states *band, viv_error *error) {
    const transfer *self = context;
    return self->backend->table->blit_states(self->backend->engine, band, band->area, self->mode,
                                             error);
}

viv_status viv_backend_read(const viv_backend *backend, viv_rule rule, viv_bitmap *bitmap,
                            viv_rect part, viv_error *error) {
    if (backend->table->read != NULL) {
        return backend->table->read(backend->engine, bitmap, part, error);
    }
    transfer job = {backend, *bitmap, viv_rule_marks(rule) != VIV_NO_MARKS};
    return viv_move_state_bands(part, read_band, &job, keep_live_cells, &job, NULL, error);
}

viv_status viv_backend_blit(const viv_backend *backend, const viv_bitmap *bitmap, viv_rect part,
                            viv_blit_mode mode, viv_error *error) {
    if (backend->table->blit != NULL) {
        return backend->table->blit(backend->engine, bitmap, part, mode, error);
    }
    transfer job = {backend, *bitmap, .mode = mode};
    return viv_move_state_bands(part, spread_bitmap, &job, blit_band, &job, NULL, error);
}

viv_status viv_backend_read_states(const viv_backend *backend, viv_states *states, viv_rect part,
                                   viv_error *error) {
    if (backend->table->read_states != NULL) {
        return backend->table->read_states(backend->engine, states, part, error);
    }
    viv_bitmap bits;
    VIV_TRY(viv_bitmap_new(&bits, part, error));
    viv_status status = backend->table->read(backend->engine, &bits, part, error);
    viv_states_clear(&(viv_states){part, states->stride, viv_state_at(states, part.x, part.y)});
    viv_states_add_plane(states, &bits, part, 0, false);
    viv_bitmap_free(&bits);
    return status;
}

viv_status viv_backend_blit_states(const viv_backend *backend, const viv_states *states,
                                   viv_rect part, viv_blit_mode mode, viv_error *error) {
    if (backend->table->blit_states != NULL) {
        return backend->table->blit_states(backend->engine, states, part, mode, error);
    }
    viv_bitmap bits;
    VIV_TRY(viv_bitmap_new(&bits, part, error));
    viv_plane_from_states(&bits, states, part, 0, false);
    viv_status status = backend->table->blit(backend->engine, &bits, part, mode, error);
    viv_bitmap_free(&bits);
    return status;
}
