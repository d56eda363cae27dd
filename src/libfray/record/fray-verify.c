/* Runs a replay again, and finds where the new battle first differs from the recorded one. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "drive/fray-script.h"
#include "record/fray-campaign-run.h"
#include "replay/fray-format.h"

#include <glib/gi18n.h>

#define LONGEST_QUOTE 300
#define LONGEST_QUOTED_LIST 8
#define QUOTE_CONTEXT 40 /* Characters kept before the place where two long quotes part. */

typedef struct {
  GString *place; /* NULL when there is no difference. */
  FrayValue *recorded, *fresh;
  double seq; /* When it happens. */
  const char *field;
  FrayValue *round; /* Or NULL. */
  guint action;     /* Among that round's, from 1; or 0. */
} Difference;

/* Takes @part, and puts it before the difference's place. */
static Difference
prefix_place (Difference difference, char *part)
{
  if (difference.place && difference.place->len > 0)
    g_string_prepend (difference.place, ", ");
  if (difference.place)
    g_string_prepend (difference.place, part);
  g_free (part);
  return difference;
}

/* When a result or an action happens. An action begins between two results. 0 for any other value. */
static double
time_of (FrayValue *value)
{
  double begins = fray_value_get_number (value, "after_seq", -0.5) + 0.5;
  return fray_value_get_number (value, "seq", begins);
}

/* Frees the later one. */
static Difference
earlier (Difference a, Difference b)
{
  gboolean first = a.place && (!b.place || a.seq <= b.seq);
  if (a.place && b.place)
    g_string_free (first ? b.place : a.place, TRUE);
  return first ? a : b;
}

static char *
name_member (const char *list, FrayValue *member, guint index)
{
  const char *id = fray_value_get_string (member, "id"), *uses = fray_value_get_string (member, "uses"),
             *actor = fray_value_get_string (member, "actor");
  g_autofree char *what = uses && actor ? g_strdup_printf (" (%s: %s)", actor, uses) : g_strdup ("");

  if (strcmp (list, "rounds") == 0)
    return g_strdup_printf (_ ("round %.0f"), fray_value_get_number (member, "index", index));
  if (strcmp (list, "actions") == 0)
    return g_strdup_printf (_ ("action %u%s"), index + 1, what);
  if (strcmp (list, "sub_actions") == 0)
    return g_strdup_printf (_ ("sub-action %u%s"), index + 1, what);
  if (strcmp (list, "results") == 0)
    return g_strdup_printf (_ ("result %u"), index + 1);
  return id ? g_strdup (id) : g_strdup_printf ("%s.%u", list, index);
}

static Difference compare (const char *key, FrayValue *recorded, FrayValue *fresh);

static Difference
compare_key (const char *key, FrayValue *recorded, FrayValue *fresh)
{
  FrayValue *a = fray_value_get (recorded, key), *b = fray_value_get (fresh, key);
  gboolean lists = fray_value_kind (a) == FRAY_VALUE_LIST && fray_value_kind (b) == FRAY_VALUE_LIST;
  Difference difference = compare (key, a, b);

  if (!difference.field)
    difference.field = key;
  if (!difference.place)
    return difference;
  if (difference.place->len == 0)
    return prefix_place (difference, g_strdup_printf (_ ("field “%s”"), key));
  /* The name of a list's member already says which list it is in. */
  return lists ? difference : prefix_place (difference, g_strdup (key));
}

static Difference
compare_maps (FrayValue *recorded, FrayValue *fresh)
{
  FrayValue *both[] = { fresh, recorded };
  Difference first = { 0 };

  /* An action's results and sub-actions interleave, so each key's first difference competes by its time. */
  for (guint side = 0; side < 2; side++)
    FRAY_VALUE_EACH (value, both[side]) {
      const char *key = fray_value_key_at (both[side], value_index);
      if (fray_format_is_incidental (key, fresh, recorded) || (side == 1 && fray_value_get (fresh, key)))
        continue;
      Difference difference = compare_key (key, recorded, fresh);
      if (difference.seq == 0)
        difference.seq = time_of (fresh);
      first = earlier (first, difference);
    }
  return first;
}

/* A short list of plain values is easier to read quoted whole. */
static gboolean
is_compared_by_member (FrayValue *recorded, FrayValue *fresh)
{
  if (fray_value_kind (recorded) != FRAY_VALUE_LIST || fray_value_kind (fresh) != FRAY_VALUE_LIST)
    return FALSE;
  gboolean holds_maps = fray_value_kind (fray_value_at (fresh, 0)) == FRAY_VALUE_MAP ||
                        fray_value_kind (fray_value_at (recorded, 0)) == FRAY_VALUE_MAP;
  return holds_maps || fray_value_length (fresh) > LONGEST_QUOTED_LIST;
}

