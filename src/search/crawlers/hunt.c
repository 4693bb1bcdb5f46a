/* Planning a hunt: its options, its first placements and its units. */
#include "search/crawlers/hunt.h"

#include <vivace/builtin.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "search/crawlers/contacts.h"

/* VIV_HUNT_NUMBERING changes with these. Work is in placements of a default hunt. */
enum {
    USUAL_CONTACT = 128,
    USUAL_GENERATIONS = 256,
    USUAL_PHASES = 4,
    WORK_OF_FIRSTS = 512,
    WORK_OF_SECONDS = 48000,
    USUAL_PLACEMENTS_OF_A_VARIANT = 2000
};

viv_status viv_scenario_reagent(const viv_scenario *scenario, int index, int generation,
                                viv_cells *cells, viv_error *error) {
    const viv_variants *variants = &scenario->hunt->variants;
    viv_piece now = viv_piece_later(variants, scenario->reagents[index].piece, generation);
    return viv_cells_add_all(cells, &variants->at[now.variant].cells, viv_piece_corner(now), error);
}

viv_status viv_scenario_cells(const viv_scenario *scenario, viv_cells *cells, viv_error *error) {
    int start = viv_scenario_start(scenario);
    VIV_TRY(viv_cells_add_all(cells, &scenario->hunt->active.phases[start].cells, (viv_point){0},
                              error));
    for (int i = 0; i < scenario->count; i++) {
        VIV_TRY(viv_scenario_reagent(scenario, i, start, cells, error));
    }
    viv_cells_sort(cells);
    return VIV_OK;
}

static viv_status resolve(int *value, int usual, int most, const char *what, viv_error *error) {
    *value = *value != 0 ? *value : usual;
    if (*value < 1 || *value > most) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "%s must be from 1 to %d", what, most);
    }
    return VIV_OK;
}

static viv_status resolve_options(viv_hunt_options *options, viv_error *error) {
    VIV_TRY(resolve(&options->count, 1, 2, "the count of reagents", error));
    VIV_TRY(resolve(&options->contact, USUAL_CONTACT, VIV_HUNT_MAX_CONTACT,
                    "the last generation of contact", error));
    VIV_TRY(resolve(&options->generations, USUAL_GENERATIONS, VIV_HUNT_MAX_GENERATIONS,
                    "the generations", error));
    VIV_TRY(resolve(&options->phases, USUAL_PHASES, VIV_HUNT_MAX_PHASES, "the phases", error));
    if (options->min_cycles != VIV_ANY_CYCLES) {
        VIV_TRY(resolve(&options->min_cycles, VIV_TRACK_CYCLES, VIV_TRACK_CYCLES,
                        "the least cycles", error));
    }
    options->orientations = options->orientations != 0 ? options->orientations : 1;
    if (options->orientations != 1 && options->orientations != VIV_SYMMETRY_COUNT) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the orientations must be 1 or 8");
    }
    if (options->reagent_count > VIV_HUNT_MAX_REAGENTS) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a hunt takes up to %d reagents",
                        VIV_HUNT_MAX_REAGENTS);
    }
    /* What is met later has no time left to come back. */
    options->contact = (int)viv_min(options->contact, options->generations);
    return VIV_OK;
}

static viv_status add_reagents(viv_hunt *hunt, const viv_study *study, viv_error *error) {
    const viv_hunt_options *options = &hunt->options;
    for (size_t i = 0; i < options->reagent_count; i++) {
        VIV_TRY(viv_variants_add(&hunt->variants, study, options->reagents[i], error));
    }
    for (size_t i = 0; options->reagent_count == 0 && viv_default_reagent(i) != NULL; i++) {
        viv_pattern *reagent = NULL;
        VIV_TRY(viv_builtin(&reagent, viv_default_reagent(i), error));
        viv_status status = viv_variants_add(&hunt->variants, study, reagent, error);
        viv_pattern_free(reagent);
        VIV_TRY(status);
    }
    hunt->options.reagents = NULL;
    return VIV_OK;
}

/* Keeps a unit near a second or less. Reactions spread as they go on, so time counts twice. */
static void size_units(viv_hunt *hunt) {
    int64_t length = viv_divide_up(hunt->options.generations, USUAL_GENERATIONS);
    int64_t breadth = viv_divide_up(hunt->options.contact, USUAL_CONTACT);
    int64_t cost = length * length * viv_divide_up(hunt->active.goal_count, VIV_SYMMETRY_COUNT);
    hunt->firsts_in_unit = (size_t)viv_divide_up(WORK_OF_FIRSTS, cost);
    hunt->variants_in_group = (size_t)viv_divide_up(
        WORK_OF_SECONDS, cost * breadth * breadth * USUAL_PLACEMENTS_OF_A_VARIANT);
}

static viv_status find_firsts(viv_hunt *hunt, const viv_limits *limits, viv_error *error) {
    viv_cpu cpu = VIV_CPU_AUTO;
    VIV_TRY(viv_cpu_resolve(&cpu, error));
    viv_sheet sheets[2] = {viv_sheet_new(cpu, limits), viv_sheet_new(cpu, limits)};
    viv_status status = VIV_OK;
    size_t groups = viv_hunt_groups(hunt);
    for (size_t group = 0; group < groups && status == VIV_OK; group++) {
        status = viv_check_cancel(limits->cancel, error);
        if (status == VIV_OK) {
            status = viv_find_contacts(&(viv_scenario){.hunt = hunt}, group, sheets, &hunt->firsts,
                                       error);
        }
        double foreseen = (double)hunt->firsts.count * (double)groups / (double)(group + 1);
        if (status == VIV_OK) {
            status = viv_check_budget(foreseen * sizeof(viv_placement), limits->memory,
                                      "listing this many placements", error);
        }
    }
    viv_sheet_free(&sheets[0]);
    viv_sheet_free(&sheets[1]);
    return status;
}

static viv_status plan(viv_hunt *hunt, const viv_pattern *active, viv_error *error) {
    viv_study study = {viv_rule_life(), viv_limits_resolve(&hunt->options.limits)};
    VIV_TRY(resolve_options(&hunt->options, error));
    VIV_TRY(viv_active_fill(&hunt->active, &study, active, &hunt->options, error));
    VIV_TRY(add_reagents(hunt, &study, error));
    size_units(hunt);
    return find_firsts(hunt, &study.limits, error);
}

viv_status viv_hunt_new(viv_hunt **hunt, const viv_pattern *active, const viv_hunt_options *options,
                        viv_error *error) {
    viv_hunt *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    made->options = options != NULL ? *options : (viv_hunt_options){0};
    viv_status status = plan(made, active, error);
    if (status != VIV_OK) {
        viv_hunt_free(made);
        return status;
    }
    *hunt = made;
    return VIV_OK;
}

void viv_hunt_free(viv_hunt *hunt) {
    if (hunt != NULL) {
        viv_active_free(&hunt->active);
        viv_variants_free(&hunt->variants);
        free(hunt->firsts.at);
        free(hunt);
    }
}

viv_hunt_extent viv_hunt_size(const viv_hunt *hunt) {
    uint64_t firsts = hunt->firsts.count;
    if (hunt->options.count == 1) {
        uint64_t units = (uint64_t)viv_divide_up((int64_t)firsts, (int64_t)hunt->firsts_in_unit);
        return (viv_hunt_extent){units, firsts, hunt->variants.count};
    }
    /* Half of all pairs come in the wrong order, and many reactions die down early. */
    return (viv_hunt_extent){firsts * viv_hunt_groups(hunt), firsts * firsts / 8 * 3,
                             hunt->variants.count};
}
