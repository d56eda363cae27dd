/* The checked pack's memory, names and problems. */
#include "base/fray-deep-stack.h"
#include "check/fray-campaign-rows.h"
#include "check/fray-checker-private.h"
#include "schema/fray-shape-check.h"
#include "syntax/fray-pack-tree.h"

#define BLOCK_SIZE 65536
/* Each search reads every name, so a pack with thousands of mistakes gets suggestions for the first only. */
#define MOST_SUGGESTIONS 200

typedef struct {
  void *data;
  GDestroyNotify destroy;
} Keepsake;

void *
fray_alloc (FrayChecker *c, gsize size)
{
  FrayRules *rules = c->rules;
  size = (MAX (size, 1) + 7) & ~(gsize) 7;
  if (size > rules->free_count) {
    rules->free_count = MAX (size, BLOCK_SIZE);
    rules->free_bytes = g_malloc0 (rules->free_count);
    g_ptr_array_add (rules->blocks, rules->free_bytes);
  }
  rules->free_bytes += size;
  rules->free_count -= size;
  return rules->free_bytes - size;
}

void *
fray_keep (FrayChecker *c, void *data, GDestroyNotify destroy)
{
  Keepsake keepsake = { data, destroy };
  g_array_append_val (c->rules->keepsakes, keepsake);
  return data;
}

GArray *
fray_kept_array (FrayChecker *c, guint element_size)
{
  return fray_keep (c, g_array_new (FALSE, TRUE, element_size), (GDestroyNotify) g_array_unref);
}

