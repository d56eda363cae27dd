/* Sets up translation, and tells which languages the user reads. */
#include "base/fray-language.h"

#include "base/fray-build-folder.h"
#include "fray-config.h"

#include <glib/gi18n.h>
#include <locale.h>

struct FrayEnglish {
  locale_t own, before;
};

const char fray_readers_language[] = "";
static _Thread_local guint english_depth;

/* This runs as the library is loaded, since other programs do not call fray_language_init(). */
__attribute__ ((constructor)) static void
bind_installed_catalogs (void)
{
  bindtextdomain (GETTEXT_PACKAGE, FRAY_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

void
fray_language_init (void)
{
  g_autofree char *built = fray_build_folder_find ("po");

  (void) setlocale (LC_ALL, "");
  /* What is shown can be typed back, and what is written can be read anywhere. */
  (void) setlocale (LC_NUMERIC, "C");
  /* All of our text is UTF-8, which GLib would turn into question marks in the plain C locale. */
  if (!g_get_charset (NULL))
    (void) setlocale (LC_CTYPE, "C.UTF-8");
  if (built)
    bindtextdomain (GETTEXT_PACKAGE, built);
  textdomain (GETTEXT_PACKAGE);
  /* GLib decides on this first call whether it will ever translate, so it must not come in English work. */
  g_dgettext (GETTEXT_PACKAGE, "");
}

const char *const *
fray_language_names (void)
{
  static const char *const english[] = { "en", NULL };
  return english_depth > 0 ? english : g_get_language_names ();
}

const char *
fray_language_tag (void)
{
  /* Translators: the code of your language, such as zh-cn. */
  return C_ ("language code", "en");
}

FrayEnglish *
fray_english_begin (void)
{
  FrayEnglish *english = g_new (FrayEnglish, 1);

  /* In the C locale gettext translates nothing, whatever LANGUAGE says. */
  english->own = newlocale (LC_ALL_MASK, "C", (locale_t) 0);
  english->before = uselocale (english->own);
  english_depth++;
  return english;
}

void
fray_english_end (FrayEnglish *english)
{
  english_depth--;
  uselocale (english->before);
  if (english->own)
    freelocale (english->own);
  g_free (english);
}

gboolean
fray_english_is_on (void)
{
  return english_depth > 0;
}
