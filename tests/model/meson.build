model_support = files('support.c')

foreach name : ['file', 'json', 'pack', 'path']
  c_tests += {name: files('test-@0@.c'.format(name)) + model_support}
endforeach
