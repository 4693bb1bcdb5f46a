# Opening the driver needs no toolkit, so the benchmarks' peer can always use it.
target_sources(vivace_objects PRIVATE ${PROJECT_SOURCE_DIR}/src/gpu/cuda.c)

include(cuda)
get_property(missing GLOBAL PROPERTY VIVACE_CUDA_MISSING)
if(NOT missing)
  target_sources(vivace_objects PRIVATE lattice.c cuda.c ptx.c transfer.c)
  vivace_cuda_image(vivace_objects viv_cuda_image kernels/kernels.cu)
  foreach(rows 8 4)
    vivace_cuda_image(vivace_objects viv_cuda_rule_pass_${rows} kernels/rule_pass.cu
      PTX DEFINE ROWS=${rows})
  endforeach()
  vivace_cuda_image(vivace_objects viv_cuda_generations_pass kernels/rule_pass.cu
    PTX DEFINE GENERATIONS)
  vivace_cuda_image(vivace_objects viv_cuda_history_pass kernels/rule_pass.cu PTX DEFINE HISTORY)
endif()
