# Finds a compiler for the kernels: NVRTC if VIVACE_NVRTC is set, and else nvcc. Without one,
# vivace_cuda_image does nothing and VIV_HAVE_CUDA is not defined.
set(VIVACE_NVRTC "" CACHE PATH "A folder from tools/install-nvrtc, to compile the kernels with")

# Each runs on the later GPUs of its major version. The oldest is also kept as PTX, for the rest.
set(architectures 75 80 90 100 120)
list(GET architectures 0 oldest)
if(VIVACE_SANITIZE) # Sanitizers see nothing of a GPU, and each architecture takes seconds.
  set(architectures ${oldest})
endif()
set_property(GLOBAL PROPERTY VIVACE_CUDA_ARCHITECTURES ${architectures})

# Compiles a CUDA file, and embeds the result in the target as `const unsigned char symbol[]`, with
# a zero after it. That is a fatbin, or with PTX the text for the oldest architecture, which is not
# assembled. DEFINE takes macros, as NAME=VALUE.
function(vivace_cuda_image target symbol source)
  cmake_parse_arguments(PARSE_ARGV 3 given PTX "" DEFINE)
  list(TRANSFORM given_DEFINE PREPEND -D)
  get_property(missing GLOBAL PROPERTY VIVACE_CUDA_MISSING)
  if(missing)
    return()
  endif()
  get_property(architectures GLOBAL PROPERTY VIVACE_CUDA_ARCHITECTURES)
  get_property(flags GLOBAL PROPERTY VIVACE_NVCC_FLAGS)
  set(format fatbin)
  if(given_PTX)
    set(format ptx)
    list(GET architectures 0 architectures)
    list(FILTER flags EXCLUDE REGEX "code=sm_")
  endif()
  set(image ${PROJECT_BINARY_DIR}/${symbol}.${format})
  set(input -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src ${given_DEFINE}
    ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  if(VIVACE_NVRTC)
    set(compiler ${PROJECT_SOURCE_DIR}/tools/compile_kernels.py)
    list(PREPEND input -I${PROJECT_SOURCE_DIR}/cmake/nvrtc)
    # NVRTC does not list the headers that it reads, so the C compiler does.
    set(commands
      COMMAND ${CMAKE_C_COMPILER} -x c -D__CUDACC__ -MM -MT ${image} -MF ${image}.d ${input}
      COMMAND python3 ${compiler} ${input} -o ${image} --nvrtc ${VIVACE_NVRTC}
        --architectures ${architectures})
  else()
    set(compiler ${VIVACE_NVCC})
    set(commands COMMAND ${compiler} -${format} ${flags} -MD -MF ${image}.d -o ${image} ${input})
  endif()
  add_custom_command(OUTPUT ${image} ${commands}
    DEPENDS ${source} ${compiler} DEPFILE ${image}.d COMMENT "Compiling ${source}" VERBATIM)
  add_custom_target(${symbol} DEPENDS ${image})
  add_dependencies(${target} ${symbol})
  set(holder ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/cuda_image.c.in ${holder} @ONLY)
  target_sources(${target} PRIVATE ${holder})
  set_source_files_properties(${holder} TARGET_DIRECTORY ${target} PROPERTIES
    OBJECT_DEPENDS ${image})
endfunction()

# Sets `toolkit` to nvcc's major version, or `missing` to why there is no nvcc that works.
function(find_nvcc)
  if(CMAKE_CROSSCOMPILING)
    set(missing "this is a cross build" PARENT_SCOPE)
    return()
  endif()
  # Called as a plain program, since enable_language(CUDA) wants a toolkit's whole layout.
  find_program(VIVACE_NVCC nvcc PATHS /usr/local/cuda/bin DOC "NVIDIA's CUDA compiler")
  if(NOT VIVACE_NVCC)
    set(missing "nvcc was not found" PARENT_SCOPE)
    return()
  endif()
  file(TOUCH ${CMAKE_CURRENT_BINARY_DIR}/empty.cu)
  execute_process(COMMAND ${VIVACE_NVCC} -cubin -arch=sm_${oldest} empty.cu
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${VIVACE_NVCC} --version OUTPUT_VARIABLE version ERROR_QUIET)
  if(failed OR NOT version MATCHES "release ([0-9]+)")
    set(missing "${VIVACE_NVCC} cannot compile an empty file (it needs a g++ that it supports)"
      PARENT_SCOPE)
    return()
  endif()
  set(toolkit ${CMAKE_MATCH_1} PARENT_SCOPE)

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
  set_property(GLOBAL PROPERTY VIVACE_NVCC_FLAGS ${flags})
endfunction()

# The tests read these two properties to say why they skip.
set(missing "")
find_nvcc()
set_property(GLOBAL PROPERTY VIVACE_NVCC_MISSING "${missing}")
if(VIVACE_NVRTC)
  set(toolkit 12) # as tools/compile_kernels.py loads libnvrtc.so.12
elseif(missing)
  message(STATUS "Leaving out CUDA: ${missing}")
  set_property(GLOBAL PROPERTY VIVACE_CUDA_MISSING "${missing}")
  return()
endif()
target_compile_definitions(vivace_internals INTERFACE VIV_HAVE_CUDA
  VIV_CUDA_TOOLKIT=${toolkit} VIV_CUDA_CAPABILITY=${oldest})
