/* Passes edits on to the pack, and checks the pack on another thread shortly after each. One check runs at a
 * time, and an edit meanwhile asks for another. */
#include "app/editing/fray-editor.h"

#include "base/fray-task.h"
#include "files/fray-portrait.h"
#include "kit/fray-recipe.h"
#include "model/fray-route-text.h"
#include "model/fray-texts.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define CHECK_DELAY_MS 120
#define TYPING_PAUSE_MS 400

typedef struct {
  FrayRules *rules;
  GPtrArray *problems;
  GHashTable *by_route;     /* Each problem under its route and all the routes above it. */
  FrayValue *sound_recipes; /* The pack's recipes if they have no problem, or NULL. */
} Check;

struct _FrayEditor {
  GObject parent_instance;
  FrayPack *pack;
  FrayValue
    *trial; /* The root with a half-typed formula in it, which is checked in place of the pack; or NULL. */
  FrayValue *opened_root;
  char *language; /* NULL until one is chosen. */
  Check *check;
  FrayLineBreakpoints *breakpoints;
  guint typing_timer;    /* Runs until a pause in typing. */
  gboolean owes_checked; /* That signal waits for the pause. */
  guint check_timer, refresh_idle;
  guint pack_count, checking_pack; /* So that a late check of another pack is dropped. */
  gboolean checking, check_again, flushing, needs_refresh;
  char *to_reveal;
};

G_DEFINE_FINAL_TYPE (FrayEditor, fray_editor, G_TYPE_OBJECT)

static Check *
check_new (void)
{
  Check *check = g_new (Check, 1);

  check->rules = NULL;
  check->sound_recipes = NULL;
  check->problems = fray_problems_new ();
  check->by_route = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return check;
}

static void
check_free (gpointer data)
{
  Check *check = data;
  g_clear_pointer (&check->rules, fray_rules_unref);
  fray_value_unref (check->sound_recipes);
  g_ptr_array_unref (check->problems);
  g_hash_table_unref (check->by_route);
  g_free (check);
}

/* Notes in @problem, whose path is a route, where in a text it is, if it is in one. */
static void
place_in_text (FrayProblem *problem, const FrayProblem *found, FrayValue *root)
{
  g_auto (FrayTextPlace) place = { 0 };

  if (found->in_text) {
    place.route = fray_route_find_text (root, problem->path);
    place.span = (FraySpan){ found->text_start, found->text_end };
  } else {
    fray_text_place_find (root, problem->path, &place);
  }
  if (!place.route)
    return;
  g_free (problem->path);
  problem->path = fray_route_at_byte (place.route, place.span.start);
  problem->in_text = TRUE;
  problem->text_start = place.span.start;
  problem->text_end = place.span.end;
}

static void
add_problem (Check *check, const FrayProblem *found, FrayValue *root, GHashTable *cache)
{
  g_autofree char *place = fray_route_from_path (root, found->path, cache);
  FrayProblem *problem =
    fray_problems_add (check->problems, found->is_error, place, found->line, g_strdup (found->message));

  problem->start = found->start;
  problem->end = found->end;
  place_in_text (problem, found, root);

  g_autofree char *route = g_strdup (problem->path);
  for (char *end = route + strlen (route); end; end = strrchr (route, '.')) {
    *end = '\0';
    if (!g_hash_table_contains (check->by_route, route))
      g_hash_table_insert (check->by_route, g_strdup (route), problem);
  }
}

typedef struct {
  FrayValue *root;
  GFile *folder;            /* NULL until the pack has been saved. */
  FrayValue *sound_recipes; /* From the last check. */
} Snapshot;

static void
snapshot_free (gpointer data)
{
  Snapshot *snapshot = data;

  fray_value_unref (snapshot->root);
  fray_value_unref (snapshot->sound_recipes);
  g_clear_object (&snapshot->folder);
  g_free (snapshot);
}

/* To try the recipes out takes a second check of the whole pack, so sound ones are not tried again until they
 * are edited. One that another edit has broken is refused when it is applied. */