GPtrArray *
fray_kept_pointers (FrayChecker *c)
{
  return fray_keep (c, g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
}

const char *
fray_string (FrayChecker *c, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  return g_string_chunk_insert (c->rules->strings, text);
}

static FraySpot
child_spot (FrayChecker *c, FraySpot parent, const char *key, FrayValue *value)
{
  gsize size = strlen (parent.path) + strlen (key) + 2;
  char *path = fray_alloc (c, size);
  char *end = g_stpcpy (path, parent.path);

  if (*parent.path)
    end = g_stpcpy (end, ".");
  g_stpcpy (end, key);
  return (FraySpot){ path, value, fray_value_line (value) ? fray_value_line (value) : parent.line };
}

FraySpot
fray_spot (FrayChecker *c, FraySpot parent, const char *key)
{
  return child_spot (c, parent, key, fray_value_get (parent.value, key));
}

FraySpot
fray_spot_at (FrayChecker *c, FraySpot parent, guint index)
{
  char position[16];
  FrayValue *value = fray_value_at (parent.value, index);
  const char *key = fray_value_key_at (parent.value, index);
  /* A phase has an id too, but a step goes by its position. */
  if (!key && !fray_value_get (value, "do"))
    key = fray_value_get_string (value, "id");
  g_snprintf (position, sizeof position, "%u", index);
  return child_spot (c, parent, key ? key : position, value);
}

void
fray_go (FrayChecker *c, FraySpot spot)
{
  FraySite *site = FRAY_NEW (c, FraySite, 1);
  *site = (FraySite){ spot.path, fray_value_string (spot.value), spot.line, c->step_name };
  c->site = site;
  c->start = c->end = 0;
}

FrayNode *
fray_report (FrayChecker *c, char *message)
{
  FrayProblem *problem = fray_problems_add (c->rules->problems, TRUE, c->site->path, c->site->line, message);
  problem->start = c->start;
  problem->end = c->end;
  if (c->end > c->start)
    problem->column = 1 + (c->site->source ? g_utf8_strlen (c->site->source, c->start) : 0);
  return fray_whole (c, FRAY_T (ERROR), 0);
}

FrayNode *
fray_error (FrayChecker *c, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  char *message = g_strdup_vprintf (format, args);
  va_end (args);
  return fray_report (c, message);
}

FrayNode *
fray_unknown (FrayChecker *c, const char *format, const char *name, guint kinds, FraySuggestion *suggestion)
{
  FraySuggestion fresh = { .wrong = name };
  GHashTableIter iter;
  gpointer first = NULL;

  if (!suggestion)
    suggestion = &fresh;
  g_hash_table_iter_init (&iter, c->rules->symbols);
  while (c->rules->problems->len < MOST_SUGGESTIONS && g_hash_table_iter_next (&iter, NULL, &first))
    for (FraySymbol *symbol = first; symbol; symbol = symbol->next)
      if ((kinds & (1U << symbol->kind)) && !symbol->only && strcmp (symbol->name, name) != 0)
        fray_suggestion_offer (suggestion, symbol->name);
  g_autoptr (GString) message = g_string_new (format);
  g_string_replace (message, "%s", name, 1);
  if (!suggestion->best)
    return fray_error (c, _ ("%s; check the spelling, or add it to the pack"), message->str);
  return fray_report (c, fray_suggestion_finish (suggestion, g_strdup (message->str)));
}

void
fray_mention (FrayChecker *c, const char *definition, guint start, const char *name)
{
  if (!c->rules->mentions || !definition || !*c->site->path)
    return;
  FrayMention mention = { definition, c->site->path, start, start + strlen (name) };
  FrayProbe *probe = c->probe;
  if (probe && *name && c->site->source == probe->source && start >= probe->start && start < probe->end)
    probe->definition = definition;
  g_array_append_val (c->rules->mentions, mention);
}

FraySymbol *
fray_define (FrayChecker *c, const char *name, FraySymbolKind kind, void *definition, const char *path,
             FrayType type)
{
  FraySymbol *symbol = FRAY_NEW (c, FraySymbol, 1);
  FraySymbol *last = g_hash_table_lookup (c->rules->symbols, name);
  *symbol = (FraySymbol){ .kind = kind, .name = name, .path = path, .definition = definition, .type = type };
  /* Thousands of locals may share a name, and their order does not count. */
  while (last && last->next && kind != FRAY_SYMBOL_LOCAL)
    last = last->next;
  symbol->next = last ? last->next : NULL;
  if (last)
    last->next = symbol;
  else
    g_hash_table_insert (c->rules->symbols, (gpointer) name, symbol);
  return symbol;
}

const char *
fray_define_local (FrayChecker *c, const char *group, const char *name)
{
  if (!c->rules->mentions || !name)
    return NULL;
  return fray_define (c, name, FRAY_SYMBOL_LOCAL, NULL, fray_string (c, "%s.%s", group, name), FRAY_T (VOID))
    ->path;
}

void
fray_mention_key (FrayChecker *c, const char *definition, FraySpot spot)
{
  FrayMention mention = { definition, spot.path };
  if (definition && spot.value)
    g_array_append_val (c->rules->mentions, mention);
}

void
fray_define_label (FrayChecker *c, const char *name, FraySymbolKind kind)
{
  static const char *const groups[] = {
    [FRAY_SYMBOL_TAG] = "tags",
    [FRAY_SYMBOL_SET] = "sets",
    [FRAY_SYMBOL_PHASE] = "phases",
  };

  if (name && !fray_rules_find (c->rules, name, kind))
    fray_define (c, name, kind, NULL, fray_string (c, "%s.%s", groups[kind], name), FRAY_T (VOID));
}

FraySymbol *
fray_rules_find (const FrayRules *rules, const char *name, FraySymbolKind kind)
{
  FraySymbol *symbol = name ? g_hash_table_lookup (rules->symbols, name) : NULL;
  while (symbol && symbol->kind != kind)
    symbol = symbol->next;
  return symbol;
}

void *
fray_rules_find_definition (const FrayRules *rules, const char *name, FraySymbolKind kind)
{
  FraySymbol *symbol = fray_rules_find (rules, name, kind);
  return symbol ? symbol->definition : NULL;
}

FrayKind *
fray_rules_find_kind (const FrayRules *rules, const char *name, FrayBase base)
{
  for (FraySymbol *symbol = fray_rules_find (rules, name, FRAY_SYMBOL_KIND); symbol; symbol = symbol->next)
    if (symbol->kind == FRAY_SYMBOL_KIND && symbol->type.base == base)
      return symbol->definition;
  return NULL;
}

const char *
fray_short_id (FrayValue *row, const char *key)
{
  return fray_value_string (row) ? fray_value_string (row) : fray_value_get_string (row, key);
}

int
fray_word_index (const char *words, const char *word, int fallback)
{
  for (int index = 0; word && *words; index++) {
    gsize length = strcspn (words, " ");
    if (strlen (word) == length && strncmp (words, word, length) == 0)
      return index;
    words += length + (words[length] ? 1 : 0);
  }
  return fallback;
}

/* A formula that several rows share, such as a default, is checked more than once. */
static void
drop_repeated_problems (FrayRules *rules)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) all = g_steal_pointer (&rules->problems);

  rules->problems = fray_problems_new ();
  for (guint i = 0; i < all->len; i++) {
    FrayProblem *problem = all->pdata[i];
    if (!g_hash_table_add (seen, fray_problem_describe (problem, NULL)))
      continue;
    FrayProblem *kept = fray_problems_add (rules->problems, problem->is_error, problem->path, problem->line,
                                           g_steal_pointer (&problem->message));
    kept->start = problem->start;
    kept->end = problem->end;
    kept->column = problem->column;
  }
}

