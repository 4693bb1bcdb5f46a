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
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

vivace_test_program(test_engine engine/suite.c)
foreach(cpu IN LISTS VIVACE_CPUS)
  string(REPLACE _ - cpu ${cpu})
  vivace_test(engine-dense-${cpu} test_engine dense --cpu ${cpu})
endforeach()

add_subdirectory(gl)
add_subdirectory(cuda)
