#include "search/settle/fold.h"

#include "pattern/bits.h"

enum {
    FAR_OFF = -(1 << 29)
};

viv_fold viv_fold_for(unsigned symmetries, viv_field_box bounds) {
    bool flips_x = (symmetries >> VIV_FLIP_X & 1) != 0;
    bool flips_y = (symmetries >> VIV_FLIP_Y & 1) != 0;
    bool turns = (symmetries >> VIV_ROTATE_180 & 1) != 0 && !flips_x;
    return (viv_fold){flips_x ? VIV_AXIS : FAR_OFF,
                      flips_y || turns ? VIV_AXIS : FAR_OFF,
                      turns,
                      {bounds.left + bounds.right - 1, bounds.top + bounds.bottom - 1}};
}

int viv_fold_images(const viv_fold *fold, viv_symmetry images[VIV_MOST_IMAGES]) {
    int count = 0;
    if (fold->left == VIV_AXIS) {
        images[count++] = VIV_FLIP_X;
    }
    if (fold->top == VIV_AXIS && !fold->turns) {
        images[count++] = VIV_FLIP_Y;
    }
    if (fold->turns || count == 2) {
        images[count++] = VIV_ROTATE_180;
    }
    return count;
}

viv_field_box viv_fold_image(const viv_fold *fold, viv_symmetry image, viv_field_box box) {
    int past_x = (int)fold->sums.x + 1;
    int past_y = (int)fold->sums.y + 1;
    if (image & VIV_FLIP_X) {
        box = (viv_field_box){past_x - box.right, box.top, past_x - box.left, box.bottom};
    }
    if (image & VIV_FLIP_Y) {
        box = (viv_field_box){box.left, past_y - box.bottom, box.right, past_y - box.top};
    }
    return box;
}

/* Fills the whole words that the box touches, from their images. */
static inline void fill(const viv_fold *fold, viv_field *field, viv_symmetry image,
                        viv_field_box box) {
    for (int strip = box.left / 64; strip * 64 < box.right; strip++) {
        uint64_t x = (uint64_t)(fold->sums.x - 63 - INT64_C(64) * strip);
        for (uint64_t y = (uint64_t)box.top; y < (uint64_t)box.bottom; y++) {
            uint64_t from = image & VIV_FLIP_Y ? (uint64_t)fold->sums.y - y : y;
            field->words[strip][y % VIV_BLOCK][y / VIV_BLOCK] =
                image & VIV_FLIP_X ? viv_reverse_bits(viv_field_row(field, x, from))
                                   : field->words[strip][from % VIV_BLOCK][from / VIV_BLOCK];
        }
    }
}

void viv_fold_reflect(const viv_fold *fold, viv_field *field, viv_field_box box, int depth) {
    if (fold->left == VIV_AXIS && box.left <= VIV_AXIS + depth) {
        int left = (int)viv_max(viv_fold_image(fold, VIV_FLIP_X, box).left, VIV_AXIS - depth);
        fill(fold, field, VIV_FLIP_X, (viv_field_box){left, box.top, VIV_AXIS, box.bottom});
        box.left = left;
    }
    if (fold->top == VIV_AXIS && box.top <= VIV_AXIS + depth) {
        viv_field_box image = viv_fold_image(fold, fold->turns ? VIV_ROTATE_180 : VIV_FLIP_Y, box);
        image.top = (int)viv_max(image.top, VIV_AXIS - depth);
        image.bottom = VIV_AXIS;
        if (fold->turns) {
            fill(fold, field, VIV_ROTATE_180, image);
        } else {
            fill(fold, field, VIV_FLIP_Y, image);
        }
    }
}
