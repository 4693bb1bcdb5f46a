/* Adding results to a store, from a batch or from another store. */
#include "jobs/store/store.h"

enum {
    STEPS_BETWEEN_CANCEL_CHECKS = 100000
};

viv_status store_add(job_store *store, const viv_buffer *batch, viv_error *error) {
    sql_link *sql = &store->sql;
    if (batch->count == 0) {
        return VIV_OK;
    }
    sql_run(sql, "BEGIN IMMEDIATE");
    SQL_LOCAL(insert, sql, "INSERT OR IGNORE INTO units VALUES (?, ?, ?)");
    VIV_LIST(unit_results) added = {0};
    unit_results unit;
    for (size_t offset = 0; batch_next(batch, &offset, &unit);) {
        sql_bind(insert, "lll", unit.head.unit, unit.head.trials, unit.head.hits);
        sql_next(sql, insert);
        if (sqlite3_changes(sql->handle) > 0) {
            sql_has_memory(sql, VIV_APPEND(&added, unit, NULL) == VIV_OK);
        }
    }
    if (added.count > 0) {
        store->kind->add_rows(store, added.at, added.count);
    }
    VIV_FREE_LIST(&added);
    return sql_commit(sql, error);
}

/* SQLite reports a read-only file or folder only at a write, so this makes one and undoes it. */
viv_status store_check_writable(job_store *store, viv_error *error) {
    sql_run(&store->sql, "BEGIN IMMEDIATE; INSERT INTO search VALUES (''); ROLLBACK; BEGIN");
    return sql_commit(&store->sql, error);
}

viv_status store_join(job_store *store, job_shard shard, viv_error *error) {
    VIV_TRY(store_check_writable(store, error));
    sql_run(&store->sql, "BEGIN");
    if (shard.count > 1) {
        SQL_LOCAL(insert, &store->sql, "INSERT OR IGNORE INTO shards VALUES (?)");
        sql_bind(insert, "l", shard.count);
        sql_next(&store->sql, insert);
    }
    return sql_commit(&store->sql, error);
}

static int is_cancelled(void *context) {
    const sql_link *sql = context;
    return viv_cancel_requested(sql->cancel);
}

#define COUNT_NEW_UNITS                                                                            \
    "SELECT count(*) FROM other.units WHERE unit NOT IN (SELECT unit FROM main.units)"

/* Replaces the database `other`, which has an older format, with an upgraded copy. */
static viv_status attach_upgraded(job_store *store, const char *path,
                                  const upgrade_request *request, viv_error *error) {
    __attribute__((cleanup(store_close))) job_store older = {0};
    VIV_TRY(store_open(&older, path, (const job_kind *const[]){store->kind, NULL}, &request->limits,
                       error));
    VIV_TRY(store_upgrade_copy(&older, request, error));
    sql_run(&store->sql, "DETACH other; ATTACH '' AS other");
    sql_copy(&store->sql, "other", &older.sql);
    return sql_status(&store->sql, error);
}

viv_status store_merge(job_store *store, const char *path, const upgrade_request *request,
                       uint64_t *added, viv_error *error) {
    sql_link *sql = &store->sql;
    char *name = sql_file_name(path);
    SQL_LOCAL(attach, sql, "ATTACH ? AS other");
    sql_bind(attach, "t", name);
    sql_next(sql, attach);
    sqlite3_free(name);
    bool is_older = (int)sql_number(sql, "PRAGMA other.user_version") < store->format;
    bool has_more = sql_number(sql, COUNT_NEW_UNITS) > 0;
    VIV_TRY(sql_status(sql, error));
    VIV_TRY(is_older && has_more ? attach_upgraded(store, path, request, error) : VIV_OK);

    sqlite3_progress_handler(sql->handle, STEPS_BETWEEN_CANCEL_CHECKS, is_cancelled, sql);
    /* Writing first locks this store alone, where BEGIN IMMEDIATE would lock both. */
    sql_run(sql, "BEGIN; INSERT OR IGNORE INTO main.shards SELECT count FROM other.shards");
    *added = has_more ? sql_number(sql, COUNT_NEW_UNITS) : 0;
    if (*added > 0) {
        store->kind->merge_rows(store, request);
        sql_run(sql, "INSERT OR IGNORE INTO main.units SELECT * FROM other.units");
    }
    sqlite3_progress_handler(sql->handle, 0, NULL, NULL);
    viv_status status = sql_commit(sql, error);
    sql_run(sql, "DETACH other");
    return status != VIV_OK ? status : sql_status(sql, error);
}
