/* Finds the uses of a definition, and renames them. Both are the same walk over the pack.
 *
 * The checker says what each name in a formula stands for,
 * and the schema tells the rest. */
#include "refactor/fray-uses-private.h"
#include "refactor/fray-uses-recipes.h"
#include "schema/fray-place.h"

typedef struct {
  const FrayRules *rules;
  const char *definition, *name;
  const char *new_name; /* NULL when only finding. */
  char *group;          /* The definition without its name: "skills", "tags", "stats.type.values". */
  GHashTable *mentions; /* From a path to a GPtrArray of the FrayMentions there. */
  GString *path;
  GPtrArray *uses;
} Walk;

/* What the schema says of a value: the nearest field above it, whose that is, and how far above. */
typedef struct {
  FrayPlace place;
  const FrayShape *owner;
  const FrayField *field;
  guint depth;
} Context;

gsize
fray_uses_push (GString *path, FrayValue *container, guint index)
{
  FrayValue *child = fray_value_at (container, index);
  const char *key = fray_value_key_at (container, index);
  gsize back = path->len;

  if (!key && !fray_value_get (child, "do"))
    key = fray_value_get_string (child, "id");
  if (back > 0)
    g_string_append_c (path, '.');
  if (key)
    g_string_append (path, key);
  else
    g_string_append_printf (path, "%u", index);
  return back;
}

static void
free_use (gpointer use)
{
  g_free (((FrayUse *) use)->path);
  g_free (use);
}

GPtrArray *
fray_uses_new (void)
{
  return g_ptr_array_new_with_free_func (free_use);
}

static gboolean
in_group (const Walk *walk, const char *group)
{
  return g_strcmp0 (walk->group, group) == 0;
}

static gboolean
is_field (const Context *at, const char *shape, const char *key)
{
  return strcmp (at->field->key, key) == 0 && (!shape || strcmp (at->owner->name, shape) == 0);
}

/* Whether the path in hand is the definition's group with @parts more parts. */
static gboolean
is_below_group (const Walk *walk, guint parts)
{
  const char *rest = walk->path->str;
  if (!g_str_has_prefix (rest, walk->group) || rest[strlen (walk->group)] != '.')
    return FALSE;
  for (rest += strlen (walk->group); *rest; rest++)
    parts -= *rest == '.';
  return parts == 0;
}

/* Notes a use if the name stands at byte @start of @text, keeping those from @first on in order. */
static void
add_use (Walk *walk, guint first, const char *text, FrayUse use)
{
  guint at = first;

  if (use.start > strlen (text) || !g_str_has_prefix (text + use.start, walk->name))
    return;
  while (at < walk->uses->len && ((FrayUse *) walk->uses->pdata[at])->start < use.start)
    at++;
  if (at < walk->uses->len && ((FrayUse *) walk->uses->pdata[at])->start == use.start)
    return;
  use.path = g_strdup (walk->path->str);
  use.end = use.start + strlen (walk->name);
  g_ptr_array_insert (walk->uses, (int) at, g_memdup2 (&use, sizeof use));
}

/* Uses in @text, the string or the key at the path in hand, that the checker saw. */
static void
add_mentions (Walk *walk, guint first, const char *text, FrayUse use)
{
  const GPtrArray *here = g_hash_table_lookup (walk->mentions, walk->path->str);

  for (guint i = 0; here && i < here->len; i++) {
    const FrayMention *mention = here->pdata[i];
    use.start = use.in_key ? strlen (text) - strlen (walk->name) : mention->start;
    /* A mention of no length is of the key. */
    gboolean is_of_key = mention->start == mention->end;
    if (use.in_key == is_of_key)
      add_use (walk, first, text, use);
  }
}

/* The "element" of the literal "element.fire". */
static gboolean
qualifies (const Walk *walk, const char *literal)
{
  const FraySymbol *choice = fray_rules_find (walk->rules, walk->name, FRAY_SYMBOL_CHOICE);
  return choice && g_strcmp0 (choice->path, walk->definition) == 0 &&
         g_str_has_prefix (literal, walk->name) && literal[strlen (walk->name)] == '.';
}

