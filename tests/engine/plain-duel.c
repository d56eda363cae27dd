#include "plain-duel.h"

typedef enum { TACKLE, LANCE, POCKET_SAND, AIM, SWOLE, BUNKER, WAIT } Skill;

typedef struct {
  PlainStats now;
  int max_energy, bleeding, blinded;
} Creature;

const PlainStats plain_even_match[2] = { { 155, 27, 68, 83, 42, 86 }, { 195, 24, 66, 73, 74, 55 } };

static const int costs[] = {
  [TACKLE] = 5, [LANCE] = 4, [POCKET_SAND] = 4, [AIM] = 3, [SWOLE] = 3, [BUNKER] = 3, [WAIT] = -2
};
static const Skill skills[2][4] = { { LANCE, AIM, POCKET_SAND, WAIT }, { TACKLE, BUNKER, SWOLE, WAIT } };

static inline guint64
draw (guint64 *dice)
{
  guint64 z = *dice += G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT (0xBF58476D1CE4E5B9);
  z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT (0x94D049BB133111EB);
  return z ^ (z >> 31);
}

static inline int
below (guint64 *dice, int count)
{
  return (int) (((draw (dice) >> 32) * (guint64) count) >> 32);
}

static inline gboolean
hits (const Creature *user, const Creature *target, guint64 *dice)
{
  int accuracy = user->now.accuracy * user->now.accuracy, dodge = target->now.dodge * target->now.dodge;
  return below (dice, accuracy + dodge) < accuracy && (!user->blinded || below (dice, 2) == 0);
}

/* @power is already times the scale of 50. */
static inline void
strike (const Creature *from, Creature *to, int power)
{
  to->now.hp = MAX (0, to->now.hp - power * from->now.strength / to->now.defence);
}

static inline void
boost (int *stat, guint64 *dice)
{
  int raised = *stat + 1 + below (dice, 10);
  *stat = MIN (100, raised);
}

static inline void
act (Creature *user, Creature *target, const Skill *known, guint64 *dice)
{
  Skill affordable[4] = { WAIT };
  int count = 0;

  for (int i = 0; i < 4; i++)
    if (costs[known[i]] <= user->now.energy)
      affordable[count++] = known[i];
  Skill skill = affordable[below (dice, count)];
  user->now.energy = MIN (user->max_energy, user->now.energy - costs[skill]);
  if (skill <= POCKET_SAND && !hits (user, target, dice))
    return;
  switch (skill) {
  case TACKLE:
    strike (user, target, 100);
    break;
  case LANCE:
    strike (user, target, 25);
    target->bleeding = 2;
    break;
  case POCKET_SAND:
    target->blinded = 3;
    break;
  case AIM:
    boost (&user->now.accuracy, dice);
    break;
  case SWOLE:
    boost (&user->now.strength, dice);
    break;
  case BUNKER:
    boost (&user->now.defence, dice);
    break;
  default:
    break;
  }
}

PlainWinner
plain_duel (const PlainStats stats[2], guint64 seed, int *rounds)
{
  Creature both[] = { { stats[0], stats[0].energy }, { stats[1], stats[1].energy } }, *player = &both[0],
           *enemy = &both[1];
  guint64 dice = draw (&seed);

  for (*rounds = 1; *rounds <= 200; ++*rounds) {
    act (player, enemy, skills[0], &dice);
    if (enemy->now.hp == 0)
      return PLAIN_PLAYER;
    act (enemy, player, skills[1], &dice);
    if (player->now.hp == 0)
      return PLAIN_ENEMY;
    if (enemy->bleeding)
      strike (player, enemy, 25);
    if (enemy->now.hp == 0)
      return PLAIN_PLAYER;
    if (player->bleeding)
      strike (enemy, player, 25);
    if (player->now.hp == 0)
      return PLAIN_ENEMY;
    for (int i = 0; i < 2; i++) {
      both[i].bleeding -= both[i].bleeding > 0;
      both[i].blinded -= both[i].blinded > 0;
    }
  }
  *rounds = 200;
  return PLAIN_DRAW;
}
