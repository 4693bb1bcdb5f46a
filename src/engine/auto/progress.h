/* The record of how much work an engine took to reach which generation. */
#ifndef VIV_ENGINE_AUTO_PROGRESS_H
#define VIV_ENGINE_AUTO_PROGRESS_H

#include <stdint.h>

enum {
    VIV_MOST_MARKS = 64
};

typedef struct viv_mark {
    double work;
    uint64_t generation;
} viv_mark;

typedef struct viv_progress {
    uint64_t start;   /* the generation at which the engine got the cells */
    double work;      /* since the engine got the cells */
    viv_mark reached; /* when the generation last changed */
    double next_gain; /* the generations that the work since then will bring, or 0 */
    int mark_count;
    viv_mark marks[VIV_MOST_MARKS]; /* ever further apart */
} viv_progress;

void viv_progress_start(viv_progress *progress, uint64_t generation);
void viv_progress_add(viv_progress *progress, double work, uint64_t generations);
/* Gives the work of a generation around that one, or around the nearest that was reached. It gives
 * 0 if there has been no work. */
double viv_progress_rate_at(const viv_progress *progress, uint64_t generation);
/* Gives the work of a generation now. */
double viv_progress_rate(const viv_progress *progress);

static inline uint64_t viv_progress_gained(const viv_progress *progress) {
    return progress->reached.generation - progress->start;
}

#endif