static void
check_recipes (Check *check, const Snapshot *snapshot, GHashTable *cache)
{
  FrayValue *recipes = fray_value_get (snapshot->root, "recipes");
  g_autoptr (GPtrArray) found = fray_problems_new ();

  if (recipes != snapshot->sound_recipes) {
    if (fray_problems_count_errors (check->problems) > 0)
      return;
    fray_recipes_check (check->rules, found);
  }
  for (guint i = 0; i < found->len; i++)
    add_problem (check, found->pdata[i], snapshot->root, cache);
  if (found->len == 0)
    check->sound_recipes = fray_value_ref (recipes);
}

static void
check_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Snapshot *snapshot = data;
  FrayValue *root = snapshot->root;
  g_autoptr (GPtrArray) portraits = fray_problems_new ();
  g_autoptr (GHashTable) cache = fray_route_cache_new ();
  Check *check = check_new ();

  check->rules = fray_rules_new (root);
  const GPtrArray *found = fray_rules_get_problems (check->rules);
  for (guint i = 0; i < found->len; i++)
    if (((FrayProblem *) found->pdata[i])->is_error)
      add_problem (check, found->pdata[i], root, cache);
  for (guint i = 0; i < found->len; i++)
    if (!((FrayProblem *) found->pdata[i])->is_error)
      add_problem (check, found->pdata[i], root, cache);
  fray_portraits_check (root, snapshot->folder, portraits);
  for (guint i = 0; i < portraits->len; i++)
    add_problem (check, portraits->pdata[i], root, cache);
  check_recipes (check, snapshot, cache);
  g_task_return_pointer (task, check, check_free);
}

static void
free_in_thread (GTask *task, gpointer source, gpointer check, GCancellable *cancellable)
{
  check_free (check);
  g_task_return_boolean (task, TRUE);
}

/* Takes @check. Even freeing the check of a large pack would cost a frame. */
static void
set_check (FrayEditor *self, Check *check)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);
  g_task_set_task_data (task, self->check, NULL);
  self->check = check;
  if (self->pack)
    fray_pack_set_problems (self->pack, check->problems);
  g_signal_emit_by_name (self, "problems");
  self->owes_checked = self->typing_timer != 0;
  if (!self->owes_checked)
    g_signal_emit_by_name (self, "checked");
  fray_task_run (task, free_in_thread);
}

static void check_soon (FrayEditor *self, guint delay);

static void
on_checked (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayEditor *self = FRAY_EDITOR (source);
  Check *check = g_task_propagate_pointer (G_TASK (result), NULL);

  self->checking = FALSE;
  if (self->checking_pack == self->pack_count)
    set_check (self, check);
  else
    check_free (check);
  if (self->check_again)
    check_soon (self, 0);
}

static gboolean
start_check (gpointer data)
{
  FrayEditor *self = data;

  self->check_timer = 0;
  self->check_again = self->checking;
  if (self->checking || !self->pack)
    return G_SOURCE_REMOVE;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_checked, NULL);
  self->checking = TRUE;
  self->checking_pack = self->pack_count;

  GFile *file = fray_pack_get_file (self->pack);
  Snapshot *snapshot = g_new (Snapshot, 1);
  snapshot->root = fray_value_ref (self->trial ? self->trial : fray_editor_get_root (self));
  snapshot->folder = file ? g_file_get_parent (file) : NULL;
  snapshot->sound_recipes = fray_value_ref (self->check->sound_recipes);
  g_task_set_task_data (task, snapshot, snapshot_free);
  fray_task_run (task, check_in_thread);
  return G_SOURCE_REMOVE;
}

static void
check_soon (FrayEditor *self, guint delay)
{
  g_clear_handle_id (&self->check_timer, g_source_remove);
  self->check_timer = g_timeout_add (delay, start_check, self);
}

static void
on_typing_paused (gpointer data)
{
  FrayEditor *self = data;

  self->typing_timer = 0;
  if (self->owes_checked)
    g_signal_emit_by_name (self, "checked");
  self->owes_checked = FALSE;
}

void
fray_editor_note_typing (FrayEditor *self)
{
  g_clear_handle_id (&self->typing_timer, g_source_remove);
  self->typing_timer = g_timeout_add_once (TYPING_PAUSE_MS, on_typing_paused, self);
  check_soon (self, 0);
}

