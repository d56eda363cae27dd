c_tests += {
  'arena-actions': files('test-arena-actions.c'),
  'deck': files('test-deck.c'),
  'kingdoms': files('test-kingdoms.c'),
  'team-skills': files('test-team-skills.c'),
}

test(
  'sample-descriptions', system_python, args: files('test_descriptions.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: 'unit',
)

test(
  'sample-maps', system_python, args: files('test_maps.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: 'unit', timeout: 60,
)

test(
  'kits', system_python, args: files('test_kits.py'),
  env: python_env, depends: fray_cli, protocol: 'tap', suite: ['unit', 'slow'], timeout: 120,
)
