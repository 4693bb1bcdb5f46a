/* Skipping ahead once nothing is awake but ships in open space.
 *
 * The tiles that drift one way are a fleet, and the sleepers are a fleet that stands still. Each
 * goes on as it is until the bounding boxes of two fleets touch, which is mostly never. A crossing
 * moves every fleet by whole tiles, so only the tiles' positions change. */
#include "engine/sparse/sparse.h"

enum {
    SLEEPERS = VIV_DIRECTIONS,
    FLEETS
};

/* A fleet's extent on one axis, in tiles. */
typedef struct span {
    int64_t first, last;
    int64_t speed; /* tiles in a crossing */
} span;

typedef struct fleet {
    span x, y;
    bool exists;
} fleet;

static span empty_span(int cells_in_a_round) {
    return (span){INT64_MAX, INT64_MIN,
                  cells_in_a_round * (VIV_CROSSING / VIV_ROUND) / VIV_CORE_SIDE};
}

static void widen(span *extent, int64_t at) {
    extent->first = viv_min(extent->first, at);
    extent->last = viv_max(extent->last, at);
}

static void enlist(fleet *members, const viv_tile *tile) {
    members->exists = true;
    widen(&members->x, tile->x);
    widen(&members->y, tile->y);
}

/* False if an awake tile does not drift, or must be watched at the plane's edge. */
static bool muster(const viv_sparse *sparse, fleet fleets[FLEETS]) {
    const viv_tile_map *map = &sparse->map;
    for (int i = 0; i < VIV_DIRECTIONS; i++) {
        fleets[i] = (fleet){empty_span(viv_drift_x(i)), empty_span(viv_drift_y(i)), false};
    }
    fleets[SLEEPERS] = (fleet){empty_span(0), empty_span(0), false};
    for (size_t i = 0; i < map->awake_count; i++) {
        uint32_t drifts = viv_tile_news(map->awake[i], sparse->present.side).drifts;
        if (drifts == 0 || viv_tile_is_on_rim(map->awake[i])) {
            return false;
        }
        enlist(&fleets[viv_first_drift(drifts)], map->awake[i]);
    }
    for (viv_tile *tile = NULL; (tile = viv_map_after(map, tile)) != NULL;) {
        if (viv_tile_is_asleep(tile)) {
            enlist(&fleets[SLEEPERS], tile);
        }
    }
    return true;
}

/* For how many crossings a whole tile is sure to lie between them. */
static int64_t crossings_apart(span a, span b) {
    if (a.first > b.first) {
        return crossings_apart(b, a);
    }
    int64_t slack = b.first - a.last - 2;
    int64_t closing = a.speed - b.speed;
    return slack < 0 ? 0 : closing > 0 ? slack / closing : INT64_MAX;
}

static int64_t crossings_before_rim(span extent) {
    if (extent.speed == 0) {
        return INT64_MAX;
    }
    return extent.speed > 0 ? (VIV_WHOLE_TILES - 1 - extent.last) / extent.speed
                            : (-VIV_WHOLE_TILES - extent.first) / extent.speed;
}

/* The most that are sure to be uneventful. */
static int64_t clear_crossings(const fleet fleets[FLEETS]) {
    int64_t most = INT64_MAX;
    for (const fleet *a = fleets; a < fleets + FLEETS; a++) {
        if (!a->exists) {
            continue;
        }
        for (const fleet *b = fleets; b < a; b++) {
            if (b->exists) {
                most = viv_min(most,
                               viv_max(crossings_apart(a->x, b->x), crossings_apart(a->y, b->y)));
            }
        }
        most = viv_min(most, viv_min(crossings_before_rim(a->x), crossings_before_rim(a->y)));
    }
    return most;
}

uint64_t viv_sparse_escape(viv_sparse *sparse, uint64_t generations) {
    viv_tile_map *map = &sparse->map;
    fleet fleets[FLEETS];
    if (generations < VIV_CROSSING || !muster(sparse, fleets)) {
        return 0;
    }
    int64_t crossings = viv_min(clear_crossings(fleets), (int64_t)(generations / VIV_CROSSING));
    for (size_t i = 0; crossings > 0 && i < map->awake_count; i++) {
        viv_tile *tile = map->awake[i];
        const fleet *own =
            &fleets[viv_first_drift(viv_tile_news(tile, sparse->present.side).drifts)];
        viv_map_move(map, tile, tile->x + crossings * own->x.speed,
                     tile->y + crossings * own->y.speed);
    }
    return (uint64_t)crossings * VIV_CROSSING;
}
