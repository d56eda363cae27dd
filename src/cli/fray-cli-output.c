/* All that fray-cli prints or writes.
 *
 * Names, cells and file names come from other people, and a control character among them could send commands
 * to a terminal. So messages and text for people never hold one. Data for programs stays exact, unless it is
 * shown on a terminal. */
#include "cli/fray-cli.h"

#include "base/fray-json.h"
#include "files/fray-merge.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* @text as valid UTF-8, with a space for each control character but a tab or the end of a line. */
static char *
without_controls (const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  GString *plain = g_string_sized_new (strlen (valid));

  for (const char *at = valid; *at; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);
    gboolean is_layout = character == '\t' || character == '\n' || (character == '\r' && at[1] == '\n');
    g_string_append_unichar (plain, g_unichar_iscntrl (character) && !is_layout ? ' ' : character);
  }
  return g_string_free (plain, FALSE);
}

void
fray_cli_say (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *plain = without_controls (message, -1);
  (void) fprintf (stderr, "%s%s", plain, g_str_has_suffix (plain, "\n") ? "" : "\n");
}

static gboolean
write_to_standard_output (const char *data, gsize length, GError **error)
{
  g_autofree char *plain =
    length > 0 && isatty (STDOUT_FILENO) ? without_controls (data, (gssize) length) : NULL;

  if (plain) {
    data = plain;
    length = strlen (plain);
  }
  if (fwrite (data, 1, length, stdout) == length && fflush (stdout) == 0 && !ferror (stdout))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot write the output: %s"), g_strerror (errno));
  return FALSE;
}

gboolean
fray_cli_output_has_failed (void)
{
  return ferror (stdout) != 0;
}

/* What all the names of one file share, or NULL if @path is no ordinary file. */
static char *
identify_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (
    file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (!info || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return NULL;
  return g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE));
}

static gboolean
is_same_file (const char *one, const char *other)
{
  g_autofree char *first = identify_file (one);
  g_autofree char *second = identify_file (other);

  return first && g_strcmp0 (first, second) == 0;
}

static gboolean
is_standard_output (const char *name)
{
  return !name || g_str_equal (name, "-");
}

/* Turns the model's refusal to replace a pack into one that names the option. */
static void
mention_force (const char *name, GError **error)
{
  if (!error || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    return;
  g_clear_error (error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("%s already holds a pack; give another name, or --force to replace it"), name);
}

gboolean
fray_cli_write_file (const FrayCli *cli, const char *name, const char *data, gsize length, GError **error)
{
  if (is_standard_output (name))
    return write_to_standard_output (data, length, error);

  g_autoptr (GFile) file = g_file_new_for_path (name);
  if (cli->force)
    return fray_file_replace_forced (file, data, length, error);
  gboolean done = fray_file_replace (file, data, length, error);
  mention_force (name, error);
  return done;
}

FrayExit
fray_cli_write (const FrayCli *cli, const char *data, gsize length)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_write_file (cli, cli->output, data, length, &error))
    return fray_cli_fail (error);
  return FRAY_EXIT_DONE;
}

FrayExit
fray_cli_write_text (const FrayCli *cli, const char *text)
{
  g_autofree char *plain = without_controls (text, -1);
  return fray_cli_write (cli, plain, strlen (plain));
}

FrayExit
fray_cli_print (const char *text)
{
  return fray_cli_write_text (&(FrayCli){ NULL }, text);
}

FrayExit
fray_cli_write_json (const FrayCli *cli, const FrayValue *value)
{
  g_autofree char *text = fray_json_write (value);
  return fray_cli_write (cli, text, strlen (text));
}

static gboolean
is_edit_in_place (const FrayCli *cli, const char *name)
{
  return !is_standard_output (name) && is_same_file (name, cli->arguments[1]);
}

static gboolean
check_is_no_pack (const FrayCli *cli, const char *name, GError **error)
{
  if (cli->force || is_standard_output (name))
    return TRUE;
  g_autoptr (GFile) file = g_file_new_for_path (name);
  gboolean is_free = fray_file_check_is_no_pack (file, error);
  mention_force (name, error);
  return is_free;
}

gboolean
fray_cli_check_output (const FrayCli *cli, GError **error)
{
  gboolean writes_pack = cli->command->takes & FRAY_WRITES_PACK;

  if (cli->force || is_standard_output (cli->output))
    return TRUE;
  for (guint i = writes_pack ? 2 : 1; cli->arguments[i]; i++) {
    gboolean is_id = i == 2 && cli->command->fewest >= 2;
    if (is_id || !is_same_file (cli->output, cli->arguments[i]))
      continue;
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("%s: this command reads the file, so it will not replace it; give --output another name"),
                 cli->arguments[i]);
    return FALSE;
  }
  /* A pack that is written may equal the one that is there, which only the write can tell. */
  return writes_pack || check_is_no_pack (cli, cli->output, error);
}

gboolean
fray_cli_check_save (const FrayCli *cli, const char *name, GError **error)
{
  return is_edit_in_place (cli, name) || check_is_no_pack (cli, name, error);
}

static gboolean
has_changed (const FrayFile *source)
{
  g_autoptr (GFileInfo) info =
    g_file_query_info (source->file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  return !info || g_strcmp0 (g_file_info_get_etag (info), source->etag) != 0;
}

/* The text for @pack, which is an edit of @source. A long run leaves time for others to change the file, so
 * an edit in place is made to the file as it is now. */
static char *
text_to_save (const FrayCli *cli, const FrayFile *source, FrayValue *pack, gboolean in_place, GError **error)
{
  g_autoptr (FrayFile) now = NULL;

  if (in_place && has_changed (source))
    now = fray_file_open (cli->arguments[1], FRAY_FILE_PACK, NULL, error);
  else
    now = fray_file_copy (source);
  if (!now)
    return NULL;
  fray_cli_upgrade (now);

  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (FrayValue) merged = fray_value_merge (source->root, pack, now->root, conflicts);
  if (conflicts->len > 0 && !cli->force) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                 _ ("%s: another program changed %s while this command ran, so the pack was not written"),
                 now->name, (char *) conflicts->pdata[0]);
    return NULL;
  }
  g_autoptr (FrayComments) comments = fray_comments_carry (now->comments, now->root, merged);
  return fray_file_pack_text_with_comments (merged, comments);
}

FrayExit
fray_cli_save_pack (const FrayCli *cli, const char *name, FrayValue *pack)
{
  g_autoptr (GError) error = NULL;
  const FrayFile *source = fray_cli_source (cli);
  gboolean in_place = is_edit_in_place (cli, name);
  g_autofree char *text = text_to_save (cli, source, pack, in_place, &error);
  FrayCli writer = { .force = cli->force || in_place };

  if (!text || !fray_cli_write_file (&writer, name, text, strlen (text), &error))
    return fray_cli_fail (error);
  return FRAY_EXIT_DONE;
}
