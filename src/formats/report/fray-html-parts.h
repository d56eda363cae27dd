/* The pieces of which a report is made. Every function takes plain text, and escapes it. */
#pragma once

#include "balance/fray-report.h"

/* Begins a page, up to the start of its body. */
void fray_html_begin (GString *html, const char *title);
/* The same with @more_style, which is trusted CSS. */
void fray_html_begin_with_style (GString *html, const char *title, const char *more_style);
void fray_html_end (GString *html);
void fray_html_add_text (GString *html, const char *text);
/* An element that holds just @text. @tag is trusted, and may have attributes after its name. */
void fray_html_add (GString *html, const char *tag, const char *text);
/* The first line of @headline stands out. */
void fray_html_add_headline (GString *html, const char *headline);
/* Adds the charts of @result, as pictures within the page. */
void fray_html_add_charts (GString *html, FrayValue *result, FrayValue *pack);
/* Nothing if the table is empty. */
void fray_html_add_table (GString *html, const FrayFigures *figures);
/* The tables of @result that have these @ids, which spaces set apart. */
void fray_html_add_tables (GString *html, FrayValue *result, FrayValue *pack, const char *ids);
