/* A gallery as a stamp collection: patterns in lines of ten. A stamp's row is the sum of the
 * numbers above its column and before its line. Those are made of blocks, so they stand in the
 * margins, where gliders do not soon reach them. */
#include "jobs/report/gallery.h"

#include "base/error.h"
#include "base/number.h"
#include "pattern/states.h"

#include <vivace/format.h>

#include <sqlite3.h>

enum {
    COLUMNS = 10,
    DIGIT_WIDTH = 3,
    DIGIT_HEIGHT = 5,
    BLOCK_PITCH = 4, /* blocks this far apart are still */
    LEAST_GAP = 24
};

/* Each glyph has an octal digit for each of its rows, from the top. */
static const int DIGITS[] = {075557, 026227, 071747, 071717, 055711,
                             074717, 074757, 071111, 075757, 075717};

typedef struct layout {
    int64_t width, height; /* from one stamp to the next */
    int64_t scale;         /* blocks along a side of a digit's dot */
    viv_point margin;      /* the corner of the labels */
} layout;

/* Stamps lie so far apart that no glider reaches another track while that is in use. */
static layout lay_out(const gallery *shown) {
    layout grid = {.width = 0};
    int64_t gap = LEAST_GAP;
    for (size_t i = 0; i < shown->count; i++) {
        viv_rect bounds = viv_pattern_bounds(shown->at[i].pattern);
        grid.width = viv_max(grid.width, bounds.width);
        grid.height = viv_max(grid.height, bounds.height);
        gap = viv_max(gap, LEAST_GAP + shown->at[i].lifetime / 4);
    }
    grid.width += gap;
    grid.height += gap;
    grid.scale = viv_min(1 + gap / 100, 8);
    int64_t dot = grid.scale * BLOCK_PITCH;
    int digits = snprintf(NULL, 0, "%zu", shown->count);
    grid.margin = (viv_point){-gap - dot * (DIGIT_WIDTH + 1) * digits, -gap - dot * DIGIT_HEIGHT};
    return grid;
}

static viv_status add_label(viv_builder *builder, size_t number, viv_point at, int64_t scale,
                            viv_error *error) {
    char text[24];
    snprintf(text, sizeof text, "%zu", number);
    for (const char *digit = text; *digit != '\0'; digit++) {
        for (int64_t y = 0; y < DIGIT_HEIGHT * scale; y++) {
            for (int64_t x = 0; x < DIGIT_WIDTH * scale; x++) {
                int64_t dot = y / scale * DIGIT_WIDTH + x / scale;
                viv_bitmap block = {
                    {at.x + x * BLOCK_PITCH, at.y + y * BLOCK_PITCH, 2, 2}, 1, (uint64_t[]){3, 3}};
                if (DIGITS[*digit - '0'] >> (DIGIT_WIDTH * DIGIT_HEIGHT - 1 - dot) & 1) {
                    VIV_TRY(viv_builder_add_bitmap(builder, &block, error));
                }
            }
        }
        at.x += scale * (DIGIT_WIDTH + 1) * BLOCK_PITCH;
    }
    return VIV_OK;
}

static viv_status add_stamp(viv_states_builder *builder, const gallery_row *row, viv_point at,
                            const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    viv_point shift = viv_point_subtract(at, viv_corner_of(viv_pattern_bounds(row->pattern)));
    for (int plane = 0; plane < viv_count_planes(builder->rule); plane++) {
        VIV_TRY(viv_cells_of_pattern(&cells, gallery_plane(row, plane), limits, error));
        for (size_t i = 0; i < cells.count; i++) {
            VIV_TRY(viv_builder_add_word(&builder->planes[plane], cells.at[i].x + shift.x,
                                         cells.at[i].y + shift.y, 1, error));
        }
    }
    return VIV_OK;
}

static viv_status add_stamps(viv_states_builder *builder, const gallery *shown, sqlite3_str *index,
                             const viv_limits *limits, viv_error *error) {
    layout grid = lay_out(shown);
    for (int i = 0; i < GALLERY_NOTES; i++) {
        sqlite3_str_appendf(index, shown->notes[i] != NULL ? "%s\n" : "", shown->notes[i]);
    }
    for (size_t i = 0; i < shown->count; i++) {
        const gallery_row *row = &shown->at[i];
        viv_point at = {(int64_t)i % COLUMNS * grid.width, (int64_t)i / COLUMNS * grid.height};
        if (i < COLUMNS) {
            VIV_TRY(add_label(builder->planes, i + 1, (viv_point){at.x, grid.margin.y}, grid.scale,
                              error));
        } else if (i % COLUMNS == 0) {
            VIV_TRY(
                add_label(builder->planes, i, (viv_point){grid.margin.x, at.y}, grid.scale, error));
        }
        VIV_TRY(add_stamp(builder, row, at, limits, error));
        if (row->keys[0] != (double)(i + 1)) { /* The rows were sorted or filtered. */
            sqlite3_str_appendf(index, "Stamp: %d; ", (int)i + 1);
        }
        for (int column = 0; shown->columns[column].name != NULL; column++) {
            if (row->texts[column][0] != '\0') {
                sqlite3_str_appendf(index, "%s%s: %s", column > 0 ? "; " : "",
                                    shown->columns[column].name, row->texts[column]);
            }
        }
        sqlite3_str_appendall(index, "\n");
    }
    return sqlite3_str_errcode(index) == SQLITE_OK ? VIV_OK : VIV_FAIL_MEMORY(error);
}

viv_status gallery_write_stamps(const gallery *shown, const char *path, bool with_marks,
                                const viv_limits *limits, viv_error *error) {
    viv_states_builder builder;
    viv_pattern *stamps = NULL;
    with_marks &= shown->count > 0 && shown->at[0].marked != NULL;
    const viv_rule plain =
        shown->count > 0 ? viv_pattern_header(shown->at[0].pattern)->rule : viv_rule_life();
    const viv_rule rule = viv_rule_with_marks(plain, with_marks ? VIV_HISTORY : VIV_NO_MARKS);
    viv_states_builder_start(&builder, 0, 0, rule, limits);
    builder.top_state = with_marks ? GALLERY_TOP_STATE : 1;
    sqlite3_str *index = sqlite3_str_new(NULL);
    viv_status status = add_stamps(&builder, shown, index, limits, error);
    if (status == VIV_OK) {
        viv_header header = {
            .rule = rule, .name = shown->title, .comments = sqlite3_str_value(index)};
        status = viv_states_builder_finish(&builder, &header, &stamps, error);
    }
    if (status == VIV_OK) {
        status = viv_write_file(stamps, path, &(viv_write_options){.limits = *limits}, error);
    }
    sqlite3_free(sqlite3_str_finish(index));
    viv_pattern_free(stamps);
    viv_states_builder_discard(&builder);
    return status;
}
