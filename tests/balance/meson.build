c_tests += {'audit': files('test-audit.c'), 'balance': files('test-balance.c')}

foreach name : ['audit', 'claims', 'commands', 'fold', 'goals']
  test(
    'balance-' + name, system_python, args: files('test_@0@.py'.format(name)),
    env: python_env + {'FRAY_CLI': fray_cli.full_path()},
    depends: fray_cli, protocol: 'tap', timeout: 300,
    suite: name in ['audit', 'commands'] ? ['cli'] : ['cli', 'slow'],
  )
endforeach

# For ./dev threads. The linker takes from the library only what the test reaches.
if get_option('b_sanitize') == 'thread'
  test_threads = executable(
    'test-threads', c_tests['balance'], sample_resources,
    link_with: library_internals, include_directories: src_include, dependencies: [support_dep, library_deps],
  )
  test(
    'threads', test_threads,
    # These two use one thread, and would take a minute.
    args: ['-s', '/balance/rate-intervals-cover', '-s', '/balance/difference-intervals-cover'],
    env: test_env, protocol: 'tap', suite: 'unit', timeout: 600,
  )
endif
