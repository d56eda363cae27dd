/* Deleting rows and keys. Another thread looks for their uses, and if it finds any the person is asked. */
#include "app/editing/fray-refactor.h"

#include "app/editing/fray-place-list.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "model/fray-route-text.h"
#include "refactor/fray-uses.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

/* Each look-up checks the whole pack. For more rows, the problems that deleting would bring stand for the
 * uses. */
#define MOST_LOOKED_UP 10
#define MOST_LISTED 100

typedef struct {
  FrayEditor *editor;
  FrayValue *root, *without;
  GPtrArray *routes, *places;
} Deletion;

/* The line or the formula that holds @use. Where that is just the name, the place alone says it all. */
static char *
quote_use (FrayValue *root, const char *route, const FrayUse *use)
{
  g_auto (FrayTextPlace) place = { 0 };

  if (fray_text_place_find (root, route, &place))
    return fray_text_place_dup_line (&place);

  const char *text = use->in_key ? NULL : fray_value_string (fray_path_get (root, route));
  return g_strdup (text && use->end - use->start < strlen (text) ? text : "");
}

void
fray_refactor_find_uses (FrayValue *root, const char *route, GPtrArray *places)
{
  g_autofree char *path = fray_route_to_path (root, route);
  g_autoptr (GPtrArray) uses = fray_uses_find (root, path);
  g_autoptr (GHashTable) cache = fray_route_cache_new ();
  const char *previous = NULL;

  for (guint i = 0; i < uses->len; i++) {
    const FrayUse *use = uses->pdata[i];
    g_autofree char *where = fray_route_from_path (root, use->path, cache);
    if (use->defines || fray_route_within (where, route) || g_strcmp0 (use->path, previous) == 0)
      continue;
    fray_problems_add (places, FALSE, where, use->line, quote_use (root, where, use));
    previous = use->path;
  }
}

/* Whether the items or the keys of @field, which may be NULL, are ids of rows of @table. A legend does not
 * count, since its map needs every key. */
static gboolean
lists_rows_of (const FrayField *field, const char *table)
{
  return field && field->kind != FRAY_FIELD_REF && field->kind != FRAY_FIELD_LEGEND &&
         g_strcmp0 (fray_field_table (field), table) == 0;
}

/* The value at @place with the rows @ids of @table taken out of every list and map; NULL if none has them. */
static FrayValue *
prune (const FrayPlace *place, const char *table, GHashTable *ids)
{
  gboolean lists = lists_rows_of (place->field, table);
  FrayValue *copy = NULL;

  for (guint i = fray_value_length (place->value); i-- > 0;) {
    const char *key = fray_value_key_at (place->value, i);
    FrayPlace child = fray_place_child (place, key, fray_value_at (place->value, i));
    const char *name = key ? key : fray_value_string (child.value);
    FrayValue *changed = child.field || child.shape ? prune (&child, table, ids) : NULL;
    gboolean is_dropped = lists && name && g_hash_table_contains (ids, name);

    if (!changed && !is_dropped)
      continue;
    if (!copy)
      copy = fray_value_copy (place->value);
    if (changed)
      fray_value_replace_at (copy, i, changed);
    else
      fray_value_remove_at (copy, i);
  }
  return copy;
}

static gboolean
is_table_row (const char *route)
{
  return fray_route_index (route) >= 0 && strchr (route, '.') == strrchr (route, '.');
}

static void
prune_references (Deletion *deletion)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *table = fray_route_parent (deletion->routes->pdata[0]);
  FrayPlace pack = fray_place_root (deletion->without);

  for (guint i = 0; i < deletion->routes->len; i++) {
    const char *id = fray_value_get_string (fray_path_get (deletion->root, deletion->routes->pdata[i]), "id");
    g_hash_table_add (ids, (gpointer) (id ? id : ""));
  }
  /* A row that had a twin of the same id leaves the references to the twin. */
  FRAY_VALUE_EACH (row, fray_value_get (deletion->without, table))
    if (fray_value_get_string (row, "id"))
      g_hash_table_remove (ids, fray_value_get_string (row, "id"));

  FrayValue *pruned = prune (&pack, table, ids);
  if (pruned) {
    fray_value_unref (deletion->without);
    deletion->without = pruned;
  }
}

static void
find_new_problems (Deletion *deletion)
{
  g_autoptr (FrayRules) before = fray_rules_new (deletion->root);
  g_autoptr (FrayRules) after = fray_rules_new (deletion->without);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) cache = fray_route_cache_new ();
  const GPtrArray *old = fray_rules_get_problems (before);
  const GPtrArray *now = fray_rules_get_problems (after);

  for (guint i = 0; i < old->len; i++)
    g_hash_table_add (known, ((FrayProblem *) old->pdata[i])->message);
  for (guint i = 0; i < now->len; i++) {
    const FrayProblem *problem = now->pdata[i];
    g_autofree char *route = fray_route_from_path (deletion->root, problem->path, cache);
    if (problem->is_error && !g_hash_table_contains (known, problem->message))
      fray_problems_add (deletion->places, FALSE, route, problem->line, g_strdup (problem->message));
  }
}

