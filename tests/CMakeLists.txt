if(PKG_CONFIG_FOUND)
  pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET GLOBAL cmocka)
endif()
if(NOT CMOCKA_FOUND)
  message(STATUS "Leaving out the tests: cmocka was not found (libcmocka-dev)")
  return()
endif()

add_library(test_support STATIC support/checked.c support/checked_states.c support/device.c
  support/main.c support/reference.c support/reference_states.c support/support.c support/twins.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC vivace_static vivace_internals PkgConfig::CMOCKA)
# cmocka hands every test a state that few of them need.
target_compile_options(test_support PUBLIC -Wno-unused-parameter)

function(vivace_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
endfunction()

# A program that exits with 77 was skipped, and has printed why. Its label is its folder.
function(vivace_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 400 LABELS ${folder})
  # TSan cannot see the atomics by which llvmpipe's threads share fences, so do without those.
  if(VIVACE_SANITIZE MATCHES thread)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LP_NUM_THREADS=0)
  endif()
endfunction()

function(skipped_test name reason)
  vivace_test(${name} sh -c "echo 'Skipped: ${reason}' && exit 77")
endfunction()

set(VIVACE_TEST_EFFORT 1 CACHE STRING "The engine suite's default effort, 0 to 2")

if(NOT CMAKE_CROSSCOMPILING AND NOT VIVACE_SANITIZE)
  vivace_test(manual-example sh ${CMAKE_CURRENT_SOURCE_DIR}/manual-example ${PROJECT_SOURCE_DIR}
    ${PROJECT_BINARY_DIR} tutorials/programmer 633)
  vivace_test(includes sh ${CMAKE_CURRENT_SOURCE_DIR}/includes ${PROJECT_SOURCE_DIR})
endif()

foreach(folder circuit jit engine analysis pattern format image cli play show sparse hash gl cuda board census
    crawlers catalysts jobs examples install docs)
  add_subdirectory(${folder})
endforeach()
