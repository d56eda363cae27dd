c_tests += {'sheets': files('test-sheets.c') + model_support}
