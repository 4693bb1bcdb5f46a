#include "engine/auto/judge.h"

#include "engine/dense/lattice.h"
#include "engine/sparse/sparse.h"
#include "pattern/bits.h"

#include <math.h>

/* Amounts of work are in about nanoseconds. Nobody notices this much. */
static const double UNNOTICED = 1e7;
/* An engine runs for at least this long between verdicts, or for this part of its work so far. */
static const double LEAST_STINT = 1e5, STINTS = 16;

/* Probes and the rival get this share of the lead's work. */
static const double SIDE_SHARE = 0.1;
/* HashLife may lose this share of what a stepper still needs. */
static const double HASH_SHARE = 0.15;
/* Where HashLife is more times slower than this, the pattern is chaos, and gets far less. */
static const double CHAOS_RATIO = 4, CHAOS_POWER = 6;
/* A soup has calmed down once sparse keeps this much of its work while the generation doubles. */
static const double STEADY = 0.8;
static const uint64_t LEAST_CALMING_GENERATIONS = 2000;
/* Crowded cells are no soup if sparse takes under this share of the work of a full area. */
static const double MOSTLY_ASLEEP = 0.15;
/* A rival starts again once the run is this many times as long. */
static const double RIVAL_LIFETIME = 4;
/* A stepper must be this much faster than the other to be worth a move. */
static const double WORTH_A_MOVE = 1.4;
/* An engine must have this many times the work of a move to do. */
static const double MOVES_IN_A_STAY = 8;

/* These estimate a move from the outline, and a generation of sparse before it has been probed. */
static const double MOVE_WORK_A_CELL = 0.8, MOST_AREA_A_LIVE_CELL = 100, LEAST_MOVE_WORK = 3e4;
static const double SPARSE_WORK_A_LIVE_CELL = 0.2, MOST_SPARSE_WORK_A_LIVE_CELL = 2;
static const double MOST_SPARSE_WORK_A_CELL = 0.018;

static bool is_crowded(viv_outline cells) {
    double area = viv_area_of(cells.bounds);
    return area >= 1 << 16 && cells.population > area / 10;
}

viv_engine viv_judge_first_engine(viv_outline cells) {
    if (cells.repeats && cells.population > 1e4) {
        return VIV_ENGINE_HASH;
    }
    return is_crowded(cells) ? VIV_ENGINE_DENSE : VIV_ENGINE_SPARSE;
}

static double move_work(const viv_judge *judge) {
    const viv_outline cells = judge->cells;
    const viv_encoding encoding = viv_encoding_of(judge->rule);
    double tiled_area = fmin(viv_area_of(cells.bounds),
                             fmax(MOST_AREA_A_LIVE_CELL * cells.population, cells.marked_area));
    return LEAST_MOVE_WORK + tiled_area * MOVE_WORK_A_CELL * viv_count_stepped(&encoding);
}

static bool is_barred(const viv_judge *judge, viv_engine engine) {
    return judge->total < judge->barred[engine];
}

static uint64_t present_generation(const viv_judge *judge) {
    return (judge->lead == VIV_ENGINE_HASH ? &judge->hash : &judge->stepper)->reached.generation;
}

static double sparse_guess(const viv_judge *judge, double work_a_live_cell) {
    return 1 + viv_sparse_work_beside_life(judge->rule) *
                   fmin(work_a_live_cell * judge->cells.population,
                        MOST_SPARSE_WORK_A_CELL * viv_area_of(judge->cells.bounds));
}

static double stepper_rate(const viv_judge *judge) {
    double seen = viv_progress_rate(&judge->stepper);
    return seen > 0 ? seen : sparse_guess(judge, SPARSE_WORK_A_LIVE_CELL);
}

/* Dense takes the same work whatever the cells, so it needs no probe. */
static double dense_rate(const viv_judge *judge) {
    const viv_rect bounds = judge->cells.bounds;
    const int64_t margins = 128;
    if (viv_area_of(bounds) > fmin(MOST_AREA_A_LIVE_CELL * judge->cells.population, 0x1p50) ||
        is_barred(judge, VIV_ENGINE_DENSE)) {
        return INFINITY;
    }
    viv_grid box = {VIV_GRID_BOX, bounds.width + margins, bounds.height + margins};
    return (double)viv_dense_generation_work(judge->rule, box);
}

/* Gives how many times slower HashLife is than a stepper, on the same generations. */
static double hash_ratio(const viv_judge *judge) {
    double stepper = viv_progress_rate_at(&judge->stepper, judge->hash.reached.generation);
    return viv_progress_rate(&judge->hash) / (stepper > 0 ? stepper : stepper_rate(judge));
}

/* Gives the loss that HashLife may have run up, if a stepper would need `left` to finish. */
static double allowed_loss(const viv_judge *judge, double left) {
    double promise = pow(fmin(CHAOS_RATIO / fmax(hash_ratio(judge), 1), 1), CHAOS_POWER);
    /* A soup will need far less than it seems to, and HashLife does best to wait for its ash. */
    return fmin(left / 2, UNNOTICED) + (judge->calming ? 0 : HASH_SHARE * promise * left);
}

