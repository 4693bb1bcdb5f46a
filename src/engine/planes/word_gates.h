/* What a generation does to one word of each plane, beyond the two-state rule. encoding.h has the
 * planes. This file is C, CUDA and GLSL ES 3.00 at once. It goes after a word_*.h, and needs
 * viv_neighbourhood.
 *
 * `before` is plane 0 as it was, and `cells` is what the two-state rule has made of that. */
#ifndef VIV_ENGINE_PLANES_WORD_GATES_H
#define VIV_ENGINE_PLANES_WORD_GATES_H

/* Under Generations, a word is aged by one call of viv_start_ageing, one of viv_age_bit for each
 * plane of the counter from the lowest up, and one of viv_still_occupied. */
VIV_STRUCT(viv_ageing) {
    viv_word next_active;
    viv_word dies;
    viv_word carry;
    viv_word next_bit; /* of the counter's plane that was aged last */
};

VIV_FN viv_ageing viv_start_ageing(viv_word before, viv_word cells, viv_word occupied) {
    viv_ageing ageing;
    ageing.dies = before & ~cells;
    ageing.carry = occupied & ~before;
    ageing.next_active = cells & ~ageing.carry;
    ageing.next_bit = VIV_SPLAT(0);
    return ageing;
}

/* `first` has this plane's bit of the counter of state 2, in every place. */
VIV_FN viv_ageing viv_age_bit(viv_ageing ageing, viv_word bit, viv_word first) {
    ageing.next_bit = (bit ^ ageing.carry) | (ageing.dies & first);
    ageing.carry &= bit;
    return ageing;
}

VIV_FN viv_word viv_still_occupied(viv_ageing ageing, viv_word occupied) {
    return (occupied & ~ageing.carry) | ageing.next_active;
}

/* Gives the cells with a neighbour in `block`, which is their 3x3 blocks in reading order. */
VIV_FN viv_word viv_any_neighbour(viv_neighbourhood neighbourhood, const viv_word block[9]) {
    viv_word found = block[1] | block[3] | block[5] | block[7];
    if (neighbourhood != VIV_VON_NEUMANN) {
        found |= block[0] | block[8];
    }
    return neighbourhood == VIV_MOORE ? found | block[2] | block[6] : found;
}

/* Under History, a cell in state 6 is never born, and live cells beside it die. */
VIV_FN viv_word viv_obey_boundary(viv_word before, viv_word cells, viv_word boundary,
                                  viv_word beside) {
    return cells & ~(boundary | (before & beside));
}

#endif
