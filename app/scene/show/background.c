#include "scene/show/background.h"

#include "base/error.h"
#include "base/number.h"
#include "scene/show/greys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Times, in seconds. */
static const float FIRST_MOMENTS = 1.5F;
static const float MOVEMENT_SPAN = 0.5F; /* Movement is a difference from a frame up to this old. */
static const float CALM = 1;             /* A block is calm after this long without movement. */
static const float SHORT_PATIENCE = 3;   /* where the room's picture is likely to be wrong */
static const float UPSET = 6; /* It is likely to be wrong for this long after an upset. */
static const float LEARNING = 3, QUICK_LAG = 0.5F, SLOW_LAG = 4;

/* Differences in detail that are put up with, as shares of the detail's own variance. */
static const float ROOM_TOLERANCE = 0.2F, MOVEMENT_TOLERANCE = 0.04F;
static const float NOISE_LEFT = 0.3F,
                   FIRST_NOISE_LEFT =
                       0.7F;        /* the share of the camera's that may pass the noise filter */
static const float SHADING = 0.03F; /* the unevenness of light in a block, as a share of it */
static const float SHADE = 0.08F;   /* A grey that is off by this share is another grey. */
/* A picture that was taken in this much less light tells nothing of the room. */
static const float MOST_BRIGHTENING = 4;
/* The room is upset when the light changes by this factor, or this share of it differs. */
static const float UPSETTING_LIGHT = 1.3F, UPSETTING_SHARE = 0.75F;

/* Sizes, in blocks. */
enum {
    LEAST_VISITOR = 12,
    WIDEST_GAP = 2,
    MOVEMENT_REACH = 5,
    WIDEST_PLAIN = 16, /* the widest part of a visitor that may show no movement */
    RIM = 2,           /* A visitor's outline lies this far inside the blocks that it changes. */
    LIGHT_SAMPLES = 256
};

static size_t pixels_of(const background *self) {
    return (size_t)self->layout.width * (size_t)self->layout.height;
}

viv_status background_open(background *self, int width, int height, viv_error *error) {
    *self = (background){.layout = {width, height, (int)viv_divide_up(width, BLOCK),
                                    (int)viv_divide_up(height, BLOCK)}};
    size_t count = blocks_count(&self->layout);
    float **pictures[] = {&self->room.pixels, &self->earlier.pixels, &self->excess,
                          &self->spare_picture};
    float **numbers[] = {&self->room.means,      &self->room.squares, &self->earlier.means,
                         &self->earlier.squares, &self->frame.means,  &self->frame.squares,
                         &self->products,        &self->spare};
    uint8_t **sets[] = {&self->differs, &self->relit, &self->moves,  &self->visitor,
                        &self->inside,  &self->near,  &self->chosen, &self->spare_set};
    size_t picture_count = sizeof pictures / sizeof *pictures;
    size_t number_count = sizeof numbers / sizeof *numbers;
    size_t set_count = sizeof sets / sizeof *sets;
    float *floats = calloc(picture_count * pixels_of(self) + number_count * count, sizeof *floats);
    self->room.pixels = floats;
    self->mask = calloc(pixels_of(self) + set_count * count, 1);
    self->history = calloc(count, sizeof *self->history);
    self->region = calloc(count, sizeof *self->region);
    if (floats == NULL || self->mask == NULL || self->history == NULL || self->region == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < picture_count; i++) {
        *pictures[i] = floats + i * pixels_of(self);
    }
    for (size_t i = 0; i < number_count; i++) {
        *numbers[i] = floats + picture_count * pixels_of(self) + i * count;
    }
    for (size_t i = 0; i < set_count; i++) {
        *sets[i] = self->mask + pixels_of(self) + i * count;
    }
    return VIV_OK;
}

void background_close(background *self) {
    free(self->room.pixels);
    free(self->mask);
    free(self->history);
    free(self->region);
    *self = (background){0};
}

static void measure(background *self, measured_picture *picture) {
    blocks_average(&self->layout, picture->pixels, NULL, picture->means, self->spare);
    blocks_average(&self->layout, picture->pixels, picture->pixels, picture->squares, self->spare);
}

static void keep_frame(background *self, measured_picture *copy) {
    size_t size = blocks_count(&self->layout) * sizeof(float);
    memcpy(copy->pixels, self->frame.pixels, pixels_of(self) * sizeof(float));
    memcpy(copy->means, self->frame.means, size);
    memcpy(copy->squares, self->frame.squares, size);
}

void background_set(background *self, float *frame) {
    self->frame.pixels = frame;
    measure(self, &self->frame);
    keep_frame(self, &self->room);
    keep_frame(self, &self->earlier);
}

