/* The rules and grids that every shell's menu offers. */
#ifndef VIV_SCENE_PLAYER_PRESETS_H
#define VIV_SCENE_PLAYER_PRESETS_H

#include <vivace/vivace.h>

/* Gives the rule's name, or NULL past the last. */
const char *preset_rule(int index, viv_rule *rule);
/* Gives the name of a viv_grid_kind, or NULL past the last. */
const char *preset_grid_name(int kind);
/* Gives a grid of that kind and about that size. A tube or strip is endless from left to right,
 * unless the height is 0. */
viv_grid preset_grid(viv_grid_kind kind, int64_t width, int64_t height);

#endif
