#include "search/settle/plane.h"

#include "analysis/watch.h"
#include "base/error.h"

/* Gives the share of an analysis's usual work that a pattern gets. Under many rules, one small soup
 * in some hundreds grows for ever in a way that no proof covers. */
static double effort_for(viv_rule rule, const viv_bitmap *cells) {
    const double largest_soup = 64 * 64;
    return viv_may_explode(rule) && viv_area_of(cells->area) <= largest_soup ? 0.02 : 2;
}

static viv_status list_remains(viv_ash *ash, const viv_watch *watch, viv_remains *remains,
                               viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    *remains =
        (viv_remains){.settled = watch->outcome == VIV_RECURS || watch->outcome == VIV_IS_ASH,
                      .generation = watch->ash_generation};
    remains->grows = watch->outcome == VIV_EMITS ||
                     (!remains->settled && viv_watch_trend(watch) == VIV_TREND_LINEAR);
    if (watch->outcome == VIV_RECURS) {
        const viv_recurrence *found = &watch->recurrence;
        remains->generation = viv_generation_of(found->in_cycle);
        VIV_TRY(viv_cells_of_pattern(&cells, found->in_cycle, &ash->memo->setup.limits, error));
        return viv_memo_split(ash->memo, &cells, found->motion, &ash->objects, error);
    }
    for (size_t i = 0; i < watch->ash.count && remains->settled; i++) {
        viv_bodies one = {.at = &watch->ash.at[i], .count = 1};
        cells.count = 0;
        VIV_TRY(viv_bodies_cells(&one, 0, &cells, error));
        VIV_TRY(viv_memo_split(ash->memo, &cells, one.at->cycle->motion, &ash->objects, error));
    }
    return VIV_OK;
}

viv_status viv_settle_on_plane(viv_ash *ash, viv_cpu cpu, const viv_bitmap *cells, uint64_t limit,
                               viv_remains *remains, viv_error *error) {
    VIV_LOCAL_PATTERN(start);
    VIV_LOCAL_UNIVERSE(universe);
    viv_universe_options options = {
        .engine = VIV_ENGINE_SPARSE, .cpu = cpu, .threads = 1, .limits = ash->memo->setup.limits};
    ash->objects.count = 0;
    viv_header header = {.rule = ash->memo->setup.rule};
    VIV_TRY(viv_pattern_from_bitmap(&start, cells, &header, error));
    VIV_TRY(viv_universe_from_pattern(&universe, start, &options, error));
    viv_analysis_options patience = {
        .generations = limit, .limit_work = true, .effort = effort_for(header.rule, cells)};
    viv_watch watch;
    viv_status status = viv_watch_universe(&watch, universe, &patience, false, error);
    status = status == VIV_OK ? list_remains(ash, &watch, remains, error) : status;
    remains->explodes = viv_may_explode(header.rule) && status == VIV_OK &&
                        watch.outcome == VIV_OUT_OF_WORK &&
                        viv_watch_trend(&watch) == VIV_TREND_QUADRATIC;
    remains->lifespan = remains->generation;
    viv_watch_free(&watch);
    return status;
}