static void
find_in_key (Walk *walk, const Context *at, const char *key, guint line)
{
  FrayUse use = { .line = line, .in_key = TRUE };
  FrayFieldKind kind = at->field ? at->field->kind : FRAY_FIELD_ID;
  guint first = walk->uses->len;

  add_mentions (walk, first, key, use);
  if (!at->field || at->depth == 0)
    return;
  if (is_field (at, "table", "values") && qualifies (walk, key))
    add_use (walk, first, key, use);
  if (at->depth > 1 || strcmp (key, walk->name) != 0)
    return;
  use.defines = (in_group (walk, "constants") && is_field (at, "pack", "constants")) ||
                (in_group (walk, "params") && is_field (at, NULL, "vars")) ||
                (in_group (walk, "params") && kind == FRAY_FIELD_LITERALS && is_field (at, NULL, "params"));
  if (use.defines || ((kind == FRAY_FIELD_STATS || kind == FRAY_FIELD_CURVES) && in_group (walk, "stats")) ||
      (kind == FRAY_FIELD_ZONES && in_group (walk, "zones")) ||
      (kind == FRAY_FIELD_COUNTS && in_group (walk, at->field->detail)))
    add_use (walk, first, key, use);
}

static gboolean
string_defines (const Walk *walk, const Context *at)
{
  if (in_group (walk, "tags"))
    return is_field (at, NULL, "tags");
  if (in_group (walk, "sets"))
    return is_field (at, "copy", "set");
  if (in_group (walk, "phases"))
    return is_field (at, "phase", "id");
  if (in_group (walk, "names"))
    return is_field (at, "side", "id") || is_field (at, "entrant", "as");
  if (in_group (walk, "methods"))
    return is_field (at, "rule", "id") && !g_str_has_prefix (walk->path->str, "rules.");
  /* A row's id is two parts below its table, or one where the id stands for the row. */
  return is_field (at, NULL, "id") && is_below_group (walk, at->place.shape ? 1 : 2);
}

/* An edit sets a `stat` of a `target` (enemy.1, enemy.1/fire, gem.3) to a `value` of that stat's type. */
static void
find_in_edit (Walk *walk, const Context *at, const char *text, guint first, FrayUse use)
{
  g_autofree char *row = g_strndup (walk->path->str, strrchr (walk->path->str, '.') - walk->path->str);
  const char *last = text + strlen (text) - MIN (strlen (text), strlen (walk->name));
  gboolean begins = strcspn (text, "./") == strlen (walk->name);
  gboolean ends = last > text && strcmp (last, walk->name) == 0;

  if (is_field (at, NULL, "target")) {
    if (begins && (in_group (walk, "names") || in_group (walk, "cards")))
      add_use (walk, first, text, use);
    use.start = last - text;
    if (ends && last[-1] == '/' && in_group (walk, "skills"))
      add_use (walk, first, text, use);
  } else if (is_field (at, NULL, "stat")) {
    const FraySymbol *maximum = fray_rules_find (walk->rules, text, FRAY_SYMBOL_MAXIMUM);
    use.start = last - text;
    gboolean is_its_maximum = maximum && g_strcmp0 (maximum->path, walk->definition) == 0;
    gboolean is_whole_text = !maximum && last == text;
    if (in_group (walk, "stats") && (is_its_maximum || is_whole_text))
      add_use (walk, first, text, use);
  } else if (is_field (at, NULL, "value") && last == text) {
    const FrayStat *stat = fray_rules_find_definition (
      walk->rules, fray_value_get_string (fray_place_find (walk->rules->pack, row).value, "stat"),
      FRAY_SYMBOL_STAT);
    for (const FraySymbol *symbol = g_hash_table_lookup (walk->rules->symbols, text); stat && symbol;
         symbol = symbol->next)
      if (g_strcmp0 (symbol->path, walk->definition) == 0 && fray_uses_can_be_chosen (symbol) &&
          (fray_type_equal (symbol->type, stat->type) ||
           (FRAY_IS (stat->type, THING) && symbol->kind == FRAY_SYMBOL_KIND)))
        add_use (walk, first, text, use);
  }
}

