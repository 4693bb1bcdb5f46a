#include "scene/film.h"

#include "base/error.h"
#include "base/number.h"
#include "pattern/bits.h"
#include "scene/rule_and_grid.h"

#include <math.h>
#include <stdlib.h>

static const double ANALYSIS_SECONDS = 3;

enum {
    USUAL_FRAMES = 300,
    MOST_CHOSEN_FRAMES = 1000,
    USUAL_WIDTH = 960,
    USUAL_HEIGHT = 720,
    LARGEST_CHOSEN_SCALE = 24,
    LARGEST_SIDE = 16384,
    LEAST_MARGIN = 3
};

static viv_status step_to(viv_universe *universe, uint64_t generation, viv_error *error) {
    return viv_universe_step(universe, generation - viv_universe_generation(universe),
                             VIV_NO_DEADLINE, error);
}

static int64_t generations_in(const film *plan, int64_t index) {
    int64_t generations = index * (int64_t)plan->stride;
    return plan->length != 0 ? viv_min(generations, plan->length) : generations;
}

/* Gives how far the camera has moved after some generations, in units of 1 / `fineness` cells. */
static int64_t drifted(int64_t distance, const film *plan, int64_t generations, double fineness) {
    double periods = plan->drift.period != 0 ? (double)generations / (double)plan->drift.period : 0;
    return (int64_t)floor((double)distance * fineness * periods + 0.25);
}

/* Under a rule that alternates, all frames have one parity, or the film would strobe. */
static int64_t calm_stride(const film *plan, int64_t stride) {
    return rule_alternates(plan->rule) ? viv_round_up(stride, 2) : stride;
}

/* Gives the periods until a spaceship has come right round a side, which may be endless. */
static int64_t periods_round(int64_t side, int64_t distance) {
    return side != 0 ? side / viv_gcd(side, llabs(distance)) : 1;
}

/* Gives the periods until it is back on a torus, shifted or not, or level with itself on a tube. */
static int64_t periods_a_lap(viv_grid grid, viv_motion motion) {
    if (grid.kind == VIV_GRID_SHIFTED_TORUS && grid.sideways) {
        grid = viv_grid_transform(grid, VIV_SWAP_XY);
        motion = (viv_motion){motion.period, motion.dy, motion.dx};
    }
    int64_t down = periods_round(grid.height, motion.dy);
    int64_t shifted =
        grid.kind == VIV_GRID_SHIFTED_TORUS ? down * motion.dy / grid.height * grid.shift : 0;
    return down * periods_round(grid.width, down * motion.dx + shifted);
}

/* Gives the motion after which the grid looks the same, but for a move along an endless side. */
static viv_motion motion_on_grid(viv_grid grid, viv_motion motion) {
    if (grid_wraps_straight(grid) || grid.kind == VIV_GRID_SHIFTED_TORUS) {
        int64_t periods = viv_min(periods_a_lap(grid, motion), FILM_MOST_FRAMES);
        return (viv_motion){motion.period * (uint64_t)periods,
                            viv_grid_has_width(grid) ? 0 : motion.dx * periods,
                            viv_grid_has_height(grid) ? 0 : motion.dy * periods};
    }
    bool meets_edge = (viv_grid_has_width(grid) && motion.dx != 0) ||
                      (viv_grid_has_height(grid) && motion.dy != 0);
    return meets_edge ? (viv_motion){0} : motion;
}

/* A loop lasts a whole number of periods, whatever the stride. */
static void plan_loop(film *plan, const film_options *options, viv_motion motion) {
    int64_t period = (int64_t)motion.period;
    int64_t stride = (int64_t)options->stride;
    for (int64_t tried = viv_divide_up(period, MOST_CHOSEN_FRAMES); stride == 0; tried++) {
        stride = period % tried == 0 || tried > period / USUAL_FRAMES ? tried : 0;
    }
    stride = calm_stride(plan, stride);
    plan->stride = (uint64_t)stride;
    plan->frames = period / viv_gcd(period, stride);
    /* The lead-in comes first, so the loop starts some whole periods later. */
    plan->lead_in = options->lead_in;
    plan->first += (uint64_t)viv_round_up(plan->lead_in * stride, period);
    bool follows = !viv_grid_is_finite(plan->grid) && viv_rect_is_empty(options->view);
    plan->drift = follows ? motion : (viv_motion){0};
}

