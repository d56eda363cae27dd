/* Applies a recipe. It reads the answers, gives each new row an id, and then makes the changes in order. So a
 * row may quote one that is added after it. */
#include "kit/fray-recipe-private.h"

#include "base/fray-error.h"
#include "check/fray-probe.h"
#include "schema/fray-path.h"
#include "schema/fray-recipe-tables.h"
#include "syntax/fray-parse.h"

#include <glib/gi18n.h>

static void
quoted_free (gpointer quoted)
{
  fray_quoted_clear (quoted);
  g_free (quoted);
}

void
fray_recipe_run_init (FrayRecipeRun *run, const FrayRules *rules, gboolean is_trial)
{
  *run = (FrayRecipeRun){
    .pack = fray_value_ref (fray_rules_get_pack (rules)),
    .rules = rules,
    .quoted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, quoted_free),
    .added = g_ptr_array_new_with_free_func (g_free),
    .is_trial = is_trial,
  };
}

void
fray_recipe_run_clear (FrayRecipeRun *run)
{
  g_clear_pointer (&run->pack, fray_value_unref);
  g_clear_pointer (&run->quoted, g_hash_table_unref);
  g_clear_pointer (&run->added, g_ptr_array_unref);
  g_clear_pointer (&run->fault_path, g_free);
}

static void
note_place (FrayRecipeRun *run, const char *list, guint index)
{
  g_free (run->fault_path);
  run->fault_path = g_strdup_printf ("%s.%u", list, index);
}

static FrayQuoted *
define (FrayRecipeRun *run, const char *name, GError **error)
{
  if (g_hash_table_contains (run->quoted, name)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK, _ ("the id “%s” is used twice; rename one of the two"),
                 name);
    return NULL;
  }

  FrayQuoted *quoted = g_new0 (FrayQuoted, 1);
  g_hash_table_insert (run->quoted, g_strdup (name), quoted);
  return quoted;
}

static gboolean
check_answers_are_asked_for (FrayValue *inputs, FrayValue *answers, GError **error)
{
  for (guint i = 0; i < fray_value_length (answers); i++) {
    FraySuggestion suggestion = { fray_value_key_at (answers, i) };
    if (fray_value_find (inputs, suggestion.wrong))
      continue;

    FRAY_VALUE_EACH (input, inputs)
      fray_suggestion_offer (&suggestion, fray_value_get_string (input, "id"));
    g_autofree char *message = fray_suggestion_finish (
      &suggestion, g_strdup_printf (_ ("the recipe has no input “%s”"), suggestion.wrong));
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT, message);
    return FALSE;
  }
  return TRUE;
}

static gboolean
read_answers (FrayRecipeRun *run, FrayValue *inputs, FrayValue *answers, GError **error)
{
  FRAY_VALUE_EACH (input, inputs) {
    const char *id = fray_value_get_string (input, "id");
    if (!id)
      continue;

    note_place (run, "inputs", input_index);
    FrayQuoted *quoted = define (run, id, error);
    if (!quoted || !fray_recipe_read_answer (fray_rules_get_pack (run->rules), run->is_trial, input,
                                             fray_value_get (answers, id), quoted, error))
      return FALSE;
  }
  return TRUE;
}

/* Whether a formula reads @id as the battle, or as one of its fields. */
static gboolean
names_the_battle (const FrayRules *rules, const char *id)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (FrayKnownName));

  fray_list_fields (rules, FRAY_T (BATTLE), fields);
  for (guint i = 0; i < fields->len; i++)
    if (g_str_equal (g_array_index (fields, FrayKnownName, i).name, id))
      return TRUE;
  return g_str_equal (id, "battle");
}

/* A new id may not stand for anything in any formula yet, or it would change what that formula means. */
static gboolean
is_taken (const FrayRecipeRun *run, const char *table, const char *id)
{
  if (g_hash_table_contains (run->rules->symbols, id) || fray_is_keyword (id) ||
      names_the_battle (run->rules, id) || fray_value_find (fray_value_get (run->pack, table), id))
    return TRUE;
  for (guint i = 0; i < run->added->len; i++)
    if (g_str_equal (strchr (run->added->pdata[i], '.') + 1, id))
      return TRUE;
  return FALSE;
}

/* Takes an id for a new row of @table: "venom", or else "venom_effect", or else "venom_2". Borrowed. */
static const char *
take_id (FrayRecipeRun *run, const char *table, const char *name, gboolean shares_name)
{
  g_autofree char *plain = fray_id_stem (name);
  g_autofree char *stem =
    shares_name ? g_strjoin ("_", plain, fray_schema_table (table)->name, NULL) : g_strdup (plain);
  g_autofree char *id = g_strdup (stem);

  for (guint number = 2; is_taken (run, table, id); number++) {
    g_free (id);
    id = g_strdup_printf ("%s_%u", stem, number);
  }

  char *path = g_strjoin (".", table, id, NULL);
  g_ptr_array_add (run->added, path);
  return path + strlen (table) + 1;
}

