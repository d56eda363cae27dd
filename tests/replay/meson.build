foreach name : ['reading', 'timeline', 'viewer', 'match', 'debugger', 'fork']
  c_tests += {name: files('test-@0@.c'.format(name), 'replay-fixtures.c')}
endforeach
