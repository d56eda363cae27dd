/* The sequence diagram as PlantUML or Mermaid. Lifelines go by number, so no name is ever syntax. */
#include "diagram/fray-export-private.h"

typedef struct {
  const FrayTimeline *timeline;
  FrayExportFormat format;
  GString *out;
  GArray *open; /* Of guint: the beats whose activations are open, the innermost last. */
} Writer;

void
fray_export_escape (GString *out, FrayExportFormat format, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (*text ? text : "\u00a0", -1);

  for (const char *at = valid; *at; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);
    /* Within a line, these are markup only when doubled. */
    gboolean is_lone = at > valid && at[-1] != *at && at[1] != *at && at[1] && strchr ("_./+-=", *at);

    if (g_unichar_iscntrl (c) || c == 0x2028 || c == 0x2029)
      g_string_append_c (out, ' ');
    else if (c >= 0x80 || g_ascii_isalnum (*at) || strchr (" ,()?", *at) || is_lone)
      g_string_append_unichar (out, c);
    else
      g_string_append_printf (out, format == FRAY_EXPORT_PLANTUML ? "<U+%04X>" : "#%u;", c);
  }
}

static void
open_bar (Writer *writer, guint opener)
{
  g_array_append_val (writer->open, opener);
  g_string_append_printf (writer->out, "activate L%u\n", fray_timeline_beat (writer->timeline, opener)->to);
}

static void
open_bars (Writer *writer, guint opener)
{
  if (opener == FRAY_NONE)
    return;
  open_bars (writer, fray_timeline_beat (writer->timeline, opener)->parent);
  open_bar (writer, opener);
}

/* Closes those that end before the beat @index. */
static void
close_bars (Writer *writer, guint index)
{
  for (GArray *open = writer->open; open->len > 0; g_array_set_size (open, open->len - 1)) {
    const FrayBeat *beat = fray_timeline_beat (writer->timeline, g_array_index (open, guint, open->len - 1));
    if (beat->end >= index)
      return;
    g_string_append_printf (writer->out, "deactivate L%u\n", beat->to);
  }
}

static void
write_row (Writer *writer, const FrayDiagram *diagram, guint row, const GArray *lifelines)
{
  guint index = fray_diagram_beat_at (diagram, row);
  const FrayBeat *beat = fray_timeline_beat (writer->timeline, index);
  g_autofree char *label = fray_diagram_label (diagram, row);
  gboolean is_plant = writer->format == FRAY_EXPORT_PLANTUML;
  const char *arrow = is_plant ? "->>" : "-)";

  if (beat->kind == FRAY_BEAT_RETURN || beat->kind == FRAY_BEAT_ASK)
    arrow = "-->>";
  else if (fray_beat_opens (beat) || beat->kind >= FRAY_BEAT_UPDATE)
    arrow = is_plant ? "->" : "->>";
  close_bars (writer, index);
  if (!fray_beat_is_divider (beat))
    g_string_append_printf (writer->out, "L%u %s L%u: ", beat->from, arrow, beat->to);
  else if (is_plant)
    g_string_append (writer->out, "== ");
  else
    g_string_append_printf (writer->out, "Note over L%u,L%u: ", g_array_index (lifelines, guint, 0),
                            g_array_index (lifelines, guint, lifelines->len - 1));
  fray_export_escape (writer->out, writer->format, label);
  g_string_append (writer->out, is_plant && fray_beat_is_divider (beat) ? " ==\n" : "\n");
  if (fray_beat_opens (beat))
    open_bar (writer, index);
}

static gboolean
is_listed (const GArray *lifelines, guint lifeline)
{
  for (guint i = 0; i < lifelines->len; i++)
    if (g_array_index (lifelines, guint, i) == lifeline)
      return TRUE;
  return FALSE;
}

GBytes *
fray_export_sequence_text (const FrayDiagram *diagram, guint first, guint end, FrayExportFormat format)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);
  gboolean is_plant = format == FRAY_EXPORT_PLANTUML;
  g_autoptr (GArray) lifelines = fray_diagram_lifelines (diagram, first, end - first);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  GString *out = g_string_new (is_plant ? "@startuml\nhide footbox\n" : "sequenceDiagram\n");
  Writer writer = { timeline, format, out, open };
  guint inside = fray_timeline_beat (timeline, fray_diagram_beat_at (diagram, first))->parent;

  for (guint above = inside; above != FRAY_NONE; above = fray_timeline_beat (timeline, above)->parent) {
    guint lifeline = fray_timeline_beat (timeline, above)->to;
    if (!is_listed (lifelines, lifeline))
      g_array_append_val (lifelines, lifeline);
  }
  for (guint i = 0; i < lifelines->len; i++) {
    guint lifeline = g_array_index (lifelines, guint, i);
    g_autofree char *name =
      fray_timeline_lifeline_name (timeline, lifeline, fray_diagram_beat_at (diagram, end - 1));
    g_string_append_printf (out, is_plant ? "participant L%u as \"" : "participant L%u as ", lifeline);
    fray_export_escape (out, format, name);
    g_string_append (out, is_plant ? "\"\n" : "\n");
  }
  open_bars (&writer, inside);
  for (guint row = first; row < end; row++)
    write_row (&writer, diagram, row, lifelines);
  close_bars (&writer, FRAY_NONE);
  g_string_append (out, is_plant ? "@enduml\n" : "");
  return g_string_free_to_bytes (out);
}
