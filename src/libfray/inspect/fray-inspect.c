/* Turns a battle's cells back into what the pack calls them: ids, names, JSON values and messages. */
#include "inspect/fray-inspect.h"

#include "check/fray-cell-values.h"
#include "schema/fray-place.h"

#include "base/fray-language.h"

#define FIELDS_SHOWN 4
#define LIST_SHOWN 8
#define DEEPEST_RECORD 3 /* Records may refer to each other in a ring. */

FrayValue *
fray_inspect_choice (const FrayBattle *battle, FrayType type, FrayCell cell)
{
  return fray_value_at (((FrayChoice *) battle->program->rules->choices->pdata[type.of])->values,
                        (guint) cell.bits - 1);
}

static const FrayBoundSide *
side_of (const FrayBattle *battle, FrayCell side)
{
  return &battle->program->sides[FRAY_AT (battle, side)[FRAY_SIDE_INDEX].bits];
}

FrayValue *
fray_inspect_entrant (const FrayBattle *battle, FrayCell fighter)
{
  const FrayCell *object = FRAY_AT (battle, fighter);
  if (!object[FRAY_FIGHTER_SIDE].bits)
    return NULL;
  return fray_value_at (fray_value_get (side_of (battle, object[FRAY_FIGHTER_SIDE])->value, "fighters"),
                        object[FRAY_FIGHTER_NUMBER].bits - 1);
}

FrayValue *
fray_inspect_row (const FrayBattle *battle, FrayCell object)
{
  const FrayKind *kind = NULL;

  switch (fray_object_kind (battle, object)) {
  case FRAY_OBJECT_SIDE:
    return side_of (battle, object)->value;
  case FRAY_OBJECT_ZONE:
    return ((FrayZone *) battle->program->rules->zones->pdata[FRAY_AT (battle, object)[FRAY_ZONE_INDEX].bits])
      ->value;
  case FRAY_OBJECT_BATTLE:
    return battle->program->encounter->whole;
  case FRAY_OBJECT_FIGHTER:
    kind = fray_row_of (battle, object)->kind;
    FrayValue *entrant = fray_inspect_entrant (battle, object);
    return fray_value_get (entrant, "name") && g_strcmp0 (fray_short_id (entrant, "fighter"), kind->id) == 0
             ? entrant
             : kind->value;
  case FRAY_OBJECT_THING:
    kind = fray_row_of (battle, object)->kind;
    return kind ? kind->value : NULL;
  default:
    return NULL;
  }
}

static char *
qualified_id (const FrayBattle *battle, FrayCell owner, const char *separator, const char *id)
{
  g_autofree char *first = fray_inspect_id (battle, owner);
  return first ? g_strconcat (first, separator, id, NULL) : g_strdup (id);
}

static gboolean
is_card_in_play (const FrayBattle *battle, FrayCell thing)
{
  return fray_row_of (battle, thing)->base == FRAY_BASE_CARD &&
         FRAY_AT (battle, thing)[FRAY_THING_KIND].bits != thing.bits;
}

char *
fray_inspect_id (const FrayBattle *battle, FrayCell cell)
{
  const FrayCell *object = FRAY_AT (battle, cell);
  const char *id = fray_value_get_string (fray_inspect_row (battle, cell), "id");

  switch (fray_object_kind (battle, cell)) {
  case FRAY_OBJECT_BATTLE:
    return g_strdup ("battle");
  case FRAY_OBJECT_ZONE:
    return qualified_id (battle, object[FRAY_ZONE_OWNER], ".", id);
  case FRAY_OBJECT_FIGHTER:
    return object[FRAY_FIGHTER_SIDE].bits
             ? g_strdup_printf ("%s.%u", side_of (battle, object[FRAY_FIGHTER_SIDE])->id,
                                (guint) object[FRAY_FIGHTER_NUMBER].bits)
             : g_strdup (id);
  case FRAY_OBJECT_THING:
    return is_card_in_play (battle, cell)
             ? g_strdup_printf ("%s.%u", id, (guint) object[FRAY_THING_SERIAL].bits)
             : g_strdup (id);
  default:
    return g_strdup (id);
  }
}

/* Where the worn @item comes among its holder's skills and equipment that have its id, from 1. */
static guint
number_worn_item (const FrayBattle *battle, FrayCell item)
{
  const FrayCell *holder = FRAY_AT (battle, FRAY_AT (battle, item)[FRAY_THING_HOLDER]);
  const FrayKind *kind = fray_row_of (battle, item)->kind;
  /* A skill of that id may be granted at any time, so it counts whether it is there or not. */
  guint number = fray_rules_find_kind (battle->program->rules, kind->id, FRAY_BASE_SKILL) ? 2 : 1;

  FRAY_EACH (battle, other, holder[FRAY_FIGHTER_EQUIPMENT]) {
    if (other->bits == item.bits)
      break;
    number += fray_row_of (battle, *other)->kind == kind;
  }
  return number;
}

