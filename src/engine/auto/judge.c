#include "engine/auto/judge.h"

#include <math.h>

static const double SHORTEST_STINT = 1e-3;
/* With less than this left, no move can gain enough to notice. */
static const double WORTH_SAVING = 0.015;

/* Hopeful speeds. They only spare trials that cannot succeed. */
static const double DENSE_AREA_A_SECOND = 6e11;
static const double SPARSE_POPULATION_A_SECOND = 3e9;

/* Moves cost about this much, until one has been timed. */
static const double SECONDS_A_TILED_CELL = 6e-10;
static const double MOST_AREA_A_CELL = 100;

viv_engine viv_judge_first_engine(viv_outline cells) {
    if (cells.repeats && cells.population > 1e4) {
        return VIV_ENGINE_HASH;
    }
    return cells.area >= 1 << 16 && cells.population > cells.area / 10 ? VIV_ENGINE_DENSE
                                                                       : VIV_ENGINE_SPARSE;
}

void viv_judge_arrive(viv_judge *judge, viv_engine engine, double seconds) {
    if (engine == judge->fallback) {
        judge->fallback = VIV_ENGINE_AUTO;
    }
    judge->engine = engine;
    judge->move_seconds = seconds;
    judge->arrival = judge->marks[0] = judge->marks[1] = judge->effort;
    judge->next_verdict = judge->effort.seconds + fmax(SHORTEST_STINT, seconds / 2);
}

void viv_judge_rule_out(viv_judge *judge, viv_engine engine) {
    judge->due[engine] = 4 * (judge->effort.seconds + judge->move_seconds) + 1;
}

static double rate_since(const viv_judge *judge, viv_effort mark) {
    return (judge->effort.generations - mark.generations) / (judge->effort.seconds - mark.seconds);
}

/* True while the end is so far off that only HashLife could bring it near. */
static bool is_far_off(const viv_judge *judge, double seconds_left) {
    return seconds_left > 50 * judge->effort.seconds;
}

static viv_engine end_trial(viv_judge *judge, double generations_left) {
    viv_engine tried = judge->engine;
    viv_engine before = judge->fallback;
    double now = judge->effort.seconds;
    double cost = now - judge->arrival.seconds + 2 * judge->move_seconds;
    if (judge->rates[tried] > judge->rates[before]) {
        judge->fallback = VIV_ENGINE_AUTO;
        judge->due[before] = now + fmax(now, 10 * cost);
        return tried;
    }
    if (now < judge->trial_end) {
        judge->next_verdict = fmin(judge->next_verdict, judge->trial_end);
        return tried;
    }
    bool hopeful =
        tried == VIV_ENGINE_HASH && is_far_off(judge, generations_left / judge->rates[before]);
    judge->due[tried] = now + (hopeful ? cost / 2 : fmax(now / 4, 6 * cost));
    return before;
}

static double hoped_rate(const viv_judge *judge, viv_engine engine, viv_outline cells) {
    if (engine == VIV_ENGINE_DENSE) {
        return DENSE_AREA_A_SECOND / (cells.area + 3e4);
    }
    if (engine == VIV_ENGINE_SPARSE && judge->engine == VIV_ENGINE_HASH) {
        double seen = judge->rates[engine];
        return seen > 0 ? seen : SPARSE_POPULATION_A_SECOND / (cells.population + 100);
    }
    return INFINITY;
}

static viv_engine start_trial(viv_judge *judge, viv_outline cells, double generations_left) {
    static const viv_engine candidates[] = {VIV_ENGINE_SPARSE, VIV_ENGINE_DENSE, VIV_ENGINE_HASH};
    double now = judge->effort.seconds;
    double rate = judge->rates[judge->engine];
    double left = generations_left / rate;
    double tiled_area = fmin(cells.area, MOST_AREA_A_CELL * cells.population);
    double move = fmax(judge->move_seconds, tiled_area * SECONDS_A_TILED_CELL);
    bool far_off = is_far_off(judge, left);
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        viv_engine engine = candidates[i];
        bool to_hash = engine == VIV_ENGINE_HASH;
        /* What the dense engine wins is too restless for HashLife. */
        if (engine == judge->engine || now < judge->due[engine] ||
            (to_hash && judge->engine == VIV_ENGINE_DENSE && !far_off) ||
            now < (far_off ? 1 : 4) * move || left < WORTH_SAVING + 12 * move ||
            hoped_rate(judge, engine, cells) < 1.2 * rate) {
            continue;
        }
        /* HashLife starts slowly, and needs a real share of the time to show what it can do. */
        double patience = !to_hash ? 0 : far_off ? fmax(4 * now, left / 100) : left / 8;
        judge->fallback = judge->engine;
        judge->trial_end =
            now + fmax(fmin(patience, 0.02 + 16 * now), fmax(move, SHORTEST_STINT) * 1.5);
        return engine;
    }
    return judge->engine;
}

viv_engine viv_judge_verdict(viv_judge *judge, viv_outline cells, double generations_left) {
    /* HashLife gets its generations in lumps, so it is given the benefit of a longer look. */
    double rate = rate_since(judge, judge->marks[0]);
    if (judge->engine == VIV_ENGINE_HASH) {
        rate =
            fmax(rate, fmax(rate_since(judge, judge->marks[1]), rate_since(judge, judge->arrival)));
    }
    double now = judge->effort.seconds;
    judge->rates[judge->engine] = fmax(rate, 1e-9);
    judge->marks[1] = judge->marks[0];
    judge->marks[0] = judge->effort;
    judge->next_verdict = now + fmax(SHORTEST_STINT, (now - judge->arrival.seconds) / 4);
    return judge->fallback != VIV_ENGINE_AUTO ? end_trial(judge, generations_left)
                                              : start_trial(judge, cells, generations_left);
}
