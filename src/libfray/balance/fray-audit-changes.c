/* The changed packs that the audit tries. Each is an ordinary edit, so the engine knows nothing of bans. */
#include "balance/fray-audit-private.h"

#include "schema/fray-lineage.h"

static FrayLineage
find_lineage (const FrayAudit *audit, const char *table, const char *id)
{
  FrayValue *rows = fray_value_get (audit->pack, table);

  return fray_lineage_of (rows, id ? fray_value_find (rows, id) : NULL);
}

static FrayValue *
find_side (FrayValue *encounter, const char *id)
{
  return fray_value_find (fray_value_get (encounter, "sides"), id);
}

FrayValue *
fray_audit_get_of_entrant (const FrayAudit *audit, FrayValue *entrant, const char *key)
{
  const char *template = fray_value_get_string (entrant, "fighter");
  FrayLineage lineage = find_lineage (audit, "fighters", template ? template : fray_value_string (entrant));

  return fray_value_get (entrant, key) ? fray_value_get (entrant, key) : fray_lineage_get (&lineage, key);
}

static FrayValue *
list_without (FrayValue *ids, const char *id)
{
  FrayValue *others = fray_value_new_list ();

  FRAY_VALUE_EACH (other, ids)
    if (g_strcmp0 (fray_value_string (other), id) != 0)
      fray_value_append (others, fray_value_ref (other));
  return others;
}

/* The skills or the equipment that @entrant enters with. An entrant's own list of skills takes the place of
 * those that it has learnt too, so a list that is written for it must have them. */
static FrayValue *
list_held (const FrayAudit *audit, FrayValue *side, FrayValue *entrant, const char *key)
{
  FrayValue *held = list_without (fray_audit_get_of_entrant (audit, entrant, key), NULL);

  if (!g_str_equal (key, "skills") || fray_value_get (entrant, key))
    return held;

  FrayValue *learns = fray_audit_get_of_entrant (audit, entrant, "learns");
  double side_level = fray_value_number (fray_value_get (side, "level"), 1);
  double level = fray_value_number (fray_value_get (entrant, "level"), side_level);

  /* In the engine's order: by level, and then as the pack lists the skills. */
  while (TRUE) {
    const char *next = NULL;
    double earliest = level + 1;
    FRAY_VALUE_EACH (skill, learns ? fray_value_get (audit->pack, "skills") : NULL) {
      const char *id = fray_value_get_string (skill, "id");
      double from = fray_value_number (fray_value_get (learns, id), G_MAXDOUBLE);
      if (from <= level && from < earliest && !fray_value_has_string (held, id)) {
        next = id;
        earliest = from;
      }
    }
    if (!next)
      return held;
    fray_value_append (held, fray_value_new_string (next));
  }
}

static void
take_from_entrants (const FrayAudit *audit, FrayValue *changes, FrayValue *encounter, FrayValue *side,
                    const char *key, const char *row)
{
  g_autoptr (FrayValue) entrants = fray_value_new_list ();
  gboolean is_held = FALSE;

  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
    FrayValue *copy = fray_value_append (entrants, fray_entrant_copy (entrant));
    g_autoptr (FrayValue) held = list_held (audit, side, entrant, key);
    if (!fray_value_has_string (held, row))
      continue;
    fray_value_put (copy, key, list_without (held, row));
    is_held = TRUE;
  }
  if (is_held)
    fray_changes_set_entrants (changes, audit->rules, fray_value_get_string (encounter, "id"),
                               fray_value_get_string (side, "id"), g_steal_pointer (&entrants));
}

char *
fray_audit_dup_card_id (FrayValue *card)
{
  const char *name = fray_value_string (card) ? fray_value_string (card) : "";

  return g_strndup (name, strcspn (name, ".:"));
}

static FrayValue *
copy_zones_without (FrayValue *zones, const char *row)
{
  FrayValue *copy = fray_value_new_map ();

  FRAY_VALUE_EACH (zone, zones) {
    FrayValue *kept = fray_value_add (copy, fray_value_key_at (zones, zone_index), fray_value_new_list ());
    FRAY_VALUE_EACH (card, zone) {
      g_autofree char *id = fray_audit_dup_card_id (card);
      if (!g_str_equal (id, row))
        fray_value_append (kept, fray_value_ref (card));
    }
  }
  return copy;
}

