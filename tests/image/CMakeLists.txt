vivace_test_program(test_image image.c)
vivace_test(image test_image)