/* @value without the keys that are the user's own, sharing all that has none. */
static FrayValue *
without_user_keys (FrayValue *value)
{
  FrayValue *copy = NULL;

  for (guint i = fray_value_length (value); i-- > 0;) {
    const char *key = fray_value_key_at (value, i);
    FrayValue *child = fray_value_at (value, i);
    gboolean own = key && g_str_has_prefix (key, "x-");
    if (!own && fray_value_length (child) == 0)
      continue;
    g_autoptr (FrayValue) stripped = own ? NULL : without_user_keys (child);
    if (stripped == child)
      continue;
    if (!copy)
      copy = fray_value_copy (value);
    if (own)
      fray_value_remove_at (copy, i);
    else
      fray_value_replace_at (copy, i, g_steal_pointer (&stripped));
  }
  return copy ? copy : fray_value_ref (value);
}

static void
check_pack (void *checker)
{
  FrayChecker *c = checker;
  FrayValue *pack = c->rules->pack;

  fray_shape_check (pack, c->rules->problems);
  c->pack = (FraySpot){ "", fray_keep (c, without_user_keys (pack), (GDestroyNotify) fray_value_unref) };
  fray_go (c, (FraySpot){ .path = "" });
  fray_declare (c);
  fray_check_bodies (c);
  fray_settle_purity (c);
  fray_advise (c);
}

/* Leaves the rules as those of an empty pack, which takes little stack, with one error. */
static void
refuse_for_want_of_memory (FrayChecker *c)
{
  c->pack = (FraySpot){ "", fray_keep (c, fray_value_new_map (), (GDestroyNotify) fray_value_unref) };
  fray_go (c, (FraySpot){ .path = "" });
  fray_declare (c);
  fray_error (c,
              _ ("there is not enough free memory to check this pack; close other programs and try again"));
}

FrayRules *
fray_rules_new_full (FrayValue *pack, gboolean mentions, FrayProbe *probe)
{
  FrayRules *rules = g_atomic_rc_box_new0 (FrayRules);
  g_autoptr (GArray) scope = g_array_new (FALSE, FALSE, sizeof (FrayName));
  FrayChecker checker = { .rules = rules, .scope = scope, .probe = probe };

  rules->written = fray_value_ref (pack);
  rules->pack = fray_pack_tree (pack);
  rules->binary =
    g_str_equal (fray_schema_word (fray_value_get (pack, "arithmetic"), "arithmetic"), "binary");
  rules->problems = fray_problems_new ();
  rules->symbols = g_hash_table_new (g_str_hash, g_str_equal);
  rules->lifelines = g_hash_table_new (g_str_hash, g_str_equal);
  rules->strings = g_string_chunk_new (4096);
  rules->blocks = g_ptr_array_new_with_free_func (g_free);
  rules->keepsakes = g_array_new (FALSE, FALSE, sizeof (Keepsake));
  if (mentions)
    rules->mentions = fray_kept_array (&checker, sizeof (FrayMention));

  if (!fray_call_on_deep_stack (check_pack, &checker))
    refuse_for_want_of_memory (&checker);
  drop_repeated_problems (rules);
  fray_problems_find_in_text (rules->problems, pack);
  return rules;
}

FrayRules *
fray_rules_new (FrayValue *pack)
{
  return fray_rules_new_full (pack, FALSE, NULL);
}

FrayRules *
fray_rules_ref (FrayRules *rules)
{
  return g_atomic_rc_box_acquire (rules);
}

static void
clear_rules (gpointer data)
{
  FrayRules *rules = data;
  for (guint i = 0; i < rules->keepsakes->len; i++) {
    Keepsake *keepsake = &g_array_index (rules->keepsakes, Keepsake, i);
    keepsake->destroy (keepsake->data);
  }
  g_array_unref (rules->keepsakes);
  g_ptr_array_unref (rules->blocks);
  g_string_chunk_free (rules->strings);
  g_hash_table_unref (rules->symbols);
  g_hash_table_unref (rules->lifelines);
  g_ptr_array_unref (rules->problems);
  fray_value_unref (rules->pack);
  fray_value_unref (rules->written);
}

void
fray_rules_unref (FrayRules *rules)
{
  g_atomic_rc_box_release_full (rules, clear_rules);
}

FrayValue *
fray_rules_get_pack (const FrayRules *rules)
{
  return rules->written;
}

FrayValue *
fray_rules_get_tree (const FrayRules *rules)
{
  return rules->pack;
}

const GPtrArray *
fray_rules_get_problems (const FrayRules *rules)
{
  return rules->problems;
}

FrayValue *
fray_rules_get_encounter (const FrayRules *rules, const char *id)
{
  const FrayEncounterRow *encounter = fray_rules_find_definition (rules, id, FRAY_SYMBOL_ENCOUNTER);

  if (!encounter)
    encounter = fray_campaign_first_stage (fray_rules_find_campaign (rules, id));
  return encounter ? encounter->whole : NULL;
}
