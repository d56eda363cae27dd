test(
  'docs', system_python, args: files('test_docs.py'),
  env: python_env + {'FRAY_MANUAL': manual.full_path()},
  depends: [fray_cli, manual], protocol: 'tap', suite: ['unit', 'slow'], timeout: 600,
)
