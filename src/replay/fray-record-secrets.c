/* What a line of the log would give away, so that an export for one viewer can leave it out. */
#include "replay/fray-recorder-private.h"

typedef struct {
  FrayBattle *battle;
  FrayValue *secrets;
} Finder;

/* With no @owner, it may be anyone's. */
static void
add_stat (Finder *finder, const FrayStat *stat, FrayCell owner)
{
  FrayValue *secret = fray_value_append (finder->secrets, fray_value_new_map ());
  g_autofree char *id = owner.bits ? fray_inspect_owner_id (finder->battle, owner) : NULL;

  fray_value_add_string (secret, "target", id);
  fray_value_add_string (secret, "stat", stat->id);
}

static void
add_cards (Finder *finder, FrayType type, FrayCell cell)
{
  if (type.depth > 0) {
    for (guint i = 0; i < fray_count (finder->battle, cell); i++)
      add_cards (finder, (FrayType){ type.base, type.depth - 1, type.of },
                 fray_items (finder->battle, cell)[i]);
  } else if (FRAY_IS_THING (type) && cell.bits &&
             fray_row_of (finder->battle, cell)->base == FRAY_BASE_CARD &&
             FRAY_AT (finder->battle, cell)[FRAY_THING_ZONE].bits) {
    fray_record_id (finder->battle, fray_value_append (finder->secrets, fray_value_new_map ()), "target",
                    cell);
  }
}

/* Deep in a formula, or behind a variable, it is not known whose stat is read. */
static void
add_reads (Finder *finder, GHashTable *origins, const FrayNode *node)
{
  const FrayBattle *battle = finder->battle;
  GPtrArray *stats = g_hash_table_lookup (origins, node);

  if (!stats) {
    stats = fray_find_secret_origins (battle->program->rules, battle->frames[battle->s.frames].code->function,
                                      node);
    g_hash_table_insert (origins, (gpointer) node, stats);
  }
  for (guint i = 0; i < stats->len; i++)
    add_stat (finder, stats->pdata[i], FRAY_NONE);
}

/* A value of a hidden choice that comes by way of a variable or a rule. */
static void
add_choices (Finder *finder, FrayType type)
{
  GPtrArray *stats = finder->battle->program->rules->stats;

  for (guint i = 0; type.base == FRAY_BASE_CHOICE && i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->type.base == type.base && stat->type.of == type.of &&
        fray_value_get_bool (stat->value, "hidden"))
      add_stat (finder, stat, FRAY_NONE);
  }
}

FrayValue *
fray_record_secrets (FrayRecorder *recorder, FrayBattle *battle, const FrayNode *text, const FrayCell *values)
{
  const FrayMessage *message = text->data;
  g_autoptr (FrayValue) secrets = fray_value_new_list ();
  Finder finder = { battle, secrets };
  guint count = values && message->sources ? message->sources->len : 0;

  for (guint i = 0, owner = count; i < count; i++) {
    const FrayNode *part = text->args[i];

    add_cards (&finder, part->type, values[i]);
    if (part->kind != FRAY_NODE_STAT) {
      add_reads (&finder, recorder->origins, part);
      add_choices (&finder, part->type);
      continue;
    }
    if (owner < text->count && fray_stat_is_secret (part->data) && !FRAY_IS (part->args[0]->type, TEMPLATE))
      add_stat (&finder, part->data, values[owner]);
    owner++;
  }
  return fray_value_length (secrets) > 0 ? g_steal_pointer (&secrets) : NULL;
}
