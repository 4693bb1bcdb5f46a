# Opening the driver needs no toolkit, so the benchmarks' peer can always use it.
target_sources(vivace_objects PRIVATE ${PROJECT_SOURCE_DIR}/src/gpu/cuda.c)

# The tests read VIVACE_CUDA_MISSING to say why they skip.
macro(leave_out_cuda reason)
  message(STATUS "Leaving out the cuda engine: ${reason}")
  set_property(GLOBAL PROPERTY VIVACE_CUDA_MISSING "${reason}")
endmacro()

if(CMAKE_CROSSCOMPILING)
  leave_out_cuda("this is a cross build")
  return()
endif()
# Called as a plain program, since enable_language(CUDA) wants a toolkit's whole layout.
find_program(VIVACE_NVCC nvcc PATHS /usr/local/cuda/bin DOC "NVIDIA's CUDA compiler")
if(NOT VIVACE_NVCC)
  leave_out_cuda("nvcc was not found")
  return()
endif()

# Each runs on the later GPUs of its major version. The oldest is also kept as PTX, for the rest.
set(architectures 75 80 90 100 120)
list(GET architectures 0 oldest)

file(TOUCH ${CMAKE_CURRENT_BINARY_DIR}/empty.cu)
execute_process(COMMAND ${VIVACE_NVCC} -cubin -arch=sm_${oldest} empty.cu
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
execute_process(COMMAND ${VIVACE_NVCC} --version OUTPUT_VARIABLE version ERROR_QUIET)
if(failed OR NOT version MATCHES "release ([0-9]+)")
  leave_out_cuda("${VIVACE_NVCC} cannot compile an empty file (it needs a g++ that it supports)")
  return()
endif()
set(toolkit ${CMAKE_MATCH_1})

set(flags -gencode=arch=compute_${oldest},code=compute_${oldest})
execute_process(COMMAND ${VIVACE_NVCC} --list-gpu-code OUTPUT_VARIABLE known ERROR_QUIET)
foreach(architecture IN LISTS architectures)
  if(known MATCHES "sm_${architecture}\n")
    list(APPEND flags -gencode=arch=compute_${architecture},code=sm_${architecture})
  endif()
endforeach()
if(VIVACE_WERROR)
  list(APPEND flags -Werror=all-warnings)
endif()

set(fatbin ${PROJECT_BINARY_DIR}/kernels.fatbin)
set(shared ${PROJECT_SOURCE_DIR}/include/vivace/kernel)
add_custom_command(OUTPUT ${fatbin}
  COMMAND ${VIVACE_NVCC} -fatbin ${flags} -I${PROJECT_SOURCE_DIR}/include
    -I${PROJECT_SOURCE_DIR}/src -o ${fatbin} ${CMAKE_CURRENT_SOURCE_DIR}/kernels/kernels.cu
  DEPENDS layout.h kernels/kernels.cu kernels/border.h kernels/cells.h kernels/measure.h
    kernels/pass.h kernels/window.h ${shared}/circuit.h ${shared}/tables.h ${shared}/word_cuda.h
  COMMENT "Compiling the CUDA kernels" VERBATIM)
add_custom_target(vivace_cuda_kernels DEPENDS ${fatbin})
add_dependencies(vivace_objects vivace_cuda_kernels)

target_sources(vivace_objects PRIVATE board.c cuda.c image.c transfer.c)
target_compile_definitions(vivace_objects PRIVATE VIV_HAVE_CUDA)
set_source_files_properties(cuda.c TARGET_DIRECTORY vivace_objects PROPERTIES
  COMPILE_DEFINITIONS "VIV_CUDA_TOOLKIT=${toolkit};VIV_CUDA_CAPABILITY=${oldest}")
set_source_files_properties(image.c TARGET_DIRECTORY vivace_objects PROPERTIES
  COMPILE_DEFINITIONS VIV_CUDA_FATBIN="${fatbin}" OBJECT_DEPENDS ${fatbin})
