test(
  'cli', system_python, args: files('test_cli.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'unit', timeout: 300,
)
