locale_env = {
  'PYTHONPATH': ':'.join([
    python_env['PYTHONPATH'], meson.current_source_dir(), meson.project_source_root() / 'tools',
  ]),
  'FRAY_TEST_LOCALES': meson.current_build_dir() / 'locales',
}

foreach name : ['catalogs', 'commands', 'samples']
  test(
    'locale-' + name, system_python, args: files('test_@0@.py'.format(name)),
    env: python_env + locale_env + {'FRAY_CLI': fray_cli.full_path()},
    depends: [fray_cli, catalogs], protocol: 'tap', suite: ['unit', 'slow'], timeout: 300,
  )
endforeach