static void
take_from_zones (const FrayAudit *audit, FrayValue *changes, FrayValue *encounter, FrayValue *side,
                 const char *row)
{
  g_autoptr (FrayValue) entrants = fray_value_new_list ();
  gboolean is_held = FALSE;

  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
    FrayValue *copy = fray_value_append (entrants, fray_entrant_copy (entrant));
    FrayValue *zones = fray_value_get (entrant, "zones");
    if (zones)
      is_held |= !fray_value_equal (zones, fray_value_put (copy, "zones", copy_zones_without (zones, row)));
  }
  if (is_held)
    fray_changes_set_entrants (changes, audit->rules, fray_value_get_string (encounter, "id"),
                               fray_value_get_string (side, "id"), g_steal_pointer (&entrants));
}

void
fray_audit_take_away (const FrayAudit *audit, FrayValue *changes, const char *side_id, const char *table,
                      const char *row)
{
  FRAY_VALUE_EACH (encounter, audit->encounters) {
    FrayValue *side = find_side (encounter, side_id), *items = fray_value_get (side, "items");
    if (g_str_equal (table, "skills"))
      take_from_entrants (audit, changes, encounter, side, "skills", row);
    if (g_str_equal (table, "cards"))
      take_from_zones (audit, changes, encounter, side, row);
    if (!g_str_equal (table, "items"))
      continue;
    take_from_entrants (audit, changes, encounter, side, "equipment", row);
    if (!fray_value_get (items, row))
      continue;
    FrayValue *fewer = fray_value_copy (items);
    fray_value_put (fewer, row, fray_value_new_number (0));
    fray_changes_set_side (changes, audit->rules, fray_value_get_string (encounter, "id"), side_id, "items",
                           fewer);
  }
}

static gboolean
may_offer (FrayValue *question, const char *table)
{
  const char *type = fray_value_get_string (question, "options");
  g_autofree char *plural = g_strconcat (type ? type : "", "s", NULL);

  return g_str_equal (plural, "things") || g_str_equal (plural, table);
}

/* The questions at which a row of @table is picked to be used. Cards are also picked to be discarded or given
 * away, so a question of cards counts only if it has `using`, or if no question does. */
static GPtrArray *
list_questions (const FrayAudit *audit, const char *table)
{
  FrayValue *all = fray_value_get (audit->pack, "questions");
  GPtrArray *questions = g_ptr_array_new ();
  gboolean any_uses = FALSE;

  FRAY_VALUE_EACH (question, all)
    any_uses |= may_offer (question, table) && fray_value_get_bool (question, "using");
  FRAY_VALUE_EACH (question, all) {
    gboolean only_moves_cards = any_uses && !fray_value_get_bool (question, "using") &&
                                g_strcmp0 (fray_value_get_string (question, "options"), "card") == 0;
    if (may_offer (question, table) && !only_moves_cards)
      g_ptr_array_add (questions, question);
  }
  return questions;
}

/* @list may be NULL. */
static FrayValue *
copy_list (FrayValue *list)
{
  return list ? fray_value_copy (list) : fray_value_new_list ();
}

void
fray_audit_forbid (const FrayAudit *audit, FrayValue *changes, const char *side, const char *table,
                   const char *row)
{
  g_autoptr (GPtrArray) questions = list_questions (audit, table);
  g_autofree char *condition = g_strdup_printf ("who.side <> %s or option <> %s", side, row);

  for (guint i = 0; i < questions->len; i++) {
    FrayValue *requirements = copy_list (fray_value_get (questions->pdata[i], "requires"));
    fray_value_add_string (fray_value_append (requirements, fray_value_new_map ()), "that", condition);
    fray_changes_add (changes, requirements, "questions.%s.requires",
                      fray_value_get_string (questions->pdata[i], "id"));
  }
}

const char *
fray_audit_get_strategy (FrayValue *side)
{
  const char *strategy = fray_value_get_string (side, "strategy");

  if (!strategy || g_str_equal (strategy, "person"))
    strategy = fray_value_get_string (side, "fallback");
  return strategy ? strategy : "random";
}

/* Fills in the strategy @row, which extends the first of @lineage, or nothing if that is empty. */
typedef void (*FillStrategy) (const FrayAudit *audit, FrayValue *row, const FrayLineage *lineage,
                              gconstpointer data);

typedef struct {
  const FrayAudit *audit;
  FrayValue *changes;
  FrayValue *strategies; /* The pack's, and then the new ones. */
  FillStrategy fill;
  gconstpointer data;
  gboolean looks_ahead; /* One of the strategies did so already. */
} Deriving;

