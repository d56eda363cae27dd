/* Sets up translation, and tells which languages the user reads. */
#include "base/fray-language.h"

#include "base/fray-data-folder.h"
#include "base/fray-gettext.h"
#include "base/fray-system.h"
#include "fray-config.h"

#include <glib/gi18n.h>
#include <locale.h>

const char fray_readers_language[] = "";
static _Thread_local guint english_depth;

/* This runs as the library is loaded, since other programs do not call fray_language_init(). */
__attribute__ ((constructor)) static void
bind_installed_catalogs (void)
{
  fray_system_bind_catalogs (FRAY_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

void
fray_language_init (void)
{
  g_autofree char *catalogs = fray_data_folder_find ("po", FRAY_LOCALE_DIR);

  (void) setlocale (LC_ALL, "");
  /* What is shown can be typed back, and what is written can be read anywhere. */
  (void) setlocale (LC_NUMERIC, "C");
  /* All of our text is UTF-8, which GLib would turn into question marks in the plain C locale. */
  if (!g_get_charset (NULL))
    (void) setlocale (LC_CTYPE, "C.UTF-8");
  fray_system_bind_catalogs (catalogs);
  textdomain (GETTEXT_PACKAGE);
}

const char *
fray_gettext (const char *text)
{
  return english_depth > 0 ? text : dgettext (GETTEXT_PACKAGE, text);
}

const char *
fray_ngettext (const char *one, const char *many, gulong count)
{
  if (english_depth > 0)
    return count == 1 ? one : many;
  return dngettext (GETTEXT_PACKAGE, one, many, count);
}

const char *
fray_pgettext (const char *context, const char *text)
{
  return english_depth > 0 ? text : g_dpgettext2 (GETTEXT_PACKAGE, context, text);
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

void
fray_english_begin (void)
{
  english_depth++;
}

void
fray_english_end (void)
{
  english_depth--;
}

gboolean
fray_english_is_on (void)
{
  return english_depth > 0;
}
