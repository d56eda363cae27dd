/* Screens the encounter's numbers, for those that do nothing and those that stand near a cliff. */
#include "balance/fray-audit-private.h"

#include "balance/fray-lab.h"
#include "balance/fray-reads.h"
#include "schema/fray-path.h"

#include <math.h>

#define FIRST_LOOK 4 /* Battles, in which nearly any value that matters shows it. */
#define SECOND_LOOK 32

#define LEAST_CLIFF_VALUE 4 /* Below this, one point is a large change. */
#define CLIFF_REACH 0.1     /* How far from a value cliffs are looked for, as a share of it. */
#define CLIFF_HEIGHT 0.2    /* What is looked for. */
#define LEAST_CLIFF 0.15    /* What is worth confirming. */
#define HOPEFUL_Z 1.3

typedef struct {
  FrayValue *tunable;
  const char *path;
  double value;

  gboolean seems_dead, is_unread;
  double half, twice;
  double cliff_from, cliff_to, cliff_swing; /* No cliff has a swing of 0. */
} Value;

typedef struct {
  FrayAudit *audit;
  GArray *values;
} Screening;

static FrayValue *
make_change (const Value *value, double number)
{
  FrayValue *changes = fray_value_new_list ();

  fray_changes_add (changes, fray_value_new_number (number), "%s", value->path);
  return changes;
}

static gboolean
try_number (const FrayAudit *audit, const Value *value, double number, FrayVersion *version, guint count,
            GError **error)
{
  g_autoptr (FrayValue) changes = make_change (value, number);

  version->jobs = 1;
  return fray_audit_try (audit, version, changes, count, NULL, error);
}

static gboolean
changes_no_battle (const FrayAudit *audit, const Value *value, double number, FrayVersion *version,
                   GError **error)
{
  return try_number (audit, value, number, version, FIRST_LOOK, error) &&
         fray_version_ends_alike (version, &audit->screened) &&
         try_number (audit, value, number, version, SECOND_LOOK, error) &&
         fray_version_ends_alike (version, &audit->screened);
}

/* Whether any encounter of the pack would tell @a from @b. */
static gboolean
is_read_anywhere (const FrayAudit *audit, FrayRules *a, FrayRules *b)
{
  FRAY_VALUE_EACH (encounter, fray_value_get (audit->pack, "encounters"))
    if (!fray_reads_are_equal (a, b, fray_value_get_string (encounter, "id")))
      return TRUE;
  return FALSE;
}

static void
screen_for_no_effect (const FrayAudit *audit, Value *value, GError **error)
{
  g_auto (FrayVersion) halved = { 0 };
  g_auto (FrayVersion) doubled = { 0 };

  value->twice = 2 * value->value;
  value->half = value->value == floor (value->value) ? trunc (value->value / 2) : value->value / 2;
  if (!changes_no_battle (audit, value, value->half, &halved, error) ||
      !changes_no_battle (audit, value, value->twice, &doubled, error))
    return;
  value->is_unread = fray_reads_are_equal (halved.rules, doubled.rules, audit->trials.simulation->encounter);
  /* A constant may well be meant for another encounter. */
  value->seems_dead = !(value->is_unread && g_str_has_prefix (value->path, "constants.") &&
                        is_read_anywhere (audit, halved.rules, doubled.rules));
}

/* The search for a cliff near one value. */
typedef struct {
  const FrayAudit *audit;
  const Value *value;
  GHashTable *versions; /* From a number to its FrayVersion. */
  guint count;          /* The most battles for each. */
  gboolean has_failed;  /* A version does not work, or there is an error. */
  GError **error;
} Search;

static void
free_version (gpointer version)
{
  fray_version_clear (version);
  g_free (version);
}

static const FrayVersion *
play_number (Search *search, double number, guint count)
{
  if (number == search->value->value)
    return &search->audit->screened;

  FrayVersion *version = g_hash_table_lookup (search->versions, &number);
  if (!version) {
    version = g_new0 (FrayVersion, 1);
    g_hash_table_insert (search->versions, g_memdup2 (&number, sizeof number), version);
  }
  if (!search->has_failed && try_number (search->audit, search->value, number, version, count, search->error))
    return version;
  search->has_failed = TRUE;
  return NULL;
}

