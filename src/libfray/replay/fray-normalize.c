/* Walks a replay beside the tables of fray-format.c, and makes the forms that servers write into Fray's own.
 *
 * Each read_*() returns a new reference: to the value itself where it was in order, so that a replay which
 * Fray wrote is never copied. NULL means that the value is to be left out. */
#include "replay/fray-format.h"
#include "replay/fray-server-ids.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  FrayFaults *faults;
  FrayServerIds ids;
  GHashTable *stat_rows; /* From a stat's id to its row in the glossary. */
  gboolean has_board;
  gboolean is_foreign; /* It is in a result of an unknown type, whose keys may mean anything. */
} Normalizer;

/* Where a value stands. Its path is put together only for a fault. */
typedef struct Place Place;
struct Place {
  const Place *above; /* NULL at the top. */
  const char *key;    /* NULL in a list. */
  guint index;
  FrayValue *value;
};

static FrayValue *read_one (Normalizer *self, const Place *place, const FrayFormatKey *key);

static void
append_path (GString *path, const Place *place)
{
  if (!place->above)
    return;
  append_path (path, place->above);
  if (path->len > 0)
    g_string_append_c (path, '.');
  if (place->key)
    g_string_append (path, place->key);
  else
    g_string_append_printf (path, "%u", place->index);
}

/* Takes @message. */
static void
report (Normalizer *self, FrayFaultLevel level, const Place *place, char *message)
{
  g_autoptr (GString) path = g_string_new (NULL);

  append_path (path, place);
  fray_faults_add (self->faults, level, place->value ? place->value : place->above->value, path->str, NULL,
                   message);
}

/* Reports a value of the wrong shape. One that nothing depends on stays, as the user's own. */
static FrayValue *
reject (Normalizer *self, const Place *place, const FrayFormatKey *key, const char *message)
{
  if (key->flags & FRAY_KEY_VITAL) {
    report (self, FRAY_FAULT_UNREADABLE, place, g_strdup (message));
    return NULL;
  }
  if (!self->is_foreign)
    report (self, FRAY_FAULT_ERROR, place, g_strdup (message));
  return fray_value_ref (place->value);
}

/* Takes @value, which stands for what is at @place. */
static FrayValue *
instead (const Place *place, FrayValue *value)
{
  fray_value_set_line (value, fray_value_line (place->value));
  return value;
}

/* Takes @child. Makes it the child at @index of *@copy, which is made from @original at the first change. */
static void
set_child (FrayValue **copy, FrayValue *original, guint index, FrayValue *child)
{
  if (child == fray_value_at (original, index)) {
    fray_value_unref (child);
    return;
  }
  if (!*copy)
    *copy = fray_value_copy (original);
  fray_value_replace_at (*copy, index, child);
}

static gboolean
is_empty_container (const FrayValue *value)
{
  return fray_value_kind (value) >= FRAY_VALUE_LIST && fray_value_length (value) == 0;
}

/* Ids */

/* @words are set apart by spaces. */
static gboolean
is_one_of (const char *word, const char *words)
{
  gsize length = strlen (word);

  if (length == 0 || strchr (word, ' '))
    return FALSE;
  for (const char *at = strstr (words, word); at; at = strstr (at + 1, word)) {
    gboolean begins_a_word = at == words || at[-1] == ' ';
    gboolean ends_a_word = at[length] == ' ' || at[length] == '\0';

    if (begins_a_word && ends_a_word)
      return TRUE;
  }
  return FALSE;
}

