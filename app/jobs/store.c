/* Opening and making stores. */
#include "jobs/store.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    APPLICATION_ID = 0x56495641 /* "VIVA" */
};

static const char TABLES[] =
    "CREATE TABLE search (description TEXT NOT NULL);"
    "CREATE TABLE shards (count INTEGER PRIMARY KEY);"
    "CREATE TABLE units (unit INTEGER PRIMARY KEY, trials INTEGER, recurrences INTEGER);";

static const char CENSUS_TABLES[] =
    "CREATE TABLE ash (kind INTEGER, code TEXT, count INTEGER, sample INTEGER,\n"
    "  PRIMARY KEY (kind, code)) WITHOUT ROWID;"
    "CREATE TABLE unit_ash (unit INTEGER PRIMARY KEY, lines TEXT);";

/* An index by score would repeat the whole key, and more than halve the rate of adding. */
static const char HUNT_TABLES[] =
    "CREATE TABLE finds (speed TEXT, active TEXT, reagent TEXT, x INTEGER, y INTEGER,\n"
    "  period INTEGER, dx INTEGER, dy INTEGER, transform TEXT,\n"
    "  part TEXT, part_x INTEGER, part_y INTEGER, phase INTEGER, contact INTEGER,\n"
    "  reagents TEXT, known TEXT, cycles INTEGER, debris TEXT, score INTEGER,\n"
    "  PRIMARY KEY (" FIND_KEY ")) WITHOUT ROWID;"
    "CREATE TABLE velocities (speed TEXT PRIMARY KEY, finds INTEGER, best INTEGER) WITHOUT ROWID;";

/* Under the default, FULL, a power cut may bring back the journal and so undo a commit. */
static const char SETTINGS[] = "PRAGMA cache_size = -32768; PRAGMA secure_delete = OFF;"
                               "PRAGMA synchronous = EXTRA; PRAGMA trusted_schema = OFF";

static void make_tables(job_store *store, const json_t *description) {
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, STORE_FORMAT);
    sql_run(&store->sql, marks);
    sql_run(&store->sql, TABLES);
    sql_run(&store->sql, description_is_hunt(description) ? HUNT_TABLES : CENSUS_TABLES);
    char *text = json_dumps(description, 0);
    SQL_LOCAL(insert, &store->sql, "INSERT INTO search VALUES (?)");
    sql_bind(insert, "t", text);
    sql_next(&store->sql, insert);
    free(text);
}

static viv_status read_description(job_store *store, viv_error *error) {
    const char *path = store->sql.path;
    uint64_t application = sql_number(&store->sql, "PRAGMA application_id");
    int format = (int)sql_number(&store->sql, "PRAGMA user_version");
    VIV_TRY(sql_status(&store->sql, error));
    if (application != APPLICATION_ID) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "%s: it is not a store of Vivace's", path);
    }
    if (format > STORE_FORMAT) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "%s: it has the newer format %d, and this vivace reads up to %d", path,
                        format, STORE_FORMAT);
    }
    SQL_LOCAL(query, &store->sql, "SELECT description FROM search");
    if (sql_next(&store->sql, query)) {
        store->description = json_loads(sql_text(query, 0), 0, NULL);
    }
    VIV_TRY(sql_status(&store->sql, error));
    return json_is_object(json_object_get(store->description, "parameters"))
               ? VIV_OK
               : VIV_FAIL(error, VIV_ERR_SYNTAX, "%s: its table 'search' is damaged", path);
}

/* By the file's size, since SQLite also takes a file of one byte for an empty database. */
static bool is_new(const job_store *store) {
    struct stat file;
    return store->sql.path == NULL || (stat(store->sql.path, &file) == 0 && file.st_size == 0);
}

static viv_status connect(job_store *store, const char *path, bool create, const viv_cancel *cancel,
                          viv_error *error) {
    struct stat file;
    *store = (job_store){0};
    if (path != NULL && stat(path, &file) == 0 && !S_ISREG(file.st_mode)) {
        return VIV_FAIL(error, VIV_ERR_IO, "%s: a store must be a plain file", path);
    }
    VIV_TRY(sql_open(&store->sql, path, create, cancel, error));
    sql_run(&store->sql, SETTINGS);
    return sql_status(&store->sql, error);
}

viv_status store_open_for(job_store *store, const char *path, const json_t *description,
                          const viv_cancel *cancel, viv_error *error) {
    VIV_TRY(connect(store, path, true, cancel, error));
    if (is_new(store)) {
        /* Several shards may start on one file at once. */
        sql_run(&store->sql, "BEGIN IMMEDIATE");
        if (is_new(store)) {
            make_tables(store, description);
        }
        VIV_TRY(sql_commit(&store->sql, error));
    }
    VIV_TRY(read_description(store, error));
    viv_status status = description_compare(store->description, description, error);
    if (status != VIV_OK) {
        viv_error_prefix(error, "%s holds another search, and is left as it is", path);
    }
    return status;
}

viv_status store_open(job_store *store, const char *path, const viv_cancel *cancel,
                      viv_error *error) {
    VIV_TRY(connect(store, path, false, cancel, error));
    sql_run(&store->sql, "PRAGMA query_only = ON");
    return read_description(store, error);
}

void store_close(job_store *store) {
    sql_close(&store->sql);
    json_decref(store->description);
    store->description = NULL;
}

viv_status store_move(job_store *store, const char *path, viv_error *error) {
    sql_link memory = store->sql;
    viv_status status = sql_open(&store->sql, path, false, memory.cancel, error);
    if (status == VIV_OK) {
        sqlite3_backup *copy =
            sqlite3_backup_init(store->sql.handle, "main", memory.handle, "main");
        int code = copy != NULL ? sqlite3_backup_step(copy, -1) : SQLITE_NOMEM;
        sqlite3_backup_finish(copy);
        sql_note(&store->sql, code == SQLITE_DONE ? SQLITE_OK : code);
        sql_run(&store->sql, SETTINGS);
        status = sql_status(&store->sql, error);
    }
    sql_close(status == VIV_OK ? &memory : &store->sql);
    if (status != VIV_OK) {
        store->sql = memory;
    }
    return status;
}

stored_find store_find_in(sqlite3_stmt *row) {
    viv_symmetry transform = VIV_IDENTITY;
    for (int i = 0; i < VIV_SYMMETRY_COUNT; i++) {
        if (strcmp(sql_text(row, 8), viv_symmetry_name((viv_symmetry)i)) == 0) {
            transform = (viv_symmetry)i;
        }
    }
    return (stored_find){.speed = sql_text(row, 0),
                         .reaction = {.active = sql_text(row, 1),
                                      .reagent = sql_text(row, 2),
                                      .x = sqlite3_column_int(row, 3),
                                      .y = sqlite3_column_int(row, 4),
                                      .period = sqlite3_column_int(row, 5),
                                      .dx = sqlite3_column_int(row, 6),
                                      .dy = sqlite3_column_int(row, 7),
                                      .transform = transform,
                                      .part = sql_text(row, 9)[0] != '\0' ? sql_text(row, 9) : NULL,
                                      .part_x = sqlite3_column_int(row, 10),
                                      .part_y = sqlite3_column_int(row, 11)},
                         .phase = sqlite3_column_int(row, 12),
                         .contact = sqlite3_column_int(row, 13),
                         .reagents = sql_text(row, 14),
                         .known = (const char *)sqlite3_column_text(row, 15),
                         .cycles = sqlite3_column_int(row, 16),
                         .debris = sql_text(row, 17),
                         .score = sqlite3_column_int(row, 18)};
}
