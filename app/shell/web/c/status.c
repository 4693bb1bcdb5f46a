/* What the page shows beside the cells. Counts go as text, as they outgrow a JavaScript number. */
#include "web.h"

#include <inttypes.h>
#include <stdio.h>

static void tell_count(const char *field, viv_count count) {
    char text[VIV_COUNT_TEXT_SIZE];
    tell_text(field, viv_count_text(count, text));
}

static void tell_rect(const char *field, viv_rect rect) {
    char text[4 * VIV_COUNT_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64, rect.x, rect.y,
             rect.width, rect.height);
    tell_text(field, text);
}

static void tell_pixels(const char *field, pixel_rect rect) {
    tell_rect(field, (viv_rect){rect.x, rect.y, rect.width, rect.height});
}

static void tell_rule(const char *field, const viv_rule *rule) {
    char text[VIV_RULE_TEXT_SIZE];
    tell_text(field, rule != NULL ? viv_rule_text(*rule, (viv_grid){0}, text) : "");
}

void web_tell_status(void) {
    static const char *const grids[] = {
        [VIV_GRID_PLANE] = "plane", [VIV_GRID_TORUS] = "torus", [VIV_GRID_BOX] = "box"};
    remote_status status = remote_status_of(web_player);
    tell_text("name", status.name);
    tell_text("engine", status.engine);
    tell_rule("rule", &status.rule);
    tell_text("grid", grids[status.grid.kind]);
    tell_number("gridWidth", (double)status.grid.width);
    tell_number("gridHeight", (double)status.grid.height);
    tell_count("generation", (viv_count){.low = status.generation});
    tell_count("population", status.population);
    tell_flag("running", status.running);
    tell_flag("stepping", status.stepping);
    tell_flag("follows", status.follows);
    tell_number("rate", status.rate);
    tell_number("actualRate", status.actual_rate);
    tell_flag("lagging", status.lagging);
    tell_number("theme", status.colours);
    tell_number("scale", status.scale);
    tell_rect("view", status.view);
    tell_flag("hasDrawing", status.has_drawing);
    tell_flag("canUndo", status.can_undo);
    tell_flag("canRedo", status.can_redo);
    tell_flag("hasStamp", status.has_stamp);
    tell_pixels("marked", status.marked);
    tell_pixels("pointed", status.pointed);
    tell_rule("question", status.question);
}

void web_tell_message(void) {
    bool is_bad = false;
    const char *message = remote_take_message(web_player, &is_bad);
    if (message != NULL) {
        tell_text(is_bad ? "error" : "note", message);
    }
}
