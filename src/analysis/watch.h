/* Watching a universe until something is proved about it, or until a limit. */
#ifndef VIV_ANALYSIS_WATCH_H
#define VIV_ANALYSIS_WATCH_H

#include "analysis/cycle.h"
#include "analysis/emitters.h"
#include "analysis/recurrence.h"

typedef enum viv_outcome {
    VIV_STILL_WATCHING,
    VIV_RECURS, /* see `recurrence` */
    VIV_IS_ASH, /* see `ash` */
    VIV_EMITS,  /* see `emitters` */
    VIV_OUT_OF_GENERATIONS,
    VIV_OUT_OF_WORK,
    VIV_OUT_OF_TIME
} viv_outcome;

/* It must stay where it is until it is freed. */
typedef struct viv_watch {
    viv_analyser analyser;
    viv_run run;
    viv_analysis_options options;
    viv_outcome outcome;
    viv_history history;
    viv_recurrence recurrence;
    viv_bodies ash; /* which never meet; their time 0 is `ash_generation` */
    uint64_t ash_generation;
    viv_emitters emitters;

    /* Private to watch.c. */
    double most_work, next_attempt, next_speculation, next_leap; /* amounts of work */
    uint64_t stop_at, skipped_to, next_review, next_meeting;
    unsigned reviews, skips;
    viv_pattern *after_a_skip;
} viv_watch;

/* Free the watch even if this fails. The universe is left at some generation of the run, which may
 * be a little past the options' limit. Without `lists_emitters`, VIV_EMITS has only the growth. */
viv_status viv_watch_universe(viv_watch *watch, viv_universe *universe,
                              const viv_analysis_options *options, bool lists_emitters,
                              viv_error *error);
void viv_watch_free(viv_watch *watch);

/* The population's trend, if the pattern has been watched long enough to speak of one. */
viv_trend viv_watch_trend(const viv_watch *watch);

/* lifespan.c. After VIV_RECURS or VIV_IS_ASH, takes the universe to the first generation from which
 * that holds. */
viv_status viv_watch_rewind(viv_watch *watch, viv_error *error);

#endif
