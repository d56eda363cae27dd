/* Writes the results of a replay from the engine's notes.
 *
 * A plain result comes whole in a FRAY_NOTE_RESULT, and needs no code here. The others need what only the
 * recorder has: the texts, the secrets, or the stats as the replay has them so far. */
#include "model/fray-legend.h"
#include "record/fray-modifier-causes.h"
#include "record/fray-recorder-private.h"
#include "vm/fray-board.h"
#include "vm/fray-result-note.h"

/* A note has its text for people, and its id for programs. */
static void
add_note (FrayRecorder *recorder, FrayValue *result, guint text)
{
  fray_value_add (result, "note", fray_value_ref (fray_recorder_text (recorder, text)));
  fray_value_add_string (result, "note_id",
                         g_hash_table_lookup (recorder->note_ids, GUINT_TO_POINTER (text)));
  fray_secret_keeper_add_tells (recorder->secrets, result, text);
}

FrayValue *
fray_recorder_known_stats (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner, FrayOwner kind)
{
  if (kind > FRAY_OWNER_BATTLE)
    return NULL;

  guint64 number = 0;
  if (kind == FRAY_OWNER_SIDE)
    number = FRAY_AT (battle, owner)[FRAY_SIDE_INDEX].bits;
  else if (kind == FRAY_OWNER_FIGHTER)
    number = FRAY_AT (battle, owner)[FRAY_FIGHTER_SERIAL].bits;
  gpointer key = GSIZE_TO_POINTER (number * FRAY_OWNERS + kind);
  FrayValue *stats = g_hash_table_lookup (recorder->known, key);

  if (!stats) {
    stats = fray_inspect_stats (battle, owner, kind);
    g_hash_table_insert (recorder->known, key, stats);
    for (guint i = 0; kind == FRAY_OWNER_FIGHTER && i < recorder->indirect_stats->len; i++)
      fray_modifier_cause_find (battle, owner, recorder->indirect_stats->pdata[i], stats);
  }
  return stats;
}

static void
add_change (FrayValue *result, FrayValue *known, const char *stat, FrayValue *before, FrayValue *after)
{
  fray_value_add (result, "before", before);
  fray_value_add (result, "after", after);
  if (known)
    fray_value_put (known, stat, fray_value_ref (after));
}

/* Names the thing that moved health where no action does, as in a quiet trigger. */
static void
add_cause (FrayRecorder *recorder, FrayBattle *battle, FrayValue *result)
{
  FrayCell cause = FRAY_GLOBALS (battle)[FRAY_BATTLE_CAUSE];
  const FrayKind *kind = cause.bits ? fray_row_of (battle, cause)->kind : NULL;
  const char *used = NULL;

  for (guint i = recorder->open->len; i > 0 && !used; i--)
    used = fray_value_get_string (recorder->open->pdata[i - 1], "uses");
  if (kind && g_strcmp0 (kind->id, used) != 0)
    fray_value_add_string (result, "cause", kind->id);
}

/* Records a stat if it is no longer what the replay has. */
static void
compare_stat (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner, const FrayStat *stat,
              gboolean maximum, const char *type)
{
  const char *id = maximum ? stat->max_id : stat->id;
  FrayValue *known = fray_recorder_known_stats (recorder, battle, owner, stat->owner),
            *before = fray_value_get (known, id);
  g_autoptr (FrayValue) now = fray_inspect_stat (battle, owner, stat, maximum);
  gboolean is_masked = fray_secret_keeper_masks (recorder->secrets, stat, maximum);

  if (fray_value_equal (before, now) &&
      !(is_masked && fray_secret_keeper_sees_change (recorder->secrets, battle, owner, stat)))
    return;
  FrayValue *result =
    fray_recorder_add_result (recorder, battle, is_masked ? "modified" : type, FRAY_NONE, owner);
  fray_value_add_string (result, "stat", id);
  add_change (result, known, id, fray_value_ref (before), g_steal_pointer (&now));
  if (stat->health && !maximum)
    add_cause (recorder, battle, result);
  if (!is_masked && maximum == stat->pool) {
    const char *cause = fray_modifier_cause_find (battle, owner, stat, known);
    fray_value_add_string (result, "cause", g_str_equal (type, "modified") ? cause : NULL);
  }
  if (is_masked)
    fray_secret_keeper_mask_result (recorder->secrets, battle, result, owner, stat);
  fray_mask_pool_result (battle, result,
                         &(FrayNote){ FRAY_NOTE_STAT, owner, .index = maximum, .data = stat });
  fray_stat_traces_derive (recorder->stat_traces, battle, owner, stat);
  fray_trace_modifiers (recorder, battle, owner, stat);
}

