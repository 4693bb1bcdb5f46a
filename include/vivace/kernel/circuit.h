/* B3/S23 as logic gates, on words that hold one cell in each bit.
 *
 * Include one word_*.h first. It gives viv_word with ^ & | ~, VIV_FN, VIV_STRUCT and VIV_SPLAT, and
 * VIV_GATE3 where one instruction computes any function of three words. VIV_GATE1, a function of
 * one word from a run-time table, is optional too. This file is C, CUDA and GLSL ES 3.00 at once.
 *
 * A cell's 3x3 block is three lines of three cells, either rows or columns. Each line's sum serves
 * three cells. Two cells side by side share two of their lines, so those are added once:
 *
 *     s0 s1 s2 s3      sums of four lines
 *     pair = viv_life_pair(s1, s2)
 *     viv_life_next(pair, s0, cell on line 1) and viv_life_next(pair, s3, cell on line 2)
 *
 * B3/S23 so takes 7.5 three-input gates a word, or 16 two-input ones. Tables are in vpternlog's
 * order, with the first argument highest. vpternlog overwrites that argument, so it is a word that
 * is not needed again wherever there is one. */
#ifndef VIVACE_KERNEL_CIRCUIT_H
#define VIVACE_KERNEL_CIRCUIT_H

/* `mask ? one : zero` in each bit. */
VIV_FN viv_word viv_select(viv_word mask, viv_word one, viv_word zero) {
#ifdef VIV_GATE3
    return VIV_GATE3(mask, one, zero, 0xca);
#else
    return zero ^ (mask & (one ^ zero));
#endif
}

/* Calls that share `a` and `b` share their xor. VIV_SPLIT_XOR is for processors that run more
 * two-input gates a cycle than three-input ones. */
VIV_FN viv_word viv_parity(viv_word outer, viv_word a, viv_word b) {
#if defined(VIV_SPLIT_XOR)
    return VIV_SPLIT_XOR(outer, VIV_SPLIT_XOR(a, b));
#elif defined(VIV_GATE3)
    return VIV_GATE3(outer, a, b, 0x96);
#else
    return outer ^ (a ^ b);
#endif
}

/* 0 to 3. */
VIV_STRUCT(viv_sum) {
    viv_word ones;
    viv_word twos;
};

/* Neighbouring lines overlap in two cells: pass those as `a` and `b`. */
VIV_FN viv_sum viv_add3(viv_word outer, viv_word a, viv_word b) {
    viv_sum sum;
    sum.ones = viv_parity(outer, a, b);
#if defined(VIV_SPLIT_XOR)
    sum.twos = VIV_GATE3(outer, VIV_SPLIT_XOR(a, b), b, 0xe2);
#elif defined(VIV_GATE3)
    sum.twos = VIV_GATE3(outer, a, b, 0xe8);
#else
    sum.twos = (a & b) | (outer & (a ^ b));
#endif
    return sum;
}

VIV_STRUCT(viv_two_sums) {
    viv_sum first;
    viv_sum second;
};

/* first + a + b, and a + b + last. */
VIV_FN viv_two_sums viv_add3_twice(viv_word first, viv_word a, viv_word b, viv_word last) {
    viv_two_sums sums;
#ifdef VIV_SPLIT_XOR
    sums.second.ones = viv_parity(last, a, b);
    sums.first = viv_add3(first, a, b);
    sums.second.twos = viv_select(VIV_SPLIT_XOR(a, b), last, b);
#else
    sums.first = viv_add3(first, a, b);
    sums.second = viv_add3(last, a, b);
#endif
    return sums;
}

VIV_STRUCT(viv_two_words) {
    viv_word first;
    viv_word second;
};

#ifdef VIV_GATE3

/* B3/S23 in three-input gates, found by a SAT solver; the wires have no simple meaning. */
VIV_STRUCT(viv_life_shared) {
    viv_word ones_a;
    viv_word ones_b;
    viv_word p;
    viv_word q;
    viv_word r;
};

VIV_FN viv_life_shared viv_life_pair(viv_sum a, viv_sum b) {
    viv_life_shared pair;
    pair.ones_a = a.ones;
    pair.ones_b = b.ones;
    pair.p = VIV_GATE3(a.twos, b.ones, b.twos, 0xb2);
    pair.q = VIV_GATE3(a.twos, b.twos, pair.p, 0xd4);
    pair.r = VIV_GATE3(a.ones, b.ones, pair.p, 0xe8);
    return pair;
}

VIV_FN viv_word viv_life_finish(viv_life_shared pair, viv_sum outer, viv_word cell, viv_word odd,
                                viv_word carried) {
    viv_word three_or_four = VIV_GATE3(carried, pair.q, outer.twos, 0x16);
    return VIV_GATE3(three_or_four, cell, odd, 0xe0);
}

