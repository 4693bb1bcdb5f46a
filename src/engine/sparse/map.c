#include "engine/sparse/map.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    /* A group also pays for its tiles' places in the lists, and for three buckets each while the
     * hash table doubles. */
    GROUP_BYTES = sizeof(viv_tile_group) + VIV_GROUP_TILES * (4 * sizeof(void *) + 2),
    MOST_NEW_GROUPS = 1024,
    /* The tiles leave their size divided by this free in a shared budget, for writing them out. */
    PART_KEPT_FREE = 16
};

static size_t bytes_of_more_planes(const viv_tile_map *map) {
    return VIV_GROUP_TILES * map->more_cores * sizeof(viv_core);
}

static size_t group_bytes(const viv_tile_map *map) {
    return GROUP_BYTES + bytes_of_more_planes(map);
}

void viv_map_free(viv_tile_map *map) {
    viv_block block = {0};
    for (viv_tile_group *group = map->first_group; group != NULL; group = group->next) {
        if (group->block.start != NULL) {
            viv_block_free(&block);
            block = group->block;
        }
    }
    viv_block_free(&block);
    free(map->buckets);
    free(map->awake);
    free(map->requests);
    viv_account_release(&map->account, map->account.used);
}

viv_status viv_map_check_budget(const viv_tile_map *map, double tiles, const char *what,
                                viv_error *error) {
    double more = tiles * (double)group_bytes(map) / VIV_GROUP_TILES - (double)map->account.used;
    return viv_account_check(&map->account, more, what, error);
}

static viv_tile **bucket_of(const viv_tile_map *map, int64_t x, int64_t y) {
    uint64_t hash = (uint64_t)x * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)y;
    hash = (hash ^ hash >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
    return &map->buckets[hash >> 32 & map->bucket_mask];
}

viv_tile *viv_map_find(const viv_tile_map *map, int64_t x, int64_t y) {
    viv_tile *tile = map->buckets != NULL ? *bucket_of(map, x, y) : NULL;
    while (tile != NULL && (tile->x != x || tile->y != y)) {
        tile = tile->next;
    }
    return tile;
}

static void add_to_bucket(viv_tile_map *map, viv_tile *tile) {
    viv_tile **bucket = bucket_of(map, tile->x, tile->y);
    tile->next = *bucket;
    *bucket = tile;
}

static void place(viv_tile_map *map, viv_tile *tile, int64_t x, int64_t y) {
    tile->x = x;
    tile->y = y;
    add_to_bucket(map, tile);
    map->edge_tile_count += viv_tile_is_at_plane_edge(tile);
}

static void unplace(viv_tile_map *map, const viv_tile *tile) {
    viv_tile **link = bucket_of(map, tile->x, tile->y);
    while (*link != tile) {
        link = &(*link)->next;
    }
    *link = tile->next;
    map->edge_tile_count -= viv_tile_is_at_plane_edge(tile);
}

void viv_map_move(viv_tile_map *map, viv_tile *tile, int64_t x, int64_t y) {
    unplace(map, tile);
    place(map, tile, x, y);
}

viv_tile *viv_map_after(const viv_tile_map *map, viv_tile *tile) {
    viv_tile_group *group = tile != NULL ? tile->group : map->first_group;
    for (ptrdiff_t i = tile != NULL ? tile - group->tiles + 1 : 0; group != NULL; i = 0) {
        for (; i < group->used; i++) {
            if (group->tiles[i].in_use) {
                return &group->tiles[i];
            }
        }
        group = group->next;
    }
    return NULL;
}

