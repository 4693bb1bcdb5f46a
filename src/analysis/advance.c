/* Advancing a pattern by the cheapest means: one window, a list of cells, or a universe. */
#include <vivace/advance.h>

#include "analysis/analyser.h"
#include "analysis/small.h"
#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/tree.h"
#include "rule/rule.h"

#include <vivace/states.h>

enum {
    /* Stepping a list for so many cells and generations costs about what making a circuit does. */
    MOST_LISTED_STEPS = 1 << 15,
    /* Below these, `auto` would spend longer on choosing than `sparse` does on the run. */
    SMALL_POPULATION = 1000,
    SHORT_RUN = 2048
};

/* A ship moves at most 2^61 cells, so from here it cannot leave the plane. */
static const viv_rect MIDDLE = {-(INT64_C(1) << 60), -(INT64_C(1) << 60), INT64_C(1) << 61,
                                INT64_C(1) << 61};

static viv_header header_after(const viv_pattern *pattern, uint64_t generations) {
    viv_header header = *viv_pattern_header(pattern);
    header.generation += generations;
    return header;
}

static viv_status run_in_window(viv_pattern **later, const viv_pattern *pattern,
                                uint64_t generations, viv_cpu cpu, viv_error *error) {
#define STEPPER(set, suffix) [set] = viv_step_small_##suffix,
    static viv_small_stepper *const steppers[VIV_CPU_COUNT] = {VIV_EACH_CPU(STEPPER)};
    VIV_TRY(viv_cpu_resolve(&cpu, error));
    const viv_rect bounds = viv_pattern_bounds(pattern);
    viv_small cells = {.x = bounds.x, .y = bounds.y};
    viv_pattern_read(pattern, &(viv_bitmap){{bounds.x, bounds.y, 64, 64}, 1, cells.rows});
    const viv_header header = header_after(pattern, steppers[cpu](&cells, generations));
    viv_node *leaf = viv_node_new(VIV_TILE_LEVEL);
    if (leaf == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    memcpy(((viv_leaf *)leaf)->rows, cells.rows, sizeof cells.rows);
    viv_tree tree = {viv_node_finish(leaf), (uint64_t)cells.x, (uint64_t)cells.y};
    return viv_pattern_from_tree(later, tree, &header, error);
}

/* It stops early if the list grows too long. */
static viv_status run_as_list(viv_pattern **later, const viv_pattern *pattern, uint64_t generations,
                              const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(before);
    const viv_analysis_setup setup = viv_setup_for(
        viv_pattern_header(pattern)->rule, viv_generation_of(pattern), viv_limits_resolve(limits));
    VIV_TRY(viv_cells_of_pattern(&cells, pattern, &setup.limits, error));
    uint64_t done = 0;
    for (size_t work = 0; done < generations && work <= MOST_LISTED_STEPS; work += cells.count) {
        viv_cells_swap(&cells, &before);
        VIV_TRY(viv_cells_step(&cells, &before, viv_rule_at(&setup, (int64_t)done++), error));
    }
    const viv_header header = header_after(pattern, done);
    return viv_pattern_from_cells(later, cells.at, cells.count, &header, &setup.limits, error);
}

static viv_status run_in_universe(viv_pattern **later, const viv_pattern *pattern,
                                  uint64_t generations, viv_universe_options options,
                                  viv_error *error) {
    VIV_LOCAL_UNIVERSE(universe);
    options.expected_generations = generations;
    VIV_TRY(viv_universe_from_pattern(&universe, pattern, &options, error));
    VIV_TRY(viv_universe_step(universe, generations, VIV_NO_DEADLINE, error));
    return viv_universe_snapshot(universe, later, error);
}

viv_status viv_pattern_advance(viv_pattern **later, const viv_pattern *pattern,
                               uint64_t generations, const viv_universe_options *options,
                               viv_error *error) {
    viv_universe_options engine = options != NULL ? *options : (viv_universe_options){0};
    const viv_header *header = viv_pattern_header(pattern);
    if (generations > VIV_MAX_GENERATION - header->generation) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "generations end at 2^62");
    }
    const viv_rect bounds = viv_pattern_bounds(pattern);
    const double population = viv_population_of(pattern);
    const bool is_plain = engine.engine == VIV_ENGINE_AUTO && header->grid.kind == VIV_GRID_PLANE &&
                          viv_rule_is_two_state(header->rule) && viv_rect_contains(MIDDLE, bounds);
    const bool is_life = is_plain && viv_rule_equal(header->rule, viv_rule_life());
    VIV_LOCAL_PATTERN(start);
    if (generations == 0) {
        return viv_pattern_move(later, pattern, 0, 0, error);
    }
    if (is_life && bounds.width <= 64 && bounds.height <= 64) {
        VIV_TRY(run_in_window(&start, pattern, generations, engine.cpu, error));
    } else if (is_plain && !is_life &&
               (population + 1) * (double)generations <= MOST_LISTED_STEPS) {
        VIV_TRY(run_as_list(&start, pattern, generations, &engine.limits, error));
    }
    const uint64_t left =
        generations - (start != NULL ? viv_generation_of(start) - header->generation : 0);
    if (left == 0) {
        *later = start;
        start = NULL;
        return VIV_OK;
    }
    if (is_life && population <= SMALL_POPULATION && left <= SHORT_RUN) {
        engine.engine = VIV_ENGINE_SPARSE;
        engine.threads = 1;
    }
    return run_in_universe(later, start != NULL ? start : pattern, left, engine, error);
}
