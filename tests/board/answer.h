/* Runs a trial on one form. Define OP(name), BOARD and FN first; the result is OP(answer). */

FN void OP(answer_numbers)(const trial *given, const BOARD *a, const BOARD *b, uint64_t *numbers) {
    numbers[CELL] = OP(get)(a, given->x, given->y);
    numbers[ROW] = OP(row)(a, given->y);
    numbers[POPULATION] = (uint64_t)OP(population)(a);
    numbers[HASH] = OP(hash)(a);
    numbers[IS_EMPTY] = OP(is_empty)(a);
    numbers[EQUAL] = OP(equal)(a, b);
    BOARD set = *a;
    OP(set)(&set, given->x, given->y, true);
    numbers[EQUAL_TO_SET] = OP(equal)(a, &set);
    numbers[LIVE_ROWS] = OP(live_rows)(a);
    numbers[LIVE_COLUMNS] = OP(live_columns)(a);
    int x = 0;
    int y = 0;
    numbers[HAS_FIRST] = OP(first_cell)(a, &x, &y);
    numbers[FIRST_X] = (uint64_t)x;
    numbers[FIRST_Y] = (uint64_t)y;
    viv_rect bounds = OP(bounds)(a);
    numbers[LEFT] = (uint64_t)bounds.x;
    numbers[TOP] = (uint64_t)bounds.y;
    numbers[WIDTH] = (uint64_t)bounds.width;
    numbers[HEIGHT] = (uint64_t)bounds.height;
    numbers[HAS_LIVE_SOMEWHERE] = OP(match)(a, &given->targets[0], NULL);
}

FN void OP(step_five)(BOARD *board) {
    for (int i = 0; i < 5; i++) {
        OP(step)(board);
    }
}

/* `call` changes `board`, which starts as a copy of `a`. */
#define ANSWER(index, call)                                                                        \
    do {                                                                                           \
        BOARD board = a;                                                                           \
        call;                                                                                      \
        OP(to_rows)(&board, found->boards[index]);                                                 \
    } while (0)

FN void OP(answer)(const trial *given, answers *found, int thread) {
    BOARD a;
    BOARD b;
    OP(from_rows)(&a, given->a);
    OP(from_rows)(&b, given->b);
    OP(answer_numbers)(given, &a, &b, found->numbers[thread]);

    ANSWER(CLEARED, OP(clear)(&board));
    ANSWER(SET_ALIVE, OP(set)(&board, given->x, given->y, true));
    ANSWER(SET_DEAD, OP(set)(&board, given->x, given->y, false));
    ANSWER(ROW_SET, OP(set_row)(&board, given->y, given->known[0]));
    ANSWER(AND, OP(and)(&board, &b));
    ANSWER(OR, OP(or)(&board, &b));
    ANSWER(XOR, OP(xor)(&board, &b));
    ANSWER(AND_NOT, OP(and_not)(&board, &b));
    ANSWER(NOT, OP(not )(&board));
    ANSWER(MOVED, OP(move)(&board, given->x, given->y));
    OP(to_columns)(&a, found->boards[TO_COLUMNS]);
    ANSWER(FROM_COLUMNS, OP(from_columns)(&board, given->b));
    ANSWER(STEPPED, OP(step)(&board));
    ANSWER(STEPPED_FIVE, OP(step_five)(&board));
    ANSWER(ZOI, OP(zoi)(&board));
    ANSWER(CONVOLVED, OP(convolve)(&board, &b));
    ANSWER(SELF_CONVOLVED, OP(convolve)(&board, &board));
    ANSWER(INTERACTIONS, OP(interactions)(&board, &b, &board));

    BOARD counts[4];
    OP(neighbours)(&a, counts);
    for (int bit = 0; bit < 4; bit++) {
        OP(to_rows)(&counts[bit], found->boards[COUNT_1 + bit]);
    }
    for (int i = 0; i < TARGETS; i++) {
        uint64_t *has = &found->numbers[thread][HAS_LIVE + i];
        ANSWER(MATCH_LIVE + i, *has = OP(match)(&board, &given->targets[i], &board));
    }
    for (int i = 0; i < VIV_SYMMETRY_COUNT; i++) {
        ANSWER(IDENTITY + i, OP(transform)(&board, (viv_symmetry)i));
    }
}

#undef ANSWER
#undef OP
#undef BOARD
#undef FN
