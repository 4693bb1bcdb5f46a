#include "census/oracle.h"

#include <string.h>

viv_bitmap cells_of_soup(viv_soup soup) {
    viv_bitmap cells = dead_bitmap(viv_soup_area(&soup));
    viv_soup_read(&soup, &cells);
    return cells;
}

viv_bitmap cells_of_text(const char *text) {
    viv_pattern *pattern = NULL;
    assert_ok(strchr(text, '!') != NULL
                  ? viv_read_text(&pattern, text, strlen(text), "text", NULL, &test_error)
                  : viv_builtin(&pattern, text, &test_error));
    viv_bitmap cells = dead_bitmap(viv_pattern_bounds(pattern));
    viv_pattern_read(pattern, &cells);
    viv_pattern_free(pattern);
    return cells;
}

viv_universe *universe_under(viv_rule rule, const viv_bitmap *cells) {
    viv_pattern *pattern = NULL;
    viv_universe *universe = NULL;
    viv_universe_options options = {.engine = VIV_ENGINE_SPARSE, .threads = 1};
    assert_ok(viv_pattern_from_bitmap(&pattern, cells, &(viv_header){.rule = rule}, &test_error));
    assert_ok(viv_universe_from_pattern(&universe, pattern, &options, &test_error));
    viv_pattern_free(pattern);
    return universe;
}

viv_analysis analysis_under(viv_rule rule, const viv_bitmap *cells) {
    viv_universe *universe = universe_under(rule, cells);
    viv_analysis analysis;
    assert_ok(viv_analyse(&analysis, universe, NULL, &test_error));
    viv_universe_free(universe);
    return analysis;
}

viv_analysis analysis_of(const viv_bitmap *cells) {
    return analysis_under(viv_rule_life(), cells);
}
