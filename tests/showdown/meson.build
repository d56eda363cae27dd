test(
  'showdown-logs', system_python, args: files('../replay/test_showdown.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
