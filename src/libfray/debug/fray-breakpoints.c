/* Describes breakpoints, and finds the next beat at which one is hit. Most are matched against the replay's
 * results or the trace's moments as the search passes them. A formula's hits are found beforehand, by
 * fray-condition.c. */
#include "debug/fray-breakpoints.h"

#include "debug/fray-find.h"
#include "schema/fray-path.h"
#include "syntax/fray-listing.h"

#include <glib/gi18n.h>

const FrayHappening *
fray_breakpoint_happenings (void)
{
  /* Most are types of results. */
  static const FrayHappening happenings[] = {
    { "damage", N_ ("Damage is dealt") },
    { "heal", N_ ("Someone is healed") },
    { "miss", N_ ("An attack misses") },
    { "fall", N_ ("A fighter falls") },
    { "effect_added", N_ ("An effect is put on") },
    { "effect_removed", N_ ("An effect goes") },
    { "create", N_ ("A fighter joins") },
    { "move", N_ ("A card moves") },
    { "roll", N_ ("Dice are rolled"), TRUE },
    { "question", N_ ("A question is asked"), TRUE },
    { "phase", N_ ("A phase begins") },
    { NULL },
  };
  return happenings;
}

static FrayValue *
get_pack (const FrayTimeline *timeline)
{
  return timeline && timeline->run ? fray_rules_get_tree (timeline->run->rules) : NULL;
}

/* The line as the Rule tab lists it, after its rule's title. */
static char *
describe_line (FrayValue *pack, const char *place)
{
  g_autofree char *body = g_strdup (place);
  char *steps = strstr (body, ".steps.");

  if (!steps || !pack || !fray_path_get (pack, place))
    return g_strdup (place);
  *steps = '\0';

  g_autoptr (FrayListing) listing = fray_listing_new (pack, body);
  int line = listing ? fray_listing_find (listing, place) : -1;
  if (line < 0)
    return g_strdup (place);
  return g_strdup_printf (_ ("%s, line %d: %s"), listing->title,
                          (int) g_array_index (listing->lines, FrayListingLine, line).number,
                          g_array_index (listing->lines, FrayListingLine, line).text);
}

char *
fray_breakpoint_describe (const FrayBreakpoint *breakpoint, const FrayTimeline *timeline)
{
  if (breakpoint->kind == FRAY_BREAK_LINE)
    return describe_line (get_pack (timeline), breakpoint->text);
  if (breakpoint->kind >= FRAY_BREAK_CONDITION)
    return g_strdup_printf (_ ("When %s"), breakpoint->text);
  for (const FrayHappening *happening = fray_breakpoint_happenings (); happening->id; happening++)
    if (breakpoint->kind == FRAY_BREAK_HAPPENING && g_str_equal (happening->id, breakpoint->text))
      return g_strdup (_ (happening->name));
  return g_strdup_printf (_ ("The event “%s” is emitted"), breakpoint->text);
}

void
fray_breakpoint_forget (FrayBreakpoint *breakpoint)
{
  g_cancellable_cancel (breakpoint->seeking);
  g_clear_object (&breakpoint->seeking);
  g_clear_pointer (&breakpoint->hits, g_array_unref);
  g_clear_pointer (&breakpoint->problem, g_free);
}

static void
clear_breakpoint (gpointer data)
{
  fray_breakpoint_forget (data);
  g_free (((FrayBreakpoint *) data)->text);
}

GArray *
fray_breakpoints_new (void)
{
  GArray *breakpoints = g_array_new (FALSE, FALSE, sizeof (FrayBreakpoint));

  g_array_set_clear_func (breakpoints, clear_breakpoint);
  return breakpoints;
}

guint
fray_breakpoints_index (const GArray *breakpoints, FrayBreakKind kind, const char *text)
{
  for (guint i = 0; i < breakpoints->len; i++) {
    const FrayBreakpoint *breakpoint = &g_array_index (breakpoints, FrayBreakpoint, i);
    if (breakpoint->kind == kind && g_strcmp0 (breakpoint->text, text) == 0)
      return i;
  }
  return FRAY_NO_INDEX;
}

typedef struct {
  const FrayTimeline *timeline;
  GHashTable *events; /* From the address of a step's place to the id of the event that it emits, or "". */
} Search;

