/* How a camera's frame is framed and cleaned before it becomes cells. A capture reads its settings
 * for every frame, so they may change at any time. All zeros leave the frame as it is. */
#ifndef VIV_SCENE_SHOW_CAPTURE_SETTINGS_H
#define VIV_SCENE_SHOW_CAPTURE_SETTINGS_H

#include <stdbool.h>

#define CAPTURE_MOST_CROP 0.9 /* of two opposite sides together */
#define CAPTURE_MOST_ZOOM 8.0
#define CAPTURE_MOST_NOISE_FILTER 4.0

typedef struct capture_settings {
    /* The frame is turned, then mirrored, then cropped, then zoomed about the crop's middle. */
    int turns; /* clockwise quarter turns, from 0 to 3 */
    struct {
        double left, top, right, bottom; /* the share that is cut from each side, as it is shown */
    } crop;
    double zoom;  /* Up to 1, the whole crop is fitted to the grid. More fills the bars first. */
    bool inverts; /* Dark parts become cells in the place of light ones. */
    double noise_filter; /* its strength; 0 turns it off, and the gain with it */
    /* What stands still for this long becomes background. With 0 nothing is background. */
    double background_seconds;
} capture_settings;

#define CAPTURE_DEFAULTS                                                                           \
    ((capture_settings){.zoom = 1, .noise_filter = 1, .background_seconds = 90})

#endif
