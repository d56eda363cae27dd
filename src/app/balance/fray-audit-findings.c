#include "app/balance/fray-audit-findings.h"

#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 100

/* Every finding has the same buttons, so assistive technology is told whose each one is. */
static void
add_button (GtkWidget *line, const char *label, const char *help, FrayValue *finding, const char *action,
            GVariant *target)
{
  GtkWidget *button =
    fray_box_add (line, g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", help, "action-target",
                                      target, "action-name", action, NULL));

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  fray_value_get_string (finding, "message"), -1);
}

static void
add_changed_battle (GtkWidget *line, const char *label, const char *help, FrayValue *finding,
                    const char *encounter, FrayValue *changes)
{
  const char *seed = fray_value_get_string (fray_value_get (finding, "example"), "seed");
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE_STRING_ARRAY);
  FRAY_VALUE_EACH (change, changes)
    g_variant_builder_add (&list, "s", fray_value_string (change));
  add_button (line, label, help, finding, "win.watch-changed-battle",
              g_variant_new ("(ssas)", encounter, seed, &list));
}

static GtkWidget *
finding_new (FrayValue *finding, const char *encounter)
{
  FrayValue *example = fray_value_get (finding, "example");
  GtkWidget *box = fray_column_box_new (6);

  g_object_set (box, "margin-start", 12, "margin-end", 12, "margin-top", 9, "margin-bottom", 9, NULL);
  fray_box_add (box, fray_wrapped_label_new (fray_value_get_string (finding, "message"), NULL));
  GtkWidget *line = fray_box_add (box, fray_row_box_new (6));
  add_button (line, _ ("Show Row"), _ ("Go to it on the Design page"), finding, "win.show-place",
              g_variant_new_string (fray_value_get_string (finding, "path")));
  if (fray_value_get (example, "changes_before"))
    add_changed_battle (line, _ ("Example Battle"), _ ("A battle just short of the cliff"), finding,
                        encounter, fray_value_get (example, "changes_before"));
  else
    add_button (line, _ ("Example Battle"), _ ("A battle with the pack as it is"), finding,
                "win.watch-battle",
                g_variant_new ("(ss)", encounter, fray_value_get_string (example, "seed")));
  if (fray_value_length (fray_value_get (example, "changes")) > 0)
    add_changed_battle (line, _ ("Changed Battle"), _ ("The same battle with the change that was tried"),
                        finding, encounter, fray_value_get (example, "changes"));
  return box;
}

GtkWidget *
fray_audit_findings_new (FrayValue *result)
{
  FrayValue *findings = fray_value_get (result, "findings");
  guint count = fray_value_length (findings);
  GtkWidget *list = fray_widget_add_classes (fray_column_box_new (0), "card findings");

  for (guint i = 0; i < MIN (count, MOST_SHOWN); i++) {
    if (i > 0)
      fray_box_add (list, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
    fray_box_add (list,
                  finding_new (fray_value_at (findings, i), fray_value_get_string (result, "encounter")));
  }
  if (count > MOST_SHOWN)
    fray_box_add (list, fray_label_new (_ ("Export the JSON for the rest."), "dim-label"));
  return list;
}