/* A word that is open to others is still unlikely to be one letter from a known one by design. */
static void
check_word (Normalizer *self, const Place *place, const FrayFormatKey *key, const char *word)
{
  if (is_one_of (word, key->words))
    return;

  g_auto (GStrv) words = g_strsplit (key->words, " ", -1);
  FraySuggestion suggestion = { word };
  for (guint i = 0; words[i]; i++)
    if (self->has_board || !fray_format_needs_board (words[i]))
      fray_suggestion_offer (&suggestion, words[i]);
  if (!(key->flags & FRAY_KEY_OPEN)) {
    g_autofree char *all = g_strjoinv (", ", words);
    report (self, FRAY_FAULT_ERROR, place, g_strdup_printf (_ ("“%s” is not one of: %s"), word, all));
  } else if (suggestion.best) {
    report (self, suggestion.distance <= 1 ? FRAY_FAULT_ERROR : FRAY_FAULT_WARNING, place,
            g_strdup_printf (_ ("“%s” is unknown; write “%s”, or “x-%s” if it is your own"), word,
                             suggestion.best, word));
  }
}

static char *
rename_target (Normalizer *self, const Place *place, const char *id)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *stat = fray_id_text (fray_value_get (place->above->value, "stat"), buffer);
  gboolean is_ambiguous = FALSE;
  char *renamed = fray_server_ids_rename_target (&self->ids, id, stat, &is_ambiguous);

  /* Whom a phase or a line of the log is about changes nothing. */
  if (is_ambiguous && (stat || g_str_equal (place->key, "who")))
    report (self, FRAY_FAULT_ERROR, place,
            g_strdup_printf (
              _ ("“%s” is the id of more than one fighter, side or card; give them different ids"), id));
  return renamed;
}

static FrayValue *
read_id (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *id = fray_id_text (place->value, buffer);
  g_autofree char *renamed = NULL;

  if (!id)
    return reject (self, place, key, _ ("this must be an id"));
  if (key->words && self->faults->problems)
    check_word (self, place, key, id);
  if (key->holds == FRAY_HOLDS_SIDE_ID)
    renamed = fray_server_ids_rename_side (&self->ids, id);
  else if (key->holds == FRAY_HOLDS_CARD_ID)
    renamed = fray_server_ids_rename_card (&self->ids, id);
  else if (key->holds == FRAY_HOLDS_TARGET_ID)
    renamed = rename_target (self, place, id);
  if (!renamed && fray_value_string (place->value))
    return fray_value_ref (place->value);
  return instead (place, fray_value_new_string (renamed ? renamed : id));
}

/* Other plain values */

static FrayValue *
read_text (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  if (fray_value_kind (place->value) == FRAY_VALUE_NUMBER)
    return read_id (self, place, key);
  if (is_empty_container (place->value))
    return NULL;
  if (!fray_value_text (place->value, "en"))
    return reject (self, place, key, _ ("this must be text, or a map from language to text"));
  return fray_value_ref (place->value);
}

static FrayValue *
read_number (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  double number = 0;
  gboolean is_number = fray_value_to_number (place->value, &number);

  gboolean is_count = is_number && number >= 0 && number <= G_MAXINT && number == floor (number);
  if (key->holds == FRAY_HOLDS_COUNT && !is_count)
    return reject (self, place, key, _ ("this must be a whole number, 0 or more"));
  if (!is_number)
    return reject (self, place, key, _ ("this must be a number"));
  if (fray_value_string (place->value))
    return instead (place, fray_value_new_number (number));
  return fray_value_ref (place->value);
}

static FrayValue *
read_flag (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = fray_id_text (place->value, buffer);

  if (fray_value_kind (place->value) == FRAY_VALUE_BOOL)
    return fray_value_ref (place->value);
  if (text && (g_str_equal (text, "1") || g_ascii_strcasecmp (text, "true") == 0))
    return instead (place, fray_value_new_bool (TRUE));
  if (text && (g_str_equal (text, "0") || g_ascii_strcasecmp (text, "false") == 0))
    return instead (place, fray_value_new_bool (FALSE));
  return reject (self, place, key, _ ("this must be true or false"));
}

static gboolean
read_coordinate (const FrayValue *value, double *number)
{
  return fray_value_to_number (value, number) && *number == floor (*number) && fabs (*number) < G_MAXINT;
}

