target_sources(vivace_objects PRIVATE active.c contacts.c finds.c follow.c hunt.c hunter.c known.c
  reaction.c score.c shape.c sheet.c sieve.c sieve_gpu.c sizing.c track.c variants.c)
target_sources(vivace_kernels INTERFACE sheet_kernel.c sieve_kernel.c)
vivace_cuda_image(vivace_objects viv_sieve_image sieve.cu)
