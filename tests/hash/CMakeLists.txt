foreach(name steps size streams threads)
  vivace_test_program(test_hash_${name} ${name}.c)
  vivace_test(hash-${name} test_hash_${name})
endforeach()
