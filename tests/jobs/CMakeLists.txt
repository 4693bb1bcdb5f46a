if(NOT TARGET vivace OR CMAKE_CROSSCOMPILING)
  vivace_test(search sh -c "echo 'Skipped: there is no vivace program for this machine' && exit 77")
  return()
endif()

# Any further arguments are variables for the script's environment.
function(search_test name script)
  vivace_test(search-${name} env "SANITIZED=${VIVACE_SANITIZE}" ${ARGN}
    ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
endfunction()

search_test(stores stores)
# The rest use threads in no other way, or use MPI, whose libraries TSan cannot see into.
if(VIVACE_SANITIZE MATCHES thread)
  return()
endif()

foreach(name catalysts census commands crashes damage disks released tables upgrades)
  search_test(${name} ${name})
endforeach()
foreach(mpi mpich openmpi)
  search_test(${mpi} ranks MPI=${mpi})
  search_test(${mpi}-hosts hosts MPI=${mpi})
endforeach()

vivace_test(search-page ${CMAKE_CURRENT_SOURCE_DIR}/test-page $<TARGET_FILE:vivace>)
