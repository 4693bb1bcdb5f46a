#include "analysis/motion.h"

#include "analysis/symmetries.h"
#include "base/error.h"
#include "base/number.h"
#include "format/apgcode.h"
#include "pattern/bits.h"
#include "rule/rule.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The area of all an object's phases together, past which it gets no apgcode. */
static const double LARGEST_CODED_AREA = 1 << 24;

/* Periodic cells never swell to this many times their number, and the margin. */
enum {
    MOST_SWELLING = 8,
    SWELLING_MARGIN = 1000
};

viv_analysis_setup viv_setup_for(viv_rule rule, uint64_t generation, viv_limits limits) {
    bool alternates = viv_rule_background(rule, 0) != viv_rule_background(rule, 1);
    bool odd = alternates && generation % 2 == 1;
    if (!viv_rule_is_two_state(rule) || !viv_rule_next_state(rule, 0)) {
        return (viv_analysis_setup){rule, limits, alternates, odd};
    }
    viv_compiled_rule compiled = viv_compile_rule(rule);
    viv_neighbourhood neighbourhood = viv_rule_neighbourhood(rule);
    return (viv_analysis_setup){
        viv_rule_of_truth(VIV_FAMILY_MAP, neighbourhood, &compiled.truths[odd]), limits, alternates,
        odd, viv_rule_of_truth(VIV_FAMILY_MAP, neighbourhood, &compiled.truths[!odd])};
}

/* The phase is that of `time`, and `spare` gets it. */
static viv_status advance(const viv_analysis_setup *setup, uint64_t time, viv_cells *phase,
                          viv_cells *spare, viv_error *error) {
    VIV_TRY(viv_check_cancel(setup->limits.cancel, error));
    viv_cells_swap(phase, spare);
    return viv_cells_step(phase, spare, viv_rule_at(setup, (int64_t)time), error);
}

viv_status viv_find_motion(const viv_analysis_setup *setup, const viv_cells *cells,
                           uint64_t longest, viv_motion *motion, viv_cells *envelope,
                           viv_error *error) {
    VIV_LOCAL_CELLS(phase);
    VIV_LOCAL_CELLS(spare);
    *motion = (viv_motion){0};
    VIV_TRY(viv_cells_add_all(&phase, cells, (viv_point){0}, error));
    for (uint64_t generation = 1; generation <= longest; generation++) {
        if (envelope != NULL) {
            viv_cells_swap(envelope, &spare);
            VIV_TRY(viv_cells_union(envelope, &spare, &phase, error));
        }
        VIV_TRY(advance(setup, generation - 1, &phase, &spare, error));
        viv_point shift;
        if (generation % viv_period_unit(setup) == 0 && viv_cells_match(cells, &phase, &shift)) {
            *motion = (viv_motion){generation, shift.x, shift.y};
            break;
        }
        if ((!setup->alternates && viv_cells_match(&spare, &phase, &shift)) ||
            phase.count > MOST_SWELLING * cells->count + SWELLING_MARGIN) {
            break;
        }
    }
    return VIV_OK;
}

viv_status viv_rewind(const viv_analysis_setup *setup, const viv_cells *cells, viv_motion motion,
                      uint64_t ago, viv_cells *earlier, viv_error *error) {
    VIV_LOCAL_CELLS(phase);
    VIV_LOCAL_CELLS(spare);
    int64_t periods = viv_divide_up((int64_t)ago, (int64_t)motion.period);
    VIV_TRY(viv_cells_add_all(&phase, cells, (viv_point){0}, error));
    for (uint64_t i = ago; i < (uint64_t)periods * motion.period; i++) {
        VIV_TRY(advance(setup, i - ago, &phase, &spare, error));
    }
    viv_point shift = {-periods * motion.dx, -periods * motion.dy};
    return viv_cells_add_all(earlier, &phase, shift, error);
}

