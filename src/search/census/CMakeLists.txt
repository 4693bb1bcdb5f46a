target_sources(vivace_objects PRIVATE census.c constellation.c tally.c
  ../settle.c ../settle_field.c ../settle_flight.c ../settle_memo.c ../settle_table.c)
target_sources(vivace_kernels INTERFACE ../settle_kernel.c)
