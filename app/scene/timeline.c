/* Undo, redo, going back a generation, and going back to the start.
 *
 * A checkpoint is taken before stepping on from an edit, and every so often after that. So a replay
 * from the newest checkpoint before a generation gives just what was shown at the time. */
#include "scene/player_state.h"

#include <math.h>
#include <stdio.h>

/* Stepping between checkpoints, which is the longest that a step back takes. */
static const double CHECKPOINT_SECONDS = 0.25;

static uint64_t generation_of(const viv_pattern *pattern) {
    return viv_pattern_header(pattern)->generation;
}

/* It shares the cells. NULL if memory runs out. */
static viv_pattern *copy_of(const viv_pattern *pattern) {
    viv_pattern *copy = NULL;
    viv_pattern_derive(&copy, pattern, 0, 0, viv_pattern_header(pattern), NULL);
    return copy;
}

static void replace(viv_pattern **kept, viv_pattern *pattern) {
    if (pattern != NULL) {
        viv_pattern_free(*kept);
        *kept = pattern;
    }
}

/* Whatever changes the cells takes a snapshot first, so this is where a drawing is caught. */
viv_pattern *timeline_snapshot(player *scene) {
    viv_error error;
    viv_pattern *pattern = NULL;
    if (player_ok(scene, viv_universe_snapshot(scene->universe, &pattern, &error), &error) &&
        scene->drawing_is_due && !viv_rect_is_empty(viv_pattern_bounds(pattern))) {
        replace(&scene->drawing, copy_of(pattern));
    }
    scene->drawing_is_due = false;
    return pattern;
}

void timeline_drawn_on(player *scene) {
    scene->unsaved = scene->drawing_is_due = true;
}

void timeline_keep_up(player *scene, bool force) {
    pace *speed = &scene->pace;
    if (!force && !scene->edited &&
        speed->since_checkpoint < fmax(CHECKPOINT_SECONDS, 20 * speed->checkpoint_seconds)) {
        return;
    }
    double before = viv_now();
    viv_pattern *now = timeline_snapshot(scene);
    const viv_pattern *newest = history_newest(&scene->checkpoints);
    if (now == NULL) {
        history_clear(&scene->checkpoints);
    } else {
        if (newest != NULL && generation_of(newest) == generation_of(now)) {
            history_pop(&scene->checkpoints);
        }
        /* What was drawn before it first ran belongs to the start. */
        if (generation_of(now) <= generation_of(scene->start)) {
            replace(&scene->start, copy_of(now));
        }
        history_push(&scene->checkpoints, now, NULL);
    }
    scene->edited = false;
    speed->since_checkpoint = 0;
    speed->checkpoint_seconds = viv_now() - before;
}

void timeline_edited(player *scene) {
    scene->edited = scene->measure_is_old = scene->stale = true;
    scene->next_measure = 0;
    scene->revision++;
    scene->edit_horizon = viv_universe_generation(scene->universe) + 1;
}

static void remember(player *scene, viv_pattern *before) {
    history_push(&scene->undo, before, copy_of(scene->start));
    history_clear(&scene->redo);
    scene->untouched = false;
}

bool timeline_begin_edit(player *scene) {
    viv_pattern *before = scene->pace.replaying ? NULL : timeline_snapshot(scene);
    if (before != NULL) {
        remember(scene, before);
    }
    return before != NULL;
}

void timeline_adopt(player *scene, const viv_pattern *pattern) {
    const viv_header *header = viv_pattern_header(pattern);
    scene->rule = header->rule;
    scene->grid = header->grid;
    /* Cut between characters. */
    int length = snprintf(scene->name, sizeof scene->name, "%s", header->name);
    for (int end = (int)sizeof scene->name - 1; end > 0 && length > end; end--) {
        length = (header->name[end] & 0xc0) == 0x80 ? length : end;
        scene->name[end] = '\0';
    }
    scene->selection = viv_rect_intersect(scene->selection, viv_grid_area(scene->grid));
    scene->pace.goal = 0;
    scene->pace.replaying = false;
    scene->restarts = true;
    history_clear(&scene->checkpoints);
    timeline_edited(scene);
}

