/* Reads an object's fields from the replay's state, and a row's parameters from the pack that was run. */
#include "debug/fray-objects.h"

#include "base/fray-json.h"
#include "replay/fray-replay-board.h"
#include "replay/fray-words.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

#define MAX_UNNAMED 4 /* Of the parameters that the chosen rule does not name, or of a fighter's effects. */

static void
clear_field (gpointer data)
{
  g_free (((FrayObjectField *) data)->name);
  g_free (((FrayObjectField *) data)->text);
}

/* Takes @title. */
static FrayObjectBox *
new_box (char *title)
{
  FrayObjectBox *box = g_new (FrayObjectBox, 1);

  box->title = title;
  box->fields = g_array_new (FALSE, FALSE, sizeof (FrayObjectField));
  g_array_set_clear_func (box->fields, clear_field);
  return box;
}

void
fray_object_box_free (FrayObjectBox *box)
{
  g_array_unref (box->fields);
  g_free (box->title);
  g_free (box);
}

/* Takes @text. */
static void
add_field (FrayObjectBox *box, const char *name, char *text, gboolean is_changed)
{
  FrayObjectField field = { .name = g_strdup (name), .is_changed = is_changed };

  field.text = text;
  g_array_append_val (box->fields, field);
}

static gboolean
has_field (const FrayObjectBox *box, const char *name)
{
  for (guint i = 0; i < box->fields->len; i++)
    if (g_str_equal (g_array_index (box->fields, FrayObjectField, i).name, name))
      return TRUE;
  return FALSE;
}

/* Each match of @pattern in the lines of the chosen rule, comments aside. */
static GPtrArray *
find_in_rule (const FrayCallStack *stack, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; stack->listing && i < stack->listing->lines->len; i++) {
    const char *text = g_array_index (stack->listing->lines, FrayListingLine, i).text;
    g_autoptr (GMatchInfo) match = NULL;

    if (*text == '#')
      continue;
    for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
         g_match_info_next (match, NULL))
      g_ptr_array_add (found, g_match_info_fetch (match, 0));
  }
  return found;
}

static gboolean
is_among (GPtrArray *words, const char *word)
{
  return g_ptr_array_find_with_equal_func (words, word, g_str_equal, NULL);
}

static FrayState
find_state (const FrayCallStack *stack)
{
  return fray_state_at (stack->timeline->replay,
                        fray_timeline_beat (stack->timeline, stack->position.beat)->seq);
}

/* Whether the result numbered @seq is one that the stack's position tells. */
static gboolean
is_told_here (const FrayCallStack *stack, guint seq)
{
  const FrayBeat *beat = fray_timeline_beat (stack->timeline, stack->position.beat);

  return stack->position.moment == FRAY_NO_INDEX && beat->kind == FRAY_BEAT_RESULT &&
         seq + beat->count > beat->seq;
}

static void
add_stats (FrayObjectBox *box, const FrayCallStack *stack, const FrayEntity *entity, GPtrArray *words)
{
  FrayState state = find_state (stack);

  for (guint i = 0; entity && i < entity->stats->len; i++) {
    const FrayTrack *track = entity->stats->pdata[i];
    gboolean is_bar = entity->kind != FRAY_ENTITY_BATTLE &&
                      g_str_equal (fray_replay_stat_show (state.replay, entity, track->id), "bar");
    guint written = 0;
    FrayValue *value = fray_state_read (state, track, &written);

    if (value && (is_bar || is_among (words, track->id) || is_told_here (stack, written)))
      add_field (box, track->id, fray_words_value (state, track->id, value), is_told_here (stack, written));
  }
}

static void
add_effects (FrayObjectBox *box, const FrayCallStack *stack, const FrayEntity *fighter)
{
  FrayState state = find_state (stack);
  guint written = 0;
  FrayValue *effects = fray_state_read (state, &fighter->aspects[FRAY_ASPECT_EFFECTS], &written);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (fray_value_length (effects), MAX_UNNAMED); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            fray_replay_name (state.replay, "effects",
                                              fray_value_get_string (fray_value_at (effects, i), "effect")));
  if (fray_value_length (effects) > MAX_UNNAMED)
    g_string_append (names, ", …");
  if (names->len > 0)
    add_field (box, "effects", g_strdup_printf ("[%s]", names->str), is_told_here (stack, written));
}

