/* Any text is a rule table whose tree is sound and that survives being saved with a pattern, or is
 * refused with a message. */
#include "fuzz.h"

#include "rule/table/rule_file.h"

static void check_walk(const viv_rule_tree *tree, const uint8_t *bytes) {
    uint32_t at = tree->root;
    for (uint32_t level = 0; level < tree->depth; level++) {
        require(at + tree->states <= tree->entry_count, "a node lies within the tree");
        at = tree->entries[at + bytes[level] % tree->states];
    }
    require(at < tree->states, "a next state is a state");
}

static void check_saving(viv_rule rule, viv_format format) {
    viv_pattern *patterns[3] = {0};
    viv_error error;
    char *text = NULL;
    size_t length = 0;
    require(viv_read_text(&patterns[0], "2o$o!", 5, NULL, NULL, &error) == VIV_OK &&
                viv_pattern_on_grid(&patterns[1], patterns[0], rule, (viv_grid){0}, &error) ==
                    VIV_OK &&
                viv_write_text(patterns[1], &(viv_write_options){.format = format}, &text, &length,
                               &error) == VIV_OK &&
                viv_read_text(&patterns[2], text, length, NULL, NULL, &error) == VIV_OK,
            error.message);
    const viv_rule_tree *before = viv_rule_tree_of(&rule);
    const viv_rule_tree *after = viv_rule_tree_of(&viv_pattern_header(patterns[2])->rule);
    require(after != NULL && after->entry_count == before->entry_count &&
                memcmp(after->entries, before->entries, after->entry_count * sizeof(uint32_t)) == 0,
            "a saved table has the same tree");
    free(text);
    for (int i = 0; i < 3; i++) {
        viv_pattern_free(patterns[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    viv_rule rule;
    viv_error error = {0};
    bool has_rule = false;
    viv_rule_file file = {"Fuzzed", {(const char *)data, (const char *)data + size}};
    if (viv_rule_of_file(&file, &rule, &has_rule, &error) != VIV_OK) {
        require(error.message[0] != '\0', "a refusal has a message");
    } else if (has_rule) {
        for (size_t i = 0; i + VIV_BLOCK_CELLS <= size; i++) {
            check_walk(viv_rule_tree_of(&rule), data + i);
        }
        check_saving(rule, size % 2 == 0 ? VIV_FORMAT_RLE : VIV_FORMAT_MACROCELL);
    }
    return 0;
}
