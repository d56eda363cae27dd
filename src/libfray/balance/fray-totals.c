/* Adds up battles: wins, lengths, health left, and what each fighter did. Every total is exact, so the totals
 * of threads or shards can be merged in any order. The end of the file writes and reads them for a shard. */
#include "balance/fray-totals.h"

#include "balance/fray-board-totals.h"
#include "balance/fray-campaign-totals.h"
#include "balance/fray-measure-totals.h"
#include "vm/fray-carry.h"

#include <math.h>

/* Gaps in health are told apart as finely as this, which is well above the noise of binary fractions. */
#define GAP_PARTS 1e12

static void
clear_contender (gpointer contender)
{
  g_free (((FrayContender *) contender)->id);
}

static void
clear_account (gpointer data)
{
  FrayAccount *account = data;
  g_free (account->fighter);
  g_free (account->side);
  g_free (account->template);
  g_free (account->table);
  g_free (account->row);
}

/* NULL past the last. */
static const char *
get_contender (const FrayProgram *program, guint index)
{
  const FrayCampaignRow *campaign = program->encounter->campaign;

  if (!campaign)
    return fray_program_get_contender (program, index);
  return index < campaign->contenders->len ? campaign->contenders->pdata[index] : NULL;
}

FrayTotals *
fray_totals_new (const FrayProgram *program)
{
  FrayTotals *totals = g_new0 (FrayTotals, 1);

  totals->contenders = g_array_new (FALSE, TRUE, sizeof (FrayContender));
  totals->lengths = g_array_new (FALSE, TRUE, sizeof (FrayBar));
  totals->accounts = g_array_new (FALSE, TRUE, sizeof (FrayAccount));
  totals->measures = fray_measure_totals_new ();
  totals->boards = fray_board_totals_new ();
  totals->stages = fray_stage_totals_new (program);
  g_array_set_clear_func (totals->contenders, clear_contender);
  g_array_set_clear_func (totals->accounts, clear_account);
  for (guint i = 0; program && get_contender (program, i); i++) {
    FrayContender contender = { g_strdup (get_contender (program, i)) };
    g_array_append_val (totals->contenders, contender);
  }
  for (guint i = 0; i < FRAY_N_NOTABLES; i++)
    totals->notables[i] = (FrayNotable){ G_MAXUINT64, FRAY_NO_BATTLE };
  return totals;
}

void
fray_totals_free (FrayTotals *totals)
{
  g_array_unref (totals->contenders);
  g_array_unref (totals->lengths);
  g_array_unref (totals->accounts);
  g_array_unref (totals->stages);
  g_array_unref (totals->measures);
  g_array_unref (totals->boards);
  g_free (totals);
}

static inline FrayBar *
length_bar (FrayTotals *totals, guint rounds)
{
  if (rounds >= totals->lengths->len)
    g_array_set_size (totals->lengths, rounds + 1);
  return &g_array_index (totals->lengths, FrayBar, rounds);
}

/* The lowest score wins, and then the earliest battle. */
static inline void
keep_best (FrayNotable *kept, FrayNotable other)
{
  if (other.score < kept->score || (other.score == kept->score && other.index < kept->index))
    *kept = other;
}

/* Bar 0 is for no health left, bar 1 for up to a tenth, and so on. The share is shrunk a little, so that a
 * rounding error cannot lift an exact tenth into the next bar. */
static inline guint
health_bar (double share)
{
  double tenths = share * (FRAY_HEALTH_BARS - 1) * (1 - 1 / GAP_PARTS);
  guint whole = (guint) tenths;
  return whole + (whole < tenths);
}

