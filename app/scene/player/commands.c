/* The table of commands, and what each of them does. */
#include "scene/player/edit.h"
#include "scene/player/parts.h"
#include "scene/rule_and_grid.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void toggle_running(player *scene) {
    timeline_set_running(&scene->timeline, !scene->pace.running);
}

static void step(player *scene, int generations) {
    player_ok(scene, timeline_step_by(&scene->timeline, (uint64_t)generations, &scene->error));
}

static void step_back(player *scene) {
    timeline_set_running(&scene->timeline, false);
    if (timeline_can_go_back(&scene->timeline)) {
        player_ok(scene, timeline_go_back(&scene->timeline, &scene->error));
    } else {
        player_say(scene, "There is no going back from here");
    }
}

/* Travelling through the timeline may bring back another grid, which is then fitted. */
static void travel(player *scene, int to) {
    viv_grid before = scene->document.grid;
    if (!timeline_can_travel(&scene->timeline, (timeline_goal)to)) {
        player_say(scene, "Nothing to %s", to == TO_REDONE ? "redo" : "undo");
    } else if (player_ok(scene,
                         timeline_travel(&scene->timeline, (timeline_goal)to, &scene->error)) &&
               !viv_grid_equal(before, scene->document.grid)) {
        player_fit(scene);
    }
}

static void add_to_rate(player *scene, int addend) {
    pace_change_rate(&scene->pace, 1, addend);
}

static void scale_rate(player *scene, int percent) {
    pace_change_rate(&scene->pace, percent / 100.0, 0);
}

static void toggle_following(player *scene) {
    scene->viewport.follows = !scene->viewport.follows;
    player_say(scene, scene->viewport.follows ? "Following the pattern" : "No longer following");
}

static void toggle_hexagons(player *scene) {
    if (rule_is_hexagonal(scene->document.rule)) {
        scene->viewport.has_squares = !scene->viewport.has_squares;
    } else {
        player_say(scene, "Only a hexagonal rule, such as B2/S34H, has hexagons");
    }
}

static void toggle_status(player *scene) {
    scene->status.is_hidden = !scene->status.is_hidden;
}

static void fill(player *scene, int with_gliders) {
    player_ok(scene, edit_fill(&scene->timeline, camera_area(&scene->viewport.view), with_gliders,
                               &scene->options.seed, &scene->error));
}

static void clear(player *scene) {
    player_ok(scene, timeline_clear(&scene->timeline, scene->document.grid, true, &scene->error));
}

static void start_plane(player *scene) {
    if (player_ok(scene, timeline_clear(&scene->timeline, (viv_grid){0}, true, &scene->error))) {
        timeline_set_running(&scene->timeline, false);
        player_fit(scene);
    }
}

static void select_all(player *scene) {
    player_ok(scene, document_extent(&scene->document, &scene->selection.area, &scene->error));
}

static void erase(player *scene) {
    player_ok(scene, edit_erase(&scene->timeline, scene->selection.area, &scene->error));
}

static void copy(player *scene, int cuts) {
    char *text = NULL;
    uint64_t population = 0;
    if (viv_rect_is_empty(scene->selection.area)) {
        player_say(scene, "Select first, with Shift + drag or Ctrl+A");
    } else if (scene->host.copy != NULL &&
               player_ok(scene, selection_copy(&scene->selection, &scene->document, &text,
                                               &population, &scene->error))) {
        scene->host.copy(scene->host.context, text);
        player_say(scene, "Copied %" PRIu64 " cells as RLE", population);
        if (cuts) {
            erase(scene);
        }
    }
    free(text);
}

static void transform(player *scene, int symmetry) {
    player_ok(scene, selection_transform_paste(&scene->selection, &scene->document,
                                               (viv_symmetry)symmetry, &scene->error));
}

static void cancel(player *scene) {
    scene->status.message[0] = '\0';
    scene->selection.area = scene->selection.paste != NULL ? scene->selection.area : (viv_rect){0};
    selection_drop_paste(&scene->selection);
}

static void open_menu(player *scene, int kind) {
    scene->menu = (menu){.kind = (menu_kind)kind};
}

static bool has_states(player *scene) {
    if (viv_rule_states(scene->document.rule) == 2) {
        player_say(scene,
                   "Only a rule with more states, such as LifeHistory, has others to draw with");
    }
    return viv_rule_states(scene->document.rule) > 2;
}

