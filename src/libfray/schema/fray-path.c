/* Reading and writing a pack by path. A write copies the containers on the way, and shares all the rest. */
#include "schema/fray-path.h"

#include "base/fray-error.h"
#include "base/fray-geometry.h"
#include "base/fray-json.h"
#include "base/fray-problem-private.h"
#include "schema/fray-literal.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* One part of a path, looked up in its container. */
typedef struct {
  char *name;
  int index;        /* -1 when the container lacks it. */
  const char *rest; /* NULL after the last part. */
} Part;

static void
clear_part (Part *part)
{
  g_free (part->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Part, clear_part)

int
fray_path_position (const char *part)
{
  guint64 position = 0;
  const char *digits = *part == '#' ? part + 1 : part;

  if (!g_ascii_string_to_unsigned (digits, 10, 0, G_MAXINT, &position, NULL))
    return -1;
  return (int) position;
}

static int
index_of_string (const FrayValue *list, const char *text)
{
  for (guint i = 0; i < fray_value_length (list); i++)
    if (g_strcmp0 (fray_value_string (fray_value_at (list, i)), text) == 0)
      return (int) i;
  return -1;
}

static int
index_in (const FrayValue *container, const char *name)
{
  if (fray_value_kind (container) != FRAY_VALUE_LIST)
    return fray_value_index (container, name);

  int position = fray_path_position (name);
  if (*name != '#') {
    int by_id = fray_value_index (container, name);
    if (by_id >= 0)
      return by_id;
    /* In a list of plain values, "2" is a position even if one of them reads "2". */
    if (position < 0)
      return index_of_string (container, name);
  }
  return (guint) position < fray_value_length (container) ? position : -1;
}

/* What follows the first @length bytes of @path and their dot, or NULL at its end. */
static const char *
rest_after (const char *path, gsize length)
{
  return path[length] ? path + length + 1 : NULL;
}

static Part
take_part (const FrayValue *container, const char *path)
{
  gsize length = strcspn (path, ".");

  /* The key of a legend's open ground. */
  if (g_str_equal (path, "."))
    return (Part){ g_strdup (path), fray_value_index (container, path), NULL };
  /* A key may hold dots itself, as in x-my.tool or a table's 0.5. */
  for (guint i = 0; path[length] && fray_value_key_at (container, i); i++) {
    const char *key = fray_value_key_at (container, i);
    gsize key_length = strlen (key);
    gboolean begins_path = key_length > length && strncmp (path, key, key_length) == 0;

    if (begins_path && (!path[key_length] || path[key_length] == '.'))
      return (Part){ g_strdup (key), (int) i, rest_after (path, key_length) };
  }

  char *name = g_strndup (path, length);
  return (Part){ name, index_in (container, name), rest_after (path, length) };
}

static FrayPlace
enter (const FrayPlace *place, const Part *part)
{
  return fray_place_child (place, part->name, fray_value_at (place->value, (guint) part->index));
}

FrayPlace
fray_place_find_within (const FrayPlace *start, const char *path)
{
  FrayPlace place = *start;

  for (const char *rest = path && *path ? path : NULL; rest;) {
    g_auto (Part) part = take_part (place.value, rest);
    if (place.shape && place.shape->shorthand && fray_value_string (place.value) &&
        g_str_equal (part.name, place.shape->shorthand))
      place = fray_place_child (&place, part.name, place.value);
    else
      place = enter (&place, &part);
    rest = part.rest;
  }
  return place;
}

FrayPlace
fray_place_find (FrayValue *pack, const char *path)
{
  FrayPlace root = fray_place_root (pack);

  return fray_place_find_within (&root, path);
}

FrayValue *
fray_path_get (FrayValue *root, const char *path)
{
  return path ? fray_place_find (root, path).value : NULL;
}

/* Reports that the part of @path that begins at @at names nothing. Takes @message. */
static void
fail_at (GError **error, const char *path, const char *at, char *message)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, "%.*s: %s", (int) (at - path + strcspn (at, ".")), path,
               message);
  g_free (message);
}

static char *
describe_missing_row (const FrayValue *list, const char *name)
{
  FraySuggestion suggestion = { name };
  for (guint i = 0; i < fray_value_length (list); i++)
    fray_suggestion_offer (&suggestion, fray_row_value_id (fray_value_at (list, i)));
  return fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("there is no row “%s”"), name));
}

