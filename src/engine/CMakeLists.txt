target_sources(vivace_objects PRIVATE
  backend.c bands.c choose.c create.c gpu_planes.c gpu_source.c pixels.c shade.c snapshot.c
  states.c step.c universe.c write.c
  auto/auto.c auto/bounded.c auto/cycle.c auto/judge.c auto/moves.c auto/progress.c auto/step.c
  auto/survey.c auto/whole.c
  bytes/auto.c bytes/convert.c bytes/hash.c bytes/hash_cells.c bytes/history.c bytes/leaves.c
  bytes/nodes.c bytes/stepper.c bytes/tile_cells.c bytes/tiles.c bytes/transition.c
  dense/dense.c dense/lattice.c dense/layout.c
  hash/arena.c hash/collector.c hash/descent.c hash/edit.c hash/frame.c hash/hash.c hash/heading.c
  hash/index.c hash/read.c hash/square.c hash/step.c hash/streams.c hash/summary.c hash/workers.c
  joined/edges.c joined/endless.c joined/joined.c joined/margin.c
  planes/encoding.c planes/transfer.c
  sparse/cells.c sparse/map.c sparse/measure.c sparse/patterns.c sparse/rounds.c
  sparse/shade.c sparse/skip.c sparse/sparse.c sparse/tiling.c)
target_sources(vivace_kernels INTERFACE
  bytes/life_kernel.c bytes/plane_kernel.c dense/access.c dense/stepper.c hash/base_case.c sparse/kernel.c)

target_sources(vivace_objects PRIVATE ltl/cells.c ltl/ltl.c ltl/map.c ltl/plan.c
  ltl/square.c ltl/step.c)
target_sources(vivace_kernels INTERFACE ltl/kernel.c)
