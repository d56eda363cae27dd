/* Records the badge and description of each card that lies open on the stage, and of each skill that may be
 * an intent, whenever the battle changes what they say. A text that quotes only parameters and constants is
 * in the glossary, and costs nothing here. replay/fray-faces.h reads what this writes. */
#include "record/fray-recorder-private.h"
#include "vm/fray-secrets.h"

/* The texts of a row that depend on the battle. Either may be NULL. */
typedef struct {
  const FrayCode *badge, *description;
} LiveTexts;

struct FrayFaceRecorder {
  FrayObserver observer; /* Stands in for the recorder while a text is filled in. */
  FrayValue *filled;     /* That text. */
  LiveTexts *live;       /* By row. */
  gboolean has_intents;
  FrayValue *faces;   /* The replay's list. */
  GHashTable *latest; /* From a target to the texts of its last face. */
  guint seq;          /* How many results there were at the last look. */
};

static gboolean
reads_battle (const FrayNode *node)
{
  switch (node->kind) {
  case FRAY_NODE_BATTLE:
  case FRAY_NODE_NAMED:
  case FRAY_NODE_FIELD:
  case FRAY_NODE_STAT:
  case FRAY_NODE_CALL:
  case FRAY_NODE_METHOD:
    return TRUE;
  default:
    break;
  }
  for (guint i = 0; i < node->count; i++)
    if (reads_battle (node->args[i]))
      return TRUE;
  return FALSE;
}

gboolean
fray_text_is_live (const FrayCode *text)
{
  return text && reads_battle (text->function->body);
}

static void
ignore_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
}

static guint
keep_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayFaceRecorder *self = (FrayFaceRecorder *) observer;

  fray_value_unref (self->filled);
  self->filled = fray_inspect_message (battle, node, values);
  return 1;
}

/* A new value, or NULL without @code. @viewer is the side that reads it, or none for the truth. */
static FrayValue *
fill_in (FrayFaceRecorder *self, FrayBattle *battle, const FrayCode *code, FrayCell thing, FrayCell viewer)
{
  FrayObserver *recorder = battle->observer;
  FrayCell earlier_viewer = battle->s.viewer;

  battle->observer = &self->observer;
  battle->s.viewer = viewer;
  fray_inspect_text (battle, code, thing);
  battle->s.viewer = earlier_viewer;
  battle->observer = recorder;
  return g_steal_pointer (&self->filled);
}

static FrayValue *
read_texts (FrayFaceRecorder *self, FrayBattle *battle, FrayCell thing, FrayCell viewer)
{
  const LiveTexts *live = &self->live[fray_row_of (battle, thing)->index];
  FrayValue *texts = fray_value_new_map ();

  fray_value_add (texts, "badge", fill_in (self, battle, live->badge, thing, viewer));
  fray_value_add (texts, "description", fill_in (self, battle, live->description, thing, viewer));
  return texts;
}

/* What each side that sees @thing reads on it, where a secret makes that differ from @truth. */
static FrayValue *
read_as_each_side (FrayFaceRecorder *self, FrayBattle *battle, FrayCell thing, const FrayValue *truth)
{
  const FrayProgram *program = battle->program;
  FrayValue *seen_as = fray_value_new_map ();

  for (guint i = 0; program->has_secrets && i < program->n_sides; i++) {
    FrayCell side = fray_side_at (battle, i);
    if (fray_card_is_hidden_from (battle, thing, side))
      continue;
    g_autoptr (FrayValue) seen = read_texts (self, battle, thing, side);
    if (!fray_value_equal (seen, truth))
      fray_value_add (seen_as, program->sides[i].id, g_steal_pointer (&seen));
  }
  return seen_as;
}

