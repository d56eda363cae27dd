#include "syntax/fray-pattern.h"

#include <string.h>

static FrayPart
read_part (const FrayShape *verb, const char *text)
{
  if (g_str_equal (text, "["))
    return (FrayPart){ FRAY_PART_CLAUSE_BEGIN };
  if (g_str_equal (text, "]"))
    return (FrayPart){ FRAY_PART_CLAUSE_END };
  if (g_str_equal (text, "()"))
    return (FrayPart){ FRAY_PART_ARGUMENTS };
  if (text[0] != '{')
    return (FrayPart){ FRAY_PART_WORD, .words = (const char *const *) g_strsplit (text, "|", -1) };

  gboolean is_flag = text[1] == '+';
  const char *name = text + (is_flag ? 2 : 1);
  g_autofree char *key = g_strndup (name, strlen (name) - 1);
  const FrayField *field = fray_shape_field (verb, key);
  g_assert (field != NULL);
  return (FrayPart){ is_flag ? FRAY_PART_FLAG : FRAY_PART_VALUE, .field = field };
}

static FrayPart *
read_pattern (const FrayShape *verb)
{
  g_autoptr (GRegex) one_part = g_regex_new ("\\{\\+?\\w+\\}|[\\w|]+|\\(\\)|\\S", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *parts = g_array_new (TRUE, TRUE, sizeof (FrayPart));

  for (g_regex_match (one_part, verb->pattern, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *text = g_match_info_fetch (match, 0);
    FrayPart part = read_part (verb, text);
    g_array_append_val (parts, part);
  }
  return (FrayPart *) g_array_free (parts, FALSE);
}

static gpointer
read_all_patterns (gpointer unused)
{
  GPtrArray *patterns = g_ptr_array_new ();

  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    g_ptr_array_add (patterns, read_pattern (verb));
  return patterns;
}

const FrayPart *
fray_pattern_of (const FrayShape *verb)
{
  static GOnce once = G_ONCE_INIT;
  GPtrArray *patterns = g_once (&once, read_all_patterns, NULL);

  return patterns->pdata[verb - fray_schema_verbs ()];
}

const FrayPart *
fray_pattern_skip_clause (const FrayPart *clause)
{
  while (clause->kind != FRAY_PART_CLAUSE_END)
    clause++;
  return clause + 1;
}

const char *
fray_pattern_body_key (const FrayShape *verb)
{
  for (const FrayField *field = verb->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_STEPS)
      return field->key;
  return NULL;
}
