#include "jobs/report/film.h"

#include "base/error.h"
#include "base/number.h"

#include <sqlite3.h>

enum {
    MOST_FRAMES = 512,
    BASE = 26
};

typedef struct recorder {
    viv_universe *universe;
    viv_bitmap now, before, moved; /* `moved` is `before` through the present window */
    sqlite3_str *frames;
} recorder;

static void add_gap(sqlite3_str *frames, int64_t gap) {
    char digits[16];
    char *first = digits + sizeof digits;
    *--first = (char)('a' + gap % BASE);
    while ((gap /= BASE) > 0) {
        *--first = (char)('A' + gap % BASE);
    }
    sqlite3_str_append(frames, first, (int)(digits + sizeof digits - first));
}

static void add_changes(recorder *self) {
    const viv_bitmap *now = &self->now;
    int64_t next = 0;
    for (int64_t y = 0; y < now->area.height; y++) {
        for (int64_t x = 0; x < now->area.width; x += 64) {
            size_t word = (size_t)y * now->stride + (size_t)x / 64;
            uint64_t changed =
                (now->words[word] ^ self->moved.words[word]) & viv_low_bits(now->area.width - x);
            for (; changed != 0; changed &= changed - 1) {
                int64_t cell = y * now->area.width + x + __builtin_ctzll(changed);
                add_gap(self->frames, cell - next);
                next = cell + 1;
            }
        }
    }
}

static viv_status record_frames(recorder *self, const gallery_loop *loop, int64_t stride,
                                viv_error *error) {
    VIV_TRY(viv_bitmap_new(&self->now, loop->view, error));
    VIV_TRY(viv_bitmap_new(&self->before, loop->view, error));
    VIV_TRY(viv_bitmap_new(&self->moved, loop->view, error));
    int64_t period = (int64_t)loop->motion.period;
    for (int64_t time = 0; time < period; time += stride) {
        VIV_TRY(viv_universe_step(self->universe, time == 0 ? loop->start : (uint64_t)stride,
                                  VIV_NO_DEADLINE, error));
        self->now.area.x = loop->view.x + loop->motion.dx * time / period;
        self->now.area.y = loop->view.y + loop->motion.dy * time / period;
        VIV_TRY(viv_universe_read(self->universe, &self->now, error));
        self->moved.area = self->now.area;
        viv_bitmap_clear(&self->moved);
        viv_bitmap_blit(&self->moved, &self->before, VIV_BLIT_OR);
        sqlite3_str_appendall(self->frames, time > 0 ? "," : "");
        add_changes(self);
        viv_bitmap spare = self->before;
        self->before = self->now;
        self->now = spare;
    }
    return sqlite3_str_errcode(self->frames) == SQLITE_OK ? VIV_OK : VIV_FAIL_MEMORY(error);
}

/* Gives "" if there are none or the window moves, or NULL if there is no memory. The recorder must
 * be used up. */
static json_t *spell_marks(recorder *self, const gallery_loop *loop, const viv_pattern *marks) {
    self->frames = sqlite3_str_new(NULL);
    if (marks != NULL && loop->motion.dx == 0 && loop->motion.dy == 0) {
        self->now.area = loop->view;
        viv_pattern_read(marks, &self->now);
        viv_bitmap_clear(&self->moved);
        add_changes(self);
    }
    const char *text = sqlite3_str_value(self->frames);
    json_t *marked = sqlite3_str_errcode(self->frames) == SQLITE_OK
                         ? json_string(text != NULL ? text : "")
                         : NULL;
    sqlite3_free(sqlite3_str_finish(self->frames));
    return marked;
}

viv_status film_record(json_t **film, const gallery_row *row, const viv_limits *limits,
                       viv_error *error) {
    const gallery_loop *loop = &row->loop;
    int64_t stride = viv_divide_up((int64_t)loop->motion.period, MOST_FRAMES);
    viv_universe_options options = {.engine = VIV_ENGINE_SPARSE, .threads = 1, .limits = *limits};
    recorder self = {0};
    VIV_TRY(viv_universe_from_pattern(&self.universe, row->pattern, &options, error));
    self.frames = sqlite3_str_new(NULL);
    viv_status status = record_frames(&self, loop, stride, error);
    char *frames = sqlite3_str_finish(self.frames);
    if (status == VIV_OK) {
        *film = json_pack("{si si si si si si ss so so}", "width", (int)loop->view.width, "height",
                          (int)loop->view.height, "period", (int)loop->motion.period, "dx",
                          (int)loop->motion.dx, "dy", (int)loop->motion.dy, "stride", (int)stride,
                          "frames", frames != NULL ? frames : "", "marked",
                          spell_marks(&self, loop, row->marked), "outputs",
                          spell_marks(&self, loop, row->outputs));
    }
    sqlite3_free(frames);
    viv_bitmap_free(&self.now);
    viv_bitmap_free(&self.before);
    viv_bitmap_free(&self.moved);
    viv_universe_free(self.universe);
    return status == VIV_OK && *film == NULL ? VIV_FAIL_MEMORY(error) : status;
}
