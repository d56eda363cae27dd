c_tests += {
  'arena-actions': files('test-arena-actions.c') + model_support,
  'kingdoms': files('test-kingdoms.c'),
  'team-skills': files('test-team-skills.c'),
}
