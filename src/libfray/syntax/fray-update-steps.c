/* Carries an edit of the tree, such as a rename or a tuned number, back into the text that people wrote. */
#include "syntax/fray-syntax-private.h"

typedef struct {
  const FrayParsed *parsed;
  GArray *replacements; /* Of Replacement, none of which overlap. */
} Updater;

typedef struct {
  FraySpan span;
  GString *text;
} Replacement;

static void
clear_replacement (gpointer replacement)
{
  g_string_free (((Replacement *) replacement)->text, TRUE);
}

static int
compare_replacements (gconstpointer one, gconstpointer other)
{
  return (int) ((const Replacement *) one)->span.start - (int) ((const Replacement *) other)->span.start;
}

/* Gives the text that will take the place of @span, to append to. */
static GString *
replace (Updater *updater, FraySpan span)
{
  Replacement replacement = { span, g_string_new (NULL) };

  g_array_append_val (updater->replacements, replacement);
  return replacement.text;
}

static const FrayOrigin *
origin_of (const Updater *updater, FrayValue *value)
{
  return g_hash_table_lookup (updater->parsed->origins, value);
}

static gboolean
is_body (FrayValue *step, const char *key)
{
  const FrayField *field = fray_shape_field (fray_schema_verb (fray_value_get_string (step, "do")), key);
  return field && field->kind == FRAY_FIELD_STEPS;
}

/* Rewrites each key and value of the map @old that differs in @edited. FALSE if one has no place of its own.
 */
static gboolean
update_values (Updater *updater, FrayValue *old, FrayValue *edited)
{
  if (fray_value_kind (edited) != FRAY_VALUE_MAP || fray_value_length (old) != fray_value_length (edited))
    return FALSE;
  FRAY_VALUE_EACH (value, old) {
    const char *key = fray_value_key_at (old, value_index), *new_key = key;
    if (!fray_value_get (edited, key))
      new_key = fray_value_key_at (edited, value_index);
    FrayValue *new_value = fray_value_get (edited, new_key);
    const FrayOrigin *origin = origin_of (updater, value);
    gboolean same_key = g_str_equal (key, new_key);

    if (same_key && (is_body (old, key) || fray_value_equal (value, new_value)))
      continue;
    if (!origin || (!same_key && (origin->key.end == 0 || fray_value_get (old, new_key))))
      return FALSE;
    if (!same_key)
      g_string_append (replace (updater, origin->key), new_key);
    if (!fray_value_equal (value, new_value))
      fray_print_value (replace (updater, origin->value), origin->kind, new_value);
  }
  return TRUE;
}

static void
update_steps (Updater *updater, FrayValue *old, FrayValue *edited)
{
  FRAY_VALUE_EACH (step, old) {
    FrayValue *new_step = fray_value_at (edited, step_index);
    const FrayOrigin *origin = origin_of (updater, step);
    guint known = updater->replacements->len;

    if (fray_value_equal (step, new_step) || !fray_value_get_string (new_step, "do"))
      continue;
    if (origin->kind == FRAY_FIELD_ANY) {
      fray_print_value (replace (updater, origin->value), FRAY_FIELD_ANY, new_step);
      continue;
    }
    if (!update_values (updater, step, new_step)) {
      g_array_set_size (updater->replacements, known);
      fray_print_head (replace (updater, origin->value), new_step);
    }
    FRAY_VALUE_EACH (value, step) {
      const char *key = fray_value_key_at (step, value_index);
      if (is_body (step, key))
        update_steps (updater, value, fray_value_get (new_step, key));
    }
  }
}

static char *
replace_values (const FrayParsed *parsed, FrayValue *edited)
{
  g_autoptr (GArray) replacements = g_array_new (FALSE, FALSE, sizeof (Replacement));
  GString *text = g_string_new (NULL);
  guint copied = 0;

  g_array_set_clear_func (replacements, clear_replacement);
  update_steps (&(Updater){ parsed, replacements }, parsed->tree, edited);
  g_array_sort (replacements, compare_replacements);
  for (guint i = 0; i < replacements->len; i++) {
    const Replacement *replacement = &g_array_index (replacements, Replacement, i);
    g_string_append_len (text, parsed->text + copied, replacement->span.start - copied);
    g_string_append (text, replacement->text->str);
    copied = replacement->span.end;
  }
  return g_string_free (g_string_append (text, parsed->text + copied), FALSE);
}

/* Finds the comments of a text, from its start on, for printing its steps afresh. */
typedef struct {
  const FrayParsed *parsed;
  guint at;
  FrayValue *waiting; /* Those that have no step yet. */
  GHashTable *comments;
} Collector;

/* Between steps, any "#" begins a comment, but on a line that begins with "@". */
static void
collect_until (Collector *collector, guint end)
{
  const char *text = collector->parsed->text;

  while (collector->at < end) {
    guint start = collector->at++;
    if (text[start] != '#' && text[start] != '@')
      continue;
    collector->at = fray_text_line_end (text, start);
    g_autofree char *comment = g_strndup (text + start, collector->at - start);
    if (*comment == '#')
      fray_value_append (collector->waiting, fray_value_new_string (comment));
  }
}

static void
attach_waiting (Collector *collector, FrayValue *value)
{
  if (fray_value_length (collector->waiting) == 0 || !value ||
      g_hash_table_contains (collector->comments, value))
    return;
  g_hash_table_insert (collector->comments, value, collector->waiting);
  collector->waiting = fray_value_new_list ();
}

/* Gives each step of @edited the comments of the step that was at its position in @old. */
static void
collect_comments (Collector *collector, FrayValue *old, FrayValue *edited)
{
  const char *text = collector->parsed->text;

  FRAY_VALUE_EACH (step, old) {
    const FrayOrigin *origin = g_hash_table_lookup (collector->parsed->origins, step);
    FrayValue *new_step = fray_value_at (edited, step_index);

    collect_until (collector, origin->value.start);
    collector->at = MAX (collector->at, origin->value.end);
    guint next = collector->at + strspn (text + collector->at, " \t");
    if (text[next] == '#')
      collect_until (collector, next + 1);
    attach_waiting (collector, new_step);
    FRAY_VALUE_EACH (value, origin->kind == FRAY_FIELD_STEPS ? step : NULL) {
      const char *key = fray_value_key_at (step, value_index);
      if (is_body (step, key))
        collect_comments (collector, value, fray_value_get (new_step, key));
    }
  }
}

static char *
print_afresh (const FrayParsed *parsed, FrayValue *edited)
{
  g_autoptr (GHashTable) comments =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fray_value_unref);
  Collector collector = { parsed, 0, fray_value_new_list (), comments };

  collect_comments (&collector, parsed->tree, edited);
  collect_until (&collector, strlen (parsed->text));
  attach_waiting (&collector, edited);
  fray_value_unref (collector.waiting);
  return fray_steps_print (edited, comments);
}

char *
fray_steps_update (const char *text, FrayValue *edited)
{
  g_autoptr (FrayParsed) parsed = fray_steps_parse (text);

  if (fray_value_equal (parsed->tree, edited))
    return g_strdup (text);
  g_autofree char *updated = replace_values (parsed, edited);
  g_autoptr (FrayParsed) reparsed = fray_steps_parse (updated);
  if (fray_steps_mean_the_same (reparsed->tree, edited))
    return g_steal_pointer (&updated);
  return print_afresh (parsed, edited);
}