/* The name of a row's new id while it has no `as`. No quote can spell it. */
static char *
dup_change_name (const FrayValue *change, guint index)
{
  const char *name = fray_value_get_string (change, "as");

  return name ? g_strdup (name) : g_strdup_printf (".%u", index);
}

/* Gives the row that @change adds its name and its id. @names has those of the rows before it. */
static gboolean
name_new_row (FrayRecipeRun *run, FrayValue *recipe, guint index, GHashTable *names, GError **error)
{
  FrayValue *change = fray_value_at (fray_value_get (recipe, "changes"), index);
  const char *table = fray_value_get_string (change, "add");
  g_autoptr (FrayValue) name_only = fray_value_new_map ();
  gboolean is_whole = FALSE;

  fray_value_add (name_only, "name",
                  fray_value_ref (fray_value_get (fray_value_get (change, "row"), "name")));
  g_autoptr (FrayValue) named =
    fray_recipe_fill (run, &(FrayPlace){ name_only, fray_schema_table (table) }, &is_whole, error);
  g_autofree char *as = dup_change_name (change, index);
  FrayQuoted *quoted = named ? define (run, as, error) : NULL;
  if (!quoted)
    return FALSE;

  /* English, where there is any, so that the id is the same whatever the user's language. */
  const char *name = fray_value_text (fray_value_get (named, "name"), "en");
  if (!name)
    name = fray_value_get_string (change, "as") ? as : fray_schema_table (table)->name;
  const char *id = take_id (run, table, name, !g_hash_table_add (names, g_strdup (name)));
  quoted->value = fray_value_new_string (id);
  quoted->row = g_steal_pointer (&named);
  return TRUE;
}

static gboolean
name_new_rows (FrayRecipeRun *run, FrayValue *recipe, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  FRAY_VALUE_EACH (change, fray_value_get (recipe, "changes")) {
    const char *table = NULL;

    note_place (run, "changes", change_index);
    if (!fray_recipe_change_shape (recipe, change, &table) ||
        fray_value_kind (fray_value_get (change, "row")) != FRAY_VALUE_MAP) {
      g_set_error (
        error, FRAY_ERROR, FRAY_ERROR_PACK,
        _ ("a change needs a “row”, and either “add” with a table, or “edit” with an input or a new "
           "row"));
      return FALSE;
    }
    if (fray_value_get_string (change, "add") && !name_new_row (run, recipe, change_index, names, error))
      return FALSE;
  }
  return TRUE;
}

/* Takes @value. */
static gboolean
set_path (FrayRecipeRun *run, const char *path, FrayValue *value, GError **error)
{
  FrayValue *changed = fray_path_set (run->pack, path, value, error);

  if (!changed)
    return FALSE;
  fray_value_unref (run->pack);
  run->pack = changed;
  return TRUE;
}

/* *@path, unless that is NULL, gets the place of the new row. */
static gboolean
add_row (FrayRecipeRun *run, const char *table, const char *id, FrayValue *row, char **path, GError **error)
{
  FrayValue *old = fray_value_get (run->pack, table);
  FrayValue *rows = fray_value_kind (old) == FRAY_VALUE_LIST ? fray_value_copy (old) : fray_value_new_list ();
  FrayValue *added = fray_value_append (rows, fray_value_new_map ());

  fray_value_add_string (added, "id", id);
  FRAY_VALUE_EACH (value, row)
    if (!g_str_equal (fray_value_key_at (row, value_index), "id"))
      fray_value_add (added, fray_value_key_at (row, value_index), fray_value_ref (value));
  if (path)
    *path = g_strdup_printf ("%s.#%u", table, fray_value_length (rows) - 1);
  return set_path (run, table, rows, error);
}

/* What is at @place with @more added: a map gains its keys, a list its members, and all else is replaced. */
static FrayValue *
merge (const FrayPlace *place, FrayValue *more, gboolean goes_first)
{
  FrayValueKind kind = fray_value_kind (more);
  g_autoptr (FrayValue) old = fray_value_ref (place->value);
  gboolean is_set_of_names = place->field && place->field->kind != FRAY_FIELD_STEPS;
  guint inserted = 0;

  if (place->shape && place->shape->shorthand && fray_value_string (old)) {
    FrayValue *written_out = fray_value_new_map ();
    fray_value_add (written_out, place->shape->shorthand, old);
    old = written_out;
  }
  if (!old || kind != fray_value_kind (old) || kind < FRAY_VALUE_LIST)
    return fray_value_ref (more);

  FrayValue *merged = fray_value_copy (old);
  FRAY_VALUE_EACH (item, more) {
    const char *key = fray_value_key_at (more, item_index);

    if (key) {
      FrayPlace inner = fray_place_child (place, key, fray_value_get (old, key));
      fray_value_put (merged, key, merge (&inner, item, goes_first));
    } else if (!is_set_of_names || !fray_value_string (item) ||
               !fray_value_has_string (old, fray_value_string (item))) {
      fray_value_insert_at (merged, goes_first ? inserted++ : fray_value_length (merged), NULL,
                            fray_value_ref (item));
    }
  }
  return merged;
}