/* Whether part @index of a statistic may name the thing: a side or a team next to "sides" or "fighters", and
 * any other thing after the name of its list. */
static gboolean
statistic_part_names_it (const Walk *walk, char **parts, guint index)
{
  const char *list = parts[index - 1];

  if (index == 1 && fray_word_index ("sides fighters", list, -1) >= 0)
    return in_group (walk, "names") || g_str_has_suffix (walk->group, ".values");
  if (g_str_equal (list, "stages"))
    return in_group (walk, "encounters");
  return in_group (walk, g_str_equal (list, "pools") ? "stats" : list);
}

/* Ids stand between a statistic's first part and its last, which is one only in what a stage has left. An id
 * may be followed by the number of a stage, as in "lair#2", or by a template, as in "enemy/wolf". */
static void
find_in_statistic (Walk *walk, const char *text, guint first, FrayUse use)
{
  g_auto (GStrv) parts = g_strsplit (text, ".", -1);
  gboolean ends_in_id = g_str_has_prefix (text, "stages.") && strstr (text, ".left.");

  for (guint i = 1; parts[i - 1] && parts[i] && (parts[i + 1] || ends_in_id); i++) {
    gsize length = strcspn (parts[i], "#/");
    FrayUse template = use;

    use.start += strlen (parts[i - 1]) + 1;
    template.start = use.start + length + 1;
    if (length == strlen (walk->name) && g_str_has_prefix (parts[i], walk->name) &&
        statistic_part_names_it (walk, parts, i))
      add_use (walk, first, text, use);
    if (parts[i][length] == '/' && g_str_equal (parts[i] + length + 1, walk->name) &&
        in_group (walk, "fighters"))
      add_use (walk, first, text, template);
  }
}

static void
find_in_string (Walk *walk, const Context *at, const char *text, guint line)
{
  FrayUse use = { .line = line };
  guint first = walk->uses->len;

  add_mentions (walk, first, text, use);
  if (!at->field || !strstr (text, walk->name))
    return;
  FrayFieldKind kind = fray_field_item_kind (at->field->kind);
  gboolean winner = is_field (at, NULL, "limit_winners");
  if ((kind == FRAY_FIELD_LITERAL || winner || is_field (at, "rule", "defaults")) && qualifies (walk, text))
    add_use (walk, first, text, use);
  if (at->field->kind == FRAY_FIELD_ZONES || is_field (at, "test", "choices")) {
    for (guint end = 0; text[use.start]; use.start = end + (text[end] != '\0')) {
      end = use.start + strcspn (text + use.start, "+@:/~. ");
      /* The checker has seen the card that a zone's entry begins with. */
      if (end - use.start == strlen (walk->name) && (use.start > 0 || at->field->kind != FRAY_FIELD_ZONES) &&
          fray_uses_choice_means (walk->rules, text, use.start, end, walk->definition))
        add_use (walk, first, text, use);
    }
  } else if (is_field (at, "bound", "statistic")) {
    find_in_statistic (walk, text, first, use);
  } else if (strcmp (at->owner->name, "edit") == 0) {
    find_in_edit (walk, at, text, first, use);
  } else if (strcmp (text, walk->name) == 0) {
    use.defines = string_defines (walk, at);
    if (use.defines || (kind == FRAY_FIELD_REF && in_group (walk, at->field->detail)) ||
        (kind == FRAY_FIELD_REF && at->field->takes && in_group (walk, at->field->takes)) ||
        (in_group (walk, "names") && is_field (at, "campaign", "side")) ||
        (in_group (walk, "phases") && is_field (at, "stat", "reset")) ||
        (in_group (walk, "sets") && is_field (at, NULL, "sets")) ||
        (winner && !walk->rules->team && in_group (walk, "names")))
      add_use (walk, first, text, use);
  }
}

