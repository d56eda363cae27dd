/* What the inspector shows for each kind of row. */
#include "app/design/fray-inspector-sections.h"

#include "app/form/fray-form-board.h"
#include "app/form/fray-form-levels.h"
#include "app/form/fray-form.h"

/* From the top down. Each function makes a section for the row at @route, or returns NULL if that row has
 * none. A section without a table is for every row. */
static const struct {
  const char *table;
  GtkWidget *(*create) (FrayEditor *editor, const char *route);
} sections[] = {
  /* clang-format off */
  { "tests", fray_row_result_new },
  { "tests", fray_form_board_new },
  { "tests", fray_lineup_new },
  { "tests", fray_form_add_board_new },
  { "encounters", fray_form_board_new },
  { "encounters", fray_lineup_new },
  { "encounters", fray_form_add_board_new },
  { NULL, fray_form_new },
  { "fighters", fray_fighter_ai_new },
  { "fighters", fray_fighter_growth_new },
  { "fighters", fray_fighter_learns_new },
  { "skills", fray_row_preview_new },
  { "items", fray_row_preview_new },
  { "cards", fray_row_preview_new },
  { NULL, fray_row_uses_new },
  /* clang-format on */
};

void
fray_inspector_add_sections (GtkBox *box, FrayEditor *editor, const char *route)
{
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    if (sections[i].table && !fray_route_within (route, sections[i].table))
      continue;

    GtkWidget *section = sections[i].create (editor, route);
    if (section)
      gtk_box_append (box, section);
  }
}