static void
add_cell (FrayObjectBox *box, const FrayCallStack *stack, const FrayEntity *fighter)
{
  FrayState state = find_state (stack);
  char name[FRAY_TILE_NAME_SIZE];
  guint written = 0;
  FrayTile cell;

  if (!fray_state_cell_of (state, fighter, &cell))
    return;
  fray_state_read (state, &fighter->aspects[FRAY_ASPECT_CELL], &written);
  add_field (box, "cell",
             g_strdup_printf (_ ("%s (%s)"), fray_tile_name (cell, name),
                              fray_value_name (fray_state_terrain (state, cell))),
             is_told_here (stack, written));
}

/* As a formula would have it. */
static char *
write_value (const FrayValue *value)
{
  if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    return g_strdup (fray_value_bool (value) ? "yes" : "no");
  return fray_value_string (value) ? g_strdup (fray_value_string (value)) : fray_json_write_line (value);
}

static void
add_params (FrayObjectBox *box, const FrayLineage *lineage, GPtrArray *words)
{
  guint unnamed = 0;

  for (guint i = 0; i < lineage->length; i++) {
    FrayValue *params = fray_value_get (lineage->rows[i], "params");

    for (guint j = 0; fray_value_key_at (params, j); j++) {
      const char *name = fray_value_key_at (params, j);
      if (!has_field (box, name) && (is_among (words, name) || unnamed++ < MAX_UNNAMED))
        add_field (box, name, write_value (fray_value_at (params, j)), FALSE);
    }
  }
}

/* What the effect @object has of its own, on the fighter that holds it. */
static void
add_instance (FrayObjectBox *box, const FrayCallStack *stack, const FrayReference *object)
{
  FrayState state = find_state (stack);
  const FrayEntity *holder = fray_replay_target (state.replay, object->holder);
  FrayValue *instance = NULL;

  add_field (box, "holder", fray_words_target (state, object->holder), FALSE);
  FRAY_VALUE_EACH (effect, fray_state_get (state, holder, FRAY_ASPECT_EFFECTS)) {
    if (g_strcmp0 (fray_value_get_string (effect, "effect"), object->id) != 0)
      continue;
    /* The trace does not tell two of a kind apart. */
    if (instance)
      return;
    instance = effect;
  }
  if (fray_value_get_string (instance, "source"))
    add_field (box, "source", fray_words_target (state, fray_value_get_string (instance, "source")), FALSE);
  if (fray_value_get (instance, "rounds"))
    add_field (box, "rounds", write_value (fray_value_get (instance, "rounds")), FALSE);
  if (fray_value_get_number (instance, "stacks", 1) > 1)
    add_field (box, "stacks", write_value (fray_value_get (instance, "stacks")), FALSE);
  FrayValue *vars = fray_value_get (instance, "vars");
  for (guint i = 0; fray_value_key_at (vars, i); i++)
    add_field (box, fray_value_key_at (vars, i), fray_words_value (state, NULL, fray_value_at (vars, i)),
               FALSE);
}

static FrayObjectBox *
new_box_of_parts (const FrayCallStack *stack, const FrayReference *whole)
{
  FrayObjectBox *box = new_box (g_strdup (whole->name));
  guint count = 0;
  const FrayReferencePart *parts = fray_call_stack_list_parts (stack, whole, &count);

  for (guint i = 0; i < count; i++) {
    const FrayReference *object = &parts[i].object;
    FrayObjectField field = { g_strdup (parts[i].name),
                              g_strdup (fray_call_stack_update_text (stack, object, parts[i].text)),
                              .object = object->id || object->record ? object : NULL };

    g_array_append_val (box->fields, field);
  }
  return box;
}

