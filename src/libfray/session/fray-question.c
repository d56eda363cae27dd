/**
 * FrayQuestion:
 *
 * What a [class@Fray.Session] asks of a person. It never changes.
 */
#include "session/fray-event-stream.h"
#include "session/fray-session-parts-private.h"

#include <glib/gi18n.h>

/* The ways to pick several things grow too fast to list them all. */
#define MOST_COMBINATIONS 1000

struct _FrayQuestion {
  GObject parent_instance;
  FrayRun *run; /* Owns `asked`. */
  const FrayRunQuestion *asked;
  GListStore *options, *picks; /* Each is NULL until it is asked for. */
};

enum {
  PROP_ID = 1,
  PROP_PROMPT,
  PROP_FIGHTER,
  PROP_SIDE,
  PROP_OPTIONS,
  PROP_PICKS,
  PROP_MIN_PICKS,
  PROP_MAX_PICKS,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FrayQuestion, fray_question, G_TYPE_OBJECT)

FrayQuestion *
fray_question_new (FrayRun *run, const FrayRunQuestion *asked)
{
  FrayQuestion *question = g_object_new (FRAY_TYPE_QUESTION, NULL);

  question->run = fray_run_ref (run);
  question->asked = asked;
  return question;
}

static void
add_option (GListStore *store, const char *id, const char *label, const char *description)
{
  g_autoptr (FrayOption) option = fray_option_new (id, label, description);
  g_list_store_append (store, option);
}

static void
add_picks (GListStore *store, const FrayRunQuestion *asked)
{
  for (guint i = 0; i < asked->options->len; i++) {
    const FrayRunOption *pick = &g_array_index (asked->options, FrayRunOption, i);
    if (!pick->refusal)
      add_option (store, pick->id, pick->label, pick->description);
  }
}

/* The legal picks, as an array for each subject. An answer has at most one pick from each. */
static GPtrArray *
group_by_subject (const FrayRunQuestion *asked)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  const char *subject = NULL;

  for (guint i = 0; i < asked->options->len; i++) {
    FrayRunOption *pick = &g_array_index (asked->options, FrayRunOption, i);
    if (pick->refusal)
      continue;
    if (g_strcmp0 (pick->subject, subject) != 0)
      g_ptr_array_add (groups, g_ptr_array_new ());
    subject = pick->subject;
    g_ptr_array_add (groups->pdata[groups->len - 1], pick);
  }
  return groups;
}

/* A search for the answers that join several picks. */
typedef struct {
  GPtrArray *groups;
  gboolean ordered;
  gboolean *is_used; /* For each group. */
  GPtrArray *picked;
  GListStore *found;
  guint room; /* For more answers. */
} Search;

static void
add_combination (Search *search)
{
  g_autoptr (GString) id = g_string_new (NULL);
  g_autoptr (GString) label = g_string_new (NULL);

  for (guint i = 0; i < search->picked->len; i++) {
    const FrayRunOption *pick = search->picked->pdata[i];
    if (i > 0) {
      g_string_append (id, "+");
      g_string_append (label, ", ");
    }
    g_string_append (id, pick->id);
    g_string_append (label, pick->label);
  }
  add_option (search->found, id->str, label->str, NULL);
  search->room--;
}

/* Adds each answer that has @needed more picks, taken from the group at @first and those after it. */
static void
search_from (Search *search, guint first, guint needed)
{
  if (needed == 0) {
    add_combination (search);
    return;
  }
  /* Where order does not count, picks go forward, so each must leave enough groups for the rest. */
  guint end = search->ordered ? search->groups->len : search->groups->len - needed + 1;

  for (guint index = first; index < end; index++) {
    const GPtrArray *group = search->groups->pdata[index];
    if (search->is_used[index])
      continue;
    search->is_used[index] = TRUE;
    for (guint i = 0; i < group->len && search->room > 0; i++) {
      g_ptr_array_add (search->picked, group->pdata[i]);
      search_from (search, search->ordered ? 0 : index + 1, needed - 1);
      g_ptr_array_remove_index (search->picked, search->picked->len - 1);
    }
    search->is_used[index] = FALSE;
  }
}

