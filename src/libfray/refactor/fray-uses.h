/* For editors: where a thing is used, renaming it, and the names that a formula may use.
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

/* A new root in which the parameter or field @index of the list at the path @list has changed places with the
 * next, and so have their arguments in every formula. NULL if there is no next. */
FrayValue *fray_uses_swap_params (FrayValue *pack, const char *list, guint index);

typedef enum {
  FRAY_COMPLETION_LOCAL, /* A variable, a parameter, or a field of the row or the battle. */
  FRAY_COMPLETION_FIELD, /* "user.hp": a field of a variable or parameter. */
  FRAY_COMPLETION_CONSTANT,
  FRAY_COMPLETION_NAME, /* A row, a choice's value, a side or an entrant. */
  FRAY_COMPLETION_TAG,  /* "#piercing" */
  FRAY_COMPLETION_RULE, /* A rule, table, query or record, which a formula calls. */
  FRAY_COMPLETION_FUNCTION,
  FRAY_COMPLETION_WORD,
} FrayCompletionKind;

typedef struct {
  FrayCompletionKind kind;
  char *text;
  char *usage; /* For what is called, how: "clamp(x, lowest, highest)". Otherwise NULL. */
  char *help;  /* In the user's language; may be NULL. */
} FrayCompletion;

/* The FrayCompletions for the formula or message at @path, which need not be there yet, by kind and text. */
GPtrArray *fray_uses_complete (FrayValue *pack, const char *path);
