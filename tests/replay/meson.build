foreach name : ['reading', 'check', 'cut', 'timeline', 'lesson', 'viewer', 'match', 'debugger', 'fork', 'stepping']
  c_tests += {name: files('test-@0@.c'.format(name), 'replay-fixtures.c')}
endforeach

test(
  'server_replays', system_python, args: files('test_server_replays.py'),
  env: python_env + {'PYTHONPATH': python_env['PYTHONPATH'] + path_separator + meson.current_source_dir() / '../cli'},
  depends: fray_cli, protocol: 'tap', suite: 'unit', timeout: 300,
)
c_tests += {'secrets': files('test-secrets.c')}
c_tests += {'test-run': files('test-test-run.c')}
