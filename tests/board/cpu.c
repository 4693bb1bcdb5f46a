/* Compiled once for each instruction set. */
#include "board/forms.h"
#include "board/host_form.h"

void VIV_FOR_THIS_CPU(answer_on)(trial *given, answers *found) {
    answer_on_host(given, found);
}
