#include "cuda/fixture.h"

int mend_gpu(void **state) {
    fake_fault = (fake_faults){0};
    fake_count.starts = fake_count.calls = fake_count.launches = fake_count.allocations = 0;
    fake_count.compilations = 0;
    fake_count.most_bytes = 0;
    return 0;
}

int check_gpu_is_free(void **state) {
    assert_int_equal(fake_count.bytes, 0);
    assert_int_equal(fake_count.modules, 0);
    assert_int_equal(fake_count.contexts, 0);
    assert_int_equal(fake_count.current_contexts, 0);
    return 0;
}

viv_status new_on_gpu(viv_universe **universe, viv_rule rule, viv_grid grid) {
    viv_universe_options options = {.engine = VIV_ENGINE_CUDA, .limits.memory = UINT64_MAX};
    return viv_universe_new(universe, rule, grid, &options, &test_error);
}
