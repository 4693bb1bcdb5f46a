/* Reading @TREE. A node's line has its height, which is 1 on the last level, and its entries. */
#include "rule/table/sections.h"

#include <inttypes.h>

typedef struct node {
    uint32_t height, offset;
} node;

typedef struct reader {
    viv_rule_tree_builder *builder;
    uint32_t neighbours, promised_nodes;
    VIV_LIST(node) nodes;
} reader;

static viv_status read_number(viv_span word, uint32_t *number, viv_error *error) {
    viv_span rest = word;
    if (!viv_take_rule_number(&rest, number) || !viv_span_is_empty(rest)) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "'%.*s' is not a number", VIV_QUOTE(word));
    }
    return VIV_OK;
}

static viv_status check_settings(const reader *r, viv_error *error) {
    if (r->builder->states < 2 || r->builder->states > VIV_MOST_STATES) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "a tree needs num_states, from 2 to 256");
    }
    if (r->neighbours != 4 && r->neighbours != 8) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "a tree needs num_neighbors, which is 4 or 8");
    }
    if ((uint64_t)r->promised_nodes * r->builder->states > VIV_MOST_TREE_ENTRIES) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "the rule's tree has more than %d entries",
                        VIV_MOST_TREE_ENTRIES);
    }
    return VIV_OK;
}

static viv_status read_entry(const reader *r, viv_span word, uint32_t height, uint32_t *entry,
                             viv_error *error) {
    VIV_TRY(read_number(word, entry, error));
    if (height == 1) {
        return *entry < r->builder->states
                   ? VIV_OK
                   : VIV_FAIL(error, VIV_ERR_SYNTAX, "there is no state %.*s", VIV_QUOTE(word));
    }
    if (*entry >= r->nodes.count || r->nodes.at[*entry].height != height - 1) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "%.*s is not an earlier node of level %" PRIu32,
                        VIV_QUOTE(word), height - 1);
    }
    *entry = r->nodes.at[*entry].offset;
    return VIV_OK;
}

static viv_status read_node(reader *r, viv_span first, viv_span rest, viv_error *error) {
    VIV_TRY(check_settings(r, error));
    node made;
    VIV_TRY(read_number(first, &made.height, error));
    if (made.height < 1 || made.height > r->neighbours + 1) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "a node's level must be from 1 to %" PRIu32,
                        r->neighbours + 1);
    }
    if (r->nodes.count == r->promised_nodes) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "there are more nodes than num_nodes says");
    }
    uint32_t entries[VIV_MOST_STATES];
    uint32_t count = 0;
    viv_span word;
    for (; viv_take_token(&rest, "", &word) && count < r->builder->states; count++) {
        VIV_TRY(read_entry(r, word, made.height, &entries[count], error));
    }
    if (count < r->builder->states || !viv_span_is_empty(word)) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "a node needs its level and %" PRIu32 " entries",
                        r->builder->states);
    }
    VIV_TRY(viv_rule_tree_add(r->builder, r->neighbours + 1 - made.height, entries, &made.offset,
                              error));
    return VIV_APPEND(&r->nodes, made, error);
}

static viv_status read_line(reader *r, viv_span line, viv_error *error) {
    viv_span word;
    viv_take_token(&line, "=", &word);
    uint32_t *setting = &r->promised_nodes;
    if (viv_span_is(word, "num_states")) {
        setting = &r->builder->states;
    } else if (viv_span_is(word, "num_neighbors")) {
        setting = &r->neighbours;
    } else if (!viv_span_is(word, "num_nodes")) {
        return read_node(r, word, line, error);
    }
    if (r->nodes.count > 0) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "%.*s must come before the nodes", VIV_QUOTE(word));
    }
    viv_take_token(&line, "=", &word);
    return read_number(word, setting, error);
}

static viv_status read_tree(reader *r, viv_rule_lines *lines, viv_error *error) {
    static const uint32_t ORDER[] = {VIV_CELL_NW, VIV_CELL_NE, VIV_CELL_SW,
                                     VIV_CELL_SE, VIV_CELL_N,  VIV_CELL_W,
                                     VIV_CELL_E,  VIV_CELL_S,  VIV_CELL_CENTRE};
    for (viv_span line; viv_take_rule_line(lines, &line);) {
        VIV_TRY(read_line(r, line, error));
    }
    VIV_TRY(check_settings(r, error));
    if (r->nodes.count == 0 || r->nodes.count < r->promised_nodes) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "the tree ends after %zu of its nodes",
                        r->nodes.count);
    }
    const node root = r->nodes.at[r->nodes.count - 1];
    if (root.height != r->neighbours + 1) {
        return VIV_FAIL(error, VIV_ERR_SYNTAX, "the last node must be of level %" PRIu32,
                        r->neighbours + 1);
    }
    r->builder->root = root.offset;
    r->builder->depth = root.height;
    memcpy(r->builder->cells, ORDER + VIV_BLOCK_CELLS - root.height, root.height * sizeof *ORDER);
    return VIV_OK;
}

viv_status viv_read_tree_section(viv_rule_lines *lines, viv_rule_tree_builder *builder,
                                 viv_error *error) {
    reader r = {.builder = builder};
    viv_status status = read_tree(&r, lines, error);
    VIV_FREE_LIST(&r.nodes);
    return status;
}
