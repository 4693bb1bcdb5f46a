/* Every answer, one cell at a time. */
#include "board/trial.h"

#include <string.h>

#define EACH_CELL(x, y)                                                                            \
    for (int y = -32; y < 32; y++)                                                                 \
        for (int x = -32; x < 32; x++)

typedef struct cell_list {
    int count;
    struct {
        int x, y;
    } at[VIV_BOARD_SIDE * VIV_BOARD_SIDE];
} cell_list;

static bool get(const uint64_t *rows, int x, int y) {
    return rows[y & 63] >> (x & 63) & 1;
}

static void put(uint64_t *rows, int x, int y, bool alive) {
    uint64_t bit = UINT64_C(1) << (x & 63);
    rows[y & 63] = alive ? rows[y & 63] | bit : rows[y & 63] & ~bit;
}

static int neighbours(const uint64_t *rows, int x, int y) {
    int count = 0;
    for (int i = 0; i < 9; i++) {
        count += i != 4 && get(rows, x + i % 3 - 1, y + i / 3 - 1);
    }
    return count;
}

static bool is_near(const uint64_t *rows, int x, int y) {
    return get(rows, x, y) || neighbours(rows, x, y) > 0;
}

static bool lives_on(const uint64_t *rows, int x, int y) {
    int count = neighbours(rows, x, y);
    return count == 3 || (count == 2 && get(rows, x, y));
}

static void step(uint64_t *rows, const uint64_t *from, int generations) {
    memcpy(rows, from, sizeof(viv_board));
    for (int i = 0; i < generations; i++) {
        uint64_t old[VIV_BOARD_SIDE];
        memcpy(old, rows, sizeof old);
        EACH_CELL(x, y) {
            put(rows, x, y, lives_on(old, x, y));
        }
    }
}

static const cell_list *list_of(const uint64_t *rows) {
    static cell_list list;
    list.count = 0;
    EACH_CELL(x, y) {
        list.at[list.count].x = x;
        list.at[list.count].y = y;
        list.count += get(rows, x, y);
    }
    return &list;
}

static void convolve(uint64_t *sum, const uint64_t *a, const uint64_t *b) {
    const cell_list *cells = list_of(b);
    EACH_CELL(x, y) {
        for (int i = 0; i < cells->count && !get(sum, x, y); i++) {
            put(sum, x, y, get(a, x - cells->at[i].x, y - cells->at[i].y));
        }
    }
}

/* Whether the cell (x, y) of `b`, once moved, overlaps `a` or fares differently in their union. */
static bool clashes(const uint64_t *a, const uint64_t *b, int x, int y, int dx, int dy) {
    if (!is_near(a, x + dx, y + dy)) {
        return false;
    }
    uint64_t both[3] = {0};
    for (int i = 0; i < 9; i++) {
        int near_x = x + i % 3 - 1;
        int near_y = y + i / 3 - 1;
        put(both, i % 3, i / 3, get(a, near_x + dx, near_y + dy) || get(b, near_x, near_y));
    }
    return (get(a, x + dx, y + dy) && get(b, x, y)) ||
           lives_on(both, 1, 1) != (lives_on(a, x + dx, y + dy) || lives_on(b, x, y));
}

static void interactions(uint64_t *offsets, const uint64_t *a, const uint64_t *b,
                         const uint64_t *near_b) {
    const cell_list *cells = list_of(near_b);
    EACH_CELL(dx, dy) {
        for (int i = 0; i < cells->count && !get(offsets, dx, dy); i++) {
            put(offsets, dx, dy, clashes(a, b, cells->at[i].x, cells->at[i].y, dx, dy));
        }
    }
}

/* With no match, the board that was given for the offsets must stay as it was. */
static bool match(uint64_t *offsets, const uint64_t *a, const uint64_t *b, const uint64_t *known) {
    const cell_list *cells = list_of(known);
    bool any = false;
    EACH_CELL(dx, dy) {
        bool same = true;
        for (int i = 0; i < cells->count && same; i++) {
            int x = cells->at[i].x;
            int y = cells->at[i].y;
            same = get(a, x + dx, y + dy) == get(b, x, y);
        }
        put(offsets, dx, dy, same);
        any |= same;
    }
    if (!any) {
        memcpy(offsets, a, sizeof(viv_board));
    }
    return any;
}

