/* Times what the editor does to large packs, at three sizes, and prints how the cost grows from each to the
 * next.
 *
 * A figure is the least processor time of five runs. Each run starts as a person's command does, with none of
 * the pack in the processor's caches and no freed memory in hand; a small pack would otherwise stay there
 * from one run to the next, and a large one not. */
#include "base/fray-json.h"
#include "formats/sheets/fray-import.h"
#include "model/fray-pack-private.h"
#include "schema/fray-path.h"
#include "schema/fray-shape-check.h"

#include <json-glib/json-glib.h>
#include <malloc.h>
#include <time.h>

#define STATS 20
#define RUNS 5
#define SIZES 3
#define FEWEST_FIGHTERS 1000
#define MOST_GROWTH 12
#define PAST_THE_CACHES (128 << 20)

typedef struct {
  guint fighters;
  GBytes *text, *sheets[FRAY_SHEET_XLSX + 1];
  FrayValue *root, *other; /* The second differs in every cell. */
  FrayPack *pack;
} Subject;

typedef void (*Work) (Subject *subject, FraySheetFormat format);

static double
processor_ms (void)
{
  struct timespec now;
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static double
time_once (Work work, Subject *subject, FraySheetFormat format)
{
  static volatile char elsewhere[PAST_THE_CACHES];

#ifdef __GLIBC__
  malloc_trim (0);
#endif
  for (gsize i = 0; i < sizeof elsewhere; i += 64)
    elsewhere[i]++;
  double began = processor_ms ();
  work (subject, format);
  return processor_ms () - began;
}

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

static Subject
subject_make (guint fighters)
{
  g_autoptr (GBytes) other = make_pack (fighters, 1);
  Subject subject = { fighters, make_pack (fighters, 0) };

  subject.root = fray_json_parse (subject.text, "big", NULL, NULL, NULL);
  subject.other = fray_json_parse (other, "big", NULL, NULL, NULL);
  subject.pack = fray_pack_new (&(FrayFile){ .root = subject.root });
  return subject;
}

static void
read_text (Subject *subject, FraySheetFormat format)
{
  fray_value_unref (fray_json_parse (subject->text, "big", NULL, NULL, NULL));
}

static void
check_shape (Subject *subject, FraySheetFormat format)
{
  g_autoptr (GPtrArray) problems = fray_problems_new ();
  fray_shape_check (subject->root, problems);
}

static void
edit_last_row (Subject *subject, FraySheetFormat format)
{
  static double number;
  g_autofree char *last = g_strdup_printf ("fighters.f%u.stats.s0", subject->fighters - 1);
  fray_pack_edit (
    subject->pack,
    fray_path_set (fray_pack_get_root (subject->pack), last, fray_value_new_number (--number), NULL), "Edit");
}

static void
write_text (Subject *subject, FraySheetFormat format)
{
  g_free (fray_file_pack_text (subject->root));
}

static void
export_sheet (Subject *subject, FraySheetFormat format)
{
  g_autoptr (FraySheet) sheet = fray_sheet_from_table (subject->root, "fighters", NULL);
  g_bytes_unref (subject->sheets[format]);
  subject->sheets[format] = fray_sheet_write (sheet, format, NULL, NULL);
}

static void
import_sheet (Subject *subject, FraySheetFormat format)
{
  g_autoptr (FrayImport) import =
    fray_import_read (subject->other, "fighters", subject->sheets[format], "big", NULL, NULL, NULL);
  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  g_assert_cmpuint (preview->changed, ==, subject->fighters);
}

/* The sizes take turns, so that a busy spell of the machine falls on all of them. */
static void
report (const char *label, Work work, FraySheetFormat format, Subject *subjects, guint count)
{
  double best[SIZES];

  for (guint run = 0; run < RUNS; run++)
    for (guint size = 0; size < count; size++) {
      double took = time_once (work, &subjects[size], format);
      best[size] = run == 0 ? took : MIN (best[size], took);
    }
  g_print ("%-28s", label);
  for (guint size = 0; size < count; size++)
    g_print (" %9.2f ms", best[size]);
  for (guint size = 1; size < count; size++)
    g_print (" %6.1fx%s", best[size] / best[size - 1],
             best[size] > MOST_GROWTH * best[size - 1] ? " OVER" : "");
  g_print ("\n");
}

static void
read_with_json_glib (Subject *subject, FraySheetFormat format)
{
  json_node_unref (json_from_string (g_bytes_get_data (subject->text, NULL), NULL));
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

  report ("read 15 MB of rounds", read_text, 0, &(Subject){ .text = bytes }, 1);
  report ("  json-glib by itself", read_with_json_glib, 0, &(Subject){ .text = bytes }, 1);
}

int
main (void)
{
  static Subject subjects[SIZES];

  g_print ("Fighters, with %d stats each ", STATS);
  for (guint size = 0, fighters = FEWEST_FIGHTERS; size < SIZES; size++, fighters *= 10) {
    subjects[size] = subject_make (fighters);
    g_print ("%12u ", fighters);
  }
  g_print ("  growth (at most %dx)\n", MOST_GROWTH);
  report ("read", read_text, 0, subjects, SIZES);
  report ("check the shape", check_shape, 0, subjects, SIZES);
  report ("edit the last row, by id", edit_last_row, 0, subjects, SIZES);
  report ("write", write_text, 0, subjects, SIZES);
  report ("export CSV", export_sheet, FRAY_SHEET_CSV, subjects, SIZES);
  report ("import CSV, all changed", import_sheet, FRAY_SHEET_CSV, subjects, SIZES);
  report ("export XLSX", export_sheet, FRAY_SHEET_XLSX, subjects, SIZES);
  report ("import XLSX, all changed", import_sheet, FRAY_SHEET_XLSX, subjects, SIZES);
  time_replay ();
  return 0;
}
