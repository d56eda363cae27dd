foreach name : ['play', 'exports']
  test(
    'handoff-' + name, system_python, args: files('test_@0@.py'.format(name)),
    env: python_env + {'FRAY_CLI': fray_cli.full_path()},
    depends: fray_cli, protocol: 'tap', timeout: 300, suite: 'cli',
  )
endforeach
