#include "scene/player/preview.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

const char *preview_describe(const viv_pattern *pattern, char text[PREVIEW_TEXT_SIZE]) {
    const viv_header *header = viv_pattern_header(pattern);
    viv_count population = viv_pattern_population(pattern);
    viv_rect bounds = viv_pattern_extent(pattern);
    char count[VIV_COUNT_TEXT_SIZE];
    char generation[VIV_COUNT_TEXT_SIZE] = "";
    char rule[VIV_RULE_TEXT_SIZE] = "";
    if (header->generation > 0) {
        snprintf(generation, sizeof generation, ", gen %" PRIu64, header->generation);
    }
    if (!viv_rule_equal(header->rule, viv_rule_life())) {
        viv_rule_text(header->rule, (viv_grid){0}, rule);
    }
    snprintf(text, PREVIEW_TEXT_SIZE, "%s cell%s, %" PRId64 "x%" PRId64 "%s%s%.60s%s%.60s",
             viv_count_text(population, count),
             population.high == 0 && population.low == 1 ? "" : "s", bounds.width, bounds.height,
             generation, rule[0] != '\0' ? ", " : "", rule, header->name[0] != '\0' ? ", " : "",
             header->name);
    return text;
}

viv_status preview_universe(viv_universe **universe, const viv_pattern *pattern,
                            const viv_limits *limits, viv_error *error) {
    viv_pattern *on_plane = NULL;
    bool has_states = viv_pattern_has_states(pattern);
    viv_rule rule = has_states ? viv_pattern_header(pattern)->rule : viv_rule_life();
    VIV_TRY(viv_pattern_on_grid(&on_plane, pattern, rule, (viv_grid){0}, error));
    viv_universe_options options = {
        .engine = has_states ? VIV_ENGINE_AUTO : VIV_ENGINE_HASH, .threads = 1, .limits = *limits};
    viv_status status = viv_universe_from_pattern(universe, on_plane, &options, error);
    viv_pattern_free(on_plane);
    return status;
}
