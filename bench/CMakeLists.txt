add_executable(vivace-bench main.c catalysts.c census.c crawlers.c cuda_peer.c dense.c gpu.c plane.c
  process.c shows.c spawn.c growth/calls.c growth/commands.c growth/growth.c growth/player.c
  generations.c grids.c ltl.c rules.c runs.c states.c ../app/cli/timing.c)
target_include_directories(vivace-bench PRIVATE ../app)
target_link_libraries(vivace-bench PRIVATE vivace_scene m)
set_target_properties(vivace-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
vivace_cuda_image(vivace-bench bench_plain_hunt_image plain_hunt.cu)

get_target_property(definitions vivace_internals INTERFACE_COMPILE_DEFINITIONS)
if("VIV_HAVE_GL" IN_LIST definitions)
  target_sources(vivace-bench PRIVATE gl_plain.c)
endif()
add_subdirectory(board)
add_subdirectory(jobs)
