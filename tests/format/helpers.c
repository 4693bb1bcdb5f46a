#include "format/helpers.h"

#include "pattern/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The room is the length rounded up, as a sanitizer's realloc always copies. */
static size_t room_for(size_t length) {
    return (size_t)1 << (64 - __builtin_clzll(length | 1));
}

static char *extend(bytes *file, size_t length) {
    if (file->data == NULL || room_for(file->length + length) > room_for(file->length)) {
        file->data = realloc(file->data, room_for(file->length + length));
    }
    if (file->data == NULL) {
        abort();
    }
    file->length += length;
    file->data[file->length] = '\0';
    return file->data + file->length - length;
}

void append_bytes(bytes *file, const void *data, size_t length) {
    memcpy(extend(file, length), data, length);
}

void append_repeated(bytes *file, const char *text, size_t times) {
    for (char *at = extend(file, strlen(text) * times); times > 0; times--) {
        at = stpcpy(at, text);
    }
}

void append_format(bytes *file, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    va_end(arguments);
    append_repeated(file, text, 1);
}

viv_pattern *pattern_of_bytes(bytes file) {
    viv_pattern *pattern = NULL;
    if (viv_read_text(&pattern, file.data, file.length, "in", NULL, &test_error) != VIV_OK) {
        fail_msg("%s, in:\n%.300s", test_error.message, file.data);
    }
    return pattern;
}

viv_pattern *pattern_of(const char *text) {
    return pattern_of_bytes((bytes){(char *)text, strlen(text)});
}

viv_status try_reading(bytes file, const viv_limits *limits) {
    viv_pattern *pattern = NULL;
    viv_status status = viv_read_text(&pattern, file.data, file.length, "in", limits, &test_error);
    assert_true((pattern != NULL) == (status == VIV_OK));
    viv_pattern_free(pattern);
    return status;
}

bytes written(const viv_pattern *pattern, viv_format format, bool gzip) {
    bytes file = {0};
    viv_write_options options = {.format = format, .gzip = gzip};
    assert_ok(viv_write_text(pattern, &options, &file.data, &file.length, &test_error));
    return file;
}

viv_status try_writing(const viv_pattern *pattern, viv_format format) {
    char *text = NULL;
    viv_status status =
        viv_write_text(pattern, &(viv_write_options){.format = format}, &text, NULL, &test_error);
    free(text);
    return status;
}

viv_pattern *random_pattern(viv_random *random, viv_rect area, const viv_header *header) {
    static const double densities[] = {0.002, 0.05, 0.5, 0.5, 0.97, 1};
    viv_soup soup = {area.width, area.height, viv_random_next(random),
                     densities[viv_random_next(random) % COUNT_OF(densities)]};
    viv_bitmap cells = dead_bitmap(viv_soup_area(&soup));
    viv_soup_read(&soup, &cells);
    cells.area = area;
    viv_pattern *pattern = NULL;
    assert_ok(viv_pattern_from_bitmap(&pattern, &cells, header, &test_error));
    viv_bitmap_free(&cells);
    return pattern;
}

static void assert_tree_within(viv_tree tree, const viv_pattern *other) {
    if (tree.root == NULL) {
        return;
    }
    for (int quadrant = 0; quadrant < 4 && tree.root->level > VIV_TILE_LEVEL; quadrant++) {
        assert_tree_within(viv_tree_child(tree, quadrant), other);
    }
    if (tree.root->level == VIV_TILE_LEVEL) {
        uint64_t rows[VIV_TILE_SIDE];
        viv_bitmap cells = {viv_tree_bounds(tree), 1, rows};
        viv_pattern_read(other, &cells);
        for (int64_t y = 0; y < cells.area.height; y++) {
            uint64_t own = ((const viv_leaf *)tree.root)->rows[tree.root->top + (uint64_t)y];
            assert_int_equal(rows[y], own >> tree.root->left);
        }
    }
}

void assert_same_pattern(const viv_pattern *found, const viv_pattern *expected) {
    const viv_header *header = viv_pattern_header(expected);
    assert_true(viv_rule_equal(viv_pattern_header(found)->rule, header->rule));
    assert_true(viv_grid_equal(viv_pattern_header(found)->grid, header->grid));
    assert_rect_equal(viv_pattern_bounds(found), viv_pattern_bounds(expected));
    assert_int_equal(viv_pattern_population(found).low, viv_pattern_population(expected).low);
    assert_tree_within(*viv_pattern_tree(expected), found);
    if (viv_pattern_has_states(found) || viv_pattern_has_states(expected)) {
        bool equal = false;
        assert_ok(viv_pattern_equal(&equal, found, expected, NULL, &test_error));
        assert_true(equal);
    }
}

static void compare_and_free(bytes file, viv_pattern *expected) {
    viv_pattern *found = pattern_of_bytes(file);
    assert_same_pattern(found, expected);
    viv_pattern_free(found);
    viv_pattern_free(expected);
    free(file.data);
}

void assert_reads_as(bytes file, const char *clean) {
    compare_and_free(file, pattern_of(clean));
}

void assert_reads_as_cells(bytes file, viv_bitmap cells) {
    viv_pattern *expected = NULL;
    assert_ok(viv_pattern_from_bitmap(&expected, &cells, NULL, &test_error));
    viv_bitmap_free(&cells);
    compare_and_free(file, expected);
}

void assert_refused(const refusal *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bytes file = {(char *)cases[i].text, strlen(cases[i].text)};
        if (try_reading(file, NULL) == VIV_OK) {
            fail_msg("this was read:\n%s", cases[i].text);
        }
        assert_fails(test_error.code, cases[i].code, cases[i].words);
    }
}
