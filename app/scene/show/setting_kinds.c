#include "scene/show/setting_kinds.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define FIELD(from, row, type) (*(type *)((char *)(from) + (row)->offset))
#define WRITE(...) snprintf(text, sizeof(setting_text), __VA_ARGS__)
#define REFUSE(form) VIV_FAIL(error, VIV_ERR_ARGUMENT, "--%s is " form ", not '%s'", row->key, text)

static const char SEPARATORS[] = ", \t";
static const double ROUNDING = 1e-9;

/* Gives the index of the name that those bytes spell in any case, or -1. */
static int index_of(const char *text, size_t length, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        if (strlen(names[i]) == length && strncasecmp(text, names[i], length) == 0) {
            return i;
        }
    }
    return -1;
}

static int next_in_circle(int index, int direction, int count) {
    return (index + direction + count) % count;
}

viv_status setting_read_number(const char *text, const char *key, double least, double most,
                               double *number, viv_error *error) {
    char *end = NULL;
    double read = strtod(text, &end);
    if (end == text || *end != '\0' || !(read >= least && read <= most)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "--%s takes a number from %g to %.0f, not '%s'",
                        key, least, most, text);
    }
    *number = read;
    return VIV_OK;
}

static viv_status read_number(const setting *row, const char *text, show_options *options,
                              viv_error *error) {
    return setting_read_number(text, row->key, row->least, row->most, &FIELD(options, row, double),
                               error);
}

static void write_number(setting_value of, setting_text text) {
    WRITE("%g", FIELD(of.options, of.row, const double));
}

static double stepped(const setting *row, double value, int direction) {
    return fmax(row->least, fmin((round(value / row->step) + direction) * row->step, row->most));
}

static void adjust_number(setting_change change) {
    FIELD(change.options, change.row, double) =
        stepped(change.row, FIELD(change.options, change.row, double), change.direction);
}

const setting_kind SETTING_NUMBER = {read_number, write_number, adjust_number, NULL};

static viv_status read_count(const setting *row, const char *text, show_options *options,
                             viv_error *error) {
    double count = 0;
    VIV_TRY(setting_read_number(text, row->key, row->least, row->most, &count, error));
    if (count != floor(count)) {
        return REFUSE("a whole number");
    }
    FIELD(options, row, int) = (int)count;
    return VIV_OK;
}

static void write_count(setting_value of, setting_text text) {
    WRITE("%d", FIELD(of.options, of.row, const int));
}

static void adjust_count(setting_change change) {
    FIELD(change.options, change.row, int) =
        (int)stepped(change.row, FIELD(change.options, change.row, int), change.direction);
}

const setting_kind SETTING_COUNT = {read_count, write_count, adjust_count, NULL};

/* The command line gives "" for a switch that is on. */
static viv_status read_switch(const setting *row, const char *text, show_options *options,
                              viv_error *error) {
    static const char *const names[] = {"yes", "no", "true", "false", "on", "off", "1", "0", ""};
    int index = index_of(text, strlen(text), names, sizeof names / sizeof *names);
    if (index < 0) {
        return REFUSE("yes or no");
    }
    FIELD(options, row, bool) = (index % 2 == 0) != row->part;
    return VIV_OK;
}

static void write_switch(setting_value of, setting_text text) {
    WRITE("%s", FIELD(of.options, of.row, const bool) != of.row->part ? "yes" : "no");
}

static void adjust_switch(setting_change change) {
    FIELD(change.options, change.row, bool) = !FIELD(change.options, change.row, bool);
}

const setting_kind SETTING_SWITCH = {read_switch, write_switch, adjust_switch, NULL};

static viv_status read_turns(const setting *row, const char *text, show_options *options,
                             viv_error *error) {
    static const char *const names[] = {"0", "90", "180", "270", "360", "-270", "-180", "-90"};
    int index = index_of(text, strlen(text), names, sizeof names / sizeof *names);
    if (index < 0) {
        return REFUSE("0, 90, 180 or 270");
    }
    FIELD(options, row, int) = index % 4;
    return VIV_OK;
}

static void write_turns(setting_value of, setting_text text) {
    WRITE("%d", 90 * FIELD(of.options, of.row, const int));
}

static void adjust_turns(setting_change change) {
    FIELD(change.options, change.row, int) =
        next_in_circle(FIELD(change.options, change.row, int), change.direction, 4);
}

const setting_kind SETTING_TURNS = {read_turns, write_turns, adjust_turns, NULL};

static bool leaves_enough(const capture_settings *framing) {
    return fmax(framing->crop.left + framing->crop.right,
                framing->crop.top + framing->crop.bottom) <= CAPTURE_MOST_CROP + ROUNDING;
}

