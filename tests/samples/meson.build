c_tests += {
  'arena-actions': files('test-arena-actions.c'),
  'kingdoms': files('test-kingdoms.c'),
  'team-skills': files('test-team-skills.c'),
}