static FrayPairs
compare_numbers (Search *search, double from, double to, guint count)
{
  const FrayVersion *before = play_number (search, from, count), *after = play_number (search, to, count);

  return before && after ? fray_pairs_count (before, after, search->audit->counted) : (FrayPairs){ 0 };
}

static double
measure_swing (Search *search, double from, double to)
{
  return fray_pairs_difference (compare_numbers (search, from, to, search->count));
}

/* Plays more and more, for as long as there may be a cliff between the two. */
static gboolean
may_span_cliff (Search *search, double from, double to)
{
  for (guint count = MAX (search->count / 8, SECOND_LOOK / 2); count < search->count; count *= 2) {
    FrayPairs pairs = compare_numbers (search, from, to, count);
    if (search->has_failed ||
        MAX (fray_pairs_bound (pairs, HOPEFUL_Z), -fray_pairs_bound (pairs, -HOPEFUL_Z)) < CLIFF_HEIGHT)
      return FALSE;
  }
  return fabs (measure_swing (search, from, to)) >= LEAST_CLIFF;
}

/* Whether the step from @from goes on much as the cliff did, which makes that just part of a steep slope. */
static gboolean
is_as_steep (Search *search, double from, double step, double swing)
{
  return measure_swing (search, from, from + step) / swing > 0.5;
}

/* Halves the way from the value to @to, for the one point that makes most of the difference. */
static void
search_towards (Search *search, Value *value, double to)
{
  double from = value->value, step = to > from ? 1 : -1;

  search->has_failed = *search->error != NULL;
  if (!may_span_cliff (search, from, to))
    return;
  double swing = measure_swing (search, from, to);
  while (fabs (to - from) > 1 && fabs (swing) >= LEAST_CLIFF) {
    double middle = from + trunc ((to - from) / 2);
    double near = measure_swing (search, from, middle), far = measure_swing (search, middle, to);
    if (fabs (near) >= fabs (far))
      to = middle;
    else
      from = middle;
    swing = fabs (near) >= fabs (far) ? near : far;
  }
  if (search->has_failed || fabs (swing) < MAX (LEAST_CLIFF, fabs (value->cliff_swing)))
    return;
  /* A tie that luck breaks makes a cliff two points wide, so the one steep step behind it is allowed. */
  if (is_as_steep (search, to, step, swing) ||
      (is_as_steep (search, from - step, step, swing) && is_as_steep (search, from - 2 * step, step, swing)))
    return;
  value->cliff_from = from;
  value->cliff_to = to;
  value->cliff_swing = swing;
}

static void
screen_for_cliff (const FrayAudit *audit, Value *value, GError **error)
{
  double reach = MAX (round (fabs (value->value) * CLIFF_REACH), 1);
  g_autoptr (GHashTable) versions =
    g_hash_table_new_full (g_double_hash, g_double_equal, g_free, free_version);
  Search search = { audit, value, versions, audit->screened.endings->len / 2, .error = error };

  /* Above the upper limit, a number has no next whole number. */
  if (value->value != floor (value->value) || fabs (value->value) < LEAST_CLIFF_VALUE ||
      fabs (value->value) > 1e15)
    return;
  search_towards (&search, value, value->value + reach);
  search_towards (&search, value, value->value - reach);
}

static gboolean
screen_value (gpointer data, guint index, GError **error)
{
  const Screening *screening = data;
  Value *value = &g_array_index (screening->values, Value, index);

  screen_for_no_effect (screening->audit, value, error);
  if (!*error && !value->seems_dead && !value->is_unread)
    screen_for_cliff (screening->audit, value, error);
  return !*error;
}

/* Whether @path is within a skill, item, card or effect that the screening never saw at work. Its numbers
 * then do nothing for a reason that is not theirs. */