/* "red/potion" for an item of a side, "red.1/ring" for a worn one, and "red.1/ring.2" for a second such. */
static char *
item_id (const FrayBattle *battle, FrayCell item)
{
  const FrayCell *object = FRAY_AT (battle, item);
  const char *id = fray_row_of (battle, item)->kind->id;

  if (!object[FRAY_THING_HOLDER].bits)
    return qualified_id (battle, object[FRAY_THING_ZONE], "/", id);

  guint number = number_worn_item (battle, item);
  g_autofree char *numbered = number > 1 ? g_strdup_printf ("%s.%u", id, number) : g_strdup (id);
  return qualified_id (battle, object[FRAY_THING_HOLDER], "/", numbered);
}

char *
fray_inspect_owner_id (const FrayBattle *battle, FrayCell object)
{
  const FrayBoundRow *row =
    fray_object_kind (battle, object) == FRAY_OBJECT_THING ? fray_row_of (battle, object) : NULL;

  if (row && row->base == FRAY_BASE_ITEM && battle->program->rules->owned[FRAY_OWNER_ITEM]->len > 0)
    return item_id (battle, object);
  if (!row || row->base != FRAY_BASE_SKILL)
    return fray_inspect_id (battle, object);
  return qualified_id (battle, FRAY_AT (battle, object)[FRAY_THING_HOLDER], "/", row->kind->id);
}

static const FraySignature *
fields_of (const FrayBattle *battle, FrayType type)
{
  return &((FrayRecord *) battle->program->rules->records->pdata[type.of])->signature;
}

static const char *
name_cell (FrayCell cell, char buffer[FRAY_TILE_NAME_SIZE])
{
  return fray_tile_name (fray_cell_value_to_tile ((guint) cell.bits), buffer);
}

static FrayValue *
export_value (const FrayBattle *battle, FrayType type, FrayCell cell, guint records)
{
  if (type.depth > 0 || (type.base == FRAY_BASE_RECORD && cell.bits && records < DEEPEST_RECORD)) {
    FrayValue *list = fray_value_new_list ();
    for (guint i = 0; type.depth > 0 && i < fray_count (battle, cell); i++)
      fray_value_append (list, export_value (battle, (FrayType){ type.base, type.depth - 1, type.of },
                                             fray_items (battle, cell)[i], records));
    for (guint i = 0; type.depth == 0 && i < fields_of (battle, type)->count; i++)
      fray_value_append (list, export_value (battle, fields_of (battle, type)->params[i].type,
                                             FRAY_AT (battle, cell)[FRAY_RECORD_FIELDS + i], records + 1));
    return list;
  }
  if (type.base == FRAY_BASE_NUMBER)
    return fray_value_new_number (cell.number);
  if (type.base == FRAY_BASE_FLAG)
    return fray_value_new_bool (cell.bits != 0);
  if (type.base == FRAY_BASE_CELL) {
    char name[FRAY_TILE_NAME_SIZE];
    return cell.bits ? fray_value_new_string (name_cell (cell, name)) : fray_value_new_null ();
  }
  g_autofree char *id = type.base == FRAY_BASE_CHOICE
                          ? g_strdup (fray_short_id (fray_inspect_choice (battle, type, cell), "id"))
                          : fray_inspect_id (battle, cell);
  return id ? fray_value_new_string (id) : fray_value_new_null ();
}

FrayValue *
fray_inspect_value (const FrayBattle *battle, FrayType type, FrayCell cell)
{
  return export_value (battle, type, cell, 0);
}

static void
append_name (GString *text, FrayValue *row, const char *language)
{
  const char *name = fray_value_text (fray_value_get (row, "name"), language);
  if (!name)
    name = fray_short_id (row, "id");
  g_string_append (text, name ? name : "?");
}

