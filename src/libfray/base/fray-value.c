/* Makes, reads and compares JSON values. */
#include "base/fray-value.h"

#include "base/fray-language.h"

#include <math.h>

/* A walk along a long list asks for the item this far ahead, since its rows lie all over memory. */
#define FETCH_AHEAD 16

struct FrayValue {
  gatomicrefcount references;
  guint kind : 4;
  guint line : 28;
  union {
    double number;
    gboolean truth;
    guint length;
  };
  /* A list's items, or a map's interned keys and items in turn. A string's bytes begin here instead. */
  gpointer *slots;
};

G_DEFINE_BOXED_TYPE (FrayValue, fray_value, fray_value_ref, fray_value_unref)

static FrayValue *
new_value (FrayValueKind kind, gsize size)
{
  FrayValue *value = g_malloc0 (MAX (size, sizeof (FrayValue)));
  g_atomic_ref_count_init (&value->references);
  value->kind = kind;
  return value;
}

static gsize
stride (const FrayValue *container)
{
  return container->kind == FRAY_VALUE_MAP ? 2 : 1;
}

static gpointer *
item_slot (const FrayValue *container, guint index)
{
  return &container->slots[(index + 1) * stride (container) - 1];
}

/* Containers grow by doubling, so the room follows from the length. */
static gsize
room_for (guint length)
{
  return length <= 4 ? 4 : (gsize) 1 << g_bit_storage (length - 1);
}

FrayValue *
fray_value_ref (FrayValue *value)
{
  if (value)
    g_atomic_ref_count_inc (&value->references);
  return value;
}

void
fray_value_unref (FrayValue *value)
{
  if (!value || !g_atomic_ref_count_dec (&value->references))
    return;
  if (value->kind >= FRAY_VALUE_LIST) {
    for (guint i = 0; i < value->length; i++)
      fray_value_unref (*item_slot (value, i));
    g_free (value->slots);
  }
  g_free (value);
}

FrayValue *
fray_value_new_null (void)
{
  return new_value (FRAY_VALUE_NULL, 0);
}

FrayValue *
fray_value_new_bool (gboolean truth)
{
  FrayValue *value = new_value (FRAY_VALUE_BOOL, 0);
  value->truth = !!truth;
  return value;
}

FrayValue *
fray_value_new_number (double number)
{
  FrayValue *value = new_value (FRAY_VALUE_NUMBER, 0);
  value->number = number + 0.0; /* Turns -0 into 0. */
  return value;
}

FrayValue *
fray_value_new_string (const char *text)
{
  gsize size = strlen (text) + 1;
  FrayValue *value = new_value (FRAY_VALUE_STRING, offsetof (FrayValue, slots) + size);
  memcpy ((char *) value + offsetof (FrayValue, slots), text, size);
  return value;
}

FrayValue *
fray_value_new_list (void)
{
  return new_value (FRAY_VALUE_LIST, 0);
}

FrayValue *
fray_value_new_map (void)
{
  return new_value (FRAY_VALUE_MAP, 0);
}

void
fray_value_insert_at (FrayValue *container, guint index, const char *key, FrayValue *item)
{
  gsize step = stride (container);
  if (!container->slots || room_for (container->length) == container->length)
    container->slots = g_renew (gpointer, container->slots, room_for (container->length + 1) * step);
  gpointer *at = container->slots + index * step;
  memmove (at + step, at, (container->length - index) * step * sizeof (gpointer));
  if (container->kind == FRAY_VALUE_MAP)
    at[0] = (gpointer) g_intern_string (key);
  at[step - 1] = item;
  container->length++;
}

void
fray_value_replace_at (FrayValue *container, guint index, FrayValue *item)
{
  fray_value_unref (*item_slot (container, index));
  *item_slot (container, index) = item;
}

void
fray_value_remove_at (FrayValue *container, guint index)
{
  gsize step = stride (container);
  gpointer *at = container->slots + index * step;
  fray_value_unref (*item_slot (container, index));
  container->length--;
  memmove (at, at + step, (container->length - index) * step * sizeof (gpointer));
}

FrayValue *
fray_value_append (FrayValue *list, FrayValue *item)
{
  return fray_value_add (list, NULL, item);
}

FrayValue *
fray_value_add (FrayValue *map, const char *key, FrayValue *item)
{
  if (item)
    fray_value_insert_at (map, map->length, key, item);
  return item;
}

FrayValue *
fray_value_put (FrayValue *map, const char *key, FrayValue *item)
{
  int index = fray_value_index (map, key);
  if (index < 0 || !item)
    return fray_value_add (map, key, item);
  fray_value_replace_at (map, index, item);
  return item;
}

