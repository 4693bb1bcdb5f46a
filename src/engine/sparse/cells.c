/* Moving cells between tiles and bitmaps or states. */
#include "engine/planes/transfer.h"
#include "engine/sparse/sparse.h"
#include "pattern/bits.h"

#include <string.h>

/* A transfer is a rectangle of a bitmap, on its way to or from the tiles. */
typedef struct transfer {
    viv_sparse *sparse;
    const viv_bitmap *bitmap;
    viv_rect part;
    viv_blit_mode mode;
    const viv_plane_bitmaps *planes; /* if this is not NULL, `bitmap` is their occupied one */
} transfer;

/* A piece is the part of a transfer that lies in one tile. */
typedef struct piece {
    int64_t tile_x, tile_y;
    viv_tile *tile;   /* NULL if there is none */
    size_t word;      /* the bitmap's word that has its corner */
    int64_t shift;    /* and the bit there */
    int64_t row, bit; /* its corner in the tile's rows */
    int64_t width, height;
} piece;

typedef viv_status piece_visitor(const transfer *cells, const piece *at, viv_error *error);

static viv_status each_piece(const transfer *cells, piece_visitor *visit, viv_error *error) {
    const viv_rect part = cells->part;
    const viv_rect whole = cells->bitmap->area;
    const viv_tiling *tiling = &cells->sparse->map.tiling;
    viv_point last = {viv_tile_of(&tiling->x, part.x + part.width - 1),
                      viv_tile_of(&tiling->y, part.y + part.height - 1)};
    for (int64_t y = viv_tile_of(&tiling->y, part.y); y <= last.y; y++) {
        for (int64_t x = viv_tile_of(&tiling->x, part.x); x <= last.x; x++) {
            viv_rect area = viv_tile_area(tiling, x, y);
            viv_rect common = viv_rect_intersect(area, part);
            piece at = {.tile_x = x,
                        .tile_y = y,
                        .tile = viv_map_find(&cells->sparse->map, x, y),
                        .word = (size_t)(common.y - whole.y) * cells->bitmap->stride +
                                (size_t)((common.x - whole.x) / 64),
                        .shift = (common.x - whole.x) % 64,
                        .row = common.y - area.y,
                        .bit = common.x - area.x + VIV_ROUND,
                        .width = common.width,
                        .height = common.height};
            VIV_TRY(visit(cells, &at, error));
        }
    }
    return VIV_OK;
}

/* Touches only the words that hold the piece. */
static void read_rows(const viv_bitmap *bitmap, const piece *at, const uint64_t *rows) {
    const piece own = *at;
    const size_t stride = bitmap->stride;
    uint64_t *words = bitmap->words + own.word;
    for (int64_t i = 0; i < own.height; i++, words += stride) {
        uint64_t bits = rows[own.row + i] >> own.bit & viv_low_bits(own.width);
        words[0] |= bits << own.shift;
        if (own.shift + own.width > 64) {
            words[1] |= bits >> (64 - own.shift);
        }
    }
}

static viv_status read_piece(const transfer *cells, const piece *at, viv_error *error) {
    (void)error;
    if (at->tile != NULL) {
        viv_core scratch;
        read_rows(cells->bitmap, at, viv_sparse_rows(cells->sparse, at->tile, &scratch));
    }
    return VIV_OK;
}

viv_status viv_sparse_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    viv_bitmap_clear(bitmap);
    return each_piece(&(transfer){.sparse = engine, .bitmap = bitmap, .part = part}, read_piece,
                      error);
}

static viv_status read_piece_of_planes(const transfer *cells, const piece *at, viv_error *error) {
    (void)error;
    if (at->tile == NULL) {
        return VIV_OK;
    }
    viv_core scratch[VIV_MOST_ENGINE_PLANES];
    const uint64_t *planes[VIV_MOST_ENGINE_PLANES];
    viv_sparse_planes(cells->sparse, at->tile, scratch, planes);
    for (unsigned left = viv_filled_planes(&cells->sparse->present, at->tile); left != 0;
         left &= left - 1) {
        read_rows(&cells->planes->planes[__builtin_ctz(left)], at, planes[__builtin_ctz(left)]);
    }
    return VIV_OK;
}

static viv_status read_planes(void *engine, viv_plane_bitmaps *cells, viv_error *error) {
    const viv_bitmap *occupied = &cells->planes[((viv_sparse *)engine)->encoding.occupied];
    return each_piece(&(transfer){engine, occupied, occupied->area, .planes = cells},
                      read_piece_of_planes, error);
}

viv_status viv_sparse_read_states(void *engine, viv_states *states, viv_rect part,
                                  viv_error *error) {
    return viv_read_through_planes(&((viv_sparse *)engine)->encoding, read_planes, engine, states,
                                   part, error);
}

