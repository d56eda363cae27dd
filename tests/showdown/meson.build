foreach name, suites : {'logs': ['cli'], 'simulator': ['cli', 'slow']}
  test(
    'showdown-' + name, system_python, args: files('test_@0@.py'.format(name)),
    env: python_env + {'FRAY_CLI': fray_cli.full_path()},
    depends: fray_cli, protocol: 'tap', suite: suites, timeout: 600,
  )
endforeach
