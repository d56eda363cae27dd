/* Shows a plan, and carries it out. */
#include "formats/rpgmaker/fray-rpg-write-back.h"

#include "base/fray-error.h"
#include "files/fray-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define BACKUPS "fray-backups"

static void
describe_lines (GString *text, const char *heading, FrayValue *lines)
{
  if (fray_value_length (lines) > 0)
    g_string_append_printf (text, "%s%s\n", text->len > 0 ? "\n" : "", heading);
  FRAY_VALUE_EACH (line, lines)
    g_string_append_printf (text, "  %s\n", fray_value_string (line));
}

char *
fray_rpg_plan_describe (const FrayRpgPlan *plan)
{
  GString *text = g_string_new (NULL);

  describe_lines (text,
                  _ ("Changed in RPG Maker meanwhile, so nothing can be written until you import again:"),
                  plan->conflicts);
  describe_lines (text, _ ("Numbers to write:"), plan->changes);
  if (text->len == 0)
    g_string_append (text, _ ("There is nothing to write.\n"));
  describe_lines (text, _ ("Edits that cannot go back:"), plan->left);
  if (plan->is_behind && fray_value_length (plan->conflicts) == 0)
    g_string_append_printf (
      text, "\n%s\n",
      _ ("The project has changed since it was imported. Import it again to take those changes."));
  return g_string_free (text, FALSE);
}

static GFile *
file_in (const char *folder, FrayRpgTable table)
{
  return g_file_new_build_filename (folder, fray_rpg_table_file_name (table), NULL);
}

static gboolean
write_file (const char *folder, FrayRpgTable table, GBytes *bytes, GError **error)
{
  g_autoptr (GFile) file = file_in (folder, table);

  return fray_file_replace (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

static gboolean
check_is_unchanged (const FrayRpgProject *project, FrayRpgTable table, GError **error)
{
  g_autoptr (GFile) file = file_in (project->data_folder, table);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  if (bytes && g_bytes_equal (bytes, project->bytes[table]))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("%s has just changed; close RPG Maker, and try again"), fray_rpg_table_file_name (table));
  return FALSE;
}

/* A new folder, named for the time. */
static char *
make_backup_folder (const FrayRpgProject *project, GError **error)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *name = g_date_time_format (now, "%Y-%m-%d-%H%M%S-XXXXXX");
  g_autofree char *backups = g_build_filename (project->folder, BACKUPS, NULL);
  g_autofree char *folder = g_build_filename (backups, name, NULL);

  if (g_mkdir_with_parents (backups, 0777) == 0 && g_mkdtemp_full (folder, 0777))
    return g_steal_pointer (&folder);
  int cause = errno;
  g_autofree char *shown = g_filename_display_name (backups);
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("cannot make a backup in %s: %s"), shown,
               g_strerror (cause));
  return NULL;
}

/* Puts back the files of the tables before @end. */
static gboolean
restore (const FrayRpgPlan *plan, guint end, GError **error)
{
  gboolean is_whole = TRUE;

  for (guint i = 0; i < end; i++)
    if (plan->bytes[i] && !write_file (plan->project->data_folder, i, plan->project->bytes[i], NULL))
      is_whole = FALSE;
  if (!is_whole) {
    g_autofree char *shown = g_filename_display_name (plan->backup);
    g_clear_error (error);
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("only some of the project’s files could be written; copy the old ones back from %s"),
                 shown);
  }
  return is_whole;
}

gboolean
fray_rpg_plan_undo (const FrayRpgPlan *plan, GError **error)
{
  return restore (plan, FRAY_RPG_N_TABLES, error);
}

static gboolean
back_up (FrayRpgPlan *plan, GError **error)
{
  plan->backup = make_backup_folder (plan->project, error);
  for (guint i = 0; plan->backup && i < FRAY_RPG_N_TABLES; i++)
    if (plan->bytes[i] && !write_file (plan->backup, i, plan->project->bytes[i], error))
      return FALSE;
  return plan->backup != NULL;
}

gboolean
fray_rpg_plan_write (FrayRpgPlan *plan, GError **error)
{
  if (fray_value_length (plan->conflicts) > 0) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_DIFFERS,
                 _ ("nothing was written, since a value changed in RPG Maker meanwhile: %s"),
                 fray_value_string (fray_value_at (plan->conflicts, 0)));
    return FALSE;
  }
  if (fray_value_length (plan->changes) == 0)
    return TRUE;
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    if (plan->bytes[i] && !check_is_unchanged (plan->project, i, error))
      return FALSE;
  if (!back_up (plan, error))
    return FALSE;
  for (guint i = 0; i < FRAY_RPG_N_TABLES; i++)
    if (plan->bytes[i] && !write_file (plan->project->data_folder, i, plan->bytes[i], error)) {
      restore (plan, i, error);
      return FALSE;
    }
  return TRUE;
}
