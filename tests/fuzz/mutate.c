/* Ways to damage an input: by the byte, by the piece, and by the JSON value. */
#include "fuzz.h"

#include "base/fray-json.h"

/* clang-format off */
const char *const fuzz_json_words[] = {
  "{", "}", "[", "]", "\"", ":", ",", "null", "true", "false", "//", "/*", "*/", "\\u0000", "\\ud83d\\ude00",
  "\\ud83d", "\\n", "\\u001f", "\\\\", "1e21", "-0", "1e-320", "010", "18446744073709551616", "\xef\xbb\xbf",
  "\"x-note\":1,", "\"id\":\"a\",", "\"at\":[0,0],", "\"shape\":\"hex\",", "\r", NULL,
};

const char *const fuzz_formula_words[] = {
  "none", "[]", "0", "-1", "1e308", "0.5", "30%", "10000", "4294967296", "self", "actor", "cause", "user",
  "target", "holder", "everyone", "first(everyone)", "fighters", "round", "it", "yes", "no", "not ", " and ",
  " or ", " in ", " is ", " + ", " - ", " * ", " / ", " ^ ", " = ", " != ", " < ", " >= ", "(", ")", "[", "]",
  ", ", ".", "#", "{", "}", "", "é", "力量", "<b>&", "\n", "A1", "BL64", "cells", ".cell", ".terrain", NULL,
};
/* clang-format on */

#define FORMULA_MARKS " ()[]{},.#+-*/=<>"

guint
fuzz_below (GRand *dice, gsize count)
{
  return g_rand_int_range (dice, 0, (int) MAX (count, 1));
}

const char *
fuzz_pick (GRand *dice, const char *const *words)
{
  return words[fuzz_below (dice, g_strv_length ((GStrv) words))];
}

typedef struct {
  const char *start;
  gsize length;
} Span;

static Span
whole (GBytes *bytes)
{
  gsize length = g_bytes_get_size (bytes);
  return (Span){ length > 0 ? g_bytes_get_data (bytes, NULL) : "", length };
}

static Span
word (const char *text)
{
  return (Span){ text, strlen (text) };
}

static GBytes *
splice (Span all, Span old, Span new, guint times)
{
  GString *out = g_string_new_len (all.start, old.start - all.start);

  for (guint i = 0; i < times; i++)
    g_string_append_len (out, new.start, (gssize) new.length);
  g_string_append_len (out, old.start + old.length, all.start + all.length - old.start - (gssize) old.length);
  return g_string_free_to_bytes (out);
}

static Span
any_piece (GRand *dice, Span all, const char *marks)
{
  gsize start = fuzz_below (dice, all.length), end = start;

  while (start > 0 && !strchr (marks, all.start[start - 1]))
    start--;
  while (end < all.length && !strchr (marks, all.start[end]))
    end++;
  return (Span){ all.start + start, end - start };
}

GBytes *
fuzz_mutate_pieces (GRand *dice, GBytes *input, GBytes *donor, const char *marks, const char *const *words)
{
  Span all = whole (input), piece = any_piece (dice, all, marks), marked = piece;

  marked.length += piece.start + piece.length < all.start + all.length;
  switch (fuzz_below (dice, 8)) {
  case 0:
    return splice (all, marked, marked, 0);
  case 1:
    return splice (all, marked, marked, fuzz_below (dice, 8) ? 2 : MIN (70, 20000 / (marked.length + 1)));
  case 2:
    return splice (all, (Span){ any_piece (dice, all, marks).start, 0 }, marked, 1);
  case 3:
  case 4:
    return splice (all, piece, word (fuzz_pick (dice, words)), 1);
  default:
    return splice (all, piece, any_piece (dice, whole (donor), marks), 1);
  }
}

GBytes *
fuzz_mutate_bytes (GRand *dice, GBytes *input, const char *const *words)
{
  Span all = whole (input);
  gsize start = fuzz_below (dice, all.length), length = fuzz_below (dice, 4);
  char byte = (char) fuzz_below (dice, 256);

  if (fuzz_below (dice, 16) == 0)
    return g_bytes_new (all.start, start);
  return splice (all, (Span){ all.start + start, MIN (length, all.length - start) },
                 fuzz_below (dice, 2) ? word (fuzz_pick (dice, words)) : (Span){ &byte, 1 }, 1);
}

