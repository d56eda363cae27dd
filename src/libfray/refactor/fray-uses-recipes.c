/* Finds and renames uses in recipes, by way of a trial pack.
 *
 * That pack has the row of each change as a real row, at the end of its table. Each quote is there a made-up
 * id, which a row or a constant of the right type defines. The usual walk renames in the trial pack, and then
 * the rows that changed are turned back into patterns. */
#include "refactor/fray-uses-recipes.h"

#include "base/fray-json.h"
#include "refactor/fray-uses-private.h"
#include "schema/fray-path.h"
#include "schema/fray-recipe-tables.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-quotes.h"

/* Where the row of one change stands in the trial pack. */
typedef struct {
  char *pattern_path; /* In the real pack. */
  char *trial_path;
} StandIn;

typedef struct {
  FrayValue *pack;    /* Its tables are its own to add to. */
  GHashTable *quotes; /* From a made-up id to the quote that it stands for. */
  GArray *stand_ins;
  guint recipe; /* The position of the one in hand. */
} Trial;

static void
stand_in_clear (gpointer data)
{
  StandIn *stand_in = data;

  g_free (stand_in->pattern_path);
  g_free (stand_in->trial_path);
}

static void
trial_clear (Trial *trial)
{
  fray_value_unref (trial->pack);
  g_hash_table_unref (trial->quotes);
  g_array_unref (trial->stand_ins);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

/* No made-up id begins another, so each can be replaced on its own. */
static char *
make_up_id (const Trial *trial, const char *name)
{
  return g_strdelimit (g_strdup_printf ("recipe%u__%s__quoted", trial->recipe, name), ".", '_');
}

static void
append_made_up_id (GString *text, const char *name, gpointer data)
{
  Trial *trial = data;
  char *id = make_up_id (trial, name);

  g_string_append (text, id);
  g_hash_table_replace (trial->quotes, id, g_strdup (name));
}

static char *
unquote (Trial *trial, const char *text)
{
  return fray_quotes_replace (text, append_made_up_id, trial);
}

/* Spells the quote of @name with braces only where it needs them, which @rest decides too. */
static void
append_quote (GString *text, const char *name, const char *rest)
{
  gboolean runs_on = g_ascii_isalnum (*rest) || *rest == '_';

  if (runs_on || strchr (name, '.') || !g_str_is_ascii (name))
    g_string_append_printf (text, "${%s}", name);
  else
    g_string_append_printf (text, "$%s", name);
}

static char *
quote (Trial *trial, const char *text)
{
  GString *quoted = g_string_new (NULL);

  while (*text) {
    const char *end = g_str_has_prefix (text, "recipe") ? strstr (text, "__quoted") : NULL;
    g_autofree char *id = end ? g_strndup (text, end + strlen ("__quoted") - text) : NULL;
    const char *name = id ? g_hash_table_lookup (trial->quotes, id) : NULL;

    if (name) {
      text += strlen (id);
      append_quote (quoted, name, text);
      continue;
    }
    if (*text == '$')
      g_string_append_c (quoted, '$');
    g_string_append_c (quoted, *text++);
  }
  return g_string_free (quoted, FALSE);
}

/* @value with each of its strings and keys passed through @respell. */
static FrayValue *
respell_all (Trial *trial, FrayValue *value, char *(*respell) (Trial *trial, const char *text))
{
  FrayValueKind kind = fray_value_kind (value);

  if (kind == FRAY_VALUE_STRING) {
    g_autofree char *text = respell (trial, fray_value_string (value));
    return fray_value_new_string (text);
  }
  if (kind != FRAY_VALUE_LIST && kind != FRAY_VALUE_MAP)
    return fray_value_ref (value);

  FrayValue *copy = kind == FRAY_VALUE_LIST ? fray_value_new_list () : fray_value_new_map ();
  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index);
    g_autofree char *new_key = key ? respell (trial, key) : NULL;
    if (key)
      fray_value_put (copy, new_key, respell_all (trial, child, respell));
    else
      fray_value_append (copy, respell_all (trial, child, respell));
  }
  return copy;
}

/* Takes @row, and gives its path. */
static char *
add_row (Trial *trial, const char *table, const char *name, FrayValue *row)
{
  FrayValue *rows = fray_value_get (trial->pack, table);
  g_autofree char *id = make_up_id (trial, name);

  fray_value_put (row, "id", fray_value_new_string (id));
  fray_value_append (rows, row);
  return g_strdup_printf ("%s.#%u", table, fray_value_length (rows) - 1);
}

