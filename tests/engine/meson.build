plain_duel = files('plain-duel.c')

c_tests += {
  'look-ahead': files('test-look-ahead.c'),
  'odds': files('test-odds.c') + plain_duel,
  'promises': files('test-promises.c'),
  'short-cuts': files('test-short-cuts.c'),
}
