/* Keeps the proposals that match what has been typed, and puts the best first. */
#include "assist/fray-assist-private.h"

typedef enum {
  MATCH_WHOLE,
  MATCH_MEANT,       /* A near miss, with the cursor inside the word. */
  MATCH_START,       /* "dam" for damage */
  MATCH_FIELD_START, /* "hp" for user.hp */
  MATCH_INSIDE,      /* "scale" for damage_scale */
  MATCH_NEAR,        /* "dmaage" for damage */
  MATCH_NONE,
} Match;

typedef struct {
  FrayProposal proposal;
  Match match;
  gboolean is_second_best;
  guint order;
} Ranked;

static void
free_proposal (gpointer data)
{
  FrayProposal *proposal = data;

  g_free (proposal->text);
  g_free (proposal->insert);
  g_free (proposal->usage);
  g_free (proposal->help);
  g_free (proposal);
}

void
fray_proposals_init (FrayProposals *proposals, const char *text, FraySpan word, guint at)
{
  *proposals = (FrayProposals){
    .prefix = g_utf8_strdown (text + word.start, at - word.start),
    .word = g_utf8_strdown (text + word.start, word.end - word.start),
    .follower = text[word.end],
    .found = g_ptr_array_new_with_free_func (free_proposal),
    .seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

static Match
match (const FrayProposals *proposals, const char *text)
{
  g_autofree char *lower = g_utf8_strdown (text, -1);
  const char *dot = strchr (lower, '.'), *prefix = proposals->prefix;
  FraySuggestion suggestion = { .wrong = proposals->word };

  if (g_str_equal (lower, proposals->word))
    return MATCH_WHOLE;
  fray_suggestion_offer (&suggestion, lower);
  /* With the cursor inside a misspelt word, the near misses are what is wanted. */
  if (suggestion.best && !g_str_equal (prefix, proposals->word))
    return MATCH_MEANT;
  if (g_str_has_prefix (lower, prefix))
    return MATCH_START;
  if (dot && g_str_has_prefix (dot + 1, prefix))
    return MATCH_FIELD_START;
  /* One letter is inside too many names to mean anything, unless it is a word, as in Chinese. */
  if (!dot && strlen (prefix) > 1 && strstr (lower, prefix))
    return MATCH_INSIDE;
  return suggestion.best ? MATCH_NEAR : MATCH_NONE;
}

void
fray_propose (FrayProposals *proposals, FrayProposalKind kind, const char *text, const char *suffix,
              char *usage, const char *help)
{
  Ranked ranked = {
    { kind, .usage = usage }, match (proposals, text), proposals->is_second_best, proposals->found->len
  };

  if (ranked.match == MATCH_NONE || !g_hash_table_add (proposals->seen, g_strconcat (text, suffix, NULL))) {
    g_free (usage);
    return;
  }
  ranked.proposal.text = g_strdup (text);
  ranked.proposal.insert = g_strconcat (text, *suffix == proposals->follower ? "" : suffix, NULL);
  ranked.proposal.help = g_strdup (help);
  g_ptr_array_add (proposals->found, g_memdup2 (&ranked, sizeof ranked));
}

void
fray_propose_symbol (FrayProposals *proposals, const FrayRules *rules, FrayProposalKind kind,
                     const FraySymbol *symbol, const char *suffix)
{
  g_autofree char *text = g_strconcat (kind == FRAY_PROPOSAL_TAG ? "#" : "", symbol->name, NULL);

  if (match (proposals, text) != MATCH_NONE)
    fray_propose (proposals, kind, text, suffix, fray_symbol_usage (rules, symbol),
                  fray_symbol_help (rules, symbol));
}

static int
compare_proposals (gconstpointer a, gconstpointer b)
{
  const Ranked *left = *(Ranked *const *) a, *right = *(Ranked *const *) b;

  if (left->match != right->match)
    return (int) left->match - (int) right->match;
  if (left->is_second_best != right->is_second_best)
    return left->is_second_best - right->is_second_best;
  if (left->proposal.kind != right->proposal.kind)
    return (int) left->proposal.kind - (int) right->proposal.kind;
  return (int) left->order - (int) right->order;
}

static Match
match_at (const GPtrArray *found, guint index)
{
  return ((const Ranked *) found->pdata[index])->match;
}

GPtrArray *
fray_proposals_finish (FrayProposals *proposals)
{
  g_free (proposals->prefix);
  g_free (proposals->word);
  g_hash_table_unref (proposals->seen);

  GPtrArray *found = proposals->found;
  g_ptr_array_sort (found, compare_proposals);
  /* Near misses are only for a word that is the start or a part of nothing. */
  while (found->len > 0 && match_at (found, found->len - 1) == MATCH_NEAR &&
         match_at (found, 0) != MATCH_NEAR)
    g_ptr_array_remove_index (found, found->len - 1);
  return found;
}

static int
compare_symbols (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(FraySymbol *const *) a)->name, (*(FraySymbol *const *) b)->name);
}

GPtrArray *
fray_list_symbols (const FrayRules *rules, guint kinds)
{
  GPtrArray *symbols = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer first = NULL;

  for (g_hash_table_iter_init (&iter, rules->symbols); g_hash_table_iter_next (&iter, NULL, &first);)
    for (FraySymbol *symbol = first; symbol; symbol = symbol->next)
      if ((kinds & (1U << symbol->kind)) && fray_id_is_valid (symbol->name))
        g_ptr_array_add (symbols, symbol);
  g_ptr_array_sort (symbols, compare_symbols);
  return symbols;
}
