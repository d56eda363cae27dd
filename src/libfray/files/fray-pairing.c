/* Children are paired in passes, from the surest sign to the weakest. Each pass takes only those still left.
 */
#include "files/fray-pairing.h"

#define MOST_CANDIDATES 256 /* That one item is compared with, so that the cost stays linear. */

guint
fray_pairing_hash (gconstpointer value)
{
  FrayValueKind kind = fray_value_kind (value);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  guint hash = kind + fray_value_bool (value);

  if (kind == FRAY_VALUE_STRING)
    return g_str_hash (fray_value_string (value));
  if (kind == FRAY_VALUE_NUMBER)
    return g_str_hash (fray_number_format (fray_value_number (value, 0), buffer));
  for (guint i = 0; i < fray_value_length (value); i++) {
    guint child = fray_pairing_hash (fray_value_at (value, i));
    /* A sum, since the order of keys does not count. */
    if (kind == FRAY_VALUE_MAP)
      hash += child * (g_str_hash (fray_value_key_at (value, i)) | 1);
    else
      hash = hash * 31 + child;
  }
  return hash;
}

gboolean
fray_pairing_equal (gconstpointer one, gconstpointer other)
{
  return fray_value_equal (one, other);
}

static void
pair (FrayPairing *pairing, guint old_index, guint edited_index)
{
  pairing->edited_index[old_index] = edited_index;
  pairing->old_index[edited_index] = old_index;
}

/* What a pass tells a child by, or NULL if the child has no such thing. */
typedef gconstpointer (*GetSign) (const FrayValue *container, guint index);

static gconstpointer
get_value (const FrayValue *container, guint index)
{
  return fray_value_at (container, index);
}

/* A map's key, or a row's id. */
static gconstpointer
get_name (const FrayValue *container, guint index)
{
  const char *key = fray_value_key_at (container, index);
  return key ? key : fray_value_get_string (fray_value_at (container, index), "id");
}

/* Pairs the children whose signs are equal. Several with one sign are paired in order. */
static void
pair_by (FrayPairing *pairing, GetSign get_sign, GHashFunc hash, GEqualFunc equal)
{
  guint old_length = fray_value_length (pairing->old), edited_length = fray_value_length (pairing->edited);
  /* The old children of each sign form a chain. Positions count from 1 here, so that 0 ends it. */
  g_autoptr (GHashTable) first = g_hash_table_new (hash, equal);
  g_autofree guint *next = g_new (guint, old_length);

  for (guint i = old_length; i-- > 0;) {
    gconstpointer sign = pairing->edited_index[i] == FRAY_UNPAIRED ? get_sign (pairing->old, i) : NULL;
    if (!sign)
      continue;
    next[i] = GPOINTER_TO_UINT (g_hash_table_lookup (first, sign));
    g_hash_table_insert (first, (gpointer) sign, GUINT_TO_POINTER (i + 1));
  }
  for (guint i = 0; i < edited_length && g_hash_table_size (first) > 0; i++) {
    gconstpointer sign = pairing->old_index[i] == FRAY_UNPAIRED ? get_sign (pairing->edited, i) : NULL;
    guint found = sign ? GPOINTER_TO_UINT (g_hash_table_lookup (first, sign)) : 0;
    if (found == 0)
      continue;
    pair (pairing, found - 1, i);
    g_hash_table_insert (first, (gpointer) sign, GUINT_TO_POINTER (next[found - 1]));
  }
}

/* Most edits change one child. This settles all the others without a hash table. */
static void
pair_unmoved (FrayPairing *pairing)
{
  for (guint i = 0; i < fray_value_length (pairing->old); i++)
    if (fray_value_at (pairing->old, i) == fray_value_at (pairing->edited, i))
      pair (pairing, i, i);
}

/* A key that was renamed, while its value changed too, is still at its position. */
static void
pair_keys_by_position (FrayPairing *pairing)
{
  guint length = MIN (fray_value_length (pairing->old), fray_value_length (pairing->edited));

  for (guint i = 0; i < length; i++)
    if (pairing->edited_index[i] == FRAY_UNPAIRED && pairing->old_index[i] == FRAY_UNPAIRED)
      pair (pairing, i, i);
}

static gboolean
contains (const FrayValue *container, const FrayValue *wanted)
{
  for (guint i = 0; i < fray_value_length (container); i++)
    if (fray_value_at (container, i) == wanted || contains (fray_value_at (container, i), wanted))
      return TRUE;
  return FALSE;
}