static const char *
find_event (Search *search, const char *place)
{
  const char *event = g_hash_table_lookup (search->events, place);

  if (!event) {
    FrayValue *step = fray_path_get (get_pack (search->timeline), place);
    if (g_strcmp0 (fray_value_get_string (step, "do"), "emit") == 0)
      event = fray_value_get_string (step, "event");
    if (!event)
      event = "";
    g_hash_table_insert (search->events, (gpointer) place, (gpointer) event);
  }
  return event;
}

/* Whether the step at the LINE moment @index is stopped by its “if”. */
static gboolean
is_skipped (const FrayTimeline *timeline, guint index)
{
  const char *place = fray_timeline_moment (timeline, index)->place;

  for (index++; index < timeline->run->trace->moments->len; index++) {
    const FrayMoment *moment = fray_timeline_moment (timeline, index);
    if (moment->kind == FRAY_MOMENT_CALL && moment->index != FRAY_NO_INDEX)
      index = moment->index;
    else if (moment->kind == FRAY_MOMENT_VALUE && moment->flag && g_str_has_prefix (moment->place, place))
      return g_str_equal (moment->place + strlen (place), ".if") && g_str_equal (moment->text, "no");
    else if (!fray_moment_is_working (moment) && moment->kind != FRAY_MOMENT_ROLL)
      break;
  }
  return FALSE;
}

static gboolean
is_moment_hit (Search *search, const FrayBreakpoint *breakpoint, guint index)
{
  const FrayMoment *moment = fray_timeline_moment (search->timeline, index);

  if (breakpoint->kind == FRAY_BREAK_HAPPENING)
    return (moment->kind == FRAY_MOMENT_ROLL && g_str_equal (breakpoint->text, "roll")) ||
           (moment->kind == FRAY_MOMENT_QUESTION && g_str_equal (breakpoint->text, "question"));
  if (breakpoint->kind == FRAY_BREAK_EVENT)
    return moment->kind == FRAY_MOMENT_LINE &&
           g_str_equal (find_event (search, moment->place), breakpoint->text) &&
           !is_skipped (search->timeline, index);
  /* Where lines are stops of their own, find_line() finds them. */
  gboolean is_line = moment->kind == FRAY_MOMENT_LINE && search->timeline->detail != FRAY_DETAIL_CALLS;
  return (is_line || moment->kind == FRAY_MOMENT_CALL) && g_strcmp0 (moment->place, breakpoint->text) == 0;
}

static gboolean
is_result_hit (const FrayReplay *replay, const FrayBreakpoint *breakpoint, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);

  if (breakpoint->kind == FRAY_BREAK_CONDITION)
    return fray_find_makes_true (replay, breakpoint->text, seq);
  if (g_str_equal (breakpoint->text, "fall"))
    return result->type == FRAY_RESULT_PLACE &&
           g_strcmp0 (fray_value_get_string (result->value, "place"), "fallen") == 0;
  return g_strcmp0 (fray_value_get_string (result->value, "type"), breakpoint->text) == 0;
}

/* Whether any of @hits is above @after, and at most @last. */
static gboolean
has_hit_within (const GArray *hits, guint after, guint last)
{
  guint low = 0;

  for (guint high = hits->len; low < high;) {
    guint middle = (low + high) / 2;
    if (g_array_index (hits, guint, middle) <= after)
      low = middle + 1;
    else
      high = middle;
  }
  return low < hits->len && g_array_index (hits, guint, low) <= last;
}

/* Whether it is hit after the beat @before, and by @beat. */
static gboolean
is_hit (Search *search, const FrayBreakpoint *breakpoint, const FrayBeat *before, const FrayBeat *beat)
{
  const FrayTimeline *timeline = search->timeline;

  if (breakpoint->kind == FRAY_BREAK_FORMULA)
    return breakpoint->hits && has_hit_within (breakpoint->hits, before->entry, beat->entry);
  for (guint seq = before->seq + 1; breakpoint->kind >= FRAY_BREAK_HAPPENING && seq <= beat->seq; seq++)
    if (is_result_hit (timeline->replay, breakpoint, seq))
      return TRUE;
  if (breakpoint->kind == FRAY_BREAK_CONDITION || !fray_timeline_shows_trace (timeline))
    return FALSE;
  guint last = MIN (beat->moment, timeline->run->trace->moments->len - 1);
  /* The first beat has no moment, and one more than FRAY_NO_INDEX is 0. */
  for (guint i = before->moment + 1; i <= last; i++)
    if (is_moment_hit (search, breakpoint, i))
      return TRUE;
  return FALSE;
}

