/* Setting a stat from outside the rules, in the middle of a battle. */
#include "base/fray-error.h"
#include "compile/fray-program.h"
#include "drive/fray-edit-injector.h"
#include "vm/fray-masks.h"
#include "vm/fray-past.h"

typedef struct {
  FrayBattle *battle;
  FraySuggestion suggestion; /* Its `wrong` is the id that is looked for. */
  GPtrArray *ids;
  FrayCell found;
  FrayOwner kind;
} Search;

static void
try_owner (Search *search, FrayCell owner, FrayOwner kind)
{
  char *id = fray_inspect_owner_id (search->battle, owner);

  g_ptr_array_add (search->ids, id);
  fray_suggestion_offer (&search->suggestion, id);
  if (kind == FRAY_OWNER_FIGHTER && (!search->suggestion.best || search->suggestion.distance > 0) &&
      fray_fighter_is_called (search->battle, owner, search->suggestion.wrong))
    search->suggestion = (FraySuggestion){ search->suggestion.wrong, id, 0 };
  if (search->found.bits || strcmp (id, search->suggestion.wrong) != 0)
    return;
  search->found = owner;
  search->kind = kind;
}

static void
try_items (Search *search, FrayCell items)
{
  if (search->battle->program->rules->owned[FRAY_OWNER_ITEM]->len > 0)
    FRAY_EACH (search->battle, item, items)
      try_owner (search, *item, FRAY_OWNER_ITEM);
}

/* Takes @message. */
static gboolean
refuse (GError **error, char *message)
{
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT, message);
  g_free (message);
  return FALSE;
}

static gboolean
find_owner (FrayBattle *battle, const char *id, FrayCell *owner, FrayOwner *kind, GError **error)
{
  const FrayCell *globals = FRAY_GLOBALS (battle);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  Search search = { battle, { .wrong = id }, ids };

  try_owner (&search, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE);
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE]) {
    try_owner (&search, *fighter, FRAY_OWNER_FIGHTER);
    FRAY_EACH (battle, skill, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SKILLS])
      try_owner (&search, *skill, FRAY_OWNER_SKILL);
    try_items (&search, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EQUIPMENT]);
  }
  FRAY_EACH (battle, side, globals[FRAY_BATTLE_SIDES]) {
    try_owner (&search, *side, FRAY_OWNER_SIDE);
    try_items (&search, FRAY_AT (battle, *side)[FRAY_SIDE_ITEMS]);
  }
  FRAY_EACH (battle, card, globals[FRAY_BATTLE_CARDS])
    try_owner (&search, *card, FRAY_OWNER_CARD);
  *owner = search.found;
  *kind = search.kind;
  return search.found.bits ||
         refuse (error, fray_suggestion_finish (
                          &search.suggestion,
                          g_strdup_printf (
                            _ ("no fighter, side, card or skill here has the id “%s”; write it as the replay "
                               "does, such as enemy.1"),
                            id)));
}

static const FrayStat *
find_stat (const FrayBattle *battle, FrayCell owner, FrayOwner kind, FrayValue *edit, GError **error)
{
  const GPtrArray *stats = battle->program->rules->owned[kind];
  const char *id = fray_value_get_string (edit, "stat");
  FraySuggestion suggestion = { .wrong = id };

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->variable && fray_kind_member (fray_row_of (battle, owner)->kind, stat->variable) < 0)
      continue;
    fray_suggestion_offer (&suggestion, stat->id);
    if (strcmp (stat->id, id) != 0 && g_strcmp0 (stat->max_id, id) != 0)
      continue;
    if (!stat->formula)
      return stat;
    refuse (error, g_strdup_printf (
                     _ ("“%s” is derived, so it cannot be set; set the stats that its formula reads"), id));
    return NULL;
  }
  refuse (error,
          fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("%s has no stat named “%s”"),
                                                                fray_value_get_string (edit, "target"), id)));
  return NULL;
}

static gboolean
read_value (FrayBattle *battle, const FrayStat *stat, FrayValue *value, FrayCell *cell, GError **error)
{
  const char *text = fray_value_string (value);
  g_autoptr (GError) unknown = NULL;
  FrayOwner kind = FRAY_OWNER_BATTLE;
  FrayNode literal;

  if (text && find_owner (battle, text, cell, &kind, &unknown) &&
      ((kind == FRAY_OWNER_FIGHTER && FRAY_IS (stat->type, FIGHTER)) ||
       (kind == FRAY_OWNER_SIDE && FRAY_IS (stat->type, SIDE)) ||
       (kind == FRAY_OWNER_CARD && FRAY_IS (stat->type, CARD))))
    return TRUE;
  g_autofree char *fault =
    fray_rules_read_literal (battle->program->rules, value, stat->type, &literal, NULL);
  if (fault)
    return refuse (error, g_strdup_printf ("%s: %s", stat->id, fault));
  if (literal.kind == FRAY_NODE_LIST)
    return refuse (
      error, g_strdup_printf (_ ("“%s” is a list, which an edit can only empty; set it to none"), stat->id));
  if (literal.kind == FRAY_NODE_ROW && !fray_program_row (battle->program, literal.data))
    return refuse (
      error,
      g_strdup_printf (_ ("“%s” has no part in this encounter; pick a row that the encounter uses"), text));
  *cell = fray_program_literal (battle->program, &literal);
  return TRUE;
}

