/* Writes a workbook of one worksheet, with a bold header row and a first column that stay in view. Text is
 * stored and formatted as text, so that neither opening nor retyping it makes a formula or drops a zero. */
#include "formats/sheets/fray-sheet-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#define LONGEST_CELL 32767      /* UTF-16 units, in Excel. */
#define LONGEST_TEXT_FORMAT 255 /* Older Excels show longer text of that format as ####. */

#define XML "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN "xmlns=\"" SCHEMAS "spreadsheetml/2006/main\""
#define RELATION SCHEMAS "officeDocument/2006/relationships"
#define RELATIONS(all)                                                                                       \
  XML "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">" all "</Relationships>"
#define RELATE(id, type, target)                                                                             \
  "<Relationship Id=\"" id "\" Type=\"" RELATION "/" type "\" Target=\"" target "\"/>"
#define PART(name, type)                                                                                     \
  "<Override PartName=\"/xl/" name                                                                           \
  ".xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." type "+xml\"/>"

/* A spreadsheet shows the line breaks of a cell only if its style wraps text. */
enum { STYLE_PLAIN, STYLE_HEADER, STYLE_TEXT, STYLE_LINES };

/* clang-format off */
static const char *const fixed_parts[][2] = {
  { "[Content_Types].xml", XML "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
    "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
    "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
    PART ("workbook", "sheet.main") PART ("styles", "styles") PART ("worksheets/sheet1", "worksheet") "</Types>" },
  { "_rels/.rels", RELATIONS (RELATE ("rId1", "officeDocument", "xl/workbook.xml")) },
  { "xl/_rels/workbook.xml.rels",
    RELATIONS (RELATE ("rId1", "worksheet", "worksheets/sheet1.xml") RELATE ("rId2", "styles", "styles.xml")) },
  { "xl/styles.xml", XML "<styleSheet " MAIN "><fonts count=\"2\">"
    "<font><sz val=\"11\"/><name val=\"Calibri\"/></font><font><b/><sz val=\"11\"/><name val=\"Calibri\"/></font>"
    "</fonts><fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>"
    "<fill><patternFill patternType=\"gray125\"/></fill></fills><borders count=\"1\"><border/></borders>"
    "<cellStyleXfs count=\"1\"><xf/></cellStyleXfs><cellXfs count=\"4\"><xf xfId=\"0\"/>"
    "<xf xfId=\"0\" fontId=\"1\" applyFont=\"1\"/><xf xfId=\"0\" numFmtId=\"49\" applyNumberFormat=\"1\"/>"
    "<xf xfId=\"0\" applyAlignment=\"1\"><alignment wrapText=\"1\"/></xf></cellXfs>"
    "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles></styleSheet>" },
};
/* clang-format on */

/* With or without the closing “_”, which the escape of the next character may supply. */
static gboolean
begins_escape (const char *text)
{
  return text[0] == '_' && text[1] == 'x' && strspn (text + 2, "0123456789abcdefABCDEF") == 4;
}

static void
append_escaped (GString *xml, const char *text)
{
  for (const char *at = text; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    if (letter < 128 && strchr ("&<>\"", (int) letter))
      g_string_append_printf (xml, "&#%u;", letter);
    else if ((letter < ' ' && letter != '\n' && letter != '\t') || letter == 0xfffe || letter == 0xffff ||
             begins_escape (at))
      g_string_append_printf (xml, "_x%04X_", letter);
    else
      g_string_append_unichar (xml, letter);
  }
}

static gsize
count_units (const char *text)
{
  gsize units = 0;
  for (const char *at = text; *at; at = g_utf8_next_char (at))
    units += (guchar) *at >= 0xf0 ? 2 : 1;
  return units;
}

static void
append_cell (GString *xml, const FraySheet *sheet, guint row, guint column, GPtrArray *notes)
{
  const char *text = fray_sheet_get (sheet, row, column);
  FrayCellKind kind = fray_sheet_get_kind (sheet, row, column);
  g_autofree char *address = fray_sheet_address (row, column);
  gsize units = count_units (text);

  if (kind == FRAY_CELL_NUMBER) {
    g_string_append_printf (xml, "<c r=\"%s\"><v>%s</v></c>", address, text);
  } else if (kind == FRAY_CELL_BOOL) {
    g_string_append_printf (xml, "<c r=\"%s\" t=\"b\"><v>%d</v></c>", address, *text == 't');
  } else if (units <= LONGEST_CELL) {
    int style = units > LONGEST_TEXT_FORMAT ? STYLE_PLAIN : STYLE_TEXT;
    if (strchr (text, '\n'))
      style = STYLE_LINES;
    g_string_append_printf (xml, "<c r=\"%s\" s=\"%d\" t=\"inlineStr\"><is><t xml:space=\"preserve\">",
                            address, row == 0 ? STYLE_HEADER : style);
    /* Reading takes one apostrophe off. */
    if (fray_cell_unguard (text) != text)
      g_string_append_c (xml, '\'');
    append_escaped (xml, text);
    g_string_append (xml, "</t></is></c>");
  } else if (notes) {
    g_ptr_array_add (
      notes, g_strdup_printf (
               _ ("%s is left empty: its text is longer than the %d characters that a workbook allows"),
               address, LONGEST_CELL));
  }
}

