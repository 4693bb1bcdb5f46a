/* Skipping ahead once nothing is awake but ships in open space.
 *
 * The tiles that drift one way form a velocity class, and the sleeping tiles form one that stands
 * still. Each class goes on as it is until the bounding boxes of two touch, which is mostly never.
 * A crossing moves every class by whole tiles, so only the tiles' positions change. */
#include "engine/sparse/sparse.h"

enum {
    SLEEPERS = VIV_DIRECTIONS,
    CLASSES
};

/* A span is the extent of a velocity class on one axis, in tiles. */
typedef struct span {
    int64_t first, last;
    int64_t speed; /* tiles in a crossing */
} span;

typedef struct velocity_class {
    span x, y;
    bool exists;
} velocity_class;

static span empty_span(int cells_in_a_round) {
    return (span){INT64_MAX, INT64_MIN,
                  cells_in_a_round * (VIV_CROSSING / VIV_ROUND) / VIV_CORE_SIDE};
}

static void widen(span *extent, int64_t at) {
    extent->first = viv_min(extent->first, at);
    extent->last = viv_max(extent->last, at);
}

static void add_tile(velocity_class *members, const viv_tile *tile) {
    members->exists = true;
    widen(&members->x, tile->x);
    widen(&members->y, tile->y);
}

/* Returns false if an awake tile does not drift, or is near an edge of the grid. */
static bool classify_tiles(const viv_sparse *sparse, velocity_class classes[CLASSES]) {
    const viv_tile_map *map = &sparse->map;
    for (int i = 0; i < VIV_DIRECTIONS; i++) {
        classes[i] =
            (velocity_class){empty_span(viv_drift_x(i)), empty_span(viv_drift_y(i)), false};
    }
    classes[SLEEPERS] = (velocity_class){empty_span(0), empty_span(0), false};
    for (size_t i = 0; i < map->awake_count; i++) {
        uint32_t drifts = viv_join_reports(map->awake[i], sparse->present.buffer).drifts;
        if (drifts == 0 || !viv_tile_is_inner(&map->tiling, map->awake[i]->x, map->awake[i]->y)) {
            return false;
        }
        add_tile(&classes[viv_first_drift(drifts)], map->awake[i]);
    }
    for (viv_tile *tile = NULL; (tile = viv_map_after(map, tile)) != NULL;) {
        if (viv_tile_is_asleep(tile)) {
            add_tile(&classes[SLEEPERS], tile);
        }
    }
    return true;
}

/* Counts the crossings for which a whole tile is sure to lie between the two spans. */
static int64_t crossings_apart(span a, span b) {
    if (a.first > b.first) {
        return crossings_apart(b, a);
    }
    int64_t slack = b.first - a.last - 2;
    int64_t closing = a.speed - b.speed;
    return slack < 0 ? 0 : closing > 0 ? slack / closing : INT64_MAX;
}

static int64_t crossings_before_edge(const viv_tile_axis *axis, span extent) {
    if (extent.speed == 0) {
        return INT64_MAX;
    }
    return extent.speed > 0 ? (axis->last_inner - extent.last) / extent.speed
                            : (axis->first_inner - extent.first) / extent.speed;
}

/* Counts the crossings in which no class can meet another, or come near an edge of the grid. */
static int64_t clear_crossings(const viv_tiling *tiling, const velocity_class classes[CLASSES]) {
    int64_t most = INT64_MAX;
    for (const velocity_class *a = classes; a < classes + CLASSES; a++) {
        if (!a->exists) {
            continue;
        }
        for (const velocity_class *b = classes; b < a; b++) {
            if (b->exists) {
                most = viv_min(most,
                               viv_max(crossings_apart(a->x, b->x), crossings_apart(a->y, b->y)));
            }
        }
        most = viv_min(most, viv_min(crossings_before_edge(&tiling->x, a->x),
                                     crossings_before_edge(&tiling->y, a->y)));
    }
    return most;
}

uint64_t viv_sparse_skip_ahead(viv_sparse *sparse, uint64_t generations) {
    viv_tile_map *map = &sparse->map;
    velocity_class classes[CLASSES];
    if (generations < VIV_CROSSING || sparse->encoding.planes > 1 ||
        !classify_tiles(sparse, classes)) {
        return 0;
    }
    int64_t crossings =
        viv_min(clear_crossings(&map->tiling, classes), (int64_t)(generations / VIV_CROSSING));
    for (size_t i = 0; crossings > 0 && i < map->awake_count; i++) {
        viv_tile *tile = map->awake[i];
        const velocity_class *own =
            &classes[viv_first_drift(viv_join_reports(tile, sparse->present.buffer).drifts)];
        viv_map_move(map, tile, tile->x + crossings * own->x.speed,
                     tile->y + crossings * own->y.speed);
    }
    return (uint64_t)crossings * VIV_CROSSING;
}
