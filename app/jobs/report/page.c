/* A gallery as a page. All its text travels as JSON, and page.js sets it only as text. */
#include "base/error.h"
#include "base/file.h"
#include "jobs/memory_shares.h"
#include "jobs/report/film.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char MARKUP[] = {
#include "page.html.inc"
};
static const unsigned char SCRIPT[] = {
#include "page.js.inc"
};

static viv_status add_row(json_t *rows, const gallery *shown, const gallery_row *row,
                          bool with_marks, const viv_limits *limits, viv_error *error) {
    VIV_TRY(memory_check_rows(limits->memory, true, error));
    char *rle = NULL;
    json_t *film = NULL;
    VIV_TRY(gallery_spell_row(&rle, row, with_marks, limits, error));
    viv_status status = film_record(&film, row, limits, error);
    json_t *texts = json_array();
    json_t *keys = json_array();
    int failed = 0;
    for (int column = 0; shown->columns[column].name != NULL; column++) {
        failed |= json_array_append_new(texts, json_string(row->texts[column]));
        failed |= json_array_append_new(keys, json_real(row->keys[column]));
    }
    failed |=
        json_array_append_new(rows, json_pack("{so so ss ss* so}", "texts", texts, "keys", keys,
                                              "rle", rle, "command", row->command, "film", film));
    free(rle);
    return status == VIV_OK && failed
               ? VIV_FAIL(error, VIV_ERR_SYNTAX, "row %s has text that is not UTF-8", row->texts[0])
               : status;
}

static json_t *describe(const gallery *shown, const gallery_selection *selection, json_t *rows) {
    json_t *notes = json_array();
    json_t *columns = json_array();
    for (int i = 0; i < GALLERY_NOTES; i++) {
        json_array_append_new(notes, json_string(shown->notes[i]));
    }
    for (const gallery_column *column = shown->columns; column->name != NULL; column++) {
        json_array_append_new(columns, json_pack("{ss sb sb}", "name", column->name, "isNumber",
                                                 column->is_number, "hasKeys", column->has_keys));
    }
    return json_pack("{ss so so sb sO ss ss si sb}", "title", shown->title, "notes", notes,
                     "columns", columns, "hasChart", shown->has_chart, "rows", rows,
                     "filterExample", shown->filter_example, "filter", selection->filter,
                     "sortColumn", selection->column, "isDescending", selection->is_descending);
}

/* With no '<' in it, nothing can end the script element or open a comment there. */
static int add_escaped(const char *json, size_t size, void *page) {
    for (const char *end = json + size; json < end;) {
        const char *sign = memchr(json, '<', (size_t)(end - json));
        sqlite3_str_append(page, json, (int)((sign != NULL ? sign : end) - json));
        sqlite3_str_appendall(page, sign != NULL ? "\\u003c" : "");
        json = sign != NULL ? sign + 1 : end;
    }
    return 0;
}

viv_status gallery_write_page(gallery *shown, const gallery_selection *selection, const char *path,
                              bool with_marks, const viv_limits *limits, viv_error *error) {
    gallery_rank_texts(shown);
    json_t *rows = json_array();
    viv_status status = VIV_OK;
    for (size_t i = 0; i < shown->count && status == VIV_OK; i++) {
        status = add_row(rows, shown, &shown->at[i], with_marks, limits, error);
    }
    json_t *report = describe(shown, selection, rows);
    sqlite3_str *page = sqlite3_str_new(NULL);
    sqlite3_str_appendf(page, "%s<script id=\"report\" type=\"application/json\">", MARKUP);
    int failed = json_dump_callback(report, add_escaped, page, JSON_COMPACT);
    sqlite3_str_appendf(page, "</script>\n<script type=\"module\">\n%s</script>\n", SCRIPT);
    if (status == VIV_OK) {
        status = failed || sqlite3_str_errcode(page) != SQLITE_OK
                     ? VIV_FAIL_MEMORY(error)
                     : viv_file_replace(path, sqlite3_str_value(page),
                                        (size_t)sqlite3_str_length(page), error);
    }
    sqlite3_free(sqlite3_str_finish(page));
    json_decref(report);
    json_decref(rows);
    return status;
}
