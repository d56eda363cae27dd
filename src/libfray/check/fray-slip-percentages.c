/* Warns of a percentage that stands where points are counted. `holder.hp < 50%` reads as "below half health",
 * but 50% is the number 0.5. */
#include "check/fray-flow.h"
#include "check/fray-slips.h"

/* A stat that is only ever given 1, 2 or 3 may well be a multiplier. */
#define LARGEST_MULTIPLIER 3

/* 0% is left out, since it means the same either way. */
static gboolean
is_written_as_percentage (const FrayNode *number)
{
  const char *source = number ? number->site->source : NULL;

  if (!source || number->kind != FRAY_NODE_NUMBER || number->number == 0)
    return FALSE;
  /* The value of a constant or a parameter is the whole of its text. */
  if (!fray_slip_has_text (number))
    return strchr (source, '%') != NULL;
  return memchr (source + number->start, '%', number->end - number->start) != NULL;
}

static GHashTable *
find_percentage_parameters (const FrayRules *rules)
{
  GHashTable *found = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    for (guint k = 0; kind->members && k < kind->members->len; k++) {
      const FrayMemberValue *value = &g_array_index (kind->members, FrayMemberValue, k);
      gpointer key = (gpointer) value->member;
      if (!is_written_as_percentage (value->literal))
        g_hash_table_insert (found, key, GINT_TO_POINTER (FALSE));
      else if (!g_hash_table_contains (found, key))
        g_hash_table_insert (found, key, GINT_TO_POINTER (TRUE));
    }
  }
  return found;
}

static gboolean
is_percentage (FraySlips *slips, const FrayNode *node)
{
  if (!fray_slip_has_text (node))
    return FALSE;
  if (fray_node_is_operation (node, FRAY_OP_NEGATE))
    return is_percentage (slips, node->args[0]);
  if (node->kind == FRAY_NODE_CONSTANT)
    return is_written_as_percentage (((const FrayConstant *) node->data)->literal);
  if (node->kind != FRAY_NODE_MEMBER)
    return is_written_as_percentage (node);
  if (!slips->percentages)
    slips->percentages = find_percentage_parameters (slips->checker->rules);
  return g_hash_table_lookup (slips->percentages, node->data) != NULL;
}

/* Whether @stat counts points, as health does, and is no rate, multiplier or gauge from 0 to 1. */
static gboolean
counts_points (FraySlips *slips, const FrayStat *stat)
{
  const FrayGivenValues *given = fray_slip_given_values (slips, stat);

  if (stat->rounding != FRAY_ROUND_NOT)
    return TRUE;
  if (given->has_percentage || stat->max <= 1)
    return FALSE;
  /* Health that no row gives comes from its `entry` formula. */
  if (stat->pool)
    return given->highest > 1 || (stat->health && given->highest == 0);
  return !stat->entry && !given->has_fraction && given->highest > LARGEST_MULTIPLIER;
}

/* @read is a formula that names @stat, such as `holder.hp`. Gives that for the whole of which a share is
 * meant: a pool's maximum, or else the stat itself. */
static const char *
name_the_whole (FraySlips *slips, const char *read, const FrayStat *stat, gboolean is_maximum)
{
  /* A part is named by its stat's id, and then brackets. */
  const char *end = stat->whole ? strrchr (read, '[') : NULL;
  const char *id = end ? g_strrstr_len (read, end - read, stat->whole->id) : g_strrstr (read, stat->id);

  if (!stat->pool || is_maximum || !id)
    return read;
  return fray_string (slips->checker, "%.*smax_%s", (int) (id - read), read, id);
}

static void
suggest_share (FraySlips *slips, const FrayNode *percentage, const FrayStat *stat, const char *formula)
{
  fray_slip_warn (
    slips, percentage,
    g_strdup_printf (_ ("“%s” is a plain number (50%% is 0.5), not a share of “%s”; write “%s”"),
                     fray_slip_text (slips, percentage), stat->id, formula));
}

