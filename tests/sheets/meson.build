c_tests += {'sheets': files('test-sheets.c') + model_support}

sheet_commands = executable('sheet-commands', 'commands.c', '../../src/cli/fray-cli-sheets.c', dependencies: core_dep)
test(
  'sheet-commands', system_python, args: files('test_commands.py'),
  env: python_env + {'FRAY_CLI': sheet_commands.full_path()},
  depends: sheet_commands, protocol: 'tap', suite: 'cli', timeout: 300,
)
