/* A step is a series of descents. The generations in each, the increment, follow their cost.
 *
 * Descents share all whole steps through the arena, so a small increment costs only the short steps
 * near the top of the tree. While those are a small part of the work, the increment is kept small
 * enough for the generation to move many times a second. */
#include "engine/hash/hash.h"
#include "pattern/bits.h"

enum {
    QUICK_WORK = 1 << 17,
    SLOW_WORK = 8 * QUICK_WORK,
    /* Short steps may take the work divided by this. Halving the increment makes up to eight times
     * as many of them. */
    SHORT_WORK_SHARE = 32,
    /* This much of a descent shows whether it is far too short. It then starts again, so many times
     * as long. Each length on the way would cost a pass over all of a large pattern. */
    SAMPLE_WORK = 1 << 13,
    LENGTHENING = 4
};

static bool was_too_short(const viv_descent *descent) {
    return descent->work.tasks < QUICK_WORK ||
           descent->work.short_steps * SHORT_WORK_SHARE > descent->work.tasks;
}

static bool is_far_too_short(const viv_descent *descent) {
    return descent->work.tasks > SAMPLE_WORK &&
           descent->work.short_steps * SHORT_WORK_SHARE > descent->work.tasks * LENGTHENING;
}

static bool is_too_long(const viv_descent *descent) {
    return descent->work.tasks > SLOW_WORK &&
           descent->work.short_steps * SHORT_WORK_SHARE * 8 < descent->work.tasks;
}

/* Gives up any descent under way, but keeps its results. Returns false if none can be shorter. */
static bool shorten_descent(viv_hash *hash) {
    uint64_t tried = hash->descent.generations;
    viv_descent_end(&hash->descent, &hash->arena);
    hash->shortened = true;
    if (tried > 1) {
        hash->increment = UINT64_C(1) << (62 - __builtin_clzll(tried));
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
        viv_node all;
        VIV_TRY(viv_hash_summarise_with_marks(hash, cells.id, cells.level, &all, error));
        if (span_is_on_plane(cells.x, all.left, all.right) &&
            span_is_on_plane(cells.y, all.top, all.bottom)) {
            return VIV_OK;
        }
    }
    return VIV_FAIL_OFF_THE_PLANE(error);
}

/* Does a little work, and takes any generations that it completes from `*remaining`. */
static viv_status work_on_descent(viv_hash *hash, uint64_t *remaining, uint64_t work,
                                  double deadline, viv_error *error) {
    viv_descent *descent = &hash->descent;
    if (!viv_hash_is_ready(hash)) {
        return viv_hash_make_room(hash, error);
    }
    if (descent->generations != 0 && is_too_long(descent)) {
        shorten_descent(hash);
    }
    if (descent->generations != 0 && descent->generations < *remaining / LENGTHENING * 2 &&
        !hash->shortened && is_far_too_short(descent)) {
        hash->increment = descent->generations * LENGTHENING;
        viv_descent_end(descent, &hash->arena);
    }
    if (descent->generations == 0 || descent->generations > *remaining) {
        uint64_t generations = *remaining / 2 < hash->increment ? *remaining : hash->increment;
        viv_descent_start(descent, &hash->arena, hash->root,
                          viv_descent_is_out_of_phase(descent) ? 1 : generations);
        hash->descents++;
    }
    const uint64_t tiles_before = hash->work.tiles;
    VIV_TRY(viv_hash_run_workers(hash, work, deadline, error));
    viv_rule_code_note_work(hash->code, (hash->work.tiles - tiles_before) * hash->tile_work /
                                            (uint64_t)viv_max(descent->worker_count, 1));
    if (!viv_descent_is_done(descent, &hash->arena) || !viv_arena_has_room(&hash->arena)) {
        return VIV_OK;
    }
    viv_hash_square cells = viv_descent_result(descent, &hash->arena);
    VIV_TRY(check_on_plane(hash, cells, error));
    hash->root = cells;
    hash->shortened = false;
    hash->summaries.lowest_level = VIV_TILE_LEVEL;
    *remaining -= descent->generations;
    descent->is_odd ^= descent->generations % 2 == 1;
    if (descent->generations >= hash->increment && hash->increment < VIV_MAX_GENERATION &&
        was_too_short(descent)) {
        hash->increment *= 2;
    }
    viv_descent_end(descent, &hash->arena);
    return VIV_OK;
}

viv_status viv_hash_step_for(void *engine, uint64_t *generations, uint64_t work, double deadline,
                             viv_error *error) {
    viv_hash *hash = engine;
    uint64_t remaining = *generations;
    viv_status status = VIV_OK;
    const uint64_t before = viv_hash_counted_work(hash);
    for (uint64_t done = 0; remaining > 0 && done < work && status == VIV_OK;
         done = viv_hash_counted_work(hash) - before) {
        status = viv_check_cancel(hash->options.limits.cancel, error);
        if (status == VIV_OK && hash->root.id == 0) {
            hash->descent.is_odd ^= remaining % 2 == 1;
            remaining = 0;
        } else if (status == VIV_OK) {
            status = work_on_descent(hash, &remaining, work - done, deadline, error);
        }
        /* A shorter descent may stay on the plane, or within the budget. */
        if ((status == VIV_ERR_LIMIT || status == VIV_ERR_MEMORY) && shorten_descent(hash)) {
            status = VIV_OK;
        }
        if (deadline != VIV_NO_DEADLINE && viv_now() >= deadline) {
            break;
        }
    }
    *generations -= remaining;
    return status;
}
