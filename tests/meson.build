test_env = environment()
test_env.set('G_TEST_SRCDIR', meson.current_source_dir())
test_env.set('LC_ALL', 'C.UTF-8')
# Filling each block is slow, and the run under the sanitizers finds more.
test_env.set('MALLOC_PERTURB_', '0')

subdir('support')

# Each folder lists its GLib test programs as 'name': files(...).
c_tests = {}
subdir('model')
subdir('engine')
subdir('syntax')
subdir('language')
subdir('assist')
subdir('replay')
subdir('session')
subdir('sheets')
subdir('samples')
subdir('balance')
subdir('campaign')

foreach name, sources : c_tests
  program = executable('test-' + name, sources, dependencies: [core_dep, support_dep])
  suite = name in ['fork', 'look-ahead', 'memory', 'promises', 'uses'] ? ['unit', 'slow'] : ['unit']
  test(name, program, env: test_env, protocol: 'tap', suite: suite, timeout: 300)
endforeach

subdir('fuzz')
subdir('cli')
subdir('handoff')
subdir('diagram')
subdir('showdown')
subdir('rpgmaker')
subdir('web')
subdir('app')

# These need X11, the GNU C library's locales, Linux's limits on a process or a Linux desktop's tools.
if on_linux
  subdir('layers')
  subdir('limits')
  subdir('locale')
  subdir('docs')
  subdir('desktop')
  subdir('gui')
  subdir('bench')
endif
