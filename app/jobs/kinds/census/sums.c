#include "jobs/kinds/census/sums.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void sums_free(ash_sums *sums) {
    viv_table_free(&sums->table);
    VIV_FREE_LIST(&sums->codes);
    VIV_FREE_LIST(&sums->key);
}

/* A key is the kind, and then the code filled out with zeros. */
ash_sum *sums_find(ash_sums *sums, viv_ash_kind kind, viv_span code) {
    size_t words = viv_span_length(code) / sizeof(uint64_t) + 2;
    sums->key.count = 0;
    if (!sql_has_memory(sums->sql, VIV_RESERVE(&sums->key, words, NULL) == VIV_OK)) {
        return NULL;
    }
    sums->key.count = words;
    sums->key.at[0] = kind;
    sums->key.at[words - 1] = 0;
    memcpy(sums->key.at + 1, code.at, viv_span_length(code));
    return viv_table_lookup(&sums->table, sums->key.at, words);
}

static void add_to_sum(ash_sums *sums, viv_ash_kind kind, viv_span code, uint64_t count,
                       uint64_t sample, int sign) {
    if (!is_summed(kind) && count < sums->least[kind]) {
        return;
    }
    count = is_summed(kind) && sign < 0 ? -count : count;
    ash_sum *sum = sums_find(sums, kind, code);
    if (sum != NULL) {
        sum->count += is_summed(kind) ? count : 0;
        sum->sample = sample < sum->sample ? sample : sum->sample;
    } else if (sums->key.count > 0) {
        ash_sum first = {kind, sums->codes.count, count, sample};
        const viv_span padded = viv_span_of((const char *)(sums->key.at + 1));
        sql_has_memory(
            sums->sql,
            viv_buffer_add(&sums->codes, padded.at, viv_span_length(padded) + 1, NULL) == VIV_OK &&
                viv_table_add(&sums->table, sums->key.at, sums->key.count, &first, NULL) == VIV_OK);
    }
}

void sums_add(ash_sums *sums, const viv_ash_row *row, int sign) {
    add_to_sum(sums, row->kind, viv_span_of(row->code), row->count, row->sample, sign);
}

viv_status add_line(void *buffer, const viv_ash_row *row, viv_error *error) {
    viv_buffer *lines = buffer;
    size_t room = strlen(row->code) + sizeof "0  18446744073709551615 18446744073709551615\n";
    VIV_TRY(VIV_RESERVE(lines, room, error));
    lines->count +=
        (size_t)snprintf(lines->at + lines->count, room, "%d %s %" PRIu64 " %" PRIu64 "\n",
                         (int)row->kind, row->code, row->count, row->sample);
    return VIV_OK;
}

bool sums_add_lines(ash_sums *sums, viv_span lines, uint64_t first, uint64_t soups, int sign) {
    const size_t before_code = strlen("0 ");
    while (viv_span_length(lines) > before_code) {
        unsigned kind = (unsigned)(lines.at[0] - '0');
        const char *code = lines.at + before_code;
        const char *end = memchr(code, '\n', (size_t)(lines.end - code));
        const char *space = end != NULL ? memchr(code, ' ', (size_t)(end - code)) : NULL;
        if (space == NULL || kind > VIV_ASH_LARGE || lines.at[1] != ' ') {
            return false;
        }
        char *after = NULL;
        uint64_t count = strtoull(space, &after, 10);
        uint64_t sample = strtoull(after, NULL, 10);
        if (sample - first >= soups) {
            return false;
        }
        add_to_sum(sums, (viv_ash_kind)kind, (viv_span){code, space}, count, sample, sign);
        lines.at = end + 1;
    }
    return viv_span_is_empty(lines);
}

viv_ash_row ash_row_of(sqlite3_stmt *query) {
    return (viv_ash_row){(viv_ash_kind)sql_count(query, 0), sql_text(query, 1), sql_count(query, 2),
                         sql_count(query, 3)};
}
