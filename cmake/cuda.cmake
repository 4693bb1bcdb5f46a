# Finds nvcc. Without it, vivace_cuda_image does nothing and VIV_HAVE_CUDA is not defined.

# Compiles a CUDA file, and embeds the result in the target as `const unsigned char symbol[]`.
function(vivace_cuda_image target symbol source)
  get_property(flags GLOBAL PROPERTY VIVACE_CUDA_FLAGS)
  if(NOT flags)
    return()
  endif()
  set(fatbin ${PROJECT_BINARY_DIR}/${symbol}.fatbin)
  add_custom_command(OUTPUT ${fatbin}
    COMMAND ${VIVACE_NVCC} -fatbin ${flags} -I${PROJECT_SOURCE_DIR}/include
      -I${PROJECT_SOURCE_DIR}/src -MD -MF ${fatbin}.d -o ${fatbin}
      ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source} DEPFILE ${fatbin}.d COMMENT "Compiling ${source}" VERBATIM)
  add_custom_target(${symbol} DEPENDS ${fatbin})
  add_dependencies(${target} ${symbol})
  set(holder ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/cuda_image.c.in ${holder} @ONLY)
  target_sources(${target} PRIVATE ${holder})
  set_source_files_properties(${holder} TARGET_DIRECTORY ${target} PROPERTIES
    OBJECT_DEPENDS ${fatbin})
endfunction()

# The tests read VIVACE_CUDA_MISSING to say why they skip.
macro(leave_out_cuda reason)
  message(STATUS "Leaving out CUDA: ${reason}")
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

set_property(GLOBAL PROPERTY VIVACE_CUDA_FLAGS ${flags})
target_compile_definitions(vivace_internals INTERFACE VIV_HAVE_CUDA
  VIV_CUDA_TOOLKIT=${toolkit} VIV_CUDA_CAPABILITY=${oldest})
