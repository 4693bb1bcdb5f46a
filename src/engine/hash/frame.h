/* The stages that a frame goes through. Each needs room in the arena. */
#ifndef VIV_ENGINE_HASH_FRAME_H
#define VIV_ENGINE_HASH_FRAME_H

#include "engine/hash/descent.h"

/* Gives a quarter of the level's side, or UINT64_MAX where no descent is that long. */
static inline uint64_t viv_whole_step(const viv_hash_arena *arena, int level) {
    const unsigned power = (unsigned)(level - 2 - arena->other.lag);
    return power < 64 ? UINT64_C(1) << power : UINT64_MAX;
}

/* Gives results to the tasks in the frame of the tiles, which have no parts. */
void viv_frame_finish_tiles(viv_hash_worker *worker, uint64_t generations);
/* Finds the nine parts of each task, but first drops the tasks that a shortcut finishes. */
void viv_frame_begin(viv_hash_worker *worker, int level, uint64_t generations);
/* These two need the results of all parts. The second gives the tasks their own. */
void viv_frame_find_four_tasks(viv_hash_worker *worker, int level);
void viv_frame_end(viv_hash_worker *worker, int level);

#endif