static FrayValue *
read_cell (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  gboolean is_list = fray_value_kind (place->value) == FRAY_VALUE_LIST;
  FrayValue *first = is_list ? fray_value_at (place->value, 0) : fray_value_get (place->value, "x");
  FrayValue *second = is_list ? fray_value_at (place->value, 1) : fray_value_get (place->value, "y");
  double x = 0, y = 0;

  if (fray_value_length (place->value) != 2 || !read_coordinate (first, &x) || !read_coordinate (second, &y))
    return reject (self, place, key, _ ("this must be a cell: two whole numbers, as in [2, 3]"));
  if (is_list && !fray_value_string (first) && !fray_value_string (second))
    return fray_value_ref (place->value);

  FrayValue *cell = instead (place, fray_value_new_list ());
  fray_value_append (cell, fray_value_new_number (x));
  fray_value_append (cell, fray_value_new_number (y));
  return cell;
}

/* Digits are a number, in quotes or not, unless the glossary says that the stat holds ids. */
static FrayValue *
read_stat_value (Normalizer *self, const Place *place, const char *stat)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  FrayValue *row = stat ? g_hash_table_lookup (self->stat_rows, stat) : NULL;
  const char *kind = fray_value_get_string (row, "kind");
  const char *text = fray_value_string (place->value);
  double number = 0;

  if (g_strcmp0 (kind, "choice") == 0 || (!kind && fray_value_get_bool (row, "team"))) {
    if (fray_value_kind (place->value) == FRAY_VALUE_NUMBER)
      return instead (place, fray_value_new_string (fray_id_text (place->value, buffer)));
  } else if (text && g_strcmp0 (kind, "other") != 0 && fray_value_to_number (place->value, &number)) {
    return instead (place, fray_value_new_number (number));
  }
  return fray_value_ref (place->value);
}

/* Containers */

/* Reads each child as @key says, or with @are_stats as the value of the stat that is its key. */
static FrayValue *
read_children (Normalizer *self, const Place *place, const FrayFormatKey *key, gboolean are_stats)
{
  FrayValue *copy = NULL;

  FRAY_VALUE_EACH (value, place->value) {
    Place inner = { place, fray_value_key_at (place->value, value_index), value_index, value };
    FrayValue *child = are_stats ? read_stat_value (self, &inner, inner.key) : read_one (self, &inner, key);

    if (self->faults->halted) {
      fray_value_unref (child);
      break;
    }
    /* Something must keep its place, so that the paths of the later ones stay true. */
    set_child (&copy, place->value, value_index, child ? child : instead (&inner, fray_value_new_map ()));
  }
  return copy ? copy : fray_value_ref (place->value);
}

/* PHP writes an empty map as [], and Lua an empty list as {}. */
static FrayValue *
read_map (Normalizer *self, const Place *place, const FrayFormatKey *key, gboolean are_stats)
{
  if (fray_value_kind (place->value) == FRAY_VALUE_MAP)
    return read_children (self, place, key, are_stats);
  if (is_empty_container (place->value))
    return instead (place, fray_value_new_map ());
  return reject (self, place, key, _ ("this must be an object"));
}

static FrayValue *
read_list (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  FrayValueKind kind = fray_value_kind (place->value);
  gboolean of_objects = key->holds == FRAY_HOLDS_OBJECT || key->holds == FRAY_HOLDS_RESULT;

  if (kind == FRAY_VALUE_LIST)
    return read_children (self, place, key, FALSE);
  if (is_empty_container (place->value))
    return instead (place, fray_value_new_list ());
  if (of_objects || kind == FRAY_VALUE_MAP)
    return reject (self, place, key, _ ("this must be a list"));

  FrayValue *list = instead (place, fray_value_new_list ());
  fray_value_append (list, read_one (self, place, key));
  return list;
}

/* Objects */

static gboolean
is_read (const Normalizer *self, const FrayFormatKey *key)
{
  return self->has_board || !(key->flags & FRAY_KEY_BOARD);
}