static viv_verdict run(viv_action action, double work) {
    return (viv_verdict){action, .work = fmin(fmax(work, LEAST_STINT), UNNOTICED)};
}

static viv_verdict run_lead(const viv_judge *judge) {
    const viv_progress *lead = judge->lead == VIV_ENGINE_HASH ? &judge->hash : &judge->stepper;
    return run(VIV_RUN_LEAD, lead->work / STINTS);
}

static bool is_due(const viv_judge *judge, viv_engine engine) {
    return judge->total >= judge->due[engine] && !is_barred(judge, engine);
}

static bool can_afford(const viv_judge *judge, double work, double left) {
    return judge->credit >= work && left >= MOVES_IN_A_STAY * work;
}

static double probe_work(const viv_judge *judge) {
    double most = sparse_guess(judge, MOST_SPARSE_WORK_A_LIVE_CELL);
    double rate = judge->stepper.work > 0 ? fmin(stepper_rate(judge), most) : most;
    return move_work(judge) + VIV_PROBE_GENERATIONS * rate;
}

static bool sparse_is_known(const viv_judge *judge) {
    return judge->sparse_seen * 1.25 > judge->total;
}

/* The descent under way is taken to be as good as done. */
static double loss_of_lead(const viv_judge *judge) {
    const viv_progress *hash = &judge->hash;
    return judge->hash_loss -
           fmin(hash->work - hash->reached.work, hash->next_gain * stepper_rate(judge));
}

static viv_verdict verdict_on_hash(const viv_judge *judge, double generations_left) {
    const double left = stepper_rate(judge) * generations_left;
    const double own_left = viv_progress_rate(&judge->hash) * generations_left;
    const bool loses = own_left > left + 2 * move_work(judge) &&
                       loss_of_lead(judge) > allowed_loss(judge, left) &&
                       !is_barred(judge, VIV_ENGINE_SPARSE);
    if (loses && sparse_is_known(judge)) {
        bool dense = WORTH_A_MOVE * dense_rate(judge) < judge->sparse_rate;
        return (viv_verdict){VIV_MOVE, dense ? VIV_ENGINE_DENSE : VIV_ENGINE_SPARSE};
    }
    bool may_probe =
        is_due(judge, VIV_ENGINE_SPARSE) && can_afford(judge, probe_work(judge), own_left);
    /* A probe that confirms a loss ends it, so it needs no credit. */
    may_probe |= loses && loss_of_lead(judge) > 2 * probe_work(judge) &&
                 own_left > MOVES_IN_A_STAY * probe_work(judge);
    if (!may_probe) {
        return run_lead(judge);
    }
    /* One descent can make the pattern far larger, and the probe far dearer. */
    bool measured = judge->outline_generation == present_generation(judge);
    return (viv_verdict){measured ? VIV_PROBE_SPARSE : VIV_MEASURE};
}

static bool dense_would_win(const viv_judge *judge, double generations_left) {
    double saved = stepper_rate(judge) - WORTH_A_MOVE * dense_rate(judge);
    /* The move must also have paid by now, had it been made at the start. */
    double so_far = judge->stepper.work / stepper_rate(judge);
    return saved * fmin(generations_left, so_far) > move_work(judge);
}

/* Sparse is never far slower, and dense takes the lead back if it is. So a move is the cheapest
 * way to find out whether the cells have calmed down. */
