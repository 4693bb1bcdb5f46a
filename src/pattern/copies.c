/* Convolving by whole copies, which keeps their states and allows an exclusive or. */
#include <vivace/editing.h>
#include <vivace/states.h>

#include "base/budget.h"
#include "base/error.h"
#include "base/number.h"

#include <stdlib.h>

static double population_of(const viv_pattern *pattern) {
    return viv_count_as_double(viv_pattern_population(pattern));
}

/* Halving keeps the operands alike in size, so the work does not grow as the square. */
static viv_status combine_copies(viv_pattern **made, const viv_point *places, size_t count,
                                 const viv_pattern *shape, viv_operation operation,
                                 const viv_header *header, const viv_limits *limits,
                                 viv_error *error) {
    if (count == 1) {
        return viv_pattern_derive(made, shape, places->x, places->y, header, error);
    }
    viv_pattern *halves[2] = {NULL, NULL};
    viv_status status = viv_check_cancel(limits->cancel, error);
    for (size_t i = 0; i < 2 && status == VIV_OK; i++) {
        status = combine_copies(&halves[i], places + i * (count / 2), (count + i) / 2, shape,
                                operation, header, limits, error);
    }
    if (status == VIV_OK) {
        status = viv_pattern_combine(made, halves[0], halves[1], operation, limits, error);
    }
    viv_pattern_free(halves[0]);
    viv_pattern_free(halves[1]);
    return status;
}

viv_status viv_pattern_convolve_by(viv_pattern **convolved, const viv_pattern *first,
                                   const viv_pattern *second, viv_operation operation,
                                   const viv_limits *limits, viv_error *error) {
    if (operation != VIV_UNION && operation != VIV_XOR) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "copies are joined by a union or an exclusive or");
    }
    const viv_limits resolved = viv_limits_resolve(limits);
    const viv_header *header = viv_pattern_header(first);
    const bool has_states = viv_pattern_has_states(first) || viv_pattern_has_states(second);
    if (operation == VIV_UNION && !has_states) {
        return viv_pattern_convolve(convolved, first, second, &resolved, error);
    }
    const bool copies_first =
        has_states ? !viv_pattern_has_states(second) : population_of(first) > population_of(second);
    const viv_pattern *copied = copies_first ? first : second;
    const viv_pattern *listed = copies_first ? second : first;
    if (population_of(listed) == 0) {
        return viv_pattern_from_cells(convolved, NULL, 0, header, &resolved, error);
    }
    viv_point *places = NULL;
    size_t count = 0;
    VIV_TRY(viv_pattern_cells(&places, &count, listed, &resolved, error));
    viv_status status =
        combine_copies(convolved, places, count, copied, operation, header, &resolved, error);
    free(places);
    return status;
}