gboolean
fray_editor_is_typing (FrayEditor *self)
{
  return self->typing_timer != 0;
}

static gboolean
refresh_now (gpointer data)
{
  FrayEditor *self = data;
  g_autofree char *route = g_steal_pointer (&self->to_reveal);
  gboolean needed = self->needs_refresh;

  self->refresh_idle = 0;
  self->needs_refresh = FALSE;
  if (needed && self->pack)
    g_signal_emit_by_name (self, "refresh");
  if (route && self->pack)
    g_signal_emit_by_name (self, "reveal", route);
  return G_SOURCE_REMOVE;
}

static void
refresh_soon (FrayEditor *self)
{
  if (!self->refresh_idle)
    self->refresh_idle = g_idle_add_full (G_PRIORITY_HIGH, refresh_now, self, NULL);
}

static void
on_root_changed (FrayEditor *self)
{
  g_clear_pointer (&self->trial, fray_value_unref);
  self->needs_refresh = TRUE;
  refresh_soon (self);
  check_soon (self, CHECK_DELAY_MS);
  g_signal_emit_by_name (self, "changed");
}

/* Portraits are looked for beside the file. */
static void
on_file_changed (FrayEditor *self)
{
  check_soon (self, 0);
}

void
fray_editor_set_pack (FrayEditor *self, FrayPack *pack, gboolean same_document)
{
  g_autoptr (FrayPack) old = g_steal_pointer (&self->pack);

  if (old)
    g_signal_handlers_disconnect_by_data (old, self);
  g_set_object (&self->pack, pack);
  self->pack_count++;
  fray_value_unref (self->opened_root);
  self->opened_root = fray_value_ref (fray_editor_get_root (self));
  g_clear_handle_id (&self->typing_timer, g_source_remove);
  if (pack) {
    /* Until it has been checked, a pack that was read again has the old one's problems. */
    g_autoptr (GPtrArray) none = fray_problems_new ();
    fray_pack_set_problems (pack, same_document ? self->check->problems : none);
    g_signal_connect_object (pack, "notify::root", G_CALLBACK (on_root_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (pack, "notify::file", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);
  }
  fray_line_breakpoints_set_pack (self->breakpoints, pack, same_document);
  if (same_document) {
    g_signal_emit_by_name (self, "reloaded");
    on_root_changed (self);
    return;
  }
  g_clear_pointer (&self->trial, fray_value_unref);
  g_clear_pointer (&self->language, g_free);
  g_signal_emit_by_name (self, "reset");
  set_check (self, check_new ());
  check_soon (self, 0);
}

FrayPack *
fray_editor_get_pack (FrayEditor *self)
{
  return self->pack;
}

FrayValue *
fray_editor_get_root (FrayEditor *self)
{
  return self->pack ? fray_pack_get_root (self->pack) : NULL;
}

FrayValue *
fray_editor_get (FrayEditor *self, const char *route)
{
  return fray_path_get (fray_editor_get_root (self), route);
}

FrayLineBreakpoints *
fray_editor_get_breakpoints (FrayEditor *self)
{
  return self->breakpoints;
}

FrayValue *
fray_editor_get_opened_root (FrayEditor *self)
{
  return self->opened_root;
}

char *
fray_editor_dup_language (FrayEditor *self)
{
  return self->language ? g_strdup (self->language) : fray_languages_pick (fray_editor_get_root (self));
}

void
fray_editor_set_language (FrayEditor *self, const char *language)
{
  g_autofree char *before = fray_editor_dup_language (self);

  if (g_str_equal (before, language))
    return;
  fray_editor_flush (self);
  g_free (self->language);
  self->language = g_strdup (language);
  self->needs_refresh = TRUE;
  refresh_soon (self);
  g_signal_emit_by_name (self, "language");
}

void
fray_editor_flush (FrayEditor *self)
{
  if (self->flushing || !self->pack)
    return;
  self->flushing = TRUE;
  g_signal_emit_by_name (self, "flush");
  fray_editor_flush_forms (self);
  self->flushing = FALSE;
}

void
fray_editor_flush_forms (FrayEditor *self)
{
  g_signal_emit_by_name (self, "flush-forms");
}

void
fray_editor_edit (FrayEditor *self, FrayValue *root, const char *label)
{
  if (root && self->pack)
    fray_pack_edit (self->pack, root, label);
  else
    fray_value_unref (root);
}

void
fray_editor_set (FrayEditor *self, const char *route, FrayValue *value)
{
  FrayValue *root = fray_editor_get_root (self);
  g_autofree char *place = fray_route_describe (root, route);
  g_autofree char *label = g_strdup_printf (value ? _ ("Change %s") : _ ("Remove %s"), place);
  fray_editor_edit (self, fray_path_set (root, route, value, NULL), label);
}

void
fray_editor_try (FrayEditor *self, const char *route, FrayValue *value)
{
  if (!route && !self->trial)
    return;
  fray_value_unref (self->trial);
  self->trial = route ? fray_path_set (fray_editor_get_root (self), route, value, NULL) : NULL;
  check_soon (self, 2 * CHECK_DELAY_MS);
}

FrayRules *
fray_editor_get_rules (FrayEditor *self)
{
  return self->check->rules;
}

gboolean
fray_editor_has_errors (FrayEditor *self)
{
  return fray_problems_count_errors (self->check->problems) > 0;
}

const FrayProblem *
fray_editor_find_problem (FrayEditor *self, const char *route)
{
  return g_hash_table_lookup (self->check->by_route, route);
}

/* Switches to the language that @route ends in, if it is that of one language of a text. */
static void
follow_language (FrayEditor *self, const char *route)
{
  g_autofree char *parent = fray_route_parent (route);
  FrayPlace text = fray_place_find (fray_editor_get_root (self), parent);
  gboolean is_text =
    text.field && (text.field->kind == FRAY_FIELD_TEXT || text.field->kind == FRAY_FIELD_MESSAGE);

  if (is_text && fray_value_get (text.value, fray_route_last (route)))
    fray_editor_set_language (self, fray_route_last (route));
}

void
fray_editor_show (FrayEditor *self, const char *path)
{
  g_autofree char *route = fray_route_from_path (fray_editor_get_root (self), path, NULL);
  fray_editor_flush (self);
  follow_language (self, route);
  g_signal_emit_by_name (self, "show", route);
}

void
fray_editor_reveal (FrayEditor *self, const char *route)
{
  g_free (self->to_reveal);
  self->to_reveal = g_strdup (route);
  refresh_soon (self);
}

void
fray_editor_follow (FrayEditor *self, const char *signal, gpointer widget, GCallback callback)
{
  g_signal_connect_object (self, signal, callback, widget, G_CONNECT_SWAPPED);
}

static void
finalize (GObject *object)
{
  FrayEditor *self = FRAY_EDITOR (object);
  g_clear_handle_id (&self->check_timer, g_source_remove);
  g_clear_handle_id (&self->typing_timer, g_source_remove);
  g_clear_handle_id (&self->refresh_idle, g_source_remove);
  g_clear_object (&self->pack);
  g_object_unref (self->breakpoints);
  fray_value_unref (self->trial);
  check_free (self->check);
  g_free (self->to_reveal);
  g_free (self->language);
  fray_value_unref (self->opened_root);
  G_OBJECT_CLASS (fray_editor_parent_class)->finalize (object);
}

static void
fray_editor_class_init (FrayEditorClass *klass)
{
  static const char *const plain[] = { "reset",   "reloaded", "changed",     "refresh", "problems",
                                       "checked", "flush",    "flush-forms", "language" };

  G_OBJECT_CLASS (klass)->finalize = finalize;
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    g_signal_new (plain[i], FRAY_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("show", FRAY_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("reveal", FRAY_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
fray_editor_init (FrayEditor *self)
{
  self->check = check_new ();
  self->breakpoints = fray_line_breakpoints_new ();
}

FrayEditor *
fray_editor_new (void)
{
  return g_object_new (FRAY_TYPE_EDITOR, NULL);
}
