foreach(cpu IN LISTS VIVACE_CPUS)
  string(REPLACE _ - cpu ${cpu})
  vivace_test(engine-hash-${cpu} test_engine hash --cpu ${cpu} --effort 0)
endforeach()

foreach(name steps size)
  vivace_test_program(test_hash_${name} ${name}.c helpers.c)
  vivace_test(hash-${name} test_hash_${name})
endforeach()
