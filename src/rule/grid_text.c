/* A grid is spelled in two ways: as the suffix of a rule in Golly, such as K30*+1,20, and by name,
 * such as klein:30*+1x20. The sides are written alike in both. */
#include "base/error.h"
#include "rule/grid.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The first kind with a letter or name is the one that is read. The sides then tell the rest. */
static const struct {
    char letter;
    const char *name;
} KINDS[] = {[VIV_GRID_PLANE] = {'\0', "plane"},
             [VIV_GRID_TORUS] = {'T', "torus"},
             [VIV_GRID_BOX] = {'P', "box"},
             [VIV_GRID_SHIFTED_TORUS] = {'T', "torus"},
             [VIV_GRID_KLEIN_BOTTLE] = {'K', "klein"},
             [VIV_GRID_CROSS_SURFACE] = {'C', "cross"},
             [VIV_GRID_SPHERE] = {'S', "sphere"},
             [VIV_GRID_TUBE] = {'T', "tube"},
             [VIV_GRID_STRIP] = {'P', "strip"}};

enum {
    KIND_COUNT = sizeof KINDS / sizeof *KINDS
};

typedef struct side {
    int64_t length, shift;
    bool has_length, has_twist, has_sign;
} side;

/* Too many digits give INT64_MAX, which viv_check_grid refuses as a side. No digits give 0. */
static int64_t read_number(const char **text) {
    char *end = NULL;
    if (!isdigit((unsigned char)**text)) {
        return 0;
    }
    int64_t number = strtoll(*text, &end, 10);
    *text = end;
    return number;
}

static side read_side(const char **text) {
    side read = {.has_length = isdigit((unsigned char)**text) != 0};
    read.length = read_number(text);
    read.has_twist = **text == '*';
    *text += read.has_twist;
    read.has_sign = **text == '+' || **text == '-';
    if (read.has_sign) {
        int sign = *(*text)++ == '+' ? 1 : -1;
        int64_t shift = read_number(text);
        read.shift = sign * (read.length > 0 ? shift % read.length : shift);
    }
    return read;
}

/* Reads to the end of the text. If there is no height, it is the width. */
static bool read_sides(const char *text, char separator, side sides[2]) {
    sides[0] = read_side(&text);
    sides[1] = (side){.length = sides[0].length, .has_length = *text == '\0'};
    if (tolower((unsigned char)*text) == separator && *++text != '\0') {
        sides[1] = read_side(&text);
    }
    return *text == '\0';
}

/* Says what is wrong with the twists and shifts, or gives NULL. */
static const char *fault_in(viv_grid_kind kind, const side sides[2]) {
    bool is_klein = kind == VIV_GRID_KLEIN_BOTTLE;
    for (int i = 0; i < 2; i++) {
        if (sides[i].has_twist && !is_klein) {
            return "only a Klein bottle has a twist";
        }
        if (sides[i].has_sign && !is_klein && kind != VIV_GRID_TORUS) {
            return "only a torus or a Klein bottle has a shift";
        }
        if (sides[i].has_sign && is_klein && !sides[i].has_twist) {
            return "a Klein bottle's shift must follow its twist";
        }
        if (sides[i].shift != 0 && (sides[0].length == 0 || sides[1].length == 0)) {
            return "a grid with an endless side has no shift";
        }
    }
    return sides[0].has_twist && sides[1].has_twist   ? "only one side can have the twist"
           : sides[0].shift != 0 && sides[1].has_sign ? "only one side can have the shift"
                                                      : NULL;
}

static viv_status make_grid(viv_grid_kind kind, const side sides[2], const char *text,
                            viv_grid *grid, viv_error *error) {
    const char *fault = fault_in(kind, sides);
    if (fault != NULL) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.80s' is not a grid, as %s", text, fault);
    }
    viv_grid made = {kind, sides[0].length, sides[1].length, sides[0].shift + sides[1].shift};
    if (kind == VIV_GRID_KLEIN_BOTTLE) {
        /* Golly takes any shift for 1, and drops it from an odd side. */
        made.sideways = !sides[0].has_twist;
        made.shift = made.shift != 0 && viv_grid_shifted_side(made) % 2 == 0;
    } else if (made.shift != 0) {
        made.kind = VIV_GRID_SHIFTED_TORUS;
        made.sideways = sides[1].shift != 0;
    }
    VIV_TRY(viv_check_grid(made, error));
    *grid = made;
    return VIV_OK;
}

