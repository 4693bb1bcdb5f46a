/* The edits that change the document's cells. Each is one step of undo, apart from edit_line. */
#ifndef VIV_SCENE_PLAYER_EDIT_H
#define VIV_SCENE_PLAYER_EDIT_H

#include "scene/camera.h"
#include "scene/player/timeline.h"

/* Draws one line of a stroke that has begun, as far as the view shows it. State 0 erases. */
viv_status edit_line(timeline *time, const camera *view, viv_rect from, viv_rect to, int state,
                     viv_error *error);
viv_status edit_put_glider(timeline *time, viv_rect cell, viv_error *error);
/* Adds the pattern's cells, moved so that `area` is their extent. */
viv_status edit_paste(timeline *time, const viv_pattern *pattern, viv_rect area, viv_error *error);
/* Fills a torus or box, or on the plane the cells in view. Each fill advances the seed. */
viv_status edit_fill(timeline *time, viv_rect in_view, bool with_gliders, uint64_t *seed,
                     viv_error *error);
viv_status edit_erase(timeline *time, viv_rect area, viv_error *error);
viv_status edit_change_rule(timeline *time, viv_rule rule, viv_grid grid, bool *lost_states,
                            viv_error *error);

#endif
