#include "format/writer.h"

#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#define MOST_BYTES (UINT64_C(1) << 35)

enum {
    MOST_TILES = 1 << 26,
    /* Writing gives up after this many parts have not fitted. A pattern that repeats itself can
     * have countless parts, each of which needs nearly all of its nodes. */
    MOST_REFUSED_PARTS = 1 << 13
};

viv_status viv_writer_try_part(viv_writer *writer, viv_rect area, bool can_split,
                               viv_pattern **part) {
    *part = NULL;
    viv_status status = writer->cells->crop(writer->cells->context, area, part, writer->error);
    bool goes_on =
        status == VIV_ERR_MEMORY && can_split && ++writer->refused_parts < MOST_REFUSED_PARTS;
    return goes_on ? VIV_OK : status;
}

/* Takes a pattern that holds the cells of `rows`, which is as wide as the bounding box. */
typedef viv_status strip_visitor(void *context, const viv_pattern *strip, viv_rect rows);

/* Visits the upper and the lower half of the rows, each in as few strips as fit. */
static viv_status visit_halves(viv_writer *writer, viv_rect rows, strip_visitor *visit,
                               void *context) {
    int64_t upper = rows.height / 2;
    upper = rows.height > VIV_TILE_SIDE ? viv_round_up(upper, VIV_TILE_SIDE) : upper;
    const viv_rect halves[2] = {{rows.x, rows.y, rows.width, upper},
                                {rows.x, rows.y + upper, rows.width, rows.height - upper}};
    for (const viv_rect *half = halves + (upper == 0); half < halves + 2; half++) {
        viv_pattern *strip = NULL;
        VIV_TRY(viv_writer_try_part(writer, *half, half->height > 1, &strip));
        viv_status status = strip != NULL ? visit(context, strip, *half)
                                          : visit_halves(writer, *half, visit, context);
        viv_pattern_free(strip);
        VIV_TRY(status);
    }
    return VIV_OK;
}

static viv_status each_strip(viv_writer *writer, strip_visitor *visit, void *context) {
    if (viv_rect_is_empty(writer->bounds)) {
        return VIV_OK;
    }
    return writer->cells->whole != NULL ? visit(context, writer->cells->whole, writer->bounds)
                                        : visit_halves(writer, writer->bounds, visit, context);
}

typedef struct band_walk {
    viv_writer *writer;
    viv_band_visitor *visit;
    void *context;
} band_walk;

static viv_status visit_bands(void *context, const viv_pattern *strip, viv_rect rows) {
    (void)rows;
    const band_walk *walk = context;
    return viv_pattern_each_band(strip, &walk->writer->sink.limits, walk->visit, walk->context,
                                 walk->writer->error);
}

viv_status viv_writer_each_band(viv_writer *writer, viv_band_visitor *visit, void *context) {
    return each_strip(writer, visit_bands, &(band_walk){writer, visit, context});
}

typedef struct row_walk {
    viv_writer *writer;
    viv_row_visitor *visit;
    void *context;
} row_walk;

static viv_status visit_band(void *context, const viv_band *band, viv_error *error) {
    const row_walk *walk = context;
    uint64_t live[VIV_TILE_SIDE] = {0};
    for (size_t i = 0; i < band->count; i++) {
        for (int row = 0; row < VIV_TILE_SIDE; row++) {
            live[row] |= band->tiles[i].leaf->rows[row];
        }
    }
    for (int row = 0; row < VIV_TILE_SIDE; row++) {
        if (live[row] != 0) {
            VIV_TRY(walk->visit(walk->context, band, row));
            VIV_TRY(viv_sink_check(&walk->writer->sink, error));
        }
    }
    return VIV_OK;
}

viv_status viv_writer_each_row(viv_writer *writer, viv_row_visitor *visit, void *context) {
    return viv_writer_each_band(writer, visit_band, &(row_walk){writer, visit, context});
}

typedef struct state_walk {
    viv_writer *writer;
    viv_state_row_visitor *visit;
    void *context;
    const viv_pattern *strip;
    viv_states band; /* its tiles side by side, without the gaps between them */
} state_walk;

