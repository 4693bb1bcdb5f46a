/* Calls to SQLite that keep their first failure until it is asked for. After a failure they do
 * nothing, so a run of them needs only one check at its end. */
#ifndef VIV_JOBS_STORE_SQL_H
#define VIV_JOBS_STORE_SQL_H

#include <vivace/base.h>

#include "base/span.h"

#include <sqlite3.h>

typedef struct sql_link {
    sqlite3 *handle;
    char *path;               /* NULL in memory */
    const viv_cancel *cancel; /* ends a wait for a lock */
    viv_error failure;
} sql_link;

/* If set, it is told when a lock has been awaited for seconds. */
extern void (*sql_on_long_wait)(const char *path);

/* Opens a file that exists, memory if `path` is NULL, or a temporary file if it is "". The link
 * must not move while it is open. Close it even if this fails. */
viv_status sql_open(sql_link *link, const char *path, const viv_cancel *cancel, viv_error *error);
void sql_close(sql_link *link);
/* Gives a path that SQLite cannot take for a URI or for ":memory:". Release it with sqlite3_free().
 */
char *sql_file_name(const char *path);

/* Replaces one of the link's databases, such as "main", with a copy of the other link's. */
void sql_copy(sql_link *link, const char *database, const sql_link *from);
/* Limits the memory for the link's pages, and as much again for sorting. */
void sql_set_cache(sql_link *link, size_t bytes);
void sql_run(sql_link *link, const char *statements);
sqlite3_stmt *sql_prepare(sql_link *link, const char *statement);
/* Rewinds the statement, and binds a value for each letter: i for an int, l for a uint64_t, t for
 * a text or NULL, s for a text and its size_t length, and b for bytes and theirs. None is copied.
 */
void sql_bind(sqlite3_stmt *statement, const char *letters, ...);
/* True if it has stepped to a row. */
bool sql_next(sql_link *link, sqlite3_stmt *statement);
/* Never NULL. */
const char *sql_text(sqlite3_stmt *statement, int column);
/* They last until the statement's next step. */
viv_span sql_bytes(sqlite3_stmt *statement, int column);
uint64_t sql_count(sqlite3_stmt *statement, int column);
/* The first value that a query gives, or 0. */
uint64_t sql_number(sql_link *link, const char *query);
/* Whether another connection has begun to write, or waits to. */
bool sql_has_other_writer(const sql_link *link);

/* Keeps the failure that a SQLite call returned, if it is the first. */
void sql_note(sql_link *link, int code);
/* Keeps a lack of memory likewise, unless `has_memory` is true. Returns that. */
bool sql_has_memory(sql_link *link, bool has_memory);
/* Keeps damage that the caller has found likewise. The words describe it. */
void sql_note_damage(sql_link *link, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Gives the kept failure, and forgets it. */
viv_status sql_status(sql_link *link, viv_error *error);
/* Commits; or, after a failure, rolls back and gives that. */
viv_status sql_commit(sql_link *link, viv_error *error);

static inline void sql_finalize(sqlite3_stmt **statement) {
    sqlite3_finalize(*statement);
}

/* Declares a prepared statement that is finalized on leaving its scope. */
#define SQL_LOCAL(name, link, statement)                                                           \
    __attribute__((cleanup(sql_finalize))) sqlite3_stmt *name = sql_prepare(link, statement)

#endif