static void
add_combinations (GListStore *store, const FrayRunQuestion *asked)
{
  g_autoptr (GPtrArray) groups = group_by_subject (asked);
  g_autoptr (GPtrArray) picked = g_ptr_array_new ();
  g_autofree gboolean *is_used = g_new0 (gboolean, groups->len);
  Search search = { groups, asked->ordered, is_used, picked, store, MOST_COMBINATIONS };

  for (guint size = MAX (asked->min, 2); size <= MIN (asked->max, groups->len); size++)
    search_from (&search, 0, size);
}

/**
 * fray_question_get_options:
 * @question: a question
 *
 * Gets the legal answers.
 *
 * Returns: (transfer none): a list of [class@Fray.Option]
 */
GListModel *
fray_question_get_options (FrayQuestion *question)
{
  g_return_val_if_fail (FRAY_IS_QUESTION (question), NULL);

  if (!question->options) {
    question->options = g_list_store_new (FRAY_TYPE_OPTION);
    if (question->asked->min <= 1)
      add_picks (question->options, question->asked);
    add_combinations (question->options, question->asked);
    if (question->asked->optional)
      add_option (question->options, "pass", fray_run_question_name_pass (question->asked), NULL);
  }
  return G_LIST_MODEL (question->options);
}

static FrayValue *
describe_answer (const char *id, const char *label)
{
  FrayValue *option = fray_value_new_map ();

  fray_value_add_string (option, "id", id);
  fray_value_add_string (option, "label", label);
  return option;
}

/* A new list of the picks that are @refused, or of the others. */
static FrayValue *
describe_picks (const FrayRunQuestion *asked, gboolean refused)
{
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; i < asked->options->len; i++) {
    const FrayRunOption *pick = &g_array_index (asked->options, FrayRunOption, i);
    if ((pick->refusal != NULL) != refused)
      continue;
    FrayValue *option = fray_value_append (list, describe_answer (pick->id, pick->label));
    fray_value_add_string (option, "kind", pick->kind);
    fray_value_add_string (option, "subject", pick->target ? pick->subject : NULL);
    fray_value_add_string (option, "target", pick->target);
    fray_value_add_string (option, "description", pick->description);
    fray_value_add_string (option, "badge", pick->badge);
    if (pick->count >= 0)
      fray_value_add_number (option, "count", pick->count);
    if (refused && *pick->refusal)
      fray_value_add_string (option, "reason", pick->refusal);
  }
  return list;
}

static FrayValue *
describe_options (const FrayRunQuestion *asked)
{
  FrayValue *options = asked->min <= 1 ? describe_picks (asked, FALSE) : fray_value_new_list ();
  g_autoptr (GListStore) joined = g_list_store_new (FRAY_TYPE_OPTION);

  add_combinations (joined, asked);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (joined)); i++) {
    g_autoptr (FrayOption) option = g_list_model_get_item (G_LIST_MODEL (joined), i);
    fray_value_append (options,
                       describe_answer (fray_option_get_id (option), fray_option_get_label (option)));
  }
  if (asked->optional)
    fray_value_append (options, describe_answer ("pass", fray_run_question_name_pass (asked)));
  return options;
}

FrayValue *
fray_question_describe (const FrayRunQuestion *asked)
{
  FrayValue *event = fray_event_new ("question");

  fray_value_add_string (event, "id", asked->id);
  fray_value_add_string (event, "prompt", asked->prompt);
  fray_value_add_string (event, "fighter", asked->who);
  fray_value_add_string (event, "side", asked->side);
  fray_value_add (event, "options", describe_options (asked));
  if (asked->max > 1) {
    fray_value_add (event, "picks", describe_picks (asked, FALSE));
    fray_value_add_number (event, "min_picks", MAX (asked->min, 1));
    fray_value_add_number (event, "max_picks", asked->max);
  }
  fray_value_add_unless_empty (event, "refused", describe_picks (asked, TRUE));
  return event;
}

static GListModel *
get_picks (FrayQuestion *question)
{
  if (!question->picks) {
    question->picks = g_list_store_new (FRAY_TYPE_OPTION);
    add_picks (question->picks, question->asked);
  }
  return G_LIST_MODEL (question->picks);
}

