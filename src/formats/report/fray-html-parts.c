/* Writes HTML. All text goes through fray_html_add_text(), and the page's policy forbids scripts and the
 * network besides. A chart is an image and not inline SVG, since the ids within two of those would clash. */
#include "formats/report/fray-html-parts.h"

#include "base/fray-language.h"
#include "draw/charts/fray-report-charts.h"

#include <glib/gi18n.h>

#define WIDE_CHART 880
#define NARROW_CHART 432
#define MOST_DESCRIBED 12
#define MOST_ROWS 500

static const char style[] =
  ":root { color-scheme: light; }\n"
  "body { font: 15px/1.45 system-ui, sans-serif; color: #1d1d22; background: #fff; max-width: 896px;"
  " margin: 2em auto; padding: 0 16px; overflow-wrap: anywhere; }\n"
  "h1, h2, h3, p, li, td { unicode-bidi: plaintext; }\n"
  "h1 { margin-bottom: 0.2em; }\n"
  "h2 { margin-top: 2em; border-bottom: 1px solid #c9c9d0; }\n"
  "h2, h3, caption, .lead { break-after: avoid; }\n"
  ".lead { font-size: 1.2em; font-weight: 600; margin-bottom: 0.2em; }\n"
  ".aside { color: #55555e; margin-top: 0; white-space: pre-line; }\n"
  "nav a { margin-right: 1em; }\n"
  "img { display: block; width: 100%; height: auto; margin-bottom: 12px; box-sizing: border-box;"
  " border: 1px solid #dcdce2; border-radius: 8px; break-inside: avoid; }\n"
  ".pair { columns: 2 300px; column-gap: 12px; }\n"
  ".table { overflow-x: auto; }\n"
  "table { border-collapse: collapse; margin: 1em 0; min-width: 50%; }\n"
  "caption { text-align: left; font-weight: 600; padding-bottom: 0.2em; }\n"
  "th, td { padding: 3px 10px; border-bottom: 1px solid #e4e4ea; text-align: right; vertical-align: top;"
  " font-variant-numeric: tabular-nums; overflow-wrap: normal; }\n"
  "th { color: #55555e; font-weight: 500; }\n"
  ".text { text-align: left; overflow-wrap: break-word; max-width: 26em; }\n"
  "tr, li, .table { break-inside: avoid; }\n"
  "li { margin-bottom: 0.4em; }\n"
  "pre { background: #f3f3f6; padding: 10px; border-radius: 8px; white-space: pre-wrap; font-size: 0.9em; }\n"
  "@page { margin: 16mm; }\n"
  "@media print { body { font-size: 10pt; margin: 0; padding: 0; max-width: none; } nav { display: none; }"
  " .table { overflow: visible; } .fight { break-before: page; } .fight h2 { margin-top: 0; } }\n";

void
fray_html_add_text (GString *html, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  g_autofree char *escaped = g_markup_escape_text (valid, -1);

  g_string_append (html, escaped);
}

void
fray_html_add (GString *html, const char *tag, const char *text)
{
  g_string_append_printf (html, "<%s>", tag);
  fray_html_add_text (html, text);
  g_string_append_printf (html, "</%.*s>\n", (int) strcspn (tag, " "), tag);
}

void
fray_html_begin (GString *html, const char *title)
{
  fray_html_begin_with_style (html, title, "");
}

