#include "shell/terminal_screen.h"

#include "base/error.h"
#include "base/number.h"
#include "shell/terminal_keys.h"

#include <stdlib.h>
#include <string.h>

viv_status terminal_screen_resize(terminal_screen *screen, int columns, int rows,
                                  viv_error *error) {
    size_t count = (size_t)columns * (size_t)rows;
    free(screen->shown);
    screen->shown = calloc(2 * count, sizeof *screen->shown);
    if (screen->shown == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    screen->wanted = screen->shown + count;
    screen->columns = columns;
    screen->rows = rows;
    return VIV_OK;
}

/* Gives the nearest in the terminal's cube of colours. The terminal keeps its own background, on
 * which white or black cells might not show, so those give 0, for the colour of text. */
static uint8_t nearest_colour(uint32_t colour) {
    int cube = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int value = (int)(colour >> shift & 255);
        cube = 6 * cube + (value < 75 ? 0 : (value - 35) / 40);
    }
    return (uint8_t)(cube == 0 || cube == 215 ? 0 : 16 + cube);
}

/* A character has one colour, which is that of its brightest state. The envelope lies behind. */
static void colour_glyph(terminal_glyph *glyph, const picture *frame, int column, int row) {
    uint32_t brightest = 0;
    for (int i = 0; i < DOTS_ACROSS * DOTS_DOWN; i++) {
        uint32_t colour = picture_state_colour(frame, column * DOTS_ACROSS + i % DOTS_ACROSS,
                                               row * DOTS_DOWN + i / DOTS_ACROSS);
        if ((colour & TEXEL_ENVELOPE) != 0) {
            glyph->paper = nearest_colour(colour);
        } else if (theme_brightness(colour) > theme_brightness(brightest)) {
            brightest = colour;
        }
    }
    glyph->ink = nearest_colour(brightest);
}

static terminal_glyph braille(const picture *frame, int column, int row) {
    static const int bits[DOTS_DOWN][DOTS_ACROSS] = {{0, 3}, {1, 4}, {2, 5}, {6, 7}};
    int dots = 0;
    for (int y = 0; y < DOTS_DOWN; y++) {
        for (int x = 0; x < DOTS_ACROSS; x++) {
            dots |= picture_is_lit(frame, column * DOTS_ACROSS + x, row * DOTS_DOWN + y)
                    << bits[y][x];
        }
    }
    /* The character is U+2800 plus the dots, in UTF-8. */
    terminal_glyph glyph = {{(char)0xe2, (char)(0xa0 | dots >> 6), (char)(0x80 | (dots & 0x3f))},
                            OVERLAY_STYLES,
                            OVERLAY_STYLES};
    return dots != 0 ? glyph : (terminal_glyph){" ", OVERLAY_STYLES, OVERLAY_STYLES};
}

static void lay_item(terminal_screen *screen, const overlay_item *item) {
    pixel_rect place = item->place;
    const char *text = item->text;
    for (int64_t row = viv_max(place.y / DOTS_DOWN, 0);
         row * DOTS_DOWN < place.y + place.height && row < screen->rows; row++) {
        for (int64_t column = viv_max(place.x / DOTS_ACROSS, 0);
             column * DOTS_ACROSS < place.x + place.width && column < screen->columns; column++) {
            terminal_glyph *glyph = &screen->wanted[row * screen->columns + column];
            if (item->style == BOX_SWATCH) { /* This is U+2588, a full block. */
                *glyph = (terminal_glyph){"\xe2\x96\x88", OVERLAY_STYLES, glyph->box_style,
                                          nearest_colour(item->colour)};
            } else if (item->style < TEXT_PLAIN) {
                glyph->box_style = (uint8_t)item->style;
                *glyph = item->style == BOX_PANEL ? (terminal_glyph){" ", TEXT_PLAIN, BOX_PANEL}
                                                  : *glyph;
            } else if (*text != '\0') {
                /* The terminal's encoding is not Latin-1, so only ASCII is sent. */
                bool plain = (unsigned char)*text < 0x80;
                *glyph = (terminal_glyph){
                    {(char)(plain ? *text : '?')}, (uint8_t)item->style, glyph->box_style};
                text++;
            }
        }
    }
}

static void set_style(const terminal_screen *screen, terminal_glyph glyph) {
    static const char *const in_colour[OVERLAY_STYLES + 1] = {
        [BOX_PANEL] = ";48;5;235",    [BOX_HIGHLIGHT] = ";48;5;25", [BOX_SELECTION] = ";48;5;24",
        [TEXT_PLAIN] = ";38;5;255",   [TEXT_DIM] = ";38;5;246",     [TEXT_ACCENT] = ";38;5;215",
        [TEXT_WARNING] = ";38;5;210", [OVERLAY_STYLES] = ""};
    bool marked = glyph.box_style == BOX_HIGHLIGHT || glyph.box_style == BOX_SELECTION;
    if (screen->coloured) {
        fputs("\033[0", screen->to);
        if (glyph.ink != 0 || screen->cell_colour != 0) {
            fprintf(screen->to, ";38;5;%d", glyph.ink != 0 ? glyph.ink : screen->cell_colour);
        }
        if (glyph.paper != 0) {
            fprintf(screen->to, ";48;5;%d", glyph.paper);
        }
        fprintf(screen->to, "%s%sm", in_colour[glyph.box_style], in_colour[glyph.text_style]);
    } else {
        fprintf(screen->to, "\033[0%s%sm", marked ? ";7" : "",
                glyph.text_style == TEXT_WARNING ? ";1" : "");
    }
}

void terminal_screen_draw(terminal_screen *screen, const picture *frame, const overlay *layer) {
    int count = screen->columns * screen->rows;
    for (int i = 0; i < count; i++) {
        screen->wanted[i] = braille(frame, i % screen->columns, i / screen->columns);
        if (frame->has_states && screen->coloured) {
            colour_glyph(&screen->wanted[i], frame, i % screen->columns, i / screen->columns);
        }
    }
    for (int i = 0; i < layer->count; i++) {
        lay_item(screen, &layer->items[i]);
    }
    const terminal_glyph *last = NULL;
    const theme *colours = &frame->colours;
    int cell_colour =
        frame->has_states ? 0 : nearest_colour(colours->cells[colours->cell_colours - 1]);
    bool keeps_colour = screen->cell_colour == cell_colour;
    screen->cell_colour = cell_colour;
    for (int i = 0; i < count; i++) {
        const terminal_glyph *glyph = &screen->wanted[i];
        if (keeps_colour && memcmp(glyph, &screen->shown[i], sizeof *glyph) == 0) {
            continue;
        }
        if (last == NULL || last + 1 != glyph || i % screen->columns == 0) {
            fprintf(screen->to, "\033[%d;%dH", i / screen->columns + 1, i % screen->columns + 1);
        }
        if (last == NULL || last->text_style != glyph->text_style ||
            last->box_style != glyph->box_style || last->ink != glyph->ink ||
            last->paper != glyph->paper) {
            set_style(screen, *glyph);
        }
        fputs(glyph->bytes, screen->to);
        screen->shown[i] = *glyph;
        last = glyph;
    }
    fflush(screen->to);
}
