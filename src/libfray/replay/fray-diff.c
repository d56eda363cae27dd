/* Compares two replays. It finds the first entry at which they differ, and then sets their logs side by side,
 * round by round, matching equal lines as a text diff does. */
#include "replay/fray-diff.h"

#include "base/fray-json.h"
#include "replay/fray-format.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>
#include <math.h>

/* Rounds with more pairs of lines than this are set side by side as they come. */
#define MOST_PAIRS 1000000

/* A stretch of one log. */
typedef struct {
  const FrayLogLine *lines;
  const char **texts; /* Interned, so equal texts are one pointer. */
  guint count;
} Lines;

/* What makes two actions, or two outcomes, the same. For results, it is every key. */
static const char *const action_keys[] = { "kind", "actor", "uses", "targets", NULL };
static const char *const outcome_keys[] = { "winners", "rounds", "ranking", NULL };
/* The keys of a result that its line may show rounded, or not at all. */
static const char *const figure_keys[] = { "amount", "before", "after", "value",
                                           "rounds", "stacks", "vars",  NULL };

/* Under a key of the writer's own, a number may still be in quotes. */
static gboolean
are_same (const FrayValue *one, const FrayValue *other)
{
  if (fray_value_kind (one) == FRAY_VALUE_NUMBER || fray_value_kind (other) == FRAY_VALUE_NUMBER)
    return fray_value_number (one, NAN) == fray_value_number (other, NAN);
  return fray_value_equal (one, other);
}

static void
add_difference (FrayValue *only, const char *prefix, const char *key, FrayValue *value)
{
  g_autofree char *path = g_strconcat (prefix, key, NULL);
  fray_value_add (only, path, fray_value_ref (value));
}

/* Whether each of @keys that @one has (NULL for all its keys) has the same value in @other. Those that do not
 * are added to @only, if that is given, with @prefix before the key. */
static gboolean
is_subset (FrayValue *one, FrayValue *other, const char *const *keys, FrayValue *only, const char *prefix)
{
  gboolean agree = TRUE;

  for (guint i = 0; fray_value_key_at (one, i) && (agree || only); i++) {
    const char *key = fray_value_key_at (one, i);
    FrayValue *value = fray_value_at (one, i);

    if ((keys && !g_strv_contains (keys, key)) || are_same (value, fray_value_get (other, key)) ||
        g_str_equal (key, "seq") || fray_format_is_incidental (key, one, other))
      continue;
    /* An empty list says as much as none. */
    if (fray_value_kind (value) >= FRAY_VALUE_LIST && fray_value_length (value) == 0 &&
        !fray_value_get (other, key))
      continue;
    if (g_str_equal (key, "fighter") && fray_value_kind (value) == FRAY_VALUE_MAP) {
      agree &= is_subset (value, fray_value_get (other, key), NULL, only, "fighter.");
      continue;
    }
    agree = FALSE;
    if (only)
      add_difference (only, prefix, key, value);
  }
  return agree;
}

static gboolean
agree_on (FrayValue *one, FrayValue *other, const char *const *keys)
{
  return is_subset (one, other, keys, NULL, "") && is_subset (other, one, keys, NULL, "");
}

/* @text, followed by the exact values of those @keys in which @one differs from @other. */
static char *
spell_out (const char *text, FrayValue *one, FrayValue *other, const char *const *keys)
{
  g_autoptr (FrayValue) only = fray_value_new_map ();
  g_autoptr (GString) details = g_string_new (NULL);

  if (is_subset (one, other, keys, only, ""))
    return g_strdup (text);
  g_autoptr (FrayValue) sorted = fray_format_sort_keys (only);
  FRAY_VALUE_EACH (value, sorted) {
    g_autofree char *exact = fray_json_write_line (value);
    g_string_append_printf (details, "%s%s: %s", value_index > 0 ? ", " : "",
                            fray_value_key_at (sorted, value_index), exact);
  }
  return g_strdup_printf ("%s [%s]", text, details->str);
}

static const FrayEntry *
entry_at (const FrayReplay *replay, guint index)
{
  return index < replay->entries->len ? &g_array_index (replay->entries, FrayEntry, index) : NULL;
}

