/* The names in a test's forced rolls and shuffles, such as "attack: 17" and "deck: ace+king". Only the battle
 * can tell whether such a roll comes. This finds those that never could, and what a rename must change. */
#include "check/fray-checker-private.h"
#include "check/fray-flow.h"
#include "syntax/fray-forced-text.h"

typedef struct {
  FrayChecker *c;
  GHashTable *step_names; /* Of the whole pack; made on first use. */
} Context;

typedef gboolean Reader (const char *text, FrayForcedText *forced, GError **error);

/* Notes that @symbol's name comes next in the text that is being checked, from @from on. */
static void
mention_from (FrayChecker *c, const FraySymbol *symbol, const char *from)
{
  fray_mention (c, symbol->path, strstr (from, symbol->name) - c->site->source, symbol->name);
}

static void
add_step_name (FraySource source, void *names)
{
  if (source.node->site->name)
    g_hash_table_add (names, (gpointer) source.node->site->name);
}

static void
check_unknown_purpose (Context *context, const char *purpose)
{
  FrayChecker *c = context->c;
  FraySuggestion suggestion = { .wrong = purpose };
  GHashTableIter iter;
  gpointer name = NULL;

  if (!context->step_names) {
    context->step_names = g_hash_table_new (g_str_hash, g_str_equal);
    fray_visit_all_nodes (c->rules, add_step_name, context->step_names);
  }
  if (g_hash_table_contains (context->step_names, purpose))
    return;
  for (g_hash_table_iter_init (&iter, context->step_names); g_hash_table_iter_next (&iter, &name, NULL);)
    fray_suggestion_offer (&suggestion, name);
  fray_unknown (c, _ ("no variable, rule, skill, item, card or effect is named “%s”, so no roll is for it"),
                purpose, FRAY_KINDS (RULE) | FRAY_KINDS (SELECTOR) | FRAY_KINDS (KIND), &suggestion);
}

static void
check_purpose (Context *context, const char *purpose)
{
  FrayChecker *c = context->c;
  const FraySymbol *meant = NULL;
  gboolean is_declared = FALSE;
  guint meanings = 0;

  for (const FraySymbol *symbol = g_hash_table_lookup (c->rules->symbols, purpose); symbol;
       symbol = symbol->next) {
    gboolean runs_steps = symbol->kind == FRAY_SYMBOL_RULE || symbol->kind == FRAY_SYMBOL_SELECTOR ||
                          symbol->kind == FRAY_SYMBOL_KIND;
    is_declared |= runs_steps;
    if (runs_steps || symbol->kind == FRAY_SYMBOL_LOCAL) {
      meant = symbol;
      meanings++;
    }
  }
  /* Where it has several meanings, a rename finds the right one by running the test. */
  if (meanings == 1)
    mention_from (c, meant, c->site->source);
  if (!is_declared)
    check_unknown_purpose (context, purpose);
}

/* "deck", or "ann.hand". */
static void
check_zone (FrayChecker *c, const char *name)
{
  const char *dot = strrchr (name, '.'), *id = dot ? dot + 1 : name;
  const char *written = strstr (c->site->source, name);
  const FraySymbol *zone = fray_rules_find (c->rules, id, FRAY_SYMBOL_ZONE);
  g_autofree char *owner_name = g_strndup (name, strcspn (name, "."));
  const FraySymbol *owner = dot ? fray_rules_find (c->rules, owner_name, FRAY_SYMBOL_NAMED) : NULL;

  if (owner)
    mention_from (c, owner, written);
  if (zone)
    mention_from (c, zone, written + (id - name));
  else
    fray_unknown (c, _ ("there is no zone named “%s” to shuffle; a forced roll is a whole number"), id,
                  FRAY_KINDS (ZONE), NULL);
}

static gboolean
is_type_of_card_stat (const FrayRules *rules, FrayType type)
{
  const GPtrArray *stats = rules->owned[FRAY_OWNER_CARD];

  for (guint i = 0; i < stats->len; i++)
    if (fray_type_equal (((const FrayStat *) stats->pdata[i])->type, type))
      return TRUE;
  return FALSE;
}

/* "gem", "gem.2" or "gem:red:7", which is @written there in the text. */
static void
check_card (FrayChecker *c, const char *name, const char *written)
{
  g_autofree char *id = g_strndup (name, strcspn (name, ".:"));
  const FrayKind *kind = fray_rules_find_kind (c->rules, id, FRAY_BASE_CARD);

  if (kind)
    fray_mention (c, kind->path, written - c->site->source, id);
  else
    fray_unknown (c, _ ("there is no card named “%s”"), id, FRAY_KINDS (KIND), NULL);
  for (const char *colon = strchr (name, ':'); colon; colon = strchr (colon + 1, ':')) {
    g_autofree char *word = g_strndup (colon + 1, strcspn (colon + 1, ":"));
    for (const FraySymbol *value = fray_rules_find (c->rules, word, FRAY_SYMBOL_VALUE); value;
         value = value->next)
      if (value->kind == FRAY_SYMBOL_VALUE && is_type_of_card_stat (c->rules, value->type))
        mention_from (c, value, written + (colon - name));
  }
}

static void
check_shuffle (FrayChecker *c, const FrayForcedText *shuffle)
{
  const char *written = strchr (c->site->source, ':');
  guint problems = c->rules->problems->len;

  check_zone (c, shuffle->purpose);
  /* With no such zone, the rest may not be meant for cards. */
  if (c->rules->problems->len > problems)
    return;
  for (char **card = shuffle->cards; *card; card++) {
    written = strstr (written, *card);
    check_card (c, *card, written);
    written += strlen (*card);
  }
}

static void
check_forced (Context *context, FraySpot spot, Reader *read)
{
  g_auto (FrayForcedText) forced = { 0 };
  g_autoptr (GError) error = NULL;

  fray_go (context->c, spot);
  if (!read (fray_value_string (spot.value), &forced, &error))
    fray_error (context->c, "%s", error->message);
  else if (forced.cards)
    check_shuffle (context->c, &forced);
  else if (forced.purpose)
    check_purpose (context, forced.purpose);
}

static void
check_list (Context *context, FraySpot list, Reader *read)
{
  /* The shape check reads those that have no colon. */
  FRAY_VALUE_EACH (value, list.value)
    if (fray_value_string (value) && strchr (fray_value_string (value), ':'))
      check_forced (context, fray_spot_at (context->c, list, value_index), read);
}

void
fray_check_forced_dice (FrayChecker *c)
{
  Context context = { c };

  for (guint i = 0; i < c->rules->tests->len; i++) {
    FraySpot test = FRAY_SPOT_OF ((FrayEncounterRow *) c->rules->tests->pdata[i]);
    FraySpot edits = fray_spot (c, test, "edits");

    check_list (&context, fray_spot (c, test, "chances"), fray_forced_text_read_chance);
    check_list (&context, fray_spot (c, test, "rolls"), fray_forced_text_read_roll);
    FRAY_VALUE_EACH (edit, edits.value)
      if (fray_value_get_string (edit, "shuffle"))
        check_forced (&context, fray_spot (c, fray_spot_at (c, edits, edit_index), "shuffle"),
                      fray_forced_text_read_shuffle);
  }
  g_clear_pointer (&context.step_names, g_hash_table_unref);
}
