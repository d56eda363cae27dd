c_tests += {
  'encoding': files('test-encoding.c'),
  'sheet-layouts': files('test-layouts.c'),
  'sheets': files('test-sheets.c'),
}

test(
  'sheet-commands', system_python, args: files('test_commands.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