static viv_status read_crop(const setting *row, const char *text, show_options *options,
                            viv_error *error) {
    capture_settings framing = options->capture;
    double *sides[] = {&framing.crop.left, &framing.crop.top, &framing.crop.right,
                       &framing.crop.bottom};
    const char *rest = text;
    bool is_good = true;
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        *sides[i] = strtod(rest, &end) / 100;
        is_good &= end != rest && *sides[i] >= 0;
        end += *end == '%';
        rest = end + strspn(end, SEPARATORS);
    }
    if (!is_good || *rest != '\0') {
        return REFUSE(
            "the percentages to cut from the left, top, right and bottom, such as 10,0,10,25");
    }
    if (!leaves_enough(&framing)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "--crop cuts at most %g%% from two opposite sides",
                        100 * CAPTURE_MOST_CROP);
    }
    options->capture = framing;
    return VIV_OK;
}

static void write_crop(setting_value of, setting_text text) {
    const capture_settings *framing = &of.options->capture;
    WRITE("%g,%g,%g,%g", 100 * framing->crop.left, 100 * framing->crop.top,
          100 * framing->crop.right, 100 * framing->crop.bottom);
}

static void adjust_crop(setting_change change) {
    double before = FIELD(change.options, change.row, double);
    adjust_number(change);
    if (!leaves_enough(&change.options->capture)) {
        FIELD(change.options, change.row, double) = before;
    }
}

static void describe_crop(setting_value of, setting_text text) {
    WRITE("%g%%", 100 * FIELD(of.options, of.row, const double));
}

const setting_kind SETTING_CROP = {read_crop, write_crop, adjust_crop, describe_crop};

static viv_status read_method(const setting *row, const char *text, show_options *options,
                              viv_error *error) {
    viv_binarize_options method = {0};
    viv_status status = viv_binarize_parse(text, &method, error);
    if (status != VIV_OK) {
        viv_error_prefix(error, "--%s", row->key);
        return VIV_ERR_ARGUMENT;
    }
    method.cpu = options->method.cpu;
    options->method = method;
    return VIV_OK;
}

static void write_method(setting_value of, setting_text text) {
    const viv_binarize_options *method = &of.options->method;
    WRITE(method->has_level ? "%s:%d" : "%s", viv_binarize_name(method->method), method->level);
}

/* Each method reads a level differently, so the user's level is for their method alone. */
static void adjust_method(setting_change change) {
    int next =
        next_in_circle((int)change.options->method.method, change.direction, VIV_BINARIZE_COUNT);
    change.options->method = change.given->method;
    change.options->method.has_level &= next == (int)change.options->method.method;
    change.options->method.method = (viv_binarize_method)next;
}

static void describe_method(setting_value of, setting_text text) {
    WRITE("%s", viv_binarize_name(of.options->method.method));
}

const setting_kind SETTING_METHOD = {read_method, write_method, adjust_method, describe_method};

static void adjust_level(setting_change change) {
    viv_binarize_options *method = &change.options->method;
    int step = method->method == VIV_BINARIZE_THRESHOLD ? 4 : 1;
    int level = method->has_level ? method->level : change.level;
    method->level = (int)viv_clamp(level + change.direction * step, 0, UINT8_MAX);
    method->has_level = true;
}

static void describe_level(setting_value of, setting_text text) {
    const viv_binarize_options *method = &of.options->method;
    WRITE("%d%s", method->has_level ? method->level : of.level, method->has_level ? "" : " (auto)");
}

const setting_kind SETTING_LEVEL = {read_method, write_method, adjust_level, describe_level};

static const char *const FEEDINGS[FEED_COUNT] = {"add", "replace", "button", "booth"};

static viv_status read_feeding(const setting *row, const char *text, show_options *options,
                               viv_error *error) {
    const char *colon = text + strcspn(text, ":");
    int index = index_of(text, (size_t)(colon - text), FEEDINGS, FEED_COUNT);
    if (index < 0 || (*colon == ':' && index != FEED_REPLACE)) {
        return REFUSE("add, replace[:SECONDS], button or booth");
    }
    if (*colon == ':') {
        VIV_TRY(setting_read_number(colon + 1, "feed replace:", 0.01, 1e9,
                                    &options->replace_seconds, error));
    }
    options->feeding = (show_feeding)index;
    return VIV_OK;
}

static void write_feeding(setting_value of, setting_text text) {
    WRITE(of.options->feeding == FEED_REPLACE ? "%s:%g" : "%s", FEEDINGS[of.options->feeding],
          of.options->replace_seconds);
}

static void adjust_feeding(setting_change change) {
    change.options->feeding =
        (show_feeding)next_in_circle((int)change.options->feeding, change.direction, FEED_COUNT);
}

const setting_kind SETTING_FEEDING = {read_feeding, write_feeding, adjust_feeding, NULL};

/* These rules make good shows. */
static const char *const RULES[] = {"Life", "Brian's Brain", "Star Wars", "Bugs"};

enum {
    RULE_COUNT = sizeof RULES / sizeof *RULES
};

static viv_rule offered_rule(int index) {
    viv_rule rule = viv_rule_life();
    viv_rule_parse(RULES[index], &rule, &(viv_grid){0}, NULL);
    return rule;
}

/* Gives RULE_COUNT for a rule that is not offered. */
static int index_of_rule(viv_rule rule) {
    int index = 0;
    while (index < RULE_COUNT && !viv_rule_equal(offered_rule(index), rule)) {
        index++;
    }
    return index;
}