static void answer_cell(const trial *given, uint64_t (*boards)[VIV_BOARD_SIDE], int x, int y) {
    bool a = get(given->a, x, y);
    bool b = get(given->b, x, y);
    bool in_row = (y & 63) == (given->y & 63);
    bool chosen = in_row && (x & 63) == (given->x & 63);
    put(boards[STORED], x, (y & 7) * 8 + (y & 63) / 8, a);
    put(boards[SET_ALIVE], x, y, a || chosen);
    put(boards[SET_DEAD], x, y, a && !chosen);
    put(boards[ROW_SET], x, y, in_row ? get(given->known, x, 0) : a);
    put(boards[AND], x, y, a && b);
    put(boards[OR], x, y, a || b);
    put(boards[XOR], x, y, a != b);
    put(boards[AND_NOT], x, y, a && !b);
    put(boards[NOT], x, y, !a);
    put(boards[MOVED], x + given->x % 64, y + given->y % 64, a);
    put(boards[TO_COLUMNS], y, x, a);
    put(boards[FROM_COLUMNS], y, x, b);
    put(boards[ZOI], x, y, is_near(given->a, x, y));
    for (int bit = 0; bit < 4; bit++) {
        put(boards[COUNT_1 + bit], x, y, neighbours(given->a, x, y) >> bit & 1);
    }
    put(boards[IDENTITY], x, y, a);
    put(boards[FLIP_X], -x, y, a);
    put(boards[FLIP_Y], x, -y, a);
    put(boards[ROTATE_180], -x, -y, a);
    put(boards[SWAP_XY], y, x, a);
    put(boards[ROTATE_90], -y, x, a);
    put(boards[ROTATE_270], y, -x, a);
    put(boards[SWAP_XY_FLIP], -y, -x, a);
}

static void measure(const trial *given, uint64_t *numbers) {
    const cell_list *cells = list_of(given->a);
    numbers[CELL] = numbers[EQUAL_TO_SET] = get(given->a, given->x, given->y);
    numbers[ROW] = given->a[given->y & 63];
    numbers[POPULATION] = (uint64_t)cells->count;
    numbers[IS_EMPTY] = cells->count == 0;
    numbers[EQUAL] = memcmp(given->a, given->b, sizeof given->a) == 0;
    numbers[HAS_FIRST] = cells->count > 0;
    if (cells->count == 0) {
        return;
    }
    int left = cells->at[0].x;
    int right = left;
    for (int i = 0; i < cells->count; i++) {
        put(&numbers[LIVE_ROWS], cells->at[i].y, 0, true);
        put(&numbers[LIVE_COLUMNS], cells->at[i].x, 0, true);
        left = cells->at[i].x < left ? cells->at[i].x : left;
        right = cells->at[i].x > right ? cells->at[i].x : right;
    }
    numbers[FIRST_X] = (uint64_t)cells->at[0].x;
    numbers[FIRST_Y] = numbers[TOP] = (uint64_t)cells->at[0].y;
    numbers[LEFT] = (uint64_t)left;
    numbers[WIDTH] = (uint64_t)(right - left) + 1;
    numbers[HEIGHT] = (uint64_t)(cells->at[cells->count - 1].y - cells->at[0].y) + 1;
}

void reference_answers(const trial *given, answers *expected) {
    memset(expected, 0, sizeof *expected);
    uint64_t(*boards)[VIV_BOARD_SIDE] = expected->boards;
    uint64_t *numbers = expected->numbers[0];
    uint64_t known[TARGETS][VIV_BOARD_SIDE] = {{0}};
    EACH_CELL(x, y) {
        answer_cell(given, boards, x, y);
        put(known[0], x, y, get(given->b, x, y));
        put(known[1], x, y, is_near(given->b, x, y));
        put(known[2], x, y, get(given->b, x, y) || get(given->known, x, y));
    }
    measure(given, numbers);
    step(boards[STEPPED], given->a, 1);
    step(boards[STEPPED_FIVE], given->a, 5);
    convolve(boards[CONVOLVED], given->a, given->b);
    convolve(boards[SELF_CONVOLVED], given->a, given->a);
    interactions(boards[INTERACTIONS], given->a, given->b, known[1]);
    for (int i = 0; i < TARGETS; i++) {
        numbers[HAS_LIVE + i] = match(boards[MATCH_LIVE + i], given->a, given->b, known[i]);
    }
    numbers[HAS_LIVE_SOMEWHERE] = numbers[HAS_LIVE];
}
