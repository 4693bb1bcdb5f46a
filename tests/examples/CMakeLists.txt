# The program must print `answer`.
function(example_test name answer)
  vivace_test(example-${name} ${name} ${ARGN})
  set_tests_properties(example-${name} PROPERTIES PASS_REGULAR_EXPRESSION "${answer}"
    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

example_test(step_pattern "Pos=250,250 Gen=1000\n.*bo.2bo.3o!"
  ${PROJECT_SOURCE_DIR}/examples/glider.rle 1000)
example_test(own_loop "Generation 16\n.*\n....OOO[.]+\n[.]+\n$")
example_test(wire "^~@==========\n.*\n========~@==\n$")
example_test(board_search "^[^\n]*\\(5, 2\\)[^\n]* 9\n[^\n]*\\(1, 5\\)[^\n]* 7\n$")

include(cuda_program)
vivace_cuda_program(warp_search ../../examples/warp_search.cu missing)
if(missing)
  skipped_test(example-warp_search "${missing}")
else()
  example_test(warp_search "^44 placements leave nothing")
endif()