/* How much two items of a list have in common; 0 if the one cannot have become the other. */
static guint
likeness (FrayValue *old, FrayValue *edited)
{
  guint score = 0;

  /* One has moved into or out of the other, as a step does with a block. */
  if (contains (edited, old) || contains (old, edited))
    return 0;
  FRAY_VALUE_EACH (child, old) {
    const FrayValue *other = fray_value_get (edited, fray_value_key_at (old, child_index));
    if (other)
      score += fray_value_equal (child, other) ? 3 : 1;
  }
  return score;
}

static GArray *
list_unpaired (const guint *indices, guint length)
{
  GArray *unpaired = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < length; i++)
    if (indices[i] == FRAY_UNPAIRED)
      g_array_append_val (unpaired, i);
  return unpaired;
}

/* Some items were changed while others came or went. Each of the fewer takes the one that is most like it. */
static void
pair_by_likeness (FrayPairing *pairing, const GArray *old_left, const GArray *edited_left)
{
  gboolean has_grown = old_left->len < edited_left->len;
  const GArray *fewer = has_grown ? old_left : edited_left;
  const GArray *more = has_grown ? edited_left : old_left;

  for (guint i = 0; i < fewer->len; i++) {
    guint best_score = 0, best_old = 0, best_edited = 0;
    guint from = i > MOST_CANDIDATES / 2 ? i - MOST_CANDIDATES / 2 : 0;

    for (guint k = from; k < MIN (more->len, from + MOST_CANDIDATES); k++) {
      guint old = g_array_index (old_left, guint, has_grown ? i : k);
      guint edited = g_array_index (edited_left, guint, has_grown ? k : i);
      if (pairing->edited_index[old] != FRAY_UNPAIRED || pairing->old_index[edited] != FRAY_UNPAIRED)
        continue;
      guint score = likeness (fray_value_at (pairing->old, old), fray_value_at (pairing->edited, edited));
      if (score > best_score) {
        best_score = score;
        best_old = old;
        best_edited = edited;
      }
    }
    if (best_score > 0)
      pair (pairing, best_old, best_edited);
  }
}

/* The items that were changed, and have no id or a new one. */
static void
pair_changed_items (FrayPairing *pairing)
{
  g_autoptr (GArray) old_left = list_unpaired (pairing->edited_index, fray_value_length (pairing->old));
  g_autoptr (GArray) edited_left = list_unpaired (pairing->old_index, fray_value_length (pairing->edited));

  if (old_left->len != edited_left->len) {
    pair_by_likeness (pairing, old_left, edited_left);
    return;
  }
  for (guint i = 0; i < old_left->len; i++) {
    guint old = g_array_index (old_left, guint, i), edited = g_array_index (edited_left, guint, i);
    if (!contains (fray_value_at (pairing->edited, edited), fray_value_at (pairing->old, old)))
      pair (pairing, old, edited);
  }
}

static guint *
all_unpaired (guint length)
{
  guint *indices = g_new (guint, length);

  for (guint i = 0; i < length; i++)
    indices[i] = FRAY_UNPAIRED;
  return indices;
}

FrayPairing
fray_pairing_find (FrayValue *old, FrayValue *edited)
{
  FrayPairing pairing = { old, edited, all_unpaired (fray_value_length (old)),
                          all_unpaired (fray_value_length (edited)) };
  FrayValueKind kind = fray_value_kind (old);

  if (kind != fray_value_kind (edited))
    return pairing;
  if (kind == FRAY_VALUE_MAP) {
    pair_by (&pairing, get_name, g_str_hash, g_str_equal);
    pair_by (&pairing, get_value, g_direct_hash, g_direct_equal);
    pair_keys_by_position (&pairing);
  } else if (kind == FRAY_VALUE_LIST) {
    pair_unmoved (&pairing);
    pair_by (&pairing, get_value, g_direct_hash, g_direct_equal);
    pair_by (&pairing, get_name, g_str_hash, g_str_equal);
    pair_by (&pairing, get_value, fray_pairing_hash, fray_pairing_equal);
    pair_changed_items (&pairing);
  }
  return pairing;
}

void
fray_pairing_clear (FrayPairing *pairing)
{
  g_free (pairing->edited_index);
  g_free (pairing->old_index);
}
