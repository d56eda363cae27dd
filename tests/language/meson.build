foreach name : ['limits', 'problems', 'reference', 'uses']
  c_tests += {name: files('test-@0@.c'.format(name))}
endforeach

foreach name : ['cards', 'faults', 'formulas', 'numbers', 'questions', 'stats', 'steps', 'triggers']
  test(
    'language-' + name, fray_cli, args: ['test', files('packs' / name + '.fray.json')],
    env: test_env, protocol: 'tap', suite: 'unit', timeout: 300,
  )
endforeach

test(
  'arithmetic', system_python, args: files('test_arithmetic.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: 'cli', timeout: 300,
)
