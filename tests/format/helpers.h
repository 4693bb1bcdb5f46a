/* What the tests of formats have in common. */
#ifndef VIV_TESTS_FORMAT_HELPERS_H
#define VIV_TESTS_FORMAT_HELPERS_H

#include "support/support.h"

#define GLIDER "bo$2bo$3o!"

/* Bytes on the heap, with a NUL after them. */
typedef struct bytes {
    char *data;
    size_t length;
} bytes;

/* These add to bytes that started as {0}. */
void append_bytes(bytes *file, const void *data, size_t length);
void append_repeated(bytes *file, const char *text, size_t times);
void append_format(bytes *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* These two read under the name "in". */
viv_pattern *pattern_of(const char *text);
viv_pattern *pattern_of_bytes(bytes file);
/* The status of reading, with the error in test_error. Keeps no pattern. */
viv_status try_reading(bytes file, const viv_limits *limits);
bytes written(const viv_pattern *pattern, viv_format format, bool gzip);
viv_status try_writing(const viv_pattern *pattern, viv_format format);
viv_pattern *random_pattern(viv_random *random, viv_rect area, const viv_header *header);

/* Compares cells, rule and grid, in time that follows the cells. */
void assert_same_pattern(const viv_pattern *found, const viv_pattern *expected);
/* Frees `file`. */
void assert_reads_as(bytes file, const char *clean);

/* Frees both. */
void assert_reads_as_cells(bytes file, viv_bitmap cells);

typedef struct refusal {
    const char *text;
    viv_status code;
    const char *words;
} refusal;

void assert_refused(const refusal *cases, size_t count);

#endif