static void
suggest_points (FraySlips *slips, const FrayNode *percentage, const FrayStat *stat)
{
  fray_slip_warn (slips, percentage,
                  g_strdup_printf (_ ("“%s” is a plain number (50%% is 0.5), but “%s” counts whole points; "
                                      "leave out the “%%”, or multiply by the amount that it is a share of"),
                                   fray_slip_text (slips, percentage), stat->id));
}

/* @read and @percentage are the two sides of @comparison. */
static gboolean
check_comparison (FraySlips *slips, const FrayNode *comparison, const FrayNode *read,
                  const FrayNode *percentage)
{
  const char *source = comparison->site->source;

  if (read->kind != FRAY_NODE_STAT || !is_percentage (slips, percentage) ||
      !counts_points (slips, read->data))
    return FALSE;

  const FrayStat *stat = read->data;
  if (!stat->pool || read->index) {
    suggest_points (slips, percentage, stat);
    return TRUE;
  }
  suggest_share (slips, percentage, stat,
                 fray_string (slips->checker, "%.*s * %s%.*s", percentage->end - comparison->start,
                              source + comparison->start,
                              name_the_whole (slips, fray_slip_text (slips, read), stat, FALSE),
                              comparison->end - percentage->end, source + percentage->end));
  return TRUE;
}

/* @write is a `set` or a `change`. */
static gboolean
check_write (FraySlips *slips, const FrayNode *write)
{
  const FrayNode *amount = write->args[1];
  /* The stat's owner comes from the formula that names the stat. */
  const char *written = write->args[0]->site->source;

  if (!written || !is_percentage (slips, amount) || !counts_points (slips, write->data))
    return FALSE;
  suggest_share (slips, amount, write->data,
                 fray_string (slips->checker, "%s * %s", fray_slip_text (slips, amount),
                              name_the_whole (slips, written, write->data, write->index)));
  return TRUE;
}

gboolean
fray_slip_check_percentage (FraySlips *slips, const FrayNode *node)
{
  if (node->kind == FRAY_NODE_COMPARE && fray_slip_is_infix (node))
    return check_comparison (slips, node, node->args[0], node->args[1]) ||
           check_comparison (slips, node, node->args[1], node->args[0]);
  if (fray_node_is_operation (node, FRAY_OP_SET_STAT) || fray_node_is_operation (node, FRAY_OP_CHANGE))
    return check_write (slips, node);
  return FALSE;
}

/* The formula of a stat's `start`, or the amount of a modifier, which follows its condition. */
static const FrayNode *
result_of (const FrayFunction *function, gboolean has_condition)
{
  const FrayNode *result = function->body->args[0];
  return has_condition ? result->args[1] : result;
}

static void
check_modifier (FraySlips *slips, const FrayStat *stat, const FrayNode *amount)
{
  if (g_str_has_suffix (amount->site->path, ".multiply") || !is_percentage (slips, amount) ||
      !counts_points (slips, stat))
    return;

  const char *text = fray_slip_text (slips, amount);
  const char *factor = text;
  if (g_str_has_suffix (amount->site->path, ".add"))
    factor = *text == '-' ? fray_string (slips->checker, "100%% - %s", text + 1)
                          : fray_string (slips->checker, "100%% + %s", text);
  fray_slip_warn (slips, amount,
                  g_strdup_printf (_ ("“%s” is a plain number (50%% is 0.5), not a share of “%s”; use "
                                      "“multiply” in its place, with “%s”"),
                                   text, stat->pool ? stat->max_id : stat->id, factor));
}

void
fray_slip_check_stat_percentages (FraySlips *slips, const FrayStat *stat)
{
  const FrayNode *start = stat->start ? result_of (stat->start, FALSE) : NULL;

  if (start && is_percentage (slips, start) && counts_points (slips, stat))
    suggest_share (slips, start, stat,
                   fray_string (slips->checker, "%s * value", fray_slip_text (slips, start)));
  for (guint i = 0; i < stat->modifiers->len; i++)
    check_modifier (slips, stat, result_of (stat->modifiers->pdata[i], TRUE));
}
