/* The cells, in tiles of 64x64 that exist only where they are needed. A hash table finds chunks of
 * 8x8 tiles. */
#ifndef VIV_ENGINE_LTL_MAP_H
#define VIV_ENGINE_LTL_MAP_H

#include "base/table.h"
#include "engine/ltl/plan.h"

typedef struct viv_ltl_tile {
    int64_t x, y; /* of its first cell */
    /* These have a bit for each column and row with a change that has not yet woken anything. */
    uint64_t changed_columns, changed_rows;
    uint64_t next_columns, next_rows; /* the same for the generation that is being stepped */
    struct viv_ltl_tile *next_changed;
    /* First come a pattern's bit planes, with a word for each row. Then there is a group of spare
     * rows, which vectors may read, and then the planes of the next generation. */
    uint64_t words[];
} viv_ltl_tile;

static inline uint64_t *viv_ltl_plane(viv_ltl_tile *tile, int plane) {
    return tile->words + (ptrdiff_t)plane * VIV_LTL_TILE;
}

static inline uint64_t *viv_ltl_next_plane(viv_ltl_tile *tile, int planes, int plane) {
    return viv_ltl_plane(tile, planes + plane) + VIV_LTL_GROUP;
}

static inline size_t viv_ltl_tile_bytes(int planes) {
    return sizeof(viv_ltl_tile) +
           (2 * (size_t)planes * VIV_LTL_TILE + VIV_LTL_GROUP) * sizeof(uint64_t);
}

/* Makes these rows of the next generation the present ones. */
static inline void viv_ltl_keep_rows(viv_ltl_tile *tile, int planes, int64_t first, int64_t end) {
    for (int plane = 0; plane < planes; plane++) {
        memcpy(viv_ltl_plane(tile, plane) + first, viv_ltl_next_plane(tile, planes, plane) + first,
               (size_t)(end - first) * sizeof(uint64_t));
    }
}

typedef struct viv_ltl_chunk {
    int64_t x, y; /* of its first cell */
    /* Each column of tiles has a bit for each group of rows that must be stepped. */
    uint64_t awake[VIV_LTL_CHUNK_TILES];
    bool is_awake;
    struct viv_ltl_chunk *next_awake;
    viv_ltl_tile *tiles[VIV_LTL_CHUNK_TILES * VIV_LTL_CHUNK_TILES];
} viv_ltl_chunk;

typedef struct viv_ltl_map {
    viv_grid grid;
    int planes;
    viv_limits limits;
    viv_account account;
    viv_table chunks;
    size_t tile_count;
    viv_ltl_tile *first_changed;
} viv_ltl_map;

void viv_ltl_map_start(viv_ltl_map *map, viv_grid grid, int planes, const viv_limits *limits);
void viv_ltl_map_free(viv_ltl_map *map);
/* Fails if so many more tiles would not fit the budget. */
viv_status viv_ltl_check_room(const viv_ltl_map *map, double tiles, const char *what,
                              viv_error *error);

/* From here on, x and y are those of any cell in the chunk or tile. */
static inline bool viv_ltl_chunk_has(const viv_ltl_chunk *chunk, int64_t x, int64_t y) {
    return chunk != NULL && (uint64_t)((chunk->x ^ x) | (chunk->y ^ y)) < VIV_LTL_CHUNK;
}

static inline viv_ltl_tile **viv_ltl_slot(viv_ltl_chunk *chunk, int64_t x, int64_t y) {
    return &chunk->tiles[(y - chunk->y) / VIV_LTL_TILE * VIV_LTL_CHUNK_TILES +
                         (x - chunk->x) / VIV_LTL_TILE];
}

/* These give NULL if there is none. */
viv_ltl_chunk *viv_ltl_find_chunk(const viv_ltl_map *map, int64_t x, int64_t y);

/* It looks in `likely` first, which may be NULL. */
static inline viv_ltl_tile *viv_ltl_find_tile(const viv_ltl_map *map, viv_ltl_chunk *likely,
                                              int64_t x, int64_t y) {
    viv_ltl_chunk *chunk = viv_ltl_chunk_has(likely, x, y) ? likely : viv_ltl_find_chunk(map, x, y);
    return chunk != NULL ? *viv_ltl_slot(chunk, x, y) : NULL;
}

/* These make one if there is none. `*chunk` is NULL, or a chunk that is likely to be the one. */
viv_status viv_ltl_need_chunk(viv_ltl_map *map, int64_t x, int64_t y, viv_ltl_chunk **chunk,
                              viv_error *error);
viv_status viv_ltl_need_tile(viv_ltl_map *map, viv_ltl_chunk *chunk, int64_t x, int64_t y,
                             viv_error *error);

/* Gives each tile, and then NULL. The cursor starts as zeros. */
typedef struct viv_ltl_cursor {
    size_t entry;
    viv_ltl_chunk *chunk;
    int slot;
} viv_ltl_cursor;
viv_ltl_tile *viv_ltl_next_tile(const viv_ltl_map *map, viv_ltl_cursor *cursor);

/* Frees the tiles that are empty and have not changed. No chunk may be awake. */
void viv_ltl_free_empty_tiles(viv_ltl_map *map);

#endif