/* A table's file is for the command line to find. */
static viv_status read_rule(const setting *row, const char *text, show_options *options,
                            viv_error *error) {
    return strchr(text, ':') != NULL ? REFUSE("a rule without a grid")
                                     : viv_rule_parse(text, &options->rule, &(viv_grid){0}, error);
}

static void write_rule(setting_value of, setting_text text) {
    char spelling[VIV_RULE_TEXT_SIZE];
    int index = index_of_rule(of.options->rule);
    WRITE("%s", index < RULE_COUNT ? RULES[index]
                                   : viv_rule_text(of.options->rule, (viv_grid){0}, spelling));
}

/* The user's own rule has its place in the circle, after the last that is offered. */
static void adjust_rule(setting_change change) {
    show_options *options = change.options;
    int count = RULE_COUNT + (index_of_rule(change.given->rule) == RULE_COUNT);
    int index = index_of_rule(options->rule);
    for (int tried = 0; tried < count; tried++) {
        index = next_in_circle(index, change.direction, count);
        viv_rule rule = index < RULE_COUNT ? offered_rule(index) : change.given->rule;
        if (viv_engine_supports(options->engine.engine, rule, VIV_GRID_TORUS)) {
            options->rule = rule;
            return;
        }
    }
}

const setting_kind SETTING_RULE = {read_rule, write_rule, adjust_rule, NULL};

/* A theme's file is for the command line to read. */
static viv_status read_theme(const setting *row, const char *text, show_options *options,
                             viv_error *error) {
    if (theme_index(text) < 0) {
        return REFUSE("a built-in theme's name");
    }
    options->colours = theme_builtin(theme_index(text));
    return VIV_OK;
}

static void write_theme(setting_value of, setting_text text) {
    const char *name =
        of.options->colours.name != NULL ? of.options->colours.name : of.options->theme_path;
    WRITE("%s", name != NULL ? name : "");
}

/* A file's theme has its place in the circle, between the last built-in one and the first. */
static void adjust_theme(setting_change change) {
    int index = theme_index(change.options->colours.name);
    bool wraps = index >= 0 &&
                 (index + change.direction < 0 || theme_name(index + change.direction) == NULL);
    change.options->colours = wraps && change.options->theme_path != NULL
                                  ? change.given->colours
                                  : theme_step(&change.options->colours, change.direction);
}

const setting_kind SETTING_THEME = {read_theme, write_theme, adjust_theme, NULL};

static viv_status read_caption(const setting *row, const char *text, show_options *options,
                               viv_error *error) {
    viv_buffer clean = {0};
    viv_status status = viv_add_clean_text(&clean, text, strlen(text), error);
    if (status == VIV_OK && clean.count >= sizeof options->caption) {
        status = VIV_FAIL(error, VIV_ERR_ARGUMENT, "--%s has at most %zu bytes", row->key,
                          sizeof options->caption - 1);
    }
    if (status == VIV_OK) {
        snprintf(options->caption, sizeof options->caption, "%s", clean.count > 0 ? clean.at : "");
    }
    VIV_FREE_LIST(&clean);
    return status;
}

static void write_caption(setting_value of, setting_text text) {
    WRITE("%s", of.options->caption);
}

/* The caption itself is on the screen, in a font that has its script. */
static void describe_caption(setting_value of, setting_text text) {
    WRITE("%s", of.options->caption[0] != '\0' ? "shown" : "none");
}

const setting_kind SETTING_CAPTION = {read_caption, write_caption, NULL, describe_caption};

static const char *const SHAPES[CRITTER_SHAPES] = {"fish", "beetle", "jellyfish", "butterfly"};

static viv_status read_shapes(const setting *row, const char *text, show_options *options,
                              viv_error *error) {
    unsigned shapes = 0;
    const char *rest = text;
    do {
        size_t length = strcspn(rest, SEPARATORS);
        int index = index_of(rest, length, SHAPES, CRITTER_SHAPES);
        if (index < 0) {
            return REFUSE("one or more of fish,beetle,jellyfish,butterfly");
        }
        shapes |= 1U << index;
        rest += length + strspn(rest + length, SEPARATORS);
    } while (*rest != '\0');
    options->critters.shapes = shapes;
    return VIV_OK;
}

static void write_shapes(setting_value of, setting_text text) {
    char *end = text;
    *end = '\0';
    for (int i = 0; i < CRITTER_SHAPES; i++) {
        if ((of.options->critters.shapes >> i & 1) != 0) {
            end = stpcpy(stpcpy(end, end > text ? "," : ""), SHAPES[i]);
        }
    }
}

/* The last shape cannot be turned off. */
static void adjust_shape(setting_change change) {
    unsigned shapes = change.options->critters.shapes ^ 1U << change.row->part;
    change.options->critters.shapes = shapes != 0 ? shapes : change.options->critters.shapes;
}

static void describe_shape(setting_value of, setting_text text) {
    WRITE("%s", (of.options->critters.shapes >> of.row->part & 1) != 0 ? "yes" : "no");
}

const setting_kind SETTING_SHAPE = {read_shapes, write_shapes, adjust_shape, describe_shape};