/* What an entry stands for, with the @keys by which it is compared; past the last, the outcome. */
static FrayValue *
value_of (const FrayReplay *replay, const FrayEntry *entry, const char *const **keys)
{
  *keys = NULL;
  if (!entry) {
    *keys = outcome_keys;
    return fray_value_get (replay->root, "outcome");
  }
  if (entry->kind == FRAY_ENTRY_RESULT)
    return fray_replay_result (replay, entry->index + 1)->value;
  if (entry->kind == FRAY_ENTRY_ROUND)
    return NULL;
  *keys = action_keys;
  return fray_replay_action (replay, entry->index)->value;
}

/* All earlier entries agree, so the entry has the same @index in both replays. */
static gboolean
entries_agree (const FrayReplay *left, const FrayReplay *right, guint index)
{
  const FrayEntry *a = entry_at (left, index), *b = entry_at (right, index);
  const char *const *keys = NULL;

  if (!a || !b || a->kind != b->kind)
    return FALSE;
  if (a->kind == FRAY_ENTRY_ROUND)
    return g_array_index (left->rounds, FrayRound, a->index).number ==
           g_array_index (right->rounds, FrayRound, b->index).number;
  FrayValue *one = value_of (left, a, &keys);
  FrayValue *other = value_of (right, b, &keys);
  return agree_on (one, other, keys);
}

char *
fray_diff_outcome (const FrayReplay *replay)
{
  g_autofree char *outcome = fray_words_outcome (replay);
  guint last = 0;

  if (replay->rounds->len > 0)
    last = g_array_index (replay->rounds, FrayRound, replay->rounds->len - 1).number;
  if (outcome)
    return g_strdup_printf (_ ("%s, in round %u"), outcome, last);
  return g_strdup_printf (_ ("Unfinished, in round %u"), last);
}

static gboolean
is_described (const FrayReplay *replay, guint seq, gboolean all)
{
  if (all)
    return fray_replay_result (replay, seq)->type != FRAY_RESULT_PHASE_END;
  return fray_log_tells (replay, seq);
}

/* The next thing that happens from the entry @index on; without @all, the next that the log tells. */
static char *
describe_next (const FrayReplay *replay, guint index, gboolean all)
{
  for (const FrayEntry *entry = NULL; (entry = entry_at (replay, index)); index++) {
    if (entry->kind == FRAY_ENTRY_ROUND)
      return fray_words_round (g_array_index (replay->rounds, FrayRound, entry->index).number);
    if (entry->kind == FRAY_ENTRY_RESULT && is_described (replay, entry->index + 1, all))
      return fray_words_result (replay, entry->index + 1, 1);
    if (entry->kind == FRAY_ENTRY_ACTION && fray_log_heads (fray_replay_action (replay, entry->index)))
      return fray_words_action (replay, entry->index);
  }
  return fray_diff_outcome (replay);
}

static const char *
describe_entry_kind (const FrayEntry *entry)
{
  if (!entry)
    return _ ("nothing comes before it");
  switch (entry->kind) {
  case FRAY_ENTRY_ROUND:
    return _ ("a round begins first");
  case FRAY_ENTRY_ACTION:
    return _ ("an action begins first");
  case FRAY_ENTRY_ACTION_END:
    return _ ("an action ends first");
  default:
    return _ ("a result comes first");
  }
}

/* The battles differ at the entry @index, but the next lines of their logs read the same. This adds what
 * differs. */
static void
distinguish_first (FrayDiff *diff, guint index)
{
  const FrayEntry *entries[] = { entry_at (diff->replays[0], index), entry_at (diff->replays[1], index) };
  gboolean have_both_ended = !entries[0] && !entries[1];
  gboolean are_alike = have_both_ended || (entries[0] && entries[1] && entries[0]->kind == entries[1]->kind);
  const char *const *keys = NULL;
  FrayValue *values[2];

  for (guint i = 0; i < 2; i++)
    values[i] = value_of (diff->replays[i], entries[i], &keys);
  for (guint i = 0; i < 2; i++) {
    g_autofree char *text = diff->first[i];
    if (are_alike)
      diff->first[i] = spell_out (text, values[i], values[1 - i], keys);
    else
      diff->first[i] = g_strdup_printf ("%s [%s]", text, describe_entry_kind (entries[i]));
  }
}

/* Describes what each battle does next from the entry @index on, and gives whether the two read differently.
 */
static gboolean
describe_first (FrayDiff *diff, guint index, gboolean all)
{
  for (guint i = 0; i < 2; i++) {
    g_free (diff->first[i]);
    diff->first[i] = describe_next (diff->replays[i], index, all);
  }
  return !g_str_equal (diff->first[0], diff->first[1]);
}