static Difference
compare (const char *key, FrayValue *recorded, FrayValue *fresh)
{
  FrayValueKind kind = fray_value_kind (fresh);
  double number = 0;

  if (fray_value_equal (recorded, fresh) ||
      (kind == FRAY_VALUE_NUMBER && fray_value_to_number (recorded, &number) &&
       number == fray_value_number (fresh, 0)))
    return (Difference){ 0 };
  /* A server leaves out an empty list, or writes null for it. */
  if (!recorded && kind >= FRAY_VALUE_LIST && fray_value_length (fresh) == 0)
    return (Difference){ 0 };
  if (kind == FRAY_VALUE_MAP && fray_value_kind (recorded) == kind)
    return compare_maps (recorded, fresh);
  if (is_compared_by_member (recorded, fresh)) {
    for (guint i = 0; i < MAX (fray_value_length (recorded), fray_value_length (fresh)); i++) {
      FrayValue *a = fray_value_at (recorded, i), *b = fray_value_at (fresh, i);
      Difference difference = compare (key, a, b);
      if (strcmp (key, "rounds") == 0)
        difference.round = a ? a : b;
      if (strcmp (key, "actions") == 0)
        difference.action = i + 1;
      if (difference.place)
        return prefix_place (difference, name_member (key, a ? a : b, i));
    }
    return (Difference){ 0 };
  }
  FrayValue *either = fresh ? fresh : recorded;
  return (Difference){ g_string_new (NULL), recorded, fresh, time_of (either) };
}

/* A long value is cut to the part where it departs from @other. */
static char *
quote (FrayValue *value, FrayValue *other)
{
  g_autofree char *text = value ? fray_json_write_line (value) : g_strdup (_ ("nothing"));
  g_autofree char *other_text = other ? fray_json_write_line (other) : g_strdup ("");
  glong length = g_utf8_strlen (text, -1);
  gsize shared = 0;

  if (length <= LONGEST_QUOTE)
    return g_steal_pointer (&text);
  while (text[shared] && text[shared] == other_text[shared])
    shared++;

  glong start = MAX (g_utf8_strlen (text, (gssize) shared) - QUOTE_CONTEXT, 0);
  glong end = MIN (start + LONGEST_QUOTE, length);
  g_autofree char *part = g_utf8_substring (text, start, end);
  return g_strconcat (start > 0 ? "…" : "", part, end < length ? "…" : "", NULL);
}

static FrayValue *
describe (const Difference *difference)
{
  FrayValue *details = fray_value_new_map ();

  fray_value_add (details, "round", fray_value_ref (fray_value_get (difference->round, "index")));
  if (difference->action > 0)
    fray_value_add_number (details, "action", difference->action);
  fray_value_add_string (details, "field", difference->field);
  fray_value_add (details, "replay", fray_value_ref (difference->recorded));
  fray_value_add (details, "rules", fray_value_ref (difference->fresh));
  return details;
}

/* A fault of the replay's shape is not reported here: it shows as a difference. */
static FrayValue *
normalize (FrayValue *replay)
{
  g_auto (FrayFaults) faults = { 0 };
  FrayValue *normal = fray_replay_normalize (replay, &faults);

  if (!faults.refusal)
    return normal;
  fray_value_unref (normal);
  return fray_value_ref (replay);
}

static gboolean
matches_run (FrayValue *replay, const FrayRun *run, FrayValue **details, GError **error)
{
  static const char *const keys[] = { "stats", "sides", "cards", "zones", "rounds", "outcome", "inputs" };
  g_autoptr (FrayValue) normal = normalize (run->replay);
  g_autoptr (FrayValue) again = fray_value_copy (normal);
  FrayValue *inputs = fray_value_put (again, "inputs", fray_value_copy (fray_value_get (again, "inputs")));

  /* Which version ran it is no part of the battle. */
  fray_value_remove_at (inputs, fray_value_index (inputs, "engine"));
  fray_value_add (inputs, "engine",
                  fray_value_ref (fray_value_get (fray_value_get (replay, "inputs"), "engine")));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    Difference difference = compare_key (keys[i], replay, again);
    if (!difference.place)
      continue;
    *details = describe (&difference);
    g_autoptr (GString) place = difference.place;
    g_autofree char *recorded = quote (difference.recorded, difference.fresh);
    g_autofree char *fresh = quote (difference.fresh, difference.recorded);
    if (run->failure && !difference.fresh)
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_DIFFERS,
                   _ ("%s: the replay has %s, but the rules stop before it: %s"), place->str, recorded,
                   run->failure->message);
    else
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_DIFFERS, _ ("%s: the replay has %s, but the rules give %s"),
                   place->str, recorded, fresh);
    return FALSE;
  }
  return TRUE;
}

