/* `export` and `import`: a table of a pack to a sheet, and back. docs/sheets.md describes both. */
#include "cli/fray-cli.h"

#include "base/fray-error.h"
#include "cli/fray-cli-hand-off.h"
#include "formats/handoff/fray-resolved-data.h"
#include "formats/sheets/fray-import.h"
#include "formats/sheets/fray-resolver.h"
#include "formats/text/fray-encoding.h"

static struct {
  char *format, *page, *encoding, *delimiter, *decimal, *top_level;
  gboolean is_resolved;
  GStrv maps, new_stats, skips, kept_rows;
  int header_row;
} given;

/* clang-format off */
#define TEXT(name, variable, help, what) { name, 0, 0, G_OPTION_ARG_STRING, &given.variable, help, what }
#define TEXTS(name, variable, help, what) { name, 0, 0, G_OPTION_ARG_STRING_ARRAY, &given.variable, help, what }

static const GOptionEntry export_options[] = {
  TEXT ("format", format, N_("The format, where the output’s name does not tell"), "csv|tsv|xlsx"),
  { "resolved", 0, 0, G_OPTION_ARG_NONE, &given.is_resolved, N_("Fill in inherited values and defaults") },
  FRAY_TOP_LEVEL_OPTION (&given.top_level),
  { NULL },
};

static const GOptionEntry import_options[] = {
  TEXT ("sheet", page, N_("The worksheet to read"), N_("NAME")),
  TEXT ("encoding", encoding, N_("The encoding of a text file"), N_("NAME")),
  TEXT ("delimiter", delimiter, N_("What sets the cells of a text file apart, or “tab”"), N_("CHARACTER")),
  TEXT ("decimal", decimal, N_("The decimal mark of numbers that read two ways"), "point|comma"),
  { "header-row", 0, 0, G_OPTION_ARG_INT, &given.header_row, N_("The row of the header, from 1"), "N" },
  TEXTS ("map", maps, N_("Send a column of the sheet to one of the table’s"), N_("TITLE=COLUMN")),
  TEXTS ("add-stat", new_stats, N_("Make a column a new stat"), N_("TITLE")),
  TEXTS ("skip", skips, N_("Leave a column out"), N_("TITLE")),
  TEXTS ("keep-row", kept_rows, N_("Import a row that was taken for a note, a summary or labels"), "N"),
  { NULL },
};
/* clang-format on */

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static FrayValue *
open_pack (FrayCli *cli, GError **error)
{
  g_autoptr (FrayFile) file = fray_cli_open_pack (cli, cli->arguments[1], error);
  g_autoptr (FrayValue) pack = file ? fray_value_ref (fray_cli_source (cli)->root) : NULL;

  return pack && fray_cli_apply_sets (cli, &pack, error) ? g_steal_pointer (&pack) : NULL;
}

/* “levels” is no table of a pack, and is always worked out. */
static FraySheet *
make_sheet (FrayValue *pack, const char *table, GPtrArray *notes, GError **error)
{
  guint top_level = 0;

  if (!fray_cli_read_top_level (given.top_level, &top_level, error))
    return NULL;
  if (g_str_equal (table, "levels"))
    return fray_sheet_from_levels (pack, top_level, notes, error);

  g_autoptr (FrayValue) shown = given.is_resolved ? fray_resolve_table (pack, table) : fray_value_ref (pack);
  return fray_sheet_from_table (shown, table, error);
}

