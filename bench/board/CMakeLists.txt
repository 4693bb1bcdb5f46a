target_sources(vivace-bench PRIVATE board.c)
foreach(cpu IN LISTS VIVACE_CPUS)
  add_library(bench_board_${cpu} OBJECT loops.c)
  target_compile_options(bench_board_${cpu} PRIVATE
    $<TARGET_PROPERTY:vivace_${cpu},COMPILE_OPTIONS>)
  target_link_libraries(bench_board_${cpu} PRIVATE vivace_internals)
  target_link_libraries(vivace-bench PRIVATE bench_board_${cpu})
endforeach()