static gboolean
is_deleted (const Deletion *deletion, const char *route)
{
  for (guint i = 0; i < deletion->routes->len; i++)
    if (fray_route_within (route, deletion->routes->pdata[i]))
      return TRUE;
  return FALSE;
}

/* A use in another of the deleted rows does not count. */
static void
find_remaining_uses (Deletion *deletion)
{
  for (guint i = 0; i < deletion->routes->len; i++)
    fray_refactor_find_uses (deletion->root, deletion->routes->pdata[i], deletion->places);
  for (guint i = deletion->places->len; i > 0; i--) {
    const FrayProblem *place = deletion->places->pdata[i - 1];
    if (is_deleted (deletion, place->path))
      g_ptr_array_remove_index (deletion->places, i - 1);
  }
}

static void
look_in_thread (GTask *task, gpointer parent, gpointer data, GCancellable *cancellable)
{
  Deletion *deletion = data;
  gboolean deletes_rows = is_table_row (deletion->routes->pdata[0]);

  if (deletes_rows && deletion->routes->len <= MOST_LOOKED_UP)
    find_remaining_uses (deletion);
  else
    find_new_problems (deletion);
  if (deletes_rows)
    prune_references (deletion);
  g_task_return_boolean (task, TRUE);
}

static char *
describe (Deletion *deletion)
{
  guint count = deletion->routes->len;
  return count == 1 ? fray_route_describe (deletion->root, deletion->routes->pdata[0])
                    : g_strdup_printf (ngettext ("%u item", "%u items", count), count);
}

static void
on_answered (GtkWidget *window, const char *response, gpointer data)
{
  Deletion *deletion = data;
  g_autofree char *what = describe (deletion);
  g_autofree char *label = g_strdup_printf (_ ("Delete %s"), what);

  if (g_str_equal (response, "delete") && deletion->root == fray_editor_get_root (deletion->editor))
    fray_editor_edit (deletion->editor, fray_value_ref (deletion->without), label);
  else if (g_str_equal (response, "delete"))
    fray_dialogs_toast (window, _ ("Nothing was deleted, since the pack changed meanwhile"));
  g_object_unref (deletion->editor);
  fray_value_unref (deletion->root);
  fray_value_unref (deletion->without);
  g_ptr_array_unref (deletion->routes);
  g_ptr_array_unref (deletion->places);
  g_free (deletion);
}

/* Going to a use cancels the deletion. */
static void
on_show_place (GSimpleAction *action, GVariant *route, GtkWindow *dialog)
{
  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_transient_for (dialog)), "show-place",
                                  route);
  gtk_window_close (dialog);
}

static void
on_looked (GObject *window, GAsyncResult *result, gpointer data)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "delete", _ ("_Delete Anyway"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  Deletion *deletion = data;
  guint count = deletion->places->len;

  if (!fray_widget_is_open (window)) {
    on_answered (GTK_WIDGET (window), "cancel", deletion);
    return;
  }
  if (count == 0 || deletion->root != fray_editor_get_root (deletion->editor)) {
    on_answered (GTK_WIDGET (window), "delete", deletion);
    return;
  }

  g_autofree char *what = describe (deletion);
  g_autofree char *body = g_strdup_printf (
    ngettext ("%s: used in %u place. Lists will drop it; anything else becomes a problem to mend.",
              "%s: used in %u places. Lists will drop it; anything else becomes a problem to mend.", count),
    what, count);
  GtkWidget *list = fray_place_list_new (_ ("Uses"), "");
  GtkWidget *scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                  "propagate-natural-height", TRUE, "max-content-height", 240, "width-request", 400,
                  "has-frame", TRUE, NULL);

  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) show_place = g_simple_action_new ("show-place", G_VARIANT_TYPE_STRING);

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (show_place));
  gtk_widget_insert_action_group (list, "win", G_ACTION_GROUP (actions));
  fray_place_list_fill (list, deletion->root, deletion->places, MOST_LISTED);
  GtkWidget *dialog = fray_dialogs_ask (GTK_WIDGET (window), _ ("Delete What Is in Use?"), body, scroller,
                                        responses, on_answered, deletion);
  g_signal_connect_object (show_place, "activate", G_CALLBACK (on_show_place), dialog, 0);
}

void
fray_refactor_delete (FrayEditor *editor, GtkWidget *parent, const GPtrArray *routes, FrayValue *without)
{
  if (!without || routes->len == 0) {
    fray_value_unref (without);
    return;
  }

  Deletion *deletion = g_new (Deletion, 1);
  g_autoptr (GTask) task = g_task_new (gtk_widget_get_root (parent), NULL, on_looked, deletion);
  *deletion = (Deletion){ g_object_ref (editor), fray_value_ref (fray_editor_get_root (editor)), without,
                          g_ptr_array_new_with_free_func (g_free), fray_problems_new () };
  for (guint i = 0; i < routes->len; i++)
    g_ptr_array_add (deletion->routes, g_strdup (routes->pdata[i]));
  g_task_set_task_data (task, deletion, NULL);
  fray_task_run (task, look_in_thread);
}