void
fray_totals_count (FrayTotals *totals, const FrayOutcome *outcome, guint64 index, gboolean brief)
{
  guint64 winners = outcome->winners, rounds = outcome->rounds, actions = outcome->actions;
  guint64 length = rounds << 32 | actions; /* Actions break a tie of rounds. */
  double best[2] = { 0, 0 };               /* The most health left to a loser, and to a winner. */

  totals->battles++;
  totals->draws += winners == 0;
  totals->rounds += rounds;
  totals->actions += actions;
  for (guint i = 0; i < totals->contenders->len; i++) {
    FrayContender *contender = FRAY_CONTENDER (totals, i);
    guint won = winners >> i & 1;
    contender->wins += won;
    if (brief)
      continue;
    double health =
      outcome->contenders[i] >= 0 ? fray_battle_get_health (outcome->battle, outcome->contenders[i]) : 0;
    fray_sum_add (&contender->health, health);
    fray_bar_add (&contender->bars[health_bar (health)], (FrayBar){ 1, index });
    best[won] = MAX (best[won], health);
  }
  if (brief)
    return;
  fray_bar_add (length_bar (totals, rounds), (FrayBar){ 1, index });
  keep_best (&totals->notables[FRAY_SHORTEST], (FrayNotable){ length, index, rounds });
  keep_best (&totals->notables[FRAY_LONGEST], (FrayNotable){ ~length, index, rounds });
  guint64 gap = llround (fabs (best[1] - best[0]) * GAP_PARTS);
  if (winners)
    keep_best (&totals->notables[FRAY_CLOSEST], (FrayNotable){ gap, index, rounds });
}

static int
compare_accounts (gconstpointer first, gconstpointer second)
{
  const FrayAccount *a = first, *b = second;

  if (a->side_index != b->side_index)
    return a->side_index < b->side_index ? -1 : 1;
  /* Shorter ids first, so that side.2 comes before side.10. */
  int order = (int) strlen (a->fighter) - (int) strlen (b->fighter);
  if (order == 0)
    order = strcmp (a->fighter, b->fighter);
  if (order == 0)
    order = strcmp (a->table, b->table);
  if (order == 0)
    order = strcmp (a->row, b->row);
  return order;
}

static char *
copy_text (const char *text)
{
  return g_strdup (text ? text : "");
}

void
fray_account_add (FrayAccount *to, const FrayAccount *from)
{
  to->own = MAX (to->own, from->own);
  for (guint i = 0; i < FRAY_N_COUNTS; i++)
    to->counts[i] += from->counts[i];
  for (guint i = 0; i < FRAY_N_AMOUNTS; i++)
    fray_sum_merge (&to->amounts[i], &from->amounts[i]);
}

static void
add_account (FrayTotals *totals, const FrayAccount *from)
{
  guint low = 0, high = totals->accounts->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    FrayAccount *to = &g_array_index (totals->accounts, FrayAccount, middle);
    int order = compare_accounts (from, to);
    if (order == 0) {
      fray_account_add (to, from);
      return;
    }
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  FrayAccount copy = *from;
  char **texts[] = { &copy.fighter, &copy.side, &copy.template, &copy.table, &copy.row };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = g_strdup (*texts[i]);
  g_array_insert_val (totals->accounts, low, copy);
}

/* The other sides have other fighters in each stage, so theirs go by template, as those made in battle do. */
static void
place_in_campaign (FrayAccount *account, const FrayCampaignRow *campaign)
{
  guint index = 0;

  if (g_str_equal (account->side, campaign->side)) {
    account->side_index = 0;
  } else if (*account->side) {
    g_ptr_array_find_with_equal_func (campaign->contenders, account->side, g_str_equal, &index);
    account->side_index = 1 + index;
    g_free (account->fighter);
    account->fighter = g_strconcat (account->side, "/", account->template, NULL);
  }
}

void
fray_totals_add_tally (FrayTotals *totals, const FrayProgram *program, FrayTally *tally)
{
  g_autoptr (GArray) entries = fray_tally_entries (tally);
  FrayValue *sides = fray_value_get (fray_program_get_encounter (program), "sides");

  for (guint i = 0; i < entries->len; i++) {
    const FrayTallyEntry *entry = &g_array_index (entries, FrayTallyEntry, i);
    FrayAccount account = {
      copy_text (entry->fighter),
      copy_text (entry->side),
      copy_text (fray_value_get_string (entry->template, "id")),
      copy_text (entry->table),
      copy_text (fray_value_get_string (entry->row, "id")),
      entry->side ? (guint64) fray_value_index (sides, entry->side) : G_MAXUINT64,
      entry->own,
    };
    memcpy (account.counts, entry->counts, sizeof account.counts);
    memcpy (account.amounts, entry->amounts, sizeof account.amounts);
    if (program->encounter->campaign)
      place_in_campaign (&account, program->encounter->campaign);
    add_account (totals, &account);
    clear_account (&account);
  }
  fray_board_totals_add_tally (totals->boards, program, tally);
}