/* A container of one's own that stands for what is at @place, or NULL when that is a plain value. */
static FrayValue *
open_container (const FrayPlace *place)
{
  if (fray_value_kind (place->value) >= FRAY_VALUE_LIST)
    return fray_value_copy (place->value);
  if (fray_value_kind (place->value) == FRAY_VALUE_NULL)
    return place->field && fray_field_is_list (place->field) ? fray_value_new_list () : fray_value_new_map ();

  const char *key = place->shape ? place->shape->shorthand : NULL;
  if (place->field && (place->field->kind == FRAY_FIELD_TEXT || place->field->kind == FRAY_FIELD_MESSAGE))
    key = "en";
  if (!key || !fray_value_string (place->value))
    return NULL;
  FrayValue *map = fray_value_new_map ();
  fray_value_add (map, key, fray_value_ref (place->value));
  return map;
}

/* The row of the stat that the key @name of @place gives a value to, or NULL. */
static FrayValue *
find_given_stat (FrayValue *pack, const FrayPlace *place, const char *name)
{
  if (place->field && place->field->kind == FRAY_FIELD_STATS)
    return fray_value_find (fray_value_get (pack, "stats"), name);
  return place->shape == fray_schema_table ("stats") && g_str_equal (name, "default") ? place->value : NULL;
}

static FrayValue *
set_within (FrayValue *root, FrayPlace place, const char *path, const char *at, FrayValue *value,
            GError **error)
{
  g_autoptr (FrayValue) container = open_container (&place);
  if (!container) {
    fail_at (error, path, at,
             g_strdup (_ ("what comes before this is a single value, and has no parts; end the path there")));
    return NULL;
  }
  FrayValue *before = place.value;
  place.value = container;
  g_auto (Part) part = take_part (container, at);
  guint length = fray_value_length (container);

  if (part.index < 0 && fray_value_kind (container) == FRAY_VALUE_LIST) {
    gboolean appends = !part.rest && value &&
                       ((guint) fray_path_position (part.name) == length ||
                        g_strcmp0 (fray_row_value_id (value), part.name) == 0);
    if (!appends) {
      fail_at (error, path, at, describe_missing_row (container, part.name));
      return NULL;
    }
  } else if (part.index < 0 && !value) {
    return before ? fray_value_ref (before) : g_steal_pointer (&container);
  }

  FrayPlace inner = enter (&place, &part);
  FrayValue *parts = fray_stat_value_parts (root, find_given_stat (root, &place, part.name));
  /* Where one value is for all the parts of a stat, it goes on holding for the others. */
  g_autoptr (FrayValue) spread = parts && part.rest ? fray_literal_spread (inner.value, parts) : NULL;
  if (spread)
    inner.value = spread;

  FrayValue *child =
    part.rest ? set_within (root, inner, path, part.rest, value, error) : fray_value_ref (value);
  if (part.rest && !child)
    return NULL;
  if (!child)
    fray_value_remove_at (container, part.index);
  else if (part.index < 0)
    fray_value_insert_at (container, length, part.name, child);
  else
    fray_value_replace_at (container, part.index, child);
  return g_steal_pointer (&container);
}

static gboolean
check_syntax (const char *path, GError **error)
{
  g_autofree char *names = g_strdup (path);
  guint parts = 1;

  /* There the last dot is a key. */
  if (g_str_has_suffix (names, ".legend.."))
    names[strlen (names) - 1] = '_';
  for (const char *at = names; *at; at++)
    parts += *at == '.';
  if (*names && *names != '.' && !g_str_has_suffix (names, ".") && !strstr (names, "..") &&
      parts <= FRAY_JSON_MAX_DEPTH)
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX,
               _ ("“%s” is not a path; write names with dots between them, as in fighters.knight.stats.hp"),
               path);
  return FALSE;
}

FrayValue *
fray_path_set (FrayValue *root, const char *path, FrayValue *value, GError **error)
{
  FrayValue *changed =
    check_syntax (path, error) ? set_within (root, fray_place_root (root), path, path, value, error) : NULL;
  fray_value_unref (value);
  return changed;
}

/* The names that a map may take. */
typedef struct {
  FraySuggestion suggestion;
  gboolean found;
} Names;

static void
offer (Names *names, const char *name)
{
  names->found |= g_strcmp0 (name, names->suggestion.wrong) == 0;
  fray_suggestion_offer (&names->suggestion, name);
}

static void
offer_children (Names *names, FrayValue *container)
{
  FRAY_VALUE_EACH (child, container) {
    const char *key = fray_value_key_at (container, child_index);
    offer (names, key ? key : fray_row_value_id (child));
  }
}

