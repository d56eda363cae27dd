foreach name : ['reading', 'timeline', 'viewer', 'match', 'debugger', 'fork']
  c_tests += {name: files('test-@0@.c'.format(name), 'replay-fixtures.c')}
endforeach

test(
  'showdown', system_python, args: files('test_showdown.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
