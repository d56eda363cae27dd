/* Lets the person pick a recipe, and opens its form. */
#include "app/kit/fray-recipe-button.h"

#include "app/kit/fray-recipe-form.h"
#include "app/widgets/fray-picker.h"
#include "kit/fray-recipe.h"

#include <glib/gi18n.h>

struct _FrayRecipeButton {
  GtkButton parent_instance;
  FrayEditor *editor;
  gboolean needs_subject;
  FrayRow *subject;
};

G_DEFINE_FINAL_TYPE (FrayRecipeButton, fray_recipe_button, GTK_TYPE_BUTTON)

static FrayValue *
get_recipes (FrayRecipeButton *self)
{
  return fray_value_get (fray_editor_get_root (self->editor), "recipes");
}

/* The input of @recipe that would take the subject, or NULL. */
static FrayValue *
find_subject_input (FrayRecipeButton *self, const FrayValue *recipe)
{
  if (!self->subject)
    return NULL;
  return fray_recipe_find_subject (recipe, fray_row_get_shape (self->subject),
                                   fray_row_get_value (self->subject));
}

static gboolean
offers (FrayRecipeButton *self, const FrayValue *recipe)
{
  return fray_value_get_string (recipe, "id") && (!self->needs_subject || find_subject_input (self, recipe));
}

static void
update_visibility (FrayRecipeButton *self)
{
  gboolean has_any = FALSE;

  FRAY_VALUE_EACH (recipe, get_recipes (self))
    has_any = has_any || offers (self, recipe);
  gtk_widget_set_visible (GTK_WIDGET (self), has_any);
}

static void
on_picked (GtkWidget *button, const char *id, gpointer data)
{
  FrayRecipeButton *self = FRAY_RECIPE_BUTTON (button);
  FrayValue *recipe = fray_value_find (get_recipes (self), id);
  FrayValue *input = find_subject_input (self, recipe);
  g_autoptr (FrayValue) answers = fray_value_new_map ();

  if (!recipe)
    return;
  if (fray_value_get_string (input, "id"))
    fray_value_add (answers, fray_value_get_string (input, "id"),
                    fray_recipe_answer_for_subject (input, fray_row_get_value (self->subject)));
  fray_recipe_form_show (self->editor, button, recipe, answers);
}

static void
clicked (GtkButton *button)
{
  FrayRecipeButton *self = FRAY_RECIPE_BUTTON (button);
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (self->editor);
  FRAY_VALUE_EACH (recipe, get_recipes (self))
    if (offers (self, recipe))
      fray_options_add (options, fray_value_get_string (recipe, "id"), fray_value_name (recipe),
                        fray_value_text (fray_value_get (recipe, "description"), NULL));
  fray_picker_show (GTK_WIDGET (self), NULL, _ ("Find a recipe"), options, FRAY_NEW_NAMES_NONE, on_picked,
                    NULL);
}

static void
dispose (GObject *object)
{
  FrayRecipeButton *self = FRAY_RECIPE_BUTTON (object);

  g_clear_object (&self->editor);
  g_clear_object (&self->subject);
  G_OBJECT_CLASS (fray_recipe_button_parent_class)->dispose (object);
}

static void
fray_recipe_button_class_init (FrayRecipeButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_BUTTON_CLASS (klass)->clicked = clicked;
}

static void
fray_recipe_button_init (FrayRecipeButton *self)
{
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}

GtkWidget *
fray_recipe_button_new (FrayEditor *editor, const char *label)
{
  FrayRecipeButton *self = g_object_new (FRAY_TYPE_RECIPE_BUTTON, "label", label, NULL);

  self->editor = g_object_ref (editor);
  fray_editor_follow (editor, "reset", self, G_CALLBACK (update_visibility));
  fray_editor_follow (editor, "refresh", self, G_CALLBACK (update_visibility));
  update_visibility (self);
  return GTK_WIDGET (self);
}

void
fray_recipe_button_set_subject (FrayRecipeButton *self, FrayRow *row)
{
  self->needs_subject = TRUE;
  g_set_object (&self->subject, row);
  update_visibility (self);
}