/* Gives a row of the piece from its words in a bitmap, at its place in the tile's rows. */
static inline uint64_t given_row(const piece *at, const uint64_t *words) {
    uint64_t spill = at->shift + at->width > 64 ? words[1] << (64 - at->shift) : 0;
    return ((words[0] >> at->shift | spill) & viv_low_bits(at->width)) << at->bit;
}

/* Leaves one plane of the tile's core as the edit makes it, and returns the report on that. */
static uint32_t edited_core(const transfer *cells, const piece *at, int plane, viv_core *after) {
    static const viv_core blank;
    const viv_sparse *sparse = cells->sparse;
    const uint64_t *before =
        at->tile != NULL ? viv_tile_rows(at->tile, plane, sparse->present.buffer) : blank.rows;
    memcpy(after->rows, before, sizeof after->rows);
    const piece own = *at;
    const size_t stride = cells->bitmap->stride;
    const uint64_t *occupied = cells->bitmap->words + own.word;
    const uint64_t *added =
        cells->mode == VIV_BLIT_CLEAR ? NULL : cells->planes->planes[plane].words;
    uint64_t *rows = after->rows + own.row;
    for (size_t i = 0; i < (size_t)own.height; i++) {
        rows[i] &= ~(cells->mode == VIV_BLIT_SET ? viv_low_bits(own.width) << own.bit
                                                 : given_row(&own, occupied + i * stride));
        rows[i] |= added != NULL ? given_row(&own, added + own.word + i * stride) : 0;
    }
    viv_tile_shape shape = viv_tiling_shape(&sparse->map.tiling, at->tile_x, at->tile_y);
    return sparse->kernel->compare(shape, before, after->rows);
}

static bool may_change(const transfer *cells, const piece *at, int plane) {
    return cells->planes->planes[plane].words != NULL ||
           (at->tile != NULL &&
            viv_has_plane(viv_filled_planes(&cells->sparse->present, at->tile), plane));
}

static viv_status wake_piece(const transfer *cells, const piece *at, viv_error *error) {
    viv_tile_map *map = &cells->sparse->map;
    viv_core after;
    uint32_t report = 0;
    for (int plane = 0; plane < cells->sparse->encoding.planes; plane++) {
        report |= may_change(cells, at, plane) ? edited_core(cells, at, plane, &after) : 0;
    }
    if (report == 0) {
        return VIV_OK;
    }
    viv_tile *tile = NULL;
    VIV_TRY(viv_map_wake_at(map, at->tile_x, at->tile_y, &tile, error));
    return viv_map_wake_neighbours(map, tile, report & VIV_EDGES, error);
}

static viv_status write_piece(const transfer *cells, const piece *at, viv_error *error) {
    (void)error;
    int buffer = cells->sparse->present.buffer;
    viv_core after;
    for (int plane = 0; plane < cells->sparse->encoding.planes && at->tile != NULL; plane++) {
        uint32_t report = may_change(cells, at, plane) ? edited_core(cells, at, plane, &after) : 0;
        if (report != 0) {
            memcpy(viv_tile_rows(at->tile, plane, buffer), after.rows, sizeof after.rows);
            at->tile->reports[buffer] = (at->tile->reports[buffer] & VIV_EDGES) | report;
            at->tile->edited_planes |= (uint16_t)(1U << plane);
        }
    }
    return VIV_OK;
}

/* Every tile is made before any cell changes, so that an edit that fails leaves no part of it. */
static viv_status blit_planes(void *engine, const viv_plane_bitmaps *planes, viv_rect part,
                              viv_blit_mode mode, viv_error *error) {
    viv_sparse *sparse = engine;
    transfer cells = {sparse, &planes->planes[sparse->encoding.occupied], part, mode, planes};
    VIV_TRY(viv_sparse_catch_up(sparse, error));
    VIV_TRY(each_piece(&cells, wake_piece, error));
    return each_piece(&cells, write_piece, error);
}

viv_status viv_sparse_blit(void *engine, const viv_bitmap *bitmap, viv_rect part,
                           viv_blit_mode mode, viv_error *error) {
    const viv_plane_bitmaps planes =
        viv_planes_of_bitmap(&((viv_sparse *)engine)->encoding, bitmap);
    return blit_planes(engine, &planes, part, mode, error);
}

viv_status viv_sparse_blit_states(void *engine, const viv_states *states, viv_rect part,
                                  viv_blit_mode mode, viv_error *error) {
    return viv_blit_through_planes(&((viv_sparse *)engine)->encoding, blit_planes, engine, states,
                                   part, mode, error);
}
