/* The schema's fixed words, listed so that they get translated. */
#include "schema/fray-vocabulary.h"

#include "base/fray-gettext.h"
#include "fray-config.h"

#include <glib/gi18n.h>

const char *
fray_vocabulary_show (const char *word)
{
  /* clang-format off */
  static const char *const words[] = {
    NC_("word", "fighter"), NC_("word", "side"), NC_("word", "battle"), NC_("word", "skill"),
    NC_("word", "item"), NC_("word", "card"), NC_("word", "effect"), NC_("word", "down"), NC_("word", "up"),
    NC_("word", "nearest"), NC_("word", "bar"), NC_("word", "badge"), NC_("word", "order"),
    NC_("word", "none"), NC_("word", "good"), NC_("word", "bad"), NC_("word", "refresh"),
    NC_("word", "replace"), NC_("word", "stack"), NC_("word", "independent"), NC_("word", "all"),
    NC_("word", "owner"), NC_("word", "nobody"), NC_("word", "hand"), NC_("word", "pile"), NC_("word", "row"),
    NC_("word", "field"), NC_("word", "bench"), NC_("word", "waiting"), NC_("word", "fallen"),
    NC_("word", "gone"), NC_("word", "play"), NC_("word", "pass"), NC_("word", "stop"), NC_("word", "top"),
    NC_("word", "bottom"), NC_("word", "person"), NC_("word", "random"), NC_("word", "passive"),
    NC_("word", "extra_effect"), NC_("word", "effect_added"), NC_("word", "effect_ticked"),
    NC_("word", "effect_removed"), NC_("word", "swap"), NC_("word", "flee"), NC_("word", "turn"),
    NC_("word", "rule"), NC_("word", "melee"), NC_("word", "ranged"), NC_("word", "enter"),
    NC_("word", "fall"), NC_("word", "rounds"), NC_("word", "turns"), NC_("word", "look_ahead"),
    NC_("word", "icon"), NC_("word", "orb"), NC_("word", "intent"), NC_("word", "icons"),
    NC_("word", "formations"), NC_("word", "table"), NC_("word", "exact"), NC_("word", "binary"),
    NC_("word", "campaign"), NC_("word", "end"), NC_("word", "rise"), NC_("word", "number"),
    NC_("word", "whole"), NC_("word", "text"), NC_("word", "choice"), NC_("word", "encounter"),
    NC_("word", "stage"), NC_("word", "square"), NC_("word", "square8"), NC_("word", "hex"), NULL,
  };
  /* clang-format on */

  return word && g_strv_contains (words, word) ? fray_pgettext ("word", word) : word;
}

const char *
fray_vocabulary_show_among (const char *words, const char *word)
{
  if (g_strcmp0 (word, "fall") == 0 && words && strstr (words, "rise")) {
    /* Translators: how far a number has gone down, and not what a beaten fighter does. */
    return C_ ("opposite of rise", "fall");
  }
  return fray_vocabulary_show (word);
}

const char *
fray_field_help (const FrayField *field)
{
  const char *fallback = field->default_text;

  if (!field->help)
    return NULL;
  if (!fallback)
    return _ (field->help);
  if (field->kind == FRAY_FIELD_WORD)
    fallback = fray_vocabulary_show_among (field->detail, fallback);

  /* Translators: the help of a field, and the value that it has when it is left out. */
  g_autofree char *help = g_strdup_printf (_ ("%s (default: %s)"), _ (field->help), fallback);
  return g_intern_string (help);
}
