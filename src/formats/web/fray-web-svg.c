/* Reads cairo's SVG into a tree, and writes each element out again so that as much as can be recurs:
 *
 * - A path's look, its starting point and its shape are three pieces, and the shape is relative to the start.
 * So it is the same piece wherever it stands, and in light and in dark.
 * - A definition is named after its content, so every picture that needs it shares the one.
 * - Styles become attributes, since the page allows no inline style. */
#include "formats/web/fray-web-svg.h"

#include <math.h>
#include <string.h>

/* How finely a path's numbers are written. With a transform, its units may be many pixels each. */
#define PARTS_OF_A_PIXEL 10
#define PARTS_OF_A_UNIT 1000

typedef struct {
  const char *name;
  GPtrArray *attributes; /* A name, then its value, and so on. */
  GPtrArray *children;
} Element;

typedef struct {
  const FrayWebSvg *context;
  const GArray *marks; /* Of FrayWebMark. */
  GStringChunk *strings;
  GPtrArray *open;   /* Of Element, from one that holds the root. */
  GHashTable *by_id; /* Of Element. */
} Reader;

static void
free_element (gpointer data)
{
  Element *element = data;

  g_ptr_array_unref (element->attributes);
  g_ptr_array_unref (element->children);
  g_free (element);
}

static Element *
new_element (const char *name)
{
  Element *element = g_new (Element, 1);

  *element = (Element){ name, g_ptr_array_new (), g_ptr_array_new_with_free_func (free_element) };
  return element;
}

static void
add_attribute (Element *element, const char *name, const char *value)
{
  g_ptr_array_add (element->attributes, (gpointer) name);
  g_ptr_array_add (element->attributes, (gpointer) value);
}

/* Cuts @style up in place. */
static void
add_style (Element *element, char *style)
{
  char *rest = NULL;

  for (char *name = strtok_r (style, ";", &rest); name; name = strtok_r (NULL, ";", &rest)) {
    char *colon = strchr (name, ':');
    if (!colon)
      continue;
    *colon = '\0';
    add_attribute (element, g_strchug (name), colon + 1);
  }
}

static const char *
get_attribute (const Element *element, const char *name)
{
  for (guint i = 0; i < element->attributes->len; i += 2)
    if (g_str_equal (element->attributes->pdata[i], name))
      return element->attributes->pdata[i + 1];
  return NULL;
}

static void
on_start (GMarkupParseContext *parser, const char *name, const char **names, const char **values,
          gpointer data, GError **error)
{
  Reader *reader = data;
  Element *parent = reader->open->pdata[reader->open->len - 1];
  Element *element = new_element (g_string_chunk_insert_const (reader->strings, name));

  for (guint i = 0; names[i]; i++) {
    char *value = g_string_chunk_insert (reader->strings, values[i]);
    if (g_str_equal (names[i], "id"))
      g_hash_table_insert (reader->by_id, value, element);
    else if (g_str_equal (names[i], "style"))
      add_style (element, value);
    else if (g_str_equal (names[i], "xlink:href"))
      add_attribute (element, "href", value);
    else
      add_attribute (element, g_string_chunk_insert_const (reader->strings, names[i]), value);
  }
  g_ptr_array_add (parent->children, element);
  g_ptr_array_add (reader->open, element);
}

static void
on_end (GMarkupParseContext *parser, const char *name, gpointer data, GError **error)
{
  Reader *reader = data;

  g_ptr_array_set_size (reader->open, (int) reader->open->len - 1);
}

/* Appends @markup to @numbers as a piece, and empties it. */
static void
flush (const Reader *reader, GString *markup, GArray *numbers)
{
  fray_web_pieces_append (reader->context->pieces, numbers, markup->str);
  g_string_truncate (markup, 0);
}

/* Appends @count / @parts, where @parts is a power of ten. */
static void
append_fraction (GString *markup, long count, long parts)
{
  long unit = parts;

  if (count < 0)
    g_string_append_c (markup, '-');
  count = labs (count);
  while (unit * 10 <= count)
    unit *= 10;
  for (; unit >= parts || count > 0; unit /= 10) {
    if (unit * 10 == parts)
      g_string_append_c (markup, '.');
    g_string_append_c (markup, (char) ('0' + count / unit));
    count %= unit;
  }
}

/* Cairo writes only the absolute commands M, L, C and Z, each with its letter. Each point is rounded as an
 * offset from the start, so that no error builds up. */