/* The path of the row that @edit, such as "who.strategy", leads to; or NULL if it leads to none. */
static char *
find_edited_row (const FrayRecipeRun *run, const char *edit)
{
  g_auto (GStrv) parts = g_strsplit (edit, ".", -1);
  const FrayQuoted *quoted = g_hash_table_lookup (run->quoted, parts[0]);
  char *path = quoted ? g_strdup (quoted->path) : NULL;

  for (guint i = 1; path && parts[i]; i++) {
    FrayPlace row = fray_place_find (run->pack, path);
    const char *table = fray_recipe_key_table (row.shape, parts[i]);
    int index =
      fray_value_index (fray_value_get (run->pack, table), fray_value_get_string (row.value, parts[i]));

    g_free (path);
    path = index < 0 ? NULL : g_strdup_printf ("%s.#%d", table, index);
  }
  return path;
}

static gboolean
make_change (FrayRecipeRun *run, FrayValue *recipe, guint index, GError **error)
{
  FrayValue *change = fray_value_at (fray_value_get (recipe, "changes"), index);
  const char *table = NULL;
  FrayPlace pattern = { fray_value_get (change, "row"), fray_recipe_change_shape (recipe, change, &table) };
  gboolean is_whole = FALSE;
  g_autoptr (FrayValue) row = fray_recipe_fill (run, &pattern, &is_whole, error);

  if (!row)
    return FALSE;
  if (fray_value_get_string (change, "add")) {
    g_autofree char *as = dup_change_name (change, index);
    FrayQuoted *quoted = g_hash_table_lookup (run->quoted, as);
    if (is_whole)
      return add_row (run, table, fray_value_string (quoted->value), row, &quoted->path, error);
    /* So the later changes that quote this row are skipped too. */
    fray_quoted_clear (quoted);
    return TRUE;
  }

  g_autofree char *path = find_edited_row (run, fray_value_get_string (change, "edit"));
  if (is_whole && path) {
    FrayPlace place = fray_place_find (run->pack, path);
    return set_path (run, path, merge (&place, row, fray_value_get_bool (change, "first")), error);
  }
  if (is_whole && run->is_trial && table)
    return add_row (run, table, take_id (run, table, pattern.shape->name, TRUE), row, NULL, error);
  return TRUE;
}

gboolean
fray_recipe_run (FrayRecipeRun *run, FrayValue *recipe, FrayValue *answers, GError **error)
{
  FrayValue *inputs = fray_value_get (recipe, "inputs");

  g_hash_table_remove_all (run->quoted);
  if (!check_answers_are_asked_for (inputs, answers, error) || !read_answers (run, inputs, answers, error) ||
      !name_new_rows (run, recipe, error))
    return FALSE;

  for (guint i = 0; i < fray_value_length (fray_value_get (recipe, "changes")); i++) {
    note_place (run, "changes", i);
    if (!make_change (run, recipe, i, error))
      return FALSE;
  }
  return TRUE;
}

GPtrArray *
fray_recipe_new_problems (const FrayRules *before, const FrayRules *after)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  const GPtrArray *old = fray_rules_get_problems (before);
  const GPtrArray *now = fray_rules_get_problems (after);
  GPtrArray *fresh = g_ptr_array_new ();

  for (guint i = 0; i < old->len; i++)
    g_hash_table_add (known, ((FrayProblem *) old->pdata[i])->message);
  for (guint i = 0; i < now->len; i++)
    if (!g_hash_table_contains (known, ((FrayProblem *) now->pdata[i])->message))
      g_ptr_array_add (fresh, now->pdata[i]);
  return fresh;
}

static gboolean
check_result (const FrayRecipeRun *run, GError **error)
{
  g_autoptr (FrayRules) after = fray_rules_new (run->pack);
  g_autoptr (GPtrArray) problems = fray_recipe_new_problems (run->rules, after);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (problem->is_error) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK,
                   _ ("the recipe would bring an error into the pack, at %s: %s"), problem->path,
                   problem->message);
      return FALSE;
    }
  }
  return TRUE;
}

FrayValue *
fray_recipe_apply (FrayValue *pack, FrayValue *recipe, FrayValue *answers, GStrv *added, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_auto (FrayRecipeRun) run = { NULL };
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  fray_recipe_run_init (&run, rules, FALSE);
  if (!fray_recipe_run (&run, recipe, answers, error) || !check_result (&run, error))
    return NULL;

  for (guint i = 0; i < run.added->len; i++)
    if (fray_path_get (run.pack, run.added->pdata[i]))
      g_strv_builder_add (paths, run.added->pdata[i]);
  *added = g_strv_builder_end (paths);
  return g_steal_pointer (&run.pack);
}