static void start(background *self) {
    background_set(self, self->frame.pixels);
    memset(self->history, 0, blocks_count(&self->layout) * sizeof *self->history);
    self->age = self->earlier_age = self->upset_until = 0;
    self->light = 1;
}

/* Gives the frame's brightness as a multiple of another picture's, away from visitors. */
static float light_against(const background *self, const measured_picture *other) {
    float ratios[LIGHT_SAMPLES];
    size_t count = 0;
    for (int skips_visitors = 1; skips_visitors >= 0 && count < LIGHT_SAMPLES / 8;
         skips_visitors--) {
        count = 0;
        for (size_t i = 0; i < LIGHT_SAMPLES; i++) {
            /* Steps of the golden ratio fall evenly, whatever the number of columns. */
            size_t at =
                (size_t)(fmod((double)i * 0.618034, 1) * (double)blocks_count(&self->layout));
            if (!(skips_visitors && self->near[at])) {
                ratios[count++] = self->frame.means[at] / other->means[at];
            }
        }
    }
    return greys_quantile(ratios, count, 0.5);
}

/* Finds the blocks whose detail is not the other picture's in any light. The frame is on the
 * whole `overall_light` times as bright. Leaves `products` for that picture. */
static void compare_detail(background *self, const measured_picture *other, float overall_light,
                           float noise, float tolerance, uint8_t *restrict differs) {
    blocks_average(&self->layout, self->frame.pixels, other->pixels, self->products, self->spare);
    const float *means = self->frame.means;
    const float *squares = self->frame.squares;
    const float *other_means = other->means;
    const float *other_squares = other->squares;
    const float *products = self->products;
    float most_light = 2 * larger(overall_light, 1);
    for (size_t i = 0, count = blocks_count(&self->layout); i < count; i++) {
        float ours = squares[i] - means[i] * means[i];
        float theirs = larger(other_squares[i] - other_means[i] * other_means[i], 0.01F);
        float shared = products[i] - means[i] * other_means[i];
        float light = means[i] / other_means[i];
        /* A camera's greys are not quite in proportion to the light. */
        float slope = larger(smaller(shared / theirs, light * 1.4F), light * 0.7F);
        float unexplained = ours - 2 * slope * shared + slope * slope * theirs;
        float boost = smaller(light, most_light);
        differs[i] = unexplained > noise * noise * (1 + boost * boost) + tolerance * ours +
                                       SHADING * SHADING * means[i] * means[i];
    }
}

static bool has_other_grey(const background *self, size_t at, float noise) {
    float room = self->light * self->room.means[at];
    return fabsf(self->frame.means[at] - room) > SHADE * room + noise / 2;
}

static bool has_same_detail(const background *self, size_t at, float noise) {
    float mean = self->frame.means[at];
    float room = self->room.means[at];
    float ours = self->frame.squares[at] - mean * mean;
    float theirs = self->room.squares[at] - room * room;
    float shared = self->products[at] - mean * room;
    return shared > noise * noise && shared * shared > 0.6F * ours * theirs;
}

/* Fills the short gaps between the unseen blocks of a row or column. */
static void fill_gaps(block_history *line, ptrdiff_t step, int count) {
    for (int at = 0, last = -WIDEST_PLAIN - 1; at < count; at++) {
        if (line[at * step].is_unseen) {
            for (int i = last + 1; i < at && at - last <= WIDEST_PLAIN; i++) {
                line[i * step].is_unseen = true;
            }
            last = at;
        }
    }
}

/* Of someone who sways, only the sharpest edges seem to move. The rest lies between them. */
static void mark_unseen(background *self) {
    const blocks *layout = &self->layout;
    for (size_t i = 0; i < blocks_count(layout); i++) {
        self->history[i].is_unseen |= self->moves[i];
    }
    for (ptrdiff_t row = 0; row < layout->rows; row++) {
        fill_gaps(self->history + row * layout->columns, 1, layout->columns);
    }
    for (int column = 0; column < layout->columns; column++) {
        fill_gaps(self->history + column, layout->columns, layout->rows);
    }
}