static viv_status visit_state_row(void *context, const viv_band *band, int row) {
    const state_walk *walk = context;
    return walk->visit(walk->context, band, row, viv_state_at(&walk->band, 0, row));
}

static viv_status visit_state_band(void *context, const viv_band *band, viv_error *error) {
    state_walk *walk = context;
    viv_rect area = {0, 0, (int64_t)band->count * VIV_TILE_SIDE, VIV_TILE_SIDE};
    viv_account account = viv_account_of(&walk->writer->sink.limits);
    VIV_TRY(viv_account_check(&account, viv_area_of(area), "one row of the pattern", error));
    VIV_TRY(viv_states_new(&walk->band, area, error));
    for (size_t i = 0; i < band->count; i++) {
        viv_states tile = {{band->tiles[i].x, band->y, VIV_TILE_SIDE, VIV_TILE_SIDE},
                           walk->band.stride,
                           walk->band.cells + i * VIV_TILE_SIDE};
        viv_pattern_read_states(walk->strip, &tile);
    }
    viv_status status = visit_band(&(row_walk){walk->writer, visit_state_row, walk}, band, error);
    viv_states_free(&walk->band);
    return status;
}

static viv_status visit_state_strip(void *context, const viv_pattern *strip, viv_rect rows) {
    (void)rows;
    state_walk *walk = context;
    const viv_limits *limits = &walk->writer->sink.limits;
    viv_pattern *occupied = NULL;
    walk->strip = strip;
    VIV_TRY(viv_pattern_occupied(&occupied, strip, limits, walk->writer->error));
    viv_status status =
        viv_pattern_each_band(occupied, limits, visit_state_band, walk, walk->writer->error);
    viv_pattern_free(occupied);
    return status;
}

viv_status viv_writer_each_state_row(viv_writer *writer, viv_state_row_visitor *visit,
                                     void *context) {
    return each_strip(writer, visit_state_strip, &(state_walk){writer, visit, context});
}

typedef struct full_row_walk {
    viv_writer *writer;
    viv_full_row_visitor *visit;
    void *context;
    viv_bitmap band;
} full_row_walk;

static viv_status visit_full_rows(void *context, const viv_pattern *strip, viv_rect rows) {
    full_row_walk *walk = context;
    for (int64_t row = 0; row < rows.height; row++) {
        if (row % VIV_TILE_SIDE == 0) {
            walk->band.area.y = rows.y + row;
            walk->band.area.height = viv_min(rows.height - row, VIV_TILE_SIDE);
            viv_pattern_read(strip, &walk->band);
        }
        VIV_TRY(viv_sink_check(&walk->writer->sink, walk->writer->error));
        VIV_TRY(walk->visit(walk->context, viv_bitmap_row(&walk->band, rows.y + row)));
    }
    return VIV_OK;
}

viv_status viv_writer_each_full_row(viv_writer *writer, viv_full_row_visitor *visit,
                                    void *context) {
    full_row_walk walk = {.writer = writer, .visit = visit, .context = context};
    viv_rect band = writer->bounds;
    band.height = viv_min(band.height, VIV_TILE_SIDE);
    VIV_TRY(viv_bitmap_new(&walk.band, band, writer->error));
    viv_status status = each_strip(writer, visit_full_rows, &walk);
    viv_bitmap_free(&walk.band);
    return status;
}

viv_status viv_writer_check_size(const viv_writer *writer, unsigned bytes_per_cell,
                                 const char *format) {
    const viv_output_cells *cells = writer->cells;
    const uint64_t most_cells = MOST_BYTES / bytes_per_cell;
    bool too_large = cells->population.high != 0 || cells->population.low > most_cells;
    for (int plane = 0; plane < VIV_MOST_PLANES && cells->whole != NULL; plane++) {
        const viv_node *root = viv_pattern_tree(cells->whole)[plane].root;
        too_large |= root != NULL && (root->tiles > MOST_TILES || root->population > most_cells);
    }
    if (too_large) {
        return VIV_FAIL(writer->error, VIV_ERR_LIMIT,
                        "the pattern is too large for %s; write it as macrocell (.mc)", format);
    }
    return VIV_OK;
}
