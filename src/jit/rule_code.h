/* A rule's code is the circuits and loops that a universe's engines have asked for. They are made
 * once, shared by all of those engines, and improved while the run goes on. */
#ifndef VIV_JIT_RULE_CODE_H
#define VIV_JIT_RULE_CODE_H

#include "jit/loop.h"

typedef struct viv_rule_code viv_rule_code;

/* The instruction set is not VIV_CPU_AUTO. This makes no circuit yet. */
viv_status viv_rule_code_new(viv_rule_code **code, viv_cpu cpu, viv_error *error);
void viv_rule_code_free(viv_rule_code *code);

/* Gives the loops for even and odd generations. They stay where they are until the code is freed.
 * If `turned`, north and west have changed places in the caller's words. */
viv_status viv_rule_code_loops(viv_rule_code *code, const viv_truth truths[2], viv_loop_form form,
                               bool turned, const viv_loop *loops[2], viv_error *error);
/* Tells of so many nanoseconds of stepping. Once that pays for a better circuit, this replaces the
 * loops, so none of them may be running. */
void viv_rule_code_note_work(viv_rule_code *code, uint64_t work);

#endif