/* Returns what was there before, or NULL if nothing changed. */
static viv_pattern *exchange(player *scene, const viv_pattern *pattern) {
    viv_error error;
    viv_pattern *before = timeline_snapshot(scene);
    if (before == NULL ||
        !player_ok(scene, viv_universe_load(scene->universe, pattern, &error), &error)) {
        viv_pattern_free(before);
        return NULL;
    }
    timeline_adopt(scene, pattern);
    return before;
}

bool timeline_replace(player *scene, const viv_pattern *pattern, bool starts) {
    viv_pattern *before = exchange(scene, pattern);
    if (before != NULL) {
        remember(scene, before);
    }
    if (before != NULL && starts) {
        replace(&scene->start, copy_of(pattern));
    }
    return before != NULL;
}

bool timeline_replace_with_nothing(player *scene, viv_grid grid, bool starts) {
    viv_error error;
    viv_pattern *nothing = NULL;
    viv_header header = {.rule = scene->rule,
                         .grid = grid,
                         .generation = starts ? 0 : viv_universe_generation(scene->universe)};
    bool done =
        player_ok(scene, viv_pattern_from_bitmap(&nothing, &(viv_bitmap){0}, &header, &error),
                  &error) &&
        timeline_replace(scene, nothing, starts);
    viv_pattern_free(nothing);
    return done;
}

void timeline_undo(player *scene, bool redo) {
    history *from = redo ? &scene->redo : &scene->undo;
    viv_grid grid = scene->grid;
    if (from->count == 0) {
        player_say(scene, "Nothing to %s", redo ? "redo" : "undo");
        return;
    }
    viv_pattern *before = exchange(scene, history_newest(from));
    if (before == NULL) {
        return;
    }
    history_push(redo ? &scene->undo : &scene->redo, before, copy_of(scene->start));
    replace(&scene->start, history_pop(from));
    if (!viv_grid_equal(grid, scene->grid)) {
        player_fit(scene);
    }
}

void timeline_restart(player *scene) {
    viv_grid grid = scene->grid;
    timeline_keep_up(scene, false);
    if (timeline_replace(scene, scene->start, false)) {
        pace_set_running(scene, false);
    }
    if (!viv_grid_equal(grid, scene->grid)) {
        player_fit(scene);
    }
}

void timeline_back(player *scene) {
    pace *speed = &scene->pace;
    uint64_t now = viv_universe_generation(scene->universe);
    uint64_t shown = speed->goal != 0 ? speed->goal : now;
    const history *kept = &scene->checkpoints;
    pace_set_running(scene, false);
    if (shown > now) { /* it has not got there yet */
        speed->goal = shown - 1 > now ? shown - 1 : 0;
        speed->replaying &= speed->goal != 0;
        return;
    }
    if (kept->count == 0 || generation_of(kept->entries[kept->first].pattern) >= shown) {
        player_say(scene, "There is no going back from here");
        return;
    }
    /* If that would lose an edit, undo can bring it back. */
    uint64_t horizon = shown < scene->edit_horizon ? 0 : scene->edit_horizon;
    if (shown < scene->edit_horizon && !timeline_begin_edit(scene)) {
        return;
    }
    while (generation_of(history_newest(kept)) >= shown) {
        history_pop(&scene->checkpoints);
    }
    viv_error error;
    if (player_ok(scene, viv_universe_load(scene->universe, history_newest(kept), &error),
                  &error)) {
        timeline_edited(scene);
        scene->edited = false;
        scene->revision--;
        scene->edit_horizon = horizon;
        speed->replaying = viv_universe_generation(scene->universe) < shown - 1;
        speed->goal = speed->replaying ? shown - 1 : 0;
        pace_hurry(scene);
    }
}
