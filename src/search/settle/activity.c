#include "search/settle/activity.h"

static int whole_blocks(int cells) {
    return (cells + VIV_BLOCK - 1) & -VIV_BLOCK;
}

static inline viv_field_box area_around(viv_field_box changes, int margin, const viv_fold *fold) {
    viv_field_box area = viv_field_box_widened(changes, margin);
    int height = area.bottom - area.top + 2 * VIV_RING;
    int spare = whole_blocks(height) - height;
    area.top -= spare / 2;
    /* Rows have those to spare. Columns get one more on each side, unless that overfills a band. */
    unsigned width = (unsigned)(area.right - area.left + 2 * VIV_RING);
    int more = (width + 1) % 32 > 1;
    area.left -= more;
    area.right += more;
    area.left = area.left > fold->left ? area.left : fold->left;
    int at_axis = VIV_AXIS + whole_blocks(area.bottom + VIV_RING - VIV_AXIS) - VIV_RING;
    area.bottom = area.top > fold->top ? area.bottom + (spare + 1) / 2 : at_axis;
    area.top = area.top > fold->top ? area.top : fold->top;
    return area;
}

/* The first `merged` regions have areas, which do not overlap. */
static void merge_from(viv_activity *activity, size_t merged, int margin) {
    viv_active_region *regions = activity->regions;
    for (size_t next = merged; next < activity->count; next++) {
        viv_field_box changes = regions[next].changes;
        viv_field_box area = area_around(changes, margin, &activity->fold);
        for (size_t i = 0; i < merged;) {
            if (viv_field_boxes_overlap(area, regions[i].area)) {
                changes = viv_field_box_join(changes, regions[i].changes);
                area = area_around(changes, margin, &activity->fold);
                regions[i] = regions[--merged];
                i = 0;
            } else {
                i++;
            }
        }
        regions[merged++] = (viv_active_region){changes, area};
    }
    activity->count = merged;
}

/* Under a half turn, what reaches the axis comes in again at the opposite columns. This adds a
 * region there if one is missing. */
static bool add_opposite(viv_activity *activity) {
    const viv_active_region *end = activity->regions + activity->count;
    int past = (int)activity->fold.sums.x + 1;
    for (const viv_active_region *region = activity->regions; region < end; region++) {
        viv_field_box opposite = {past - region->changes.right, VIV_AXIS,
                                  past - region->changes.left, VIV_AXIS};
        bool is_missing = region->area.top == VIV_AXIS;
        for (const viv_active_region *other = activity->regions; other < end && is_missing;
             other++) {
            is_missing = other->area.top != VIV_AXIS || other->changes.left > opposite.left ||
                         other->changes.right < opposite.right;
        }
        if (is_missing) {
            viv_activity_add(activity, opposite);
            return true;
        }
    }
    return false;
}

void viv_activity_merge(viv_activity *activity, int margin) {
    merge_from(activity, 0, margin);
    while (activity->fold.turns && add_opposite(activity)) {
        merge_from(activity, activity->count - 1, margin);
    }
}