static void
append_label (const FrayBattle *battle, GString *text, FrayType type, FrayCell cell, const char *language,
              guint records)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (type.depth > 0) {
    /* What goes into a replay lists everyone; a trace only needs to give an idea. */
    guint count = fray_count (battle, cell), shown = language ? count : MIN (count, LIST_SHOWN);
    g_string_append (text, language ? "" : "[");
    for (guint i = 0; i < shown; i++) {
      g_string_append (text, i > 0 ? ", " : "");
      append_label (battle, text, (FrayType){ type.base, type.depth - 1, type.of },
                    fray_items (battle, cell)[i], language, records);
    }
    if (shown < count)
      g_string_append_printf (text, ", … %u", count);
    g_string_append (text, language ? "" : "]");
  } else if (type.base == FRAY_BASE_NUMBER) {
    g_string_append (text, fray_number_show (cell.number, buffer));
  } else if (type.base == FRAY_BASE_FLAG || !cell.bits) {
    /* The words of the formula language, so that a replay is the same bytes in any locale. */
    const char *truth = cell.bits ? "yes" : "no";
    g_string_append (text, type.base == FRAY_BASE_FLAG ? truth : "none");
  } else if (type.base == FRAY_BASE_CELL) {
    g_string_append (text, name_cell (cell, buffer));
  } else if (type.base == FRAY_BASE_RECORD) {
    g_string_append_printf (text, "%s(%s",
                            ((FrayRecord *) battle->program->rules->records->pdata[type.of])->id,
                            records > 0 ? "…" : "");
    /* In a trace, a long record goes by its first fields. */
    guint count = fields_of (battle, type)->count, shown = language || count <= FIELDS_SHOWN ? count : 2;
    for (guint i = 0; records == 0 && i < shown; i++) {
      g_string_append (text, i > 0 ? ", " : "");
      append_label (battle, text, fields_of (battle, type)->params[i].type,
                    FRAY_AT (battle, cell)[FRAY_RECORD_FIELDS + i], language, records + 1);
    }
    g_string_append (text, records == 0 && shown < count ? ", …)" : ")");
  } else {
    append_name (text,
                 type.base == FRAY_BASE_CHOICE ? fray_inspect_choice (battle, type, cell)
                                               : fray_inspect_row (battle, cell),
                 language);
  }
}

void
fray_inspect_label (const FrayBattle *battle, GString *text, FrayType type, FrayCell cell,
                    const char *language)
{
  append_label (battle, text, type, cell, language, 0);
}

/* A doubled brace stands for one. */
static void
append_plain (GString *out, const char *text, const char *end)
{
  while (text < end) {
    gboolean is_doubled = (*text == '{' || *text == '}') && text + 1 < end && text[1] == *text;
    g_string_append_c (out, *text);
    text += is_doubled ? 2 : 1;
  }
}

static FrayValue *
fill_in (const FrayBattle *battle, const FrayNode *node, const FrayCell *values, const char *text,
         const char *language)
{
  const FrayMessage *message = node->data;
  g_autoptr (GString) out = g_string_new (NULL);
  guint done = 0, start = 0, end = 0, index = 0;

  if (!text)
    text = "";
  for (; message->sources && fray_message_next (text, done, &start, &end); done = end + 1) {
    g_autofree char *source = g_strndup (text + start, end - start);
    append_plain (out, text + done, text + start - 1);
    if (!g_ptr_array_find_with_equal_func (message->sources, source, g_str_equal, &index))
      continue;
    const FrayNode *part = node->args[index];
    const char *label =
      part->kind == FRAY_NODE_STAT && FRAY_IS (part->type, NUMBER)
        ? fray_stat_value_label (((const FrayStat *) part->data)->value, values[index].number)
        : NULL;
    if (label)
      g_string_append (out, label);
    else
      fray_inspect_label (battle, out, part->type, values[index], language);
  }
  append_plain (out, text + done, text + strlen (text));
  return fray_value_new_string (out->str);
}

FrayValue *
fray_inspect_message (const FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  const FrayMessage *message = node->data;

  if (!values) {
    g_autofree char *text =
      g_strdup_printf ("%s: %s", node->site->path, message->saved ? "?" : battle->failure);
    return fray_value_new_string (text);
  }
  /* A note: the name of a choice's value. */
  if (!message->text) {
    FrayValue *row = node->count > 0 ? fray_inspect_choice (battle, node->args[0]->type, values[0]) : NULL;
    if (fray_value_get (row, "name"))
      return fray_value_ref (fray_value_get (row, "name"));
    return row ? fray_value_new_string (fray_short_id (row, "id")) : NULL;
  }
  if (!message->saved)
    return fill_in (battle, node, values, fray_value_text (message->text, NULL), fray_readers_language);
  if (fray_value_string (message->text))
    return fill_in (battle, node, values, fray_value_string (message->text), "en");
  FrayValue *all = fray_value_new_map ();
  FRAY_VALUE_EACH (text, message->text) {
    const char *language = fray_value_key_at (message->text, text_index);
    fray_value_add (all, language, fill_in (battle, node, values, fray_value_string (text), language));
  }
  return all;
}

