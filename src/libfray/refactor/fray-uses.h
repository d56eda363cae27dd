/* For editors: where a thing is used, and renaming it.
 *
 * A thing is given by the path of its definition:
 *   a row of any table   skills.chop, stats.hp, rules.strike, encounters.ambush
 *   a choice's value     stats.type.values.fire, choices.suit.values.heart
 *   a constant           constants.damage_scale
 *   a parameter, a field  rules.strike.params.from, events.hit.fields.who, skills.base.rules.roll.params.user
 *   a step's variable    rules.duel.steps.0.name, rules.duel.steps.3.as
 * Some names hold across the pack and have no one definition. Any place that defines one will do:
 *   a row's parameter    skills.chop.params.power or effects.burn.vars.heat, in short params.power
 *   a row's own rule     skills.chop.rules.apply_hit, in short methods.apply_hit
 *   a tag                skills.chop.tags.0, in short tags.piercing
 *   a phase              rules.turn.steps.2, in short phases.draw
 *   a set of cards       cards.gem.copies.0.set or encounters.ambush.sets.0, in short sets.rare
 *   a side, an entrant   encounters.ambush.sides.player or ….fighters.0.as, in short names.player
 *
 * Each call checks the whole pack, so make it off the main thread. The pack may have problems. */
#pragma once

#include "check/fray-rules.h"

struct FraySymbol;

typedef struct {
  char *path;
  guint line;       /* In the file that the pack was read from, or 0. */
  gboolean in_key;  /* The name is in the last key of the path, and not in the string there. */
  guint start, end; /* Its bytes. Of max_hp, just "hp". */
  gboolean defines; /* It gives the name, as an id does, and so does not stand in the way of deleting. */
  /* The name stands somewhere in this step or value, but an error keeps the checker from telling what it
   * means there. It has no bytes. */
  gboolean is_unread;
} FrayUse;

/* The FrayUses of the thing at @definition, in the pack's order and the unread ones last; empty if the path
 * names no thing. */
GPtrArray *fray_uses_find (FrayValue *pack, const char *definition);

/* The two checks that a rename makes. */
typedef struct {
  FrayRules *before, *after; /* The second is NULL if the name stays. */
  const char *from, *to;
} FrayRenaming;

void fray_renaming_clear (FrayRenaming *renaming);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayRenaming, fray_renaming_clear)

/* Whether a word of a test's choices can stand for it. */
gboolean fray_uses_can_be_chosen (const struct FraySymbol *symbol);

/* A new root in which the thing at @definition is called @name, and every use follows. Refuses a name that is
 * no id or is taken, and one that would bring a new problem or change what some formula means. Refuses too
 * while a use is unread. In a test's choices it can only guess: editors call fray_rename(). Fills @renaming.
 */
FrayValue *fray_uses_rename (FrayValue *pack, const char *definition, const char *name,
                             FrayRenaming *renaming, GError **error);
