/* Any text is a rule that survives its canonical spelling, or is refused with a message. */
#include "fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    viv_rule rules[2];
    viv_grid grids[2];
    viv_error error = {0};
    char canonical[VIV_RULE_TEXT_SIZE];
    if (viv_rule_parse(text, &rules[0], &grids[0], &error) == VIV_OK) {
        viv_rule_text(rules[0], grids[0], canonical);
        require(viv_rule_parse(canonical, &rules[1], &grids[1], &error) == VIV_OK, error.message);
        require(viv_rule_equal(rules[0], rules[1]) && viv_grid_equal(grids[0], grids[1]),
                canonical);
        bool table[VIV_RULE_BLOCKS];
        for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
            table[block] = viv_rule_next_state(rules[0], block);
        }
        viv_rule remade = viv_rule_from_table(table);
        for (unsigned block = 0; block < VIV_RULE_BLOCKS; block++) {
            require(viv_rule_next_state(remade, block) == table[block], "a table makes its rule");
        }
    } else {
        require(error.message[0] != '\0', "a refusal has a message");
    }
    if (viv_grid_parse(text, &grids[0], NULL) == VIV_OK) {
        require(!viv_rect_is_empty(viv_grid_area(grids[0])), "a grid has cells");
    }
    free(text);
    return 0;
}