/* Adds a strategy that extends @parent, and gives its id. */
static FrayValue *
derive_strategy (Deriving *deriving, const char *parent)
{
  FrayLineage lineage = find_lineage (deriving->audit, "strategies", parent);
  g_autoptr (GString) id = g_string_new (parent);

  do
    g_string_prepend (id, "audit_");
  while (fray_value_find (fray_value_get (deriving->audit->pack, "strategies"), id->str));
  deriving->looks_ahead |= g_str_equal (parent, "look_ahead") || fray_lineage_get (&lineage, "playouts");
  if (fray_value_find (deriving->strategies, id->str))
    return fray_value_new_string (id->str);

  FrayValue *row = fray_value_append (deriving->strategies, fray_value_new_map ());
  fray_value_add_string (row, "id", id->str);
  if (lineage.length > 0)
    fray_value_add_string (row, "extends", parent);
  deriving->fill (deriving->audit, row, &lineage, deriving->data);
  return fray_value_new_string (id->str);
}

static void
derive_for_entrants (Deriving *deriving, const char *encounter, FrayValue *side)
{
  g_autoptr (FrayValue) entrants = fray_value_new_list ();
  gboolean any_has_own = FALSE;

  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
    FrayValue *copy = fray_value_append (entrants, fray_entrant_copy (entrant));
    const char *own = fray_value_string (fray_audit_get_of_entrant (deriving->audit, entrant, "strategy"));
    if (!own)
      continue;
    fray_value_put (copy, "strategy", derive_strategy (deriving, own));
    any_has_own = TRUE;
  }
  if (any_has_own)
    fray_changes_set_entrants (deriving->changes, deriving->audit->rules, encounter,
                               fray_value_get_string (side, "id"), g_steal_pointer (&entrants));
}

/* Puts a strategy that @fill makes on top of each that the side or its entrants have. A side that looks ahead
 * is left alone, since it has no fixed habits to improve on. */
static void
derive_strategies (const FrayAudit *audit, FrayValue *changes, const char *side_id, FillStrategy fill,
                   gconstpointer data)
{
  g_autoptr (FrayValue) made = fray_value_new_list ();
  g_autoptr (FrayValue) strategies = copy_list (fray_value_get (audit->pack, "strategies"));
  Deriving deriving = { audit, made, strategies, fill, data };

  FRAY_VALUE_EACH (encounter, audit->encounters) {
    const char *id = fray_value_get_string (encounter, "id");
    FrayValue *side = find_side (encounter, side_id);
    if (!side)
      continue;
    fray_changes_set_side (made, audit->rules, id, side_id, "strategy",
                           derive_strategy (&deriving, fray_audit_get_strategy (side)));
    derive_for_entrants (&deriving, id, side);
  }
  if (deriving.looks_ahead)
    return;
  fray_changes_add (changes, g_steal_pointer (&strategies), "strategies");
  FRAY_VALUE_EACH (change, made)
    fray_value_append (changes, fray_value_ref (change));
}

typedef struct {
  const GPtrArray *questions;
  const char *condition; /* That the option is the favoured row. */
} Favour;

static FrayValue *
add_line (FrayValue *lines, const char *question)
{
  FrayValue *line = fray_value_append (lines, fray_value_new_map ());

  fray_value_add_string (line, "question", question);
  return line;
}

/* Copies the lines of @lineage for @question, for the favoured row alone, so that it is aimed as well as the
 * strategy would aim it. Gives whether there are any. */
static gboolean
narrow_lines (FrayValue *lines, const FrayLineage *lineage, const char *question, const char *condition)
{
  gboolean has_lines = FALSE;

  for (guint depth = 0; depth < lineage->length; depth++) {
    /* The new row has the local names of its parent only. */
    gboolean lacks_names = depth > 0 && fray_value_get (lineage->rows[depth], "steps");
    FRAY_VALUE_EACH (line, fray_value_get (lineage->rows[depth], "priorities")) {
      if (g_strcmp0 (fray_value_get_string (line, "question"), question) != 0)
        continue;
      has_lines = TRUE;
      if (lacks_names || fray_value_get_bool (line, "pass"))
        continue;
      const char *own = fray_value_get_string (line, "if");
      g_autofree char *both = own ? g_strdup_printf ("%s and (%s)", condition, own) : g_strdup (condition);
      fray_value_put (fray_value_append (lines, fray_value_copy (line)), "if", fray_value_new_string (both));
    }
  }
  return has_lines;
}

