/* A step's path passes through every step that holds it, so the loops are found from the places of the
 * current instruction and of the calls that led to it. */
#include "vm/fray-running-loops.h"

#include "schema/fray-path.h"
#include "syntax/fray-pattern.h"
#include "vm/fray-vm-private.h"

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

/* Appends the loops around @instruction, apart from those that are in @shown already. */
static void
append_loops_around (const FrayRules *rules, const FrayInstruction *instruction, GPtrArray *shown,
                     GString *text)
{
  if (!instruction || !instruction->node)
    return;

  g_autofree char *path = g_strdup (instruction->node->site->path);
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

void
fray_append_running_loops (const FrayBattle *battle, GString *text)
{
  const FrayRules *rules = battle->program->rules;
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();

  append_loops_around (rules, battle->s.pc, shown, text);
  for (guint i = battle->s.frames; i > 0; i--)
    append_loops_around (rules, battle->frames[i].call, shown, text);
}
