/* How each kind of setting is read from text, written as text, and adjusted by a step. */
#ifndef VIV_SCENE_SHOW_SETTING_KINDS_H
#define VIV_SCENE_SHOW_SETTING_KINDS_H

#include "scene/show/options.h"

#include <limits.h>
#include <stddef.h>

/* This is what the preview shows while a setting is selected. */
typedef enum setting_view {
    SEEN_IN_CAMERA,  /* the camera beside its cells */
    SEEN_IN_FEEDING, /* the camera show */
    SEEN_IN_SHOW,    /* either show */
    SEEN_IN_CRITTERS
} setting_view;

typedef struct setting_kind setting_kind;

/* A row is one thing to adjust. Several rows may be parts of one key's value. */
typedef struct setting {
    const char *key; /* It is also the long option. */
    const char *label;
    const setting_kind *kind;
    setting_view view;
    const char *hint;
    size_t offset; /* of its field in show_options */
    double least, most, step;
    int part; /* a shape; or for a switch, its field's value when it is off */
} setting;

typedef struct setting_value {
    const setting *row;
    const show_options *options;
    int level; /* the one that is in use, if it is automatic */
} setting_value;

typedef struct setting_change {
    const setting *row;
    show_options *options;
    int level;
    int direction;             /* 1 or -1 */
    const show_options *given; /* as the show started */
} setting_change;

typedef char setting_text[PATH_MAX];

/* `read` and `write` work on the key's whole value, and the others on the row's part of it. */
struct setting_kind {
    viv_status (*read)(const setting *row, const char *text, show_options *options,
                       viv_error *error);
    void (*write)(setting_value of, setting_text text);
    void (*adjust)(setting_change change);                 /* NULL for a setting that is typed */
    void (*describe)(setting_value of, setting_text text); /* NULL if `write` will do */
};

extern const setting_kind SETTING_NUMBER, SETTING_COUNT, SETTING_SWITCH, SETTING_TURNS,
    SETTING_CROP, SETTING_METHOD, SETTING_LEVEL, SETTING_FEEDING, SETTING_RULE, SETTING_THEME,
    SETTING_CAPTION, SETTING_SHAPE;

/* `key` is for the message. */
viv_status setting_read_number(const char *text, const char *key, double least, double most,
                               double *number, viv_error *error);

#endif