static void
fill_favour (const FrayAudit *audit, FrayValue *row, const FrayLineage *lineage, gconstpointer data)
{
  const Favour *favour = data;

  if (lineage->length > 0)
    fray_value_add (row, "steps", fray_value_ref (fray_value_get (lineage->rows[0], "steps")));
  FrayValue *lines = fray_value_add (row, "priorities", fray_value_new_list ());
  for (guint i = 0; i < favour->questions->len; i++) {
    const char *question = fray_value_get_string (favour->questions->pdata[i], "id");
    gboolean has_lines = narrow_lines (lines, lineage, question, favour->condition);
    fray_value_add_string (add_line (lines, question), "if", favour->condition);
    /* It picked at random before, and would now pass whenever it may. */
    if (!has_lines)
      add_line (lines, question);
  }
}

void
fray_audit_favour (const FrayAudit *audit, FrayValue *changes, const char *side, const char *table,
                   const char *row)
{
  g_autoptr (GPtrArray) questions = list_questions (audit, table);
  g_autofree char *condition = g_strconcat ("option = ", row, NULL);

  if (questions->len > 0)
    derive_strategies (audit, changes, side, fill_favour, &(Favour){ questions, condition });
}

typedef struct {
  guint playouts, horizon;
} Effort;

static void
fill_look_ahead (const FrayAudit *audit, FrayValue *row, const FrayLineage *lineage, gconstpointer data)
{
  const Effort *effort = data;

  fray_value_add_number (row, "playouts", effort->playouts);
  fray_value_add_number (row, "horizon", effort->horizon);
}

void
fray_audit_look_ahead (const FrayAudit *audit, FrayValue *changes, const char *side, guint playouts,
                       guint horizon)
{
  derive_strategies (audit, changes, side, fill_look_ahead, &(Effort){ playouts, horizon });
}

/* The entrants of @model, under the names that formulas have for those of @side, and on their cells. */
static FrayValue *
copy_entrants (FrayValue *model, FrayValue *side)
{
  FrayValue *entrants = fray_value_new_list ();

  FRAY_VALUE_EACH (entrant, fray_value_get (model, "fighters")) {
    FrayValue *replaced = fray_value_at (fray_value_get (side, "fighters"), entrant_index);
    g_autoptr (FrayValue) copy = fray_entrant_copy (entrant);
    g_autoptr (FrayValue) named =
      fray_map_with (copy, "as", fray_value_ref (fray_value_get (replaced, "as")));

    fray_value_append (entrants,
                       fray_map_with (named, "at", fray_value_ref (fray_value_get (replaced, "at"))));
  }
  return entrants;
}

/* Gives @side what @model has for @key, or @otherwise if that has none. Takes @otherwise. */
static void
copy_key (const FrayAudit *audit, FrayValue *changes, FrayValue *model, FrayValue *side, const char *key,
          FrayValue *otherwise)
{
  g_autoptr (FrayValue) fallback = otherwise;
  FrayValue *wanted = fray_value_get (model, key) ? fray_value_get (model, key) : fallback;
  FrayValue *own = fray_value_get (side, key) ? fray_value_get (side, key) : fallback;

  if (!fray_value_equal (wanted, own))
    fray_changes_set_side (changes, audit->rules, audit->trials.simulation->encounter,
                           fray_value_get_string (side, "id"), key, fray_value_ref (wanted));
}

void
fray_audit_mirror (const FrayAudit *audit, FrayValue *changes, const char *model_id)
{
  FrayValue *encounter = fray_value_at (audit->encounters, 0), *model = find_side (encounter, model_id);
  const char *id = fray_value_get_string (encounter, "id");

  FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides")) {
    const char *side_id = fray_value_get_string (side, "id");
    if (side == model)
      continue;
    fray_changes_set_entrants (changes, audit->rules, id, side_id, copy_entrants (model, side));
    if (!g_str_equal (fray_audit_get_strategy (side), fray_audit_get_strategy (model)))
      fray_changes_set_side (changes, audit->rules, id, side_id, "strategy",
                             fray_value_new_string (fray_audit_get_strategy (model)));
    copy_key (audit, changes, model, side, "items", fray_value_new_map ());
    copy_key (audit, changes, model, side, "stats", fray_value_new_map ());
    copy_key (audit, changes, model, side, "level", fray_value_new_number (1));
  }
  /* Winning when time runs out is an advantage that the designer has chosen to give. */
  if (fray_value_get (encounter, "limit_winners"))
    fray_changes_add (changes, fray_value_new_list (), "encounters.%s.limit_winners", id);
}
