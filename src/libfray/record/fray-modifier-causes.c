/* The engine explains a modified stat to an observer that traces. So the stat is read once more, with no
 * effect on the battle, for an observer that only lists the modifiers. */
#include "record/fray-modifier-causes.h"

#define OWN_MODIFIERS "" /* In place of an id. */

typedef struct {
  FrayObserver observer;
  FrayCell owner;
  const FrayStat *stat;
  FrayValue
    *amounts; /* From a thing's id to a list of its modifiers that apply, each an index and an amount. */
} Listener;

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Listener *listener = (Listener *) observer;

  if (note->kind != FRAY_NOTE_MODIFIER || note->index < 0)
    return;
  const FrayKind *kind = fray_row_of (battle, note->other)->kind;
  const char *id = kind->is_trait ? OWN_MODIFIERS : kind->id;
  FrayValue *list = fray_value_get (listener->amounts, id);

  if (!list)
    list = fray_value_add (listener->amounts, id, fray_value_new_list ());
  fray_value_append (list, fray_value_new_number (note->index));
  fray_value_append (list, fray_value_new_number (note->amount));
}

static guint
ignore_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 0;
}

static void
read_unmuted (FrayBattle *battle, void *data)
{
  const Listener *listener = data;
  guint muted = battle->s.muted;

  battle->s.muted = 0;
  fray_stat_get (battle, listener->owner, listener->stat, listener->stat->pool);
  battle->s.muted = muted;
}

static FrayValue *
list_amounts (FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  Listener listener = { { on_note, ignore_text, TRUE }, owner, stat, fray_value_new_map () };
  FrayObserver *observer = battle->observer;

  battle->observer = &listener.observer;
  fray_try (battle, TRUE, read_unmuted, &listener);
  battle->observer = observer;
  return listener.amounts;
}

const char *
fray_modifier_cause_find (FrayBattle *battle, FrayCell owner, const FrayStat *stat, FrayValue *memory)
{
  if (stat->owner != FRAY_OWNER_FIGHTER || !battle->program->stats[stat->index].modified)
    return NULL;

  g_autofree char *key = g_strconcat ("modifiers of ", stat->id, NULL);
  FrayValue *before = fray_value_get (memory, key);
  FrayValue *now = list_amounts (battle, owner, stat);
  const char *cause = NULL;
  guint count = 0;

  for (guint i = 0; fray_value_key_at (now, i); i++)
    if (!fray_value_equal (fray_value_at (now, i), fray_value_get (before, fray_value_key_at (now, i)))) {
      cause = fray_value_key_at (now, i);
      count++;
    }
  for (guint i = 0; fray_value_key_at (before, i); i++)
    if (!fray_value_get (now, fray_value_key_at (before, i))) {
      cause = fray_value_key_at (before, i);
      count++;
    }
  cause = count == 1 && !g_str_equal (cause, OWN_MODIFIERS) ? g_intern_string (cause) : NULL;
  fray_value_put (memory, key, now);
  return cause;
}
