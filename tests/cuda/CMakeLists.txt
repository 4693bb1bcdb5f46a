# On the machine's own driver. It skips, and says why, where there is none.
vivace_test(engine-cuda test_engine cuda)

get_property(missing GLOBAL PROPERTY VIVACE_CUDA_MISSING)
if(missing)
  skipped_test(cuda-emulated "no cuda engine, as ${missing}")
  return()
endif()

# Sanitizers cannot follow its fibers, and it is too slow unoptimised. Guard pages stand in.
add_library(fake_cuda SHARED fake/device.c fake/launch.c fake/memory.c fake/ptx.c fake/sieve.c
  fake/soups.c fake/trials.c fake/warp.c)
target_include_directories(fake_cuda PRIVATE ..)
target_link_libraries(fake_cuda PRIVATE vivace_internals)
target_compile_options(fake_cuda PRIVATE -O2 -fno-sanitize=all)
set_source_files_properties(fake/launch.c fake/sieve.c fake/soups.c fake/trials.c PROPERTIES
  COMPILE_OPTIONS -Wno-missing-prototypes)
set(fake_directory ${CMAKE_CURRENT_BINARY_DIR}/fake-driver)
set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${fake_directory})

# Runs the test with the libcuda.so.1 in `directory`.
function(vivace_driver_test name directory)
  vivace_test(${name} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${directory})
endfunction()

set(effort 0)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT VIVACE_SANITIZE)
  set(effort 1)
endif()
vivace_driver_test(cuda-emulated ${fake_directory} test_engine cuda --effort ${effort} --required)
vivace_driver_test(cuda-emulated-states ${fake_directory} test_states cuda)

vivace_test_program(test_cuda_census census.c fixture.c)
vivace_test_program(test_cuda_faults faults.c fixture.c)
vivace_test_program(test_cuda_rules rules.c fixture.c)
vivace_test_program(test_cuda_sizes sizes.c fixture.c)
vivace_test_program(test_cuda_states states.c fixture.c)
vivace_test_program(test_cuda_peer peer.c fixture.c ${PROJECT_SOURCE_DIR}/bench/cuda_peer.c)
target_include_directories(test_cuda_peer PRIVATE ${PROJECT_SOURCE_DIR}/bench)
foreach(name census faults rules sizes states peer)
  target_link_libraries(test_cuda_${name} PRIVATE fake_cuda)
  vivace_driver_test(cuda-${name} ${fake_directory} test_cuda_${name})
endforeach()

# An empty file hides any real driver, and a library that is not CUDA's lacks every function.
set(broken ${CMAKE_CURRENT_BINARY_DIR}/broken-driver)
set(ancient ${CMAKE_CURRENT_BINARY_DIR}/ancient-driver)
file(WRITE ${broken}/libcuda.so.1 "")
file(MAKE_DIRECTORY ${ancient})
file(CREATE_LINK ${pkgcfg_lib_CMOCKA_cmocka} ${ancient}/libcuda.so.1 SYMBOLIC)
vivace_driver_test(cuda-no-driver ${broken} test_no_driver cuda "no NVIDIA driver could be loaded")
vivace_driver_test(cuda-ancient-driver ${ancient} test_no_driver cuda "too old, as it lacks cu")

file(REAL_PATH ${VIVACE_NVCC} nvcc)
cmake_path(GET nvcc PARENT_PATH nvcc_directory)
find_path(VIVACE_CUDA_HEADERS cuda.h HINTS ${nvcc_directory}/../include)
if(VIVACE_CUDA_HEADERS)
  vivace_test_program(test_cuda_declarations declarations.c)
  target_include_directories(test_cuda_declarations SYSTEM PRIVATE ${VIVACE_CUDA_HEADERS})
  vivace_test(cuda-declarations test_cuda_declarations)
else()
  skipped_test(cuda-declarations "cuda.h was not found")
endif()

vivace_test_program(write_cuda_ptx write_ptx.c)
vivace_test(cuda-ptx ${CMAKE_CURRENT_SOURCE_DIR}/assemble.sh $<TARGET_FILE:write_cuda_ptx>)
vivace_test(cuda-instructions ${PROJECT_SOURCE_DIR}/tools/count-cuda-instructions
  ${PROJECT_BINARY_DIR}/viv_cuda_image.fatbin $<TARGET_FILE:write_cuda_ptx>)
set_tests_properties(cuda-ptx cuda-instructions PROPERTIES
  ENVIRONMENT_MODIFICATION PATH=path_list_append:${nvcc_directory})
