c_tests += {'balance': files('test-balance.c') + model_support}

test(
  'balance-commands', system_python, args: files('test_commands.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
