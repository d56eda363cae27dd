test(
  'rpg-maker-projects', system_python, args: files('test_projects.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: ['cli'], timeout: 600,
)

test(
  'rpg-maker-rows', system_python, args: files('test_rows.py'),
  env: python_env + {'FRAY_CLI': fray_cli.full_path()},
  depends: fray_cli, protocol: 'tap', suite: ['cli'], timeout: 300,
)

benchmark('rpg-maker', system_python, args: [files('bench_import.py'), fray_cli], env: python_env, timeout: 600)