viv_status viv_grid_parse(const char *text, viv_grid *grid, viv_error *error) {
    if (strcasecmp(text, KINDS[VIV_GRID_PLANE].name) == 0) {
        *grid = (viv_grid){0};
        return VIV_OK;
    }
    for (int kind = VIV_GRID_TORUS; kind < KIND_COUNT; kind++) {
        size_t length = strlen(KINDS[kind].name);
        side sides[2];
        if (strncasecmp(text, KINDS[kind].name, length) == 0 && text[length] == ':' &&
            read_sides(text + length + 1, 'x', sides) && sides[0].has_length &&
            sides[1].has_length) {
            return make_grid((viv_grid_kind)kind, sides, text, grid, error);
        }
    }
    return VIV_FAIL(error, VIV_ERR_SYNTAX,
                    "'%.80s' is not a grid; use plane, torus:WxH or box:WxH, or else klein, cross, "
                    "sphere, tube or strip with a size",
                    text);
}

viv_status viv_grid_parse_suffix(const char *suffix, viv_grid *grid, viv_error *error) {
    char text[82];
    snprintf(text, sizeof text, ":%.80s", suffix);
    int kind = 0;
    while (kind < KIND_COUNT && KINDS[kind].letter != toupper((unsigned char)suffix[0])) {
        kind++;
    }
    /* Golly takes a suffix that stops before its size for the plane. */
    if (kind == VIV_GRID_PLANE || (kind < KIND_COUNT && suffix[1] == '\0')) {
        *grid = (viv_grid){0};
        return VIV_OK;
    }
    side sides[2];
    if (kind == KIND_COUNT || !read_sides(suffix + 1, ',', sides)) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX,
                        "'%s' is not a grid; use :T100,80 for a torus, :P100,80 for a box, "
                        ":K100*,80 for a Klein bottle, :C100,80 for a cross-surface or :S100 for a "
                        "sphere",
                        text);
    }
    int endless_sides = (sides[0].length == 0) + (sides[1].length == 0);
    if (kind <= VIV_GRID_BOX && endless_sides > 0 && fault_in((viv_grid_kind)kind, sides) == NULL) {
        kind = endless_sides == 2       ? VIV_GRID_PLANE
               : kind == VIV_GRID_TORUS ? VIV_GRID_TUBE
                                        : VIV_GRID_STRIP;
        sides[0].has_sign = sides[1].has_sign = false; /* a shift of 0 is no fault here */
    }
    return make_grid((viv_grid_kind)kind, sides, text, grid, error);
}

static const char *write_grid(viv_grid grid, const char *start, const char *separator,
                              char text[VIV_GRID_TEXT_SIZE]) {
    char *end = stpcpy(text, start);
    for (int i = 0; i < (grid.kind == VIV_GRID_SPHERE ? 1 : 2); i++) {
        bool is_marked = viv_grid_has_shift(grid) && grid.sideways == (i == 1);
        end += sprintf(end, "%s%d%s", i == 1 ? separator : "",
                       (int)(i == 1 ? grid.height : grid.width),
                       is_marked && grid.kind == VIV_GRID_KLEIN_BOTTLE ? "*" : "");
        end += is_marked && grid.shift != 0 ? sprintf(end, "%+d", (int)grid.shift) : 0;
    }
    return text;
}

static bool has_size(viv_grid grid) {
    return grid.kind != VIV_GRID_PLANE && (unsigned)grid.kind < KIND_COUNT;
}

const char *viv_grid_suffix(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]) {
    return has_size(grid)
               ? write_grid(grid, (char[]){':', KINDS[grid.kind].letter, '\0'}, ",", text)
               : memcpy(text, "", 1);
}

const char *viv_grid_text(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]) {
    char start[16];
    if (!has_size(grid)) {
        snprintf(text, VIV_GRID_TEXT_SIZE, "%s", KINDS[VIV_GRID_PLANE].name);
        return text;
    }
    snprintf(start, sizeof start, "%s:", KINDS[grid.kind].name);
    return write_grid(grid, start, "x", text);
}
