/* What the words of a test's choices ("enemy.1:fire@hero") and of card names ("gem:red:7") stand for.
 * Only a battle can tell for sure, so this goes by the word's position and by what the pack's questions
 * offer. */
#include "refactor/fray-uses-private.h"

/* How well a meaning fits a word, from worst to best. */
enum { IMPOSSIBLE, POSSIBLE, LIKELY, OFFERED };

static int
rank_as_option (const FrayRules *rules, FrayType option, FrayType type, gboolean nested)
{
  int rank = POSSIBLE;

  if (option.base == type.base && option.of == type.of)
    return OFFERED;
  if (option.base == FRAY_BASE_THING && type.base > FRAY_BASE_THING && type.base != FRAY_BASE_EFFECT)
    return OFFERED;
  if (option.base == FRAY_BASE_FIGHTER && type.base == FRAY_BASE_SIDE)
    return LIKELY;
  if (option.base != FRAY_BASE_RECORD || nested)
    return rank;
  const FraySignature *fields = &((const FrayRecord *) rules->records->pdata[option.of])->signature;
  for (guint i = 0; i < fields->count; i++) {
    int field = rank_as_option (rules, fields->params[i].type, type, TRUE);
    rank = MAX (rank, field);
  }
  return rank;
}

static gboolean
is_of_cards (const FrayRules *rules, FrayType type)
{
  const GPtrArray *stats = rules->owned[FRAY_OWNER_CARD];
  for (guint i = 0; i < stats->len; i++)
    if (fray_type_equal (((const FrayStat *) stats->pdata[i])->type, type))
      return TRUE;
  return FALSE;
}

static gboolean
follows_card (const FrayRules *rules, const char *choice, guint start)
{
  guint from = start;
  while (from > 0 && !strchr ("+@/", choice[from - 1]))
    from--;
  g_autofree char *before = g_strndup (choice + from, start - from);
  g_auto (GStrv) words = g_strsplit_set (g_strstrip (before), ":.", -1);
  for (char **word = words; *word; word++)
    if (fray_rules_find_kind (rules, *word, FRAY_BASE_CARD))
      return TRUE;
  return FALSE;
}

gboolean
fray_uses_can_be_chosen (const FraySymbol *symbol)
{
  return symbol->kind == FRAY_SYMBOL_NAMED || symbol->kind == FRAY_SYMBOL_KIND ||
         symbol->kind == FRAY_SYMBOL_VALUE || symbol->kind == FRAY_SYMBOL_ZONE;
}

static int
rank_meaning (const FrayRules *rules, const FraySymbol *symbol, const char *choice, guint start, guint end)
{
  gboolean named = symbol->kind == FRAY_SYMBOL_NAMED, card = FRAY_IS (symbol->type, CARD);
  int rank = POSSIBLE;

  if (!fray_uses_can_be_chosen (symbol))
    return IMPOSSIBLE;
  if (start > 0 && choice[start - 1] == '@')
    return named ? OFFERED : IMPOSSIBLE;
  if (follows_card (rules, choice, start))
    return symbol->kind == FRAY_SYMBOL_VALUE && is_of_cards (rules, symbol->type) ? OFFERED : IMPOSSIBLE;
  if (choice[end] == ':' || choice[end] == '.') {
    if (named)
      return OFFERED;
    return card || symbol->kind == FRAY_SYMBOL_ZONE ? LIKELY : IMPOSSIBLE;
  }
  for (guint i = 0; i < rules->records->len; i++) {
    const FrayRecord *record = rules->records->pdata[i];
    if (record->kind != FRAY_RECORD_QUESTION)
      continue;
    int offered = rank_as_option (rules, record->signature.result, symbol->type, FALSE);
    rank = MAX (rank, offered);
  }
  return rank;
}

gboolean
fray_uses_choice_means (const FrayRules *rules, const char *choice, guint start, guint end,
                        const char *definition)
{
  g_autofree char *word = g_strndup (choice + start, end - start);
  int own = IMPOSSIBLE, others = IMPOSSIBLE;
  guint meanings = 0, own_meanings = 0;

  if (strcmp (word, "pass") == 0 && !choice[end] && (start == 0 || choice[start - 1] == ':'))
    return FALSE;
  for (const FraySymbol *symbol = g_hash_table_lookup (rules->symbols, word); symbol; symbol = symbol->next) {
    int rank = rank_meaning (rules, symbol, choice, start, end);
    int *best = g_strcmp0 (symbol->path, definition) == 0 ? &own : &others;
    *best = MAX (*best, rank);
    meanings += fray_uses_can_be_chosen (symbol);
    own_meanings += best == &own && fray_uses_can_be_chosen (symbol);
  }
  if (own != IMPOSSIBLE)
    return own >= others;
  /* A word with one meaning has it wherever it stands. */
  return meanings == 1 && own_meanings == 1;
}
