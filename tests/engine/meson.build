plain_duel = files('plain-duel.c')

c_tests += {
  'odds': files('test-odds.c') + plain_duel,
  'promises': files('test-promises.c'),
}