static gboolean
can_run (FrayValue *replay, gboolean has_rules, guint64 *seed, GError **error)
{
  static const char *const needed[] = { "inputs", "seed", "encounter", "pack" };
  FrayValue *given = fray_value_get (replay, "seed");
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < G_N_ELEMENTS (needed) - has_rules; i++) {
    if (fray_value_get (replay, needed[i]))
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("the replay has no “%s”, so it can be played but not run again"), needed[i]);
    return FALSE;
  }
  if (fray_value_get_number (fray_value_get (replay, "inputs"), "engine", 0) > FRAY_ENGINE_VERSION) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                         _ ("inputs.engine: a newer version of Fray ran this battle"));
    return FALSE;
  }
  const char *digits = fray_value_string (given);
  if (!digits)
    digits = fray_number_format (fray_value_number (given, -1), buffer);
  if (g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT64, seed, NULL))
    return TRUE;
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                       _ ("seed: this must be a whole number below 2^64"));
  return FALSE;
}

FrayRun *
fray_run_verify (FrayValue *replay, FrayRules *rules, gboolean trace, GCancellable *cancellable,
                 GError **error)
{
  return fray_run_verify_full (replay, rules, trace, NULL, cancellable, error);
}

/* A replay from before a correction of the rules' meaning may differ for that reason alone. It may also have
 * a pack that is now refused. */
static void
explain_earlier_engine (FrayValue *replay, gboolean on_own_pack, GError **error, FrayValue **details)
{
  FrayValue *engine = fray_value_get (fray_value_get (replay, "inputs"), "engine");

  if (fray_value_number (engine, FRAY_ENGINE_VERSION) >= FRAY_ENGINE_VERSION)
    return;
  if (on_own_pack && g_error_matches (*error, FRAY_ERROR, FRAY_ERROR_PACK)) {
    (*error)->code = FRAY_ERROR_DIFFERS;
    *details = fray_value_new_map ();
  }
  if (!g_error_matches (*error, FRAY_ERROR, FRAY_ERROR_DIFFERS))
    return;
  fray_value_add (*details, "engine", fray_value_ref (engine));
  g_prefix_error (
    error, "%s",
    _ (
      "an earlier version of Fray recorded it, and corrections since then, such as to arithmetic, can change a battle: "));
}

FrayRun *
fray_run_verify_full (FrayValue *replay, FrayRules *rules, gboolean trace, FrayValue **difference,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) normal = normalize (replay);
  g_autoptr (FrayValue) details = NULL;
  GError *failure = NULL;
  g_autoptr (FrayRun) run = fray_run_again (normal, rules, trace, cancellable, &failure);

  if (run && matches_run (normal, run, &details, &failure))
    return g_steal_pointer (&run);
  explain_earlier_engine (normal, rules == NULL, &failure, &details);
  if (difference)
    *difference = g_steal_pointer (&details);
  g_propagate_error (error, failure);
  return NULL;
}

FrayRun *
fray_run_again (FrayValue *replay, FrayRules *rules, gboolean trace, GCancellable *cancellable,
                GError **error)
{
  FrayValue *inputs = fray_value_get (replay, "inputs");
  g_auto (GStrv) choices = fray_script_words (fray_value_get (inputs, "choices"));
  g_auto (GStrv) chances = fray_script_words (fray_value_get (inputs, "chances"));
  g_auto (GStrv) rolls = fray_script_words (fray_value_get (inputs, "rolls"));
  g_auto (GStrv) people = fray_script_words (fray_value_get (inputs, "people"));
  FrayRunRequest request = {
    .choices = (const char **) choices,
    .chances = (const char **) chances,
    .rolls = (const char **) rolls,
    .people = (const char **) people,
    .wait = !fray_value_get (replay, "outcome"),
    .trace = trace,
    .earlier = replay,
    .edits = fray_value_get (inputs, "edits"),
  };

  fray_run_request_follow (&request, replay);
  if (!can_run (replay, rules != NULL, &request.seed, error))
    return NULL;
  g_autoptr (FrayRules) used =
    rules ? fray_rules_ref (rules) : fray_rules_new (fray_value_get (replay, "pack"));
  return fray_run_new (used, &request, cancellable, error);
}