/* Finds the first difference. Returns how many entries come before it. */
static guint
find_first (FrayDiff *diff)
{
  const FrayReplay *left = diff->replays[0], *right = diff->replays[1];
  FrayState starts[] = { fray_state_at (left, 0), fray_state_at (right, 0) };
  g_autoptr (FrayValue) at_entry = fray_diff_states (starts[0], starts[1]);
  guint shared = 0;

  if (fray_value_length (at_entry) > 0) {
    g_auto (GStrv) words = fray_diff_words (starts[0], starts[1], fray_value_at (at_entry, 0));
    for (guint i = 0; i < 2; i++)
      diff->first[i] = g_strdup_printf ("%s: %s", words[0], words[1 + i]);
    return 0;
  }
  for (; entries_agree (left, right, shared); shared++) {
    const FrayEntry *entry = entry_at (left, shared);
    if (entry->kind == FRAY_ENTRY_ROUND)
      diff->round = g_array_index (left->rounds, FrayRound, entry->index).number;
    diff->seq += entry->kind == FRAY_ENTRY_RESULT;
  }
  diff->same =
    !entry_at (left, shared) && !entry_at (right, shared) &&
    agree_on (fray_value_get (left->root, "outcome"), fray_value_get (right->root, "outcome"), outcome_keys);
  if (diff->same)
    return shared;
  /* Say no more than it takes to tell the two apart. */
  if (!describe_first (diff, shared, FALSE) && !describe_first (diff, shared, TRUE))
    distinguish_first (diff, shared);
  return shared;
}

guint
fray_diff_count_shared (FrayReplay *left, FrayReplay *right)
{
  FrayDiff diff = { { left, right } };

  find_first (&diff);
  g_free (diff.first[0]);
  g_free (diff.first[1]);
  return diff.seq;
}

/* Makes a row of the first line of the left, the right or both, and moves past it. */
static void
add_row (GArray *rows, Lines both[2], gboolean left, gboolean right)
{
  FrayDiffRow row = rows->len > 0 ? g_array_index (rows, FrayDiffRow, rows->len - 1) : (FrayDiffRow){ 0 };
  const gboolean is_taken[] = { left, right };

  for (guint i = 0; i < 2; i++) {
    Lines *side = &both[i];
    row.text[i] = NULL;
    if (!is_taken[i])
      continue;
    row.text[i] = *side->texts++;
    row.depth[i] = side->lines->depth;
    row.seq[i] = side->lines->seq;
    row.entry[i] = side->lines->entry;
    side->lines++;
    side->count--;
  }
  row.differs = row.text[0] != row.text[1];
  g_array_append_val (rows, row);
}

static void
pair_off (GArray *rows, Lines both[2], guint left, guint right)
{
  for (guint i = 0; i < MAX (left, right); i++)
    add_row (rows, both, i < left, i < right);
}

/* A table with a row for each of @n lines and a column for each of @m, and one more of either. Each cell has
 * the length of the longest common subsequence of the lines from there on. */
static guint16 *
count_common_lines (const char **a, guint n, const char **b, guint m)
{
  gsize width = (gsize) m + 1;
  guint16 *common = g_new0 (guint16, (n + 1) * width);

  for (guint x = n; x-- > 0;) {
    guint16 *row = common + x * width;
    const guint16 *below = row + width;
    for (guint y = m; y-- > 0;)
      row[y] = a[x] == b[y] ? below[y + 1] + 1 : MAX (below[y], row[y + 1]);
  }
  return common;
}

/* Sets the next @n lines on the left against @m on the right, so that as many equal ones as possible meet. */
static void
align (GArray *rows, Lines both[2], guint n, guint m)
{
  for (; n > 0 && m > 0 && *both[0].texts == *both[1].texts; n--, m--)
    add_row (rows, both, TRUE, TRUE);
  if (n == 0 || m == 0 || (guint64) n * m > MOST_PAIRS) {
    pair_off (rows, both, n, m);
    return;
  }
  const char **a = both[0].texts, **b = both[1].texts;
  gsize width = (gsize) m + 1;
  g_autofree guint16 *common = count_common_lines (a, n, b, m);
  guint i = 0, k = 0, left = 0, right = 0;

  while (i < n && k < m) {
    if (a[i] == b[k]) {
      pair_off (rows, both, i - left, k - right);
      add_row (rows, both, TRUE, TRUE);
      left = ++i;
      right = ++k;
    } else if (common[(i + 1) * width + k] >= common[i * width + k + 1]) {
      i++;
    } else {
      k++;
    }
  }
  pair_off (rows, both, n - left, m - right);
}

