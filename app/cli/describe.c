#include "cli/describe.h"

#include "base/error.h"
#include "pattern/marks.h"

static viv_status analyse(description *subject, const describe_options *options, viv_error *error) {
    viv_universe *universe = NULL;
    viv_pattern *plain = NULL;
    /* No description needs the marks, and stepping them can take far longer than the analysis. */
    VIV_TRY(viv_pattern_without_passive_marks(&plain, subject->pattern, &options->engine.limits,
                                              error));
    viv_status status = viv_universe_from_pattern(
        &universe, plain != NULL ? plain : subject->pattern, &options->engine, error);
    viv_pattern_free(plain);
    if (status == VIV_OK) {
        status = viv_analyse(&subject->analysis, universe, &options->analysis, error);
    }
    if (status == VIV_OK) {
        status = viv_universe_measure(universe, &subject->last, error);
    }
    viv_universe_free(universe);
    return status;
}

viv_status describe_pattern(description *subject, const describe_options *options,
                            viv_error *error) {
    viv_status status = options->skip_analysis ? VIV_OK : analyse(subject, options, error);
    /* A pattern that is too large to run still has a size, a population and notes. */
    if (status == VIV_ERR_MEMORY || status == VIV_ERR_LIMIT) {
        subject->problem = error->message;
        status = VIV_OK;
    }
    if (status == VIV_OK) {
        subject->known_as =
            viv_builtin_facts_of(viv_builtin_with_analysis(subject->pattern, &subject->analysis));
    }
    return status;
}

bool describe_is_periodic(const viv_analysis *analysis) {
    return analysis->kind == VIV_KIND_STILL_LIFE || analysis->kind == VIV_KIND_OSCILLATOR ||
           analysis->kind == VIV_KIND_SPACESHIP;
}

bool describe_settles_later(const viv_analysis *analysis) {
    return analysis->kind == VIV_KIND_UNSTABLE || analysis->kind == VIV_KIND_METHUSELAH;
}

/* The names are those of B3/S23, where alone the same code is sure to be the same object. */
const char *describe_name_of(const description *subject, const char *apgcode) {
    viv_rule rule = viv_rule_with_marks(viv_pattern_header(subject->pattern)->rule, VIV_NO_MARKS);
    bool is_life = viv_rule_equal(rule, viv_rule_life());
    return is_life && apgcode != NULL ? viv_builtin_with_apgcode(apgcode) : NULL;
}

/* On hexagons, a move is made of steps in two neighbouring directions, which take the place of the
 * axes. Turns of 60 degrees make those east and south-east. */
const char *describe_speed(const description *subject, viv_motion motion,
                           char text[VIV_SPEED_TEXT_SIZE]) {
    if (viv_rule_neighbourhood(viv_pattern_header(subject->pattern)->rule) == VIV_HEXAGONAL) {
        while (motion.dy < 0 || motion.dy > motion.dx) {
            motion = (viv_motion){motion.period, motion.dx - motion.dy, motion.dx};
        }
        motion.dx -= motion.dy;
    }
    return viv_speed_text(motion, text);
}
