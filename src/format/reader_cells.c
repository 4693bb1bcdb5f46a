/* The cells that a reader draws, with a pen for each bit plane. */
#include "base/error.h"
#include "format/reader.h"
#include "pattern/bits.h"
#include "pattern/states.h"

#include <inttypes.h>
#include <stdlib.h>

unsigned viv_reader_states(const viv_reader *reader) {
    return reader->awaits_rule ? VIV_MOST_STATES : (unsigned)viv_rule_states(reader->header.rule);
}

viv_status viv_reader_check_state(const viv_reader *reader, int64_t state) {
    if (state < viv_reader_states(reader)) {
        return VIV_OK;
    }
    return VIV_FAIL(reader->error, VIV_ERR_UNSUPPORTED,
                    "a cell is in state %" PRId64 ", but the rule's states end at %u%s", state,
                    viv_reader_states(reader) - 1,
                    reader->has_rule ? ""
                                     : "; give its rule in a header, as in 'rule = LifeHistory'");
}

viv_status viv_reader_code_state(viv_reader *reader, int64_t state, unsigned *code) {
    if (state > reader->top_state) {
        /* Even a name that we know, such as Maze, may be that of a table after the cells. */
        bool may_be_in_table = reader->named.name[0] != '\0' && state < VIV_MOST_STATES;
        VIV_TRY(may_be_in_table ? VIV_OK : viv_reader_check_state(reader, state));
        reader->top_state = (unsigned)state;
        reader->top_state_line = viv_source_line_number(&reader->source);
        reader->has_marks =
            !reader->awaits_rule && viv_rule_marks(reader->header.rule) != VIV_NO_MARKS;
    }
    *code = viv_code_of_state((unsigned)state, reader->has_marks);
    return VIV_OK;
}

/* A new pen starts where the first one stands, with its tiles in line and on the same account. */
static viv_status add_pen(viv_reader *reader) {
    if (reader->later_pens == NULL) {
        reader->later_pens = malloc((VIV_MOST_PLANES - 1) * sizeof *reader->later_pens);
    }
    if (reader->later_pens == NULL) {
        return VIV_FAIL_MEMORY(reader->error);
    }
    viv_pen *first = &reader->pen;
    viv_pen *pen = &reader->later_pens[reader->later_count++];
    viv_pen_start(pen, 0, 0, &reader->limits);
    pen->builder.x = first->builder.x;
    pen->builder.y = first->builder.y;
    pen->builder.payer = &first->builder.account;
    pen->x = first->x;
    pen->y = first->y;
    pen->used = first->used;
    return VIV_OK;
}

viv_status viv_reader_draw_run(viv_reader *reader, int64_t length, unsigned state) {
    unsigned code = 0;
    VIV_TRY(viv_reader_code_state(reader, state, &code));
    while (code >> 1 >> reader->later_count != 0) {
        VIV_TRY(add_pen(reader));
    }
    for (int i = 0; i < reader->later_count; i++) {
        VIV_TRY(viv_pen_run(&reader->later_pens[i], length, code >> (i + 1) & 1, reader->error));
    }
    return viv_pen_run(&reader->pen, length, code & 1, reader->error);
}

viv_status viv_reader_descend(viv_reader *reader, int64_t x, int64_t rows) {
    for (int i = 0; i < reader->later_count; i++) {
        VIV_TRY(viv_pen_descend(&reader->later_pens[i], x, rows, reader->error));
    }
    return viv_pen_descend(&reader->pen, x, rows, reader->error);
}

viv_status viv_reader_move_cells(viv_reader *reader, int64_t dx, int64_t dy) {
    for (int plane = 0; plane <= reader->later_count; plane++) {
        viv_pen *pen = plane == 0 ? &reader->pen : &reader->later_pens[plane - 1];
        VIV_TRY(viv_pen_flush(pen, reader->error));
        reader->planes[plane] = viv_builder_take_tree(&pen->builder);
    }
    viv_planes_move(reader->planes, dx, dy);
    return viv_check_rect(viv_planes_extent(reader->planes), reader->error);
}

void viv_reader_discard_cells(viv_reader *reader) {
    viv_builder_discard(&reader->pen.builder);
    for (int i = 0; i < reader->later_count; i++) {
        viv_builder_discard(&reader->later_pens[i].builder);
    }
    free(reader->later_pens);
    viv_planes_release(reader->planes);
}
