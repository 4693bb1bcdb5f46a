/* Runs the tests with a GL context current, or skips them. */
#include "show/driver.h"

#include "shell/offscreen.h"

static viv_status run_all(void *failures, viv_error *error) {
    *(int *)failures = run_listed_tests(NULL, NULL);
    return VIV_OK;
}

int main(void) {
    int failures = EXIT_SKIPPED;
    offscreen_run(run_all, &failures, &test_error);
    if (failures == EXIT_SKIPPED) {
        print_message("Skipped: %s\n", test_error.message);
    }
    return failures;
}
