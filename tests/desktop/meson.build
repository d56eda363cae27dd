test('packages', system_python, args: files('test_packages.py'), env: python_env, protocol: 'tap', suite: 'desktop')

# This installs the build in a temporary folder, and so has nothing more to show under a sanitizer.
if get_option('b_sanitize') == 'none'
  test(
    'installed', system_python, args: files('test_installed.py'),
    env: python_env + identity + {'BUILD': meson.project_build_root(), 'PREFIX': get_option('prefix')},
    protocol: 'tap', suite: 'desktop', timeout: 300,
  )
endif

# The reference is made only along with the introspection data. `./dev test` enables both.
if gi_docgen.found()
  test(
    'library', system_python, args: files('test_library.py'),
    env: python_env + {'BUILD': meson.project_build_root(), 'PREFIX': get_option('prefix'), 'LIBDIR': get_option('libdir')},
    protocol: 'tap', suite: 'desktop', timeout: 300,
  )
endif
