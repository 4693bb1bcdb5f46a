/* Marking a row's reagents or catalysts, and its outputs. */
#include "jobs/report/gallery.h"

#include "base/error.h"
#include "pattern/tree.h"

#include <vivace/format.h>

viv_status gallery_mark_row(gallery_row *row, const viv_cells *marked, const viv_cells *outputs,
                            const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_CELLS(rest);
    VIV_TRY(viv_cells_combine(&rest, outputs, marked, (viv_point){0}, VIV_DIFFERENCE, error));
    VIV_TRY(viv_pattern_from_cells(&row->marked, marked->at, marked->count, NULL, limits, error));
    return viv_pattern_from_cells(&row->outputs, rest.at, rest.count, NULL, limits, error);
}

viv_status gallery_spell_row(char **rle, const gallery_row *row, bool with_marks,
                             const viv_limits *limits, viv_error *error) {
    viv_pattern *marked = NULL;
    if (with_marks && row->marked != NULL) {
        viv_header header = *viv_pattern_header(row->pattern);
        header.rule = viv_rule_with_marks(header.rule, VIV_HISTORY);
        viv_tree planes[VIV_MOST_PLANES] = {{0}};
        for (int plane = 0; plane < GALLERY_PLANES; plane++) {
            planes[plane] = *viv_pattern_tree(gallery_plane(row, plane));
            viv_node_retain(planes[plane].root);
        }
        VIV_TRY(viv_pattern_from_planes(&marked, planes, GALLERY_TOP_STATE, &header, error));
    }
    viv_status status = viv_write_text(marked != NULL ? marked : row->pattern,
                                       &(viv_write_options){.limits = *limits}, rle, NULL, error);
    viv_pattern_free(marked);
    return status;
}
