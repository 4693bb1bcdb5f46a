/* Stepping: the kernel runs on the awake tiles, and then one thread grants their requests. */
#include "base/number.h"
#include "engine/sparse/sparse.h"
#include "pattern/bits.h"

#include <stdatomic.h>

enum {
    MOST_SHARES = 64,
    BATCH_TILES = 64,
    /* A call returns after about this many tiles, so that it is short even if the pattern grows. */
    TILES_IN_A_CALL = 1 << 16,
    /* A scan walks over all tiles, so it waits until many times their number were stepped. */
    STEPS_BETWEEN_SCANS = 16
};

/* This is the work of a round, of each awake tile, and of each that runs the rule's circuit, by its
 * gates. */
enum {
    ROUND_WORK = 30,
    TILE_WORK = 55,
    LIFE_WORK = 220,
    GATE_WORK = 18,
    /* Awake tiles beyond so many wait for memory, which is so much more work for each. */
    CACHED_TILES = 1 << 13,
    UNCACHED_WORK = 130,
    SKIP_WORK = 4 /* for each tile that a skip looks at */
};

uint64_t viv_sparse_tile_work(const viv_compiled_rule *rule) {
    const uint64_t gates = (uint64_t)viv_gates_of_all_planes(rule);
    return TILE_WORK + (rule->is_life ? LIFE_WORK + GATE_WORK * (gates - (uint64_t)rule->gates)
                                      : GATE_WORK * gates);
}

double viv_sparse_work_beside_life(const viv_compiled_rule *rule) {
    return (double)viv_sparse_tile_work(rule) / (TILE_WORK + LIFE_WORK);
}

/* A share is a thread's part of the awake list. It stays with that thread, whose cache holds it,
 * unless another thread runs out of work and steals from it. */
typedef struct share {
    alignas(64) atomic_size_t next;
    size_t end;
} share;

typedef struct shared_round {
    const viv_sparse *sparse;
    const viv_round *round;
    int count;
    share shares[MOST_SHARES];
} shared_round;

static void advance_shares(void *context, int index) {
    shared_round *work = context;
    const viv_tile_map *map = &work->sparse->map;
    for (int i = 0; i < work->count; i++) {
        share *part = &work->shares[(index + i) % work->count];
        while (atomic_load_explicit(&part->next, memory_order_relaxed) < part->end) {
            size_t at = atomic_fetch_add_explicit(&part->next, BATCH_TILES, memory_order_relaxed);
            int64_t count = viv_clamp((int64_t)part->end - (int64_t)at, 0, BATCH_TILES);
            if (count > 0) {
                work->sparse->kernel->advance(work->round, map->awake + at, map->requests + at,
                                              (size_t)count);
            }
        }
    }
}

static void advance_in_threads(viv_sparse *sparse, const viv_round *round, int threads) {
    shared_round work = {.sparse = sparse, .round = round, .count = threads};
    size_t tiles = sparse->map.awake_count;
    for (size_t i = 0; i < (size_t)threads; i++) {
        atomic_init(&work.shares[i].next, tiles * i / (size_t)threads);
        work.shares[i].end = tiles * (i + 1) / (size_t)threads;
    }
    viv_pool_run(sparse->pool, threads, advance_shares, &work);
}

static int most_threads(const viv_sparse *sparse) {
    return (int)viv_min(sparse->options.threads, MOST_SHARES);
}

static int count_threads(const viv_sparse *sparse) {
    return (int)viv_clamp((int64_t)sparse->map.awake_count / VIV_LEAST_SHARED_TILES, 1,
                          most_threads(sparse));
}

static viv_status advance_awake(viv_sparse *sparse, const viv_round *round, viv_error *error) {
    const viv_tile_map *map = &sparse->map;
    int threads = count_threads(sparse);
    if (threads == 1) {
        sparse->kernel->advance(round, map->awake, map->requests, map->awake_count);
        return VIV_OK;
    }
    if (sparse->pool == NULL) {
        VIV_TRY(viv_pool_new(&sparse->pool, most_threads(sparse), error));
    }
    advance_in_threads(sparse, round, threads);
    return VIV_OK;
}

/* A round that fails has written only the buffers that are not in use, and can be run again. */
static viv_status run_round(viv_sparse *sparse, int generations, viv_error *error) {
    viv_tile_map *map = &sparse->map;
    viv_round round = sparse->present;
    round.generations = generations;
    round.drift_to_try = (uint32_t)VIV_FIRST_DRIFT << sparse->rounds % VIV_DIRECTIONS;
    size_t count = map->awake_count;
    VIV_TRY(advance_awake(sparse, &round, error));

    uint64_t circuits = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t edges = map->requests[i] & VIV_EDGES;
        circuits += (map->requests[i] & VIV_RAN_CIRCUIT) != 0;
        if (edges != 0) {
            VIV_TRY(viv_map_wake_neighbours(map, map->awake[i], edges, error));
        }
    }
    int buffer = !round.buffer;
    /* A neighbour may have changed in this very round, and seen no need to wake the tile. */
    for (size_t i = count; i-- > 0;) {
        if (map->requests[i] == VIV_WANTS_SLEEP &&
            !viv_join_reports(map->awake[i], buffer).window_changed) {
            viv_map_put_to_sleep(map, i);
        }
    }
    sparse->present.buffer = buffer;
    sparse->present.generations = 0;
    sparse->present.is_odd ^= generations % 2 == 1;
    sparse->rounds++;
    const size_t planes = (size_t)viv_count_stepped(&sparse->encoding);
    const size_t cores = count * planes;
    sparse->work += ROUND_WORK + (count - circuits) * planes * TILE_WORK +
                    circuits * sparse->tile_work +
                    (cores > CACHED_TILES ? cores - CACHED_TILES : 0) * UNCACHED_WORK;
    sparse->steps_since_scan += count;
    viv_rule_code_note_work(sparse->code,
                            circuits * sparse->tile_work / (uint64_t)count_threads(sparse));
    return VIV_OK;
}

