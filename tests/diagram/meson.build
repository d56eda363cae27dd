test(
  'diagram-export', system_python, args: files('test_export.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)

test(
  'diagram-renderers', system_python, args: files('test_renderers.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: ['cli', 'slow'], timeout: 600,
)
