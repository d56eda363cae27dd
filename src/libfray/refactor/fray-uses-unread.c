/* Finds where a thing may be used although the checker could not say so. In a pack with errors, that is
 * wherever its name stands in a line that does not parse or under one, and in a formula that the checker did
 * not come to, or in which it did not know whose field the name is. */
#include "refactor/fray-uses-private.h"
#include "syntax/fray-scanner.h"

typedef struct {
  const FraySymbol *symbol;
  char *home;       /* Outside this path its name alone cannot mean it; or NULL. */
  GHashTable *read; /* "path start" of each name that the checker knew. */
  GString *path;
  GPtrArray *uses;
} Search;

/* A step's variable lives in its block, and a rule's parameter in its rule. */
static char *
find_home (const FraySymbol *symbol)
{
  g_auto (GStrv) parts = g_strsplit (symbol->path, ".", -1);
  guint count = g_strv_length (parts);

  if (symbol->kind != FRAY_SYMBOL_LOCAL || count < 4)
    return NULL;
  if (fray_word_index ("params fields", parts[count - 2], -1) >= 0)
    return g_str_equal (parts[0], "rules") ? g_strdup_printf ("rules.%s.", parts[1]) : NULL;
  return g_strndup (symbol->path, strlen (symbol->path) - strlen (parts[count - 3]) -
                                    strlen (parts[count - 2]) - strlen (parts[count - 1]) - strlen (".."));
}

/* Whether the name that stands at @at in @text is a word of its own, and could mean the thing. */
static gboolean
could_mean (const Search *search, const char *text, const char *at)
{
  const char *end = at + strlen (search->symbol->name);

  if (search->symbol->kind == FRAY_SYMBOL_STAT && at >= text + strlen ("max_") &&
      g_str_has_prefix (at - strlen ("max_"), "max_"))
    at -= strlen ("max_");
  if (fray_text_is_in_word (end) || (at > text && fray_text_is_in_word (g_utf8_prev_char (at))))
    return FALSE;
  if (!search->home || g_str_has_prefix (search->path->str, search->home))
    return TRUE;

  /* Elsewhere a parameter can only be the name of an argument in a call of its rule. */
  g_auto (GStrv) parts = g_strsplit (search->home, ".", -1);
  return g_strv_length (parts) == 3 && end[strspn (end, " ")] == ':' && strstr (text, parts[1]);
}

static void
search_span (Search *search, const char *text, FraySpan span, guint line)
{
  const char *name = search->symbol->name;

  for (const char *at = strstr (text + span.start, name); at && at < text + span.end;
       at = strstr (at + 1, name)) {
    g_autofree char *place = g_strdup_printf ("%s %u", search->path->str, (guint) (at - text));
    if (g_hash_table_contains (search->read, place) || !could_mean (search, text, at))
      continue;
    FrayUse use = { g_strdup (search->path->str), line, .is_unread = TRUE };
    g_ptr_array_add (search->uses, g_memdup2 (&use, sizeof use));
    return;
  }
}

static void
search_string (Search *search, FrayValue *value, FrayFieldKind kind)
{
  const char *text = fray_value_string (value);

  if (kind == FRAY_FIELD_FORMULA || kind == FRAY_FIELD_CURVE)
    search_span (search, text, (FraySpan){ 0, strlen (text) }, fray_value_line (value));
  for (FraySpan span = { 0 };
       kind == FRAY_FIELD_MESSAGE && fray_message_next (text, span.end, &span.start, &span.end);)
    search_span (search, text, span, fray_value_line (value));
}

/* What the strings at and under @child are, whose parent's are of this @kind. */
static FrayFieldKind
kind_of (const FrayPlace *parent, const FrayPlace *child, FrayFieldKind kind)
{
  const FrayField *field = child->field;

  if (child->shape && child->shape->shorthand && fray_value_string (child->value))
    field = fray_shape_field (child->shape, child->shape->shorthand);
  if (field)
    return fray_field_item_kind (field->kind);
  if (parent->shape)
    return parent->shape->open ? FRAY_FIELD_FORMULA : FRAY_FIELD_ANY;
  return kind;
}

/* The text of a step, or of the list of parameters under the @key of @row, if that does not parse. */
static const char *
find_broken_text (FrayValue *row, const char *key, FrayValue *value)
{
  FrayValue *last = fray_value_at (value, fray_value_length (value) - 1);

  if (fray_value_get (value, FRAY_KEY_TYPED))
    return fray_value_get_string (value, FRAY_KEY_TYPED);
  if (key && fray_value_get (last, FRAY_KEY_ERROR) && !fray_value_get (last, FRAY_KEY_TYPED))
    return fray_value_get_string (fray_value_get (row, FRAY_KEY_WRITTEN), key);
  return NULL;
}

static void
search_place (Search *search, const FrayPlace *place, FrayFieldKind kind)
{
  if (fray_value_string (place->value))
    search_string (search, place->value, kind);
  FRAY_VALUE_EACH (value, place->value) {
    const char *key = fray_value_key_at (place->value, value_index);
    if (fray_key_is_users (key))
      continue;

    FrayPlace child = fray_place_child (place, key, value);
    const char *broken = find_broken_text (place->value, key, value);
    gsize back = fray_uses_push (search->path, place->value, value_index);
    if (broken)
      search_span (search, broken, (FraySpan){ 0, strlen (broken) }, fray_value_line (value));
    else
      search_place (search, &child, kind_of (place, &child, kind));
    g_string_truncate (search->path, back);
  }
}

void
fray_uses_add_unread (const FrayRules *rules, const FraySymbol *symbol, GPtrArray *uses)
{
  if (!*symbol->name || fray_problems_count_errors (rules->problems) == 0)
    return;

  g_autofree char *home = find_home (symbol);
  g_autoptr (GHashTable) read = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) path = g_string_new (NULL);
  FrayPlace root = fray_place_root (rules->pack);

  for (guint i = 0; i < rules->mentions->len; i++) {
    const FrayMention *mention = &g_array_index (rules->mentions, FrayMention, i);
    if (mention->end > mention->start)
      g_hash_table_add (read, g_strdup_printf ("%s %u", mention->path, mention->start));
  }
  search_place (&(Search){ symbol, home, read, path, uses }, &root, FRAY_FIELD_ANY);
}
