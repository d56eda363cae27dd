c_tests += {
  'arena-actions': files('test-arena-actions.c') + model_support,
  'team-skills': files('test-team-skills.c'),
}
