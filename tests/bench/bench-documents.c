/* Times what the editor does to large packs, at two sizes so that growth shows, and the reading of a large
 * replay. Each figure is the best of three runs. */
#include "model/fray-json.h"
#include "model/fray-pack.h"
#include "model/fray-shape-check.h"
#include "sheets/fray-import.h"

#include <json-glib/json-glib.h>

#define STATS 20
#define RUNS 3

/* Runs the statements that follow @label, and prints their time. */
#define TIME(label, ...)                                                                                     \
  do {                                                                                                       \
    gint64 best = G_MAXINT64;                                                                                \
    for (guint run = 0; run < RUNS; run++) {                                                                 \
      gint64 began = g_get_monotonic_time ();                                                                \
      {                                                                                                      \
        __VA_ARGS__;                                                                                         \
      }                                                                                                      \
      gint64 took = g_get_monotonic_time () - began;                                                         \
      best = MIN (best, took);                                                                               \
    }                                                                                                        \
    g_print ("  %-28s %9.2f ms\n", label, (double) best / 1000);                                             \
  } while (0)

static GBytes *
make_pack (guint fighters, guint salt)
{
  GString *text = g_string_new ("{\"format\": \"fray-pack\", \"version\": 1, \"id\": \"big\", \"stats\": [");
  for (guint stat = 0; stat < STATS; stat++)
    g_string_append_printf (text, "{\"id\": \"s%u\"},", stat);
  g_string_append (text, "], \"fighters\": [");
  for (guint i = 0; i < fighters; i++) {
    g_string_append_printf (text, "{\"id\": \"f%u\", \"name\": \"Fighter %u\", \"stats\": {", i, i);
    for (guint stat = 0; stat < STATS; stat++)
      g_string_append_printf (text, "\"s%u\": %u,", stat, (i * 7 + stat + salt) % 1000);
    g_string_append (text, "}},\n");
  }
  return g_string_free_to_bytes (g_string_append (text, "]}"));
}

static void
import_all (FrayValue *pack, GBytes *bytes, guint fighters)
{
  g_autoptr (FrayImport) import = fray_import_read (pack, "fighters", bytes, "big", NULL, NULL, NULL);
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  g_assert_cmpuint (preview->changed, ==, fighters);
}

static void
time_sheets (FrayValue *root, guint fighters, FraySheetFormat format, const char *export_label,
             const char *import_label)
{
  g_autoptr (GBytes) other_text = make_pack (fighters, 1);
  g_autoptr (FrayValue) other = fray_json_parse (other_text, "big", NULL, NULL, NULL);
  g_autoptr (GBytes) bytes = NULL;

  TIME (export_label, g_autoptr (FraySheet) sheet = fray_sheet_from_table (root, "fighters", NULL);
        g_bytes_unref (bytes); bytes = fray_sheet_write (sheet, format, NULL, NULL));
  TIME (import_label, import_all (other, bytes, fighters));
}

static void
time_pack (guint fighters)
{
  g_autoptr (GBytes) text = make_pack (fighters, 0);
  g_autoptr (FrayValue) root = fray_json_parse (text, "big", NULL, NULL, NULL);
  g_autoptr (FrayPack) pack = fray_pack_new (&(FrayFile){ .root = root });
  g_autoptr (GPtrArray) problems = fray_problems_new ();
  g_autofree char *last = g_strdup_printf ("fighters.f%u.stats.s0", fighters - 1);
  GListModel *rows = fray_pack_get_rows (pack, "fighters");

  for (guint i = 0; i < fighters; i++)
    g_object_unref (g_list_model_get_item (rows, i));
  g_print ("%u fighters with %d stats\n", fighters, STATS);
  TIME ("read", fray_value_unref (fray_json_parse (text, "big", NULL, NULL, NULL)));
  TIME ("check the shape", fray_shape_check (root, problems));
  TIME ("edit the last row", fray_pack_set (pack, last, fray_value_new_number (-1.0 - run), NULL));
  TIME ("write", g_free (fray_file_pack_text (root)));
  time_sheets (root, fighters, FRAY_SHEET_CSV, "export CSV", "import CSV, all changed");
  time_sheets (root, fighters, FRAY_SHEET_XLSX, "export XLSX", "import XLSX, all changed");
}

static void
time_replay (void)
{
  GString *text = g_string_new ("{\"rounds\": [");
  for (guint seq = 1; text->len < 15000000; seq++)
    g_string_append_printf (
      text,
      "{\"index\": %u, \"actions\": [{\"kind\": \"skill\", \"results\": [{\"seq\": %u, \"type\": \"damage\", "
      "\"target\": \"red.1\", \"stat\": \"hp\", \"before\": 90, \"after\": 7}]}]},\n",
      seq, seq);
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (g_string_append (text, "{}]}"));

  g_print ("15 MB of rounds\n");
  TIME ("read", fray_value_unref (fray_json_parse (bytes, "big", NULL, NULL, NULL)));
  TIME ("json-glib by itself", json_node_unref (json_from_string (g_bytes_get_data (bytes, NULL), NULL)));
}

int
main (void)
{
  time_pack (10000);
  time_pack (100000);
  time_replay ();
  return 0;
}
