#include "assist/fray-ai-lines.h"

#include "schema/fray-lineage.h"
#include "schema/fray-place.h"
#include "syntax/fray-parse.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_NUMBERS 3

/* {health} stands for the pack's health, {effect} for each of its effects, and {n} for a number. A skill that
 * is not aimed has no target, so what reads one tests for it first. */
typedef struct {
  const char *formula, *title;
  double numbers[MOST_NUMBERS];
} Pattern;

/* clang-format off */
static const Pattern conditions[] = {
  { "", N_("Always") },
  /* xgettext:no-c-format */
  { "who.{health} < {n}% * who.max_{health}", N_("Own {health} below {n}%"), { 25, 50, 75 } },
  /* xgettext:no-c-format */
  { "who.{health} >= {n}% * who.max_{health}", N_("Own {health} at least {n}%"), { 50 } },
  /* xgettext:no-c-format */
  { "any(who.allies, it.{health} < {n}% * it.max_{health})", N_("An ally’s {health} below {n}%"), { 50, 100 } },
  /* xgettext:no-c-format */
  { "any(who.enemies, it.{health} < {n}% * it.max_{health})", N_("An enemy’s {health} below {n}%"), { 25 } },
  /* xgettext:no-c-format */
  { "target and target.{health} < {n}% * target.max_{health}", N_("Target’s {health} below {n}%"), { 50 } },
  { "round = {n}", N_("In round {n}"), { 1 } },
  { "round >= {n}", N_("From round {n}"), { 3 } },
  { "mod(round, {n}) = 0", N_("Every {n} rounds"), { 2, 3 } },
  { "count(who.allies) < {n}", N_("Fewer than {n} on its side"), { 2, 4 } },
  { "who.level >= {n}", N_("From level {n}"), { 10 } },
  { "has(who, {effect})", N_("Has {effect}") },
  { "not has(who, {effect})", N_("Lacks {effect}") },
  { "target and has(target, {effect})", N_("Target has {effect}") },
  { "target and not has(target, {effect})", N_("Target lacks {effect}") },
};

static const Pattern targets[] = {
  { "", N_("Random") },
  { "if(target, -target.{health}, 0)", N_("Weakest") },
  { "if(target, target.{health}, 0)", N_("Strongest") },
  { "if(target, 1 - target.{health} / max(target.max_{health}, 1), 0)", N_("Most hurt") },
  { "if(target = who, 1, 0)", N_("Itself") },
};
/* clang-format on */

/* Questions and skills. */

static gboolean
offers_skills (FrayValue *question)
{
  const char *type = fray_value_get_string (question, "options");
  return fray_row_value_id (question) && (g_strcmp0 (type, "skill") == 0 || g_strcmp0 (type, "thing") == 0);
}

FrayValue *
fray_ai_find_question (FrayValue *pack, FrayValue *strategy)
{
  FrayValue *questions = fray_value_get (pack, "questions"), *found = NULL;

  FRAY_VALUE_EACH (line, fray_value_get (strategy, "priorities")) {
    FrayValue *question = fray_value_find (questions, fray_value_get_string (line, "question"));
    if (offers_skills (question))
      return question;
  }
  FRAY_VALUE_EACH (question, questions) {
    if (offers_skills (question) && fray_value_get_bool (question, "using"))
      return question;
    if (offers_skills (question) && !found)
      found = question;
  }
  return found;
}

static FrayLineage
lineage_of_skill (FrayValue *pack, const char *id)
{
  FrayValue *skills = fray_value_get (pack, "skills");
  return fray_lineage_of (skills, fray_value_find (skills, id));
}

gboolean
fray_ai_picks_target (FrayValue *pack, FrayValue *question, const char *skill)
{
  if (fray_value_get (question, "targets"))
    return TRUE;
  if (!fray_value_get_bool (question, "using"))
    return FALSE;

  FrayLineage lineage = lineage_of_skill (pack, skill);
  return !skill || fray_value_bool (fray_lineage_get (&lineage, "aim"));
}

/* A passive skill has no steps. */
static void
add_if_usable (GPtrArray *ids, FrayValue *pack, const char *id)
{
  FrayLineage lineage = lineage_of_skill (pack, id);
  gboolean has_steps = FALSE;

  for (guint i = 0; i < lineage.length; i++)
    has_steps |= fray_value_get (lineage.rows[i], "steps") ||
                 fray_value_find (fray_value_get (lineage.rows[i], "rules"), "use");
  if (has_steps && !fray_value_bool (fray_lineage_get (&lineage, "person_only")) &&
      !g_ptr_array_find_with_equal_func (ids, id, g_str_equal, NULL))
    g_ptr_array_add (ids, (gpointer) id);
}

GPtrArray *
fray_ai_list_skills (FrayValue *pack, FrayValue *fighter)
{
  FrayValue *learns = fray_value_get (fighter, "learns");
  GPtrArray *ids = g_ptr_array_new ();

  FRAY_VALUE_EACH (id, fray_value_get (fighter, "skills"))
    add_if_usable (ids, pack, fray_value_string (id));
  for (guint i = 0; fray_value_key_at (learns, i); i++)
    add_if_usable (ids, pack, fray_value_key_at (learns, i));
  return ids;
}

/* The text of `if`. */

static FrayAst *
parse (const char *text)
{
  FrayParseError error = { NULL };
  FrayAst *ast = fray_parse (text, 0, strlen (text), &error);

  g_free (error.message);
  return ast;
}

static gboolean
is_operator (const FrayAst *ast, const char *name)
{
  return ast && ast->kind == FRAY_AST_BINARY && g_str_equal (ast->name, name);
}