static char *
make_worksheet (const FraySheet *sheet, GPtrArray *notes)
{
  GString *xml = g_string_new (XML "<worksheet " MAIN "><sheetViews><sheetView workbookViewId=\"0\">"
                                   "<pane xSplit=\"1\" ySplit=\"1\" topLeftCell=\"B2\" "
                                   "activePane=\"bottomRight\" state=\"frozen\"/></sheetView></sheetViews>");

  for (guint column = 0; column < sheet->n_columns; column++) {
    gsize width = 6;
    /* Bytes stand in for width, since wide characters take more of them. */
    for (guint row = 0; row < MIN (sheet->n_rows, 200); row++)
      width = MAX (width, strlen (fray_sheet_get (sheet, row, column)));
    g_string_append_printf (xml, "%s<col min=\"%u\" max=\"%u\" width=\"%u\" customWidth=\"1\"/>",
                            column == 0 ? "<cols>" : "", column + 1, column + 1, (guint) MIN (width, 48) + 2);
  }
  g_string_append (xml, sheet->n_columns > 0 ? "</cols><sheetData>" : "<sheetData>");
  for (guint row = 0; row < sheet->n_rows; row++) {
    g_string_append_printf (xml, "<row r=\"%u\">", row + 1);
    for (guint column = 0; column < fray_sheet_get_width (sheet, row); column++)
      if (*fray_sheet_get (sheet, row, column))
        append_cell (xml, sheet, row, column, notes);
    g_string_append (xml, "</row>\n");
  }
  return g_string_free (g_string_append (xml, "</sheetData></worksheet>"), FALSE);
}

static la_ssize_t
collect (struct archive *archive, void *output, const void *block, size_t length)
{
  g_byte_array_append (output, block, length);
  return (la_ssize_t) length;
}

static gboolean
add_part (struct archive *archive, const char *path, const char *xml)
{
  struct archive_entry *entry = archive_entry_new ();
  la_ssize_t length = (la_ssize_t) strlen (xml);

  archive_entry_set_pathname (entry, path);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, length);
  gboolean added = archive_write_header (archive, entry) == ARCHIVE_OK &&
                   archive_write_data (archive, xml, length) == length;
  archive_entry_free (entry);
  return added;
}

GBytes *
fray_xlsx_write (const FraySheet *sheet, GPtrArray *notes, GError **error)
{
  g_autoptr (GByteArray) output = g_byte_array_new ();
  g_autofree char *worksheet = make_worksheet (sheet, notes);
  g_autofree char *workbook = g_markup_printf_escaped (
    XML "<workbook " MAIN " xmlns:r=\"" RELATION "\"><bookViews><workbookView/></bookViews>"
        "<sheets><sheet name=\"%s\" sheetId=\"1\" r:id=\"rId1\"/></sheets></workbook>",
    sheet->page ? sheet->page : "Sheet1");
  struct archive *archive = archive_write_new ();

  archive_write_set_format_zip (archive);
  archive_write_set_bytes_in_last_block (archive, 1);
  gboolean written = archive_write_open (archive, output, NULL, collect, NULL) == ARCHIVE_OK;
  for (guint i = 0; written && i < G_N_ELEMENTS (fixed_parts); i++)
    written = add_part (archive, fixed_parts[i][0], fixed_parts[i][1]);
  written = written && add_part (archive, "xl/workbook.xml", workbook) &&
            add_part (archive, "xl/worksheets/sheet1.xml", worksheet) &&
            archive_write_close (archive) == ARCHIVE_OK;
  if (!written)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot make the workbook: %s"),
                 archive_error_string (archive));
  archive_write_free (archive);
  return written ? g_byte_array_free_to_bytes (g_steal_pointer (&output)) : NULL;
}