static void
write_path_data (const Reader *reader, const char *at, long parts, GArray *numbers)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  double origin[2] = { 0 };
  long pen[2] = { 0 }, start[2] = { 0 }; /* The second is where the current outline began. */

  for (guint done = 0; *(at += strspn (at, " ")); done++) {
    char command = *at++;
    guint count = command == 'C' ? 6 : 2;
    long last[2] = { 0 };

    if (command == 'Z') {
      g_string_append_c (markup, 'z');
      memcpy (pen, start, sizeof pen);
      continue;
    }
    g_string_append_c (markup, g_ascii_tolower (command));
    for (guint i = 0; i < count; i++) {
      char *end = NULL;
      double number = g_ascii_strtod (at, &end);

      at = end;
      if (done == 0)
        origin[i % 2] = number;
      last[i % 2] = lround ((number - origin[i % 2]) * (double) parts);
      long written = done == 0 ? lround (number * (double) parts) : last[i % 2] - pen[i % 2];
      if (i > 0 && written >= 0)
        g_string_append_c (markup, ' ');
      append_fraction (markup, written, parts);
    }
    memcpy (pen, last, sizeof pen);
    if (command == 'M')
      memcpy (start, last, sizeof start);
    if (done == 0)
      flush (reader, markup, numbers);
  }
  flush (reader, g_string_append (markup, "'/>"), numbers);
}

static void write_element (const Reader *reader, const Element *element, gboolean with_name, GArray *numbers);

void
fray_web_svg_define (const FrayWebSvg *context, const char *name, guint content)
{
  if (!g_hash_table_add (context->defined, GUINT_TO_POINTER (content)))
    return;

  g_autofree char *markup = g_strdup_printf ("<%s id='d%u'", name, content);
  guint start = fray_web_pieces_add (context->pieces, markup);
  g_array_append_val (context->definitions, start);
  g_array_append_val (context->definitions, content);
}

/* Makes the element whose id is the first @length bytes of @id one of the page's definitions, and appends the
 * id that it has there. */
static void
append_reference (const Reader *reader, GString *markup, const char *id, gsize length)
{
  const FrayWebSvg *context = reader->context;
  g_autofree char *key = g_strndup (id, length);
  const Element *element = g_hash_table_lookup (reader->by_id, key);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!element)
    return;
  write_element (reader, element, FALSE, numbers);
  guint content = fray_web_pieces_join (context->pieces, numbers);
  g_string_append_printf (markup, "d%u", content);
  fray_web_svg_define (context, element->name, content);
}

/* From "rgb(100%,50%,0%)" to "#ff8000". */
static void
append_color (GString *markup, const char *at)
{
  g_string_append_c (markup, '#');
  for (guint i = 0; i < 3; i++) {
    char *end = NULL;
    long level = lround (g_ascii_strtod (at + strcspn (at, G_CSET_DIGITS), &end) * 2.55);

    g_string_append_c (markup, "0123456789abcdef"[level >> 4 & 15]);
    g_string_append_c (markup, "0123456789abcdef"[level & 15]);
    at = end;
  }
}

