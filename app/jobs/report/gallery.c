/* What all galleries share. */
#include "jobs/report/gallery.h"

#include "base/error.h"
#include "jobs/memory_shares.h"

#include <stdarg.h>
#include <string.h>

char *gallery_text(gallery *shown, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = sqlite3_vmprintf(format, values);
    va_end(values);
    shown->lacks_memory |= text == NULL;
    /* A store may come from anyone, and its text goes to a terminal. */
    for (char *at = text; at != NULL && *at != '\0'; at++) {
        memset(at, ' ', *at != '\n' ? viv_control_length(at) : 0);
    }
    return text;
}

char *gallery_finish_text(gallery *shown, sqlite3_str *text) {
    shown->lacks_memory |= sqlite3_str_errcode(text) != SQLITE_OK;
    return gallery_text(shown, "%z", sqlite3_str_finish(text));
}

counted_text counted(uint64_t count, const char *one, const char *many) {
    counted_text result;
    sqlite3_snprintf(sizeof result.text, result.text, "%,llu %s", (sqlite3_uint64)count,
                     count == 1 ? one : many);
    return result;
}

viv_status gallery_add_row(gallery *shown, const viv_limits *limits, gallery_row **row,
                           viv_error *error) {
    VIV_TRY(memory_check_rows(limits->memory, shown->count > 0, error));
    VIV_TRY(VIV_RESERVE(shown, 1, error));
    *row = &shown->at[shown->count++];
    **row = (gallery_row){.texts[0] = gallery_text(shown, "%d", (int)shown->count),
                          .keys[0] = (double)shown->count};
    return VIV_OK;
}

void gallery_free_row(gallery_row *row) {
    for (int column = 0; column < GALLERY_COLUMNS; column++) {
        sqlite3_free(row->texts[column]);
    }
    sqlite3_free(row->command);
    viv_pattern_free(row->pattern);
    viv_pattern_free(row->marked);
    viv_pattern_free(row->outputs);
}

void gallery_free(gallery *shown) {
    for (size_t i = 0; i < shown->count; i++) {
        gallery_free_row(&shown->at[i]);
    }
    for (int i = 0; i < GALLERY_NOTES; i++) {
        sqlite3_free(shown->notes[i]);
    }
    sqlite3_free(shown->title);
    VIV_FREE_LIST(shown);
}
