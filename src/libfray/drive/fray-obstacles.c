/* Why a strategy's line takes no option.
 *
 * Its `if` is read as a row of conditions joined by `and`. It is worked out again for each option, this time
 * with its values told, and the obstacle is the condition that stopped the option that came furthest. */
#include "drive/fray-reasons-private.h"
#include "inspect/fray-inspect.h"
#include "syntax/fray-parse.h"

#define MOST_VALUES 4 /* That are quoted. */

/* One option's way through the conditions. */
typedef struct {
  FrayObserver observer;
  const FrayNote *line;
  const FrayOffer *offer; /* NULL for passing. */
  const char *path;       /* Of the `if`. */
  const GPtrArray *conditions;
  guint reached;     /* The index of the last condition that was worked out; past the end if all held. */
  GPtrArray *values; /* What that one read, as "who.hp = 12". */
} Attempt;

static void
list_conditions (FrayAst *ast, GPtrArray *conditions)
{
  for (; ast->kind == FRAY_AST_BINARY && g_str_equal (ast->name, "and"); ast = ast->left)
    g_ptr_array_insert (conditions, 0, ast->right);
  g_ptr_array_insert (conditions, 0, ast);
}

static void
keep_value (Attempt *attempt, FrayBattle *battle, const FrayNote *note)
{
  const FrayNode *node = note->node;
  gboolean is_read = node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_FIELD ||
                     node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_LOCAL;

  if (!is_read || !FRAY_IS (node->type, NUMBER) || attempt->values->len == MOST_VALUES)
    return;

  g_autoptr (GString) text = g_string_new_len (node->site->source + node->start, node->end - node->start);
  g_string_append (text, " = ");
  for (guint i = 0; i < attempt->values->len; i++)
    if (g_str_has_prefix (attempt->values->pdata[i], text->str))
      return;
  fray_inspect_label (battle, text, node->type, note->value, NULL);
  g_ptr_array_add (attempt->values, g_strdup (text->str));
}

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  Attempt *attempt = (Attempt *) observer;

  if (note->kind != FRAY_NOTE_VALUE || !g_str_equal (note->node->site->path, attempt->path))
    return;
  while (attempt->reached + 1 < attempt->conditions->len &&
         ((const FrayAst *) attempt->conditions->pdata[attempt->reached])->end <= note->node->start) {
    attempt->reached++;
    g_ptr_array_set_size (attempt->values, 0);
  }
  keep_value (attempt, battle, note);
}

static guint
ignore_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  return 0;
}

static void
evaluate_unmuted (FrayBattle *battle, void *data)
{
  Attempt *attempt = data;

  battle->s.muted = -1U; /* fray_evaluate() adds one. */
  if (fray_ask_evaluate_line (battle, attempt->line->data, attempt->line->value, attempt->offer, FALSE) !=
      FRAY_NOT_APPLICABLE)
    attempt->reached = attempt->conditions->len;
}

/* A refused option may lack its target, so the line may fail for it, which does no harm. */
static void
make_attempt (FrayBattle *battle, Attempt *attempt)
{
  FrayObserver *observer = battle->observer;

  attempt->reached = 0;
  attempt->values = g_ptr_array_new_with_free_func (g_free);
  battle->observer = &attempt->observer;
  fray_try (battle, TRUE, evaluate_unmuted, attempt);
  battle->observer = observer;
}

static char *
describe (const Attempt *attempt, const FrayRecord *question, const char *source)
{
  const FrayBoundPriority *line = attempt->line->data;

  if (attempt->reached == attempt->conditions->len && line->pass)
    return g_strdup (_ ("passing is not allowed, or has no weight"));
  if (attempt->reached == attempt->conditions->len && line->is_weighted && question->weight_range > 0)
    return g_strdup (_ ("its weight is too far below the highest"));
  if (attempt->reached == attempt->conditions->len)
    return g_strdup (line->is_weighted ? _ ("its weight is not above 0") : _ ("no option is left"));

  const FrayAst *failed = attempt->conditions->pdata[attempt->reached];
  g_autofree char *condition = g_strndup (source + failed->start, failed->end - failed->start);
  if (attempt->values->len == 0)
    return g_strdup_printf (_ ("“%s” does not hold"), condition);

  g_ptr_array_add (attempt->values, NULL);
  g_autofree char *values = g_strjoinv (", ", (char **) attempt->values->pdata);
  return g_strdup_printf (_ ("“%s” does not hold, with %s"), condition, values);
}

char *
fray_find_obstacle (FrayBattle *battle, const FrayNote *note, const FrayReasons *reasons)
{
  const FrayBoundPriority *line = note->data;
  const FrayFunction *function = line->code->function;
  FrayValue *test = fray_value_get (function->value, "if");
  const char *source = fray_value_string (test);
  g_autofree char *path = g_strconcat (function->path, ".if", NULL);
  g_autoptr (GPtrArray) conditions = g_ptr_array_new ();
  FrayParseError unused = { NULL };

  if (fray_value_kind (test) == FRAY_VALUE_BOOL && !fray_value_bool (test))
    source = "no";

  g_autoptr (FrayAst) ast = source ? fray_parse (source, 0, strlen (source), &unused) : NULL;
  g_free (unused.message);
  if (ast)
    list_conditions (ast, conditions);

  Attempt best = { { on_note, ignore_text, TRUE }, note, NULL, path, conditions };
  const FrayReasonOption *furthest = NULL;
  if (line->pass)
    make_attempt (battle, &best);
  for (guint i = 0; !line->pass && i < battle->s.offers; i++) {
    const FrayReasonOption *option = &g_array_index (reasons->options, FrayReasonOption, i);
    FrayOffer offer = battle->offers[i];
    Attempt attempt = best;

    attempt.offer = &offer;
    make_attempt (battle, &attempt);
    /* Of two that come as far, one that may be picked tells more. */
    if (!furthest || attempt.reached > best.reached ||
        (attempt.reached == best.reached && furthest->refusal && !option->refusal)) {
      g_clear_pointer (&best.values, g_ptr_array_unref);
      best.values = g_steal_pointer (&attempt.values);
      best.reached = attempt.reached;
      furthest = option;
    }
    g_clear_pointer (&attempt.values, g_ptr_array_unref);
  }

  char *obstacle = NULL;
  if (furthest && furthest->refusal)
    obstacle = g_strdup_printf (_ ("%s is refused: %s"), furthest->name,
                                *furthest->refusal ? furthest->refusal : _ ("Not allowed now"));
  else
    obstacle = describe (&best, ((const FrayAsk *) battle->s.pc->data)->question, source);
  g_clear_pointer (&best.values, g_ptr_array_unref);
  return obstacle;
}
