/* Every operation, on each instruction set that this machine has and on an emulated warp. */
#include "board/forms.h"

#include <stdio.h>

#define ENTRY(cpu, suffix) [cpu] = answer_on_##suffix,
static form_function *const CPU_FORMS[VIV_CPU_COUNT] = {VIV_EACH_CPU(ENTRY)};

int main(void) {
    form forms[VIV_CPU_COUNT + 1];
    int count = 0;
    for (viv_cpu cpu = VIV_CPU_PORTABLE; cpu < VIV_CPU_COUNT; cpu++) {
        if (viv_cpu_available(cpu)) {
            forms[count++] = (form){viv_cpu_name(cpu), CPU_FORMS[cpu], 1};
        } else if (CPU_FORMS[cpu] != NULL) {
            printf("Skipped: %s, which this machine lacks\n", viv_cpu_name(cpu));
        }
    }
    forms[count++] = (form){"an emulated warp", answer_on_emulated_warp, MOST_THREADS};
    return !check_forms(forms, count, TRIALS);
}
