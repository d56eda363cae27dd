/* The sequence diagram as PlantUML or Mermaid. Lifelines go by number, so no name is ever syntax. */
#include "draw/diagram/fray-export-private.h"

typedef struct {
  const FrayTimeline *timeline;
  FrayExportFormat format;
  GString *out;
  GArray *open;      /* Of guint: the beats whose activations are open, the innermost last. */
  guint naming_beat; /* Lifelines go by the names that they have here. */
  guint left, right; /* The lifelines between which Mermaid draws a divider. */
} Writer;

static void
open_bar (Writer *writer, guint opener)
{
  g_array_append_val (writer->open, opener);
  g_string_append_printf (writer->out, "activate L%u\n", fray_timeline_beat (writer->timeline, opener)->to);
}

static void
open_bars (Writer *writer, guint opener)
{
  if (opener == FRAY_NO_INDEX)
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
write_row (Writer *writer, const FrayDiagram *diagram, guint row)
{
  guint index = fray_diagram_beat_at (diagram, row);
  const FrayBeat *beat = fray_timeline_beat (writer->timeline, index);
  g_autofree char *label = fray_diagram_label (diagram, row);
  gboolean is_plantuml = writer->format == FRAY_EXPORT_PLANTUML;
  const char *arrow = is_plantuml ? "->>" : "-)";

  if (beat->kind == FRAY_BEAT_RETURN || beat->kind == FRAY_BEAT_ASK)
    arrow = "-->>";
  else if (fray_beat_opens (beat) || beat->kind >= FRAY_BEAT_UPDATE)
    arrow = is_plantuml ? "->" : "->>";
  close_bars (writer, index);
  if (!fray_beat_is_divider (beat))
    g_string_append_printf (writer->out, "L%u %s L%u: ", beat->from, arrow, beat->to);
  else if (is_plantuml)
    g_string_append (writer->out, "== ");
  else
    g_string_append_printf (writer->out, "Note over L%u,L%u: ", writer->left, writer->right);
  fray_export_escape (writer->out, writer->format, label);
  if (is_plantuml && fray_beat_is_divider (beat))
    g_string_append (writer->out, " ==");
  g_string_append_c (writer->out, '\n');
  if (fray_beat_opens (beat))
    open_bar (writer, index);
}

static void
write_lifeline (Writer *writer, guint lifeline)
{
  gboolean is_plantuml = writer->format == FRAY_EXPORT_PLANTUML;
  g_autofree char *name = fray_timeline_lifeline_name (writer->timeline, lifeline, writer->naming_beat);

  g_string_append_printf (writer->out, is_plantuml ? "participant L%u as \"" : "participant L%u as ",
                          lifeline);
  fray_export_escape (writer->out, writer->format, name);
  g_string_append (writer->out, is_plantuml ? "\"\n" : "\n");
}

static const FrayBeat *
beat_on (const FrayDiagram *diagram, guint row)
{
  return fray_timeline_beat (fray_diagram_get_timeline (diagram), fray_diagram_beat_at (diagram, row));
}

static gboolean
is_listed (const GArray *lifelines, guint lifeline)
{
  for (guint i = 0; i < lifelines->len; i++)
    if (g_array_index (lifelines, guint, i) == lifeline)
      return TRUE;
  return FALSE;
}

/* One whole diagram. The calls that are under way at its first row have their activations. */
static void
write_diagram (Writer *writer, const FrayDiagram *diagram, guint first, guint end)
{
  gboolean is_plantuml = writer->format == FRAY_EXPORT_PLANTUML;
  g_autoptr (GArray) lifelines = fray_diagram_lifelines (diagram, first, end - first);
  guint inside = beat_on (diagram, first)->parent;

  for (guint above = inside; above != FRAY_NO_INDEX;
       above = fray_timeline_beat (writer->timeline, above)->parent) {
    guint lifeline = fray_timeline_beat (writer->timeline, above)->to;
    if (!is_listed (lifelines, lifeline))
      g_array_append_val (lifelines, lifeline);
  }
  writer->left = g_array_index (lifelines, guint, 0);
  writer->right = g_array_index (lifelines, guint, lifelines->len - 1);

  g_string_assign (writer->out, is_plantuml ? "@startuml\nhide footbox\n" : "sequenceDiagram\n");
  for (guint i = 0; i < lifelines->len; i++)
    write_lifeline (writer, g_array_index (lifelines, guint, i));
  open_bars (writer, inside);
  for (guint row = first; row < end; row++)
    write_row (writer, diagram, row);
  close_bars (writer, FRAY_NO_INDEX);
  if (is_plantuml)
    g_string_append (writer->out, "@enduml\n");
}

static void
write_lifeline_once (Writer *writer, GHashTable *written, guint lifeline)
{
  if (g_hash_table_add (written, GUINT_TO_POINTER (lifeline)))
    write_lifeline (writer, lifeline);
}

/* Where a Mermaid diagram that begins at the row @first must end, found by writing it as a trial. It ends
 * between two rounds if that leaves it at least half full. */
static guint
find_part_end (Writer *writer, const FrayDiagram *diagram, guint first, guint end)
{
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);
  char longest_close[32];
  guint round_start = first;
  guint row = first;
  gsize length = 0;

  /* Which lifelines a divider spans is not known yet, so the longest number stands for them. */
  writer->left = writer->right = writer->timeline->lifelines->len;
  gsize close_length = g_snprintf (longest_close, sizeof longest_close, "deactivate L%u\n", writer->left);

  g_string_assign (writer->out, "sequenceDiagram\n");
  write_lifeline_once (writer, written, FRAY_BATTLE_LIFELINE);
  open_bars (writer, beat_on (diagram, first)->parent);
  for (guint i = 0; i < writer->open->len; i++)
    write_lifeline_once (writer, written,
                         fray_timeline_beat (writer->timeline, g_array_index (writer->open, guint, i))->to);
  for (; row < end; row++) {
    const FrayBeat *beat = beat_on (diagram, row);

    if (row > first && beat->round != beat_on (diagram, row - 1)->round &&
        length > FRAY_MERMAID_MAX_LENGTH / 2)
      round_start = row;
    if (!fray_beat_is_divider (beat)) {
      write_lifeline_once (writer, written, beat->from);
      write_lifeline_once (writer, written, beat->to);
    }
    write_row (writer, diagram, row);
    length += fray_mermaid_length (writer->out->str);
    g_string_truncate (writer->out, 0);
    if (row > first && length + writer->open->len * close_length > FRAY_MERMAID_MAX_LENGTH)
      break;
  }
  g_array_set_size (writer->open, 0);
  gboolean ends_between_rounds = row < end && round_start > first;
  return ends_between_rounds ? round_start : row;
}

GBytes *
fray_export_sequence_text (const FrayDiagram *diagram, guint first, guint end, FrayExportFormat format)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GString) out = g_string_new (NULL);
  Writer writer = { fray_diagram_get_timeline (diagram), format, out, open,
                    fray_diagram_beat_at (diagram, end - 1) };

  while (first < end) {
    guint part_end = format == FRAY_EXPORT_PLANTUML ? end : find_part_end (&writer, diagram, first, end);

    write_diagram (&writer, diagram, first, part_end);
    g_ptr_array_add (parts, g_strdup (out->str));
    first = part_end;
  }
  return fray_export_join_parts (parts, format);
}
