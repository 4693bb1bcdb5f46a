#include "engine/auto/judge.h"

#include "engine/dense/lattice.h"
#include "pattern/bits.h"

#include <math.h>
#include <stdlib.h>
#define T(name, value)                                                                             \
    __extension__({                                                                                \
        static double v = -1;                                                                      \
        if (v < 0)                                                                                 \
            v = getenv(#name) ? atof(getenv(#name)) : value;                                       \
        v;                                                                                         \
    })

/* Amounts of work are in about nanoseconds. Nobody notices this much. */
#define UNNOTICED T(UN, 1e7)
/* An engine runs for at least this long between verdicts, or for this part of its work so far. */
static const double LEAST_STINT = 1e5, STINTS = 16;

/* Probes and the rival get this share of the lead's work. */
#define SIDE_SHARE T(SS, 0.1)
/* HashLife may lose this share of what a stepper still needs. */
#define HASH_SHARE T(HS, 0.15)
/* Where HashLife is more times slower than this, the pattern is chaos. That will calm down, so a
 * stepper needs far less than it seems. */
#define CHAOS_RATIO T(CR, 4)
#define CHAOS_POWER T(CP, 6)
/* A stepper must be this much faster than the other to be worth a move. */
static const double WORTH_A_MOVE = 1.2;
/* A move must be this many times less work than what is left. */
static const double MOVES_IN_WHAT_IS_LEFT = 8;

/* These estimate a move from the outline, and a generation of sparse before it has been probed. */
static const double MOVE_WORK_A_CELL = 0.8, MOST_AREA_A_LIVE_CELL = 100, LEAST_MOVE_WORK = 3e4;
static const double SPARSE_WORK_A_LIVE_CELL = 0.2, MOST_SPARSE_WORK_A_LIVE_CELL = 2;

viv_engine viv_judge_first_engine(viv_outline cells) {
    if (cells.repeats && cells.population > 1e4) {
        return VIV_ENGINE_HASH;
    }
    double area = viv_area_of(cells.bounds);
    return area >= 1 << 16 && cells.population > area / 10 ? VIV_ENGINE_DENSE : VIV_ENGINE_SPARSE;
}

static double move_work(const viv_judge *judge) {
    double tiled_area =
        fmin(viv_area_of(judge->cells.bounds), MOST_AREA_A_LIVE_CELL * judge->cells.population);
    return LEAST_MOVE_WORK + tiled_area * MOVE_WORK_A_CELL;
}

static double present_generation(const viv_judge *judge) {
    return (judge->lead == VIV_ENGINE_HASH ? &judge->hash : &judge->stepper)->reached.generation;
}

static double stepper_rate(const viv_judge *judge) {
    double seen = viv_progress_rate(&judge->stepper);
    return seen > 0 ? seen : SPARSE_WORK_A_LIVE_CELL * judge->cells.population + 1;
}

/* Gives how many times slower HashLife is than a stepper, on the same generations. */
static double hash_ratio(const viv_judge *judge) {
    double stepper = viv_progress_rate_at(&judge->stepper, judge->hash.reached.generation);
    return viv_progress_rate(&judge->hash) / (stepper > 0 ? stepper : stepper_rate(judge));
}

/* Gives the loss that HashLife may have run up, if a stepper would need `left` to finish. */
static double allowed_loss(const viv_judge *judge, double left) {
    double promise = pow(fmin(CHAOS_RATIO / fmax(hash_ratio(judge), 1), 1), CHAOS_POWER);
    return fmin(left / 2, UNNOTICED) + HASH_SHARE * left * promise;
}

static viv_verdict run(viv_action action, double work) {
    return (viv_verdict){action, .work = fmin(fmax(work, LEAST_STINT), UNNOTICED)};
}

static viv_verdict run_lead(const viv_judge *judge) {
    const viv_progress *lead = judge->lead == VIV_ENGINE_HASH ? &judge->hash : &judge->stepper;
    return run(VIV_RUN_LEAD, lead->work / STINTS);
}

static bool is_barred(const viv_judge *judge, viv_engine engine) {
    return judge->total < judge->barred[engine];
}

static bool is_due(const viv_judge *judge, viv_engine engine) {
    return judge->total >= judge->due[engine] && !is_barred(judge, engine);
}

static bool can_afford(const viv_judge *judge, double work, double left) {
    return judge->credit >= work && left >= MOVES_IN_WHAT_IS_LEFT * work;
}

static double probe_work(const viv_judge *judge) {
    double most = MOST_SPARSE_WORK_A_LIVE_CELL * judge->cells.population;
    double rate = judge->stepper.work > 0 ? fmin(stepper_rate(judge), most) : most;
    return move_work(judge) + VIV_PROBE_GENERATIONS * rate;
}

static bool sparse_is_known(const viv_judge *judge) {
    return judge->sparse_seen * 1.25 > judge->total;
}

static viv_verdict verdict_on_hash(const viv_judge *judge, double generations_left) {
    const double left = stepper_rate(judge) * generations_left;
    const double own_left = viv_progress_rate(&judge->hash) * generations_left;
    const bool loses = own_left > left + 2 * move_work(judge) &&
                       judge->hash_loss > allowed_loss(judge, left) &&
                       !is_barred(judge, VIV_ENGINE_SPARSE);
    if (loses && sparse_is_known(judge)) {
        return (viv_verdict){VIV_MOVE, VIV_ENGINE_SPARSE};
    }
    bool may_probe =
        is_due(judge, VIV_ENGINE_SPARSE) && can_afford(judge, probe_work(judge), own_left);
    /* A probe that confirms the loss ends it, so it needs no credit. */
    may_probe |= loses && judge->stepper.work > 0 && judge->hash_loss > 4 * probe_work(judge);
    if (!may_probe) {
        return run_lead(judge);
    }
    /* One descent can make the pattern far larger, and the probe far dearer. */
    bool measured = judge->outline_generation == present_generation(judge);
    return (viv_verdict){measured ? VIV_PROBE_SPARSE : VIV_MEASURE};
}

static bool dense_would_win(const viv_judge *judge, double generations_left) {
    viv_rect bounds = judge->cells.bounds;
    if (viv_area_of(bounds) > MOST_AREA_A_LIVE_CELL * judge->cells.population ||
        viv_area_of(bounds) > 0x1p50 || is_barred(judge, VIV_ENGINE_DENSE)) {
        return false;
    }
    const int64_t margins = 128;
    viv_grid box = {VIV_GRID_BOX, bounds.width + margins, bounds.height + margins};
    double saved =
        stepper_rate(judge) - WORTH_A_MOVE * (double)viv_dense_generation_work(judge->rule, box);
    /* The move must also have paid by now, had it been made at the start. */
    double so_far = judge->stepper.work / stepper_rate(judge);
    return saved * fmin(generations_left, so_far) > move_work(judge);
}

static bool sparse_would_win(const viv_judge *judge, double generations_left) {
    double saved = stepper_rate(judge) - judge->sparse_rate;
    return sparse_is_known(judge) && !is_barred(judge, VIV_ENGINE_SPARSE) &&
           saved * generations_left > move_work(judge);
}

/* The rival is faster than the lead, or may still take `spare` work to become so. */
static viv_verdict favour_rival(const viv_judge *judge, viv_outlook outlook, double spare) {
    const bool faster = hash_ratio(judge) < 1;
    const double ahead = (double)outlook.rival_ahead;
    if (outlook.rival_ahead > (int64_t)outlook.asked) {
        return run_lead(judge);
    }
    if (ahead > 0 && (faster || outlook.rival_ahead == (int64_t)outlook.asked ||
                      ahead * stepper_rate(judge) > 2 * move_work(judge))) {
        return (viv_verdict){VIV_LET_RIVAL_LEAD};
    }
    if (faster &&
        -ahead * viv_progress_rate(&judge->hash) > move_work(judge) + 4 * judge->hash.work) {
        return (viv_verdict){VIV_START_RIVAL};
    }
    if (judge->waited > UNNOTICED) { /* Someone may be watching. */
        return run(VIV_RUN_LEAD, LEAST_STINT);
    }
    return run(VIV_FAVOUR_RIVAL, fmin(judge->hash.work / STINTS, faster ? INFINITY : spare));
}

static viv_verdict verdict_on_stepper(const viv_judge *judge, viv_outlook outlook) {
    const double left = stepper_rate(judge) * outlook.until_end;
    const double move = move_work(judge);
    const double spare = allowed_loss(judge, left) - judge->hash_loss;
    if (judge->has_rival && (spare > 0 || hash_ratio(judge) < 1)) {
        return favour_rival(judge, outlook, spare);
    }
    if (judge->lead == VIV_ENGINE_SPARSE) {
        if (dense_would_win(judge, outlook.until_end)) {
            return (viv_verdict){VIV_MOVE, VIV_ENGINE_DENSE};
        }
    } else if (sparse_would_win(judge, outlook.until_end)) {
        return (viv_verdict){VIV_MOVE, VIV_ENGINE_SPARSE};
    } else if (is_due(judge, VIV_ENGINE_SPARSE) &&
               left >= MOVES_IN_WHAT_IS_LEFT * probe_work(judge)) {
        return judge->credit >= probe_work(judge) ? (viv_verdict){VIV_PROBE_SPARSE}
                                                  : run_lead(judge);
    }
    /* The rival starts again from time to time, since the pattern may have become regular. */
    if (is_due(judge, VIV_ENGINE_HASH)) {
        bool starts = spare > 4 * move || can_afford(judge, 2 * move, left);
        return starts ? (viv_verdict){VIV_START_RIVAL} : run_lead(judge);
    }
    /* Short descents are slow, so it lets the lead get ahead. */
    bool has_room =
        (double)-outlook.rival_ahead >= fmin((double)outlook.asked, judge->hash.next_gain);
    if (judge->has_rival && has_room && judge->credit > LEAST_STINT && left > judge->total / 2) {
        return run(VIV_RUN_RIVAL, fmin(judge->credit, judge->hash.work / STINTS));
    }
    return run_lead(judge);
}

viv_verdict viv_judge_verdict(const viv_judge *judge, viv_outlook outlook) {
    if (judge->total >= judge->outline_due) {
        return (viv_verdict){VIV_MEASURE};
    }
    if (judge->lead == VIV_ENGINE_HASH) {
        return verdict_on_hash(judge, outlook.until_end);
    }
    bool just_began = judge->stepper.reached.generation - judge->stepper.marks[0].generation <
                      VIV_PROBE_GENERATIONS;
    return just_began ? run_lead(judge) : verdict_on_stepper(judge, outlook);
}

static void assume_stepper_rate(viv_judge *judge, double rate) {
    viv_progress_start(&judge->stepper, 0);
    viv_progress_add(&judge->stepper, fmax(rate, 1), 1);
}

void viv_judge_measured(viv_judge *judge, viv_outline cells) {
    if (judge->lead == VIV_ENGINE_HASH && judge->stepper.work > 0) {
        double growth = (cells.population + 1) / (judge->cells.population + 1);
        assume_stepper_rate(judge, stepper_rate(judge) * growth);
    }
    judge->cells = cells;
    judge->outline_generation = present_generation(judge);
    /* Measuring costs a small part of a move, but HashLife can hold patterns that cannot be moved.
     */
    double least = judge->total * (judge->lead == VIV_ENGINE_HASH ? 1 : 0.25) + LEAST_STINT;
    judge->outline_due = judge->total + fmax(least, fmin(move_work(judge), 16 * least + UNNOTICED));
}

/* Edits may come at every step, so they make things due only as fast as those can be paid for. */
void viv_judge_edited(viv_judge *judge) {
    judge->outline_due = fmin(judge->outline_due, judge->total + move_work(judge));
    judge->due[VIV_ENGINE_HASH] =
        fmin(judge->due[VIV_ENGINE_HASH], judge->total + move_work(judge) / SIDE_SHARE);
    judge->due[VIV_ENGINE_SPARSE] = 0;
}

static void spend_credit(viv_judge *judge, double work) {
    judge->total += work;
    judge->credit = fmax(judge->credit - work, -work);
}

void viv_judge_moved(viv_judge *judge, viv_engine engine) {
    viv_progress_start(engine == VIV_ENGINE_HASH ? &judge->hash : &judge->stepper,
                       present_generation(judge));
    judge->lead = engine;
    judge->sparse_seen = 0;
    judge->due[VIV_ENGINE_SPARSE] = 1.5 * judge->total;
}

void viv_judge_started_rival(viv_judge *judge) {
    judge->has_rival = true;
    viv_progress_start(&judge->hash, present_generation(judge));
    spend_credit(judge, move_work(judge));
    judge->due[VIV_ENGINE_HASH] = T(RD, 4) * (judge->total + UNNOTICED);
}

void viv_judge_let_rival_lead(viv_judge *judge) {
    double ahead = judge->hash.reached.generation - present_generation(judge);
    judge->hash_loss = fmax(judge->hash_loss - ahead * stepper_rate(judge), -judge->hash.work);
    judge->lead = VIV_ENGINE_HASH;
    judge->has_rival = false;
    judge->sparse_seen = judge->total;
    judge->due[VIV_ENGINE_SPARSE] = 2 * judge->total;
}

void viv_judge_probed(viv_judge *judge, double work, double rate) {
    spend_credit(judge, move_work(judge) + work);
    judge->sparse_rate = rate;
    judge->sparse_seen = judge->total;
    judge->due[VIV_ENGINE_SPARSE] = (judge->lead == VIV_ENGINE_HASH ? 2 : 1.3) * judge->total;
    if (judge->lead == VIV_ENGINE_HASH) {
        /* The loss was reckoned against a guess, or against a speed that may no longer hold. */
        double gained = judge->hash.reached.generation - judge->hash.marks[0].generation;
        if (judge->stepper.work == 0) {
            judge->hash_loss = fmax(judge->hash.work - gained * rate, -judge->hash.work);
        } else if (viv_progress_rate(&judge->hash) < rate) {
            judge->hash_loss = fmin(judge->hash_loss, 0);
        }
        assume_stepper_rate(judge, rate);
    }
}

void viv_judge_ran(viv_judge *judge, viv_action action, double work, double generations) {
    const bool on_hash = action != VIV_RUN_LEAD || judge->lead == VIV_ENGINE_HASH;
    viv_progress_add(on_hash ? &judge->hash : &judge->stepper, work, generations);
    judge->waited = action == VIV_RUN_LEAD ? 0 : judge->waited + work;
    if (action == VIV_RUN_RIVAL) {
        spend_credit(judge, work);
        return;
    }
    judge->total += work;
    if (on_hash) {
        double saved = action == VIV_RUN_LEAD ? generations * stepper_rate(judge) : 0;
        judge->hash_loss = fmax(judge->hash_loss + work - saved, -judge->hash.work);
        judge->due[VIV_ENGINE_HASH] = fmax(judge->due[VIV_ENGINE_HASH], 2 * judge->total);
    }
    /* Sparse is probed less, the further it is behind HashLife. */
    double share = SIDE_SHARE * (on_hash ? fmax(fmin(hash_ratio(judge), 1), 0.25) : 1);
    judge->credit = fmin(judge->credit + share * work, UNNOTICED + 2 * probe_work(judge));
}

void viv_judge_rule_out(viv_judge *judge, viv_engine engine) {
    judge->barred[engine] = 4 * (judge->total + move_work(judge)) + 100 * UNNOTICED;
}
