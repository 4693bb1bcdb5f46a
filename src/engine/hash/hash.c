/* Starting and closing the hash engine. */
#include "engine/hash/hash.h"

#include "base/cpu.h"

#include <stdlib.h>

/* Most patterns gain nothing from more memory, so the collector raises this only when it must. */
static const uint64_t FIRST_LIMIT = 224 << 20;

#define DECLARE(cpu, suffix) extern const viv_tile_kernel viv_tile_kernel_##suffix;
VIV_EACH_CPU(DECLARE)
#define ENTRY(cpu, suffix) [cpu] = &viv_tile_kernel_##suffix,
static const viv_tile_kernel *const kernels[VIV_CPU_COUNT] = {VIV_EACH_CPU(ENTRY)};

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_hash *hash = engine;
    hash->options = setup->options;
    hash->account = viv_account_of(&hash->options.limits);
    viv_hash_summaries *known = &hash->summaries;
    known->account = hash->account;
    known->account.limit /= VIV_SUMMARY_SHARE;
    known->by_id = viv_table_of(1, sizeof(viv_node), &known->account);
    known->lowest_level = hash->root.level = VIV_TILE_LEVEL;
    hash->descent.kernel = kernels[hash->options.cpu];
    hash->descent.meetings.lowest_level = VIV_HASH_LEVELS;
    hash->descent.rule.flips = (setup->rule.symmetries >> VIV_FLIP_Y & 1) != 0;
    hash->descent.alternates = setup->rule.alternates;
    hash->descent.is_odd = setup->starts_odd;
    hash->code = setup->code;
    hash->tile_work = viv_hash_tile_work(&setup->rule);
    hash->increment = VIV_TILE_GENERATIONS;
    VIV_TRY(viv_arena_open(&hash->arena, hash->account.limit - known->account.limit, error));
    hash->collector.limit = hash->arena.budget < FIRST_LIMIT ? hash->arena.budget : FIRST_LIMIT;
    return viv_find_loops(setup, VIV_SHIFTED_WORDS, false, hash->descent.rule.loops, error);
}

void viv_hash_close(void *engine) {
    viv_hash *hash = engine;
    viv_hash_forget_summaries(hash);
    viv_pool_free(hash->pool);
    for (int i = 0; i < VIV_MOST_WORKERS; i++) {
        free(hash->descent.workers[i]);
    }
    viv_arena_close(&hash->arena);
    viv_account_release(&hash->account, hash->account.used);
}

uint64_t viv_hash_next_gain(const void *engine) {
    const viv_hash *hash = engine;
    return hash->descent.generations != 0 ? hash->descent.generations : hash->increment;
}

uint64_t viv_hash_bytes(const void *engine) {
    return ((const viv_hash *)engine)->account.used;
}

uint64_t viv_hash_work_done(const void *engine) {
    return viv_hash_counted_work(engine);
}

const viv_engine_table viv_hash_engine = {.kind = VIV_ENGINE_HASH,
                                          .name = "hash",
                                          .families = VIV_TWO_STATE_FAMILIES,
                                          .grids = 1U << VIV_GRID_PLANE,
                                          .state_bytes = sizeof(viv_hash),
                                          .close = viv_hash_close,
                                          .start = start,
                                          .step_for = viv_hash_step_for,
                                          .next_gain = viv_hash_next_gain,
                                          .work = viv_hash_work_done,
                                          .bytes = viv_hash_bytes,
                                          .load = viv_hash_load,
                                          .save = viv_hash_save,
                                          .drop_caches = viv_hash_drop_caches,
                                          .read = viv_hash_read,
                                          .blit = viv_hash_blit,
                                          .measure = viv_hash_measure,
                                          .shade = viv_hash_shade};
