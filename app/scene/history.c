#include "scene/history.h"

static int place_of(const history *stack, int index) {
    return (stack->first + index) % HISTORY_LONGEST;
}

void history_push(history *stack, viv_pattern *pattern, viv_pattern *companion) {
    uint64_t bytes = viv_pattern_bytes(pattern);
    while (stack->count == HISTORY_LONGEST ||
           (stack->count > 0 && stack->bytes + bytes > stack->most_bytes)) {
        viv_pattern_free(stack->entries[stack->first].pattern);
        viv_pattern_free(stack->entries[stack->first].companion);
        stack->bytes -= stack->entries[stack->first].bytes;
        stack->first = place_of(stack, 1);
        stack->count--;
    }
    int place = place_of(stack, stack->count++);
    stack->entries[place].pattern = pattern;
    stack->entries[place].companion = companion;
    stack->entries[place].bytes = bytes;
    stack->bytes += bytes;
}

const viv_pattern *history_newest(const history *stack) {
    return stack->count > 0 ? stack->entries[place_of(stack, stack->count - 1)].pattern : NULL;
}

viv_pattern *history_pop(history *stack) {
    if (stack->count == 0) {
        return NULL;
    }
    int place = place_of(stack, --stack->count);
    stack->bytes -= stack->entries[place].bytes;
    viv_pattern_free(stack->entries[place].pattern);
    return stack->entries[place].companion;
}

void history_clear(history *stack) {
    while (stack->count > 0) {
        viv_pattern_free(history_pop(stack));
    }
}
