/* The preview is a panel of a show's settings, which keys select, adjust and save. */
#ifndef VIV_SCENE_SHOW_PREVIEW_H
#define VIV_SCENE_SHOW_PREVIEW_H

#include "scene/overlay.h"
#include "scene/show/settings.h"

typedef struct preview {
    show_options *options; /* the show's, which it changes */
    show_options given;
    int level; /* The show keeps this at the level that is in use. */
    const setting *first, *selected;
    int count;
    bool is_typing, has_failed;
    bool has_asked; /* The last key was one to quit, and was refused. */
    char caption_before[TITLE_TEXT_SIZE];
    char path[PATH_MAX];
    char message[OVERLAY_TEXT_SIZE];
} preview;

void preview_start(preview *self, show_options *options);
/* Adjusts a setting by a step, whether or not the panel is open. `direction` is 1 or -1. */
void preview_adjust(preview *self, const setting *row, int direction);
/* Takes an input_key or a small letter. Gives false if the panel has no use for it. */
bool preview_press(preview *self, int key);
/* Gives false, and says why in the panel, at the first try to quit with unsaved changes. */
bool preview_may_quit(preview *self);
/* Makes the level automatic, whether or not the panel is open. */
void preview_clear_level(preview *self);
/* Adds UTF-8 to the caption, if that is being typed. */
void preview_type(preview *self, const char *text);
/* Adds the panel, at the top of a screen of that size. `warning` may be NULL. */
void preview_draw(const preview *self, int width, int height, const char *warning, overlay *layer);

#endif
