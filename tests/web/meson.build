node = find_program('node', required: false)
if node.found()
  test(
    'web-page', node, args: files('../node/test-page.js'),
    env: {'FRAY_CLI': fray_cli.full_path(), 'LC_ALL': 'C.UTF-8'},
    depends: fray_cli, suite: ['cli', 'slow'], timeout: 300,
  )
endif

test(
  'web-commands', system_python, args: files('test_commands.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