VIV_FN viv_word viv_life_next(viv_life_shared pair, viv_sum outer, viv_word cell) {
    viv_word odd = viv_parity(outer.ones, pair.ones_a, pair.ones_b);
    return viv_life_finish(pair, outer, cell, odd, VIV_GATE3(outer.ones, pair.p, pair.r, 0xe8));
}

/* Both cells of a pair, in the order that needs the fewest register copies. */
VIV_FN viv_two_words viv_life_two(viv_sum s0, viv_sum s1, viv_sum s2, viv_sum s3, viv_word first,
                                  viv_word second) {
    viv_two_words next;
    viv_word first_odd = viv_parity(s0.ones, s1.ones, s2.ones);
    viv_word second_odd = viv_parity(s3.ones, s1.ones, s2.ones);
    viv_life_shared pair = viv_life_pair(s1, s2);
    viv_word first_carried = VIV_GATE3(s0.ones, pair.p, pair.r, 0xe8);
    viv_word second_carried = VIV_GATE3(pair.p, pair.r, s3.ones, 0xe8);
    next.first = viv_life_finish(pair, s0, first, first_odd, first_carried);
    next.second = viv_life_finish(pair, s3, second, second_odd, second_carried);
    return next;
}

#else

/* B3/S23 in two-input gates. A block holds 3 or 4 cells when its half, rounded up, is 2. */
VIV_STRUCT(viv_life_shared) {
    viv_word ones;
    viv_word half_is_odd;
    viv_word half_is_one_or_two;
};

VIV_FN viv_life_shared viv_life_pair(viv_sum a, viv_sum b) {
    viv_life_shared pair;
    viv_word carry = a.ones & b.ones;
    viv_word twos = a.twos ^ b.twos;
    pair.ones = a.ones ^ b.ones;
    pair.half_is_odd = twos ^ carry;
    pair.half_is_one_or_two = twos | (a.twos ^ carry);
    return pair;
}

VIV_FN viv_word viv_life_next(viv_life_shared pair, viv_sum outer, viv_word cell) {
    viv_word twos_are_odd = pair.half_is_odd ^ outer.twos;
    viv_word half_is_odd = twos_are_odd ^ (pair.ones | outer.ones);
    viv_word not_zero_or_four = pair.half_is_one_or_two ^ (outer.twos & twos_are_odd);
    return (not_zero_or_four & ~half_is_odd) & (cell | (pair.ones ^ outer.ones));
}

VIV_FN viv_two_words viv_life_two(viv_sum s0, viv_sum s1, viv_sum s2, viv_sum s3, viv_word first,
                                  viv_word second) {
    viv_two_words next;
    viv_life_shared pair = viv_life_pair(s1, s2);
    next.first = viv_life_next(pair, s0, first);
    next.second = viv_life_next(pair, s3, second);
    return next;
}

#endif

/* These count the block in binary. */
VIV_STRUCT(viv_pair_total) {
    viv_word ones;
    viv_word twos;
    viv_word fours;
};

/* ones + 2 twos + 4 four_a + 4 four_b */
VIV_STRUCT(viv_total) {
    viv_word ones;
    viv_word twos;
    viv_word four_a;
    viv_word four_b;
};

VIV_FN viv_pair_total viv_add_pair(viv_sum a, viv_sum b) {
    viv_pair_total pair;
    viv_sum upper = viv_add3(a.ones & b.ones, a.twos, b.twos);
    pair.ones = a.ones ^ b.ones;
    pair.twos = upper.ones;
    pair.fours = upper.twos;
    return pair;
}

VIV_FN viv_total viv_add_block(viv_pair_total pair, viv_sum outer) {
    viv_total total;
    viv_sum upper = viv_add3(pair.ones & outer.ones, pair.twos, outer.twos);
    total.ones = pair.ones ^ outer.ones;
    total.twos = upper.ones;
    total.four_a = upper.twos;
    total.four_b = pair.fours;
    return total;
}

/* Bits 1 and 0 of `table`, chosen by `c`; then four bits by `b` and `c`; then all eight. With a
 * constant table this folds to a few gates. */
VIV_FN viv_word viv_lookup1(int table, viv_word c) {
#ifdef VIV_GATE1
    return VIV_GATE1(c, table);
#else
    return VIV_SPLAT(table & 1) ^ (c & VIV_SPLAT((table ^ (table >> 1)) & 1));
#endif
}

VIV_FN viv_word viv_lookup2(int table, viv_word b, viv_word c) {
    return viv_lookup1(table, c) ^ (b & viv_lookup1(table ^ (table >> 2), c));
}

VIV_FN viv_word viv_lookup3(int table, viv_word a, viv_word b, viv_word c) {
    return viv_lookup2(table, b, c) ^ (a & viv_lookup2(table ^ (table >> 4), b, c));
}

#endif