static void find_movement(background *self, float noise, float seconds) {
    size_t count = blocks_count(&self->layout);
    float change = light_against(self, &self->earlier);
    compare_detail(self, &self->earlier, change, noise, MOVEMENT_TOLERANCE, self->moves);
    /* Whatever really moves changes all the blocks around it. Fainter signs count close to those.
     */
    memcpy(self->chosen, self->moves, count);
    blocks_spread(&self->layout, self->chosen, 0, 1, self->spare_set);
    blocks_spread(&self->layout, self->chosen, 1, WIDEST_PLAIN / 2, self->spare_set);
    for (size_t i = 0; i < count; i++) {
        self->moves[i] &= self->chosen[i];
    }
    if (self->age < FIRST_MOMENTS) {
        mark_unseen(self);
    }
    blocks_spread(&self->layout, self->moves, 1, MOVEMENT_REACH, self->spare_set);
    for (size_t i = 0; i < count; i++) {
        self->history[i].calm = self->moves[i] ? 0 : self->history[i].calm + seconds;
    }
    if (self->age >= self->earlier_age + MOVEMENT_SPAN) {
        if (larger(change, 1 / change) > UPSETTING_LIGHT) {
            self->upset_until = self->age + UPSET;
        }
        keep_frame(self, &self->earlier);
        self->earlier_age = self->age;
    }
}

/* A visitor is a region of other greys or other detail, with enough of the latter. */
static void find_visitors(background *self, float noise) {
    const blocks *layout = &self->layout;
    size_t count = blocks_count(layout);
    size_t differing = 0;
    compare_detail(self, &self->room, self->light, noise, ROOM_TOLERANCE, self->differs);
    for (size_t i = 0; i < count; i++) {
        differing += self->differs[i];
        self->differs[i] |= self->history[i].is_unseen;
        bool is_off = !self->differs[i] && has_other_grey(self, i, noise);
        self->relit[i] = is_off && has_same_detail(self, i, noise);
        self->chosen[i] = self->differs[i] || (is_off && !self->relit[i]);
    }
    if ((float)differing > UPSETTING_SHARE * (float)count) {
        self->upset_until = self->age + UPSET;
    }
    memset(self->visitor, 0, count);
    for (size_t first = 0; first < count; first++) {
        size_t size =
            self->chosen[first] ? blocks_take_region(layout, self->chosen, first, self->region) : 0;
        size_t detailed = 0;
        for (size_t i = 0; i < size; i++) {
            detailed += self->differs[self->region[i]];
        }
        for (size_t i = 0; i < size && detailed >= LEAST_VISITOR + size / 20; i++) {
            self->visitor[self->region[i]] = 1;
        }
    }
    blocks_spread(layout, self->visitor, 1, WIDEST_GAP, self->spare_set);
    memcpy(self->near, self->visitor, count);
    blocks_spread(layout, self->visitor, 0, WIDEST_GAP, self->spare_set);
    for (size_t i = 0; i < count; i++) {
        self->inside[i] = self->visitor[i] &= !self->relit[i];
    }
    blocks_spread(layout, self->inside, 0, RIM, self->spare_set);
}

/* Around the rim of a visitor's blocks, each pixel is judged by its own surroundings. */
static void draw_mask(background *self, float noise) {
    const blocks *layout = &self->layout;
    const float *frame = self->frame.pixels;
    const float *room = self->room.pixels;
    float *excess = self->spare_picture;
    float light = self->light;
    for (size_t i = 0, count = pixels_of(self); i < count; i++) {
        float allowed = SHADE * light * room[i] + noise;
        excess[i] = smaller(fabsf(frame[i] - light * room[i]) - allowed, allowed);
    }
    greys_blur(self->excess, excess, layout->width, layout->height, 1);
    memset(self->mask, 0, pixels_of(self));
    for (int y = 0; y < layout->height; y++) {
        for (int column = 0; column < layout->columns; column++) {
            int at = y / BLOCK * layout->columns + column;
            if (!self->visitor[at]) {
                continue;
            }
            bool is_whole = self->inside[at] || self->history[at].is_unseen;
            int end =
                y * layout->width + (int)viv_min((int64_t)(column + 1) * BLOCK, layout->width);
            for (int i = y * layout->width + column * BLOCK; i < end; i++) {
                self->mask[i] = is_whole | (self->excess[i] > 0);
            }
        }
    }
}

/* Walks from the middle of a block outside a visitor to the first pixel that differs from the room,
 * and adds the steps in grey across that outline to `in_frame` and `in_room`. */
static void add_outline(const background *self, int column, int row, ptrdiff_t step,
                        float *in_frame, float *in_room) {
    const blocks *layout = &self->layout;
    int64_t at = viv_min(row * BLOCK + BLOCK / 2, layout->height - 1) * layout->width +
                 viv_min(column * BLOCK + BLOCK / 2, layout->width - 1);
    for (int i = 0; i < RIM * BLOCK + 1; i++, at += step) {
        if (self->excess[at + 2 * step] > 0) {
            *in_frame += fabsf(self->frame.pixels[at + 3 * step] - self->frame.pixels[at]);
            *in_room += fabsf(self->room.pixels[at + 3 * step] - self->room.pixels[at]);
            return;
        }
    }
}

