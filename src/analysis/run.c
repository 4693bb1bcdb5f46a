#include "analysis/run.h"

#include "base/error.h"

static const double PROGRESS_SECONDS = 0.25;
/* The dense engine steps so many cells, live or dead, for one unit of work. */
static const double CELLS_FOR_A_UNIT = 50;

static void note_size(viv_run *run, viv_count population, viv_rect bounds) {
    run->population = viv_count_as_double(population);
    run->area = (double)(viv_grid_has_width(run->grid) ? run->grid.width : bounds.width) *
                (double)(viv_grid_has_height(run->grid) ? run->grid.height : bounds.height);
}

viv_status viv_run_start(viv_run *run, viv_analyser *analyser, viv_universe *universe,
                         const viv_analysis_options *options, viv_error *error) {
    *run = (viv_run){analyser, universe, options, .next_progress = viv_now() + PROGRESS_SECONDS};
    if (options->origin != NULL && viv_generation_of(options->origin) > viv_run_generation(run)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the origin is later than the universe");
    }
    VIV_TRY(options->origin != NULL ? viv_keep_pattern(&run->start, options->origin, error)
                                    : viv_keep_snapshot(&run->start, universe, error));
    run->grid = viv_pattern_header(run->start)->grid;
    note_size(run, viv_pattern_population(run->start), viv_pattern_bounds(run->start));
    return VIV_OK;
}

void viv_run_free(viv_run *run) {
    viv_pattern_free(run->start);
    for (int i = 0; i < VIV_CHECKPOINTS; i++) {
        viv_pattern_free(run->checkpoints[i]);
    }
}

double viv_run_work_a_generation(const viv_run *run) {
    bool is_bounded = run->grid.kind != VIV_GRID_PLANE;
    double of_cells =
        is_bounded ? run->area / CELLS_FOR_A_UNIT : run->population * run->analyser->work_a_cell;
    return (VIV_WORK_OF_A_GENERATION + of_cells) * run->analyser->rule_cost;
}

viv_status viv_run_step_to(viv_run *run, uint64_t generation, double deadline, viv_error *error) {
    run->analyser->work +=
        (double)(generation - viv_run_generation(run)) * viv_run_work_a_generation(run);
    for (bool is_late = false; viv_run_generation(run) < generation && !is_late;) {
        bool is_sooner = deadline != VIV_NO_DEADLINE && deadline < run->next_progress;
        VIV_TRY(viv_universe_step(run->universe, generation - viv_run_generation(run),
                                  is_sooner ? deadline : run->next_progress, error));
        double now = viv_now();
        is_late = deadline != VIV_NO_DEADLINE && now >= deadline;
        if (now >= run->next_progress) {
            run->next_progress = now + PROGRESS_SECONDS;
            if (run->options->progress != NULL) {
                run->options->progress(run->options->context, viv_run_generation(run));
            }
        }
    }
    return VIV_OK;
}

viv_status viv_run_go_to(viv_run *run, const viv_pattern *from, uint64_t generation,
                         viv_error *error) {
    const viv_pattern *best = run->start;
    for (int i = 0; i <= VIV_CHECKPOINTS; i++) {
        const viv_pattern *other = i < VIV_CHECKPOINTS ? run->checkpoints[i] : from;
        if (other != NULL && viv_generation_of(other) <= generation &&
            viv_generation_of(other) > viv_generation_of(best)) {
            best = other;
        }
    }
    if (viv_run_generation(run) > generation || viv_run_generation(run) < viv_generation_of(best)) {
        VIV_TRY(viv_universe_load(run->universe, best, error));
    }
    return viv_run_step_to(run, generation, VIV_NO_DEADLINE, error);
}

viv_status viv_run_measure(viv_run *run, viv_measure *measure, viv_error *error) {
    VIV_TRY(viv_universe_measure(run->universe, measure, error));
    note_size(run, measure->population, measure->bounds);
    return VIV_OK;
}

viv_status viv_run_add_checkpoint(viv_run *run, viv_error *error) {
    viv_pattern *oldest = run->checkpoints[VIV_CHECKPOINTS - 1];
    for (int i = VIV_CHECKPOINTS - 1; i > 0; i--) {
        run->checkpoints[i] = run->checkpoints[i - 1];
    }
    run->checkpoints[0] = oldest;
    return viv_keep_snapshot(&run->checkpoints[0], run->universe, error);
}

viv_status viv_run_jump_to(viv_run *run, const viv_cells *cells, uint64_t generation,
                           viv_error *error) {
    VIV_LOCAL_PATTERN(pattern);
    viv_header header = *viv_pattern_header(run->start);
    header.generation = generation;
    VIV_TRY(viv_pattern_from_cells(&pattern, cells->at, cells->count, &header,
                                   &run->analyser->setup.limits, error));
    return viv_universe_load(run->universe, pattern, error);
}

/* Whether the part of `earlier` that the shift keeps on the grid is what `later` has there. */
static viv_status part_has_moved(const viv_run *run, const viv_pattern *earlier,
                                 const viv_pattern *later, viv_point shift, bool *has_moved,
                                 viv_error *error) {
    const viv_limits *limits = &run->analyser->setup.limits;
    viv_rect grid = viv_grid_area(run->grid);
    viv_rect landing = viv_rect_intersect(grid, viv_rect_moved(grid, shift));
    VIV_LOCAL_PATTERN(moved);
    VIV_LOCAL_PATTERN(expected);
    VIV_LOCAL_PATTERN(found);
    VIV_TRY(viv_comparable_copy(&moved, earlier, shift, error));
    VIV_TRY(viv_pattern_crop(&expected, moved, landing, limits, error));
    VIV_TRY(viv_pattern_crop(&found, later, landing, limits, error));
    return viv_pattern_equal(has_moved, expected, found, limits, error);
}

/* Each part of a grid that wraps round moves by one of four shifts, whose bits say which seams it
 * crosses. This takes the top and bottom edges to be the shifted ones. */
static viv_point shift_of_part(viv_grid grid, viv_point move, int part) {
    if (viv_grid_has_height(grid)) {
        int64_t down = viv_modulo(move.y, grid.height) - part / 2 * grid.height;
        int64_t crossings = (move.y - down) / grid.height;
        move = (viv_point){move.x + (viv_grid_has_shift(grid) ? crossings * grid.shift : 0), down};
    }
    if (viv_grid_has_width(grid)) {
        move.x = viv_modulo(move.x, grid.width) - part % 2 * grid.width;
    }
    return move;
}

viv_status viv_run_has_moved(const viv_run *run, const viv_pattern *earlier,
                             const viv_pattern *later, viv_motion motion, bool *has_moved,
                             viv_error *error) {
    if (!viv_wraps_round(run->grid) || !viv_moves(motion)) {
        viv_point shift;
        VIV_TRY(viv_is_moved_copy(run->analyser, earlier, later, has_moved, &shift, error));
        *has_moved &= shift.x == motion.dx && shift.y == motion.dy;
        return VIV_OK;
    }
    *has_moved = true;
    viv_isometry upright = {viv_upright_symmetry(run->grid)};
    viv_grid grid = viv_grid_transform(run->grid, upright.symmetry);
    viv_point move = viv_isometry_apply(upright, (viv_point){motion.dx, motion.dy});
    for (int part = 0; part < 4 && *has_moved; part++) {
        viv_point shift = viv_isometry_apply(upright, shift_of_part(grid, move, part));
        VIV_TRY(part_has_moved(run, earlier, later, shift, has_moved, error));
    }
    return VIV_OK;
}
