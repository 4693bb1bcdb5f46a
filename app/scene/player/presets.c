#include "scene/player/presets.h"

#include "base/number.h"

const char *preset_rule(int index, viv_rule *rule) {
    /* A row with no spelling has a name that the library knows. */
    static const struct {
        const char *name, *spelling;
    } rules[] = {{"Life"},
                 {"HighLife"},
                 {"Day & Night"},
                 {"Seeds"},
                 {"Maze"},
                 {"Morley"},
                 {"2x2"},
                 {"Diamoeba"},
                 {"Anneal"},
                 {"Replicator"},
                 {"tlife", "B3/S2-i34q"},
                 {"Just Friends", "B2-a/S12"},
                 {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
                 {"Hexagonal", "B2/S34H"},
                 {"Hexagonal frost", "B1/S0123456H"},
                 {"Fredkin", "B13/S13V"},
                 {"Rule 30", "W30"},
                 {"LifeHistory"},
                 {"Brian's Brain"},
                 {"Star Wars"},
                 {"Bugs"},
                 {"WireWorld"},
                 {"Alternating", "B026/S1"}};
    viv_grid grid;
    if ((size_t)index >= sizeof rules / sizeof *rules) {
        return NULL;
    }
    const char *text = rules[index].spelling != NULL ? rules[index].spelling : rules[index].name;
    return viv_rule_parse(text, rule, &grid, NULL) == VIV_OK ? rules[index].name : NULL;
}

const char *preset_grid_name(int kind) {
    static const char *const names[] = {[VIV_GRID_PLANE] = "plane",
                                        [VIV_GRID_TORUS] = "torus",
                                        [VIV_GRID_BOX] = "box",
                                        [VIV_GRID_SHIFTED_TORUS] = "shifted torus",
                                        [VIV_GRID_KLEIN_BOTTLE] = "Klein bottle",
                                        [VIV_GRID_CROSS_SURFACE] = "cross-surface",
                                        [VIV_GRID_SPHERE] = "sphere",
                                        [VIV_GRID_TUBE] = "tube",
                                        [VIV_GRID_STRIP] = "strip"};
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : NULL;
}

viv_grid preset_grid(viv_grid_kind kind, int64_t width, int64_t height) {
    switch (kind) {
    case VIV_GRID_PLANE:
        return (viv_grid){0};
    case VIV_GRID_SHIFTED_TORUS:
        return (viv_grid){kind, width, height, .shift = 1};
    case VIV_GRID_SPHERE:
        return (viv_grid){kind, viv_max(width, height), viv_max(width, height)};
    case VIV_GRID_TUBE:
    case VIV_GRID_STRIP:
        return (viv_grid){kind, height == 0 ? width : 0, height};
    default:
        return (viv_grid){kind, width, height};
    }
}
