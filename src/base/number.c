#include "base/number.h"

#include <string.h>

const char *viv_count_text(viv_count count, char text[VIV_COUNT_TEXT_SIZE]) {
    viv_u128 value = (viv_u128)count.high << 64 | count.low;
    char *end = text + VIV_COUNT_TEXT_SIZE;
    char *first = end;
    *--first = '\0';
    do {
        *--first = (char)('0' + (int)(value % 10));
        value /= 10;
    } while (value != 0);
    return memmove(text, first, (size_t)(end - first));
}
