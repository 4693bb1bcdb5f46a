# On the machine's own driver. It skips, and says why, where there is none.
vivace_test(engine-cuda test_engine cuda)

get_property(missing GLOBAL PROPERTY VIVACE_CUDA_MISSING)
if(missing)
  vivace_test(cuda-emulated sh -c "echo 'Skipped: no cuda engine, as ${missing}' && exit 77")
  return()
endif()

# Sanitizers cannot follow its fibers, and it is too slow unoptimised. Guard pages stand in.
add_library(fake_cuda SHARED fake/device.c fake/launch.c fake/memory.c fake/warp.c)
target_include_directories(fake_cuda PRIVATE ..)
target_link_libraries(fake_cuda PRIVATE vivace_internals)
target_compile_options(fake_cuda PRIVATE -O2 -fno-sanitize=all)
set_source_files_properties(fake/launch.c PROPERTIES COMPILE_OPTIONS -Wno-missing-prototypes)
set(fake_directory ${CMAKE_CURRENT_BINARY_DIR}/fake-driver)
set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${fake_directory})

# Runs the test with the libcuda.so.1 in `directory`.
function(vivace_driver_test name directory)
  vivace_test(${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${directory})
endfunction()

vivace_driver_test(cuda-emulated ${fake_directory} test_engine cuda --effort 0 --required)