static viv_status grow_buckets(viv_tile_map *map, size_t capacity, viv_error *error) {
    size_t count = (size_t)1 << (64 - __builtin_clzll(capacity - 1));
    if (count == map->bucket_mask + 1) {
        return VIV_OK;
    }
    viv_tile **buckets = calloc(count, sizeof(viv_tile *));
    if (buckets == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    viv_tile **old = map->buckets;
    size_t old_count = old != NULL ? map->bucket_mask + 1 : 0;
    map->buckets = buckets;
    map->bucket_mask = count - 1;
    for (size_t i = 0; i < old_count; i++) {
        while (old[i] != NULL) {
            viv_tile *tile = old[i];
            old[i] = tile->next;
            add_to_bucket(map, tile);
        }
    }
    free(old);
    return VIV_OK;
}

static viv_status grow_lists(viv_tile_map *map, size_t capacity, viv_error *error) {
    viv_tile **awake = realloc(map->awake, capacity * sizeof(viv_tile *));
    if (awake == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    map->awake = awake;
    uint16_t *requests = realloc(map->requests, capacity * sizeof *requests);
    if (requests == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    map->requests = requests;
    return grow_buckets(map, capacity, error);
}

/* Doubles the capacity, as far as the budget allows. */
static viv_status allocate_groups(viv_tile_map *map, viv_tile_group **first, viv_error *error) {
    int64_t held = (int64_t)map->capacity / VIV_GROUP_TILES;
    uint64_t room = viv_account_room(&map->account);
    uint64_t kept_free = map->account.shared != NULL ? map->account.used / PART_KEPT_FREE : 0;
    int64_t affordable = (int64_t)((room > kept_free ? room - kept_free : 0) / group_bytes(map));
    /* Taking only half of what is left keeps the part that is free from being used up at once. */
    size_t count = (size_t)viv_min(viv_clamp(held, 1, MOST_NEW_GROUPS), (affordable + 1) / 2);
    if (count == 0 || !viv_account_take(&map->account, count * group_bytes(map))) {
        viv_account_refuse_pattern(&map->account, error);
        return VIV_ERR_MEMORY; /* An analyser cannot see that the call above returns this. */
    }
    size_t capacity = map->capacity + count * VIV_GROUP_TILES;
    viv_block block;
    viv_status status = grow_lists(map, capacity, error);
    if (status == VIV_OK) {
        status = viv_block_new(&block, count * (sizeof(viv_tile_group) + bytes_of_more_planes(map)),
                               error);
    }
    if (status != VIV_OK) {
        viv_account_release(&map->account, count * group_bytes(map));
        return status;
    }
    *first = block.start;
    (*first)->block = block;
    (*first)->more_planes = (viv_core *)(*first + count);
    map->capacity = capacity;
    map->untouched_groups = count;
    return VIV_OK;
}

static viv_tile *next_in_group(const viv_tile_map *map, viv_tile_group *group) {
    viv_tile *tile = &group->tiles[group->used];
    tile->more_planes = group->more_planes + (size_t)group->used++ * map->more_cores;
    tile->group = group;
    return tile;
}

static viv_status open_group(viv_tile_map *map, viv_error *error) {
    viv_tile_group *group = NULL;
    if (map->last_group != NULL && map->untouched_groups > 0) {
        group = map->last_group + 1;
        group->more_planes = map->last_group->more_planes + VIV_GROUP_TILES * map->more_cores;
    } else {
        VIV_TRY(allocate_groups(map, &group, error));
    }
    map->untouched_groups--;
    if (map->last_group != NULL) {
        map->last_group->next = group;
    } else {
        map->first_group = group;
        map->sentinel = next_in_group(map, group);
        map->sentinel->reports[0] = map->sentinel->reports[1] = VIV_REPORT_OF_NOTHING;
    }
    map->last_group = group;
    return VIV_OK;
}

/* New memory and freed tiles both hold only dead cells, so the tile needs no clearing. */
static viv_status take_empty_tile(viv_tile_map *map, viv_tile **tile, viv_error *error) {
    if (map->free_list != NULL) {
        *tile = map->free_list;
        map->free_list = map->free_list->next;
        return VIV_OK;
    }
    if (map->last_group == NULL || map->last_group->used == VIV_GROUP_TILES) {
        VIV_TRY(open_group(map, error));
    }
    *tile = next_in_group(map, map->last_group);
    return VIV_OK;
}

static viv_status make_tile(viv_tile_map *map, int64_t x, int64_t y, viv_tile **made,
                            viv_error *error) {
    VIV_TRY(take_empty_tile(map, made, error));
    viv_tile *tile = *made;
    tile->in_use = true;
    tile->reports[0] = tile->reports[1] = VIV_REPORT_OF_NOTHING;
    tile->shape = viv_tiling_shape(&map->tiling, x, y);
    place(map, tile, x, y); /* On a small torus, it is its own neighbour. */
#pragma GCC unroll 8
    for (int direction = 0; direction < VIV_DIRECTIONS; direction++) {
        viv_point at = viv_tiling_neighbour(&map->tiling, x, y, direction);
        viv_tile *neighbour = viv_map_find(map, at.x, at.y);
        tile->neighbours[direction] = neighbour != NULL ? neighbour : map->sentinel;
        tile->neighbours[direction]->neighbours[viv_opposite(direction)] = tile;
    }
    return VIV_OK;
}

static void free_tile(viv_tile_map *map, viv_tile *tile) {
    for (int direction = 0; direction < VIV_DIRECTIONS; direction++) {
        tile->neighbours[direction]->neighbours[viv_opposite(direction)] = map->sentinel;
    }
    unplace(map, tile);
    tile->next = map->free_list;
    tile->in_use = false;
    tile->edited_planes = 0;
    map->free_list = tile;
}

static void list_as_awake(viv_tile_map *map, viv_tile *tile) {
    tile->reports[0] &= ~(uint32_t)VIV_ASLEEP;
    tile->reports[1] &= ~(uint32_t)VIV_ASLEEP;
    map->awake[map->awake_count++] = tile;
}

viv_status viv_map_wake_at(viv_tile_map *map, int64_t x, int64_t y, viv_tile **tile,
                           viv_error *error) {
    *tile = viv_map_find(map, x, y);
    if (*tile == NULL) {
        VIV_TRY(make_tile(map, x, y, tile, error));
    }
    if (viv_tile_is_asleep(*tile)) {
        list_as_awake(map, *tile);
    }
    return VIV_OK;
}

viv_status viv_map_wake_neighbours(viv_tile_map *map, const viv_tile *tile, uint32_t edges,
                                   viv_error *error) {
    for (; edges != 0; edges &= edges - 1) {
        int direction = __builtin_ctz(edges);
        viv_tile *neighbour = tile->neighbours[direction];
        if (neighbour == map->sentinel) {
            viv_point at = viv_tiling_neighbour(&map->tiling, tile->x, tile->y, direction);
            VIV_TRY(make_tile(map, at.x, at.y, &neighbour, error));
        }
        if (viv_tile_is_asleep(neighbour)) {
            list_as_awake(map, neighbour);
        }
    }
    return VIV_OK;
}

void viv_map_put_to_sleep(viv_tile_map *map, size_t index) {
    viv_tile *tile = map->awake[index];
    map->awake[index] = map->awake[--map->awake_count];
    viv_tile_forget_measures(tile);
    tile->reports[0] |= VIV_ASLEEP;
    tile->reports[1] |= VIV_ASLEEP;
    if (tile->reports[0] & VIV_WINDOW_EMPTY) {
        free_tile(map, tile);
    }
}

void viv_map_list_awake(viv_tile_map *map, bool wake_all) {
    map->awake_count = 0;
    for (viv_tile *tile = NULL; (tile = viv_map_after(map, tile)) != NULL;) {
        if (wake_all || !viv_tile_is_asleep(tile)) {
            list_as_awake(map, tile);
        }
    }
}
