/* Loads the built-in manual, follows its links and searches it. */
#include "app/help/fray-manual.h"

#include "base/fray-json.h"

#include <gio/gio.h>

#define SCHEME "manual:"

/* How well a block answers a search; the best first. */
typedef enum { IS_HEADING, IS_TERM, IN_HEADING, HAS_WORDS, HAS_PARTS, NO_MATCH } Match;

FrayValue *
fray_manual_load (void)
{
  g_autoptr (GBytes) bytes =
    g_resources_lookup_data ("/fray/help/manual.json", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  return fray_json_parse (bytes, "manual", NULL, NULL, NULL);
}

FrayValue *
fray_manual_block (FrayManualPlace place)
{
  return fray_value_at (fray_value_get (place.page, "blocks"), place.block);
}

FrayValue *
fray_manual_heading (FrayManualPlace place)
{
  while (place.block > 0 && !fray_value_get (fray_manual_block (place), "anchor"))
    place.block--;
  return fray_manual_block (place);
}

FrayManualPlace
fray_manual_follow (FrayValue *manual, const char *address)
{
  if (!g_str_has_prefix (address, SCHEME))
    return (FrayManualPlace){ NULL };
  g_auto (GStrv) parts = g_strsplit (address + strlen (SCHEME), "#", 2);
  FrayValue *page = parts[0] ? fray_value_find (manual, parts[0]) : NULL;

  FRAY_VALUE_EACH (block, fray_value_get (page, "blocks"))
    if (parts[1] && g_strcmp0 (fray_value_get_string (block, "anchor"), parts[1]) == 0)
      return (FrayManualPlace){ page, block_index };
  return (FrayManualPlace){ page };
}

static gboolean
in_word (char letter)
{
  return g_ascii_isalnum (letter) || letter == '_';
}

static gboolean
has_word (const char *text, const char *word)
{
  for (const char *at = text; (at = strstr (at, word)); at++)
    if ((at == text || !in_word (at[-1])) && !in_word (at[strlen (word)]))
      return TRUE;
  return FALSE;
}

static Match
match (FrayValue *block, const char *phrase, char **words)
{
  g_autofree char *text = g_utf8_casefold (fray_value_get_string (block, "text"), -1);
  gboolean whole = TRUE;

  for (; *words; words++) {
    if (!strstr (text, *words))
      return NO_MATCH;
    whole &= !**words || has_word (text, *words);
  }
  if (fray_value_get (block, "anchor"))
    return strcmp (text, phrase) == 0 ? IS_HEADING : IN_HEADING;
  /* A table's row begins with what it defines. */
  if (fray_value_get (block, "cells") && g_str_has_prefix (text, phrase) && !in_word (text[strlen (phrase)]))
    return IS_TERM;
  return whole ? HAS_WORDS : HAS_PARTS;
}

GArray *
fray_manual_search (FrayValue *manual, const char *words)
{
  g_autofree char *phrase = g_strstrip (g_utf8_casefold (words, -1));
  g_auto (GStrv) each = g_strsplit (phrase, " ", -1);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (FrayManualPlace));
  guint ends[NO_MATCH] = { 0 }; /* Of each kind of match, within `found`. */

  FRAY_VALUE_EACH (page, *phrase ? manual : NULL) {
    FRAY_VALUE_EACH (block, fray_value_get (page, "blocks")) {
      FrayManualPlace place = { page, block_index };
      Match kind = match (block, phrase, each);
      if (kind != NO_MATCH)
        g_array_insert_val (found, ends[kind], place);
      for (guint worse = kind; worse < NO_MATCH; worse++)
        ends[worse]++;
    }
  }
  return found;
}
