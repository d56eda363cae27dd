/* Warns of a condition, or a part of one, that is always no: because of the numbers in it or a stat's limits,
 * because of the type of what it tests, or because two of its parts contradict each other. */
#include "check/fray-flow.h"
#include "check/fray-slips.h"

#include <math.h>

/* How one value may stand to another, as bits. */
enum { BELOW = 1, SAME = 2, ABOVE = 4, ANY_OUTCOME = BELOW | SAME | ABOVE };

/* What a condition says: that `subject` stands to `other` in one of the `outcomes`. A condition that compares
 * nothing is its own subject, with no `other`, and SAME stands for yes. */
typedef struct {
  const FrayNode *written, *subject, *other;
  guint outcomes;
} Claim;

typedef struct {
  double lowest, highest;
} Range;

static const Range any_number = { -INFINITY, INFINITY };

static gboolean
is_whole_number (Range range)
{
  return range.lowest == range.highest && range.lowest == floor (range.lowest) &&
         fabs (range.lowest) <= G_MAXINT;
}

static Range
stat_range (FraySlips *slips, const FrayNode *read)
{
  const FrayStat *stat = read->data;
  Range range = { stat->min, stat->max };

  /* These are not kept within the limits. */
  if (stat->formula || stat->hidden >= 0 || !FRAY_IS (stat->type, NUMBER))
    return any_number;
  if (FRAY_IS (read->args[0]->type, FIGHTER) && !g_str_has_prefix (slips->function->path, "stats."))
    return range;
  if (stat->min == -G_MAXDOUBLE && stat->max == G_MAXDOUBLE)
    return range;

  /* Only a fighter's first value is limited, and only once it has entered. */
  const FrayGivenValues *given = fray_slip_given_values (slips, stat);
  return (Range){ MIN (range.lowest, given->lowest), MAX (range.highest, given->highest) };
}

static Range range_of (FraySlips *slips, const FrayNode *node);

/* Fractions are left alone, since their sums depend on the pack's arithmetic. */
static Range
arithmetic_range (FraySlips *slips, const FrayNode *node)
{
  Range right = range_of (slips, node->args[1]);
  Range left = is_whole_number (right) ? range_of (slips, node->args[0]) : any_number;
  double result = 0;

  if (!is_whole_number (left))
    return any_number;
  if (node->op == FRAY_OP_ADD)
    result = left.lowest + right.lowest;
  else if (node->op == FRAY_OP_SUBTRACT)
    result = left.lowest - right.lowest;
  else
    result = left.lowest * right.lowest;
  return (Range){ result, result };
}

static Range
operation_range (FraySlips *slips, const FrayNode *node)
{
  Range operand;

  switch (node->op) {
  case FRAY_OP_ADD:
  case FRAY_OP_SUBTRACT:
  case FRAY_OP_MULTIPLY:
    return arithmetic_range (slips, node);
  case FRAY_OP_NEGATE:
    operand = range_of (slips, node->args[0]);
    return (Range){ -operand.highest, -operand.lowest };
  case FRAY_OP_ROLL:
    return (Range){ range_of (slips, node->args[0]).lowest, range_of (slips, node->args[1]).highest };
  case FRAY_OP_ABSOLUTE:
  case FRAY_OP_LIST_COUNT:
  case FRAY_OP_LIST_INDEX:
    return (Range){ 0, INFINITY };
  default:
    return any_number;
  }
}

/* The values that @node may have. Flags, choices and rows are numbered, with 0 for no and none. */
static Range
range_of (FraySlips *slips, const FrayNode *node)
{
  switch (node->kind) {
  case FRAY_NODE_NUMBER:
    return (Range){ node->number, node->number };
  case FRAY_NODE_WHOLE:
    return (Range){ node->index, node->index };
  case FRAY_NODE_ROW:
    return (Range){ ((const FrayKind *) node->data)->index + 1, ((const FrayKind *) node->data)->index + 1 };
  case FRAY_NODE_STAT:
    return stat_range (slips, node);
  case FRAY_NODE_OP:
    return operation_range (slips, node);
  default:
    return any_number;
  }
}

