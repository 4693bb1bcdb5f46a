/* The table of a show's settings. The command line, the settings file, the preview and the web page
 * all go through it, so they agree on each setting's name, spelling and range. */
#ifndef VIV_SCENE_SHOW_SETTINGS_H
#define VIV_SCENE_SHOW_SETTINGS_H

#include "scene/show/setting_kinds.h"

/* The table ends with a NULL key. Rows that share a key are neighbours. */
extern const setting SHOW_SETTINGS[];

/* Gives the first row with that key or label, or NULL. */
const setting *setting_named(const char *name);

#endif
