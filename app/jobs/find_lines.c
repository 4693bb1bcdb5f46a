#include "jobs/find_lines.h"

#include "format/sink.h"

#include <string.h>

enum {
    /* The store is let go before each page is printed, so a slow reader holds up no search. */
    PAGE_BYTES = 1 << 18
};

typedef enum field_kind {
    FIELD_NUMBER,
    FIELD_TEXT,
    FIELD_JSON
} field_kind;

/* By column of FIND_COLUMNS. jansson would take longer over these than a quick hunt does. */
static const struct field {
    const char *lead;
    int column;
    field_kind kind;
} FIELDS[] = {{"{\"active\": ", 1, FIELD_TEXT},     {", \"reagent\": ", 2, FIELD_TEXT},
              {", \"x\": ", 3, FIELD_NUMBER},       {", \"y\": ", 4, FIELD_NUMBER},
              {", \"period\": ", 5, FIELD_NUMBER},  {", \"dx\": ", 6, FIELD_NUMBER},
              {", \"dy\": ", 7, FIELD_NUMBER},      {", \"transform\": ", 8, FIELD_TEXT},
              {", \"speed\": ", 0, FIELD_TEXT},     {", \"reagents\": ", 14, FIELD_TEXT},
              {", \"phase\": ", 12, FIELD_NUMBER},  {", \"contact\": ", 13, FIELD_NUMBER},
              {", \"cycles\": ", 16, FIELD_NUMBER}, {", \"debris\": ", 17, FIELD_JSON},
              {", \"score\": ", 18, FIELD_NUMBER},  {", \"known\": ", 15, FIELD_TEXT},
              {", \"part\": ", 9, FIELD_TEXT},      {", \"part_x\": ", 10, FIELD_NUMBER},
              {", \"part_y\": ", 11, FIELD_NUMBER}};

enum {
    KEY_COLUMNS = 12,
    PART_COLUMN = 9,
    FIELDS_WITHOUT_PART = 16,
    FIELD_COUNT = sizeof FIELDS / sizeof *FIELDS
};

static void add_text(sqlite3_str *page, const char *text) {
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\') {
        plain++;
    }
    if (text[plain] == '\0' && plain > 0) {
        sqlite3_str_append(page, "\"", 1);
        sqlite3_str_append(page, text, (int)plain);
        sqlite3_str_append(page, "\"", 1);
        return;
    }
    json_t *string = text[0] != '\0' ? json_string(text) : NULL;
    char *escaped = string != NULL ? json_dumps(string, JSON_ENCODE_ANY) : NULL;
    sqlite3_str_appendall(page, escaped != NULL ? escaped : "null");
    free(escaped);
    json_decref(string);
}

static void add_line(sqlite3_str *page, sqlite3_stmt *row) {
    int fields = sqlite3_column_bytes(row, PART_COLUMN) > 0 ? FIELD_COUNT : FIELDS_WITHOUT_PART;
    for (const struct field *field = FIELDS; field < FIELDS + fields; field++) {
        sqlite3_str_appendall(page, field->lead);
        if (field->kind == FIELD_NUMBER) {
            char text[24];
            char *end = viv_put_integer(text, sqlite3_column_int(row, field->column));
            sqlite3_str_append(page, text, (int)(end - text));
        } else {
            (field->kind == FIELD_TEXT ? add_text
                                       : sqlite3_str_appendall)(page, sql_text(row, field->column));
        }
    }
    sqlite3_str_append(page, "}\n", 2);
}

/* Lets go of the store, and makes the query go on after its present row. */
static void resume_after(sql_link *sql, sqlite3_stmt *query) {
    sqlite3_value *key[KEY_COLUMNS];
    for (int i = 0; i < KEY_COLUMNS; i++) {
        key[i] = sqlite3_value_dup(sqlite3_column_value(query, i));
    }
    sqlite3_reset(query);
    for (int i = 0; i < KEY_COLUMNS; i++) {
        sql_note(sql, key[i] != NULL ? sqlite3_bind_value(query, i + 1, key[i]) : SQLITE_NOMEM);
        sqlite3_value_free(key[i]);
    }
}

viv_status find_lines_print(job_store *store, const char *speed, FILE *to, viv_error *error) {
    sql_link *sql = &store->sql;
    SQL_LOCAL(query, sql,
              "SELECT " FIND_COLUMNS " FROM finds WHERE (" FIND_KEY ") > (?,?,?,?,?,?,?,?,?,?,?,?)"
              " ORDER BY " FIND_KEY);
    sql_bind(query, "ttiiiiiiiiii", speed != NULL ? speed : "", "", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (bool more = true; more && !ferror(to);) {
        VIV_TRY(viv_check_cancel(sql->cancel, error));
        sqlite3_str *page = sqlite3_str_new(NULL);
        while (sqlite3_str_length(page) < PAGE_BYTES &&
               (more = sql_next(sql, query) &&
                       (speed == NULL || strcmp(sql_text(query, 0), speed) == 0))) {
            add_line(page, query);
        }
        if (more) {
            resume_after(sql, query);
        }
        sqlite3_reset(query);
        sql_note(sql, sqlite3_str_errcode(page));
        if (sqlite3_str_length(page) > 0) {
            fwrite(sqlite3_str_value(page), 1, (size_t)sqlite3_str_length(page), to);
        }
        sqlite3_free(sqlite3_str_finish(page));
    }
    return sql_status(sql, error);
}
