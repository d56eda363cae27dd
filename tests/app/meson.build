# These link the window's code, but open no display.
foreach name : ['descriptions', 'faces', 'looks', 'map', 'table', 'motion', 'scene']
  test(
    name, executable('test-' + name, 'test-' + name + '.c', dependencies: [app_dep, support_dep]),
    env: test_env, protocol: 'tap', suite: 'unit',
  )
endforeach

# These do, under X11. GTK keeps some of what it sets up for a display, so leaks are not counted.
if not on_linux
  subdir_done()
endif
foreach name : ['code', 'forms']
  test(
    name, find_program('../gui/headless.sh'), args: executable('test-' + name, 'test-' + name + '.c', dependencies: app_dep),
    env: {'ASAN_OPTIONS': 'detect_leaks=0'}, protocol: 'tap', suite: 'gui', timeout: 300,
  )
endforeach