static gboolean
is_fixed (FraySlips *slips, const FrayNode *node)
{
  Range range = range_of (slips, node);
  return range.lowest == range.highest;
}

static FrayPurity
purity_of (const FrayNode *node)
{
  FrayPurity purity = fray_node_purity (node);

  if (fray_node_callee (node))
    purity = MAX (purity, fray_node_callee (node)->purity);
  for (guint i = 0; i < node->count; i++) {
    FrayPurity of_argument = purity_of (node->args[i]);
    purity = MAX (purity, of_argument);
  }
  return purity;
}

static gboolean
tests_class (const FrayNode *node)
{
  return fray_node_is_operation (node, FRAY_OP_IS) || fray_node_is_operation (node, FRAY_OP_HELD);
}

static gboolean
have_same_data (const FrayNode *a, const FrayNode *b)
{
  if (a->kind == FRAY_NODE_NUMBER || a->kind == FRAY_NODE_EACH)
    return a->number == b->number;
  if (!tests_class (a))
    return a->data == b->data;

  const FrayClass *one = a->data, *other = b->data;
  return one->kind == other->kind && one->tag == other->tag && one->base == other->base;
}

/* Whether @a and @b say the same. Either may be NULL. */
static gboolean
are_same (const FrayNode *a, const FrayNode *b)
{
  if (!a || !b)
    return a == b;
  if (a->kind != b->kind || a->op != b->op || a->index != b->index || a->count != b->count ||
      !have_same_data (a, b))
    return FALSE;
  for (guint i = 0; i < a->count; i++)
    if (!are_same (a->args[i], b->args[i]))
      return FALSE;
  return TRUE;
}

static Claim
swap_sides (Claim claim)
{
  guint outcomes = claim.outcomes & SAME;

  if (claim.outcomes & BELOW)
    outcomes |= ABOVE;
  if (claim.outcomes & ABOVE)
    outcomes |= BELOW;
  return (Claim){ claim.written, claim.other, claim.subject, outcomes };
}

/* A fixed value becomes the claim's `other`, so that `0 > hp` reads as `hp < 0`. */
static Claim
read_claim (FraySlips *slips, const FrayNode *node)
{
  static const guint outcomes[] = {
    [FRAY_EQUAL] = SAME,    [FRAY_UNEQUAL] = BELOW | ABOVE,    [FRAY_LESS] = BELOW,
    [FRAY_GREATER] = ABOVE, [FRAY_NOT_GREATER] = BELOW | SAME, [FRAY_NOT_LESS] = SAME | ABOVE,
  };
  Claim claim = { node, node, NULL, SAME };

  if (node->kind == FRAY_NODE_NOT) {
    claim = read_claim (slips, node->args[0]);
    return (Claim){ node, claim.subject, claim.other, ANY_OUTCOME & ~claim.outcomes };
  }
  if (node->kind == FRAY_NODE_COMPARE)
    claim.outcomes = outcomes[node->op];
  else if (!fray_node_is_operation (node, FRAY_OP_SAME_THING))
    return claim;
  claim.subject = node->args[0];
  claim.other = node->args[1];
  return is_fixed (slips, claim.subject) && !is_fixed (slips, claim.other) ? swap_sides (claim) : claim;
}

/* A modifier could lower the maximum below what the pool holds. */
static gboolean
is_pool_and_its_maximum (const FrayNode *pool, const FrayNode *maximum)
{
  if (pool->kind != FRAY_NODE_STAT || maximum->kind != FRAY_NODE_STAT || pool->data != maximum->data)
    return FALSE;

  const FrayStat *stat = pool->data;
  return !pool->index && maximum->index && stat->modifiers->len == 0 &&
         are_same (pool->args[0], maximum->args[0]) && purity_of (pool) == FRAY_PURE;
}

