/* A timeline as a sequence diagram: a row for each beat that is not folded away, all of one height.
 *
 * Only the rows that are asked for are laid out and drawn, so the cost of a frame does not grow with the
 * battle. For one thread at a time. */
#pragma once

#include "debug/fray-timeline.h"
#include "draw/paint/fray-paint.h"

#define FRAY_DIAGRAM_ROW_HEIGHT 28
#define FRAY_DIAGRAM_HEAD_HEIGHT 38

typedef struct FrayDiagram FrayDiagram;

/* Refs @timeline. The checks of every question's options begin folded, and so do idle calls. */
FrayDiagram *fray_diagram_new (FrayTimeline *timeline);
/* With the same folds and hidden lifelines. */
FrayDiagram *fray_diagram_copy (const FrayDiagram *diagram);
void fray_diagram_free (FrayDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayDiagram, fray_diagram_free)

FrayTimeline *fray_diagram_get_timeline (const FrayDiagram *diagram);
guint fray_diagram_count_rows (const FrayDiagram *diagram);
/* The index of the beat on @row. */
guint fray_diagram_beat_at (const FrayDiagram *diagram, guint row);
/* The row of a beat or, if it is folded away, of the arrow that it is folded into; if hidden, the row before.
 */
guint fray_diagram_row_of (const FrayDiagram *diagram, guint beat);

/* The first row of the first round numbered @round or more; the number of rows if there is none. */
guint fray_diagram_find_round (const FrayDiagram *diagram, guint round);

/* A question folds the checks before it, and a call all that it holds. */
gboolean fray_diagram_can_fold (const FrayDiagram *diagram, guint beat);
gboolean fray_diagram_is_folded (const FrayDiagram *diagram, guint beat);
void fray_diagram_set_folded (FrayDiagram *diagram, guint beat, gboolean folded);
/* Opens whatever hides @beat. Returns whether anything did. */
gboolean fray_diagram_reveal (FrayDiagram *diagram, guint beat);

/* Takes away every arrow to or from a lifeline, other than the battle's own; FRAY_NO_INDEX brings all back.
 */
void fray_diagram_hide_lifeline (FrayDiagram *diagram, guint lifeline);
guint fray_diagram_count_hidden (const FrayDiagram *diagram);

/* What stands on a row. A folded call has its value too: "worth(Gem) = 3". */
char *fray_diagram_label (const FrayDiagram *diagram, guint row);
/* "Battle → Ada: pay(3)", with "⇢" for a return; a divider is just its label. */
char *fray_diagram_describe (const FrayDiagram *diagram, guint row);

/* A new array of the lifelines (guint) that @count rows from @first use, from left to right. */
GArray *fray_diagram_lifelines (const FrayDiagram *diagram, guint first, guint count);
/* The same, but for the whole of the round that the row @anchor is in as well, if all that fits @width: then
 * the columns hold still while the cursor moves through the round. */
GArray *fray_diagram_steady_lifelines (const FrayDiagram *diagram, guint first, guint count, guint anchor,
                                       double width);
/* The least width in which @count lifelines can be read. */
double fray_diagram_least_width (guint count);

typedef struct {
  const GArray *lifelines; /* Must hold all that the visible rows use. */
  double top;              /* How far the rows are scrolled under the heads. */
  double width, height;    /* The heads included. */
  guint current;           /* The beat to mark, after which all is faded; or FRAY_NO_INDEX. */
  const FrayPalette *palette;
  gboolean hides_future;              /* What would be faded is not drawn. */
  guint selected_first, selected_end; /* Rows. */
  double spare;                       /* Of the width, what is left for labels at the right of the columns. */
} FrayDiagramView;

/* Draws from (0, 0), in the font of @layout's context. */
void fray_diagram_draw (const FrayDiagram *diagram, const FrayDiagramView *view, cairo_t *cr,
                        PangoLayout *layout);
/* The width, at the left edge, that holds the marks by which rows fold. */
#define FRAY_DIAGRAM_GUTTER 20