void
fray_value_add_string (FrayValue *map, const char *key, const char *text)
{
  if (text)
    fray_value_add (map, key, fray_value_new_string (text));
}

void
fray_value_add_unless_empty (FrayValue *map, const char *key, FrayValue *container)
{
  if (fray_value_length (container) > 0)
    fray_value_add (map, key, container);
  else
    fray_value_unref (container);
}

void
fray_value_add_number (FrayValue *map, const char *key, double number)
{
  fray_value_add (map, key, fray_value_new_number (number));
}

void
fray_value_set_line (FrayValue *value, guint line)
{
  value->line = line;
}

FrayValue *
fray_value_copy (FrayValue *container)
{
  FrayValue *copy = new_value (container->kind, 0);
  copy->line = container->line;
  copy->length = container->length;
  if (copy->length > 0) {
    copy->slots = g_new (gpointer, room_for (copy->length) * stride (copy));
    memcpy (copy->slots, container->slots, copy->length * stride (copy) * sizeof (gpointer));
    for (guint i = 0; i < copy->length; i++) {
      if (i + FETCH_AHEAD < copy->length)
        __builtin_prefetch (*item_slot (copy, i + FETCH_AHEAD), 1);
      fray_value_ref (*item_slot (copy, i));
    }
  }
  return copy;
}

FrayValueKind
fray_value_kind (const FrayValue *value)
{
  return value ? value->kind : FRAY_VALUE_NULL;
}

guint
fray_value_line (const FrayValue *value)
{
  return value ? value->line : 0;
}

gboolean
fray_value_bool (const FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_BOOL && value->truth;
}

const char *
fray_value_string (const FrayValue *value)
{
  return fray_value_kind (value) == FRAY_VALUE_STRING ? (const char *) value + offsetof (FrayValue, slots)
                                                      : NULL;
}

gboolean
fray_value_to_number (const FrayValue *value, double *number)
{
  const char *text = fray_value_string (value);
  char *end = NULL;

  if (fray_value_kind (value) == FRAY_VALUE_NUMBER) {
    *number = value->number;
    return TRUE;
  }
  if (!text)
    return FALSE;
  double read = g_ascii_strtod (text, &end);
  /* strtod also reads hexadecimal, "inf" and "nan". */
  if (end == text || !isfinite (read) || strspn (text, " +-.0123456789eE") < (gsize) (end - text))
    return FALSE;
  if (*end == '%') {
    /* Going through the digits gives the nearest double to 1.1%, which dividing alone may miss. */
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    read = g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", read / 100), NULL);
    end++;
  }
  if (end[strspn (end, " ")])
    return FALSE;
  *number = read;
  return TRUE;
}

double
fray_value_number (const FrayValue *value, double fallback)
{
  fray_value_to_number (value, &fallback);
  return fallback;
}

guint
fray_value_length (const FrayValue *container)
{
  return fray_value_kind (container) >= FRAY_VALUE_LIST ? container->length : 0;
}

FrayValue *
fray_value_at (const FrayValue *container, guint index)
{
  return index < fray_value_length (container) ? *item_slot (container, index) : NULL;
}

const char *
fray_value_key_at (const FrayValue *map, guint index)
{
  if (fray_value_kind (map) != FRAY_VALUE_MAP || index >= map->length)
    return NULL;
  return map->slots[(gsize) index * 2];
}

/* The way to a row's id is through the row, its slots and its first value, each fetched once the last is
 * there. */
static void
fetch_ids_ahead (const FrayValue *list, guint index)
{
  const FrayValue *nearest = list->slots[index + FETCH_AHEAD], *nearer = list->slots[index + 2 * FETCH_AHEAD];

  __builtin_prefetch (list->slots[index + 3 * FETCH_AHEAD]);
  if (nearer->kind == FRAY_VALUE_MAP)
    __builtin_prefetch (nearer->slots);
  if (nearest->kind == FRAY_VALUE_MAP && nearest->length > 0)
    __builtin_prefetch (nearest->slots[1]);
}

int
fray_value_index (const FrayValue *container, const char *key)
{
  for (guint i = 0; key && i < fray_value_length (container); i++) {
    if (container->kind == FRAY_VALUE_LIST && i + 3 * FETCH_AHEAD < container->length)
      fetch_ids_ahead (container, i);
    const char *name = container->kind == FRAY_VALUE_MAP ? container->slots[(gsize) i * 2]
                                                         : fray_value_get_string (container->slots[i], "id");
    if (name && name[0] == key[0] && strcmp (name, key) == 0)
      return (int) i;
  }
  return -1;
}