/* Sleep and drift are known only of whole rounds, so a shorter round wakes every tile. */
static void forget_history(viv_sparse *sparse) {
    viv_tile_map *map = &sparse->map;
    viv_map_list_awake(map, true);
    for (size_t i = 0; i < map->awake_count; i++) {
        map->awake[i]->reports[sparse->present.buffer] = VIV_CHANGED;
    }
}

viv_status viv_sparse_catch_up(viv_sparse *sparse, viv_error *error) {
    if (sparse->present.generations > 0) {
        forget_history(sparse);
        VIV_TRY(run_round(sparse, sparse->present.generations, error));
        forget_history(sparse);
    }
    return VIV_OK;
}

static bool stays_on_plane(const viv_sparse *sparse, const viv_tile *tile, int generations) {
    viv_round round = sparse->present;
    round.generations = generations;
    viv_core core;
    sparse->kernel->step_copy(&round, tile, core.rows);
    return viv_rect_contains(
        viv_grid_area((viv_grid){0}),
        viv_summary_bounds(sparse, tile, sparse->kernel->summarise(core.rows)));
}

/* Gives the last generation of this round with every cell on the plane. A sleeping tile repeats a
 * round that was checked when it was awake. */
static int last_on_plane(const viv_sparse *sparse) {
    const viv_tile_map *map = &sparse->map;
    int last = VIV_ROUND;
    for (size_t i = 0; map->edge_tile_count > 0 && i < map->awake_count; i++) {
        const viv_tile *tile = map->awake[i];
        for (int at = sparse->present.generations; at < last && viv_tile_is_at_plane_edge(tile);
             at++) {
            last = stays_on_plane(sparse, tile, at + 1) ? last : at;
        }
    }
    return last;
}

/* Goes to the end of the round at most, and takes what it does from `left`, also on failure. */
static viv_status step_in_round(viv_sparse *sparse, uint64_t *left, viv_error *error) {
    int *present = &sparse->present.generations;
    int wanted = (int)viv_min(*present + (int64_t)*left, VIV_ROUND);
    int reachable = (int)viv_min(wanted, last_on_plane(sparse));
    int within = (int)viv_min(reachable, VIV_ROUND - 1);
    *left -= (uint64_t)(within - *present);
    *present = within;
    if (reachable < wanted) {
        return VIV_FAIL_AT_THE_EDGE(error);
    }
    if (reachable == VIV_ROUND) {
        VIV_TRY(run_round(sparse, VIV_ROUND, error));
        --*left;
    }
    return VIV_OK;
}

static bool scan_is_due(const viv_sparse *sparse, uint64_t generations) {
    const viv_tile_map *map = &sparse->map;
    bool will_pay = sparse->skipping && generations >= VIV_CROSSING &&
                    generations / VIV_ROUND > map->capacity / map->awake_count;
    return will_pay || sparse->steps_since_scan > STEPS_BETWEEN_SCANS * map->capacity;
}

/* Skips ahead if it can, and returns how far. Otherwise it sorts the awake list. */
static uint64_t scan(viv_sparse *sparse, uint64_t generations) {
    uint64_t skipped = viv_sparse_skip_ahead(sparse, generations);
    /* Sleeping and waking shuffle the list, but caches work best if neighbours come together. */
    if (skipped == 0 && sparse->map.awake_count >= VIV_LEAST_SHARED_TILES) {
        viv_map_list_awake(&sparse->map, false);
    }
    sparse->work +=
        skipped > 0 ? sparse->map.capacity * SKIP_WORK + sparse->map.awake_count * TILE_WORK : 0;
    sparse->steps_since_scan = 0;
    sparse->skipping = skipped > 0;
    return skipped;
}

viv_status viv_sparse_step(void *engine, uint64_t *generations, viv_error *error) {
    viv_sparse *sparse = engine;
    viv_tile_map *map = &sparse->map;
    uint64_t left = *generations;
    viv_error problem;
    viv_status status = VIV_OK;
    for (size_t tiles = 0; left > 0 && tiles < TILES_IN_A_CALL && status == VIV_OK;) {
        if (map->awake_count == 0) {
            sparse->present.generations =
                (int)(((uint64_t)sparse->present.generations + left) % VIV_ROUND);
            return VIV_OK;
        }
        if (scan_is_due(sparse, left)) {
            left -= scan(sparse, left);
        } else {
            tiles += map->awake_count;
            status = step_in_round(sparse, &left, &problem);
        }
    }
    /* Generations count only in a call that succeeds, so the next call meets the failure again. */
    if (left == *generations && status != VIV_OK) {
        return VIV_FAIL(error, status, "%s", problem.message);
    }
    *generations -= left;
    return VIV_OK;
}