FrayExit
fray_cli_export (FrayCli *cli)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  FraySheetFormat format;

  if (!fray_cli_parse (cli, export_options))
    return FRAY_EXIT_USAGE;
  g_autofree char *ending = g_strconcat (".", given.format ? given.format : "csv", NULL);
  gboolean goes_by_name = !given.format && !g_str_equal (cli->output, "-");
  if (!fray_sheet_format_for_name (goes_by_name ? cli->output : ending, &format, &error))
    return fray_cli_fail (error);

  g_autoptr (FrayValue) pack = open_pack (cli, &error);
  g_autoptr (FraySheet) sheet = pack ? make_sheet (pack, cli->arguments[2], notes, &error) : NULL;
  g_autoptr (GBytes) bytes = sheet ? fray_sheet_write (sheet, format, notes, &error) : NULL;
  if (!bytes)
    return fray_cli_fail (error);
  fray_cli_say_notes (notes);
  return fray_cli_write (cli, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* The mapping of the column that @title names: exactly, or else by its letters, or else loosely. */
static FrayMapping *
find_mapping (FrayImport *import, const char *title, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (title, -1);
  g_autofree char *wanted = fray_name_fold (shown);
  enum { BY_TITLE, BY_LETTERS, BY_FOLDED_TITLE, N_WAYS };

  for (guint way = 0; way < N_WAYS; way++)
    for (guint i = 0; i < fray_import_count_mappings (import); i++) {
      g_autofree char *letters = i < import->sheet->n_columns ? fray_sheet_column_letters (i) : g_strdup ("");
      g_autofree char *folded = fray_name_fold (import->mappings[i].title);
      const char *names[] = { import->mappings[i].title, letters, folded };
      if (*names[way] && g_str_equal (names[way], way == BY_FOLDED_TITLE ? wanted : shown))
        return &import->mappings[i];
    }
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the sheet has no column “%s”"), shown);
  return NULL;
}

static gboolean
remap (FrayImport *import, GStrv requests, FrayMapAction action, GError **error)
{
  for (char **request = requests; request && *request; request++) {
    g_autofree char *title = g_utf8_make_valid (*request, -1);
    char *target = action == FRAY_MAP_COLUMN ? strrchr (title, '=') : NULL;
    if (action == FRAY_MAP_COLUMN && !target)
      return refuse (error, _ ("--map takes TITLE=COLUMN"));
    if (target)
      *target++ = '\0';
    FrayMapping *mapping = find_mapping (import, title, error);
    if (!mapping)
      return FALSE;
    mapping->action = action;
    mapping->column = target ? fray_columns_find (import->columns, target) : NULL;
    if (target && !mapping->column) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the table has no column “%s”"), target);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
keep_rows (FrayImport *import, GError **error)
{
  for (char **request = given.kept_rows; request && *request; request++) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned (*request, 10, 1, G_MAXUINT, &number, NULL) ||
        number <= import->header_row + 1 || number > import->sheet->n_rows)
      return refuse (error, _ ("--keep-row takes the number of a row under the header"));
    fray_import_keep_row (import, number - 1);
  }
  return TRUE;
}

static gboolean
apply_options (FrayImport *import, GError **error)
{
  if (given.header_row < 0 || (guint) given.header_row > import->sheet->n_rows)
    return refuse (error, _ ("--header-row is not a row of the sheet"));
  if (given.header_row > 0)
    fray_import_set_header_row (import, given.header_row - 1);
  if (given.decimal && !g_str_equal (given.decimal, "point") && !g_str_equal (given.decimal, "comma"))
    return refuse (error, _ ("--decimal takes “point” or “comma”"));
  if (given.decimal)
    import->decimal = g_str_equal (given.decimal, "point") ? FRAY_DECIMAL_POINT : FRAY_DECIMAL_COMMA;
  return remap (import, given.maps, FRAY_MAP_COLUMN, error) &&
         remap (import, given.new_stats, FRAY_MAP_NEW_STAT, error) &&
         remap (import, given.skips, FRAY_MAP_SKIP, error) && keep_rows (import, error);
}

/* Adds to the message of @error how @bytes read in each encoding. */
static void
ask_for_encoding (GError *error, GBytes *bytes)
{
  g_autoptr (GPtrArray) readings = fray_encoding_list_readings (bytes);
  GString *text = g_string_new (error->message);

  g_string_append_printf (text, "\n%s", _ ("Give the encoding in which the text reads right:"));
  for (guint i = 0; i < readings->len; i++) {
    const FrayReading *reading = readings->pdata[i];
    g_string_append_printf (text, "\n  --encoding %-13s %s", reading->encoding, reading->sample);
    if (reading->script)
      g_string_append_printf (text, "  (%s)", reading->script);
  }
  g_free (error->message);
  error->message = g_string_free (text, FALSE);
}

static FrayImport *
read_import (FrayValue *pack, const char *table, const char *path, GError **error)
{
  const char *delimiter = given.delimiter ? given.delimiter : "";
  FraySheetOptions options = { given.encoding, *delimiter, given.page };
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_filename_display_name (path);

  if (g_str_equal (delimiter, "tab") || g_str_equal (delimiter, "\\t")) {
    options.delimiter = '\t';
  } else if (strlen (delimiter) > 1 || !g_str_is_ascii (delimiter)) {
    refuse (error, _ ("--delimiter takes one ASCII character, or “tab”"));
    return NULL;
  }
  g_autoptr (GBytes) bytes = fray_file_read (file, name, FRAY_SHEET_MAX_BYTES, NULL, NULL, error);
  g_autoptr (FrayImport) import =
    bytes ? fray_import_read (pack, table, bytes, name, &options, NULL, error) : NULL;
  if (*error && (*error)->domain == FRAY_ENCODING_ERROR)
    ask_for_encoding (*error, bytes);
  return import && apply_options (import, error) ? g_steal_pointer (&import) : NULL;
}

/* Adds a map to @list, which begins with the cell's address if there is a cell. */
static FrayValue *
add_entry (FrayValue *list, const FraySheet *sheet, int row, int column)
{
  FrayValue *entry = fray_value_append (list, fray_value_new_map ());
  g_autofree char *address = row >= 0 ? fray_sheet_describe_place (sheet, row, MAX (column, 0)) : NULL;
  fray_value_add_string (entry, "cell", address);
  return entry;
}

static FrayExit
print_json (const FrayImport *import, const FrayImportPreview *preview)
{
  static const char *const actions[] = {
    [FRAY_MAP_UNKNOWN] = "unknown",   [FRAY_MAP_SKIP] = "skip", [FRAY_MAP_COLUMN] = "map",
    [FRAY_MAP_NEW_STAT] = "add_stat", [FRAY_MAP_KEYS] = "keys", [FRAY_MAP_VALUES] = "values"
  };
  g_autoptr (FrayValue) report = fray_value_new_map ();

  fray_value_add_string (report, "sheet", import->sheet->page);
  fray_value_add_string (report, "encoding", import->sheet->encoding);
  fray_value_add_number (report, "added", preview->added);
  fray_value_add_number (report, "changed", preview->changed);
  fray_value_add_number (report, "unchanged", preview->unchanged);
  FrayValue *list = fray_value_add (report, "columns", fray_value_new_list ());
  for (guint i = 0; i < fray_import_count_mappings (import); i++) {
    const FrayMapping *mapping = &import->mappings[i];
    FrayValue *entry = add_entry (list, import->sheet, (int) mapping->title_row, (int) mapping->title_column);
    fray_value_add_string (entry, "title", mapping->title);
    fray_value_add_string (entry, "action", actions[mapping->action]);
    fray_value_add_string (entry, "column", mapping->column ? mapping->column->key : NULL);
  }
  list = fray_value_add (report, "changes", fray_value_new_list ());
  for (guint i = 0; i < preview->changes->len; i++) {
    const FrayImportChange *change = &g_array_index (preview->changes, FrayImportChange, i);
    FrayValue *entry = add_entry (list, import->sheet, (int) change->row, (int) change->column);
    fray_value_add_string (entry, "id", change->id);
    fray_value_add_string (entry, "column", change->key);
    fray_value_add_string (entry, "before", change->before);
    fray_value_add_string (entry, "after", change->after);
  }
  list = fray_value_add (report, "problems", fray_value_new_list ());
  for (guint i = 0; i < preview->problems->len; i++) {
    const FrayImportProblem *problem = &g_array_index (preview->problems, FrayImportProblem, i);
    FrayValue *entry = add_entry (list, import->sheet, problem->row, problem->column);
    fray_value_add_string (entry, "severity", problem->is_error ? "error" : "warning");
    fray_value_add_string (entry, "message", problem->message);
  }
  /* --output is for the pack. */
  return fray_cli_write_json (&(FrayCli){ NULL }, report);
}

static void
print_changes (const FrayImport *import, const FrayImportPreview *preview)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < preview->changes->len; i++) {
    const FrayImportChange *change = &g_array_index (preview->changes, FrayImportChange, i);
    g_string_append_printf (text, "%s.%s.%s: %s → %s\n", import->columns->table->key, change->id, change->key,
                            *change->before ? change->before : _ ("(nothing)"), change->after);
  }
  fray_cli_print (text->str);
}

