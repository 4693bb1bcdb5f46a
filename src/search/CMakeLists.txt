target_sources(vivace_objects PRIVATE
  settle/activity.c settle/ash.c settle/fenced.c settle/fenced_ships.c settle/field.c settle/fleet.c
  settle/fold.c settle/memo.c settle/plane.c settle/settle.c settle/soup.c settle/windows.c
  reaction/active.c reaction/contacts.c reaction/filters.c reaction/follow.c reaction/raster.c
  reaction/scenario.c reaction/sieve.c reaction/sieve_gpu.c reaction/small_pattern.c
  reaction/self_check.c reaction/sheets.c reaction/variants.c
  catalysts/candidates.c catalysts/confirm.c catalysts/gliders.c catalysts/placing.c catalysts/plan.c
  catalysts/sample.c catalysts/search.c catalysts/shapes.c catalysts/shortlists.c catalysts/state.c catalysts/trials.c
  catalysts/units.c catalysts/walk.c
  wake/crawl.c wake/follower.c wake/ships.c wake/snapshot.c wake/steady.c wake/stepper.c
  wake/streams.c wake/track.c wake/wake.c
  crawlers/courses.c crawlers/finds.c crawlers/firsts.c crawlers/hunt.c crawlers/hunter.c
  crawlers/known.c crawlers/recurrences.c crawlers/score.c crawlers/sizing.c crawlers/track_text.c
  conduits/describe.c conduits/ending.c conduits/labels.c conduits/outputs.c conduits/replay.c
  conduits/shapes.c conduits/signals.c conduits/stencil.c
  catalysts/selection.c
  census/census.c census/constellation.c census/growth.c census/growth_names.c census/soups.c
  census/tally.c)
# Catagolue's soups need SHA-256, and its names for growth MD5.
find_library(MD_LIBRARY md REQUIRED)
target_link_libraries(vivace_internals INTERFACE ${MD_LIBRARY})
target_sources(vivace_kernels INTERFACE
  settle/stream_kernel.c settle/windows_kernel.c
  reaction/raster_kernel.c reaction/sieve_kernel.c wake/stepper_kernel.c
  catalysts/kernel.c)
vivace_cuda_image(vivace_objects viv_sieve_image reaction/sieve.cu)
vivace_cuda_image(vivace_objects viv_trials_image catalysts/trials.cu)
target_sources(vivace_objects PRIVATE
  census/gpu/counter.c census/gpu/self_check.c census/gpu/shapes.c)
vivace_cuda_image(vivace_objects viv_soups_image census/gpu/soups.cu)

target_sources(vivace_objects PRIVATE
  catalysts/setup/derive.c catalysts/setup/fixing.c catalysts/setup/names.c catalysts/setup/sweep.c
  catalysts/setup/symmetry_names.c catalysts/setup/table.c catalysts/setup/trials.c
  catalysts/setup/zone.c)
vivace_embed_text(vivace_objects ${PROJECT_SOURCE_DIR}/data/catalysts.tsv)
