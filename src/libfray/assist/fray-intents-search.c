/* Searches the list of steps. The entries that match the most words of the query are kept, and those that
 * match them best come first. */
#include "assist/fray-assist.h"

#include <string.h>

typedef enum { MATCH_NONE, MATCH_PART, MATCH_WORD } Match;

typedef struct {
  FrayIntent *intent;
  guint terms, score;
} Hit;

/* The words of @text, in lower case. A run of Chinese characters is one. */
static GStrv
split_words (const char *text)
{
  return g_str_tokenize_and_fold (text, NULL, NULL);
}

static Match
match_word (const char *word, const char *term)
{
  static const char *const endings[] = { "s", "es", "d", "ed", "ing", NULL };

  if (g_str_equal (word, term))
    return MATCH_WORD;
  /* Chinese has no spaces, so either may be several words. */
  if (!g_str_is_ascii (word) && !g_str_is_ascii (term))
    return strstr (word, term) || strstr (term, word) ? MATCH_PART : MATCH_NONE;
  /* "summ" and "summons" both find "summon". */
  gboolean is_inflected = g_str_has_prefix (term, word) && g_strv_contains (endings, term + strlen (word));
  return g_str_has_prefix (word, term) || is_inflected ? MATCH_PART : MATCH_NONE;
}

static Match
match_text (const char *text, const char *term)
{
  g_auto (GStrv) words = split_words (text);
  Match best = MATCH_NONE;

  for (char **word = words; *word; word++)
    best = MAX (best, match_word (*word, term));
  return best;
}

static Hit
score_intent (FrayIntent *intent, GStrv terms)
{
  Hit hit = { intent };

  for (char **term = terms; *term; term++) {
    guint score = 4 * match_text (intent->title, *term) + 3 * match_text (intent->words, *term) +
                  match_text (intent->sentence, *term);
    hit.terms += score > 0;
    hit.score += score;
  }
  return hit;
}

static int
compare_hits (gconstpointer a, gconstpointer b)
{
  const Hit *left = a, *right = b;

  if (left->terms != right->terms)
    return (int) right->terms - (int) left->terms;
  if (left->score != right->score)
    return (int) right->score - (int) left->score;
  /* A pack's own rule knows its game better than a verb does. */
  return left->terms > 0 ? right->intent->is_rule - left->intent->is_rule : 0;
}

GPtrArray *
fray_intents_search (const GPtrArray *intents, const char *query)
{
  g_auto (GStrv) terms = split_words (query);
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (Hit));
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < intents->len; i++) {
    Hit hit = score_intent (intents->pdata[i], terms);
    if (hit.terms > 0 || !terms[0])
      g_array_append_val (hits, hit);
  }
  /* The sort is stable. */
  g_array_sort (hits, compare_hits);
  for (guint i = 0; i < hits->len && g_array_index (hits, Hit, i).terms == g_array_index (hits, Hit, 0).terms;
       i++)
    g_ptr_array_add (found, g_array_index (hits, Hit, i).intent);
  return found;
}
