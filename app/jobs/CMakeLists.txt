add_library(vivace_jobs STATIC
  description.c memory_shares.c
  store/add.c store/check.c store/missing.c store/sql.c store/store.c store/upgrade.c
  run/coordinator.c run/queue.c run/workers.c
  report/film.c report/gallery.c report/marks.c report/page.c report/select.c report/stamps.c report/table.c
  kinds/kinds.c kinds/reagent_table.c kinds/reagents.c kinds/reagents_out.c kinds/table_row.c
  kinds/whole_text.c
  kinds/hunt/check.c kinds/hunt/find.c kinds/hunt/gallery.c kinds/hunt/hunt.c kinds/hunt/json.c
  kinds/hunt/placing.c kinds/hunt/ranking.c kinds/hunt/singles.c kinds/hunt/speed.c
  kinds/hunt/store.c kinds/hunt/upgrade.c
  kinds/catalysts/catalyst_list.c kinds/catalysts/catalysts.c kinds/catalysts/describing.c
  kinds/catalysts/gallery.c kinds/catalysts/json.c kinds/catalysts/layout.c kinds/catalysts/notes.c
  kinds/catalysts/parameters.c kinds/catalysts/ranking.c kinds/catalysts/solution.c
  kinds/catalysts/store.c
  kinds/catalysts/request.c
  kinds/census/ash_table.c kinds/census/census.c kinds/census/check.c kinds/census/gallery.c
  kinds/census/json.c kinds/census/objects.c kinds/census/request.c kinds/census/rerun.c
  kinds/census/store.c kinds/census/sums.c kinds/census/totals.c)
vivace_embed_text(vivace_jobs report/page.html report/page.js)
target_include_directories(vivace_jobs PUBLIC ..)
target_link_libraries(vivace_jobs PUBLIC vivace_static vivace_internals PkgConfig::CLI_LIBRARIES)

# The fuzzers compile these again.
set(job_file_sources catforce.c catforce_catalyst.c catforce_line.c job_file.c job_reader.c
  lightcone.c lightcone_catalyst.c toml.cpp toml_table.c)
list(TRANSFORM job_file_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/kinds/catalysts/)
add_library(vivace_job_files INTERFACE)
target_sources(vivace_job_files INTERFACE ${job_file_sources})
# toml++ is compiled in from its headers, and libstdc++ linked statically, so that the programs load
# no more libraries when they start.
target_include_directories(vivace_job_files SYSTEM INTERFACE ${TOML_INCLUDE_DIRS})
target_compile_options(vivace_job_files INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_link_libraries(vivace_jobs PRIVATE vivace_job_files)
target_link_options(vivace_jobs INTERFACE -static-libstdc++ -static-libgcc)
