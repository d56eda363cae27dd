/* Finds the options for each kind of value, and makes a value of the one that is picked. */
#include "app/editing/fray-value-picker.h"

#include "app/editing/fray-suggestions.h"
#include "schema/fray-literal.h"

#include <glib/gi18n.h>

static gboolean
is_list (const FrayInputKind *kind)
{
  return kind->kind == FRAY_FIELD_REFS || kind->kind == FRAY_FIELD_NAMES || fray_input_kind_is_list (kind);
}

/* All that a value of @kind, or a member of it, can be. NULL if it may be something new. */
static GPtrArray *
list_options (const FrayInputKind *kind, FrayValue *root)
{
  if (kind->kind == FRAY_FIELD_BOOL) {
    GPtrArray *options = fray_options_new ();
    fray_options_add (options, "yes", NULL, NULL);
    fray_options_add (options, "no", NULL, NULL);
    return options;
  }
  if (kind->kind == FRAY_FIELD_REFS)
    return fray_input_kind_options (&(FrayInputKind){ FRAY_FIELD_REF, kind->detail }, root);
  if (!fray_input_kind_is_list (kind))
    return fray_input_kind_options (kind, root);

  g_autoptr (FrayValue) member = fray_stat_like_member (kind->stat);
  FrayInputKind member_kind = fray_input_kind_of_stat (member);
  return fray_input_kind_options (&member_kind, root);
}

gboolean
fray_input_kind_is_picked (const FrayInputKind *kind, FrayValue *root)
{
  FrayFieldKind item = fray_input_kind_is_typed (kind) ? fray_field_item_kind (kind->kind) : kind->kind;

  if (item == FRAY_FIELD_REF || item == FRAY_FIELD_NAME || item == FRAY_FIELD_TYPE)
    return TRUE;

  g_autoptr (GPtrArray) options = list_options (kind, root);
  return options != NULL;
}

gboolean
fray_input_kind_is_one_choice (const FrayInputKind *kind, FrayValue *root)
{
  if (kind->kind == FRAY_FIELD_BOOL || is_list (kind))
    return FALSE;

  g_autoptr (GPtrArray) options = list_options (kind, root);
  return options != NULL;
}

static FrayValue *
dup_members (FrayValue *shown)
{
  if (!shown || g_strcmp0 (fray_value_string (shown), "none") == 0)
    return fray_value_new_list ();

  g_autoptr (FrayValue) members = fray_literal_members (shown);
  return fray_value_copy (members);
}

/* They come first, where they are easy to see. */
static void
mark_members (GPtrArray *options, FrayValue *shown)
{
  g_autoptr (FrayValue) members = dup_members (shown);
  guint marked = 0;

  for (guint i = 0; i < options->len; i++) {
    FrayPickerOption *option = options->pdata[i];
    if (!fray_value_has_string (members, option->id))
      continue;
    g_free (option->help);
    option->help = g_strdup (_ ("In the list; pick it to take it out"));
    g_ptr_array_insert (options, (int) marked++, g_ptr_array_steal_index (options, i));
  }
}

/* The options that are no value of the set. */
static GPtrArray *
list_ways_out (FrayValue *root, const char *route, const FrayInputKind *kind)
{
  FrayPlace place = fray_place_find (root, route);
  gboolean is_optional = kind->stat || (place.field && !place.field->required);
  GPtrArray *options = fray_options_new ();

  if (kind->stat && kind->kind == FRAY_FIELD_LITERAL && !is_list (kind))
    fray_options_add (options, "none", NULL, NULL);
  if (place.value && is_optional)
    fray_options_add (options, "", _ ("Leave Out"), NULL);
  return options;
}

void
fray_value_picker_show (FrayEditor *editor, GtkWidget *parent, const GdkRectangle *area, const char *title,
                        const char *route, const FrayInputKind *kind, FrayValue *shown, FrayPicked picked,
                        gpointer data)
{
  FrayValue *root = fray_editor_get_root (editor);
  GPtrArray *last = list_ways_out (root, route, kind);

  if (kind->kind == FRAY_FIELD_REF) {
    FrayRowList *table = fray_pack_get_table (fray_editor_get_pack (editor), kind->detail);
    const FrayField *field = fray_place_find (root, route).field;
    if (field && field->takes) {
      GPtrArray *others = fray_options_new ();
      fray_options_add_rows (others, fray_value_get (root, field->takes));
      g_ptr_array_extend_and_steal (others, last);
      last = others;
    }
    if (g_str_equal (fray_route_last (route), "extends"))
      fray_picker_show_bases (parent, area, title, table, last, picked, data);
    else
      fray_picker_show_rows (parent, area, title, NULL, table, last, picked, data);
    return;
  }

  GPtrArray *options = list_options (kind, root);
  FrayNewNames new_names = FRAY_NEW_NAMES_NONE;
  if (!options) {
    options = fray_suggestions_list (root, route, kind);
    /* Any other string is typed in the entry beside the button. */
    if (kind->kind != FRAY_FIELD_STRING)
      new_names = fray_suggestions_new_names (route, kind);
  }
  if (is_list (kind))
    mark_members (options, shown);
  g_ptr_array_extend_and_steal (options, last);
  fray_picker_show (parent, area, title, options, new_names, picked, data);
}

FrayValue *
fray_value_picker_apply (const FrayInputKind *kind, FrayValue *shown, const char *id)
{
  if (!*id)
    return NULL;
  if (kind->kind == FRAY_FIELD_BOOL)
    return fray_value_new_bool (g_str_equal (id, "yes"));
  if (!is_list (kind))
    return fray_value_new_string (id);

  FrayValue *members = dup_members (shown);
  guint count = fray_value_length (members);
  for (guint i = count; i-- > 0;)
    if (g_strcmp0 (fray_value_string (fray_value_at (members, i)), id) == 0)
      fray_value_remove_at (members, i);
  if (fray_value_length (members) == count)
    fray_value_append (members, fray_value_new_string (id));
  return members;
}
