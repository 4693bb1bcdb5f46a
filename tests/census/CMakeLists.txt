foreach(name census settle soups)
  vivace_test_program(test_${name} ${name}.c oracle.c)
  vivace_test(${name} test_${name})
endforeach()

# These need none of the program's libraries, so they are tested wherever the library is.
set(jobs ${PROJECT_SOURCE_DIR}/app/jobs/kinds)
vivace_test_program(test_reagents reagents.c
  ${jobs}/reagent_table.c ${jobs}/reagents.c ${jobs}/reagents_out.c ${jobs}/table_row.c
  ${jobs}/whole_text.c)
target_include_directories(test_reagents PRIVATE ${PROJECT_SOURCE_DIR}/app)
vivace_test(reagents test_reagents)

# On the machine's own driver. It skips, and says why, where there is none.
vivace_test_program(test_census_engines engines.c oracle.c)
vivace_test(census-cuda test_census_engines cuda)
if(TARGET fake_cuda)
  get_target_property(fake_directory fake_cuda LIBRARY_OUTPUT_DIRECTORY)
  vivace_driver_test(census-cuda-emulated ${fake_directory} test_census_engines emulated)
endif()
