/* The test scene: someone who walks up to the camera, waves, and leaves. */
#ifndef VIV_SCENE_SHOW_STAND_IN_H
#define VIV_SCENE_SHOW_STAND_IN_H

#include <vivace/image.h>

void stand_in_draw(viv_image *frame, double now);

#endif
