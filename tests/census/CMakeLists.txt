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
