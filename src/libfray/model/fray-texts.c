/* Reading and setting one language of a shown text, which is a string or a map by language. */
#include "model/fray-texts.h"

GStrv
fray_languages_list (FrayValue *root)
{
  FrayValue *name = fray_value_get (root, "name");
  g_autoptr (GStrvBuilder) languages = g_strv_builder_new ();

  if (!fray_value_key_at (name, 0) || fray_value_get (name, "en"))
    g_strv_builder_add (languages, "en");
  for (guint i = 0; fray_value_key_at (name, i); i++)
    if (!g_str_equal (fray_value_key_at (name, i), "en"))
      g_strv_builder_add (languages, fray_value_key_at (name, i));
  return g_strv_builder_end (languages);
}

char *
fray_languages_pick (FrayValue *root)
{
  g_auto (GStrv) languages = fray_languages_list (root);
  for (const char *const *wanted = g_get_language_names (); *wanted; wanted++)
    if (g_strv_contains ((const char *const *) languages, *wanted))
      return g_strdup (*wanted);
  return g_strdup (languages[0]);
}

FrayValue *
fray_text_get (FrayValue *root, FrayValue *text, const char *language)
{
  if (fray_value_kind (text) == FRAY_VALUE_MAP)
    return fray_value_get (text, language);
  g_auto (GStrv) languages = fray_languages_list (root);
  return g_str_equal (languages[0], language) ? text : NULL;
}

FrayValue *
fray_text_with (FrayValue *root, FrayValue *text, const char *language, FrayValue *words)
{
  g_auto (GStrv) languages = fray_languages_list (root);
  gboolean is_map = fray_value_kind (text) == FRAY_VALUE_MAP;

  if (!is_map && g_str_equal (languages[0], language))
    return words;

  g_autoptr (FrayValue) map = is_map ? fray_value_copy (text) : fray_value_new_map ();
  if (!is_map)
    fray_value_add (map, languages[0], fray_value_ref (text));
  if (words)
    fray_value_put (map, language, words);
  else if (fray_value_get (map, language))
    fray_value_remove_at (map, fray_value_index (map, language));
  return fray_value_length (map) ? g_steal_pointer (&map) : NULL;
}

FrayValue *
fray_text_only (FrayValue *root, FrayValue *text, const char *language)
{
  FrayValue *words = fray_text_get (root, text, language);

  if (words)
    return fray_text_with (root, NULL, language, fray_value_ref (words));
  return fray_value_text (text, language) ? fray_value_new_string (fray_value_text (text, language)) : NULL;
}

static const char *const common_languages[][2] = {
  { "de", "Deutsch" },     { "en", "English" },     { "es", "Español" },   { "fr", "Français" },
  { "ja", "日本語" },      { "ko", "한국어" },      { "pt", "Português" }, { "ru", "Русский" },
  { "zh_CN", "简体中文" }, { "zh_TW", "繁體中文" },
};

const char *
fray_language_common (guint index)
{
  return index < G_N_ELEMENTS (common_languages) ? common_languages[index][0] : NULL;
}

const char *
fray_language_title (const char *code)
{
  for (guint i = 0; i < G_N_ELEMENTS (common_languages); i++)
    if (g_str_equal (common_languages[i][0], code))
      return common_languages[i][1];
  return code;
}
