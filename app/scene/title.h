/* A title is text in any script, drawn large over the cells. */
#ifndef VIV_SCENE_TITLE_H
#define VIV_SCENE_TITLE_H

#include "scene/camera.h"

enum {
    TITLE_TEXT_SIZE = 512
};

typedef struct title {
    pixel_rect place; /* The text is centred at its foot, and is wrapped and shrunk to fit. */
    int size;         /* of the font, in pixels */
    uint32_t colour, backing;   /* as 0xRRGGBB */
    char text[TITLE_TEXT_SIZE]; /* in UTF-8; it may be empty */
} title;

#endif
