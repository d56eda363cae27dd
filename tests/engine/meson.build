plain_duel = files('plain-duel.c')

c_tests += {
  'levels-and-ai': files('test-levels-and-ai.c'),
  'look-ahead': files('test-look-ahead.c'),
  'memory': files('test-memory.c'),
  'odds': files('test-odds.c') + plain_duel,
  'promises': files('test-promises.c'),
  'short-cuts': files('test-short-cuts.c'),
}