static gboolean
is_in_idle_row (const FrayAudit *audit, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);

  /* Terrain works unseen, through costs and modifiers, so nothing tells whether it was at work. */
  if (g_str_equal (parts[0], "terrain"))
    return TRUE;
  if (!g_strv_contains ((const char *[]){ "skills", "items", "cards", "effects", NULL }, parts[0]))
    return FALSE;
  for (guint i = 0; i < audit->tally->accounts->len; i++) {
    const FrayAccount *account = &g_array_index (audit->tally->accounts, FrayAccount, i);
    if (g_str_equal (account->table, parts[0]) && g_str_equal (account->row, parts[1]) &&
        (account->counts[FRAY_COUNT_USES] + account->counts[FRAY_COUNT_TRIGGERS] > 0 ||
         account->own == FRAY_OWN_SILENT))
      return FALSE;
  }
  FRAY_VALUE_EACH (encounter, g_str_equal (parts[0], "items") ? audit->encounters : NULL)
    FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
      FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
        if (fray_value_has_string (fray_audit_get_of_entrant (audit, entrant, "equipment"), parts[1]))
          return FALSE;
  return TRUE;
}

static gboolean
is_in_useless_row (const FrayAudit *audit, const char *path)
{
  for (guint i = 0; i < audit->claims->len; i++) {
    const FrayClaim *claim = audit->claims->pdata[i];
    g_autofree char *within = g_strconcat (fray_value_get_string (claim->finding, "path"), ".", NULL);
    if (claim->kind == FRAY_FINDING_USELESS && g_str_has_prefix (path, within))
      return TRUE;
  }
  return FALSE;
}

static FrayClaim *
add_claim (FrayAudit *audit, FrayFindingKind kind, const Value *value, double from, double to)
{
  g_autoptr (FrayValue) changes = make_change (value, to);
  FrayClaim *claim = fray_audit_add_claim (audit, kind, audit->counted, value->path,
                                           fray_value_name (value->tunable), changes);

  if (from != value->value)
    claim->other_changes = make_change (value, from);
  fray_value_add_number (claim->finding, "value", value->value);
  fray_value_add_number (claim->finding, "from", from);
  fray_value_add_number (claim->finding, "to", to);
  return claim;
}

static void
make_claims (FrayAudit *audit, const Value *value)
{
  if (value->cliff_swing != 0)
    add_claim (audit, FRAY_FINDING_CLIFF, value, value->cliff_from, value->cliff_to)->direction =
      value->cliff_swing > 0 ? 1 : -1;
  /* A value that a row only inherits is not one that the designer put there. */
  if (!value->seems_dead || !fray_path_get (audit->pack, value->path) ||
      is_in_useless_row (audit, value->path))
    return;
  /* In a rout, much never comes into play. Only the rules can then tell that a value does nothing. */
  if (!value->is_unread && fray_audit_is_foregone (audit, audit->counted))
    return;
  FrayClaim *claim = add_claim (audit, FRAY_FINDING_NO_EFFECT, value, value->half, value->twice);
  claim->battles = value->is_unread ? 0 : audit->screened.endings->len;
  fray_value_add (claim->finding, "unread", fray_value_new_bool (value->is_unread));
}

gboolean
fray_audit_screen_values (FrayAudit *audit, GError **error)
{
  g_autoptr (FrayValue) tunables =
    fray_tunables_list (audit->pack, audit->trials.simulation->encounter, FALSE);
  g_autoptr (GArray) values = g_array_new (FALSE, TRUE, sizeof (Value));
  Screening screening = { audit, values };

  FRAY_VALUE_EACH (tunable, tunables) {
    Value value = { tunable, fray_value_get_string (tunable, "id"),
                    fray_value_get_number (tunable, "value", 0) };
    /* A stat's default is tried where an entrant has it. */
    if (value.value != 0 && !g_str_has_prefix (value.path, "stats.") && !is_in_idle_row (audit, value.path))
      g_array_append_val (values, value);
  }
  fray_trials_expect (&audit->trials, (guint64) values->len * audit->screened.endings->len / 2 +
                                        (guint64) audit->battles * (audit->claims->len + 4));
  if (!fray_trials_spread (&audit->trials, values->len, screen_value, &screening, error))
    return FALSE;
  fray_value_add_number (audit->result, "values", values->len);
  for (guint i = 0; i < values->len; i++)
    make_claims (audit, &g_array_index (values, Value, i));
  return TRUE;
}
