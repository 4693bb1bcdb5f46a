#include "scene/overlay.h"

overlay_item *overlay_box(overlay *layer, overlay_style style, pixel_rect place) {
    layer->count += layer->count < OVERLAY_MOST_ITEMS; /* when full, the last is replaced */
    overlay_item *item = &layer->items[layer->count - 1];
    item->style = style;
    item->place = place;
    item->text[0] = '\0';
    return item;
}

static const char *after_character(const char *text) {
    for (int bytes = 1;; bytes++) {
        if (bytes == 4 || (text[bytes] & 0xc0) != 0x80) {
            return text + bytes;
        }
    }
}

int overlay_length(const char *text) {
    int length = 0;
    for (; *text != '\0'; text = after_character(text)) {
        length++;
    }
    return length;
}

const char *overlay_text(overlay *layer, overlay_style style, int x, int y, int room,
                         const char *text) {
    overlay_item *item = overlay_box(layer, style, (pixel_rect){x, y, 0, layer->metrics.line});
    const char *end = text;
    for (int i = 0; i < room && *end != '\0' && end - text < OVERLAY_TEXT_SIZE - 5; i++) {
        end = after_character(end);
        item->place.width += layer->metrics.character;
    }
    for (const char *at = text; at < end; at++) {
        /* Names come from files, and a terminal would obey their control characters. */
        bool control = (unsigned char)*at < ' ' || *at == 0x7f ||
                       ((unsigned char)*at == 0xc2 && (unsigned char)at[1] < 0xa0);
        item->text[at - text] = (char)(control ? '?' : *at);
    }
    item->text[end - text] = '\0';
    return end;
}