/* Whether @row is the name of a skill, say, while @thing is an item, a card or an effect. */
static gboolean
is_row_of_other_type (const FrayNode *row, const FrayNode *thing)
{
  return row->kind == FRAY_NODE_ROW && thing->type.base > FRAY_BASE_THING &&
         thing->type.base != row->type.base;
}

static guint
possible_outcomes (FraySlips *slips, const FrayNode *subject, const FrayNode *other)
{
  Range left = range_of (slips, subject), right = range_of (slips, other);
  guint outcomes = 0;

  if (are_same (subject, other) && purity_of (subject) == FRAY_PURE)
    return SAME;
  if (is_pool_and_its_maximum (subject, other))
    return BELOW | SAME;
  if (is_pool_and_its_maximum (other, subject))
    return SAME | ABOVE;
  if (left.lowest < right.highest)
    outcomes |= BELOW;
  if (left.highest > right.lowest)
    outcomes |= ABOVE;
  if (left.lowest <= right.highest && left.highest >= right.lowest)
    outcomes |= SAME;
  return outcomes;
}

static void
warn_plainly (FraySlips *slips, const FrayNode *node)
{
  fray_slip_warn (slips, node,
                  g_strdup_printf (_ ("“%s” is always no; correct it, or delete what depends on it"),
                                   fray_slip_text (slips, node)));
}

static void
warn_of_type (FraySlips *slips, const FrayNode *node, const FrayNode *subject)
{
  g_autofree char *type = fray_type_name (slips->checker->rules, subject->type);

  fray_slip_warn (slips, node,
                  g_strdup_printf (_ ("“%s” is always no, since “%s” is of type “%s”; correct it, or delete "
                                      "what depends on it"),
                                   fray_slip_text (slips, node), fray_slip_text (slips, subject), type));
}

/* @possible is how the subject can stand to the other value, none of which @claim allows. */
static void
warn_of_limit (FraySlips *slips, Claim claim, guint possible)
{
  Range range = range_of (slips, claim.subject);
  const char *whole = fray_slip_text (slips, claim.written), *subject = fray_slip_text (slips, claim.subject);
  char limit[G_ASCII_DTOSTR_BUF_SIZE];

  if (range.lowest == range.highest || !is_fixed (slips, claim.other))
    warn_plainly (slips, claim.written);
  else if (possible & ABOVE)
    fray_slip_warn (slips, claim.written,
                    g_strdup_printf (_ ("“%s” is always no, since “%s” is never below %s; compare it with a "
                                        "value that it can have"),
                                     whole, subject, fray_number_format (range.lowest, limit)));
  else
    fray_slip_warn (slips, claim.written,
                    g_strdup_printf (_ ("“%s” is always no, since “%s” is never above %s; compare it with a "
                                        "value that it can have"),
                                     whole, subject, fray_number_format (range.highest, limit)));
}

static void
check_comparison (FraySlips *slips, const FrayNode *node)
{
  Claim claim = read_claim (slips, node);

  if (!claim.other)
    return;

  guint possible = possible_outcomes (slips, claim.subject, claim.other);
  if (claim.outcomes == SAME && is_row_of_other_type (claim.other, claim.subject))
    warn_of_type (slips, node, claim.subject);
  else if (!(possible & claim.outcomes))
    warn_of_limit (slips, claim, possible);
}

static void
add_tag (GHashTable *tagged, const char *tag, FrayBase base)
{
  if (tag)
    g_hash_table_insert (
      tagged, (gpointer) tag,
      GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (tagged, tag)) | 1U << base));
}