static void
print_problems (const FrayImport *import, const FrayImportPreview *preview)
{
  gboolean has_unknown = FALSE, can_keep_row = FALSE;

  for (guint i = 0; i < preview->problems->len; i++) {
    const FrayImportProblem *problem = &g_array_index (preview->problems, FrayImportProblem, i);
    g_autofree char *line = fray_import_describe (import, problem);
    can_keep_row |= problem->can_keep_row;
    fray_cli_say ("%s", line);
  }
  for (guint i = 0; i < fray_import_count_mappings (import); i++)
    has_unknown |= import->mappings[i].action == FRAY_MAP_UNKNOWN;
  if (has_unknown)
    fray_cli_say ("%s",
                  _ ("Settle an unknown column with --map TITLE=COLUMN, --add-stat TITLE or --skip TITLE."));
  if (can_keep_row)
    fray_cli_say ("%s", _ ("To import a skipped row all the same, give its number with --keep-row N."));
  if (preview->ambiguous_number)
    fray_cli_say ("%s", _ ("Give the decimal mark with --decimal point or --decimal comma."));
  if (!preview->root)
    fray_cli_say ("%s", _ ("Nothing was imported."));
}

FrayExit
fray_cli_import (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, import_options))
    return FRAY_EXIT_USAGE;
  if (cli->json && g_strcmp0 (cli->output, "-") == 0)
    refuse (&error, _ ("--json and --output - cannot both use standard output"));
  g_autoptr (FrayValue) pack = error ? NULL : open_pack (cli, &error);
  if (!pack)
    return fray_cli_fail (error);

  FrayValue *target = cli->output ? fray_cli_pack_to_edit (cli) : pack;
  g_autoptr (FrayImport) import = read_import (target, cli->arguments[2], cli->arguments[3], &error);
  if (!import)
    return fray_cli_fail (error);

  g_autoptr (FrayImportPreview) preview = fray_import_preview (import, NULL);
  print_problems (import, preview);
  if ((cli->json && print_json (import, preview) != FRAY_EXIT_DONE) || !preview->root)
    return FRAY_EXIT_USAGE;
  if (!cli->json && !cli->output)
    print_changes (import, preview);
  if (cli->output && fray_cli_save_pack (cli, cli->output, preview->root) != FRAY_EXIT_DONE)
    return FRAY_EXIT_USAGE;
  fray_cli_say (cli->output
                  ? _ ("Rows: %u added, %u changed, %u unchanged.")
                  : _ ("Rows: %u to add, %u to change, %u unchanged. Give --output FILE to write the pack."),
                preview->added, preview->changed, preview->unchanged);
  return FRAY_EXIT_DONE;
}