void
fray_totals_add (FrayTotals *to, const FrayTotals *from)
{
  to->battles += from->battles;
  to->draws += from->draws;
  to->rounds += from->rounds;
  to->actions += from->actions;
  for (guint i = 0; i < to->contenders->len; i++) {
    FrayContender *sum = FRAY_CONTENDER (to, i), *added = FRAY_CONTENDER (from, i);
    sum->wins += added->wins;
    sum->only_wins += added->only_wins;
    fray_sum_merge (&sum->health, &added->health);
    for (guint k = 0; k < FRAY_HEALTH_BARS; k++)
      fray_bar_add (&sum->bars[k], added->bars[k]);
  }
  for (guint i = 0; i < from->lengths->len; i++)
    fray_bar_add (length_bar (to, i), g_array_index (from->lengths, FrayBar, i));
  for (guint i = 0; i < FRAY_N_NOTABLES; i++)
    keep_best (&to->notables[i], from->notables[i]);
  for (guint i = 0; i < from->accounts->len; i++)
    add_account (to, &g_array_index (from->accounts, FrayAccount, i));
  fray_stage_totals_add (to, from);
  fray_measure_totals_add (to->measures, from->measures);
  fray_board_totals_add (to->boards, from->boards);
}

FrayValue *
fray_whole_to_value (guint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, number);
  return fray_value_new_string (text);
}

/* One walk both writes and reads, so that the two cannot disagree. */
typedef struct {
  FrayValue *list;
  gboolean reading, broken;
  guint at;
} Codec;

static void
code_text (Codec *codec, char **text)
{
  if (!codec->reading) {
    fray_value_append (codec->list, fray_value_new_string (*text));
    return;
  }
  const char *found = fray_value_string (fray_value_at (codec->list, codec->at++));
  codec->broken |= !found;
  *text = copy_text (found);
}

static void
code_number (Codec *codec, guint64 *number)
{
  if (!codec->reading) {
    fray_value_append (codec->list, fray_whole_to_value (*number));
    return;
  }
  const char *found = fray_value_string (fray_value_at (codec->list, codec->at++));
  codec->broken |= !found || !g_ascii_string_to_unsigned (found, 10, 0, G_MAXUINT64, number, NULL);
}

/* By its bits, which is exact. */
static void
code_double (Codec *codec, double *number)
{
  guint64 bits;

  memcpy (&bits, number, sizeof bits);
  code_number (codec, &bits);
  memcpy (number, &bits, sizeof bits);
}

/* Only the words between the zeros at either end. */
static void
code_sum (Codec *codec, FraySum *sum)
{
  guint64 from = 0, to = FRAY_SUM_WORDS;

  while (to > 0 && sum->words[to - 1] == 0)
    to--;
  while (from < to && sum->words[from] == 0)
    from++;
  code_number (codec, &from);
  code_number (codec, &to);
  codec->broken |= to > FRAY_SUM_WORDS;
  for (guint64 i = from; !codec->broken && i < to; i++)
    code_number (codec, &sum->words[i]);
}

static guint
code_length (Codec *codec, GArray *array)
{
  guint64 length = array->len;

  code_number (codec, &length);
  codec->broken |= codec->reading && length > fray_value_length (codec->list);
  if (!codec->broken)
    g_array_set_size (array, length);
  return array->len;
}

static void
code_bars (Codec *codec, FrayBar *bars, guint count)
{
  for (guint i = 0; i < count; i++) {
    code_number (codec, &bars[i].count);
    code_number (codec, &bars[i].first);
  }
}

static void
code_stage (Codec *codec, FrayStageTotal *stage)
{
  code_text (codec, &stage->encounter);
  code_number (codec, &stage->reached);
  code_number (codec, &stage->wins);
  code_number (codec, &stage->rounds);
  code_number (codec, &stage->first_loss);
  if (!stage->left)
    stage->left = fray_left_totals_new ();
  for (guint i = 0, n = code_length (codec, stage->left); i < n; i++) {
    FrayLeftTotal *left = &g_array_index (stage->left, FrayLeftTotal, i);
    code_text (codec, &left->group);
    code_text (codec, &left->id);
    code_sum (codec, &left->sum);
  }
}