typedef struct {
  FrayCell owner;
  const FrayStat *stat;
  gboolean maximum;
  FrayValue *value;
  gboolean read_a_secret;
} Reading;

static void
keep_value (FrayBattle *battle, FrayCell value, void *data)
{
  Reading *reading = data;

  reading->read_a_secret = battle->s.read_a_secret;
  reading->value = fray_inspect_value (battle, reading->stat->type, value);
}

static void
read_stat (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  const FrayCode *formula = battle->program->stats[reading->stat->index].formula;

  if (formula)
    fray_evaluate_and_read (battle, formula, 1, &reading->owner, keep_value, reading);
  else
    keep_value (battle, fray_stat_get (battle, reading->owner, reading->stat, reading->maximum), reading);
}

FrayValue *
fray_inspect_stat (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum)
{
  Reading reading = { owner, stat, maximum };
  if (stat->formula || battle->program->stats[stat->index].modified)
    fray_try (battle, TRUE, read_stat, &reading);
  return reading.value
           ? reading.value
           : fray_inspect_value (battle, stat->type, FRAY_AT (battle, owner)[stat->position + maximum]);
}

FrayValue *
fray_inspect_stat_as (FrayBattle *battle, FrayCell owner, const FrayStat *stat, FrayCell side)
{
  Reading reading = { owner, stat, stat->pool };

  battle->s.viewer = side;
  battle->s.read_a_secret = FALSE;
  fray_try (battle, TRUE, read_stat, &reading);
  battle->s.viewer = FRAY_NONE;
  if (stat->formula && (reading.read_a_secret || !reading.value)) {
    fray_value_unref (reading.value);
    return fray_value_new_null ();
  }
  if (reading.value)
    return reading.value;
  return fray_inspect_value (battle, stat->type, FRAY_AT (battle, owner)[stat->position + stat->pool]);
}

FrayValue *
fray_inspect_stats (FrayBattle *battle, FrayCell owner, FrayOwner kind)
{
  GPtrArray *stats = battle->program->rules->owned[kind];
  FrayValue *all = fray_value_new_map ();

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->variable && fray_kind_member (fray_row_of (battle, owner)->kind, stat->variable) < 0)
      continue;
    fray_value_add (all, stat->id, fray_inspect_stat (battle, owner, stat, FALSE));
    if (stat->pool)
      fray_value_add (all, stat->max_id, fray_inspect_stat (battle, owner, stat, TRUE));
  }
  return all;
}

typedef struct {
  const FrayCode *code;
  FrayCell thing, text;
} TextRequest;

static void
evaluate_text (FrayBattle *battle, void *data)
{
  TextRequest *request = data;
  request->text = fray_evaluate (battle, request->code, 1, &request->thing);
}

guint
fray_inspect_text (FrayBattle *battle, const FrayCode *code, FrayCell thing)
{
  TextRequest request = { code, thing };
  if (code)
    fray_try (battle, TRUE, evaluate_text, &request);
  return request.text.bits;
}

void
fray_inspect_zones (FrayBattle *battle, FrayCell fighter, void (*each) (FrayBattle *, FrayCell, void *),
                    void *data)
{
  GPtrArray *zones = battle->program->rules->zones;

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *zone = zones->pdata[i];
    if (zone->of_fighter == (fighter.bits != 0))
      each (battle, (fighter.bits ? FRAY_AT (battle, fighter) : FRAY_GLOBALS (battle))[zone->position], data);
  }
  if (!fighter.bits)
    FRAY_EACH (battle, owner, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      fray_inspect_zones (battle, *owner, each, data);
}

gboolean
fray_inspect_card_matches (const FrayBattle *battle, FrayCell card, const char *name)
{
  GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_CARD];
  const char *kind = fray_row_of (battle, card)->kind->id;

  if (!name || !g_str_has_prefix (name, kind))
    return FALSE;
  g_auto (GStrv) parts = g_strsplit (name, ":", -1);
  g_autofree char *id = fray_inspect_id (battle, card);
  gboolean matches = strcmp (parts[0], kind) == 0 || strcmp (parts[0], id) == 0;
  for (guint i = 1; matches && parts[i]; i++) {
    matches = FALSE;
    for (guint k = 0; k < stats->len; k++) {
      const FrayStat *stat = stats->pdata[k];
      if (stat->variable)
        continue;
      g_autoptr (FrayValue) value =
        fray_inspect_value (battle, stat->type, FRAY_AT (battle, card)[stat->position]);
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];
      matches |= g_strcmp0 (parts[i], FRAY_IS (stat->type, NUMBER)
                                        ? fray_number_format (fray_value_number (value, 0), buffer)
                                        : fray_value_string (value)) == 0;
    }
  }
  return matches;
}