/* How many lines there are up to the next round or the outcome. */
static guint
count_section (const Lines *side)
{
  guint count = MIN (side->count, 1);

  while (count < side->count && side->lines[count].kind != FRAY_LOG_ROUND &&
         side->lines[count].kind != FRAY_LOG_OUTCOME)
    count++;
  return count;
}

/* A sort key for the section that @side is at: the line-up, then each round, then the outcome. */
static gint64
rank_section (const FrayReplay *replay, const Lines *side)
{
  if (side->count == 0)
    return G_MAXINT64;
  if (side->lines->kind == FRAY_LOG_ROUND)
    return g_array_index (replay->rounds, FrayRound, side->lines->index).number;
  return side->lines->kind == FRAY_LOG_OUTCOME ? G_MAXINT64 - 1 : -1;
}

static void
add_rows (FrayDiff *diff)
{
  GArray *logs[2];
  const char **texts[2];
  Lines both[2];

  for (guint i = 0; i < 2; i++) {
    logs[i] = fray_log_lines (diff->replays[i]);
    texts[i] = g_new0 (const char *, logs[i]->len + 1);
    both[i] = (Lines){ (const FrayLogLine *) logs[i]->data, texts[i], logs[i]->len };
    for (guint k = 0; k < logs[i]->len; k++) {
      g_autofree char *text = fray_log_line_text (diff->replays[i], &both[i].lines[k]);
      texts[i][k] = g_string_chunk_insert_const (diff->strings, text ? text : "");
    }
  }
  while (both[0].count > 0 || both[1].count > 0) {
    gint64 left = rank_section (diff->replays[0], &both[0]);
    gint64 right = rank_section (diff->replays[1], &both[1]);
    /* A section that only one log has is set against nothing. */
    guint n_left = left <= right ? count_section (&both[0]) : 0;
    guint n_right = right <= left ? count_section (&both[1]) : 0;
    align (diff->rows, both, n_left, n_right);
  }
  for (guint i = 0; i < 2; i++) {
    g_array_unref (logs[i]);
    g_free (texts[i]);
  }
}

/* Two lines of one row may read the same and yet stand for results that differ. Where they are the first to
 * differ, after @shared entries, any key counts. Later, only figures do, as ids drift apart. */
static void
distinguish_row (FrayDiff *diff, FrayDiffRow *row, guint shared)
{
  const char *const *keys = NULL;
  FrayValue *values[2];

  if (row->differs || row->entry[0] <= shared || row->entry[1] <= shared)
    return;
  for (guint i = 0; i < 2; i++)
    values[i] = value_of (diff->replays[i], entry_at (diff->replays[i], row->entry[i] - 1), &keys);
  if (row->entry[0] > shared + 1 || row->entry[1] > shared + 1)
    keys = figure_keys;
  if (agree_on (values[0], values[1], keys))
    return;
  row->differs = TRUE;
  for (guint i = 0; i < 2; i++) {
    g_autofree char *text = spell_out (row->text[i], values[i], values[1 - i], keys);
    row->text[i] = g_string_chunk_insert_const (diff->strings, text);
  }
}

FrayDiff *
fray_diff_new (FrayReplay *left, FrayReplay *right)
{
  FrayDiff *diff = g_new0 (FrayDiff, 1);

  *diff = (FrayDiff){ { fray_replay_ref (left), fray_replay_ref (right) },
                      .rows = g_array_new (FALSE, FALSE, sizeof (FrayDiffRow)),
                      .strings = g_string_chunk_new (4096) };
  guint shared = find_first (diff);
  add_rows (diff);
  for (guint i = 0; !diff->same && i < diff->rows->len; i++)
    distinguish_row (diff, &g_array_index (diff->rows, FrayDiffRow, i), shared);
  /* What differs first may be too quiet to have a line. */
  for (; !diff->same && diff->first_row + 1 < diff->rows->len; diff->first_row++) {
    const FrayDiffRow *row = &g_array_index (diff->rows, FrayDiffRow, diff->first_row);
    if (row->differs || MAX (row->entry[0], row->entry[1]) > shared)
      break;
  }
  return diff;
}

void
fray_diff_free (FrayDiff *diff)
{
  for (guint i = 0; i < 2; i++) {
    fray_replay_unref (diff->replays[i]);
    g_free (diff->first[i]);
  }
  g_array_unref (diff->rows);
  g_string_chunk_free (diff->strings);
  g_free (diff);
}
