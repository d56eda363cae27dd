/* The duel sample written straight into C: a second opinion on its rules, and the unit of the benchmarks. */
#pragma once

#include <glib.h>

typedef enum { PLAIN_DRAW, PLAIN_PLAYER, PLAIN_ENEMY } PlainWinner;

typedef struct {
  int hp, energy, strength, accuracy, defence, dodge;
} PlainStats;

/* Nightwing and Bubbore, whom grass leaves as they are. */
extern const PlainStats plain_even_match[2];

/* One unattended duel between creatures with their skills and these stats. */
PlainWinner plain_duel (const PlainStats stats[2], guint64 seed, int *rounds);