static void
offer_stats (Names *names, FrayValue *pack, const char *owner)
{
  const char *wrong = names->suggestion.wrong;
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats")) {
    const char *id = fray_value_get_string (stat, "id");
    if (!g_str_equal (fray_stat_value_owner (stat), owner))
      continue;
    offer (names, id);
    /* A row gives a pool's maximum under the pool's own name. */
    if (g_str_has_prefix (wrong, "max_") && g_strcmp0 (wrong + 4, id) == 0)
      names->suggestion = (FraySuggestion){ wrong, id, 0 };
  }
}

static void
offer_table_keys (Names *names, FrayValue *pack)
{
  names->found |= fray_path_position (names->suggestion.wrong) >= 0;
  FRAY_VALUE_EACH (choice, fray_value_get (pack, "choices"))
    offer_children (names, fray_value_get (choice, "values"));
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    offer_children (names, fray_value_get (stat, "values"));
}

/* Where an assignment has got to: the nearest field above, the row that has it and that row's list. */
typedef struct {
  FrayValue *pack, *rows, *row;
  const FrayField *field;
  FrayValue *stat; /* The row of the stat whose value it has come to, or NULL. */
} Context;

static void
offer_for_field (Names *names, const Context *context)
{
  const FrayField *field = context->field;
  FrayLineage lineage = fray_lineage_of (context->rows, context->row);

  if (context->stat) {
    offer_children (names, fray_stat_value_parts (context->pack, context->stat));
    return;
  }
  switch (field->kind) {
  case FRAY_FIELD_LITERALS:
    if (g_str_equal (field->key, "constants"))
      offer_children (names, fray_value_get (context->pack, "constants"));
    for (guint i = 1; i < lineage.length; i++)
      offer_children (names, fray_value_get (lineage.rows[i], field->key));
    break;
  case FRAY_FIELD_STATS:
    offer_stats (names, context->pack, field->detail);
    break;
  case FRAY_FIELD_CURVE:
  case FRAY_FIELD_CURVES:
    /* A point of a curve goes by its level. */
    names->found |= fray_path_position (names->suggestion.wrong) > 0;
    if (field->detail)
      offer_stats (names, context->pack, field->detail);
    break;
  case FRAY_FIELD_COUNTS:
  case FRAY_FIELD_ZONES:
    offer_children (names, fray_value_get (context->pack, fray_field_table (field)));
    break;
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    names->found |= g_regex_match_simple ("^[a-z]{2,3}([_@][A-Za-z]+)*$", names->suggestion.wrong, 0, 0);
    break;
  case FRAY_FIELD_LEGEND:
    names->found |= g_utf8_strlen (names->suggestion.wrong, -1) == 1;
    break;
  case FRAY_FIELD_ANY:
    offer_table_keys (names, context->pack);
    break;
  case FRAY_FIELD_BINDINGS:
    /* The compiler knows these names, and refuses others. */
    names->found = TRUE;
    break;
  default:
    break;
  }
}

/* Why @place cannot take the key @name that it lacks, or NULL if it can. */
static char *
refuse_new_key (const FrayPlace *place, const Context *context, const char *name)
{
  Names names = { { name }, fray_key_is_users (name) };

  if (fray_value_kind (place->value) == FRAY_VALUE_LIST ||
      (place->field && fray_field_is_list (place->field)))
    return describe_missing_row (place->value, name);
  offer_children (&names, place->value);
  if (place->shape) {
    names.found |= place->shape->open;
    for (const FrayField *field = place->shape->fields; field->key; field++)
      offer (&names, field->key);
  } else if (context->field) {
    offer_for_field (&names, context);
  }
  if (names.found)
    return NULL;
  return fray_suggestion_finish (&names.suggestion, g_strdup_printf (_ ("the pack has no “%s” here"), name));
}

char *
fray_path_expand (FrayValue *pack, const char *path)
{
  const char *dot = strrchr (path, '.');
  const char *found = NULL;
  g_autofree char *name = g_strndup (path, dot ? dot - path : 0);
  FrayValue *fighters = fray_value_get (pack, "fighters");
  guint count = 0;

  if (!dot || fray_value_get (pack, name))
    return g_strdup (path);
  FRAY_VALUE_EACH (fighter, fighters)
    if (fray_value_is_called (fighter, name) && count++ == 0)
      found = fray_value_get_string (fighter, "id");
  /* Of several fighters that are called so, only one with that id can be meant. */
  if (count > 1)
    found = fray_value_find (fighters, name) ? name : NULL;
  if (!found)
    return g_strdup (path);
  g_autofree char *keys = fray_stat_id_to_path (dot + 1);
  return g_strjoin (".", "fighters", found, "stats", keys, NULL);
}

