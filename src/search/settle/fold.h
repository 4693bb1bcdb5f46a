/* The images of a folded soup's cells. activity.h says what a fold is. */
#ifndef VIV_SEARCH_SETTLE_FOLD_H
#define VIV_SEARCH_SETTLE_FOLD_H

#include "search/settle/activity.h"

enum {
    VIV_MOST_IMAGES = 3
};

/* For cells with these symmetries, whose bounding box lies there on the field. */
viv_fold viv_fold_for(unsigned symmetries, viv_field_box bounds);

static inline bool viv_is_folded(const viv_fold *fold) {
    return fold->left == VIV_AXIS || fold->top == VIV_AXIS;
}

/* Lists the symmetries that give the rest of the soup, and counts them. */
int viv_fold_images(const viv_fold *fold, viv_symmetry images[VIV_MOST_IMAGES]);
viv_field_box viv_fold_image(const viv_fold *fold, viv_symmetry image, viv_field_box box);
/* Copies the cells in a box of the kept part to their images, to that depth beyond each axis. */
void viv_fold_reflect(const viv_fold *fold, viv_field *field, viv_field_box box, int depth);

#endif