static bool should_leave_dense(const viv_judge *judge, double left) {
    double patience = MOVES_IN_A_STAY * move_work(judge);
    return is_due(judge, VIV_ENGINE_SPARSE) && judge->stepper.work > patience &&
           left > 2 * patience;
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
    if (judge->lead == VIV_ENGINE_SPARSE && dense_would_win(judge, outlook.until_end)) {
        return (viv_verdict){VIV_MOVE, VIV_ENGINE_DENSE};
    }
    if (judge->lead == VIV_ENGINE_DENSE && should_leave_dense(judge, left)) {
        return (viv_verdict){VIV_MOVE, VIV_ENGINE_SPARSE};
    }
    if (judge->has_rival && (spare > 0 || hash_ratio(judge) < 1)) {
        return favour_rival(judge, outlook, spare);
    }
    /* The rival starts again from time to time, since the pattern may have become regular. */
    bool knows_much = judge->has_rival && judge->hash.work > SIDE_SHARE * judge->total;
    if (is_due(judge, VIV_ENGINE_HASH) && !knows_much) {
        bool starts = (!judge->calming && spare > 4 * move) || can_afford(judge, 2 * move, left);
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
    bool just_began = viv_progress_gained(&judge->stepper) < VIV_PROBE_GENERATIONS;
    return just_began ? run_lead(judge) : verdict_on_stepper(judge, outlook);
}

static void assume_stepper_rate(viv_judge *judge, double rate) {
    viv_progress_start(&judge->stepper, 0);
    viv_progress_add(&judge->stepper, fmax(rate, 1), 1);
}

static bool is_steady(const viv_judge *judge) {
    const viv_progress *sparse = &judge->stepper;
    const uint64_t half = sparse->reached.generation / 2;
    return judge->lead == VIV_ENGINE_SPARSE && half >= sparse->start + LEAST_CALMING_GENERATIONS &&
           viv_progress_rate(sparse) >= STEADY * viv_progress_rate_at(sparse, half);
}

/* A spacefiller is as crowded as a soup, but only its edges take work. */
static bool is_mostly_asleep(const viv_judge *judge) {
    const double rate = viv_progress_rate(&judge->stepper);
    const double all_awake = viv_sparse_work_beside_life(judge->rule) * MOST_SPARSE_WORK_A_CELL *
                             viv_area_of(judge->cells.bounds);
    return judge->lead == VIV_ENGINE_SPARSE && rate > 0 && rate < MOSTLY_ASLEEP * all_awake;
}

void viv_judge_measured(viv_judge *judge, viv_outline cells) {
    if (judge->lead == VIV_ENGINE_HASH && judge->stepper.work > 0) {
        double growth = (cells.population + 1) / (judge->cells.population + 1);
        assume_stepper_rate(judge, stepper_rate(judge) * growth);
    }
    judge->cells = cells;
    /* Cells that have grown into a crowd are no soup, and may well be regular. */
    bool may_be_soup = judge->calming || !judge->has_only_stepped;
    judge->calming = may_be_soup && (is_crowded(cells) ? !is_mostly_asleep(judge)
                                                       : judge->calming && !is_steady(judge));
    judge->has_only_stepped = true;
    judge->outline_generation = present_generation(judge);
    /* Measuring costs less than a move, which for HashLife's largest patterns has no bound. */
    double least = judge->total * (judge->lead == VIV_ENGINE_HASH ? 1 : 0.25) + LEAST_STINT;
    judge->outline_due = judge->total + fmax(least, fmin(move_work(judge), 16 * least + UNNOTICED));
}

/* Edits may come at every step, so they make things due only as fast as those can be paid for. */
void viv_judge_edited(viv_judge *judge) {
    judge->has_only_stepped = false;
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
    judge->total += judge->total > 0 ? move_work(judge) : 0;
    judge->sparse_seen = 0;
    judge->due[VIV_ENGINE_SPARSE] = 2 * judge->total;
}

void viv_judge_started_rival(viv_judge *judge) {
    judge->has_rival = true;
    viv_progress_start(&judge->hash, present_generation(judge));
    spend_credit(judge, move_work(judge));
    judge->due[VIV_ENGINE_HASH] = RIVAL_LIFETIME * (judge->total + UNNOTICED);
}

void viv_judge_let_rival_lead(viv_judge *judge) {
    double ahead = (double)(judge->hash.reached.generation - present_generation(judge));
    judge->hash_loss = fmax(judge->hash_loss - ahead * stepper_rate(judge), -judge->hash.work);
    judge->lead = VIV_ENGINE_HASH;
    judge->has_rival = false;
    judge->sparse_rate = stepper_rate(judge);
    judge->sparse_seen = judge->total;
    judge->due[VIV_ENGINE_SPARSE] = 2 * judge->total;
}

void viv_judge_probed(viv_judge *judge, double work, double rate) {
    spend_credit(judge, move_work(judge) + work);
    judge->sparse_rate = rate;
    judge->sparse_seen = judge->total;
    judge->due[VIV_ENGINE_SPARSE] = 2 * judge->total;
    rate = fmin(rate, dense_rate(judge));
    /* The loss was reckoned against a guess, or against a speed that may no longer hold. */
    double gained = (double)viv_progress_gained(&judge->hash);
    if (judge->stepper.work == 0) {
        judge->hash_loss = fmax(judge->hash.work - gained * rate, -judge->hash.work);
    } else if (viv_progress_rate(&judge->hash) < rate) {
        judge->hash_loss = fmin(judge->hash_loss, 0);
    }
    assume_stepper_rate(judge, rate);
}

void viv_judge_ran(viv_judge *judge, viv_action action, double work, uint64_t generations) {
    const bool on_hash = action != VIV_RUN_LEAD || judge->lead == VIV_ENGINE_HASH;
    viv_progress_add(on_hash ? &judge->hash : &judge->stepper, work, generations);
    judge->waited = action == VIV_RUN_LEAD ? 0 : judge->waited + work;
    if (action == VIV_RUN_RIVAL) {
        spend_credit(judge, work);
        return;
    }
    judge->total += work;
    if (on_hash) {
        double saved = action == VIV_RUN_LEAD ? (double)generations * stepper_rate(judge) : 0;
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