/* @text with the new name at each use from @first on; NULL if that changes nothing. */
static char *
replace_uses (const Walk *walk, const char *text, guint first)
{
  if (!walk->new_name || first == walk->uses->len)
    return NULL;
  GString *result = g_string_new (NULL);
  guint done = 0;
  for (guint i = first; i < walk->uses->len; i++) {
    const FrayUse *use = walk->uses->pdata[i];
    g_string_append_len (result, text + done, use->start - done);
    g_string_append (result, walk->new_name);
    done = use->end;
  }
  return g_string_free (g_string_append (result, text + done), FALSE);
}

static Context
enter (const Context *at, const char *key, FrayValue *child)
{
  Context inner = { fray_place_child (&at->place, key, child), at->owner, at->field, at->depth + 1 };

  if (at->place.shape)
    return (Context){ inner.place, at->place.shape, inner.place.field, 0 };
  if (inner.place.shape && inner.place.shape->shorthand && fray_value_string (child))
    return (Context){ inner.place, inner.place.shape,
                      fray_shape_field (inner.place.shape, inner.place.shape->shorthand), 0 };
  return inner;
}

/* Gives the value as it is after the rename, or NULL if it stays. */
static FrayValue *
visit (Walk *walk, const Context *at)
{
  FrayValue *value = at->place.value, *changed = NULL;
  guint first = walk->uses->len;

  if (fray_value_string (value)) {
    find_in_string (walk, at, fray_value_string (value), fray_value_line (value));
    g_autofree char *text = replace_uses (walk, fray_value_string (value), first);
    if (!text)
      return NULL;
    changed = fray_value_new_string (text);
    fray_value_set_line (changed, fray_value_line (value));
    return changed;
  }
  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index);
    if (fray_key_is_users (key))
      continue;
    Context inner = enter (at, key, child);
    gsize back = fray_uses_push (walk->path, value, child_index);
    first = walk->uses->len;
    if (key && strstr (key, walk->name))
      find_in_key (walk, &inner, key, fray_value_line (child));
    g_autofree char *new_key = replace_uses (walk, key, first);
    FrayValue *new_child = visit (walk, &inner);
    g_string_truncate (walk->path, back);

    if (!changed && (new_key || new_child))
      changed = fray_value_copy (value);
    if (new_key) {
      fray_value_remove_at (changed, child_index);
      fray_value_insert_at (changed, child_index, new_key, new_child ? new_child : fray_value_ref (child));
    } else if (new_child) {
      fray_value_replace_at (changed, child_index, new_child);
    }
  }
  return changed;
}

const FraySymbol *
fray_uses_symbol_at (const FrayRules *rules, const char *path)
{
  const char *dot = strrchr (path, '.');
  const FraySymbol *symbol = dot ? g_hash_table_lookup (rules->symbols, dot + 1) : NULL;

  while (symbol && (symbol->kind == FRAY_SYMBOL_MAXIMUM || g_strcmp0 (symbol->path, path) != 0))
    symbol = symbol->next;
  return symbol;
}

/* The definitions that must keep one name with @symbol. An optional trigger ties its event's fields to its
 * question's parameters, and through those to the fields of other events. */
static GHashTable *
find_tied_definitions (const FrayRules *rules, const FraySymbol *symbol)
{
  GHashTable *tied = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (tied, (gpointer) symbol->path);
  for (gboolean grew = symbol->kind == FRAY_SYMBOL_LOCAL; grew;) {
    grew = FALSE;
    for (guint i = 0; i < rules->mentions->len; i++) {
      const FrayMention *mention = &g_array_index (rules->mentions, FrayMention, i);
      if (mention->start == mention->end && g_hash_table_contains (tied, mention->definition) &&
          fray_uses_symbol_at (rules, mention->path))
        grew |= g_hash_table_add (tied, (gpointer) mention->path);
    }
  }
  return tied;
}

