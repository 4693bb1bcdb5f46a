/* Writing finds, and their velocities' totals. Finds go in by order of speed, which starts their
 * key. Neighbours then share their pages, and each velocity's totals are written once. */
#include "jobs/kinds/hunt/hunt.h"

#include <endian.h>
#include <stdlib.h>

#define VALUES "INTO main.finds VALUES (" FIND_MARKS ")"

/* Of two finds with one key the better stays, and ties are broken by every column that the key does
 * not fix, so that the order of arrival never matters. OR FAIL spares SQLite a journal for each
 * statement. */
static const char IMPROVE[] =
    "INSERT OR FAIL " VALUES " ON CONFLICT (" FIND_KEY ") DO UPDATE SET"
    " (phase, contact, reagents, known, cycles, debris, score, " WAKE_COLUMNS ") = (excluded.phase,"
    " excluded.contact, excluded.reagents, excluded.known, excluded.cycles, excluded.debris,"
    " excluded.score, excluded.wake, excluded.wake_cycles, excluded.breaks_in,"
    " excluded.clean_fuse, excluded.gives_back, excluded.follower, excluded.ships)"
    " WHERE (-excluded.score, excluded.reagents, excluded.contact, excluded.phase,"
    " excluded.debris, excluded.cycles) < (-score, reagents, contact, phase, debris, cycles)";

static const char TOTAL[] =
    "INSERT OR FAIL INTO main.velocities VALUES (?, ?, ?) ON CONFLICT (speed)"
    " DO UPDATE SET finds = finds + excluded.finds, best = max(best, excluded.best)";

typedef struct writer {
    sql_link *sql;
    sqlite3_stmt *insert, *improve, *total;
    /* The velocity whose finds are being written, if `speed` is not empty. */
    char speed[VIV_SPEED_TEXT_SIZE];
    uint64_t added;
    int best;
} writer;

static writer start_writing(sql_link *sql) {
    return (writer){.sql = sql,
                    .insert = sql_prepare(sql, "INSERT OR IGNORE " VALUES),
                    .improve = sql_prepare(sql, IMPROVE),
                    .total = sql_prepare(sql, TOTAL)};
}

static void write_totals(writer *self) {
    if (self->speed[0] != '\0') {
        sql_bind(self->total, "tli", self->speed, self->added, self->best);
        sql_next(self->sql, self->total);
    }
}

static void finish_writing(writer *self) {
    write_totals(self);
    sqlite3_finalize(self->insert);
    sqlite3_finalize(self->improve);
    sqlite3_finalize(self->total);
}

static void run_with(sql_link *sql, sqlite3_stmt *statement, const stored_find *find) {
    find_bind(statement, find, FIND_COLUMN_COUNT);
    sql_next(sql, statement);
}

static void write_find(writer *self, const stored_find *find) {
    if (strcmp(find->speed, self->speed) != 0) {
        write_totals(self);
        snprintf(self->speed, sizeof self->speed, "%s", find->speed);
        self->added = 0;
        self->best = find->score;
    }
    self->best = find->score > self->best ? find->score : self->best;
    run_with(self->sql, self->insert, find);
    if (sqlite3_changes(self->sql->handle) > 0) {
        self->added++;
    } else {
        run_with(self->sql, self->improve, find);
    }
}

/* Sorting whole finds by strcmp() would take a sixth of the time. A speed's first 16 bytes tell it
 * from nearly all others, and where they do not, its totals are only written more often. */
typedef struct sorted_find {
    uint64_t speed[2]; /* as numbers, whose order is that of the bytes */
    viv_span row;
} sorted_find;

static int compare_speeds(const void *left, const void *right) {
    const uint64_t *a = ((const sorted_find *)left)->speed;
    const uint64_t *b = ((const sorted_find *)right)->speed;
    int word = a[0] == b[0];
    return (a[word] > b[word]) - (a[word] < b[word]);
}

void hunt_add_rows(job_store *store, const unit_results *units, size_t count) {
    VIV_LIST(sorted_find) finds = {0};
    stored_find find;
    for (size_t i = 0; i < count; i++) {
        viv_span rows = units[i].rows;
        for (sorted_find next = {.row = rows}; find_take(&rows, &find); next.row = rows) {
            uint64_t bytes[2] = {0};
            memcpy(bytes, find.speed, strnlen(find.speed, sizeof bytes));
            next.speed[0] = be64toh(bytes[0]);
            next.speed[1] = be64toh(bytes[1]);
            sql_has_memory(&store->sql, VIV_APPEND(&finds, next, NULL) == VIV_OK);
        }
    }
    if (finds.count > 0) {
        qsort(finds.at, finds.count, sizeof *finds.at, compare_speeds);
        writer out = start_writing(&store->sql);
        for (size_t i = 0; i < finds.count && find_take(&finds.at[i].row, &find); i++) {
            write_find(&out, &find);
        }
        finish_writing(&out);
    }
    VIV_FREE_LIST(&finds);
}

/* A find does not say which unit it came from, so all are offered, and those that the store has
 * already change nothing. */
void hunt_merge_rows(job_store *store, const upgrade_request *request) {
    (void)request;
    SQL_LOCAL(query, &store->sql, "SELECT " FIND_COLUMNS " FROM other.finds");
    writer out = start_writing(&store->sql);
    for (stored_find find; sql_next(&store->sql, query);) {
        find_read(query, &find);
        write_find(&out, &find);
    }
    finish_writing(&out);
}
