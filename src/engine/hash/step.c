/* Stepping, as a series of leaps whose stride follows the work that they take.
 *
 * Leaps share all whole steps through the store, so a small stride costs only the short steps near
 * the top of the tree. While those are a small part of the work, the stride is kept small enough
 * for the generation to move many times a second. */
#include "base/error.h"
#include "engine/hash/hash.h"
#include "pattern/bits.h"

enum {
    QUICK_WORK = 1 << 17,
    SLOW_WORK = 8 * QUICK_WORK,
    /* Short steps may be one part in this many of the work. Half the stride makes up to eight times
     * as many. */
    SHORT_WORK_SHARE = 32
};

static bool was_too_short(const viv_leap *leap) {
    return leap->work < QUICK_WORK || leap->short_work * SHORT_WORK_SHARE > leap->work;
}

static bool is_too_long(const viv_leap *leap) {
    return leap->work > SLOW_WORK && leap->short_work * SHORT_WORK_SHARE * 8 < leap->work;
}

/* Gives up any leap under way, whose results stay in the store. False if none could be shorter. */
static bool shorten_leap(viv_hash *hash) {
    uint64_t tried = hash->leap.generations;
    hash->leap.generations = 0;
    if (tried > 1) {
        hash->stride = UINT64_C(1) << (62 - __builtin_clzll(tried));
    }
    return tried > 1;
}

static bool span_is_on_plane(viv_i128 corner, viv_i128 first, viv_i128 last) {
    return corner + first >= -VIV_MAX_COORDINATE && corner + last <= VIV_MAX_COORDINATE;
}

static viv_status check_on_plane(viv_hash *hash, viv_hash_square cells, viv_error *error) {
    viv_i128 last = viv_level_side(cells.level) - 1;
    if (cells.id == 0 ||
        (span_is_on_plane(cells.x, 0, last) && span_is_on_plane(cells.y, 0, last))) {
        return VIV_OK;
    }
    if (cells.level <= VIV_TOP_LEVEL) {
        viv_node live;
        VIV_TRY(viv_hash_summarise(hash, cells.id, cells.level, &live, error));
        if (span_is_on_plane(cells.x, live.left, live.right) &&
            span_is_on_plane(cells.y, live.top, live.bottom)) {
            return VIV_OK;
        }
    }
    return VIV_FAIL_OFF_THE_PLANE(error);
}

/* Does a little work, and takes any generations that it completes from `*remaining`. */
static viv_status work_on_leap(viv_hash *hash, uint64_t *remaining, viv_error *error) {
    viv_leap *leap = &hash->leap;
    if (!viv_hash_is_ready(hash)) {
        return viv_hash_tend(hash, error);
    }
    if (leap->generations != 0 && is_too_long(leap)) {
        shorten_leap(hash);
    }
    if (leap->generations == 0 || leap->generations > *remaining) {
        uint64_t generations = *remaining / 2 < hash->stride ? *remaining : hash->stride;
        viv_leap_start(leap, &hash->store, hash->root, generations);
    }
    viv_leap_continue(leap, &hash->store);
    if (!viv_leap_is_done(leap) || !viv_store_has_room(&hash->store)) {
        return VIV_OK;
    }
    viv_hash_square cells = viv_leap_result(leap, &hash->store);
    VIV_TRY(check_on_plane(hash, cells, error));
    hash->root = cells;
    hash->summaries.lowest_level = VIV_TILE_LEVEL;
    *remaining -= leap->generations;
    if (leap->generations >= hash->stride && hash->stride < VIV_MAX_GENERATION &&
        was_too_short(leap)) {
        hash->stride *= 2;
    }
    leap->generations = 0;
    return VIV_OK;
}

viv_status viv_hash_step_until(void *engine, uint64_t *generations, double deadline,
                               viv_error *error) {
    viv_hash *hash = engine;
    uint64_t remaining = *generations;
    viv_status status = VIV_OK;
    while (remaining > 0 && status == VIV_OK) {
        status = viv_check_cancel(hash->options.limits.cancel, error);
        if (status == VIV_OK && hash->root.id == 0) {
            remaining = 0;
        } else if (status == VIV_OK) {
            status = work_on_leap(hash, &remaining, error);
        }
        /* A shorter leap may stay on the plane, or within the budget. */
        if ((status == VIV_ERR_LIMIT || status == VIV_ERR_MEMORY) && shorten_leap(hash)) {
            status = VIV_OK;
        }
        if (deadline != VIV_NO_DEADLINE && viv_now() >= deadline) {
            break;
        }
    }
    *generations -= remaining;
    return status;
}
