#include "drive/fray-reasons-private.h"

#include "inspect/fray-inspect.h"

#define OPTION(reasons, index) (&g_array_index ((reasons)->options, FrayReasonOption, index))
#define LINE(reasons, index) (&g_array_index ((reasons)->lines, FrayReasonLine, index))

struct FrayReasoner {
  FrayObserver observer;
  FrayBattle *battle;
  FrayBeforeOptions *before_options;
  void *data;
  GPtrArray *texts;     /* Of FrayValue, by number, less 1: those made since the latest question began. */
  FrayReasons *reasons; /* While it explains. */
};

static void
clear_option (gpointer data)
{
  FrayReasonOption *option = data;

  g_free (option->name);
  g_free (option->target);
  g_free (option->refusal);
}

static void
clear_line (gpointer data)
{
  g_free (((FrayReasonLine *) data)->values);
  g_free (((FrayReasonLine *) data)->obstacle);
}

static void
clear_trial (gpointer data)
{
  g_free (((FrayReasonTrial *) data)->label);
}

static GArray *
array_new (guint size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, size);

  g_array_set_clear_func (array, clear);
  return array;
}

void
fray_reasons_free (FrayReasons *reasons)
{
  g_array_unref (reasons->options);
  g_array_unref (reasons->lines);
  g_array_unref (reasons->trials);
  g_free (reasons->choice);
  fray_rules_unref (reasons->rules);
  g_free (reasons);
}

char *
fray_reasons_label (const FrayReasons *reasons, guint option)
{
  if (option == reasons->options->len)
    return g_strdup (_ ("Pass"));
  return g_strjoin (" → ", OPTION (reasons, option)->name, OPTION (reasons, option)->target, NULL);
}

/* Listening. */

static char *
label_cell (const FrayBattle *battle, FrayType type, FrayCell cell)
{
  GString *text = g_string_new (NULL);

  fray_inspect_label (battle, text, type, cell, NULL);
  return g_string_free (text, FALSE);
}

static void
add_option (FrayReasoner *self, const FrayOffer *offer)
{
  const FrayBattle *battle = self->battle;
  FrayType type = ((const FrayAsk *) battle->s.pc->data)->question->signature.result;
  FrayReasonOption option = { NULL };

  if (fray_offer_is_blind (battle, offer))
    option.name = g_strdup (_ ("Hidden card"));
  else
    option.name = label_cell (battle, type, offer->value);
  if (offer->target.bits)
    option.target = label_cell (battle, FRAY_T (FIGHTER), offer->target);
  if (offer->refusal) {
    guint number = offer->refusal - 1;
    const char *text = number > 0 && number <= self->texts->len
                         ? fray_value_text (self->texts->pdata[number - 1], NULL)
                         : NULL;
    option.refusal = g_strdup (text ? text : "");
  }
  g_array_append_val (self->reasons->options, option);
}

static void
add_line (FrayReasoner *self, FrayBattle *battle, const FrayNote *note)
{
  const FrayBoundPriority *bound = note->data;
  const FrayFunction *function = bound->code->function;
  guint count = battle->s.offers;
  FrayReasonLine line = { bound->strategy->id,    function->path,
                          .row = function->value, .is_weighted = bound->is_weighted,
                          .passes = bound->pass,  .values = g_new (double, count + 1) };
  gboolean takes_any = FALSE;

  while (g_array_index (bound->strategy->priorities, FrayPriority, line.index).function != function)
    line.index++;
  for (guint i = 0; i <= count; i++) {
    const FrayOffer *offer = battle->offers + i;
    double value = note->amount;
    if (i < count)
      value = bound->pass || offer->refusal || offer->taken ? FRAY_NOT_APPLICABLE : offer->score;
    line.values[i] = value == FRAY_NOT_APPLICABLE ? NAN : value;
    takes_any |= value != FRAY_NOT_APPLICABLE;
  }
  if (!takes_any)
    line.obstacle = fray_find_obstacle (battle, note, self->reasons);
  g_array_append_val (self->reasons->lines, line);
}

/* The index of the option that is at @position among those that may be picked. */
static guint
find_open_option (const FrayReasons *reasons, guint position)
{
  guint index = 0;

  while (OPTION (reasons, index)->refusal || position-- > 0)
    index++;
  return index;
}

static void
add_trial (FrayReasons *reasons, const FrayNote *note)
{
  const GArray *picks = note->data;
  GString *label = g_string_new (picks->len == 0 ? _ ("Pass") : NULL);

  for (guint i = 0; i < picks->len; i++) {
    g_autofree char *one =
      fray_reasons_label (reasons, find_open_option (reasons, g_array_index (picks, guint, i)));
    g_string_append_printf (label, "%s%s", i > 0 ? ", " : "", one);
  }

  FrayReasonTrial trial = { g_string_free (label, FALSE), (guint) note->index, (guint) note->value.bits,
                            note->amount };
  g_array_append_val (reasons->trials, trial);
}

static void
on_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
  FrayReasoner *self = (FrayReasoner *) observer;

  if (note->kind == FRAY_NOTE_OFFER) {
    g_ptr_array_set_size (self->texts, 0);
    if (self->before_options)
      self->before_options (battle, self->data);
  }
  if (note->kind == FRAY_NOTE_STRATEGY_LINE)
    add_line (self, battle, note);
  if (note->kind == FRAY_NOTE_TRIED_ANSWER)
    add_trial (self->reasons, note);
}

static guint
keep_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values)
{
  FrayReasoner *self = (FrayReasoner *) observer;

  g_ptr_array_add (self->texts, fray_inspect_message (battle, node, values));
  return self->texts->len;
}

