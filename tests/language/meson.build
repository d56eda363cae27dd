c_tests += {'uses': files('test-uses.c') + model_support}
