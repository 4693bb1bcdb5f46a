#include "scene/show/cursor.h"

#include "base/error.h"
#include "pattern/bits.h"

#include <math.h>

static const double SECONDS_TO_CROSS = 2.5; /* the stage's height */
static const double SECONDS_SHOWN = 8;

enum {
    ARM_START = 3,
    ARM_END = 7,
    CLEARING = 6 /* around a dropped pattern */
};

void cursor_move(cursor *hand, stage *ground, double seconds) {
    double cells = ground->height * seconds / SECONDS_TO_CROSS;
    double x = fmax(0, fmin(hand->x + hand->right * cells, ground->width - 1));
    double y = fmax(0, fmin(hand->y + hand->down * cells, ground->height - 1));
    if (hand->drawing) {
        stage_line(ground, hand->x, hand->y, x, y, PAINT_FIGURE);
        stage_disc(ground, x, y, 2, PAINT_SOUP);
    }
    bool in_use = hand->drawing || hand->right != 0 || hand->down != 0;
    hand->seconds_to_show = in_use ? SECONDS_SHOWN : fmax(hand->seconds_to_show - seconds, 0);
    hand->x = x;
    hand->y = y;
    for (int i = -ARM_END; i <= ARM_END && hand->seconds_to_show > 0; i++) {
        if (i <= -ARM_START || i >= ARM_START) {
            viv_bitmap_set(&ground->figures, (int64_t)x + i, (int64_t)y, true);
            viv_bitmap_set(&ground->figures, (int64_t)x, (int64_t)y + i, true);
        }
    }
}

viv_status cursor_drop(cursor *hand, stage *ground, viv_error *error) {
    static const char *const names[] = {"glider", "pulsar", "lwss", "r-pentomino", "gosper-gun"};
    viv_pattern *pattern = NULL;
    viv_bitmap cells = {0};
    VIV_TRY(viv_builtin(&pattern, names[hand->drops++ % (sizeof names / sizeof *names)], error));
    viv_rect room = viv_rect_widened(viv_pattern_bounds(pattern), CLEARING);
    viv_status status = viv_bitmap_new(&cells, room, error);
    if (status == VIV_OK) {
        viv_pattern_read(pattern, &cells);
        cells.area.x = (int64_t)hand->x - room.width / 2;
        cells.area.y = (int64_t)hand->y - room.height / 2;
        viv_bitmap_blit(&ground->cells, &cells, VIV_BLIT_SET);
        hand->seconds_to_show = SECONDS_SHOWN;
    }
    viv_bitmap_free(&cells);
    viv_pattern_free(pattern);
    return status;
}