static void
record_face (FrayFaceRecorder *self, FrayBattle *battle, FrayCell thing)
{
  const LiveTexts *live = &self->live[fray_row_of (battle, thing)->index];

  if (!live->badge && !live->description)
    return;

  g_autofree char *target = fray_inspect_owner_id (battle, thing);
  g_autoptr (FrayValue) texts = read_texts (self, battle, thing, FRAY_NONE);
  fray_value_add_unless_empty (texts, "seen_as", read_as_each_side (self, battle, thing, texts));
  if (fray_value_equal (texts, g_hash_table_lookup (self->latest, target)))
    return;

  FrayValue *face = fray_value_append (self->faces, fray_value_new_map ());
  fray_value_add_number (face, "seq", self->seq);
  fray_value_add_string (face, "target", target);
  FRAY_VALUE_EACH (text, texts)
    fray_value_add (face, fray_value_key_at (texts, text_index), fray_value_ref (text));
  g_hash_table_insert (self->latest, g_steal_pointer (&target), g_steal_pointer (&texts));
}

static void
record_zone (FrayBattle *battle, FrayCell zone, void *self)
{
  const FrayZone *row = fray_zone_of (battle, zone);
  const char *show = fray_value_get_string (row->value, "show");
  gboolean is_spread = show ? !g_str_equal (show, "pile") && !g_str_equal (show, "none") : row->of_fighter;

  if (is_spread)
    FRAY_EACH (battle, card, FRAY_AT (battle, zone)[FRAY_ZONE_CARDS])
      record_face (self, battle, *card);
}

/* All of a fighter's skills are recorded, since to record only its intent would give a hidden one away. */
static void
record_all (FrayFaceRecorder *self, FrayBattle *battle)
{
  fray_inspect_zones (battle, FRAY_NONE, record_zone, self);
  if (self->has_intents)
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS])
      FRAY_EACH (battle, skill, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SKILLS])
        record_face (self, battle, *skill);
}

static gboolean
has_intents (const FrayRules *rules)
{
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    if (g_strcmp0 (fray_value_get_string (stat->value, "show"), "intent") == 0)
      return TRUE;
  }
  return FALSE;
}

FrayFaceRecorder *
fray_face_recorder_new (FrayBattle *battle, FrayValue *replay)
{
  const FrayProgram *program = battle->program;
  g_autofree LiveTexts *live = g_new0 (LiveTexts, program->rows->len);
  gboolean intents = has_intents (program->rules);
  gboolean is_needed = FALSE;

  for (guint i = 1; i < program->rows->len; i++) {
    const FrayBoundRow *row = program->rows->pdata[i];
    if (row->base != FRAY_BASE_CARD && !(row->base == FRAY_BASE_SKILL && intents))
      continue;
    if (fray_text_is_live (program->badges[i]))
      live[i].badge = program->badges[i];
    if (fray_text_is_live (program->descriptions[i]))
      live[i].description = program->descriptions[i];
    is_needed |= live[i].badge || live[i].description;
  }
  if (!is_needed)
    return NULL;

  FrayFaceRecorder *self = g_new0 (FrayFaceRecorder, 1);
  self->observer = (FrayObserver){ ignore_note, keep_text };
  self->live = g_steal_pointer (&live);
  self->has_intents = intents;
  self->faces = fray_value_add (replay, "faces", fray_value_new_list ());
  self->latest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) fray_value_unref);
  record_all (self, battle);
  return self;
}

void
fray_face_recorder_free (FrayFaceRecorder *self)
{
  g_hash_table_unref (self->latest);
  g_free (self->live);
  g_free (self);
}

void
fray_face_recorder_note (FrayFaceRecorder *self, FrayBattle *battle, const FrayNote *note, guint seq)
{
  if (!self || (seq == self->seq && note->kind != FRAY_NOTE_ROUND))
    return;
  self->seq = seq;
  /* A face lasts only until its card moves, so that a view needs no face from where the card was unseen. */
  if (note->kind == FRAY_NOTE_MOVE) {
    g_autofree char *card = fray_inspect_id (battle, note->subject);
    g_hash_table_remove (self->latest, card);
  }
  record_all (self, battle);
}
