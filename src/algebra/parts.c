#include "algebra/parts.h"

#include "base/budget.h"

#include <inttypes.h>

bool viv_has_live_background(const viv_pattern *pattern) {
    const viv_header *header = viv_pattern_header(pattern);
    return viv_rule_background(header->rule, header->generation);
}

viv_status viv_on_plane(viv_pattern **made, const viv_pattern *pattern, viv_rule rule,
                        viv_error *error) {
    const viv_header header = {rule, .generation = viv_pattern_header(pattern)->generation};
    return viv_pattern_derive(made, pattern, 0, 0, &header, error);
}

viv_status viv_map_pattern(viv_pattern **mapped, const viv_pattern *pattern, viv_isometry map,
                           const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(turned);
    if (map.symmetry != VIV_IDENTITY) {
        VIV_TRY(viv_pattern_transform(&turned, pattern, map.symmetry, limits, error));
    }
    return viv_pattern_move(mapped, turned != NULL ? turned : pattern, map.shift.x, map.shift.y,
                            error);
}

viv_status viv_combine_into(viv_pattern **pattern, viv_operation operation,
                            const viv_pattern *other, const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(before);
    before = *pattern;
    *pattern = NULL;
    return before != NULL ? viv_pattern_combine(pattern, before, other, operation, limits, error)
                          : viv_pattern_move(pattern, other, 0, 0, error);
}

viv_status viv_find_phases(viv_motion *motion, const viv_pattern *pattern, const viv_limits *limits,
                           viv_error *error) {
    const viv_universe_options options = {.limits = viv_limits_resolve(limits)};
    VIV_TRY(viv_pattern_motion(motion, pattern, 0, &options, error));
    return motion->period <= VIV_MAX_PHASES
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_LIMIT,
                          "the period is %" PRIu64 ", and at most %d phases can be tried",
                          motion->period, VIV_MAX_PHASES);
}

viv_status viv_next_phase(viv_pattern **made, viv_universe **universe, const viv_pattern *pattern,
                          uint64_t phase, const viv_limits *limits, viv_error *error) {
    if (phase == 0) {
        return viv_pattern_move(made, pattern, 0, 0, error);
    }
    if (*universe == NULL) {
        const viv_universe_options options = {.limits = viv_limits_resolve(limits)};
        VIV_TRY(viv_universe_from_pattern(universe, pattern, &options, error));
    }
    VIV_TRY(viv_universe_step(*universe, 1, VIV_NO_DEADLINE, error));
    return viv_universe_snapshot(*universe, made, error);
}