/* The states above 0 go round in a circle. */
static void step_pen(player *scene, int steps) {
    int count = viv_rule_states(scene->document.rule) - 1;
    if (has_states(scene)) {
        player_set_pen(scene, (scene->document.pen - 1 + steps + count) % count + 1);
    }
}

static void open_states(player *scene) {
    if (has_states(scene)) {
        open_menu(scene, MENU_STATES);
        scene->menu.box.chosen = scene->document.pen - 1;
    }
}

static void open_help(player *scene) {
    scene->help = (help){.is_open = true};
}

static void open_drawings(player *scene) {
    if (scene->document.folder != NULL) {
        player_ok(scene, timeline_keep_edit(&scene->timeline, &scene->error));
        recovery_folder_flush(scene->document.folder);
        drawing_list_open(&scene->drawings, scene->options.recovery_folder, false,
                          scene->document.limits);
    }
    if (scene->drawings.is_open) {
        timeline_set_running(&scene->timeline, false);
    } else {
        player_say(scene, "No drawings are kept yet");
    }
}

static void save(player *scene) {
    char path[PATH_MAX];
    if (player_ok(scene, output_file_save(&scene->output, &scene->timeline, path, &scene->error))) {
        player_say(scene, "Saved %s", path);
    }
}

static void photograph(player *scene) {
    const player_host *host = &scene->host;
    char path[PATH_MAX];
    void *png = NULL;
    file_content content = document_content(&scene->document);
    if (player_ok(scene, host->photograph != NULL
                             ? host->photograph(host->context, &png, &content.size, &scene->error)
                             : timeline_finish_steps(&scene->timeline, &scene->error))) {
        content.bytes = png;
        if (player_ok(scene,
                      file_create_numbered("vivace", 1, "png", &content, path, &scene->error))) {
            player_say(scene, "Saved the picture as %s", path);
        }
        free(png);
    }
}

static void quit(player *scene) {
    scene->quits = true;
}

