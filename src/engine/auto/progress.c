#include "engine/auto/progress.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* Each mark has this much more work or more generations than the one before. */
static const double MARK_GROWTH = 1.2;

static bool lie_apart(const viv_progress *progress, viv_mark before, viv_mark after,
                      double growth) {
    return after.work > growth * before.work ||
           (double)(after.generation - progress->start) >
               growth * (double)(before.generation - progress->start);
}

void viv_progress_start(viv_progress *progress, uint64_t generation) {
    viv_mark first = {0, generation};
    *progress =
        (viv_progress){.start = generation, .reached = first, .mark_count = 1, .marks = {first}};
}

void viv_progress_add(viv_progress *progress, double work, uint64_t generations) {
    progress->work += work;
    if (generations == 0) {
        return;
    }
    progress->reached = (viv_mark){progress->work, progress->reached.generation + generations};
    if (lie_apart(progress, progress->marks[progress->mark_count - 1], progress->reached,
                  MARK_GROWTH)) {
        if (progress->mark_count == VIV_MOST_MARKS) {
            memmove(progress->marks, progress->marks + 1,
                    sizeof progress->marks - sizeof(viv_mark));
            progress->mark_count--;
        }
        progress->marks[progress->mark_count++] = progress->reached;
    }
}

double viv_progress_rate_at(const viv_progress *progress, uint64_t generation) {
    int last = progress->mark_count - 1;
    viv_mark end = progress->reached;
    for (int i = last; i > 0 && progress->marks[i].generation >= generation; i--) {
        last = i;
        end = progress->marks[i];
    }
    /* HashLife's marks lie far apart, and its older ones say little. */
    int first = last > 0 ? last - 1 : 0;
    if (first > 0 && !lie_apart(progress, progress->marks[first], end, MARK_GROWTH * MARK_GROWTH)) {
        first--;
    }
    viv_mark start = progress->marks[first];
    return (end.work - start.work) / fmax((double)(end.generation - start.generation), 1);
}

double viv_progress_rate(const viv_progress *progress) {
    double unfinished = progress->next_gain > 0
                            ? (progress->work - progress->reached.work) / progress->next_gain
                            : 0;
    return fmax(viv_progress_rate_at(progress, UINT64_MAX), unfinished);
}
