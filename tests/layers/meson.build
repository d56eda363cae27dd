test(
  'layers', system_python, args: files('test_layers.py'),
  env: python_env + {'FRAY_BUILD': meson.project_build_root()},
  depends: [fray_cli, fray_app], protocol: 'tap', suite: ['unit', 'slow'], timeout: 120,
)
