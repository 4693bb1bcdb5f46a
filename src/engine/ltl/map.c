#include "engine/ltl/map.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    SLOTS = VIV_LTL_CHUNK_TILES * VIV_LTL_CHUNK_TILES
};

static viv_table empty_table(viv_ltl_map *map) {
    return viv_table_of(2, sizeof(viv_ltl_chunk *), &map->account);
}

static viv_ltl_chunk *next_chunk(const viv_table *chunks, size_t *entry) {
    viv_ltl_chunk **found = viv_table_next(chunks, entry);
    return found != NULL ? *found : NULL;
}

void viv_ltl_map_start(viv_ltl_map *map, viv_grid grid, int planes, const viv_limits *limits) {
    *map = (viv_ltl_map){grid, planes, *limits, viv_account_of(limits)};
    map->chunks = empty_table(map);
}

void viv_ltl_map_free(viv_ltl_map *map) {
    size_t entry = 0;
    for (viv_ltl_chunk *chunk; (chunk = next_chunk(&map->chunks, &entry)) != NULL;) {
        for (int slot = 0; slot < SLOTS; slot++) {
            free(chunk->tiles[slot]);
        }
        free(chunk);
    }
    viv_table_free(&map->chunks);
    viv_account_release(&map->account, map->account.used);
}

viv_status viv_ltl_check_room(const viv_ltl_map *map, double tiles, const char *what,
                              viv_error *error) {
    return viv_account_check(&map->account, tiles * (double)viv_ltl_tile_bytes(map->planes), what,
                             error);
}

viv_ltl_chunk *viv_ltl_find_chunk(const viv_ltl_map *map, int64_t x, int64_t y) {
    const uint64_t key[2] = {(uint64_t)x / VIV_LTL_CHUNK, (uint64_t)y / VIV_LTL_CHUNK};
    viv_ltl_chunk **found = viv_table_lookup(&map->chunks, key, 2);
    return found != NULL ? *found : NULL;
}

static viv_status add_chunk(viv_table *chunks, viv_ltl_chunk *chunk, viv_error *error) {
    const uint64_t key[2] = {(uint64_t)chunk->x / VIV_LTL_CHUNK,
                             (uint64_t)chunk->y / VIV_LTL_CHUNK};
    return viv_table_add(chunks, key, 2, (const void *)&chunk, error);
}

/* A quarter of what the map holds stays free, so that the cells can still be written out. */
static void *allocate(viv_ltl_map *map, size_t bytes, viv_error *error) {
    if (viv_account_room(&map->account) < map->account.used / 4 ||
        !viv_account_take(&map->account, bytes)) {
        viv_account_refuse_pattern(&map->account, error);
        return NULL;
    }
    void *made = calloc(1, bytes);
    if (made == NULL) {
        viv_account_release(&map->account, bytes);
        (void)VIV_FAIL_MEMORY(error);
    }
    return made;
}

static void release(viv_ltl_map *map, void *memory, size_t bytes) {
    free(memory);
    viv_account_release(&map->account, bytes);
}

viv_status viv_ltl_need_chunk(viv_ltl_map *map, int64_t x, int64_t y, viv_ltl_chunk **chunk,
                              viv_error *error) {
    if (viv_ltl_chunk_has(*chunk, x, y) || (*chunk = viv_ltl_find_chunk(map, x, y)) != NULL) {
        return VIV_OK;
    }
    viv_ltl_chunk *made = allocate(map, sizeof *made, error);
    if (made == NULL) {
        return VIV_ERR_MEMORY;
    }
    made->x = x & -VIV_LTL_CHUNK;
    made->y = y & -VIV_LTL_CHUNK;
    if (add_chunk(&map->chunks, made, error) != VIV_OK) {
        release(map, made, sizeof *made);
        return VIV_ERR_MEMORY;
    }
    *chunk = made;
    return VIV_OK;
}

viv_status viv_ltl_need_tile(viv_ltl_map *map, viv_ltl_chunk *chunk, int64_t x, int64_t y,
                             viv_error *error) {
    viv_ltl_tile **slot = viv_ltl_slot(chunk, x, y);
    if (*slot == NULL) {
        *slot = allocate(map, viv_ltl_tile_bytes(map->planes), error);
        if (*slot == NULL) {
            return VIV_ERR_MEMORY;
        }
        (*slot)->x = x & -VIV_LTL_TILE;
        (*slot)->y = y & -VIV_LTL_TILE;
        map->tile_count++;
    }
    return VIV_OK;
}

viv_ltl_tile *viv_ltl_next_tile(const viv_ltl_map *map, viv_ltl_cursor *cursor) {
    viv_ltl_tile *tile = NULL;
    while (tile == NULL) {
        if (cursor->slot == 0) {
            cursor->chunk = next_chunk(&map->chunks, &cursor->entry);
        }
        if (cursor->chunk == NULL) {
            return NULL;
        }
        tile = cursor->chunk->tiles[cursor->slot];
        cursor->slot = (cursor->slot + 1) % SLOTS;
    }
    return tile;
}

static bool is_needed(const viv_ltl_tile *tile) {
    uint64_t any = tile->changed_rows;
    for (int row = 0; row < VIV_LTL_TILE && any == 0; row++) {
        any = tile->words[row];
    }
    return any != 0;
}

/* Returns true if the chunk has tiles left. */
static bool free_empty_tiles_of(viv_ltl_map *map, viv_ltl_chunk *chunk) {
    bool has_tiles = false;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (chunk->tiles[slot] != NULL && !is_needed(chunk->tiles[slot])) {
            release(map, chunk->tiles[slot], viv_ltl_tile_bytes(map->planes));
            chunk->tiles[slot] = NULL;
            map->tile_count--;
        }
        has_tiles |= chunk->tiles[slot] != NULL;
    }
    return has_tiles;
}

void viv_ltl_free_empty_tiles(viv_ltl_map *map) {
    /* Keys cannot leave a table, so a new one is made. If that fails, the empty chunks stay. */
    viv_table kept = empty_table(map);
    viv_ltl_chunk *first_empty = NULL;
    bool fits = true;
    size_t entry = 0;
    for (viv_ltl_chunk *chunk; (chunk = next_chunk(&map->chunks, &entry)) != NULL;) {
        if (free_empty_tiles_of(map, chunk)) {
            fits = fits && add_chunk(&kept, chunk, NULL) == VIV_OK;
        } else {
            chunk->next_awake = first_empty;
            first_empty = chunk;
        }
    }
    if (!fits) {
        viv_table_free(&kept);
        return;
    }
    viv_table_free(&map->chunks);
    map->chunks = kept;
    while (first_empty != NULL) {
        viv_ltl_chunk *chunk = first_empty;
        first_empty = chunk->next_awake;
        release(map, chunk, sizeof *chunk);
    }
}
