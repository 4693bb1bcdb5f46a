if(PKG_CONFIG_FOUND)
  pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET GLOBAL cmocka)
endif()
if(NOT CMOCKA_FOUND)
  message(STATUS "Leaving out the tests: cmocka was not found (libcmocka-dev)")
  return()
endif()

add_library(test_support STATIC support/reference.c support/support.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC vivace_static vivace_internals PkgConfig::CMOCKA)
# cmocka hands every test a state that few of them need.
target_compile_options(test_support PUBLIC -Wno-unused-parameter)

function(vivace_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
endfunction()

# A program that exits with 77 was skipped, and has printed why.
function(vivace_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 240)
  # TSan cannot see the atomics by which llvmpipe's threads share fences, so do without those.
  if(VIVACE_SANITIZE MATCHES thread)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LP_NUM_THREADS=0)
  endif()
endfunction()

set(VIVACE_TEST_EFFORT 1 CACHE STRING "The engine suite's default effort, 0 to 2")
vivace_test_program(test_engine engine/suite.c)
target_compile_definitions(test_engine PRIVATE DEFAULT_EFFORT=${VIVACE_TEST_EFFORT})
foreach(cpu IN LISTS VIVACE_CPUS)
  string(REPLACE _ - cpu ${cpu})
  vivace_test(engine-dense-${cpu} test_engine dense --cpu ${cpu})
endforeach()

vivace_test(engine-auto test_engine auto)
vivace_test_program(test_plane engine/plane.c)
vivace_test(plane test_plane)

add_executable(test_universe engine/universe.c support/support.c)
target_include_directories(test_universe PRIVATE .)
target_compile_options(test_universe PRIVATE -Wno-unused-parameter)
target_link_libraries(test_universe PRIVATE vivace_shared vivace_internals PkgConfig::CMOCKA)
vivace_test(universe test_universe)

if(NOT CMAKE_CROSSCOMPILING AND NOT VIVACE_SANITIZE)
  vivace_test(manual-example sh ${CMAKE_CURRENT_SOURCE_DIR}/manual-example ${PROJECT_SOURCE_DIR}
    ${PROJECT_BINARY_DIR})
endif()

add_subdirectory(analysis)
add_subdirectory(pattern)
add_subdirectory(format)
add_subdirectory(image)
add_subdirectory(cli)
add_subdirectory(play)
add_subdirectory(show)
add_subdirectory(sparse)
add_subdirectory(hash)
add_subdirectory(gl)
add_subdirectory(cuda)