FrayObjectBox *
fray_object_box_new (const FrayCallStack *stack, const FrayReference *object)
{
  if (!object->id)
    return new_box_of_parts (stack, object);

  FrayState state = find_state (stack);
  const FrayEntity *entity = fray_replay_target (state.replay, object->id);
  FrayLineage lineage = fray_reference_find_lineage (stack->timeline, object);
  g_autoptr (GPtrArray) words = find_in_rule (stack, "\\w+");

  /* A row may have the id of a side. */
  if (entity && object->place && entity->kind <= FRAY_ENTITY_FIGHTER)
    entity = NULL;
  gboolean is_fighter = entity && entity->kind == FRAY_ENTITY_FIGHTER;
  FrayObjectBox *box = new_box (is_fighter ? fray_words_target (state, object->id) : g_strdup (object->name));

  add_stats (box, stack, entity, words);
  if (is_fighter) {
    add_cell (box, stack, entity);
    add_effects (box, stack, entity);
  }
  if (object->holder)
    add_instance (box, stack, object);
  add_params (box, &lineage, words);
  return box;
}

/* The parameter that @name, such as "stunned.rate", reads; or NULL. */
static FrayValue *
find_row_param (FrayValue *pack, const char *name)
{
  static const char *const tables[] = { "effects", "skills", "items", "cards", "terrain" };
  g_auto (GStrv) parts = g_strsplit (name, ".", 2);

  for (guint i = 0; parts[1] && i < G_N_ELEMENTS (tables); i++) {
    FrayValue *rows = fray_value_get (pack, tables[i]);
    FrayLineage lineage = fray_lineage_of (rows, fray_value_find (rows, parts[0]));
    if (lineage.length > 0)
      return fray_lineage_get_entry (&lineage, "params", parts[1]);
  }
  return NULL;
}

static gboolean
is_variable (const FrayCallStack *stack, const char *name)
{
  const GArray *variables = fray_call_stack_frame (stack, stack->chosen)->variables;
  g_autofree char *first = g_strndup (name, strcspn (name, "."));

  for (guint i = 0; i < variables->len; i++)
    if (g_str_equal (g_array_index (variables, FrayVariable, i).name, first))
      return TRUE;
  return FALSE;
}

FrayObjectBox *
fray_object_box_new_for_constants (const FrayCallStack *stack)
{
  FrayObjectBox *box = new_box (g_strdup (_ ("Constants")));
  g_autoptr (GPtrArray) names = find_in_rule (stack, "\\w+(\\.\\w+)?");

  for (guint i = 0; i < names->len; i++) {
    const FrayRules *rules = stack->timeline->run->rules;
    const char *name = names->pdata[i];
    const char *id = fray_value_get_string (stack->timeline->replay->root, "encounter");
    FrayValue *encounter = id ? fray_rules_get_encounter (rules, id) : NULL;
    FrayValue *value = fray_value_get (fray_value_get (encounter, "constants"), name);

    if (!value)
      value = fray_value_get (fray_value_get (fray_rules_get_pack (rules), "constants"), name);
    if (!value)
      value = find_row_param (fray_rules_get_pack (rules), name);
    if (value && !has_field (box, name) && !is_variable (stack, name))
      add_field (box, name, write_value (value), FALSE);
  }
  return box;
}

FrayObjectBox *
fray_object_box_new_for_battle (const FrayCallStack *stack)
{
  const GPtrArray *battles = fray_replay_entities (stack->timeline->replay, FRAY_ENTITY_BATTLE);
  g_autoptr (GPtrArray) words = find_in_rule (stack, "\\w+");
  FrayObjectBox *box = new_box (g_strdup (_ ("Battle")));

  if (battles->len > 0)
    add_stats (box, stack, battles->pdata[0], words);
  return box;
}

gboolean
fray_reference_equal (const FrayReference *one, const FrayReference *other)
{
  if (one->record || other->record)
    return one->record == other->record;
  if (one->n_parts > 0 || other->n_parts > 0)
    return one == other;
  return g_strcmp0 (one->id, other->id) == 0 && g_strcmp0 (one->place, other->place) == 0 &&
         g_strcmp0 (one->holder, other->holder) == 0;
}
