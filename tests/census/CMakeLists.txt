foreach(name census settle)
  vivace_test_program(test_${name} ${name}.c oracle.c)
  vivace_test(${name} test_${name})
endforeach()