static void
define_input (Trial *trial, const FrayValue *input)
{
  const char *name = fray_value_get_string (input, "id");
  FrayValue *choice =
    fray_value_find (fray_value_get (trial->pack, "choices"), fray_value_get_string (input, "choice"));
  const char *value = fray_row_value_id (fray_value_at (fray_value_get (choice, "values"), 0));

  if (!name)
    return;
  if (fray_recipe_input_table (input)) {
    g_free (add_row (trial, fray_recipe_input_table (input), name, fray_value_new_map ()));
    return;
  }

  g_autofree char *id = make_up_id (trial, name);
  fray_value_put (fray_value_get (trial->pack, "constants"), id,
                  value ? fray_value_new_string (value) : fray_value_new_number (1));
}

/* Takes @stage, and gives its path in a campaign of its own. */
static char *
add_stage (Trial *trial, const char *name, FrayValue *stage)
{
  FrayValue *campaign = fray_value_new_map ();

  fray_value_append (fray_value_add (campaign, "stages", fray_value_new_list ()), stage);
  g_autofree char *path = add_row (trial, "campaigns", name, campaign);
  return g_strconcat (path, ".stages.#0", NULL);
}

/* The edit of a new row sees the names that that row sees. So its @row borrows the keys that bring those in.
 */
static void
borrow_names (Trial *trial, const FrayValue *recipe, const char *edited, FrayValue *row)
{
  static const char *const keys[] = { "extends", "params" };

  FRAY_VALUE_EACH (change, fray_value_get (recipe, "changes")) {
    if (g_strcmp0 (fray_value_get_string (change, "as"), edited) != 0)
      continue;
    for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
      FrayValue *value = fray_value_get (fray_value_get (change, "row"), keys[i]);
      if (value && !fray_value_get (row, keys[i]))
        fray_value_add (row, keys[i], respell_all (trial, value, unquote));
    }
  }
}

static void
add_change (Trial *trial, const FrayValue *recipe, guint index)
{
  FrayValue *change = fray_value_at (fray_value_get (recipe, "changes"), index);
  FrayValue *pattern = fray_value_get (change, "row");
  const char *table = NULL;

  if (!fray_recipe_change_shape (recipe, change, &table) || fray_value_kind (pattern) != FRAY_VALUE_MAP)
    return;

  const char *as = fray_value_get_string (change, "as");
  g_autofree char *name = as ? g_strdup (as) : g_strdup_printf ("%u", index);
  FrayValue *row = respell_all (trial, pattern, unquote);
  if (fray_value_get_string (change, "edit"))
    borrow_names (trial, recipe, fray_value_get_string (change, "edit"), row);

  StandIn stand_in = {
    g_strdup_printf ("recipes.%u.changes.%u.row", trial->recipe, index),
    table ? add_row (trial, table, name, row) : add_stage (trial, name, row),
  };
  g_array_append_val (trial->stand_ins, stand_in);
}

static void
make_own (FrayValue *pack, const char *key, FrayValueKind kind)
{
  FrayValue *old = fray_value_get (pack, key);

  if (old && fray_value_kind (old) == kind)
    fray_value_put (pack, key, fray_value_copy (old));
  else
    fray_value_put (pack, key, kind == FRAY_VALUE_MAP ? fray_value_new_map () : fray_value_new_list ());
}

static Trial
trial_of (FrayValue *pack)
{
  Trial trial = {
    .pack = fray_value_copy (pack),
    .quotes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .stand_ins = g_array_new (FALSE, FALSE, sizeof (StandIn)),
  };

  g_array_set_clear_func (trial.stand_ins, stand_in_clear);
  make_own (trial.pack, "constants", FRAY_VALUE_MAP);
  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_ROWS)
      make_own (trial.pack, field->key, FRAY_VALUE_LIST);

  FRAY_VALUE_EACH (recipe, fray_value_get (pack, "recipes")) {
    trial.recipe = recipe_index;
    FRAY_VALUE_EACH (input, fray_value_get (recipe, "inputs"))
      define_input (&trial, input);
    for (guint i = 0; i < fray_value_length (fray_value_get (recipe, "changes")); i++)
      add_change (&trial, recipe, i);
  }
  return trial;
}

