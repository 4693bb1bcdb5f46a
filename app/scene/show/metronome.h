/* A steady beat. Each is worked out from the start, so that none drifts however long it runs. */
#ifndef VIV_SCENE_SHOW_METRONOME_H
#define VIV_SCENE_SHOW_METRONOME_H

#include <math.h>
#include <stdint.h>

typedef struct metronome {
    double start, period; /* in seconds; the first beat is at `start` */
    int64_t beats;
} metronome;

static inline double metronome_next(const metronome *beat) {
    return beat->start + (double)beat->beats * beat->period;
}

/* How many beats have passed since the last call. */
static inline int64_t metronome_take(metronome *beat, double now) {
    const double rounding = 1e-6; /* seconds, so that two beats that coincide stay together */
    int64_t passed =
        (int64_t)floor((now - beat->start + rounding) / beat->period) + 1 - beat->beats;
    passed = passed > 0 ? passed : 0;
    beat->beats += passed;
    return passed;
}

#endif