/* The nearest to @wanted that the stat can hold. */
static double
limit (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum, double wanted)
{
  g_autoptr (FrayValue) most = stat->pool && !maximum ? fray_inspect_stat (battle, owner, stat, TRUE) : NULL;
  double nearest = fray_stat_limit (stat, wanted), ceiling = fray_value_number (most, G_MAXDOUBLE);

  return MIN (nearest, ceiling);
}

static void
write_stat (FrayBattle *battle, FrayObserver *observer, FrayNote note, FrayCell value)
{
  const FrayStat *stat = note.data;
  FrayCell *cell = FRAY_AT (battle, note.subject) + stat->position + (note.index == TRUE);

  note.value = *cell;
  if (FRAY_IS (stat->type, NUMBER)) {
    double amount = fray_sum (battle->program->rules, value.number, -cell->number);
    note.amount = CLAMP (amount, -G_MAXDOUBLE, G_MAXDOUBLE);
  }
  *cell = value;
  if (fray_pool_is_masked (battle->program, stat) && note.index != TRUE)
    fray_mask_pool_write (battle, note.subject, stat, FRAY_POOL_SET, note.amount);
  if (observer && value.bits != note.value.bits)
    observer->note (observer, battle, &note);
}

/* Gives whether it was above its maximum. */
static gboolean
cut_pool (FrayBattle *battle, FrayObserver *observer, FrayCell owner, const FrayStat *pool)
{
  double now = FRAY_AT (battle, owner)[pool->position].number;
  double most = limit (battle, owner, pool, FALSE, now);

  if (most >= now)
    return FALSE;
  write_stat (battle, observer,
              (FrayNote){ FRAY_NOTE_STAT, owner, .index = FRAY_NOTED_QUIETLY, .data = pool },
              FRAY_NUMBER (most));
  return TRUE;
}

/* The stat that was edited may be one that the modifier of a maximum reads, and so may a pool that is cut. */
static void
cut_modified_pools (FrayBattle *battle, FrayObserver *observer)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  gboolean any_cut = battle->program->unsteady_pools != 0;

  for (guint pass = 0; any_cut && pass < FRAY_MAX_FIGHTERS; pass++) {
    any_cut = FALSE;
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      for (guint i = 0; i < stats->len; i++)
        if (((const FrayStat *) stats->pdata[i])->pool)
          any_cut |= cut_pool (battle, observer, *fighter, stats->pdata[i]);
  }
}

/* In a copy on which a strategy runs the past again. */
static void
repeat_edit (FrayBattle *battle, const void *edit)
{
  g_autoptr (GError) ignored = NULL;
  fray_edit_stat (battle, (FrayValue *) edit, battle->observer, &ignored);
}

gboolean
fray_edit_stat (FrayBattle *battle, FrayValue *edit, FrayObserver *observer, GError **error)
{
  const char *target = fray_value_get_string (edit, "target"), *id = fray_value_get_string (edit, "stat");
  char wanted[G_ASCII_DTOSTR_BUF_SIZE], nearest[G_ASCII_DTOSTR_BUF_SIZE];
  FrayCell owner = FRAY_NONE, value = FRAY_NONE;
  FrayOwner kind = FRAY_OWNER_BATTLE;
  const FrayStat *stat =
    find_owner (battle, target, &owner, &kind, error) ? find_stat (battle, owner, kind, edit, error) : NULL;

  if (!stat || !read_value (battle, stat, fray_value_get (edit, "value"), &value, error))
    return FALSE;
  gboolean maximum = strcmp (id, stat->id) != 0;
  double held = FRAY_IS (stat->type, NUMBER) ? limit (battle, owner, stat, maximum, value.number) : 0;
  if (FRAY_IS (stat->type, NUMBER) && held != value.number)
    return refuse (error, g_strdup_printf (_ ("“%s” of %s cannot be %s; the nearest that it can be is %s"),
                                           id, target, fray_number_format (value.number, wanted),
                                           fray_number_format (held, nearest)));

  fray_past_note_edit (battle, repeat_edit, edit);
  /* Health that is edited is neither damage nor healing. */
  FrayNote note = { FRAY_NOTE_STAT, owner, .index = maximum ? TRUE : FRAY_NOTED_QUIETLY, .data = stat };
  write_stat (battle, observer, note, value);
  if (maximum)
    cut_pool (battle, observer, owner, stat);
  cut_modified_pools (battle, observer);
  return TRUE;
}