void
fray_ai_split (FrayValue *pack, FrayValue *line, char **skill, char **condition)
{
  FrayValue *test = fray_value_get (line, "if");
  const char *text = fray_value_string (test);
  g_autoptr (GRegex) form = g_regex_new ("^option = (\\w+)(?: and (.+))?$", G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!text)
    text = test && !fray_value_bool (test) ? "no" : "";

  /* In `option = a and b or c`, the skill is no condition of the whole. */
  g_autoptr (FrayAst) ast = parse (text);
  g_autofree char *id = g_regex_match (form, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
  gboolean is_about_one =
    id && !is_operator (ast, "or") && fray_value_find (fray_value_get (pack, "skills"), id);

  *skill = is_about_one ? g_steal_pointer (&id) : NULL;
  *condition = is_about_one ? g_match_info_fetch (match, 2) : g_strdup (text);
  if (!*condition)
    *condition = g_strdup ("");
}

FrayValue *
fray_ai_join (const char *skill, const char *condition)
{
  if (!skill)
    return *condition ? fray_value_new_string (condition) : NULL;

  g_autofree char *plain = g_strconcat ("option = ", skill, *condition ? " and " : "", condition, NULL);
  g_autoptr (FrayAst) ast = parse (plain);

  if (!is_operator (ast, "or"))
    return fray_value_new_string (plain);

  g_autofree char *bracketed = g_strdup_printf ("option = %s and (%s)", skill, condition);
  return fray_value_new_string (bracketed);
}

/* Presets. */

static FrayValue *
find_health (FrayValue *pack)
{
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (fray_value_get_bool (stat, "health") && fray_row_value_id (stat) && !fray_value_get (stat, "per") &&
        g_str_equal (fray_stat_value_owner (stat), "fighter"))
      return stat;
  return NULL;
}

/* Names come last, since they are the user's text, and may hold braces. */
static char *
fill (const char *pattern, const char *health, const char *effect, double number)
{
  GString *text = g_string_new (pattern);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_replace (text, "{n}", fray_number_format (number, digits), 0);
  if (strstr (pattern, "{health}"))
    g_string_replace (text, "{health}", health, 0);
  else if (effect)
    g_string_replace (text, "{effect}", effect, 0);
  return g_string_free (text, FALSE);
}

static void
clear_preset (gpointer data)
{
  g_free (((FrayAiPreset *) data)->formula);
  g_free (((FrayAiPreset *) data)->title);
}

static void
add_preset (GArray *presets, const Pattern *pattern, FrayValue *health, FrayValue *effect, double number)
{
  FrayAiPreset preset = {
    fill (pattern->formula, fray_row_value_id (health), fray_row_value_id (effect), number),
    fill (_ (pattern->title), fray_value_name (health), fray_value_name (effect), number),
  };
  g_array_append_val (presets, preset);
}

static GArray *
list_presets (FrayValue *pack, const Pattern *patterns, guint count, gboolean has_target, double number)
{
  GArray *presets = g_array_new (FALSE, FALSE, sizeof (FrayAiPreset));
  FrayValue *health = find_health (pack);

  g_array_set_clear_func (presets, clear_preset);
  for (const Pattern *pattern = patterns; pattern < patterns + count; pattern++) {
    if ((!health && strstr (pattern->formula, "{health}")) ||
        (!has_target && strstr (pattern->formula, "target")))
      continue;
    if (strstr (pattern->formula, "{effect}")) {
      FRAY_VALUE_EACH (effect, fray_value_get (pack, "effects"))
        if (fray_row_value_id (effect) && !fray_value_get_bool (effect, "abstract"))
          add_preset (presets, pattern, health, effect, 0);
    } else if (!strstr (pattern->formula, "{n}")) {
      add_preset (presets, pattern, health, NULL, 0);
    } else if (!isnan (number)) {
      /* Every 0 rounds would divide by 0. */
      if (number > 0)
        add_preset (presets, pattern, health, NULL, number);
    } else {
      for (guint i = 0; i < MOST_NUMBERS && pattern->numbers[i] > 0; i++)
        add_preset (presets, pattern, health, NULL, pattern->numbers[i]);
    }
  }
  return presets;
}

GArray *
fray_ai_list_conditions (FrayValue *pack, gboolean has_target, double number)
{
  return list_presets (pack, conditions, G_N_ELEMENTS (conditions), has_target, number);
}

GArray *
fray_ai_list_targets (FrayValue *pack)
{
  return list_presets (pack, targets, G_N_ELEMENTS (targets), TRUE, NAN);
}

/* Takes @presets. */
static char *
find_title (GArray *presets, const char *formula)
{
  char *title = NULL;

  for (guint i = 0; i < presets->len && !title; i++)
    if (g_str_equal (g_array_index (presets, FrayAiPreset, i).formula, formula))
      title = g_strdup (g_array_index (presets, FrayAiPreset, i).title);
  g_array_unref (presets);
  return title;
}

char *
fray_ai_name_condition (FrayValue *pack, const char *formula)
{
  /* A number follows a space, which a digit in a name does not. */
  const char *digits = formula;

  while (*digits && !(digits[0] == ' ' && g_ascii_isdigit (digits[1])))
    digits++;
  return find_title (fray_ai_list_conditions (pack, TRUE, *digits ? g_ascii_strtod (digits, NULL) : NAN),
                     formula);
}

char *
fray_ai_name_target (FrayValue *pack, const char *formula)
{
  return find_title (fray_ai_list_targets (pack), formula);
}
