/* Each piece is kept as its own JSON, which is also the key by which it is found again. */
#include "formats/web/fray-web-pieces.h"

#include <string.h>

#define USUAL_RUN 6 /* Of pieces in one list. */
#define LONGEST_RUN 24
#define GOLDEN_RATIO 2654435761U /* Of 2^32. Multiplying by it scatters numbers that lie close together. */

struct FrayWebPieces {
  GPtrArray *all;      /* Of JSON texts. */
  GHashTable *numbers; /* From those. */
  GString *scratch;
};

FrayWebPieces *
fray_web_pieces_new (void)
{
  FrayWebPieces *pieces = g_new (FrayWebPieces, 1);

  *pieces = (FrayWebPieces){ g_ptr_array_new_with_free_func (g_free),
                             g_hash_table_new (g_str_hash, g_str_equal), g_string_new (NULL) };
  return pieces;
}

void
fray_web_pieces_free (FrayWebPieces *pieces)
{
  g_hash_table_unref (pieces->numbers);
  g_ptr_array_unref (pieces->all);
  g_string_free (pieces->scratch, TRUE);
  g_free (pieces);
}

/* Gives the number of the JSON in `scratch`. */
static guint
keep_scratch (FrayWebPieces *pieces)
{
  gpointer number = NULL;

  if (!g_hash_table_lookup_extended (pieces->numbers, pieces->scratch->str, NULL, &number)) {
    char *json = g_strdup (pieces->scratch->str);
    number = GUINT_TO_POINTER (pieces->all->len);
    g_ptr_array_add (pieces->all, json);
    g_hash_table_insert (pieces->numbers, json, number);
  }
  return GPOINTER_TO_UINT (number);
}

guint
fray_web_pieces_add (FrayWebPieces *pieces, const char *markup)
{
  GString *json = g_string_assign (pieces->scratch, "\"");

  for (const char *at = markup; *at; at++) {
    /* Only "</" and "<!" mean anything to HTML inside a script element. */
    gboolean follows_bracket = at > markup && at[-1] == '<';
    if ((guchar) *at < ' ' || (*at == '!' && follows_bracket)) {
      g_string_append_printf (json, "\\u%04x", (guint) *at);
      continue;
    }
    if (*at == '"' || *at == '\\' || (*at == '/' && follows_bracket))
      g_string_append_c (json, '\\');
    g_string_append_c (json, *at);
  }
  g_string_append_c (json, '"');
  return keep_scratch (pieces);
}

void
fray_web_pieces_append (FrayWebPieces *pieces, GArray *numbers, const char *markup)
{
  guint number = fray_web_pieces_add (pieces, markup);

  g_array_append_val (numbers, number);
}

static guint
add_list (FrayWebPieces *pieces, const guint *numbers, guint count)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (count == 1)
    return numbers[0];
  g_string_assign (pieces->scratch, "[");
  for (guint i = 0; i < count; i++) {
    g_snprintf (digits, sizeof digits, i > 0 ? ",%u" : "%u", numbers[i]);
    g_string_append (pieces->scratch, digits);
  }
  g_string_append_c (pieces->scratch, ']');
  return keep_scratch (pieces);
}

/* A run ends after certain pieces, and not after a certain count. So where one is added or taken away, the
 * runs after it are still the same as before. */
static gboolean
ends_run (guint number, guint length)
{
  return length >= LONGEST_RUN || (length > 1 && (number * GOLDEN_RATIO >> 16) % USUAL_RUN == 0);
}

guint
fray_web_pieces_join (FrayWebPieces *pieces, const GArray *numbers)
{
  const guint *all = (const guint *) numbers->data;

  if (numbers->len <= USUAL_RUN)
    return add_list (pieces, all, numbers->len);

  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (guint));
  guint first = 0;
  for (guint i = 0; i < numbers->len; i++) {
    if (i + 1 < numbers->len && !ends_run (all[i], i + 1 - first))
      continue;
    guint run = add_list (pieces, all + first, i + 1 - first);
    g_array_append_val (runs, run);
    first = i + 1;
  }
  return fray_web_pieces_join (pieces, runs);
}

void
fray_web_pieces_write (const FrayWebPieces *pieces, GString *json)
{
  g_string_append_c (json, '[');
  for (guint i = 0; i < pieces->all->len; i++) {
    if (i > 0)
      g_string_append_c (json, ',');
    g_string_append (json, pieces->all->pdata[i]);
  }
  g_string_append_c (json, ']');
}

void
fray_web_append_text (GString *markup, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  g_autofree char *escaped = g_markup_escape_text (valid, -1);

  g_string_append (markup, escaped);
}
