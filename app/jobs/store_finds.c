/* Finds go in by order of speed, which starts their key. Then neighbours share their pages, and
 * each velocity's totals are written once. */
#include "jobs/store_finds.h"

#include <stdio.h>
#include <string.h>

#define VALUES "INTO main.finds VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"

/* Of two finds with one reaction, the same one stays, whichever came first. Under OR FAIL, SQLite
 * keeps no journal for each statement. */
static const char IMPROVE[] =
    "INSERT OR FAIL " VALUES " ON CONFLICT (" FIND_KEY ") DO UPDATE SET"
    " (phase, contact, reagents, known, cycles, debris, score) = (excluded.phase,"
    " excluded.contact, excluded.reagents, excluded.known, excluded.cycles, excluded.debris,"
    " excluded.score)"
    " WHERE (-excluded.score, excluded.reagents, excluded.contact, excluded.phase,"
    " excluded.debris, excluded.cycles) < (-score, reagents, contact, phase, debris, cycles)";

static const char TOTAL[] =
    "INSERT OR FAIL INTO main.velocities VALUES (?, ?, ?) ON CONFLICT (speed)"
    " DO UPDATE SET finds = finds + excluded.finds, best = max(best, excluded.best)";

typedef struct writer {
    sql_link *sql;
    sqlite3_stmt *insert, *improve, *total;
    /* The velocity in hand, if `speed` is not empty. */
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
    const viv_reaction *it = &find->reaction;
    sql_bind(statement, "tttiiiiittiiiittiti", find->speed, it->active, it->reagent, it->x, it->y,
             it->period, it->dx, it->dy, viv_symmetry_name(it->transform),
             it->part != NULL ? it->part : "", it->part_x, it->part_y, find->phase, find->contact,
             find->reagents != NULL ? find->reagents : "", find->known, find->cycles, find->debris,
             find->score);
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

void find_batch_add(find_batch *batch, pile_part rows) {
    for (stored_find find; pile_next_find(&rows, &find);) {
        stored_find *roomy =
            viv_with_room(batch->finds, batch->count, &batch->capacity, sizeof find);
        if (roomy == NULL) {
            sql_note(batch->sql, SQLITE_NOMEM);
            return;
        }
        batch->finds = roomy;
        roomy[batch->count++] = find;
    }
}

static int compare_speeds(const void *a, const void *b) {
    return strcmp(((const stored_find *)a)->speed, ((const stored_find *)b)->speed);
}

void find_batch_write(find_batch *batch) {
    if (batch->count > 0) {
        qsort(batch->finds, batch->count, sizeof *batch->finds, compare_speeds);
        writer out = start_writing(batch->sql);
        for (size_t i = 0; i < batch->count; i++) {
            write_find(&out, &batch->finds[i]);
        }
        finish_writing(&out);
    }
    free(batch->finds);
    *batch = (find_batch){.sql = batch->sql};
}

void find_query_write(sql_link *sql, sqlite3_stmt *query) {
    writer out = start_writing(sql);
    while (sql_next(sql, query)) {
        stored_find find = store_find_in(query);
        write_find(&out, &find);
    }
    finish_writing(&out);
}
