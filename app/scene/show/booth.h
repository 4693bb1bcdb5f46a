/* A photo booth goes round four stages. It only keeps their time, and the show does the rest. */
#ifndef VIV_SCENE_SHOW_BOOTH_H
#define VIV_SCENE_SHOW_BOOTH_H

#include <stdbool.h>
#include <stdint.h>

typedef enum booth_stage {
    BOOTH_MIRROR,
    BOOTH_COUNTDOWN,
    BOOTH_PORTRAIT,
    BOOTH_ALIVE
} booth_stage;

/* These are the seconds of each stage. */
typedef struct booth_settings {
    double wait; /* with a visitor in the mirror; 0 waits for the button */
    double countdown, hold, alive;
} booth_settings;

/* A booth starts as zeros. */
typedef struct booth {
    booth_stage stage;
    double seconds;     /* in that stage */
    bool was_pressed;   /* The button started the countdown. */
    double generations; /* the part of one that is owed */
} booth;

/* Lets that many seconds pass. Gives true if the portrait is to be taken now. */
bool booth_advance(booth *self, const booth_settings *settings, double seconds, bool has_visitor,
                   bool is_pressed);
/* Gives how many of the generations that are due should run. A portrait comes alive slowly, as at
 * full speed it would be gone in a moment. */
int64_t booth_slow_down(booth *self, int64_t due);
/* Gives the number that the countdown shows, or 0. */
int booth_number(const booth *self, const booth_settings *settings);

#endif