static const FrayFormatKey *
find_key (const Normalizer *self, const FrayFormatKey *keys, const char *name)
{
  for (; keys->name; keys++)
    if (keys->name[0] == name[0] && g_str_equal (keys->name, name))
      return is_read (self, keys) ? keys : NULL;
  return NULL;
}

/* Further keys are allowed. But one that is nearly a known key, and stands in its place, is a slip. */
static void
check_unknown_key (Normalizer *self, const Place *place, const FrayFormatKey *keys)
{
  FraySuggestion suggestion = { place->key };

  if (!self->faults->problems || self->is_foreign || g_str_has_prefix (place->key, "x-"))
    return;
  for (; keys->name; keys++)
    if (is_read (self, keys))
      fray_suggestion_offer (&suggestion, keys->name);
  if (!suggestion.best)
    return;
  gboolean replaces_it = !fray_value_get (place->above->value, suggestion.best);
  gboolean loses_something = replaces_it || fray_value_length (place->value) > 0;
  report (self, loses_something ? FRAY_FAULT_ERROR : FRAY_FAULT_WARNING, place,
          g_strdup_printf (_ ("the key “%s” is not read; write “%s”, or “x-%s” if it is your own"),
                           place->key, suggestion.best, place->key));
}

/* Many languages write null or "" for a field that was not set. For a stat, though, null is a value. */
static gboolean
is_unset (const FrayValue *value, const FrayFormatKey *key)
{
  if (key->holds == FRAY_HOLDS_VALUE)
    return !value || (fray_value_kind (value) == FRAY_VALUE_NULL && g_str_equal (key->name, "instance"));
  if (key->holds == FRAY_HOLDS_TEXT && key->flags & FRAY_KEY_REQUIRED)
    return fray_value_kind (value) == FRAY_VALUE_NULL;
  return fray_value_kind (value) == FRAY_VALUE_NULL || g_strcmp0 (fray_value_string (value), "") == 0;
}

static FrayValue *
read_member (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  if (is_unset (place->value, key))
    return NULL;
  if (key->flags & FRAY_KEY_LIST)
    return read_list (self, place, key);
  if (key->flags & FRAY_KEY_MAP)
    return read_map (self, place, key, FALSE);
  return read_one (self, place, key);
}

static void
check_required (Normalizer *self, const Place *place, const FrayFormatKey *keys)
{
  for (; keys->name; keys++)
    if (keys->flags & FRAY_KEY_REQUIRED && is_unset (fray_value_get (place->value, keys->name), keys))
      report (self, keys->flags & FRAY_KEY_VITAL ? FRAY_FAULT_UNREADABLE : FRAY_FAULT_ERROR,
              &(Place){ place, keys->name }, g_strdup (_ ("this key is required")));
}

static FrayValue *
read_object (Normalizer *self, const Place *place, const FrayFormatKey *keys)
{
  FrayValue *copy = NULL;

  check_required (self, place, keys);
  FRAY_VALUE_EACH (value, place->value) {
    Place inner = { place, fray_value_key_at (place->value, value_index), 0, value };
    const FrayFormatKey *key = find_key (self, keys, inner.key);

    if (key)
      set_child (&copy, place->value, value_index, read_member (self, &inner, key));
    else
      check_unknown_key (self, &inner, keys);
  }
  for (guint i = fray_value_length (copy); i > 0; i--)
    if (!fray_value_at (copy, i - 1))
      fray_value_remove_at (copy, i - 1);
  return copy ? copy : fray_value_ref (place->value);
}