void
fray_record_indirect_changes (FrayRecorder *recorder, FrayBattle *battle)
{
  for (guint i = 0; i < recorder->indirect_stats->len; i++) {
    const FrayStat *stat = recorder->indirect_stats->pdata[i];
    if (stat->owner == FRAY_OWNER_BATTLE)
      compare_stat (recorder, battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), stat, FALSE, "modified");
    else
      FRAY_EACH (
        battle, owner,
        FRAY_GLOBALS (battle)[stat->owner == FRAY_OWNER_SIDE ? FRAY_BATTLE_SIDES : FRAY_BATTLE_EVERYONE])
        compare_stat (recorder, battle, *owner, stat, stat->pool, "modified");
  }
}

/* Whether @note is about a variable of a skill or an item that has left the battle while its rule still runs.
 * A replay has no id for such a thing. */
static gboolean
is_about_lost_thing (const FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;
  const FrayCell *thing = FRAY_AT (battle, note->subject);

  return stat->variable && stat->owner != FRAY_OWNER_CARD && !thing[FRAY_THING_HOLDER].bits &&
         !thing[FRAY_THING_ZONE].bits;
}

static void
record_stat (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayStat *stat = note->data;
  gboolean maximum = note->index == TRUE, health = stat->health && !note->index;
  const char *id = maximum ? stat->max_id : stat->id,
             *type = stat == battle->program->rules->team ? "team" : "change";
  FrayValue *known = fray_recorder_known_stats (recorder, battle, note->subject, stat->owner);

  /* Damage of 0 arrives as -0. */
  if (health)
    type = signbit (note->amount) ? "damage" : "heal";
  FrayValue *result = fray_recorder_add_result (recorder, battle, type, note->other, note->subject);
  fray_value_add_string (result, "stat", id);
  if (FRAY_IS (stat->type, NUMBER))
    fray_value_add_number (result, "amount", health ? fabs (note->amount) : note->amount);
  FrayValue *before = NULL;
  if (known)
    before = fray_value_ref (fray_value_get (known, id));
  else
    before = fray_inspect_value (battle, stat->type, note->value);
  add_change (result, known, id, before, fray_inspect_stat (battle, note->subject, stat, maximum));
  add_note (recorder, result, note->text);
  if (stat->health && !maximum)
    add_cause (recorder, battle, result);
  if (fray_secret_keeper_masks (recorder->secrets, stat, maximum))
    fray_secret_keeper_mask_result (recorder->secrets, battle, result, note->subject, stat);
  fray_mask_pool_result (battle, result, note);
  if (stat->pool == maximum) {
    fray_modifier_cause_find (battle, note->subject, stat, known);
    fray_trace_modifiers (recorder, battle, note->subject, stat);
  }
  if (!note->node)
    fray_value_add (result, "edited", fray_value_new_bool (TRUE));
}