static viv_status plan_time(film *plan, viv_universe *universe, const film_options *options,
                            viv_error *error) {
    int64_t generations = (int64_t)options->generations;
    plan->stride = (uint64_t)calm_stride(plan, viv_max((int64_t)options->stride, 1));
    if (options->is_still) {
        plan->first += options->generations;
        plan->frames = 1;
        plan->lead_in = viv_min(options->lead_in, generations / (int64_t)plan->stride);
        return VIV_OK;
    }
    if (options->has_generations) {
        generations -= generations % calm_stride(plan, 1);
        if (options->stride == 0) {
            plan->stride = (uint64_t)calm_stride(
                plan, viv_max(viv_divide_up(generations, MOST_CHOSEN_FRAMES), 1));
        }
        plan->frames = viv_divide_up(generations, (int64_t)plan->stride) + 1;
        plan->length = generations;
        return VIV_OK;
    }
    viv_analysis analysis;
    viv_analysis_options patience = {.generations = UINT64_C(10) * MOST_CHOSEN_FRAMES,
                                     .deadline = viv_now() + ANALYSIS_SECONDS,
                                     .only_verdict = true};
    VIV_TRY(viv_analyse(&analysis, universe, &patience, error));
    viv_motion motion = analysis.kind == VIV_KIND_GROWING ? (viv_motion){0} : analysis.motion;
    viv_analysis_free(&analysis);
    plan->frames = USUAL_FRAMES;
    motion = motion_on_grid(plan->grid, motion);
    if (motion.period != 0) {
        plan_loop(plan, options, motion);
    }
    return VIV_OK;
}

/* Later marks lie where cells have lived, so the first frame's are enough to frame a film. */
static viv_status find_marks(const film *plan, viv_universe *universe, viv_rect *extent,
                             viv_error *error) {
    viv_pattern *cells = NULL;
    *extent = (viv_rect){0};
    /* A camera that follows a spaceship leaves the marks behind. */
    if (viv_rule_marks(plan->rule) != VIV_NO_MARKS && plan->drift.dx == 0 && plan->drift.dy == 0) {
        VIV_TRY(step_to(universe, plan->first, error));
        VIV_TRY(viv_universe_snapshot(universe, &cells, error));
        *extent = viv_pattern_extent(cells);
        viv_pattern_free(cells);
    }
    return VIV_OK;
}

/* Finds the area that all the frames cover, as the moving camera sees it. */
static viv_status find_extent(const film *plan, viv_universe *universe, viv_rect *extent,
                              viv_error *error) {
    VIV_TRY(find_marks(plan, universe, extent, error));
    for (int64_t index = 0; index < plan->frames; index++) {
        viv_measure now;
        int64_t generations = generations_in(plan, index);
        VIV_TRY(step_to(universe, plan->first + (uint64_t)generations, error));
        VIV_TRY(viv_universe_measure(universe, &now, error));
        now.bounds.x -= drifted(plan->drift.dx, plan, generations, 1);
        now.bounds.y -= drifted(plan->drift.dy, plan, generations, 1);
        *extent = viv_rect_join(*extent, now.bounds);
    }
    *extent = grid_area_cut_to(plan->grid, *extent);
    int64_t margin = LEAST_MARGIN + viv_min(viv_max(extent->width, extent->height) / 20, 1 << 30);
    if (viv_rect_contains(viv_rect_widened(viv_grid_area((viv_grid){0}), -margin), *extent)) {
        *extent = viv_rect_widened(*extent, margin);
    }
    return VIV_OK;
}

