foreach name : ['data', 'limits', 'problems', 'reference', 'rename-fixtures', 'slips', 'uses']
  c_tests += {name: files('test-@0@.c'.format(name))}
endforeach

foreach name : [
  'boards', 'cards', 'data', 'dice', 'faults', 'formulas', 'levels', 'loops', 'numbers', 'own-names', 'questions', 'stats',
  'steps', 'strategies', 'triggers', 'weights',
]
  test(
    'language-' + name, fray_cli, args: ['test', files('packs' / name + '.fray.json')],
    env: test_env, protocol: 'tap', suite: 'unit', timeout: 300,
  )
endforeach

test(
  'arithmetic', system_python, args: files('test_arithmetic.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)

test(
  'board-commands', system_python, args: files('test_boards.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)

test(
  'data-commands', system_python, args: files('test_data.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
