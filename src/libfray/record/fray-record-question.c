/* Records each question, with its options as a person is shown them, and its answer. */
#include "record/fray-recorder-private.h"

#include "base/fray-language.h"

static const char *
keep (FrayRecorder *recorder, const char *text)
{
  return text ? g_string_chunk_insert_const (recorder->run->strings, text) : NULL;
}

static const char *
keep_id (FrayRecorder *recorder, FrayBattle *battle, FrayCell object)
{
  g_autofree char *id = fray_inspect_id (battle, object);
  return keep (recorder, id);
}

static const char *
keep_text (FrayRecorder *recorder, guint number)
{
  return keep (recorder, fray_value_text (fray_recorder_text (recorder, number), NULL));
}

static void
describe_thing (FrayRecorder *recorder, FrayBattle *battle, FrayCell thing, FrayRunOption *option)
{
  static const char *const kinds[] = { "skill", "item", "card", "effect", "terrain" };
  const FrayBoundRow *row = fray_row_of (battle, thing);

  option->kind = kinds[row->base - FRAY_BASE_SKILL];
  /* The texts are for the one asked, so they read only what its side sees. */
  battle->s.viewer = fray_side_of (battle, battle->s.asked);
  option->badge =
    keep_text (recorder, fray_inspect_text (battle, battle->program->badges[row->index], thing));
  option->description =
    keep_text (recorder, fray_inspect_text (battle, battle->program->descriptions[row->index], thing));
  battle->s.viewer = FRAY_NONE;
  if (row->base == FRAY_BASE_ITEM && FRAY_AT (battle, thing)[FRAY_THING_ZONE].bits)
    option->count = (int) MIN (FRAY_AT (battle, thing)[FRAY_THING_COUNT].number, G_MAXINT);
}

/* Empty where there is no reason, or where it would give away a secret. */
static const char *
describe_refusal (FrayRecorder *recorder, const FrayBattle *battle, guint text)
{
  if (!text ||
      fray_secret_keeper_hides_text (recorder->secrets, text, fray_side_index (battle, battle->s.asked)))
    return "";
  return keep_text (recorder, text);
}

static FrayRunOption
describe_option (FrayRecorder *recorder, FrayBattle *battle, FrayType type, const GPtrArray *subjects,
                 guint index)
{
  const FrayOffer *offer = &battle->offers[index];
  g_autofree char *id = fray_offer_id (battle, subjects, index);
  g_autofree char *kind = fray_type_name (battle->program->rules, type);
  FrayRunOption option = { keep (recorder, id), keep (recorder, subjects->pdata[index]),
                           keep_id (recorder, battle, offer->target),
                           FRAY_IS (type, CHOICE) ? "choice" : keep (recorder, kind), .count = -1 };

  if (offer->refusal)
    option.refusal = describe_refusal (recorder, battle, offer->refusal - 1);
  if (fray_offer_is_blind (battle, offer)) {
    option.kind = "card";
    option.label = _ ("Hidden card");
    return option;
  }
  fray_inspect_label (battle, g_string_truncate (recorder->scratch, 0), type, offer->value,
                      fray_readers_language);
  if (FRAY_IS (type, FLAG))
    option.label = offer->value.bits ? _ ("Yes") : _ ("No");
  else
    option.label = keep (recorder, recorder->scratch->str);
  if (FRAY_IS_THING (type) && offer->value.bits)
    describe_thing (recorder, battle, offer->value, &option);
  else if (FRAY_IS (type, TEMPLATE))
    option.description =
      keep (recorder,
            fray_value_text (fray_value_get (fray_inspect_row (battle, offer->value), "description"), NULL));
  return option;
}

void
fray_record_question (FrayRecorder *recorder, FrayBattle *battle)
{
  const FrayMachine *s = &battle->s;
  const FrayAsk *ask = s->pc->data;
  FrayCell side = fray_side_of (battle, s->asked);
  guint side_index = fray_side_index (battle, s->asked);
  g_autoptr (GPtrArray) subjects = fray_offer_subjects (battle);
  const char *pass_label = fray_value_text (fray_value_get (ask->question->value, "pass_label"), NULL);
  FrayRunQuestion *question = g_new0 (FrayRunQuestion, 1);

  *question = (FrayRunQuestion){
    .id = keep (recorder, ask->question->id),
    .prompt = s->reason ? keep_text (recorder, s->reason) : "",
    .pass_label = pass_label && *pass_label ? keep (recorder, pass_label) : NULL,
    .who = keep_id (recorder, battle, s->asked),
    .side = keep_id (recorder, battle, side),
    .for_person = ((recorder->people >> side_index) & 1) != 0,
    .min = s->fewest,
    .max = s->most,
    .optional = s->optional,
    .ordered = ask->ordered,
    .options = g_array_sized_new (FALSE, FALSE, sizeof (FrayRunOption), s->offers),
    .seq = recorder->seq,
  };
  for (guint i = 0; i < s->offers; i++) {
    FrayRunOption option = describe_option (recorder, battle, ask->question->signature.result, subjects, i);
    g_array_append_val (question->options, option);
  }
  g_ptr_array_add (recorder->run->questions, question);
  fray_trace_question (recorder, battle, FRAY_MOMENT_QUESTION, question->prompt);
}

const char *
fray_run_question_name_pass (const FrayRunQuestion *question)
{
  return question->pass_label ? question->pass_label : _ ("Pass");
}

void
fray_record_answer (FrayRecorder *recorder, FrayBattle *battle)
{
  FrayRunQuestion *question = recorder->run->questions->pdata[recorder->run->questions->len - 1];
  g_autofree char *choice = fray_picked_choice (battle);
  g_autoptr (GString) label = g_string_new (NULL);

  question->answer = keep (recorder, choice);
  for (guint pick = 1; pick <= battle->s.picks; pick++) {
    guint i = 0;
    while (battle->offers[i].pick != pick)
      i++;
    g_string_append_printf (label, "%s%s", label->len > 0 ? ", " : "",
                            g_array_index (question->options, FrayRunOption, i).label);
    if (battle->offers[i].target.bits)
      fray_inspect_label (battle, g_string_append (label, " → "), FRAY_T (FIGHTER), battle->offers[i].target,
                          NULL);
  }
  if (battle->s.picks == 0)
    g_string_assign (label, question->pass_label ? question->pass_label : _ ("pass"));
  fray_trace_question (recorder, battle, FRAY_MOMENT_ANSWER, label->str);
}