/* A stand-in's @row without what the trial gave it: its id, and any key that its @pattern lacks. */
static FrayValue *
keys_of (FrayValue *row, const FrayValue *pattern)
{
  FrayValue *own = fray_value_new_map ();

  FRAY_VALUE_EACH (value, row) {
    const char *key = fray_value_key_at (row, value_index);
    if (fray_value_get (pattern, key) && !g_str_equal (key, "id"))
      fray_value_add (own, key, fray_value_ref (value));
  }
  return own;
}

/* A map from the path of each pattern that uses the thing at @definition to that pattern after the rename. */
static FrayValue *
rename_patterns (FrayValue *pack, const char *definition, const char *from, const char *to)
{
  FrayValue *patterns = fray_value_new_map ();
  FrayValue *recipes = fray_value_get (pack, "recipes");
  g_autofree char *text = recipes ? fray_json_write_line (recipes) : NULL;

  if (!text || !strstr (text, from))
    return patterns;

  g_auto (Trial) trial = trial_of (pack);
  g_autoptr (FrayRules) rules = fray_rules_new_full (trial.pack, TRUE, NULL);
  g_autoptr (GPtrArray) uses = fray_uses_new ();
  const FraySymbol *symbol = fray_uses_find_thing (rules, definition);
  g_autoptr (FrayValue) tree = symbol ? fray_uses_walk (rules, symbol, to, uses) : NULL;
  g_autoptr (FrayValue) renamed = tree ? fray_pack_tree_write_back (tree) : NULL;

  for (guint i = 0; renamed && i < trial.stand_ins->len; i++) {
    const StandIn *stand_in = &g_array_index (trial.stand_ins, StandIn, i);
    FrayValue *pattern = fray_path_get (pack, stand_in->pattern_path);
    g_autoptr (FrayValue) before = keys_of (fray_path_get (trial.pack, stand_in->trial_path), pattern);
    g_autoptr (FrayValue) after = keys_of (fray_path_get (renamed, stand_in->trial_path), pattern);

    if (!fray_value_equal (before, after))
      fray_value_add (patterns, stand_in->pattern_path, respell_all (&trial, after, quote));
  }
  return patterns;
}

void
fray_uses_add_recipes (FrayValue *pack, const char *definition, const char *name, GPtrArray *uses)
{
  g_autofree char *other_name = g_strconcat (name, "_", NULL);
  g_autoptr (FrayValue) patterns = rename_patterns (pack, definition, name, other_name);

  for (guint i = 0; i < fray_value_length (patterns); i++) {
    const char *path = fray_value_key_at (patterns, i);
    FrayUse use = { g_strdup (path), fray_value_line (fray_path_get (pack, path)) };
    g_ptr_array_add (uses, g_memdup2 (&use, sizeof use));
  }
}

/* Takes @value. */
static void
set_path (FrayValue **pack, const char *path, FrayValue *value)
{
  FrayValue *changed = fray_path_set (*pack, path, value, NULL);

  if (changed) {
    fray_value_unref (*pack);
    *pack = changed;
  }
}

/* Whether @input starts with the row or the choice's value at @definition. */
static gboolean
starts_with (const FrayValue *input, const char *definition)
{
  const char *wish = fray_value_get_string (input, "default");
  const char *table = fray_recipe_input_table (input);
  const char *choice = fray_value_get_string (input, "choice");
  g_autofree char *path = NULL;

  if (wish && table)
    path = g_strjoin (".", table, wish, NULL);
  else if (wish && choice)
    path = g_strjoin (".", "choices", choice, "values", wish, NULL);
  return g_strcmp0 (path, definition) == 0;
}

FrayValue *
fray_uses_rename_in_recipes (FrayValue *pack, FrayValue *renamed, const char *definition, const char *from,
                             const char *to)
{
  g_autoptr (FrayValue) patterns = rename_patterns (pack, definition, from, to);
  FrayValue *result = fray_value_ref (renamed);

  FRAY_VALUE_EACH (pattern, patterns)
    set_path (&result, fray_value_key_at (patterns, pattern_index), fray_value_ref (pattern));

  FRAY_VALUE_EACH (recipe, fray_value_get (pack, "recipes")) {
    FRAY_VALUE_EACH (input, fray_value_get (recipe, "inputs")) {
      g_autofree char *path = g_strdup_printf ("recipes.#%u.inputs.#%u.default", recipe_index, input_index);
      if (starts_with (input, definition))
        set_path (&result, path, fray_value_new_string (to));
    }
  }
  return result;
}