static viv_status offer_cells(const viv_cells *cells, unsigned symmetries, char **best,
                              viv_error *error) {
    viv_bitmap bitmap;
    VIV_TRY(viv_cells_to_bitmap(&bitmap, cells, error));
    viv_status status = viv_wechsler_offer(&bitmap, symmetries, best, error);
    viv_bitmap_free(&bitmap);
    return status;
}

static viv_status offer_phase(const viv_cells *phase, viv_symmetries symmetries, char **best,
                              viv_error *error) {
    if (!symmetries.hexagonal) {
        return offer_cells(phase, symmetries.members, best, error);
    }
    VIV_LOCAL_CELLS(image);
    for (unsigned left = symmetries.members; left != 0; left &= left - 1) {
        VIV_TRY(viv_hexagonal_image(&image, phase, __builtin_ctz(left), error));
        VIV_TRY(offer_cells(&image, 1U << VIV_IDENTITY, best, error));
    }
    return VIV_OK;
}

/* Leaves `*best` at NULL if the object is too large. */
static viv_status best_of_phases(const viv_analysis_setup *setup, const viv_cells *cells,
                                 uint64_t period, char **best, viv_error *error) {
    VIV_LOCAL_CELLS(phase);
    VIV_LOCAL_CELLS(spare);
    VIV_TRY(viv_cells_add_all(&phase, cells, (viv_point){0}, error));
    viv_symmetries symmetries = viv_symmetries_of(setup->rule);
    for (uint64_t time = 0; time < period; time++) {
        if (time > 0) {
            VIV_TRY(advance(setup, time - 1, &phase, &spare, error));
        }
        if (time % viv_period_unit(setup) != setup->starts_odd) {
            continue;
        }
        viv_rect bounds = viv_cells_bounds(&phase);
        /* A turn by 60 degrees can make a thin box about square. */
        double side = (double)(bounds.width + bounds.height);
        double area = symmetries.hexagonal ? side * side / 4 : viv_area_of(bounds);
        if (area * (double)period > LARGEST_CODED_AREA) {
            free(*best);
            *best = NULL;
            break;
        }
        VIV_TRY(offer_phase(&phase, symmetries, best, error));
    }
    return VIV_OK;
}

viv_status viv_apgcode(const viv_analysis_setup *setup, const viv_cells *cells, viv_motion motion,
                       char **apgcode, viv_error *error) {
    char *best = NULL;
    viv_status status = best_of_phases(setup, cells, motion.period, &best, error);
    int letter = viv_moves(motion) ? 'q' : motion.period > 1 ? 'p' : 's';
    uint64_t number = letter == 's' ? cells->count : motion.period;
    if (status == VIV_OK &&
        (best != NULL ? asprintf(apgcode, "x%c%" PRIu64 "_%s", letter, number, best)
                      : asprintf(apgcode, "ov_%c%" PRIu64, letter, number)) < 0) {
        *apgcode = NULL;
        status = VIV_FAIL_MEMORY(error);
    }
    free(best);
    return status;
}

bool viv_next_divisor(const viv_analysis_setup *setup, viv_motion whole, viv_motion *part) {
    uint64_t common = (uint64_t)viv_gcd((int64_t)(whole.period / viv_period_unit(setup)),
                                        viv_gcd(imaxabs(whole.dx), imaxabs(whole.dy)));
    /* The largest number of parts that is less than the last one. Divisors come in pairs. */
    uint64_t fewer_than = part->period != 0 ? whole.period / part->period : UINT64_MAX;
    uint64_t parts = 0;
    for (uint64_t small = 1; small <= common / small; small++) {
        if (common % small == 0 && small < fewer_than) {
            uint64_t best = common / small < fewer_than ? common / small : small;
            parts = best > parts ? best : parts;
        }
    }
    if (parts != 0) {
        *part = (viv_motion){whole.period / parts, whole.dx / (int64_t)parts,
                             whole.dy / (int64_t)parts};
    }
    return parts != 0;
}
