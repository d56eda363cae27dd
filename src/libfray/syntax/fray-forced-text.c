#include "syntax/fray-forced-text.h"

#include "base/fray-error.h"
#include "base/fray-value.h"

#include <glib/gi18n.h>
#include <math.h>

void
fray_forced_text_clear (FrayForcedText *forced)
{
  g_clear_pointer (&forced->purpose, g_free);
  g_clear_pointer (&forced->cards, g_strfreev);
}

/* Gives @forced what stands before the first colon of @text, if anything does, and returns the rest. */
static char *
take_purpose (const char *text, FrayForcedText *forced)
{
  const char *colon = strchr (text, ':');
  g_autofree char *purpose = colon ? g_strstrip (g_strndup (text, colon - text)) : NULL;

  *forced = (FrayForcedText){ 0 };
  if (!purpose || !*purpose)
    return g_strdup (text);
  forced->purpose = g_steal_pointer (&purpose);
  return g_strstrip (g_strdup (colon + 1));
}

gboolean
fray_forced_text_read_chance (const char *text, FrayForcedText *forced, GError **error)
{
  g_autofree char *word = take_purpose (text, forced);

  forced->value = g_str_equal (word, "yes") || g_str_equal (word, "true");
  if (forced->value != 0 || g_str_equal (word, "no") || g_str_equal (word, "false"))
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("a forced chance is “yes” or “no”, not “%s”"), word);
  fray_forced_text_clear (forced);
  return FALSE;
}

gboolean
fray_forced_text_read_shuffle (const char *text, FrayForcedText *forced, GError **error)
{
  g_autofree char *cards = take_purpose (text, forced);
  gboolean is_sound = forced->purpose && *cards;

  forced->cards = g_strsplit (cards, "+", -1);
  for (char **card = forced->cards; *card; card++)
    is_sound &= *g_strstrip (*card) != '\0';
  if (is_sound)
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
               _ ("a forced shuffle is a zone and its top cards, such as “deck: ace+king”, not “%s”"), text);
  fray_forced_text_clear (forced);
  return FALSE;
}

gboolean
fray_forced_text_read_roll (const char *text, FrayForcedText *forced, GError **error)
{
  g_autofree char *digits = take_purpose (text, forced);
  g_autoptr (FrayValue) number = fray_value_new_string (digits);
  gboolean is_number = fray_value_to_number (number, &forced->value);
  gboolean is_shuffle = forced->purpose && *digits && !is_number;

  if (is_number && forced->value == floor (forced->value))
    return TRUE;
  fray_forced_text_clear (forced);
  if (is_shuffle)
    return fray_forced_text_read_shuffle (text, forced, error);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("a forced roll is a whole number, not “%s”"), digits);
  return FALSE;
}