static void
code_measure (Codec *codec, FrayMeasureTotals *measure)
{
  code_text (codec, &measure->id);
  code_number (codec, &measure->is_flag);
  code_number (codec, &measure->fractions);
  code_double (codec, &measure->least);
  code_double (codec, &measure->most);
  code_sum (codec, &measure->above);
  code_sum (codec, &measure->below);
  code_sum (codec, &measure->squares);
  if (!measure->values)
    measure->values = g_array_new (FALSE, TRUE, sizeof (FrayMeasured));
  for (guint i = 0, n = code_length (codec, measure->values); i < n; i++) {
    FrayMeasured *measured = &g_array_index (measure->values, FrayMeasured, i);
    code_double (codec, &measured->value);
    code_bars (codec, &measured->bar, 1);
  }
}

static void
code_board (Codec *codec, FrayBoardTotal *board)
{
  code_number (codec, &board->stage);
  code_text (codec, &board->head);
  if (!board->cells)
    board->cells = g_array_new (FALSE, TRUE, sizeof (FrayCellTotal));
  for (guint i = 0, n = code_length (codec, board->cells); i < n; i++) {
    FrayCellTotal *cell = &g_array_index (board->cells, FrayCellTotal, i);
    code_number (codec, &cell->tile);
    code_number (codec, &cell->side);
    code_number (codec, &cell->counts.rounds);
    code_number (codec, &cell->counts.deaths);
    code_sum (codec, &cell->counts.damage);
    code_sum (codec, &cell->counts.damage_taken);
  }
}

static void
code_totals (Codec *codec, FrayTotals *totals)
{
  code_number (codec, &totals->battles);
  code_number (codec, &totals->draws);
  code_number (codec, &totals->rounds);
  code_number (codec, &totals->actions);
  for (guint i = 0, n = code_length (codec, totals->contenders); i < n; i++) {
    FrayContender *contender = FRAY_CONTENDER (totals, i);
    code_text (codec, &contender->id);
    code_number (codec, &contender->wins);
    code_sum (codec, &contender->health);
    code_bars (codec, contender->bars, FRAY_HEALTH_BARS);
  }
  guint lengths = code_length (codec, totals->lengths);
  code_bars (codec, (FrayBar *) totals->lengths->data, lengths);
  for (guint i = 0; i < FRAY_N_NOTABLES; i++) {
    code_number (codec, &totals->notables[i].score);
    code_number (codec, &totals->notables[i].index);
    code_number (codec, &totals->notables[i].rounds);
  }
  for (guint i = 0, n = code_length (codec, totals->accounts); i < n; i++) {
    FrayAccount *account = &g_array_index (totals->accounts, FrayAccount, i);
    code_text (codec, &account->fighter);
    code_text (codec, &account->side);
    code_text (codec, &account->template);
    code_text (codec, &account->table);
    code_text (codec, &account->row);
    code_number (codec, &account->side_index);
    code_number (codec, &account->own);
    for (guint k = 0; k < FRAY_N_COUNTS; k++)
      code_number (codec, &account->counts[k]);
    for (guint k = 0; k < FRAY_N_AMOUNTS; k++)
      code_sum (codec, &account->amounts[k]);
  }
  for (guint i = 0, n = code_length (codec, totals->stages); i < n; i++)
    code_stage (codec, FRAY_STAGE_TOTAL (totals, i));
  for (guint i = 0, n = code_length (codec, totals->measures); i < n; i++)
    code_measure (codec, &g_array_index (totals->measures, FrayMeasureTotals, i));

  /* Totals with no board end here. */
  if (codec->reading ? codec->at >= fray_value_length (codec->list) : totals->boards->len == 0)
    return;
  for (guint i = 0, n = code_length (codec, totals->boards); i < n; i++)
    code_board (codec, &g_array_index (totals->boards, FrayBoardTotal, i));
}

FrayValue *
fray_totals_write (FrayTotals *totals)
{
  Codec codec = { fray_value_new_list () };
  code_totals (&codec, totals);
  return codec.list;
}

FrayTotals *
fray_totals_read (FrayValue *list)
{
  g_autoptr (FrayTotals) totals = fray_totals_new (NULL);
  Codec codec = { list, TRUE };

  code_totals (&codec, totals);
  if (codec.broken || codec.at != fray_value_length (list))
    return NULL;
  return g_steal_pointer (&totals);
}