static void
record_held (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayKind *kind = fray_row_of (battle, note->other)->kind;
  const FrayCell *effect = FRAY_AT (battle, note->other);
  gboolean added = note->kind == FRAY_NOTE_ADDED, removed = note->kind == FRAY_NOTE_REMOVED;
  FrayValue *vars = NULL;

  if (kind->base == FRAY_BASE_SKILL) {
    FrayValue *change = fray_recorder_add_result (recorder, battle, added ? "skill_added" : "skill_removed",
                                                  FRAY_NONE, note->subject);
    fray_value_add_string (change, "skill", kind->id);
    if (added)
      fray_value_add_unless_empty (change, "stats",
                                   fray_inspect_stats (battle, note->other, FRAY_OWNER_SKILL));
    return;
  }
  if (kind->base == FRAY_BASE_ITEM) {
    FrayValue *loss =
      fray_recorder_add_result (recorder, battle, "equipment_removed", FRAY_NONE, note->subject);
    fray_value_add_string (loss, "item", kind->id);
    return;
  }
  FrayValue *result = NULL;
  if (added)
    result =
      fray_recorder_add_result (recorder, battle, "effect_added", effect[FRAY_THING_SOURCE], note->subject);
  else
    result = fray_recorder_add_result (recorder, battle, removed ? "effect_removed" : "effect_changed",
                                       FRAY_NONE, note->subject);
  fray_value_add_string (result, "effect", kind->id);
  fray_value_add_number (result, "instance", (double) effect[FRAY_THING_SERIAL].bits);
  if (removed) {
    fray_value_add (result, "expired", fray_value_new_bool (note->index));
    return;
  }
  if (effect[FRAY_THING_ROUNDS].number > 0)
    fray_value_add_number (result, "rounds", effect[FRAY_THING_ROUNDS].number);
  fray_value_add_number (result, "stacks", effect[FRAY_THING_COUNT].number);
  for (guint i = 0; i < kind->members->len; i++) {
    const FrayMemberValue *member = &g_array_index (kind->members, FrayMemberValue, i);
    if (member->literal)
      continue;
    if (!vars)
      vars = fray_value_add (result, "vars", fray_value_new_map ());
    fray_value_add (vars, member->member->id,
                    fray_inspect_value (battle, member->member->type, effect[FRAY_THING_STATS + i]));
  }
}

static void
record_place (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "place", FRAY_NONE, note->subject);

  fray_value_add_string (result, "place", fray_inspect_place (battle, note->subject));
  fray_value_add_number (result, "slot", FRAY_AT (battle, note->subject)[FRAY_FIGHTER_SLOT].number);
}

/* Steps that follow one another, with nothing in between, are one result. */
static void
record_step (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayRecordedWalk *walk = &recorder->walk;
  guint64 walker = FRAY_AT (battle, note->subject)[FRAY_FIGHTER_SERIAL].bits;

  if (!walk->path || walk->walker != walker || walk->seq != recorder->seq ||
      walk->n_actions != recorder->n_actions) {
    FrayValue *result = fray_recorder_add_result (recorder, battle, "walk", FRAY_NONE, note->subject);
    FrayValue *path = fray_value_add (result, "path", fray_value_new_list ());

    *walk = (FrayRecordedWalk){ path, walker, recorder->seq, recorder->n_actions };
  }
  for (int i = 0; i < note->index; i++)
    fray_value_append (walk->path, fray_record_cell (note->cells[i]));
}

static void
record_warp (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "warp", FRAY_NONE, note->subject);

  fray_value_add (result, "to", fray_record_cell (FRAY_AT (battle, note->subject)[FRAY_FIGHTER_CELL]));
}

static void
record_terrain (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "terrain", FRAY_NONE, FRAY_NONE);
  const char *id = fray_board_terrain_at (battle, note->value)->row->kind->id;

  fray_value_add (result, "at", fray_record_cell (note->value));
  fray_value_add_string (result, "to", fray_legend_find (recorder->legend, id));
}

static void
record_create (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "create", FRAY_NONE, note->subject);

  fray_record_id (battle, result, "side", fray_side_of (battle, note->subject));
  fray_value_add (result, "fighter", fray_record_fighter (recorder, battle, note->subject, TRUE));
  fray_secret_keeper_mask_row (recorder->secrets, battle, fray_value_get (result, "fighter"), note->subject,
                               FRAY_OWNER_FIGHTER);
  fray_value_add (result, "zones", fray_record_zones (battle, note->subject));
  fray_recorder_known_stats (recorder, battle, note->subject, FRAY_OWNER_FIGHTER);
  fray_stat_traces_derive (recorder->stat_traces, battle, note->subject, NULL);
}

