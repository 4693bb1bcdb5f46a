#include "rule/table/rule_file.h"

#include "base/text.h"
#include "rule/table/sections.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BLOCKS_COMPARED = 20000
};

/* Makes the text UTF-8 with LF after each line, and no blank lines at its end. A rule's text is
 * then the same after it has been written into a pattern file and read again. */
static viv_status clean_lines(viv_span text, viv_buffer *clean, viv_error *error) {
    viv_skip_blanks(&text); /* and so a byte-order mark */
    const char *end = text.end;
    while (end > text.at && (unsigned char)end[-1] <= ' ') {
        end--;
    }
    VIV_TRY(viv_buffer_add(clean, "", 0, error));
    for (const char *at = text.at; at < end;) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r') {
            stop++;
        }
        VIV_TRY(viv_add_clean_text(clean, at, (size_t)(stop - at), error));
        VIV_TRY(viv_buffer_add(clean, "\n", 1, error));
        at = stop + (stop < end) + (end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
    }
    return VIV_OK;
}

static viv_status clean_text(viv_span text, viv_buffer *clean, viv_error *error) {
    if (viv_span_length(text) < 2 ||
        (memcmp(text.at, "\xff\xfe", 2) != 0 && memcmp(text.at, "\xfe\xff", 2) != 0)) {
        return clean_lines(text, clean, error);
    }
    viv_utf16_decoder *decoder = viv_utf16_open();
    if (decoder == NULL) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "this system cannot read UTF-16");
    }
    viv_buffer decoded = {0};
    viv_status status = VIV_RESERVE(&decoded, 2 * viv_span_length(text), error);
    if (status == VIV_OK) {
        size_t count = viv_utf16_decode(decoder, &text.at, text.end, decoded.at, decoded.capacity);
        status = clean_lines((viv_span){decoded.at, decoded.at + count}, clean, error);
    }
    VIV_FREE_LIST(&decoded);
    viv_utf16_close(decoder);
    return status;
}

static uint32_t colour_of(const uint32_t *from, const uint32_t *to, uint32_t step, uint32_t steps) {
    uint32_t colour = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t sum = (uint8_t)from[i] * (steps - step) + (uint8_t)to[i] * step;
        colour = colour << 8 | (sum + steps / 2) / steps;
    }
    return VIV_HAS_COLOUR + colour;
}

/* Four numbers colour a state, and six give the live states a gradient. As in Golly, other lines
 * are ignored. */
static void read_colours(viv_rule_lines lines, viv_rule_tree *tree) {
    for (viv_span line; viv_take_rule_line(&lines, &line);) {
        uint32_t numbers[6];
        int count = 0;
        for (viv_span word; count < 6 && viv_take_token(&line, ",", &word) &&
                            viv_take_rule_number(&word, &numbers[count]);) {
            count++;
        }
        for (uint32_t state = 1; count == 6 && state < tree->states; state++) {
            tree->definition.colours[state] =
                colour_of(numbers, numbers + 3, state - 1, tree->states > 2 ? tree->states - 2 : 1);
        }
        if (count >= 4 && count < 6 && numbers[0] < tree->states) {
            tree->definition.colours[numbers[0]] = colour_of(numbers + 1, numbers + 1, 0, 1);
        }
    }
}

/* Tries every block, and gives false if there are too many. */
static bool proves_symmetry(const viv_rule_tree *tree, viv_symmetry symmetry) {
    uint32_t blocks = 1;
    unsigned cells = 0;
    unsigned moved_cells = 0;
    uint32_t moved_to[VIV_BLOCK_CELLS];
    for (uint32_t level = 0; level < tree->depth; level++) {
        moved_to[level] = viv_move_block_cell(tree->cells[level], symmetry);
        cells |= 1U << tree->cells[level];
        moved_cells |= 1U << moved_to[level];
        blocks *= blocks <= MOST_BLOCKS_COMPARED ? tree->states : 1;
    }
    bool holds = cells == moved_cells && blocks <= MOST_BLOCKS_COMPARED;
    for (uint32_t number = 0; number < blocks && holds; number++) {
        uint8_t block[VIV_BLOCK_CELLS] = {0};
        uint8_t moved[VIV_BLOCK_CELLS] = {0};
        for (uint32_t level = 0, rest = number; level < tree->depth;
             level++, rest /= tree->states) {
            block[tree->cells[level]] = moved[moved_to[level]] = (uint8_t)(rest % tree->states);
        }
        holds = viv_rule_tree_next(tree, block) == viv_rule_tree_next(tree, moved);
    }
    return holds;
}

