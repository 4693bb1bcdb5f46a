foreach(name loops)
  vivace_test_program(test_jit_${name} ${name}.c)
  vivace_test(jit-${name} test_jit_${name})
endforeach()
