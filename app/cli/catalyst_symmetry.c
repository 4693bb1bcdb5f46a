#include "cli/catalyst_symmetry.h"

#include "analysis/motion.h"
#include "base/error.h"
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FARTHEST_CENTRE = 10000,
    LONGEST_SHIP_PERIOD = 32,
    /* A ship first flies this long, so that catalysts keep off the lane that it comes in on. */
    LONGEST_APPROACH = 40
};

int catalyst_read_group(catalyst_request *request, const cli_arguments *arguments,
                        viv_symmetry_group *symmetry) {
    const char *name = arguments->values[OPTION_SYMMETRY];
    viv_error error;
    *symmetry = (viv_symmetry_group){.group = request->options.symmetry.group};
    if (name == NULL) {
        return EXIT_DONE;
    }
    if (viv_symmetry_group_parse(name, symmetry, &error) != VIV_OK) {
        return CLI_FAIL(EXIT_USAGE, "%s", error.message);
    }
    request->options.symmetry = (viv_catalyst_symmetry){.group = symmetry->group};
    return EXIT_DONE;
}

static bool depends_on_place(const catalyst_request *request) {
    const viv_catalyst_options *options = &request->options;
    bool depends =
        options->area != NULL || options->kept.alive != NULL || options->kept.dead != NULL;
    for (size_t i = 0; i < options->filter_count; i++) {
        const viv_catalyst_filter *it = &options->filters[i];
        depends |= !it->is_anywhere && (it->cells.alive != NULL || it->cells.dead != NULL);
    }
    return depends;
}

static bool depends_on_orientation(const catalyst_request *request) {
    const viv_catalyst_options *options = &request->options;
    bool depends = depends_on_place(request) || options->fit_width != options->fit_height;
    for (size_t i = 0; i < options->catalyst_count; i++) {
        depends |= options->catalysts[i].orientations % ((1U << VIV_SYMMETRY_COUNT) - 1) != 0;
    }
    return depends;
}

/* Takes a whole number or a half, and doubles it. */
static bool take_doubled(const char **text, char last, int64_t *doubled) {
    char *end = NULL;
    double number = 2 * strtod(*text, &end);
    if (end == *text || *end != last || !(fabs(number) <= 2 * FARTHEST_CENTRE) ||
        number != floor(number)) {
        return false;
    }
    *doubled = (int64_t)number;
    *text = end + 1;
    return true;
}

static viv_status set_centres(catalyst_request *request, const viv_point *centres, size_t count,
                              viv_error *error) {
    viv_point *kept = request_array(request, count, sizeof *kept);
    if (kept == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    request->options.symmetry.centres = memcpy(kept, centres, count * sizeof *kept);
    request->options.symmetry.centre_count = count;
    return VIV_OK;
}

/* A radius below 0 is the usual one, or no sweep if the pattern has the symmetry already. */
static viv_status find_centres(catalyst_request *request, viv_symmetry_group symmetry, int radius,
                               viv_error *error) {
    viv_point own;
    const viv_pattern *start = NULL;
    if (radius < 0 && viv_symmetry_centre_of(request->active, symmetry, &own)) {
        return set_centres(request, &own, 1, error);
    }
    viv_sweep_options options = {radius < 0 ? VIV_SWEEP_USUAL_RADIUS : radius,
                                 depends_on_orientation(request)};
    viv_point *centres = NULL;
    size_t count = 0;
    VIV_TRY(request_join_given(request, &start, error));
    VIV_TRY(viv_symmetry_sweep(&centres, &count, start, symmetry, options, error));
    viv_status status = set_centres(request, centres, count, error);
    free(centres);
    VIV_TRY(status);
    return request_note(request, error,
                        "Not tried: centres more than %d cells from the active pattern's middle "
                        "(--sweep goes further).",
                        options.radius);
}

int catalyst_read_centres(catalyst_request *request, const cli_arguments *arguments,
                          viv_symmetry_group symmetry) {
    const char *centre = arguments->values[OPTION_CENTRE];
    const char *sweep = arguments->values[OPTION_SWEEP];
    viv_error error;
    if (centre == NULL && sweep == NULL) {
        bool lacks_centres = symmetry.group > 1 && request->options.symmetry.centre_count == 0;
        return cli_check(lacks_centres ? find_centres(request, symmetry, -1, &error) : VIV_OK,
                         &error);
    }
    if (symmetry.group <= 1 || (centre != NULL && sweep != NULL)) {
        return CLI_FAIL(EXIT_USAGE, "give either --centre or --sweep, and with it a --symmetry");
    }
    if (sweep != NULL) {
        uint64_t radius = 0;
        CLI_TRY(cli_read_count(sweep, "--sweep", 0, VIV_SWEEP_MAX_RADIUS, &radius));
        return cli_check(find_centres(request, symmetry, (int)radius, &error), &error);
    }
    viv_point point;
    const char *rest = centre;
    if (!take_doubled(&rest, ',', &point.x) || !take_doubled(&rest, '\0', &point.y)) {
        return CLI_FAIL(EXIT_USAGE,
                        "--centre takes whole numbers or halves, such as 5,4.5, not '%s'", centre);
    }
    return cli_check(set_centres(request, &point, 1, &error), &error);
}

/* Halves the period if the ship is its own mirror image half way through, as a glider is. */
static viv_status halve_if_mirrored(int *period, const viv_cells *ship, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(next);
    VIV_TRY(viv_cells_add_all(&cells, ship, (viv_point){0}, error));
    for (int generation = 0; generation < *period / 2; generation++) {
        VIV_TRY(viv_cells_step(&next, &cells, viv_rule_life(), error));
        viv_cells_swap(&cells, &next);
    }
    bool is_mirrored = false;
    for (viv_symmetry turn = VIV_FLIP_X; turn < VIV_SYMMETRY_COUNT && *period % 2 == 0; turn++) {
        VIV_TRY(viv_cells_turn(&next, &cells, turn, error));
        is_mirrored |= viv_cells_match(&next, ship, &(viv_point){0});
    }
    *period /= is_mirrored ? 2 : 1;
    return VIV_OK;
}

viv_status catalyst_limit_contact(catalyst_request *request, viv_error *error) {
    viv_catalyst_options *options = &request->options;
    viv_rect bounds = viv_pattern_bounds(request->active);
    if (options->symmetry.group > 1 || depends_on_place(request) ||
        viv_max(bounds.width, bounds.height) > VIV_CATALYST_MAX_ACTIVE) {
        return VIV_OK;
    }
    VIV_LOCAL_CELLS(ship);
    viv_motion motion;
    viv_analysis_setup setup = {viv_rule_life(), viv_limits_resolve(NULL)};
    VIV_TRY(viv_cells_of_pattern(&ship, request->active, NULL, error));
    VIV_TRY(viv_find_motion(&setup, &ship, LONGEST_SHIP_PERIOD, &motion, NULL, error));
    if (motion.period == 0 || (motion.dx == 0 && motion.dy == 0)) {
        return VIV_OK;
    }
    int period = (int)motion.period;
    VIV_TRY(depends_on_orientation(request) ? VIV_OK : halve_if_mirrored(&period, &ship, error));
    options->first_contact_from = (int)viv_clamp(options->generations / 4, 2, LONGEST_APPROACH);
    options->first_contact_to = options->first_contact_from + period - 1;
    return request_note(request, error,
                        "Not tried: first contacts outside generations %d to %d, which for a "
                        "spaceship are the same collisions, moved or mirrored (--contact tries "
                        "others).",
                        options->first_contact_from, options->first_contact_to);
}