/* The first enabled breakpoint that is hit at the beat @index, or FRAY_NO_INDEX. */
static guint
find_hit_at_beat (Search *search, const GArray *breakpoints, guint index)
{
  const FrayBeat *beat = fray_timeline_beat (search->timeline, index);

  /* Nothing has happened by the first beat. */
  for (guint i = 0; index > 0 && i < breakpoints->len; i++) {
    const FrayBreakpoint *breakpoint = &g_array_index (breakpoints, FrayBreakpoint, i);
    if (breakpoint->enabled && is_hit (search, breakpoint, beat - 1, beat))
      return i;
  }
  return FRAY_NO_INDEX;
}

/* Moves @at to the nearest line that way which has an enabled breakpoint, among the lines after its beat.
 * Returns that breakpoint, or FRAY_NO_INDEX. Going back from a beat itself, it looks at all those lines. */
static guint
find_line (const GArray *breakpoints, const FrayTimeline *timeline, FrayPosition *at, gboolean forward)
{
  guint first = 0, end = 0;

  fray_position_list_moments (timeline, at->beat, &first, &end);
  if (at->moment != FRAY_NO_INDEX && forward)
    first = at->moment + 1;
  else if (at->moment != FRAY_NO_INDEX)
    end = at->moment;
  for (guint i = first; i < end; i++) {
    guint index = forward ? i : end - 1 - (i - first);
    const FrayMoment *moment = fray_timeline_moment (timeline, index);
    guint which = moment->kind == FRAY_MOMENT_LINE
                    ? fray_breakpoints_index (breakpoints, FRAY_BREAK_LINE, moment->place)
                    : FRAY_NO_INDEX;

    if (which != FRAY_NO_INDEX && g_array_index (breakpoints, FrayBreakpoint, which).enabled) {
      at->moment = index;
      return which;
    }
  }
  return FRAY_NO_INDEX;
}

static guint
search_forward (Search *search, const GArray *breakpoints, FrayPosition *at, guint to)
{
  guint which = FRAY_NO_INDEX;

  while (which == FRAY_NO_INDEX && at->beat < to) {
    which = find_line (breakpoints, search->timeline, at, TRUE);
    if (which == FRAY_NO_INDEX) {
      *at = fray_position_at_beat (at->beat + 1);
      which = find_hit_at_beat (search, breakpoints, at->beat);
    }
  }
  return which;
}

static guint
search_back (Search *search, const GArray *breakpoints, FrayPosition *at, guint to)
{
  guint which = FRAY_NO_INDEX;

  while (which == FRAY_NO_INDEX && (at->beat > to || at->moment != FRAY_NO_INDEX)) {
    at->beat -= at->moment == FRAY_NO_INDEX;
    which = find_line (breakpoints, search->timeline, at, FALSE);
    if (which == FRAY_NO_INDEX) {
      at->moment = FRAY_NO_INDEX;
      which = find_hit_at_beat (search, breakpoints, at->beat);
    }
  }
  return which;
}

FrayPosition
fray_breakpoints_find (const GArray *breakpoints, const FrayTimeline *timeline, FrayPosition from, guint to,
                       guint *which)
{
  g_autoptr (GHashTable) events = g_hash_table_new (NULL, NULL);
  Search search = { timeline, events };
  guint found = FRAY_NO_INDEX;

  if (breakpoints->len > 0 && to > from.beat)
    found = search_forward (&search, breakpoints, &from, MIN (to, timeline->beats->len - 1));
  else if (breakpoints->len > 0)
    found = search_back (&search, breakpoints, &from, to);
  if (found == FRAY_NO_INDEX)
    return fray_position_at_beat (FRAY_NO_INDEX);
  if (which)
    *which = found;
  return from;
}
