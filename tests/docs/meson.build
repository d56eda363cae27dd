test(
  'docs', system_python, args: files('test_docs.py'),
  env: python_env + {'FRAY_MANUAL': manual.full_path(), 'WRITE_KEYS_PAGE': write_keys_page.full_path()},
  depends: [fray_cli, manual, write_keys_page], protocol: 'tap', suite: ['unit', 'slow'], timeout: 600,
)
