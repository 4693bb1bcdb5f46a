/* The words for what an analysis finds. */
#include <vivace/analysis.h>

#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>

#define NAME_IN(names, index)                                                                      \
    ((unsigned)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : NULL)

const char *viv_kind_name(viv_kind kind) {
    static const char *const names[] = {"unknown",    "growing",    "empty",
                                        "still life", "oscillator", "spaceship",
                                        "mixed",      "unstable",   "methuselah"};
    return NAME_IN(names, kind);
}

const char *viv_trend_name(viv_trend trend) {
    static const char *const names[] = {NULL, "linear", "quadratic", "sawtooth"};
    return NAME_IN(names, trend);
}

const char *viv_emitter_kind_name(viv_emitter_kind kind) {
    static const char *const names[] = {"gun", "rake", "puffer", "wickstretcher",
                                        "growing spaceship"};
    return NAME_IN(names, kind);
}

const char *viv_heading_name(viv_motion motion) {
    static const char *const straight[3][3] = {
        {"NW", "N", "NE"}, {"W", NULL, "E"}, {"SW", "S", "SE"}};
    static const char *const oblique[2][2][2] = {{{"WNW", "NNW"}, {"ENE", "NNE"}},
                                                 {{"WSW", "SSW"}, {"ESE", "SSE"}}};
    if (motion.dx == 0 || motion.dy == 0 || imaxabs(motion.dx) == imaxabs(motion.dy)) {
        return straight[1 + viv_clamp(motion.dy, -1, 1)][1 + viv_clamp(motion.dx, -1, 1)];
    }
    return oblique[motion.dy > 0][motion.dx > 0][imaxabs(motion.dy) > imaxabs(motion.dx)];
}

const char *viv_speed_text(viv_motion motion, char text[VIV_SPEED_TEXT_SIZE]) {
    int64_t major = viv_max(imaxabs(motion.dx), imaxabs(motion.dy));
    int64_t minor = viv_min(imaxabs(motion.dx), imaxabs(motion.dy));
    if (major == 0 || motion.period == 0) {
        snprintf(text, VIV_SPEED_TEXT_SIZE, "0");
        return text;
    }
    if (minor != 0 && minor != major) {
        snprintf(text, VIV_SPEED_TEXT_SIZE, "(%" PRId64 ",%" PRId64 ")c/%" PRIu64, major, minor,
                 motion.period);
        return text;
    }
    uint64_t common = (uint64_t)viv_gcd(major, (int64_t)motion.period);
    uint64_t cells = (uint64_t)major / common;
    uint64_t generations = motion.period / common;
    /* A precision of 0 prints nothing for 0, so a 1 is left out on both sides. */
    snprintf(text, VIV_SPEED_TEXT_SIZE, "%.0" PRIu64 "c%s%.0" PRIu64 " %s", cells > 1 ? cells : 0,
             generations > 1 ? "/" : "", generations > 1 ? generations : 0,
             minor == 0 ? "orthogonal" : "diagonal");
    return text;
}

/* On hexagons, a move is made of steps in two neighbouring directions, which take the place of the
 * axes. Turns of 60 degrees make those east and south-east. */
const char *viv_speed_text_under(viv_rule rule, viv_motion motion, char text[VIV_SPEED_TEXT_SIZE]) {
    if (viv_rule_neighbourhood(rule) == VIV_HEXAGONAL) {
        while (motion.dy < 0 || motion.dy > motion.dx) {
            motion = (viv_motion){motion.period, motion.dx - motion.dy, motion.dx};
        }
        motion.dx -= motion.dy;
    }
    return viv_speed_text(motion, text);
}
