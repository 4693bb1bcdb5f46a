/* What the hash engine's tests share. */
#ifndef VIV_TESTS_HASH_HELPERS_H
#define VIV_TESTS_HASH_HELPERS_H

#include "engine/hash/hash.h"
#include "engine/universe.h"
#include "support/twins.h"

static inline viv_universe *hash_universe(viv_rule rule, viv_limits limits) {
    return empty_plane(rule, (viv_universe_options){VIV_ENGINE_HASH, .limits = limits});
}

static inline viv_hash *engine_of(const viv_universe *universe) {
    return universe->backend.engine;
}

/* Skips the count of meetings by which the engine learns that the shortcut for streams pays. */
static inline void always_take_shortcuts(const viv_universe *universe) {
    engine_of(universe)->descent.meetings.lowest_level = VIV_LOWEST_STREAM_LEVEL;
}

#endif
