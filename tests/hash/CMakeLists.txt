foreach(cpu IN LISTS VIVACE_CPUS)
  string(REPLACE _ - cpu ${cpu})
  vivace_test(engine-hash-${cpu} test_engine hash --cpu ${cpu} --effort 0)
endforeach()
