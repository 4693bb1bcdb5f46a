#include "pattern/marks.h"

#include "base/error.h"
#include "pattern/states.h"

enum {
    BOUNDARY_STATE = 6
};

viv_status viv_pattern_without_marks(viv_pattern **plain, const viv_pattern *pattern,
                                     viv_error *error) {
    viv_header header = *viv_pattern_header(pattern);
    header.rule = viv_rule_with_marks(header.rule, VIV_NO_MARKS);
    return viv_pattern_derive(plain, pattern, 0, 0, &header, error);
}

static bool has_marks(const viv_pattern *pattern) {
    return viv_rule_marks(viv_pattern_header(pattern)->rule) != VIV_NO_MARKS;
}

viv_status viv_pattern_has_boundary(bool *has_boundary, const viv_pattern *pattern,
                                    const viv_limits *limits, viv_error *error) {
    *has_boundary = false;
    return has_marks(pattern) && viv_pattern_top_state(pattern) >= BOUNDARY_STATE
               ? viv_pattern_has_code(has_boundary, pattern, BOUNDARY_STATE, limits, error)
               : VIV_OK;
}

viv_status viv_pattern_without_passive_marks(viv_pattern **plain, const viv_pattern *pattern,
                                             const viv_limits *limits, viv_error *error) {
    bool has_boundary = false;
    *plain = NULL;
    VIV_TRY(viv_pattern_has_boundary(&has_boundary, pattern, limits, error));
    return has_marks(pattern) && !has_boundary ? viv_pattern_without_marks(plain, pattern, error)
                                               : VIV_OK;
}
