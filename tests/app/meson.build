# These link the window's code, but open no display.
test('table', executable('test-table', 'test-table.c', dependencies: app_dep), env: test_env, protocol: 'tap', suite: 'unit')
