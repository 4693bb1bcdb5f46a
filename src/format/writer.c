#include "format/writer.h"

#include "base/error.h"
#include "pattern/bits.h"

#define MOST_BYTES (UINT64_C(1) << 35)

enum {
    MOST_TILES = 1 << 26
};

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
    row_walk walk = {writer, visit, context};
    return viv_pattern_each_band(writer->pattern, &writer->sink.limits, visit_band, &walk,
                                 writer->error);
}

viv_status viv_writer_each_full_row(viv_writer *writer, viv_full_row_visitor *visit,
                                    void *context) {
    viv_rect bounds = writer->bounds;
    viv_bitmap band;
    VIV_TRY(viv_bitmap_new(
        &band, (viv_rect){bounds.x, bounds.y, bounds.width, viv_min(bounds.height, VIV_TILE_SIDE)},
        writer->error));
    viv_status status = VIV_OK;
    for (int64_t row = 0; row < bounds.height && status == VIV_OK; row++) {
        if (row % VIV_TILE_SIDE == 0) {
            band.area.y = bounds.y + row;
            band.area.height = viv_min(bounds.height - row, VIV_TILE_SIDE);
            viv_pattern_read(writer->pattern, &band);
        }
        status = viv_sink_check(&writer->sink, writer->error);
        status = status == VIV_OK ? visit(context, viv_bitmap_row(&band, bounds.y + row)) : status;
    }
    viv_bitmap_free(&band);
    return status;
}

viv_status viv_writer_check_size(const viv_writer *writer, unsigned bytes_per_cell,
                                 const char *format) {
    const viv_node *root = viv_pattern_tree(writer->pattern)->root;
    if (root != NULL &&
        (root->tiles > MOST_TILES || root->population > MOST_BYTES / bytes_per_cell)) {
        return VIV_FAIL(writer->error, VIV_ERR_LIMIT,
                        "the pattern is too large for %s; write it as macrocell (.mc)", format);
    }
    return VIV_OK;
}
