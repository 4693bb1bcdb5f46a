#include "scene/show/booth.h"

#include <math.h>

static const double WAKING_SECONDS = 4;

bool booth_advance(booth *self, const booth_settings *settings, double seconds, bool has_visitor,
                   bool is_pressed) {
    const double lengths[] = {settings->wait > 0 ? settings->wait : INFINITY, settings->countdown,
                              settings->hold, settings->alive};
    if (is_pressed && (self->stage == BOOTH_MIRROR || self->stage == BOOTH_ALIVE)) {
        *self = (booth){.stage = BOOTH_COUNTDOWN, .was_pressed = true};
        return false;
    }
    self->seconds = self->stage == BOOTH_MIRROR && !has_visitor ? 0 : self->seconds + seconds;
    if (self->seconds < lengths[self->stage]) {
        return false;
    }
    bool has_left = self->stage == BOOTH_COUNTDOWN && !has_visitor && !self->was_pressed;
    *self =
        (booth){.stage = has_left || self->stage == BOOTH_ALIVE ? BOOTH_MIRROR : self->stage + 1};
    return self->stage == BOOTH_PORTRAIT;
}

int64_t booth_slow_down(booth *self, int64_t due) {
    double pace = self->stage == BOOTH_ALIVE ? fmin(self->seconds / WAKING_SECONDS, 1)
                                             : self->stage != BOOTH_PORTRAIT;
    self->generations += (double)due * pace;
    due = (int64_t)self->generations;
    self->generations -= (double)due;
    return due;
}

int booth_number(const booth *self, const booth_settings *settings) {
    return self->stage == BOOTH_COUNTDOWN ? (int)ceil(settings->countdown - self->seconds) : 0;
}