static void
record_become (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  FrayValue *result = fray_recorder_add_result (recorder, battle, "become", FRAY_NONE, note->subject);

  fray_value_add (result, "fighter", fray_record_fighter (recorder, battle, note->subject, FALSE));
  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->pool)
      compare_stat (recorder, battle, note->subject, stat, TRUE, "change");
    compare_stat (recorder, battle, note->subject, stat, FALSE,
                  stat == battle->program->rules->team ? "team" : "change");
  }
}

static void
record_move (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "move", FRAY_NONE, FRAY_NONE);

  fray_record_id (battle, result, "card", note->subject);
  fray_record_id (battle, result, "from", note->value);
  fray_record_id (battle, result, "to", note->other);
  if (note->other.bits)
    fray_value_add_number (result, "index", note->index);
  if (note->value.bits)
    return;
  fray_value_add_string (result, "kind", fray_row_of (battle, note->subject)->kind->id);
  fray_value_add (result, "stats", fray_inspect_stats (battle, note->subject, FRAY_OWNER_CARD));
}

static void
record_card_reveal (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayCell zone = FRAY_AT (battle, note->subject)[FRAY_THING_ZONE];
  FrayCell owner = zone.bits ? FRAY_AT (battle, zone)[FRAY_ZONE_OWNER] : FRAY_NONE;
  FrayValue *result = fray_recorder_add_result (recorder, battle, "reveal", FRAY_NONE, owner);

  fray_record_id (battle, result, "card", note->subject);
}

static void
record_stat_reveal (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "reveal", FRAY_NONE, note->subject);
  fray_value_add_string (result, "stat", ((const FrayStat *) note->data)->id);
  fray_value_add (result, "value", fray_inspect_stat (battle, note->subject, note->data, FALSE));
  if (fray_secret_keeper_masks (recorder->secrets, note->data, FALSE))
    fray_secret_keeper_mask_result (recorder->secrets, battle, result, note->subject, note->data);
}

static void
record_conceal (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "conceal", FRAY_NONE, note->subject);
  fray_value_add_string (result, "stat", ((const FrayStat *) note->data)->id);
}

static void
record_miss (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  add_note (recorder, fray_recorder_add_result (recorder, battle, "miss", note->other, note->subject),
            note->text);
}

static void
record_log (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  FrayValue *result = fray_recorder_add_result (recorder, battle, "log", FRAY_NONE, note->subject);
  fray_value_add (result, "text", fray_value_ref (fray_recorder_text (recorder, note->text)));
  fray_secret_keeper_add_tells (recorder->secrets, result, note->text);
}

static void
record_phase (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayValue *step = note->node->data;
  FrayValue *result = fray_recorder_add_result (recorder, battle, note->index ? "phase" : "phase_end",
                                                FRAY_NONE, note->subject);
  fray_value_add (result, "phase", fray_value_ref (fray_value_get (step, "id")));
  if (note->index)
    fray_value_add (result, "name", fray_value_ref (fray_value_get (step, "name")));
}

static void
record_noted_result (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  const FrayNotedResult *noted = note->data;
  FrayValue *result = fray_recorder_add_result (recorder, battle, noted->type, FRAY_NONE, note->subject);

  for (const FrayNotedKey *key = noted->keys; key->key; key++)
    fray_value_add (result, key->key, fray_inspect_value (battle, key->type, key->value));
}

gboolean
fray_record_result (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note)
{
  switch (note->kind) {
  case FRAY_NOTE_STAT:
    if (!is_about_lost_thing (battle, note))
      record_stat (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_ADDED:
  case FRAY_NOTE_CHANGED:
  case FRAY_NOTE_REMOVED:
    record_held (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_PLACE:
    record_place (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_STEP:
    record_step (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_WARP:
    record_warp (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_TERRAIN:
    record_terrain (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_CREATE:
    record_create (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_BECOME:
    record_become (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_MOVE:
    record_move (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_CONCEAL:
    record_conceal (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_MISS:
    record_miss (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_SAY:
    record_log (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_PHASE:
    record_phase (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_RESULT:
    record_noted_result (recorder, battle, note);
    return TRUE;
  case FRAY_NOTE_REVEAL:
    if (note->data)
      record_stat_reveal (recorder, battle, note);
    else
      record_card_reveal (recorder, battle, note);
    return TRUE;
  default:
    return FALSE;
  }
}