void
fray_html_begin_with_style (GString *html, const char *title, const char *more_style)
{
  g_string_append (html, "<!DOCTYPE html>\n<html lang=\"");
  fray_html_add_text (html, fray_language_tag ());
  g_string_append (html, "\">\n<head>\n<meta charset=\"utf-8\">\n"
                         "<meta http-equiv=\"Content-Security-Policy\""
                         " content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
  fray_html_add (html, "title", title);
  g_string_append_printf (html, "<style>\n%s%s</style>\n</head>\n<body>\n", style, more_style);
}

void
fray_html_end (GString *html)
{
  g_string_append (html, "</body>\n</html>\n");
}

void
fray_html_add_headline (GString *html, const char *headline)
{
  g_auto (GStrv) lines = g_strsplit (headline, "\n", 2);

  fray_html_add (html, "p class=\"lead\"", lines[0]);
  if (lines[0] && lines[1])
    fray_html_add (html, "p class=\"aside\"", lines[1]);
}

static void
add_chart (GString *html, FrayChart *chart, int width)
{
  int height = fray_chart_get_height (chart);
  g_autoptr (GBytes) picture = fray_chart_export_sized (chart, "chart.svg", width, height, NULL);

  if (!picture)
    return;
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (picture, NULL), g_bytes_get_size (picture));
  g_string_append_printf (html, "<img width=\"%d\" height=\"%d\" alt=\"", width, height);
  fray_html_add_text (html, chart->title);
  for (guint i = 0; chart->marks->len <= MOST_DESCRIBED && i < chart->marks->len; i++) {
    fray_html_add_text (html, _ ("; "));
    fray_html_add_text (html, g_array_index (chart->marks, FrayChartMark, i).tip);
  }
  g_string_append_printf (html, "\" src=\"data:image/svg+xml;base64,%s\">\n", encoded);
}

void
fray_html_add_charts (GString *html, FrayValue *result, FrayValue *pack)
{
  g_autoptr (GPtrArray) charts = fray_report_charts (result, pack);
  g_autoptr (GString) narrow = g_string_new (NULL);

  fray_charts_drop_dull (charts);
  for (guint i = 0; i < charts->len; i++) {
    if (fray_chart_is_wide (charts->pdata[i]) || charts->len == 1)
      add_chart (html, charts->pdata[i], WIDE_CHART);
    else
      add_chart (narrow, charts->pdata[i], NARROW_CHART);
  }
  if (narrow->len > 0)
    g_string_append_printf (html, "<div class=\"pair\">\n%s</div>\n", narrow->str);
}

void
fray_html_add_table (GString *html, const FrayFigures *figures)
{
  guint rows = fray_figures_count_rows (figures);

  if (rows == 0)
    return;
  g_string_append (html, "<div class=\"table\"><table>\n");
  fray_html_add (html, "caption", figures->title);
  g_string_append (html, "<thead><tr>\n");
  FRAY_VALUE_EACH (title, figures->titles)
    fray_html_add (html, figures->kinds->str[title_index] == 't' ? "th class=\"text\"" : "th",
                   fray_value_string (title));
  g_string_append (html, "</tr></thead>\n<tbody>\n");
  for (guint row = 0; row < MIN (rows, MOST_ROWS); row++) {
    g_string_append (html, "<tr>\n");
    for (guint column = 0; column < figures->kinds->len; column++) {
      g_autofree char *cell = fray_figures_show (figures, row, column);
      fray_html_add (html, figures->kinds->str[column] == 't' ? "td class=\"text\"" : "td", cell);
    }
    g_string_append (html, "</tr>\n");
  }
  g_string_append (html, "</tbody>\n</table></div>\n");
  if (rows > MOST_ROWS) {
    g_autofree char *rest = g_strdup_printf (_ ("The table shows the first %d of %u rows."), MOST_ROWS, rows);
    fray_html_add (html, "p class=\"aside\"", rest);
  }
}

void
fray_html_add_tables (GString *html, FrayValue *result, FrayValue *pack, const char *ids)
{
  g_autoptr (GPtrArray) tables = fray_report_tables (result, pack);
  g_auto (GStrv) wanted = g_strsplit (ids, " ", -1);

  for (guint i = 0; i < tables->len; i++) {
    const FrayFigures *figures = tables->pdata[i];
    if (figures->title && g_strv_contains ((const char *const *) wanted, figures->id))
      fray_html_add_table (html, figures);
  }
}