/* The keys are the window's, the terminal's and the page's. The page leaves the browser its own. */
/* clang-format off */
const command PLAYER_COMMANDS[] = {
    {"Time", "run", "Run or pause", {"Space Enter"}, .run = toggle_running},
    {"Time", "step", "Step", {"S"}, .run_with = step, 1},
    {"Time", "leap", "Step by 1000", {"Tab", NULL, "Shift+S"}, .run_with = step, 1000},
    {"Time", "back", "Step back", {"B"}, .run = step_back},
    {"Time", "restart", "Back to the start", {"Ctrl+R", NULL, "Shift+B"},
     .run_with = travel, TO_START},
    {"Time", "faster", "5 a second more", {"Up"}, .run_with = add_to_rate, 5},
    {"Time", "slower", "5 a second fewer", {"Down"}, .run_with = add_to_rate, -5},
    {"Time", "double", "Double the rate", {"+ ="}, .run_with = scale_rate, 200},
    {"Time", "halve", "Halve the rate", {"- _"}, .run_with = scale_rate, 50},

    {"View", NULL, "Zoom", .keys = {"wheel"}},
    {"View", "zoom-in", "Zoom in", {"]"}, .move = viewport_zoom, .argument = 1},
    {"View", "zoom-out", "Zoom out", {"["}, .move = viewport_zoom, .argument = -1},
    {"View", NULL, "Pan", .keys = {"middle drag"}},
    {"View", NULL, "Pan", .keys = {"Shift+arrows"}},
    {"View", "pan-left", NULL, {"Left"}, .move = viewport_pan_across, .argument = -1},
    {"View", "pan-right", NULL, {"Right"}, .move = viewport_pan_across, .argument = 1},
    {"View", "pan-up", NULL, {"Shift+Up"}, .move = viewport_pan_down, .argument = -1},
    {"View", "pan-down", NULL, {"Shift+Down"}, .move = viewport_pan_down, .argument = 1},
    {"View", "fit", "Fit the cells", {"F"}, .run = player_fit},
    {"View", "follow", "Follow the cells", {"T"}, .run = toggle_following},
    {"View", "hexagons", "Hexagons or squares", {"O", ""}, .run = toggle_hexagons},
    {"View", "hide-status", "Hide the status", {"I", NULL, ""}, .run = toggle_status},
    {"View", "hide-controls", "Hide the controls", .keys = {"", NULL, "I"}},
    {"View", "full-screen", "Full screen", .keys = {"F11", "", ""}},

    {"Cells", NULL, "Draw (right: erase)", .keys = {"drag"}},
    {"Cells", NULL, "Put a glider", .keys = {"G+click"}},
    {"Cells", "cursor", "Draw with the keys", .keys = {"", NULL, "D"}},
    {"Cells", "next-state", "Next state to draw", {"E"}, .run_with = step_pen, 1},
    {"Cells", "previous-state", "Previous state", {"W"}, .run_with = step_pen, -1},
    {"Cells", "states", "Pick a state to draw", {"V", NULL, ""}, .run = open_states},
    {"Cells", "random", "Fill at random", {"R"}, .run_with = fill, false},
    {"Cells", "gliders", "Fill with gliders", {"H"}, .run_with = fill, true},
    {"Cells", "clear", "Clear", {"C"}, .run = clear},
    {"Cells", "new", "New empty plane", {"Ctrl+N", NULL, "N"}, .run = start_plane},
    {"Cells", "undo", "Undo", {"Ctrl+Z"}, .run_with = travel, TO_UNDONE},
    {"Cells", "redo", "Redo", {"Ctrl+Y Ctrl+Shift+Z"}, .run_with = travel, TO_REDONE},

    {"Patterns", "patterns", "Pick a pattern", {"P"}, .run_with = open_menu, MENU_PATTERNS},
    {"Patterns", "drawings", "List kept drawings", {"K"}, .run = open_drawings},
    {"Patterns", "settings", "Rule, grid, theme", {"M", NULL, ""},
     .run_with = open_menu, MENU_SETTINGS},
    {"Patterns", "rule", "Rule and grid", .keys = {"", NULL, "M"}},
    {"Patterns", NULL, "Open a file", .keys = {"drop a file", "", ""}},
    {"Patterns", "open", "Open a file", .keys = {"", NULL, "Ctrl+O"}},
    {"Patterns", "save", "Save", {"Ctrl+S", NULL, ""}, .run = save},
    {"Patterns", "download", "Download", .keys = {"", NULL, "Ctrl+S"}},
    {"Patterns", "picture", "Take a picture", {"F12", NULL, ""}, .run = photograph},
    {"Patterns", "help", "Help", {"?"}, .run = open_help},
    {"Patterns", "quit", "Quit", {"Ctrl+Q", NULL, ""}, .run = quit},

    {"Selection", NULL, "Select", .keys = {"Shift+drag"}},
    {"Selection", "select-all", "Select all", {"Ctrl+A"}, .run = select_all},
    {"Selection", "erase", "Erase the selection", {"Delete Backspace"}, .run = erase},
    {"Selection", "copy", "Copy as RLE", {"Ctrl+C"}, .run_with = copy, false},
    {"Selection", "cut", "Cut", {"Ctrl+X"}, .run_with = copy, true},
    {"Selection", "paste", "Paste a pattern", .keys = {"Ctrl+V"}},
    {"Selection", "turn", "Turn a paste right", {"> ."}, .run_with = transform, VIV_ROTATE_90},
    {"Selection", "turn-left", "Turn a paste left", {"< ,"}, .run_with = transform, VIV_ROTATE_270},
    {"Selection", "flip", "Flip it sideways", {"X"}, .run_with = transform, VIV_FLIP_X},
    {"Selection", "flip-over", "Flip it upside down", {"Y"}, .run_with = transform, VIV_FLIP_Y},
    {"Selection", "cancel", "Cancel", {"Esc"}, .run = cancel},
    {0}};
/* clang-format on */

void player_run(player *scene, const char *command_name) {
    for (const command *row = PLAYER_COMMANDS; row->group != NULL; row++) {
        if (row->name == NULL || strcmp(row->name, command_name) != 0) {
            continue;
        }
        if (row->run != NULL) {
            row->run(scene);
        } else if (row->run_with != NULL) {
            row->run_with(scene, row->argument);
        } else if (row->move != NULL) {
            row->move(&scene->viewport, row->argument);
        } else if (scene->host.run != NULL) {
            scene->host.run(scene->host.context, row->name);
        }
    }
    player_after_change(scene);
}
