# These link the window's code, but open no display.
foreach name : ['descriptions', 'table', 'motion', 'scene']
  test(
    name, executable('test-' + name, 'test-' + name + '.c', dependencies: [app_dep, support_dep]),
    env: test_env, protocol: 'tap', suite: 'unit',
  )
endforeach

# This one does. GTK keeps some of what it sets up for a display, so leaks are not counted.
test(
  'forms', find_program('../gui/headless.sh'), args: executable('test-forms', 'test-forms.c', dependencies: app_dep),
  env: {'ASAN_OPTIONS': 'detect_leaks=0'}, protocol: 'tap', suite: 'gui', timeout: 300,
)