/* A bit for the FrayBase of each row that has @tag. */
static guint
bases_with_tag (FraySlips *slips, const char *tag)
{
  const GPtrArray *kinds = slips->checker->rules->kinds;

  if (!slips->tagged) {
    slips->tagged = g_hash_table_new (g_str_hash, g_str_equal);
    for (guint i = 0; i < kinds->len; i++) {
      const FrayKind *kind = kinds->pdata[i];
      add_tag (slips->tagged, fray_value_get_string (kind->value, "nature"), kind->base);
      FRAY_VALUE_EACH (each, fray_value_get (kind->value, "tags"))
        add_tag (slips->tagged, fray_value_string (each), kind->base);
    }
  }
  return GPOINTER_TO_UINT (g_hash_table_lookup (slips->tagged, tag));
}

/* A bit for the FrayBase of each row that a value of @type may come from. */
static guint
bases_of (FrayType type)
{
  if (type.base == FRAY_BASE_THING)
    return 1U << FRAY_BASE_SKILL | 1U << FRAY_BASE_ITEM | 1U << FRAY_BASE_CARD | 1U << FRAY_BASE_EFFECT |
           1U << FRAY_BASE_TERRAIN;
  return 1U << (type.base == FRAY_BASE_FIGHTER ? FRAY_BASE_TEMPLATE : type.base);
}

/* @node is an `is`, or a has() or held(). */
static void
check_class_test (FraySlips *slips, const FrayNode *node)
{
  const FrayClass *class_ = node->data;
  FrayType tested = node->op == FRAY_OP_IS ? node->args[0]->type : node->type;

  if (class_->base && !(bases_of (tested) & 1U << class_->base))
    warn_of_type (slips, node, node->args[0]);
  if (!class_->tag)
    return;

  /* #good and #bad are there before any row has them, so a game's rules may be ahead of its rows. */
  guint tagged = bases_with_tag (slips, class_->tag);
  if (!tagged || (tagged & bases_of (tested)))
    return;
  if (node->op == FRAY_OP_HELD) {
    fray_slip_warn (slips, node,
                    g_strdup_printf (_ ("this never finds anything, since only fighters have the tag “%s”; "
                                        "to test the fighter itself, write “%s is #%s”"),
                                     class_->tag, fray_slip_text (slips, node->args[0]), class_->tag));
    return;
  }
  g_autofree char *type = fray_type_name (slips->checker->rules, tested);
  fray_slip_warn (slips, node,
                  g_strdup_printf (_ ("“%s” is always no, since nothing of type “%s” has the tag “%s”; give "
                                      "one that tag, or test something else"),
                                   fray_slip_text (slips, node), type, class_->tag));
}

/* Whether the claims say that one thing is of two rows, neither of which extends the other. */
static gboolean
claim_unrelated_rows (Claim a, Claim b)
{
  if (a.outcomes != SAME || b.outcomes != SAME || a.other || b.other ||
      !fray_node_is_operation (a.subject, FRAY_OP_IS) || !fray_node_is_operation (b.subject, FRAY_OP_IS))
    return FALSE;

  const FrayClass *one = a.subject->data, *other = b.subject->data;
  return one->kind && other->kind && are_same (a.subject->args[0], b.subject->args[0]) &&
         !fray_kind_is (one->kind, other) && !fray_kind_is (other->kind, one);
}

static gboolean
contradict (FraySlips *slips, Claim a, Claim b)
{
  if (claim_unrelated_rows (a, b))
    return TRUE;
  if (b.other && are_same (a.subject, b.other))
    b = swap_sides (b);
  if (!are_same (a.subject, b.subject))
    return FALSE;
  if (are_same (a.other, b.other))
    return !(a.outcomes & b.outcomes);
  if (!a.other || !b.other)
    return FALSE;

  /* The subject cannot be both at most the lower of two values, and at least the higher. */
  Range first = range_of (slips, a.other), second = range_of (slips, b.other);
  if (first.highest < second.lowest)
    return !(a.outcomes & ABOVE) && !(b.outcomes & BELOW);
  if (second.highest < first.lowest)
    return !(b.outcomes & ABOVE) && !(a.outcomes & BELOW);
  return FALSE;
}

