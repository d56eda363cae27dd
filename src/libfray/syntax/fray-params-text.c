#include "syntax/fray-params-text.h"

#include "syntax/fray-syntax-private.h"

#include <glib/gi18n.h>

static FrayValue *
note (FrayParsed *parsed, FrayValue *value, FraySpan span)
{
  return fray_origins_note (parsed->origins, value, (FrayOrigin){ .value = span });
}

static FrayValue *
note_string (FrayParsed *parsed, FraySpan span)
{
  g_autofree char *text = g_strndup (parsed->text + span.start, span.end - span.start);
  return note (parsed, fray_value_new_string (text), span);
}

/* Gives NULL, or what should stand where the scanner has stopped. */
static const char *
parse_param (FrayParsed *parsed, FrayScanner *scanner, gboolean allow_defaults)
{
  FraySpan name = scanner->token;

  if (!fray_scanner_is_at_name (scanner))
    return _ ("a name");
  fray_scanner_advance (scanner);
  if (!fray_scanner_accept (scanner, ":"))
    return _ ("“:” and a type");

  guint type_start = scanner->token.start;
  if (!fray_scanner_is_at_name (scanner))
    return _ ("a type");
  while (fray_scanner_is_at_name (scanner))
    fray_scanner_advance (scanner);

  FrayValue *row = note (parsed, fray_value_new_map (), (FraySpan){ name.start, scanner->last_end });
  fray_value_append (fray_value_get (parsed->tree, "rows"), row);
  FrayValue *id = fray_value_add (row, "id", note_string (parsed, name));
  fray_value_add (row, "type", note_string (parsed, (FraySpan){ type_start, scanner->last_end }));

  if (allow_defaults && fray_scanner_accept (scanner, "=")) {
    FraySpan span = fray_scanner_skip_formula (scanner);
    if (span.end == span.start)
      return _ ("a value");
    fray_value_put (
      fray_value_get (parsed->tree, "defaults"), fray_value_string (id),
      note (parsed, fray_formula_from_text (parsed->text + span.start, span.end - span.start), span));
  }
  return fray_scanner_accept (scanner, ",") || !parsed->text[scanner->token.start] ? NULL : _ ("“,”");
}

FrayParsed *
fray_params_parse (const char *text, gboolean allow_defaults)
{
  FrayParsed *parsed = g_new0 (FrayParsed, 1);
  const char *wanted = NULL;

  parsed->text = g_strdelimit (g_strdup (text), "\n", ' ');
  parsed->origins = fray_origins_new ();
  parsed->tree = fray_value_new_map ();
  FrayValue *rows = fray_value_add (parsed->tree, "rows", fray_value_new_list ());
  fray_value_add (parsed->tree, "defaults", fray_value_new_map ());

  FrayScanner scanner = fray_scanner_new (parsed->text, 0, 0);
  while (!wanted && parsed->text[scanner.token.start])
    wanted = fray_value_length (rows) < FRAY_MAX_STEP_KEYS ? parse_param (parsed, &scanner, allow_defaults)
                                                           : _ ("the end of the line");
  if (wanted) {
    FrayValue *broken = fray_value_append (rows, note (parsed, fray_value_new_map (), scanner.token));
    g_autofree char *fault = fray_describe_unexpected (&scanner, wanted);
    g_autofree char *message =
      g_strdup_printf (_ ("%s; write them like this: who: fighter, amount: number"), fault);
    fray_value_add_string (broken, FRAY_KEY_ERROR, message);
  }
  return parsed;
}

char *
fray_params_print (FrayValue *rows, FrayValue *defaults)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FrayValue) no_defaults = fray_value_new_map ();

  FRAY_VALUE_EACH (row, rows) {
    const char *id = fray_value_get_string (row, "id"), *type = fray_value_get_string (row, "type");
    if (!id || !type)
      return NULL;
    g_string_append_printf (text, "%s%s: %s", row_index > 0 ? ", " : "", id, type);
    if (fray_value_get (defaults, id))
      fray_print_value (g_string_append (text, " = "), FRAY_FIELD_FORMULA, fray_value_get (defaults, id));
  }

  g_autoptr (FrayParsed) parsed = fray_params_parse (text->str, TRUE);
  if (!fray_value_equal (fray_value_get (parsed->tree, "rows"), rows) ||
      !fray_value_equal (fray_value_get (parsed->tree, "defaults"), defaults ? defaults : no_defaults))
    return NULL;
  return g_string_free (g_steal_pointer (&text), FALSE);
}
