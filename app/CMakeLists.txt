if(PKG_CONFIG_FOUND)
  pkg_check_modules(CLI_LIBRARIES QUIET IMPORTED_TARGET GLOBAL popt jansson)
endif()
if(NOT CLI_LIBRARIES_FOUND)
  message(STATUS "Leaving out the vivace program: popt or jansson was not found "
    "(libpopt-dev, libjansson-dev)")
  return()
endif()

add_executable(vivace
  cli/describe.c cli/input.c cli/main.c cli/options.c cli/output.c cli/progress.c cli/report.c cli/rescue.c
  cli/timing.c
  cli/bench.c cli/convert.c cli/doctor.c cli/info.c cli/run.c)
target_include_directories(vivace PRIVATE .)
target_link_libraries(vivace PRIVATE vivace_static PkgConfig::CLI_LIBRARIES)
set_target_properties(vivace PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
