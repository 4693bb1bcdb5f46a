/* Measuring a giant spaceship every few generations would take far longer than stepping it.
 *
 * So the square around its first cell is run alone. Whatever was cut off spreads inwards by one
 * cell a generation at most, and the middle stays true for a while. When the whole comes back, so
 * do the cells around the first, and only those generations are tried on the whole. */
#include "analysis/recurrence.h"
#include "base/error.h"
#include "pattern/tree.h"

enum {
    SHORTEST_RADIUS = 32,
    LONGEST_RADIUS = 2048,
    /* A pattern whose edge has a shorter period than the whole is left to the anchors. */
    MOST_GUESSES = 8,
    /* The part is not run if that would take as long as so many generations of the whole. */
    MOST_WHOLE_GENERATIONS = 64
};

typedef struct search {
    viv_recurrence *recurrence;
    viv_run *run;
    viv_point first;
    int guesses;
    viv_bitmap expected, found;
} search;

static viv_rect around(viv_point centre, int64_t radius) {
    return viv_rect_widened((viv_rect){centre.x, centre.y, 1, 1}, radius);
}

static viv_status try_whole(search *state, uint64_t period, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    viv_run *run = state->run;
    viv_measure measure;
    viv_point shift;
    bool is_back = false;
    state->guesses++;
    VIV_TRY(viv_run_step_to(run, viv_generation_of(run->start) + period, VIV_NO_DEADLINE, error));
    VIV_TRY(viv_run_measure(run, &measure, error));
    if (measure.population.low == viv_pattern_population(run->start).low) {
        VIV_TRY(viv_universe_snapshot(run->universe, &now, error));
        VIV_TRY(viv_is_moved_copy(run->analyser, run->start, now, &is_back, &shift, error));
    }
    if (is_back) {
        state->recurrence->motion = (viv_motion){period, shift.x, shift.y};
        return viv_keep_pattern(&state->recurrence->in_cycle, run->start, error);
    }
    return VIV_OK;
}

static viv_status part_is_back(search *state, viv_universe *part, int64_t radius, bool *is_back,
                               viv_error *error) {
    viv_bitmap *cells = &state->found;
    cells->area = around(state->first, radius);
    VIV_TRY(viv_universe_read(part, cells, error));
    viv_point first = {0, cells->area.y};
    int64_t last = 0;
    *is_back = false;
    while (!viv_bits_extent(viv_bitmap_row(cells, first.y), cells->area.width, &first.x, &last)) {
        if (++first.y == cells->area.y + cells->area.height) {
            return VIV_OK;
        }
    }
    first.x += cells->area.x;
    cells->area = around(first, radius);
    VIV_TRY(viv_universe_read(part, cells, error));
    *is_back = true;
    for (int64_t row = 0; row < cells->area.height && *is_back; row++) {
        /* The last word has only one cell, and the rest of it may be anything. */
        size_t offset = (size_t)row * cells->stride;
        *is_back = memcmp(cells->words + offset, state->expected.words + offset,
                          (cells->stride - 1) * sizeof(uint64_t)) == 0;
    }
    return VIV_OK;
}

/* Tries the periods up to the radius that were not tried with half of it. */
static viv_status try_radius(search *state, int64_t radius, uint64_t longest, viv_error *error) {
    VIV_LOCAL_PATTERN(cropped);
    VIV_LOCAL_UNIVERSE(part);
    viv_run *run = state->run;
    VIV_TRY(viv_pattern_crop(&cropped, run->start, around(state->first, 3 * radius),
                             &run->analyser->setup.limits, error));
    if (viv_population_of(cropped) * (double)radius > MOST_WHOLE_GENERATIONS * run->population) {
        state->guesses = MOST_GUESSES;
        return VIV_OK;
    }
    VIV_TRY(viv_analyser_open(run->analyser, cropped, VIV_ENGINE_AUTO, &part, error));
    viv_pattern_read(run->start, &state->expected);
    const uint64_t unit = viv_period_unit(&run->analyser->setup);
    for (uint64_t period = radius > SHORTEST_RADIUS ? (uint64_t)radius / 2 + unit : unit;
         period <= (uint64_t)radius && period <= longest && state->guesses < MOST_GUESSES &&
         state->recurrence->motion.period == 0;
         period += unit) {
        bool is_back = false;
        VIV_TRY(
            viv_analyser_step_to(run->analyser, part, period, viv_population_of(cropped), error));
        VIV_TRY(part_is_back(state, part, radius, &is_back, error));
        VIV_TRY(is_back ? try_whole(state, period, error) : VIV_OK);
    }
    return VIV_OK;
}

viv_status viv_recurrence_try_part(viv_recurrence *recurrence, viv_run *run, viv_error *error) {
    search state = {recurrence, run, .first = viv_pattern_first_cell(run->start)};
    uint64_t longest = run->options->generations != 0 ? run->options->generations : LONGEST_RADIUS;
    viv_status status = VIV_OK;
    /* The words that are read in each generation must be few beside the whole's cells. */
    for (int64_t radius = SHORTEST_RADIUS;
         radius <= LONGEST_RADIUS && (double)(radius * radius) / 16 <= run->population &&
         viv_check_rect(around(state.first, 3 * radius), NULL) == VIV_OK && status == VIV_OK &&
         state.guesses < MOST_GUESSES && recurrence->motion.period == 0;
         radius *= 2) {
        status = viv_bitmap_new(&state.expected, around(state.first, radius), error);
        status =
            status == VIV_OK ? viv_bitmap_new(&state.found, state.expected.area, error) : status;
        status = status == VIV_OK ? try_radius(&state, radius, longest, error) : status;
        viv_bitmap_free(&state.expected);
        viv_bitmap_free(&state.found);
    }
    return status;
}
