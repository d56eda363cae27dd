limits_env = python_env + {'FRAY_SANITIZED': get_option('b_sanitize') == 'none' ? '' : '1'}

foreach name : ['limits', 'memory', 'saving']
  test(
    'cli-' + name, system_python, args: files('test_@0@.py'.format(name)),
    env: limits_env, depends: fray_cli, protocol: 'tap', timeout: 300,
    suite: name == 'limits' ? ['unit', 'slow'] : ['unit'],
  )
endforeach

benchmark('limits', system_python, args: files('bench_limits.py'), env: limits_env, depends: fray_cli, timeout: 600)
