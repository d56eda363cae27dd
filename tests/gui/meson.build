# Each test_NAME.py drives the window on a display of its own. Debian's python3 is the one that has pyatspi.
gui_tests = [
  'audit',
  'balance',
  'battle',
  'bookmarks',
  'content',
  'campaign',
  'debugger',
  'deck',
  'desktop',
  'files',
  'fork',
  'help',
  'homework',
  'input_method',
  'kits',
  'lessons',
  'levels',
  'locales',
  'making',
  'map',
  'own_game',
  'references',
  'replay',
  'rpg_maker',
  'saving',
  'sharing',
  'sheets',
  'showing',
  'steps',
  'table',
  'values',
]

gui_python = find_program('/usr/bin/python3', 'python3')
headless = find_program('headless.sh')
gui_env = {'FRAY': fray_app.full_path(), 'FRAY_CLI': fray_cli.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
# For the test that follows a guide in the manual.
guide_env = {
  'FRAY_MANUAL': manual.full_path(),
  'PYTHONPATH': locale_env['PYTHONPATH'] + ':' + meson.project_source_root() / 'tests/docs',
}

gui_needs = [fray_app, fray_cli, catalogs, manual]
if gtk_deps[0].version().version_compare('>= 4.10')
  gui_needs += shared_library('true-bounds', 'true-bounds.c', dependencies: gtk_deps[0])
endif

# The suite 'slow' takes longest under the sanitizers, so a quick run leaves it out.
always_sanitized = ['sharing']

foreach name : gui_tests
  test(
    'gui-' + name, headless,
    args: [gui_python.full_path(), files('test_@0@.py'.format(name))],
    env: gui_env + locale_env + guide_env, depends: gui_needs, protocol: 'tap', timeout: 600,
    suite: name in always_sanitized ? ['gui'] : ['gui', 'slow'],
    # The longest tests go first, so that none is left running alone.
    priority: 1,
  )
endforeach

# The rest run the window in their own process, and point at it through X.
gtk_x11 = dependency('gtk4-x11', required: false)
if not gtk_x11.found()
  subdir_done()
endif

in_process_env = {'ASAN_OPTIONS': 'detect_leaks=0', 'GDK_DEBUG': 'gl-disable', 'PYTHONDONTWRITEBYTECODE': '1'}
driver_dep = declare_dependency(
  link_whole: static_library(
    'driver', 'audit.c', 'audit-keys.c', 'driver.c', 'lag.c',
    dependencies: [app_dep.partial_dependency(compile_args: true, includes: true, sources: true), gtk_x11],
  ),
  link_args: '-Wl,--wrap=g_task_run_in_thread',
  dependencies: [app_dep, gtk_x11],
)

test_access = executable('test-access', 'test-access.c', dependencies: driver_dep)
foreach name, prefix : {'access': [], 'access-chinese': [gui_python.full_path(), files('../locale/locales.py'), 'zh_CN']}
  test(
    'gui-' + name, headless, args: prefix + [test_access],
    env: in_process_env + locale_env, depends: catalogs, protocol: 'tap', timeout: 600,
    suite: ['gui', 'slow'], priority: 2,
  )
endforeach

foreach name : ['late', 'model', 'monkey', 'pitfalls', 'present']
  test(
    'gui-' + name, headless, args: [executable('test-' + name, 'test-@0@.c'.format(name), dependencies: driver_dep)],
    env: in_process_env, protocol: 'tap', suite: 'gui', timeout: 600,
  )
endforeach