FrayValue *
fray_uses_walk (const FrayRules *rules, const FraySymbol *symbol, const char *new_name, GPtrArray *uses)
{
  g_autofree char *group = g_strndup (symbol->path, strlen (symbol->path) - strlen (symbol->name) - 1);
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GHashTable) mentions =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) tied = find_tied_definitions (rules, symbol);
  Walk walk = { rules, symbol->path, symbol->name, new_name, group, mentions, path, uses };

  for (guint i = 0; i < rules->mentions->len; i++) {
    FrayMention *mention = &g_array_index (rules->mentions, FrayMention, i);
    if (!g_hash_table_contains (tied, mention->definition))
      continue;
    GPtrArray *here = g_hash_table_lookup (mentions, mention->path);
    if (!here) {
      here = g_ptr_array_new ();
      g_hash_table_insert (mentions, (gpointer) mention->path, here);
    }
    g_ptr_array_add (here, mention);
  }
  return visit (&walk, &(Context){ fray_place_root (rules->pack) });
}

const FraySymbol *
fray_uses_find_thing (const FrayRules *rules, const char *definition)
{
  const FraySymbol *symbol = fray_uses_symbol_at (rules, definition);
  g_auto (GStrv) parts = g_strsplit (definition, ".", -1);
  guint count = g_strv_length (parts);
  const char *text = fray_value_string (fray_place_find (rules->pack, definition).value);

  if (symbol || count < 3)
    return symbol;
  FrayValue *step = fray_place_find (rules->pack, definition).value;
  if (g_strcmp0 (fray_value_get_string (step, "do"), "phase") == 0)
    return fray_rules_find (rules, fray_value_get_string (step, "id"), FRAY_SYMBOL_PHASE);
  /* A step's variable, or a parameter of a row's own rule. */
  g_autofree char *local = NULL;
  if (text && strcmp (parts[count - 2], "params") != 0)
    local = g_strjoin (".", definition, text, NULL);
  else
    local = g_strjoin (".", "methods", parts[count - 3], parts[count - 2], parts[count - 1], NULL);
  symbol = fray_uses_symbol_at (rules, local);
  if (symbol && symbol->kind == FRAY_SYMBOL_LOCAL)
    return symbol;
  if ((count == 5 && strcmp (parts[4], "set") == 0) || (count == 4 && strcmp (parts[2], "sets") == 0))
    return fray_rules_find (rules, text, FRAY_SYMBOL_SET);
  if (count == 7 && strcmp (parts[6], "as") == 0 && strcmp (parts[2], "sides") == 0)
    return fray_rules_find (rules, text, FRAY_SYMBOL_NAMED);
  if (count % 2 == 1 && strcmp (parts[count - 1], "id") == 0) {
    g_autofree char *row = g_strndup (definition, strlen (definition) - strlen (".id"));
    return fray_uses_find_thing (rules, row);
  }
  if (count != 4)
    return NULL;
  if (strcmp (parts[2], "sides") == 0)
    return fray_rules_find (rules, parts[3], FRAY_SYMBOL_NAMED);
  if (strcmp (parts[2], "tags") == 0)
    return fray_rules_find (rules, text, FRAY_SYMBOL_TAG);
  if (strcmp (parts[2], "values") == 0 && text) {
    g_autofree char *value = g_strjoin (".", parts[0], parts[1], parts[2], text, NULL);
    return fray_uses_symbol_at (rules, value);
  }
  if (fray_word_index ("skills items cards effects", parts[0], -1) < 0)
    return NULL;
  if (fray_word_index ("params vars", parts[2], -1) >= 0)
    return fray_rules_find (rules, parts[3], FRAY_SYMBOL_MEMBER);
  if (strcmp (parts[2], "rules") != 0)
    return NULL;
  /* A built-in rule has no path, and cannot be renamed. */
  symbol = fray_rules_find (rules, parts[3], FRAY_SYMBOL_SELECTOR);
  return symbol && symbol->path ? symbol : NULL;
}

GPtrArray *
fray_uses_find (FrayValue *pack, const char *definition)
{
  g_autoptr (FrayRules) rules = fray_rules_new_full (pack, TRUE, NULL);
  const FraySymbol *symbol = fray_uses_find_thing (rules, definition);
  GPtrArray *uses = fray_uses_new ();

  if (!symbol)
    return uses;
  fray_uses_walk (rules, symbol, NULL, uses);
  fray_uses_add_recipes (pack, definition, symbol->name, uses);
  fray_uses_add_unread (rules, symbol, uses);
  return uses;
}