/* One that lacks what its type needs becomes a result that says nothing, but keeps its number. */
static FrayValue *
read_result (Normalizer *self, const Place *place)
{
  FrayResultType type =
    fray_format_result_type (fray_value_get_string (place->value, "type"), self->has_board);
  const FrayFormatKey *keys = fray_format_result_keys (type);
  const guint needed = FRAY_KEY_REQUIRED | FRAY_KEY_VITAL;

  self->is_foreign = type == FRAY_RESULT_UNKNOWN && fray_value_get (place->value, "type");
  g_autoptr (FrayValue) result = read_object (self, place, keys);
  self->is_foreign = FALSE;
  for (; self->faults->refusal && keys->name; keys++) {
    if ((keys->flags & needed) != needed || fray_value_get (result, keys->name))
      continue;
    FrayValue *blank = instead (place, fray_value_new_map ());
    fray_value_add_string (blank, "type", "hidden");
    fray_value_add (blank, "seq", fray_value_ref (fray_value_get (result, "seq")));
    return blank;
  }
  return g_steal_pointer (&result);
}

static FrayValue *
read_one (Normalizer *self, const Place *place, const FrayFormatKey *key)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  switch (key->holds) {
  case FRAY_HOLDS_ID:
  case FRAY_HOLDS_SIDE_ID:
  case FRAY_HOLDS_CARD_ID:
  case FRAY_HOLDS_TARGET_ID:
    /* A list of targets may have a gap, where a rule picked nobody. */
    if (fray_value_kind (place->value) == FRAY_VALUE_NULL)
      break;
    return read_id (self, place, key);
  case FRAY_HOLDS_TEXT:
    return read_text (self, place, key);
  case FRAY_HOLDS_NUMBER:
  case FRAY_HOLDS_COUNT:
    return read_number (self, place, key);
  case FRAY_HOLDS_FLAG:
    return read_flag (self, place, key);
  case FRAY_HOLDS_CELL:
    return read_cell (self, place, key);
  case FRAY_HOLDS_VALUE:
    return read_stat_value (self, place, fray_id_text (fray_value_get (place->above->value, "stat"), buffer));
  case FRAY_HOLDS_STATS:
    return read_map (self, place, key, TRUE);
  case FRAY_HOLDS_OBJECT:
  case FRAY_HOLDS_RESULT:
    if (fray_value_kind (place->value) == FRAY_VALUE_MAP)
      return key->keys ? read_object (self, place, key->keys) : read_result (self, place);
    if (is_empty_container (place->value)) {
      g_autoptr (FrayValue) empty = instead (place, fray_value_new_map ());
      return read_one (self, &(Place){ place->above, place->key, place->index, empty }, key);
    }
    return reject (self, place, key, _ ("this must be an object"));
  case FRAY_HOLDS_ANYTHING:
    break;
  }
  return fray_value_ref (place->value);
}

/* A side that got another id is still shown by the one that it had. */
static void
name_renamed_sides (FrayValue *normal, FrayValue *root)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  FRAY_VALUE_EACH (side, fray_value_get (normal, "sides")) {
    FrayValue *original = fray_value_at (fray_value_get (root, "sides"), side_index);
    const char *id = fray_id_text (fray_value_get (original, "id"), buffer);

    /* Having another id, the row is a copy, which nobody else holds. */
    if (id && g_strcmp0 (id, fray_value_get_string (side, "id")) != 0 && !fray_value_get (side, "name"))
      fray_value_add_string (side, "name", id);
  }
}

FrayValue *
fray_replay_normalize (FrayValue *root, FrayFaults *faults)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autoptr (GHashTable) stat_rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Normalizer self = { .faults = faults, .stat_rows = stat_rows, .has_board = fray_format_has_board (root) };

  FRAY_VALUE_EACH (row, fray_value_get (fray_value_get (root, "glossary"), "stats")) {
    const char *id = fray_id_text (fray_value_get (row, "id"), buffer);
    if (id)
      g_hash_table_insert (stat_rows, g_strdup (id), row);
  }
  fray_server_ids_init (&self.ids, root);

  g_autoptr (FrayValue) map =
    fray_value_kind (root) == FRAY_VALUE_MAP ? fray_value_ref (root) : fray_value_new_map ();
  FrayValue *normal = read_object (&self, &(Place){ .value = map }, fray_format_replay);
  name_renamed_sides (normal, root);
  fray_server_ids_clear (&self.ids);
  return normal;
}
