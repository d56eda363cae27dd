/* The fields that have an editor of their own, in place of the one for their kind. */
#include "app/form/fray-form-campaign.h"
#include "app/form/fray-form-levels.h"
#include "app/form/fray-form-looks.h"

/* Each function makes the whole of the field at @route, with its title. A NULL shape is any. */
static const struct {
  const char *shape, *key;
  GtkWidget *(*create) (FrayEditor *editor, const char *route, const FrayField *field);
} own_editors[] = {
  /* clang-format off */
  { "campaign", "stages", fray_form_stages_new },
  { "stat", "default", fray_form_default_new },
  { "stat", "growth", fray_form_stat_growth_new },
  { "table", "default", fray_form_default_new },
  { "table", "values", fray_form_results_new },
  { "terrain", "look", fray_form_look_new },
  { NULL, "emblem", fray_form_look_new },
  { NULL, "visual", fray_form_look_new },
  { NULL, "backdrop", fray_form_look_new },
  /* clang-format on */
};

GtkWidget *
fray_form_own_editor_new (FrayEditor *editor, const char *route, const FrayShape *shape,
                          const FrayField *field)
{
  for (guint i = 0; i < G_N_ELEMENTS (own_editors); i++)
    if ((!own_editors[i].shape || g_str_equal (own_editors[i].shape, shape->name)) &&
        g_str_equal (own_editors[i].key, field->key))
      return own_editors[i].create (editor, route, field);
  return NULL;
}