static viv_status frame_extent(film *plan, viv_rect extent, const film_options *options,
                               viv_error *error) {
    camera *view = &plan->view;
    bool sized = options->width != 0;
    *view = (camera){.width = sized ? options->width : USUAL_WIDTH * (options->is_still ? 2 : 1),
                     .height = sized ? options->height : USUAL_HEIGHT * (options->is_still ? 2 : 1),
                     .hexagonal = !options->has_squares && rule_is_hexagonal(plan->rule)};
    camera_fit(view, extent, 1, sized ? CAMERA_LARGEST_SCALE : LARGEST_CHOSEN_SCALE);
    if (options->scale != 0) {
        view->scale = options->scale;
        view->level = 0;
    }
    if (!sized) {
        double width = 0;
        double height = 0;
        camera_size_of(view, extent, &width, &height);
        if (width > LARGEST_SIDE || height > LARGEST_SIDE) {
            return VIV_FAIL(error, VIV_ERR_LIMIT,
                            "that would be %.0fx%.0f pixels; give a --size, or a smaller --scale",
                            width, height);
        }
        view->width = (int)width;
        view->height = (int)height;
    }
    camera_centre(view, extent);
    return VIV_OK;
}

static viv_status plan_from(film *plan, viv_universe *universe, const viv_pattern *start,
                            const film_options *options, viv_error *error) {
    VIV_TRY(plan_time(plan, universe, options, error));
    if (plan->frames > FILM_MOST_FRAMES) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a film has at most %d frames; give a larger --step",
                        FILM_MOST_FRAMES);
    }
    if ((double)plan->first + (double)(plan->frames - 1) * (double)plan->stride > 0x1.8p62) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "generations end at 2^62");
    }
    if (viv_universe_generation(universe) != viv_pattern_header(start)->generation) {
        VIV_TRY(viv_universe_load(universe, start, error));
    }
    VIV_TRY(step_to(universe, plan->first - (uint64_t)generations_in(plan, plan->lead_in), error));
    viv_rect extent = viv_rect_is_empty(options->view) ? viv_grid_area(plan->grid) : options->view;
    if (viv_rect_is_empty(options->view) && !viv_grid_is_finite(plan->grid)) {
        viv_pattern *ready = NULL;
        VIV_TRY(viv_universe_snapshot(universe, &ready, error));
        viv_status status = find_extent(plan, universe, &extent, error);
        status = status == VIV_OK ? viv_universe_load(universe, ready, error) : status;
        viv_pattern_free(ready);
        VIV_TRY(status);
    }
    return frame_extent(plan, extent, options, error);
}

viv_status film_plan(film *plan, viv_universe *universe, const film_options *options,
                     viv_error *error) {
    viv_pattern *start = NULL;
    VIV_TRY(viv_universe_snapshot(universe, &start, error));
    const viv_header *header = viv_pattern_header(start);
    *plan = (film){.rule = header->rule,
                   .grid = header->grid,
                   .colours = theme_or_default(options->colours),
                   .first = header->generation};
    viv_status status = plan_from(plan, universe, start, options, error);
    viv_pattern_free(start);
    return status;
}

viv_status film_frame(const film *plan, viv_universe *universe, int64_t index, picture *frame,
                      viv_error *error) {
    int64_t generations = generations_in(plan, index);
    const camera *view = &plan->view;
    int64_t halves = 2 * plan->drift.dx - (view->hexagonal ? plan->drift.dy : 0);
    VIV_TRY(step_to(universe, plan->first + (uint64_t)generations, error));
    frame->view = *view;
    camera_pan(
        &frame->view, drifted(halves, plan, generations, ldexp(view->scale, -view->level - 1)),
        drifted(plan->drift.dy, plan, generations, ldexp(camera_row_height(view), -view->level)));
    frame->rule = plan->rule;
    frame->grid = plan->grid;
    frame->colours = plan->colours;
    frame->aged = true;
    return picture_take(frame, universe, false, error);
}