typedef struct {
  FrayValue *parent, *value;
  guint index;
  const char *key; /* Its own, or that of the list that it is in. */
} Spot;

static void
gather (GArray *spots, FrayValue *value, const char *above)
{
  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index);
    Spot spot = { value, child, child_index, key ? key : above };
    g_array_append_val (spots, spot);
    gather (spots, child, spot.key);
  }
}

static const Spot *
any_spot (GRand *dice, const GArray *spots)
{
  return &g_array_index (spots, Spot, fuzz_below (dice, spots->len));
}

/* One under the same key and of the same kind if there is one, since that most often passes the check. */
static const Spot *
similar_spot (GRand *dice, const GArray *spots, const Spot *like)
{
  const Spot *spot = any_spot (dice, spots);
  for (guint i = 0; i < 300 && (spot == like || spot->key != like->key ||
                                fray_value_kind (spot->value) != fray_value_kind (like->value));
       i++)
    spot = any_spot (dice, spots);
  return spot;
}

static FrayValue *
corrupt (GRand *dice, FrayValue *value, FrayValue *other)
{
  static const double numbers[] = { 0, -1, 0.5, 1, 2, 3, 33, 300, 65536, 1e9, 0x1p32, 0x1p63, 1e300, -1e300 };

  if (fray_value_kind (value) == FRAY_VALUE_BOOL)
    return fray_value_new_bool (!fray_value_bool (value));
  if (!fray_value_string (value))
    return fray_value_new_number (numbers[fuzz_below (dice, G_N_ELEMENTS (numbers))]);
  g_autoptr (GBytes) text = fuzz_bytes (g_strdup (fray_value_string (value)));
  g_autoptr (GBytes) donor =
    fuzz_bytes (g_strdup (fray_value_string (other) ? fray_value_string (other) : ""));
  g_autoptr (GBytes) changed = fuzz_mutate_pieces (dice, text, donor, FORMULA_MARKS, fuzz_formula_words);
  g_autofree char *result = fuzz_text (changed);
  return fray_value_new_string (result);
}

/* The trees are freshly read and nobody else holds them, so this edits in place. What is borrowed comes from
 * a second tree, so that nothing comes to hold itself. */
GBytes *
fuzz_mutate_json (GRand *dice, GBytes *input, GBytes *donor)
{
  g_autoptr (FrayValue) root = fray_json_parse (input, NULL, NULL, NULL, NULL);
  g_autoptr (FrayValue) other = fray_json_parse (donor, NULL, NULL, NULL, NULL);
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (Spot));
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (Spot));

  gather (spots, root, NULL);
  gather (offers, other, NULL);
  if (spots->len == 0 || offers->len == 0)
    return NULL;
  const Spot *spot = any_spot (dice, spots), *like = similar_spot (dice, offers, spot);
  guint how = fuzz_below (dice, 12), sibling = fuzz_below (dice, fray_value_length (like->value));
  const char *key = fray_value_key_at (like->value, sibling);

  if (how < 3)
    fray_value_replace_at (spot->parent, spot->index, fray_value_ref (like->value));
  else if (how == 3)
    fray_value_replace_at (spot->parent, spot->index, fray_value_ref (any_spot (dice, offers)->value));
  else if (how < 6)
    fray_value_remove_at (spot->parent, spot->index);
  else if (how < 8 && fray_value_kind (spot->parent) == FRAY_VALUE_LIST)
    fray_value_insert_at (spot->parent, spot->index, NULL, fray_value_ref (like->value));
  else if (key && fray_value_kind (spot->value) == FRAY_VALUE_MAP)
    fray_value_put (spot->value, how == 8 ? "x-note" : key,
                    fray_value_ref (fray_value_at (like->value, sibling)));
  else
    fray_value_replace_at (spot->parent, spot->index, corrupt (dice, spot->value, like->value));
  return fuzz_bytes_of_json (root);
}