static gboolean
is_default (const char *name, const char *value)
{
  static const char *const defaults[][2] = {
    { "stroke", "none" },         { "fill-rule", "nonzero" },     { "clip-rule", "nonzero" },
    { "fill-opacity", "1" },      { "stroke-opacity", "1" },      { "stop-opacity", "1" },
    { "stroke-linecap", "butt" }, { "stroke-linejoin", "miter" }, { "stroke-miterlimit", "10" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (g_str_equal (value, defaults[i][1]) && g_str_equal (name, defaults[i][0]))
      return TRUE;
  return FALSE;
}

static void
write_attribute (const Reader *reader, const char *name, const char *value, GString *markup, GArray *numbers)
{
  gboolean is_link = g_str_equal (name, "href");
  gpointer image = NULL;

  g_string_append (g_string_append (g_string_append_c (markup, ' '), name), "='");
  if (is_link && g_hash_table_lookup_extended (reader->context->images, value, NULL, &image)) {
    guint number = GPOINTER_TO_UINT (image);
    flush (reader, markup, numbers);
    g_array_append_val (numbers, number);
  } else if (is_link && *value == '#') {
    append_reference (reader, g_string_append_c (markup, '#'), value + 1, strlen (value + 1));
  } else if (g_str_has_prefix (value, "url(#")) {
    const char *id = value + strlen ("url(#");
    append_reference (reader, g_string_append (markup, "url(#"), id, strcspn (id, ")"));
    g_string_append_c (markup, ')');
  } else if (g_str_has_prefix (value, "rgb(")) {
    append_color (markup, value);
  } else {
    /* Cairo's own numbers and words, none of which needs escaping. */
    g_string_append (markup, value);
  }
  g_string_append_c (markup, '\'');
}

static void
write_mark (const Reader *reader, const Element *stroke, const FrayWebMark *mark, GArray *numbers)
{
  const char *transform = get_attribute (stroke, "transform");
  g_autoptr (GString) markup = g_string_append (g_string_new ("<"), mark->name);
  char *end = NULL;
  double x = g_ascii_strtod (get_attribute (stroke, "d") + strlen ("M"), &end);
  double y = g_ascii_strtod (end, NULL);

  append_fraction (g_string_append (markup, " x='"), lround (x * PARTS_OF_A_PIXEL), PARTS_OF_A_PIXEL);
  append_fraction (g_string_append (markup, "' y='"), lround (y * PARTS_OF_A_PIXEL), PARTS_OF_A_PIXEL);
  g_string_append_c (markup, '\'');
  if (transform)
    write_attribute (reader, "transform", transform, markup, numbers);
  flush (reader, markup, numbers);
  g_array_append_vals (numbers, &mark->rest, 1);
}

/* The mark that @element stands for, or NULL. */
static const FrayWebMark *
find_mark (const Reader *reader, const Element *element)
{
  const char *limit = get_attribute (element, "stroke-miterlimit");
  double index = limit ? g_ascii_strtod (limit, NULL) - FRAY_WEB_FIRST_MARK : -1;

  return index >= 0 && index < reader->marks->len ? &g_array_index (reader->marks, FrayWebMark, (guint) index)
                                                  : NULL;
}

static void
write_path (const Reader *reader, const char *data, gboolean is_transformed, GArray *numbers)
{
  const FrayWebSvg *context = reader->context;
  g_autofree char *key = g_strconcat (is_transformed ? "*" : "", data, NULL);
  gpointer known = NULL;

  if (!g_hash_table_lookup_extended (context->paths, key, NULL, &known)) {
    g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint));
    write_path_data (reader, data, is_transformed ? PARTS_OF_A_UNIT : PARTS_OF_A_PIXEL, parts);
    known = GUINT_TO_POINTER (fray_web_pieces_join (context->pieces, parts));
    g_hash_table_insert (context->paths, g_steal_pointer (&key), known);
  }
  guint number = GPOINTER_TO_UINT (known);
  g_array_append_val (numbers, number);
}

static void
write_children (const Reader *reader, const Element *element, GArray *numbers)
{
  for (guint i = 0; i < element->children->len; i++) {
    const Element *child = element->children->pdata[i];
    if (!g_str_equal (child->name, "defs"))
      write_element (reader, child, TRUE, numbers);
  }
}

/* Without @with_name, it begins at its attributes. */
static void
write_element (const Reader *reader, const Element *element, gboolean with_name, GArray *numbers)
{
  const FrayWebMark *mark = find_mark (reader, element);
  const char *path = get_attribute (element, "d");

  if (mark && path) {
    write_mark (reader, element, mark, numbers);
    return;
  }
  g_autoptr (GString) markup = g_string_new (NULL);
  if (with_name)
    g_string_append (g_string_append_c (markup, '<'), element->name);
  for (guint i = 0; i < element->attributes->len; i += 2) {
    const char *name = element->attributes->pdata[i];
    const char *value = element->attributes->pdata[i + 1];
    if (value != path && !is_default (name, value))
      write_attribute (reader, name, value, markup, numbers);
  }
  if (path) {
    flush (reader, g_string_append (markup, " d='"), numbers);
    write_path (reader, path, get_attribute (element, "transform") != NULL, numbers);
    return;
  }
  flush (reader, g_string_append_c (markup, '>'), numbers);
  write_children (reader, element, numbers);
  g_string_printf (markup, "</%s>", element->name);
  flush (reader, markup, numbers);
}

gboolean
fray_web_svg_read (const FrayWebSvg *context, const GByteArray *svg, const GArray *marks, GArray *numbers,
                   GError **error)
{
  static const GMarkupParser callbacks = { on_start, on_end };
  g_autoptr (GStringChunk) strings = g_string_chunk_new (svg->len);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  Reader reader = { context, marks, strings, open, by_id };
  g_autoptr (GMarkupParseContext) parser = g_markup_parse_context_new (&callbacks, 0, &reader, NULL);
  Element *document = new_element ("");

  g_ptr_array_add (open, document);
  gboolean is_read = g_markup_parse_context_parse (parser, (const char *) svg->data, svg->len, error) &&
                     g_markup_parse_context_end_parse (parser, error);
  if (is_read)
    write_children (&reader, document->children->pdata[0], numbers);
  free_element (document);
  return is_read;
}