FrayValue *
fray_value_find (const FrayValue *container, const char *key)
{
  return fray_value_at (container, (guint) fray_value_index (container, key));
}

FrayValue *
fray_value_get (const FrayValue *map, const char *key)
{
  return fray_value_kind (map) == FRAY_VALUE_MAP ? fray_value_find (map, key) : NULL;
}

const char *
fray_value_get_string (const FrayValue *map, const char *key)
{
  return fray_value_string (fray_value_get (map, key));
}

double
fray_value_get_number (const FrayValue *map, const char *key, double fallback)
{
  return fray_value_number (fray_value_get (map, key), fallback);
}

gboolean
fray_value_get_bool (const FrayValue *map, const char *key)
{
  return fray_value_bool (fray_value_get (map, key));
}

gboolean
fray_value_has_string (const FrayValue *list, const char *text)
{
  for (guint i = 0; text && i < fray_value_length (list); i++)
    if (g_strcmp0 (fray_value_string (fray_value_at (list, i)), text) == 0)
      return TRUE;
  return FALSE;
}

gboolean
fray_value_equal (const FrayValue *a, const FrayValue *b)
{
  if (a == b)
    return TRUE;
  if (!a || !b || a->kind != b->kind)
    return FALSE;
  switch ((FrayValueKind) a->kind) {
  case FRAY_VALUE_NULL:
    return TRUE;
  case FRAY_VALUE_BOOL:
    return a->truth == b->truth;
  case FRAY_VALUE_NUMBER:
    return a->number == b->number;
  case FRAY_VALUE_STRING:
    return g_strcmp0 (fray_value_string (a), fray_value_string (b)) == 0;
  default:
    break;
  }
  if (a->length != b->length)
    return FALSE;
  for (guint i = 0; i < a->length; i++) {
    const char *key = fray_value_key_at (a, i);
    const FrayValue *other = key == fray_value_key_at (b, i) ? fray_value_at (b, i) : fray_value_get (b, key);
    if (!fray_value_equal (fray_value_at (a, i), other))
      return FALSE;
  }
  return TRUE;
}

const char *
fray_value_text (const FrayValue *text, const char *language)
{
  if (fray_value_kind (text) != FRAY_VALUE_MAP)
    return fray_value_string (text);
  const char *given[] = { language, NULL };
  gboolean is_given = language && language != fray_readers_language;
  for (const char *const *wanted = is_given ? given : fray_language_names (); *wanted; wanted++) {
    const char *found = fray_value_get_string (text, *wanted);
    if (found)
      return found;
  }
  const char *english = fray_value_get_string (text, "en");
  if (english)
    return english;
  /* The first by its code, since the order of a map's keys may not last. */
  const char *first = fray_value_key_at (text, 0);
  for (guint i = 1; i < fray_value_length (text); i++)
    if (strcmp (fray_value_key_at (text, i), first) < 0)
      first = fray_value_key_at (text, i);
  return fray_value_get_string (text, first);
}

const char *
fray_value_name (const FrayValue *row)
{
  const char *name = fray_value_text (fray_value_get (row, "name"), NULL);
  if (!name)
    name = fray_value_get_string (row, "id");
  return name ? name : "";
}

static gboolean
same_words (const char *a, const char *b)
{
  g_autofree char *one = a ? g_utf8_casefold (a, -1) : NULL;
  g_autofree char *other = g_utf8_casefold (b, -1);
  return g_strcmp0 (one, other) == 0;
}

gboolean
fray_value_is_called (const FrayValue *row, const char *name)
{
  FrayValue *names = fray_value_get (row, "name");

  FRAY_VALUE_EACH (each, names)
    if (same_words (fray_value_string (each), name))
      return TRUE;
  return same_words (fray_value_string (names), name) ||
         same_words (fray_value_get_string (row, "id"), name) ||
         same_words (fray_value_get_string (row, "template"), name);
}

const char *
fray_number_format (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };

  if (fabs (number) < 1e15 && number == (double) (gint64) number) {
    g_snprintf (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%" G_GINT64_FORMAT, (gint64) number);
    return buffer;
  }
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], number), NULL) ==
        number)
      break;
  return buffer;
}

const char *
fray_number_show (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (fabs (number) < 1e-3 && number != 0)
    return g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.3g", number);
  return fray_number_format (fabs (number) < 1e10 ? round (number * 1e4) / 1e4 : number, buffer);
}