static gboolean
is_written_and (const FrayNode *node)
{
  return node && node->kind == FRAY_NODE_AND && fray_slip_is_infix (node);
}

/* Adds the claim of each part of a chain of `and`. A roll may come out differently twice, so it claims
 * nothing. Nor does what came before a part that changes the battle. */
static void
gather_claims (FraySlips *slips, const FrayNode *node, GArray *claims)
{
  if (is_written_and (node)) {
    gather_claims (slips, node->args[0], claims);
    gather_claims (slips, node->args[1], claims);
    return;
  }

  FrayPurity purity = purity_of (node);
  Claim claim = read_claim (slips, node);
  if (purity == FRAY_PURE)
    g_array_append_val (claims, claim);
  else if (purity == FRAY_ACTS)
    g_array_set_size (claims, 0);
}

/* A formula's length is limited, and so is the number of pairs. */
static void
check_conjunction (FraySlips *slips, const FrayNode *node)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (Claim));

  gather_claims (slips, node, claims);
  for (guint i = 0; i < claims->len; i++)
    for (guint k = 0; k < i; k++) {
      Claim earlier = g_array_index (claims, Claim, k), later = g_array_index (claims, Claim, i);
      if (!contradict (slips, earlier, later))
        continue;
      fray_slip_warn (slips, node,
                      g_strdup_printf (_ ("this is always no, since “%s” and “%s” cannot both hold; change "
                                          "one of them, or join them with “or”"),
                                       fray_slip_text (slips, earlier.written),
                                       fray_slip_text (slips, later.written)));
      return;
    }
}

/* @test is that of an IF. A requirement of `no` is not one: it is how a row says that it is never used. */
static void
check_plain_no (FraySlips *slips, const FrayNode *test)
{
  /* A `while` leaves when its test fails. */
  if (test->kind == FRAY_NODE_NOT && !fray_slip_has_text (test))
    test = test->args[0];
  if (test->kind != FRAY_NODE_WHOLE || test->index || !FRAY_IS (test->type, FLAG))
    return;
  if (g_str_has_suffix (test->site->path, ".if") || g_str_has_suffix (test->site->path, ".test"))
    fray_slip_warn (
      slips, test,
      g_strdup (_ ("this condition is always no; to switch something on and off, use a constant")));
}

/* The checker also makes a NOT of its own, for all(), `<>` and `is not`. */
static gboolean
is_written_not (const FrayNode *node)
{
  if (node->kind != FRAY_NODE_NOT || !fray_slip_has_text (node))
    return FALSE;

  const char *text = node->site->source + node->start;
  text += strspn (text, "( ");
  return g_str_has_prefix (text, "not") && node->site->source + node->args[0]->start > text;
}

void
fray_slip_check_condition (FraySlips *slips, const FrayNode *node, const FrayNode *parent)
{
  gboolean compares = node->kind == FRAY_NODE_COMPARE || fray_node_is_operation (node, FRAY_OP_SAME_THING);
  /* `x <> y` and `x is not y` are a NOT around a test that has the same text. */
  gboolean is_negated =
    parent && parent->kind == FRAY_NODE_NOT && parent->site == node->site && parent->start == node->start;

  if (node->kind == FRAY_NODE_IF)
    check_plain_no (slips, node->args[0]);
  if (!fray_slip_has_text (node) || is_negated)
    return;
  if ((compares && fray_slip_is_infix (node)) || is_written_not (node))
    check_comparison (slips, node);
  else if (tests_class (node))
    check_class_test (slips, node);
  else if (is_written_and (node) && !is_written_and (parent))
    check_conjunction (slips, node);
  else if (fray_node_is_operation (node, FRAY_OP_CHANCE) && range_of (slips, node->args[0]).highest <= 0)
    warn_plainly (slips, node);
}
