foreach name : ['board_replays', 'cli', 'forced', 'forks', 'key_order', 'marking', 'portraits', 'released', 'versions', 'writing']
  test(
    name, system_python, args: files('test_@0@.py'.format(name)),
    env: python_env + {'FRAY_CLI': fray_cli.full_path()},
    depends: fray_cli, protocol: 'tap', timeout: 300,
    suite: name in ['key_order', 'released', 'versions', 'writing'] ? ['unit', 'slow'] : ['unit'],
  )
endforeach