/* Where something has been taken away, the outline is in the room's picture and not in the frame.
 */
static bool is_uncovered(const background *self, size_t size) {
    static const int sides[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const blocks *layout = &self->layout;
    float in_frame = 0;
    float in_room = 0;
    for (size_t i = 0; i < size; i++) {
        int at = self->region[i];
        int column = at % layout->columns;
        int row = at / layout->columns;
        /* The last block of a row or column may be too narrow for the walk to end in. */
        bool is_whole = self->inside[at] && column + 1 < layout->columns && row + 1 < layout->rows;
        for (int side = 0; side < 4 && is_whole; side++) {
            int x = column - (RIM + 1) * sides[side][0];
            int y = row - (RIM + 1) * sides[side][1];
            if (x >= 0 && x < layout->columns && y >= 0 && y < layout->rows &&
                !self->visitor[y * layout->columns + x]) {
                add_outline(self, x, y, sides[side][0] + sides[side][1] * layout->width, &in_frame,
                            &in_room);
            }
        }
    }
    return self->light * in_room > 1.5F * in_frame;
}

/* Chooses the blocks that differ from the room but belong to it. */
static void choose_lessons(background *self, float seconds, float patience) {
    size_t count = blocks_count(&self->layout);
    uint8_t *due = self->differs;
    for (size_t i = 0; i < count; i++) {
        block_history *block = &self->history[i];
        bool stands = self->visitor[i] && block->calm >= CALM;
        block->standing = larger(block->standing + (stands ? seconds : -seconds), 0);
        bool is_doubtful = block->is_unseen || self->age < self->upset_until;
        due[i] = stands && (block->standing + CALM >= patience ||
                            (is_doubtful && block->calm >= SHORT_PATIENCE));
    }
    memcpy(self->chosen, self->visitor, count);
    for (size_t first = 0; first < count; first++) {
        if (self->chosen[first]) {
            size_t size = blocks_take_region(&self->layout, self->chosen, first, self->region);
            size_t calm = 0;
            for (size_t i = 0; i < size; i++) {
                calm += self->history[self->region[i]].calm >= CALM;
            }
            bool is_due = calm >= size - size / 4 && is_uncovered(self, size);
            for (size_t i = 0; i < size; i++) {
                due[self->region[i]] |= is_due;
            }
        }
    }
    blocks_spread(&self->layout, due, 1, RIM + WIDEST_GAP, self->spare_set);
    for (size_t i = 0; i < count; i++) {
        block_history *block = &self->history[i];
        block->learning = block->calm < CALM ? 0 : due[i] ? LEARNING : block->learning - seconds;
        block->is_unseen &= block->learning <= 0 && (self->visitor[i] || block->calm < CALM);
        block->standing = self->near[i] && block->learning <= 0 ? block->standing : 0;
    }
}

/* Behind a visitor the room's picture follows the light alone, so that it keeps no seam. */
static void learn(background *self, float seconds) {
    const blocks *layout = &self->layout;
    float *restrict rates = self->spare_picture;
    float slow = smaller(seconds / (self->age < FIRST_MOMENTS ? QUICK_LAG / 2 : SLOW_LAG), 1);
    float quick = smaller(seconds / QUICK_LAG, 1);
    float relit = 1 + slow * (self->light - 1);
    for (int y = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width && y % BLOCK == 0; x++) {
            int at = y / BLOCK * layout->columns + x / BLOCK;
            rates[x] = self->history[at].learning > 0 ? quick : self->near[at] ? 0 : slow;
        }
        float *restrict room = self->room.pixels + (ptrdiff_t)y * layout->width;
        const float *frame = self->frame.pixels + (ptrdiff_t)y * layout->width;
        float to_room = 1 / self->light;
        for (int x = 0; x < layout->width; x++) {
            room[x] = relit * (room[x] + rates[x] * (frame[x] * to_room - room[x]));
        }
    }
}

void background_take(background *self, float *frame, float noise, double seconds, double patience) {
    /* At first the noise filter has had few frames, and blurs fine detail that it later keeps. */
    noise = (self->age > 0 && self->earlier_age > 0 ? NOISE_LEFT : FIRST_NOISE_LEFT) * noise + 0.5F;
    self->frame.pixels = frame;
    measure(self, &self->frame);
    if (self->age > 0) {
        measure(self, &self->room);
        self->light = light_against(self, &self->room);
    }
    if (self->age == 0 || self->light > MOST_BRIGHTENING) {
        start(self);
    }
    self->age += seconds;
    find_movement(self, noise, (float)seconds);
    find_visitors(self, noise);
    draw_mask(self, noise);
    choose_lessons(self, (float)seconds, (float)patience);
    learn(self, (float)seconds);
}