/**
 * fray_question_get_prompt:
 * @question: a question
 *
 * Gets what to show the person, in the user's language.
 *
 * Returns: the prompt, which is empty if the pack gives none
 */
const char *
fray_question_get_prompt (FrayQuestion *question)
{
  g_return_val_if_fail (FRAY_IS_QUESTION (question), NULL);

  return question->asked->prompt;
}

static void
fray_question_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayQuestion *question = FRAY_QUESTION (object);

  switch (id) {
  case PROP_ID:
    g_value_set_string (value, question->asked->id);
    break;
  case PROP_PROMPT:
    g_value_set_string (value, question->asked->prompt);
    break;
  case PROP_FIGHTER:
    g_value_set_string (value, question->asked->who);
    break;
  case PROP_SIDE:
    g_value_set_string (value, question->asked->side);
    break;
  case PROP_OPTIONS:
    g_value_set_object (value, fray_question_get_options (question));
    break;
  case PROP_PICKS:
    g_value_set_object (value, get_picks (question));
    break;
  case PROP_MIN_PICKS:
    g_value_set_uint (value, MAX (question->asked->min, 1));
    break;
  case PROP_MAX_PICKS:
    g_value_set_uint (value, question->asked->max);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
}

static void
fray_question_finalize (GObject *object)
{
  FrayQuestion *question = FRAY_QUESTION (object);

  g_clear_pointer (&question->run, fray_run_unref);
  g_clear_object (&question->options);
  g_clear_object (&question->picks);
  G_OBJECT_CLASS (fray_question_parent_class)->finalize (object);
}

static void
fray_question_class_init (FrayQuestionClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = fray_question_get_property;
  object_class->finalize = fray_question_finalize;

  /**
   * FrayQuestion:id:
   *
   * The id of the question's row in the pack.
   */
  properties[PROP_ID] = g_param_spec_string ("id", NULL, NULL, NULL, flags);

  /**
   * FrayQuestion:prompt:
   *
   * What to show the person, in the user's language.
   */
  properties[PROP_PROMPT] = g_param_spec_string ("prompt", NULL, NULL, NULL, flags);

  /**
   * FrayQuestion:fighter:
   *
   * The [property@Fray.Combatant:id] of the one who is asked.
   */
  properties[PROP_FIGHTER] = g_param_spec_string ("fighter", NULL, NULL, NULL, flags);

  /**
   * FrayQuestion:side:
   *
   * The id of that fighter's side.
   */
  properties[PROP_SIDE] = g_param_spec_string ("side", NULL, NULL, NULL, flags);

  /**
   * FrayQuestion:options:
   *
   * The legal answers, as a list of [class@Fray.Option]. Each is whole, and there is at least one.
   *
   * Single picks come first, then answers that join several with `+`, and last `pass`, where it is allowed.
   * Only the first 1,000 joined answers are listed. Any other can be made from
   * [property@Fray.Question:picks].
   */
  properties[PROP_OPTIONS] = g_param_spec_object ("options", NULL, NULL, G_TYPE_LIST_MODEL, flags);

  /**
   * FrayQuestion:picks:
   *
   * The parts that an answer is made of, as a list of [class@Fray.Option].
   *
   * An answer joins the ids of some with `+`. No two of them may differ only in their target.
   */
  properties[PROP_PICKS] = g_param_spec_object ("picks", NULL, NULL, G_TYPE_LIST_MODEL, flags);

  /**
   * FrayQuestion:min-picks:
   *
   * The fewest picks in an answer other than `pass`.
   */
  properties[PROP_MIN_PICKS] = g_param_spec_uint ("min-picks", NULL, NULL, 0, G_MAXUINT, 0, flags);

  /**
   * FrayQuestion:max-picks:
   *
   * The most picks in an answer.
   */
  properties[PROP_MAX_PICKS] = g_param_spec_uint ("max-picks", NULL, NULL, 0, G_MAXUINT, 0, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_question_init (FrayQuestion *question)
{
}
