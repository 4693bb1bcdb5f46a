#include "scene/show/preview.h"

#include "base/number.h"
#include "scene/player/input.h"

#include <stdio.h>
#include <string.h>

enum {
    /* These are in characters. */
    LABEL_WIDTH = 14,
    VALUE_WIDTH = 13,
    COLUMN_WIDTH = LABEL_WIDTH + VALUE_WIDTH + 1,
    FOOT_LINES = 2
};

void preview_start(preview *self, show_options *options) {
    *self = (preview){.options = options, .given = *options, .first = SHOW_SETTINGS};
    while (!options->has_camera && self->first->view < SEEN_IN_SHOW) {
        self->first++;
    }
    while (self->first[self->count].key != NULL) {
        self->count++;
    }
    self->selected = self->first;
    snprintf(self->path, sizeof self->path, "%s",
             options->settings_path != NULL ? options->settings_path : "");
}

/* Visitors' buttons change settings too, but only what is done in the panel is worth keeping. */
static void note_change(preview *self) {
    self->options->is_unsaved |= self->options->previews;
    self->message[0] = '\0';
}

void preview_adjust(preview *self, const setting *row, int direction) {
    if (row->kind->adjust != NULL) {
        row->kind->adjust(
            (setting_change){row, self->options, self->level, direction, &self->given});
        note_change(self);
    }
}

void preview_clear_level(preview *self) {
    if (self->options->method.has_level) {
        self->options->method.has_level = false;
        note_change(self);
    }
}

static void save(preview *self) {
    viv_error error;
    self->has_failed = self->options->save(self->path, self->options, &error) != VIV_OK;
    self->options->is_unsaved &= self->has_failed;
    snprintf(self->message, sizeof self->message, "%s%.280s",
             self->has_failed ? "Not saved: " : "Saved for --config ",
             self->has_failed ? error.message : self->path);
}

static void edit_caption(preview *self, int key) {
    char *caption = self->options->caption;
    if (key == KEY_BACKSPACE) {
        size_t length = strlen(caption);
        while (length > 0 && (caption[--length] & 0xc0) == 0x80) {
        }
        caption[length] = '\0';
    } else if (key == KEY_ESCAPE) {
        memcpy(caption, self->caption_before, TITLE_TEXT_SIZE);
    }
    self->is_typing = key != KEY_ENTER && key != KEY_ESCAPE;
    self->options->is_unsaved |= !self->is_typing && strcmp(caption, self->caption_before) != 0;
}

bool preview_press(preview *self, int key) {
    self->has_asked = false;
    if (!self->options->previews) {
        return false;
    }
    self->message[0] = '\0';
    if (self->is_typing) {
        edit_caption(self, key);
    } else if (key == KEY_UP || key == KEY_DOWN) {
        int step = key == KEY_DOWN ? 1 : self->count - 1;
        self->selected = self->first + (self->selected - self->first + step) % self->count;
    } else if (key == KEY_LEFT || key == KEY_RIGHT) {
        preview_adjust(self, self->selected, key == KEY_RIGHT ? 1 : -1);
    } else if (key == KEY_ENTER && self->selected->kind == &SETTING_CAPTION) {
        memcpy(self->caption_before, self->options->caption, TITLE_TEXT_SIZE);
        self->is_typing = true;
    } else if (key == 's') {
        save(self);
    } else {
        return false;
    }
    return true;
}

bool preview_may_quit(preview *self) {
    if (self->is_typing) {
        edit_caption(self, KEY_ENTER);
    }
    if (!self->options->is_unsaved || self->has_asked) {
        return true;
    }
    self->options->previews = self->has_asked = self->has_failed = true;
    snprintf(self->message, sizeof self->message,
             "Changes are not saved. S saves them, and Esc quits anyway");
    return false;
}

void preview_type(preview *self, const char *text) {
    setting_text longer;
    viv_error error;
    snprintf(longer, sizeof longer, "%s%s", self->options->caption, text);
    if (self->is_typing &&
        SETTING_CAPTION.read(self->selected, longer, self->options, &error) != VIV_OK) {
        snprintf(self->message, sizeof self->message, "Not added: %.280s", error.message);
        self->has_failed = true;
    }
}

static void draw_row(const preview *self, const setting *row, int x, int y, overlay *layer) {
    overlay_metrics size = layer->metrics;
    bool is_selected = row == self->selected;
    setting_text value;
    (row->kind->describe != NULL ? row->kind->describe : row->kind->write)(
        (setting_value){row, self->options, self->level}, value);
    if (is_selected) {
        overlay_box(
            layer, BOX_HIGHLIGHT,
            (pixel_rect){x - size.character / 2, y, COLUMN_WIDTH * size.character, size.line});
    }
    overlay_text(layer, is_selected ? TEXT_PLAIN : TEXT_DIM, x, y, LABEL_WIDTH, row->label);
    overlay_text(layer, is_selected ? TEXT_ACCENT : TEXT_PLAIN, x + LABEL_WIDTH * size.character, y,
                 VALUE_WIDTH, value);
}

static void draw_foot(const preview *self, int x, int y, int room, const char *warning,
                      overlay *layer) {
    if (self->message[0] != '\0') {
        overlay_text(layer, self->has_failed ? TEXT_WARNING : TEXT_ACCENT, x, y, room,
                     self->message);
    } else if (self->is_typing) {
        overlay_text(layer, TEXT_ACCENT, x, y, room, "Type the caption");
    } else {
        overlay_text(layer, warning != NULL ? TEXT_WARNING : TEXT_ACCENT, x, y, room,
                     warning != NULL ? warning : self->selected->hint);
    }
    overlay_text(
        layer, TEXT_DIM, x, y + layer->metrics.line, room,
        self->is_typing ? "Enter keep   Esc cancel   Ctrl+V paste"
        : self->options->is_unsaved
            ? "Up Down select   Left Right adjust   S save the changes   Tab show   Esc quit"
            : "Up Down select   Left Right adjust   S save   Tab show   Esc quit");
}

/* The rows run down columns. Where they would cover a third of the screen, they come in pages. */
void preview_draw(const preview *self, int width, int height, const char *warning, overlay *layer) {
    overlay_metrics size = layer->metrics;
    int room = (width - 2 * size.padding) / size.character;
    int columns = (int)viv_max(room / COLUMN_WIDTH, 1);
    int most_lines = (int)viv_max(height / 3 / size.line - FOOT_LINES, 1);
    int lines = (int)viv_min(viv_divide_up(self->count, columns), most_lines);
    int start = (int)(self->selected - self->first) / (lines * columns) * lines * columns;
    int foot = 2 * size.padding + lines * size.line;
    overlay_box(layer, BOX_PANEL,
                (pixel_rect){0, 0, width, foot + FOOT_LINES * size.line + size.padding});
    for (int i = 0; i < lines * columns && start + i < self->count; i++) {
        draw_row(self, self->first + start + i,
                 size.padding + i / lines * COLUMN_WIDTH * size.character,
                 size.padding + i % lines * size.line, layer);
    }
    draw_foot(self, size.padding, foot, room, warning, layer);
}
