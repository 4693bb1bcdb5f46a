/* Draws the player's frames in braille characters, and sends only those that changed. */
#ifndef VIV_SHELL_TERMINAL_SCREEN_H
#define VIV_SHELL_TERMINAL_SCREEN_H

#include "scene/player/player.h"

#include <stdio.h>

typedef struct terminal_glyph {
    char bytes[4];
    uint8_t text_style, box_style; /* overlay styles, or OVERLAY_STYLES for none */
    uint8_t ink, paper; /* the colours of states, among a terminal's 256, or 0 for none */
} terminal_glyph;

typedef struct terminal_screen {
    FILE *to;
    bool coloured;
    int cell_colour; /* of what is shown, among a terminal's 256, or 0 for the colour of text */
    int columns, rows;
    terminal_glyph *shown, *wanted; /* one allocation, at `shown` */
} terminal_screen;

viv_status terminal_screen_resize(terminal_screen *screen, int columns, int rows, viv_error *error);
void terminal_screen_draw(terminal_screen *screen, const picture *frame, const overlay *layer);

#endif
