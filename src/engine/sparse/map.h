/* The map holds the tiles' memory, a hash table by position, and the list of those awake. */
#ifndef VIV_ENGINE_SPARSE_MAP_H
#define VIV_ENGINE_SPARSE_MAP_H

#include "base/budget.h"
#include "base/memory.h"
#include "engine/sparse/tiling.h"

enum {
    VIV_GROUP_TILES = 32
};

/* Tiles never move. They lie in groups, so that measuring can skip many sleeping ones at once. */
typedef struct viv_tile_group {
    viv_tile tiles[VIV_GROUP_TILES];
    viv_measure measures[VIV_ROUND]; /* by generation of the round */
    struct viv_tile_group *next;
    viv_core *more_planes; /* of all its tiles */
    viv_block block;       /* in the first group of each allocation */
    uint8_t measured;      /* a bit for each measure that is up to date */
    int used;              /* tiles that were ever handed out */
} viv_tile_group;

typedef struct viv_tile_map {
    viv_account account;
    viv_tiling tiling;
    size_t more_cores;  /* in each tile's `more_planes` */
    viv_tile *sentinel; /* empty and asleep for ever */
    viv_tile *free_list;

    viv_tile_group *first_group, *last_group;
    size_t untouched_groups; /* allocated, after the last */
    size_t capacity;         /* in tiles, as are `awake` and `requests` */

    viv_tile **buckets;
    size_t bucket_mask;
    size_t edge_tile_count; /* tiles that reach past the plane's edge */

    viv_tile **awake;
    uint16_t *requests; /* of the awake tiles, after a round */
    size_t awake_count;
} viv_tile_map;

/* Frees all tiles. An empty map is all zeros, but for its first three fields. */
void viv_map_free(viv_tile_map *map);
/* Fails if so many tiles cannot fit. `what` names them for the message. */
viv_status viv_map_check_budget(const viv_tile_map *map, double tiles, const char *what,
                                viv_error *error);

/* Gives the tile at that place, or NULL. */
viv_tile *viv_map_find(const viv_tile_map *map, int64_t x, int64_t y);
/* Gives the next tile in the order of their memory. The walk starts from NULL and ends with it. */
viv_tile *viv_map_after(const viv_tile_map *map, viv_tile *tile);

/* Finds or makes a tile, and wakes it. If nothing changes there, it soon sleeps or is freed. */
viv_status viv_map_wake_at(viv_tile_map *map, int64_t x, int64_t y, viv_tile **tile,
                           viv_error *error);
/* Does the same for the neighbours behind these VIV_EDGES. */
viv_status viv_map_wake_neighbours(viv_tile_map *map, const viv_tile *tile, uint32_t edges,
                                   viv_error *error);
/* Puts an awake tile to sleep, or frees it if its window is empty. The last one takes its place. */
void viv_map_put_to_sleep(viv_tile_map *map, size_t index);
/* Moves an inner tile. All of its neighbours must move with it, to inner places where they get no
 * others. */
void viv_map_move(viv_tile_map *map, viv_tile *tile, int64_t x, int64_t y);
/* Lists the awake tiles in the order of their memory, after waking every tile if `wake_all`. */
void viv_map_list_awake(viv_tile_map *map, bool wake_all);

static inline bool viv_tile_is_at_plane_edge(const viv_tile *tile) {
    return viv_max(tile->x, tile->y) >= VIV_WHOLE_TILES ||
           viv_min(tile->x, tile->y) < -VIV_WHOLE_TILES;
}

static inline bool viv_tile_is_asleep(const viv_tile *tile) {
    return (tile->reports[0] & VIV_ASLEEP) != 0;
}

/* Call this when the tile's cells may differ from those that were measured. */
static inline void viv_tile_forget_measures(viv_tile *tile) {
    tile->summarised = tile->group->measured = 0;
}

#endif
