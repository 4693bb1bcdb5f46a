/* The judge picks what `auto` does next on the plane. It touches no cells and reads no clock: all
 * costs are counted work, so a run on one thread goes the same way every time.
 *
 * The "lead" engine has the present cells. Dense and sparse, the "steppers", show their speed at
 * once, so while HashLife leads, a short probe of sparse on a copy is enough. HashLife starts
 * slowly and may then be faster by any factor. So while a stepper leads, HashLife follows as a
 * "rival" that keeps what it has learned, and takes the lead by overtaking.
 *
 * Probes and the rival get a fixed share of the lead's work. Beyond that, HashLife may lose a fixed
 * share of what a stepper would need to finish. So a wrong guess costs only those shares. */
#ifndef VIV_ENGINE_AUTO_JUDGE_H
#define VIV_ENGINE_AUTO_JUDGE_H

#include "engine/auto/progress.h"
#include "rule/rule.h"

#include <vivace/universe.h>

/* An outline is what is known of the cells without running them. */
typedef struct viv_outline {
    double population;
    viv_rect bounds;
    double marked_area; /* about that of the tiles that hold marks */
    bool repeats;       /* see viv_pattern_repeats */
} viv_outline;

typedef struct viv_judge {
    const viv_compiled_rule *rule;
    viv_engine lead;
    bool has_rival;
    bool calming; /* the cells were crowded and busy, like a soup, and are not yet steady */
    bool has_only_stepped; /* since the cells were last measured */
    viv_progress stepper;  /* of the last one, or of the last probe */
    viv_progress hash;     /* as the lead or the rival */
    viv_outline cells;
    uint64_t outline_generation;

    double sparse_rate; /* as last probed */

    /* The rest are amounts of work. */
    double total;
    double credit;    /* what probes and the rival may still take */
    double hash_loss; /* what HashLife has taken beyond that, less what it has saved */
    double waited;    /* what the rival has taken since the lead last ran */
    /* These are values of `total`. */
    double sparse_seen;              /* when a stepper's speed was last known */
    double outline_due;              /* when to measure the cells again */
    double due[VIV_ENGINE_COUNT];    /* when to probe sparse, or to start the rival, again */
    double barred[VIV_ENGINE_COUNT]; /* until when an engine that had no room is left alone */
} viv_judge;

enum {
    /* Sparse needs this long to find what sleeps and drifts. Its speed is that of the last part. */
    VIV_PROBE_GENERATIONS = 96,
    VIV_PROBE_LAST_PART = 24
};

typedef enum viv_action {
    VIV_RUN_LEAD,
    VIV_RUN_RIVAL,    /* on its share, and no further than the lead */
    VIV_FAVOUR_RIVAL, /* as far as the caller has asked */
    VIV_LET_RIVAL_LEAD,
    VIV_START_RIVAL, /* anew, from the present cells */
    VIV_PROBE_SPARSE,
    VIV_MEASURE,
    VIV_MOVE
} viv_action;

typedef struct viv_verdict {
    viv_action action;
    viv_engine engine; /* to move to */
    double work;       /* to run for */
} viv_verdict;

/* The caller has asked for so many more generations, and more may follow until the end. */
typedef struct viv_outlook {
    uint64_t asked;
    int64_t rival_ahead;
    double until_end;
} viv_outlook;

viv_engine viv_judge_first_engine(viv_outline cells);
viv_verdict viv_judge_verdict(const viv_judge *judge, viv_outlook outlook);

/* The rest tell the judge what has happened. */
void viv_judge_measured(viv_judge *judge, viv_outline cells);
void viv_judge_edited(viv_judge *judge);
/* The engine has taken the lead, with a new copy of the cells. */
void viv_judge_moved(viv_judge *judge, viv_engine engine);
void viv_judge_started_rival(viv_judge *judge);
void viv_judge_let_rival_lead(viv_judge *judge);
void viv_judge_probed(viv_judge *judge, double work, double rate);
/* The action took this much work, and gained so many generations. */
void viv_judge_ran(viv_judge *judge, viv_action action, double work, uint64_t generations);
/* The engine could not hold the cells. */
void viv_judge_rule_out(viv_judge *judge, viv_engine engine);

#endif
