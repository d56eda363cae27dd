/* A node's path passes through every step that holds it, so the loops are found by shortening that path. */
#include "check/fray-loop-names.h"

#include "schema/fray-path.h"
#include "syntax/fray-pattern.h"

#include <glib/gi18n.h>

#define LOOPS_SHOWN 6

static void
append_formula (GString *text, FrayValue *formula)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_kind (formula) == FRAY_VALUE_BOOL)
    g_string_append (text, fray_value_bool (formula) ? "yes" : "no");
  else if (fray_value_string (formula))
    g_string_append (text, fray_value_string (formula));
  else
    g_string_append (text, fray_number_format (fray_value_number (formula, 0), buffer));
}

/* The loop's first line, without its colon. */
static char *
describe_loop (FrayValue *step)
{
  GString *text = g_string_new (NULL);
  const FrayPart *part = fray_pattern_of (fray_schema_verb (fray_value_get_string (step, "do")));

  for (; part[1].kind != FRAY_PART_END; part++) {
    if (text->len > 0)
      g_string_append_c (text, ' ');
    if (part->kind == FRAY_PART_WORD)
      g_string_append (text, part->words[0]);
    else
      append_formula (text, fray_value_get (step, part->field->key));
  }
  return g_string_free (text, FALSE);
}

void
fray_append_loops_around (const FrayRules *rules, const FrayNode *node, GPtrArray *shown, GString *text)
{
  g_autofree char *path = g_strdup (node->site->path);

  for (char *dot = NULL; shown->len < LOOPS_SHOWN && (dot = strrchr (path, '.')); *dot = '\0') {
    FrayValue *step = fray_path_get (rules->pack, path);
    gboolean is_loop =
      fray_word_index ("each while repeat-times", fray_value_get_string (step, "do"), -1) >= 0;
    if (!is_loop || g_ptr_array_find (shown, step, NULL))
      continue;
    g_autofree char *loop = describe_loop (step);
    g_string_append_printf (text, _ ("\n  in the loop “%s”, at %s"), loop, path);
    g_ptr_array_add (shown, step);
  }
}