static FrayValue *
read_names (const char *text)
{
  g_auto (GStrv) names = g_strsplit (text, ",", -1);
  FrayValue *list = fray_value_new_list ();
  for (char **name = names; *name; name++)
    fray_value_append (list, fray_value_new_string (g_strstrip (*name)));
  return list;
}

/* A cell's name, such as C4, as [x, y]; or NULL. */
static FrayValue *
read_cell_name (const char *text)
{
  FrayTile tile;

  if (!fray_tile_parse (text, &tile))
    return NULL;
  FrayValue *pair = fray_value_new_list ();
  fray_value_append (pair, fray_value_new_number (tile.x));
  fray_value_append (pair, fray_value_new_number (tile.y));
  return pair;
}

/* JSON where it is JSON, and otherwise bare text, so that a shell needs no second pair of quotes. */
static FrayValue *
read_assigned (const FrayField *field, const char *text)
{
  FrayFieldKind kind = field ? field->kind : FRAY_FIELD_ANY;
  g_autoptr (FrayValue) value = fray_json_parse_text (text, NULL);

  if (value && fray_value_kind (value) >= FRAY_VALUE_STRING)
    return g_steal_pointer (&value);
  switch (kind) {
  case FRAY_FIELD_NAMES:
  case FRAY_FIELD_STRINGS:
  case FRAY_FIELD_REFS:
    return read_names (text);
  case FRAY_FIELD_ID:
  case FRAY_FIELD_NAME:
  case FRAY_FIELD_STRING:
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
  case FRAY_FIELD_REF:
    return fray_value_new_string (text);
  case FRAY_FIELD_CELL:
    if (!value)
      value = read_cell_name (text);
    break;
  case FRAY_FIELD_BOOL:
    if (g_str_equal (text, "yes") || g_str_equal (text, "no"))
      return fray_value_new_bool (*text == 'y');
    break;
  default:
    break;
  }
  return value ? g_steal_pointer (&value) : fray_value_new_string (text);
}

/* Whether @text, which is no JSON, is a list of literals for the place that @context has come to. */
static gboolean
is_bare_list (const Context *context, const char *text)
{
  const FrayField *field = context->field;
  g_autoptr (FrayValue) json = fray_json_parse_text (text, NULL);

  if (!field || fray_value_kind (json) >= FRAY_VALUE_STRING)
    return FALSE;
  gboolean is_result = field->kind == FRAY_FIELD_ANY && !field->detail;
  if (fray_field_item_kind (field->kind) != FRAY_FIELD_LITERAL && !is_result)
    return FALSE;
  const char *type = fray_value_get_string (context->stat, "kind");
  if (type)
    return fray_type_text_member (type) && !g_str_equal (text, "none");
  return *text == '[' || (strchr (text, ',') && !json && !g_ascii_isdigit (*text));
}

FrayValue *
fray_path_set_from_text (FrayValue *pack, const char *path, const char *text, GError **error)
{
  if (!check_syntax (path, error))
    return NULL;

  FrayPlace place = fray_place_root (pack);
  Context context = { .pack = pack, .row = pack };
  for (const char *at = path; at;) {
    g_auto (Part) part = take_part (place.value, at);
    char *refusal = part.index < 0 ? refuse_new_key (&place, &context, part.name) : NULL;
    if (refusal) {
      g_autofree char *meant =
        g_str_has_prefix (path, "fighters.") ? fray_path_expand (pack, strchr (path, '.') + 1) : NULL;
      if (meant && g_str_has_prefix (meant, "fighters."))
        refusal = fray_suggestion_finish (&(FraySuggestion){ path, meant }, refusal);
      fail_at (error, path, at, refusal);
      return NULL;
    }
    FrayPlace child = enter (&place, &part);
    if (!context.stat)
      context.stat = find_given_stat (pack, &place, part.name);
    if (child.shape)
      context = (Context){ pack, place.value, child.value, NULL };
    else if (place.shape)
      context.field = child.field;
    place = child;
    at = part.rest;
  }
  FrayValue *value =
    is_bare_list (&context, text) ? fray_literal_parse_list (text) : read_assigned (place.field, text);
  gboolean is_row =
    place.shape && fray_shape_field (place.shape, "id") && !fray_shape_field (place.shape, "do");
  if (is_row && !place.shape->shorthand && fray_value_kind (value) != FRAY_VALUE_MAP) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("%s is a whole row; add a dot and the key that you want to set"), path);
    fray_value_unref (value);
    return NULL;
  }
  return fray_path_set (pack, path, value, error);
}