static viv_status store_tree(const viv_rule_tree *tree, viv_rule *rule, viv_error *error) {
    if (viv_rule_tree_next(tree, (const uint8_t[VIV_BLOCK_CELLS]){0}) != 0) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "empty space comes alive under the rule %.80s, which is not supported for "
                        "a table or a tree",
                        tree->definition.text);
    }
    viv_neighbourhood neighbourhood = tree->depth == 5   ? VIV_VON_NEUMANN
                                      : tree->depth == 7 ? VIV_HEXAGONAL
                                                         : VIV_MOORE;
    viv_rule_outline outline = {VIV_FAMILY_TABLE, neighbourhood, (int)tree->states, 1};
    return viv_rule_of_definition(rule, outline, &tree->definition, error);
}

/* Gives NULL if memory runs out. */
static viv_rule_tree *new_tree(const viv_rule_tree_builder *builder, const char *name,
                               const char *source) {
    const size_t entry_bytes = builder->entries.count * sizeof(uint32_t);
    const size_t bytes = sizeof(viv_rule_tree) + entry_bytes + strlen(source) + 1;
    viv_rule_tree *tree = calloc(1, bytes);
    if (tree == NULL) {
        return NULL;
    }
    tree->definition.bytes = bytes;
    snprintf(tree->definition.text, sizeof tree->definition.text, "%s", name);
    tree->states = builder->states;
    tree->depth = builder->depth;
    tree->root = builder->root;
    tree->entry_count = (uint32_t)builder->entries.count;
    memcpy(tree->cells, builder->cells, sizeof tree->cells);
    memcpy(tree->entries, builder->entries.at, entry_bytes);
    memcpy(tree->entries + tree->entry_count, source, strlen(source) + 1);
    tree->definition.symmetries = builder->symmetries | 1U << VIV_IDENTITY;
    for (int symmetry = 0; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        if ((tree->definition.symmetries >> symmetry & 1) == 0) {
            tree->definition.symmetries |= (unsigned)proves_symmetry(tree, (viv_symmetry)symmetry)
                                           << symmetry;
        }
    }
    return tree;
}

/* Of each kind of section, only the first counts. */
static viv_status read_sections(viv_rule_lines lines, viv_rule_tree_builder *builder,
                                viv_rule_lines *colours, viv_error *error) {
    for (viv_span name; viv_take_rule_section(&lines, &name);) {
        bool is_table = viv_span_is(name, "@TABLE");
        if (viv_span_is(name, "@COLORS") && colours->number == 0) {
            *colours = lines;
        } else if ((is_table || viv_span_is(name, "@TREE")) && builder->depth == 0) {
            viv_status status = is_table ? viv_read_table_section(&lines, builder, error)
                                         : viv_read_tree_section(&lines, builder, error);
            if (status != VIV_OK) {
                viv_error_prefix(error, "line %" PRIu64, lines.number);
                return status;
            }
        }
    }
    return VIV_OK;
}

static viv_status read_file(const viv_rule_file *file, viv_buffer *text,
                            viv_rule_tree_builder *builder, viv_rule *rule, viv_error *error) {
    if (viv_span_length(file->text) > VIV_LARGEST_RULE_FILE) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a rule can take up to %d MB",
                        VIV_LARGEST_RULE_FILE >> 20);
    }
    VIV_TRY(clean_text(file->text, text, error));
    viv_rule_lines colours = {0};
    VIV_TRY(read_sections((viv_rule_lines){{text->at, text->at + text->count}, file->lines_before},
                          builder, &colours, error));
    if (builder->depth == 0) {
        return VIV_OK;
    }
    /* The first line only repeats the name, which the file's own name overrules. */
    const char *source = strncmp(text->at, "@RULE", 5) == 0 ? strchr(text->at, '\n') + 1 : text->at;
    viv_rule_tree *tree = new_tree(builder, file->name, file->is_built_in ? "" : source);
    if (tree == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    read_colours(colours, tree);
    viv_status status = store_tree(tree, rule, error);
    free(tree);
    return status;
}

viv_status viv_rule_of_file(const viv_rule_file *file, viv_rule *rule, bool *has_rule,
                            viv_error *error) {
    viv_buffer text = {0};
    viv_rule_tree_builder builder = {0};
    viv_status status = read_file(file, &text, &builder, rule, error);
    *has_rule = builder.depth != 0;
    viv_rule_tree_builder_free(&builder);
    VIV_FREE_LIST(&text);
    return status;
}