FrayReasoner *
fray_reasoner_new (FrayBattle *battle, FrayBeforeOptions *before_options, void *data)
{
  FrayReasoner *self = g_new (FrayReasoner, 1);

  *self = (FrayReasoner){ { on_note, keep_text },
                          battle,
                          before_options,
                          data,
                          g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref) };
  battle->observer = &self->observer;
  return self;
}

void
fray_reasoner_free (FrayReasoner *self)
{
  self->battle->observer = NULL;
  g_ptr_array_unref (self->texts);
  g_free (self);
}

/* The chances of the first pick, from what the lines gave. */

static void
add_chance (FrayReasons *reasons, guint option, double chance)
{
  if (option == reasons->options->len)
    reasons->passing += chance;
  else
    OPTION (reasons, option)->chance += chance;
}

static void
share_among_best (FrayReasons *reasons, FrayReasonLine *line)
{
  double best = -INFINITY;
  guint ties = 0;

  for (guint i = 0; i <= reasons->options->len; i++)
    best = fmax (best, line->values[i]);
  for (guint i = 0; i <= reasons->options->len; i++)
    ties += line->values[i] == best;
  for (guint i = 0; i <= reasons->options->len; i++)
    add_chance (reasons, i, line->values[i] == best ? 1.0 / ties : 0);
  line->chance = 1;
}

/* For the draw that the line @first is the first to have a part in. */
static void
share_by_weight (FrayReasons *reasons, guint first)
{
  guint end = first;
  double total = 0;

  while (end < reasons->lines->len && LINE (reasons, end)->is_weighted &&
         LINE (reasons, end)->strategy == LINE (reasons, first)->strategy)
    end++;
  for (guint k = first; k < end; k++)
    for (guint i = 0; i <= reasons->options->len; i++)
      total += fmax (LINE (reasons, k)->values[i], 0);
  for (guint k = first; k < end; k++)
    for (guint i = 0; i <= reasons->options->len; i++) {
      double chance = fmax (LINE (reasons, k)->values[i], 0) / total;
      add_chance (reasons, i, chance);
      LINE (reasons, k)->chance += chance;
    }
}

/* What only a person may pick is the last resort of one who must pick. */
static void
share_evenly (FrayReasons *reasons, const FrayBattle *battle)
{
  guint open = 0, usual = 0;

  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++) {
    open += !offer->refusal;
    usual += !offer->refusal && !fray_offer_is_for_person (battle, offer);
  }

  gboolean resorts = usual == 0 && !battle->s.optional;
  double chance = 1.0 / (resorts ? open : usual + battle->s.optional);
  for (guint i = 0; i < battle->s.offers; i++)
    if (!battle->offers[i].refusal && (resorts || !fray_offer_is_for_person (battle, &battle->offers[i])))
      add_chance (reasons, i, chance);
  reasons->passing = battle->s.optional ? chance : 0;
}

static void
work_out_chances (FrayReasons *reasons, const FrayBattle *battle)
{
  guint first = 0;

  while (first < reasons->lines->len && LINE (reasons, first)->obstacle)
    first++;
  reasons->no_line_applies = first == reasons->lines->len;

  FrayReasonLine *line = reasons->no_line_applies ? NULL : LINE (reasons, first);
  if (line && line->is_weighted) {
    share_by_weight (reasons, first);
  } else if (line && (!line->passes || battle->s.optional)) {
    share_among_best (reasons, line);
  } else if (reasons->lines->len > 0 && battle->s.optional) {
    reasons->passing = 1;
  } else {
    share_evenly (reasons, battle);
    if (line)
      line->chance = 1;
  }
}

static FrayStrategyOwner
find_owner (const FrayBattle *battle, const FrayBoundStrategy *strategy)
{
  const FrayBoundEntrant *entrant = fray_entrant_of (battle, battle->s.asked);

  if (entrant && entrant->strategy == strategy)
    return FRAY_STRATEGY_OF_ENTRANT;
  return fray_row_of (battle, battle->s.asked)->strategy ? FRAY_STRATEGY_OF_TEMPLATE : FRAY_STRATEGY_OF_SIDE;
}

static void
decide (FrayBattle *battle, void *unused)
{
  fray_ask_decide (battle);
}

FrayReasons *
fray_reasoner_explain (FrayReasoner *self, GError **error)
{
  FrayBattle *battle = self->battle;
  const FrayBoundStrategy *strategy = fray_strategy_of (battle, battle->s.asked);
  g_autoptr (FrayReasons) reasons = g_new (FrayReasons, 1);

  *reasons = (FrayReasons){ fray_rules_ref (battle->program->rules),
                            strategy->row ? strategy->row->value : NULL,
                            find_owner (battle, strategy),
                            strategy->looks_ahead,
                            .options = array_new (sizeof (FrayReasonOption), clear_option),
                            .lines = array_new (sizeof (FrayReasonLine), clear_line),
                            .trials = array_new (sizeof (FrayReasonTrial), clear_trial) };
  self->reasons = reasons;
  for (guint i = 0; i < battle->s.offers; i++)
    add_option (self, &battle->offers[i]);
  self->observer.traces = TRUE;
  gboolean decided = fray_try (battle, FALSE, decide, NULL);
  self->observer.traces = FALSE;
  self->reasons = NULL;
  if (!decided) {
    g_propagate_error (error, fray_battle_get_failure (battle, NULL));
    return NULL;
  }
  for (guint i = 0; i < battle->s.offers; i++)
    OPTION (reasons, i)->is_picked = battle->offers[i].pick > 0 && battle->s.picks > 0;
  reasons->choice = fray_picked_choice (battle);
  work_out_chances (reasons, battle);
  return g_steal_pointer (&reasons);
}
