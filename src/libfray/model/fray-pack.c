/* The pack as a document: its root, its undo history and its saving. fray-pack-rows.c has its objects. */
#include "model/fray-pack-private.h"

#include "base/fray-problem.h"
#include "base/fray-task.h"
#include "model/fray-model-private.h"
#include "syntax/fray-upgrade.h"

#include <glib/gi18n.h>

#define MOST_UNDO_STEPS 1000

/* The root that undoing or redoing the command leads to. */
typedef struct {
  FrayValue *root;
  FrayComments *comments;
  char *label;
} Command;

/**
 * FrayPack:
 *
 * A game's rules and content, open for editing.
 *
 * Each table of the pack is a [iface@Gio.ListModel] of [class@Fray.Row] objects, which are made as they are
 * asked for. A list emits `items-changed` when rows come, go or move, and a row emits `notify` when its own
 * properties change. Every change is a step that [method@Fray.Pack.undo] takes back.
 *
 * A pack and its objects are for one thread at a time.
 */
struct _FrayPack {
  GObject parent_instance;
  FrayValue *root, *saved;
  FrayComments *comments, *saved_comments;
  GFile *file;
  char *source_name, *title;
  gboolean modified, can_undo, can_redo;
  GPtrArray *undo, *redo; /* Of Command. */
  FrayRow *row;           /* The root of its objects. */
  GListStore *problems;   /* Filled on demand. */
  gboolean problems_are_stale;
  gboolean is_checked_by_owner; /* See fray_pack_set_problems(). */
  GQueue saves;                 /* The GTasks of unfinished saves. The first is being written. */
};

/* The tables that are properties, from PROP_FIRST_TABLE on. */
static const char *const tables[] = { "fighters", "skills",     "effects",  "items",
                                      "cards",    "encounters", "campaigns" };

enum {
  PROP_ROOT = 1,
  PROP_FILE,
  PROP_TITLE,
  PROP_MODIFIED,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  PROP_PROBLEMS,
  PROP_FIRST_TABLE,
  N_PROPS = PROP_FIRST_TABLE + G_N_ELEMENTS (tables),
};
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FrayPack, fray_pack, G_TYPE_OBJECT)

static void
free_command (gpointer data)
{
  Command *command = data;
  fray_value_unref (command->root);
  fray_comments_unref (command->comments);
  g_free (command->label);
  g_free (command);
}

static void
fray_pack_finalize (GObject *object)
{
  FrayPack *pack = FRAY_PACK (object);

  if (pack->row)
    fray_row_detach (pack->row);
  g_clear_object (&pack->row);
  g_clear_object (&pack->problems);
  fray_value_unref (pack->root);
  fray_value_unref (pack->saved);
  fray_comments_unref (pack->comments);
  fray_comments_unref (pack->saved_comments);
  g_clear_object (&pack->file);
  g_free (pack->source_name);
  g_free (pack->title);
  g_ptr_array_unref (pack->undo);
  g_ptr_array_unref (pack->redo);
  G_OBJECT_CLASS (fray_pack_parent_class)->finalize (object);
}

static void
fray_pack_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayPack *pack = FRAY_PACK (object);

  switch (id) {
  case PROP_ROOT:
    g_value_set_boxed (value, pack->root);
    break;
  case PROP_FILE:
    g_value_set_object (value, pack->file);
    break;
  case PROP_TITLE:
    g_value_set_string (value, pack->title);
    break;
  case PROP_MODIFIED:
    g_value_set_boolean (value, pack->modified);
    break;
  case PROP_CAN_UNDO:
    g_value_set_boolean (value, pack->can_undo);
    break;
  case PROP_CAN_REDO:
    g_value_set_boolean (value, pack->can_redo);
    break;
  case PROP_PROBLEMS:
    g_value_set_object (value, fray_pack_get_problems (pack));
    break;
  default:
    g_value_set_object (value, fray_pack_get_rows (pack, tables[id - PROP_FIRST_TABLE]));
  }
}

static void
fray_pack_class_init (FrayPackClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->finalize = fray_pack_finalize;
  object_class->get_property = fray_pack_get_property;
  /**
   * FrayPack:root: (skip)
   *
   * The pack as a tree of values. It is for Fray's own programs.
   */
  properties[PROP_ROOT] = g_param_spec_boxed ("root", NULL, NULL, FRAY_TYPE_VALUE, flags);
  /**
   * FrayPack:file:
   *
   * The file that it was opened from or last saved to. A sample has none.
   */
  properties[PROP_FILE] = g_param_spec_object ("file", NULL, NULL, G_TYPE_FILE, flags);
  /**
   * FrayPack:title:
   *
   * What a window would call it.
   */
  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, "", flags);
  /**
   * FrayPack:modified:
   *
   * Whether it differs from what was opened or last saved.
   */
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, flags);
  /**
   * FrayPack:can-undo:
   *
   * Whether there is a change to take back.
   */
  properties[PROP_CAN_UNDO] = g_param_spec_boolean ("can-undo", NULL, NULL, FALSE, flags);
  /**
   * FrayPack:can-redo:
   *
   * Whether there is an undone change to make again.
   */
  properties[PROP_CAN_REDO] = g_param_spec_boolean ("can-redo", NULL, NULL, FALSE, flags);
  /**
   * FrayPack:problems:
   *
   * What is wrong in it. See [method@Fray.Pack.get_problems].
   */
  properties[PROP_PROBLEMS] = g_param_spec_object ("problems", NULL, NULL, G_TYPE_LIST_MODEL, flags);
  /**
   * FrayPack:fighters:
   *
   * Its fighters, as a list of [class@Fray.Fighter].
   */
  /**
   * FrayPack:skills:
   *
   * Its skills, as a list of [class@Fray.Skill].
   */
  /**
   * FrayPack:effects:
   *
   * Its effects, as a list of [class@Fray.Effect].
   */
  /**
   * FrayPack:items:
   *
   * Its items, as a list of [class@Fray.Item].
   */
  /**
   * FrayPack:cards:
   *
   * Its cards, as a list of [class@Fray.Card].
   */
  /**
   * FrayPack:encounters:
   *
   * Its encounters, as a list of [class@Fray.Encounter].
   */
  /**
   * FrayPack:campaigns:
   *
   * Its campaigns, as a list of [class@Fray.Row].
   */
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    properties[PROP_FIRST_TABLE + i] = g_param_spec_object (tables[i], NULL, NULL, G_TYPE_LIST_MODEL, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_pack_init (FrayPack *pack)
{
  pack->problems = g_list_store_new (FRAY_TYPE_PROBLEM);
  pack->problems_are_stale = TRUE;
  pack->undo = g_ptr_array_new_with_free_func (free_command);
  pack->redo = g_ptr_array_new_with_free_func (free_command);
}

/* Unlike fray_value_equal(), this minds the order of keys, which a save keeps. */
static gboolean
identical (const FrayValue *a, const FrayValue *b)
{
  /* Before either is read, since most rows of a long table are shared and far from the processor. */
  if (a == b)
    return TRUE;

  guint length = fray_value_length (a);
  if (length == 0)
    return fray_value_equal (a, b);
  if (length != fray_value_length (b))
    return FALSE;
  for (guint i = 0; i < length; i++)
    if (fray_value_key_at (a, i) != fray_value_key_at (b, i) ||
        !identical (fray_value_at (a, i), fray_value_at (b, i)))
      return FALSE;
  return TRUE;
}

static void
set_flag (FrayPack *pack, gboolean *flag, gboolean truth, guint property)
{
  if (*flag != truth) {
    *flag = truth;
    g_object_notify_by_pspec (G_OBJECT (pack), properties[property]);
  }
}

/* Works out the properties that follow from the others. */
static void
refresh (FrayPack *pack)
{
  const char *name = fray_value_name (pack->root);
  /* The empty pack's id says less than the file that it was saved as. */
  g_autofree char *path =
    pack->file && g_str_equal (name, "untitled") ? g_file_get_basename (pack->file) : NULL;
  g_autofree char *saved_as = path ? g_filename_display_name (path) : NULL;
  const char *title = saved_as ? saved_as : *name ? name : pack->source_name;

  if (g_strcmp0 (title, pack->title) != 0) {
    g_free (pack->title);
    pack->title = g_strdup (title);
    g_object_notify_by_pspec (G_OBJECT (pack), properties[PROP_TITLE]);
  }
  set_flag (pack, &pack->modified, !identical (pack->root, pack->saved), PROP_MODIFIED);
  set_flag (pack, &pack->can_undo, pack->undo->len > 0, PROP_CAN_UNDO);
  set_flag (pack, &pack->can_redo, pack->redo->len > 0, PROP_CAN_REDO);
}

FrayPack *
fray_pack_new (const FrayFile *source)
{
  FrayPack *pack = g_object_new (FRAY_TYPE_PACK, NULL);

  pack->comments = fray_comments_ref (source->comments);
  pack->root = fray_pack_upgrade (source->root, &pack->comments);
  pack->saved = fray_value_ref (pack->root);
  pack->saved_comments = fray_comments_ref (pack->comments);
  g_set_object (&pack->file, source->file);
  pack->source_name = g_path_get_basename (source->name ? source->name : "");
  pack->row = fray_row_new_for_pack (pack, pack->root);
  refresh (pack);
  return pack;
}

FrayValue *
fray_pack_get_root (FrayPack *pack)
{
  return pack->root;
}

/**
 * fray_pack_get_file:
 * @pack: a pack
 *
 * Gets the file that @pack was opened from or last saved to.
 *
 * Returns: (transfer none) (nullable): the file, or %NULL for a sample that has not been saved
 */
GFile *
fray_pack_get_file (FrayPack *pack)
{
  g_return_val_if_fail (FRAY_IS_PACK (pack), NULL);

  return pack->file;
}

/**
 * fray_pack_get_title:
 * @pack: a pack
 *
 * Gets what a window would call @pack: its name, or else that of its file.
 *
 * Returns: the title
 */
const char *
fray_pack_get_title (FrayPack *pack)
{
  g_return_val_if_fail (FRAY_IS_PACK (pack), NULL);

  return pack->title;
}

/**
 * fray_pack_get_modified:
 * @pack: a pack
 *
 * Gets whether @pack differs from what was opened or last saved.
 *
 * Returns: %TRUE if it has unsaved changes
 */
gboolean
fray_pack_get_modified (FrayPack *pack)
{
  g_return_val_if_fail (FRAY_IS_PACK (pack), FALSE);

  return pack->modified;
}

FrayValue *
fray_pack_get_saved_root (FrayPack *pack)
{
  return pack->saved;
}

FrayComments *
fray_pack_get_comments (FrayPack *pack)
{
  return pack->comments;
}

FrayComments *
fray_pack_get_saved_comments (FrayPack *pack)
{
  return pack->saved_comments;
}

FrayRow *
fray_pack_get_row (FrayPack *pack)
{
  return pack->row;
}

static void
update_problems (gpointer object)
{
  FrayPack *pack = object;

  if (pack->problems_are_stale && !pack->is_checked_by_owner) {
    pack->problems_are_stale = FALSE;
    fray_problem_store_update (pack->problems, pack->root);
  }
}

/**
 * fray_pack_get_problems:
 * @pack: a pack
 *
 * Checks @pack, and gets its errors and warnings. A pack that has errors can be edited and saved, but not
 * played.
 *
 * While you hold the list or listen to it, each change checks the whole pack again before it returns.
 *
 * Returns: (transfer none): a list of [class@Fray.Problem]
 */
GListModel *
fray_pack_get_problems (FrayPack *pack)
{
  g_return_val_if_fail (FRAY_IS_PACK (pack), NULL);

  update_problems (pack);
  return G_LIST_MODEL (pack->problems);
}

void
fray_pack_set_problems (FrayPack *pack, GPtrArray *problems)
{
  pack->is_checked_by_owner = TRUE;
  fray_store_replace (pack->problems, problems);
}

/* Brings the objects up to date with the root, and then has them emit their signals. */
static void
update_objects (FrayPack *pack)
{
  GArray *queue = fray_signal_queue_new ();

  fray_row_update (pack->row, pack->root, queue);
  pack->problems_are_stale = TRUE;
  if (fray_object_is_in_use (pack->problems))
    fray_signal_queue_add (queue, pack, update_problems);
  fray_signal_queue_emit (queue);
}

/* Takes @command, makes its root the pack's, and files the way back in @history. */
static void
apply (FrayPack *pack, Command *command, GPtrArray *history)
{
  FrayValue *root = command->root;
  FrayComments *comments = command->comments;

  command->root = pack->root;
  command->comments = pack->comments;
  pack->root = root;
  pack->comments = comments;
  g_ptr_array_add (history, command);

  /* Nothing is notified until all the properties agree. */
  g_object_freeze_notify (G_OBJECT (pack));
  refresh (pack);
  g_object_notify_by_pspec (G_OBJECT (pack), properties[PROP_ROOT]);
  update_objects (pack);
  g_object_thaw_notify (G_OBJECT (pack));
}

void
fray_pack_edit (FrayPack *pack, FrayValue *root, const char *label)
{
  g_return_if_fail (root != NULL);

  fray_pack_edit_with_comments (pack, root, fray_comments_carry (pack->comments, pack->root, root), label);
}

void
fray_pack_edit_with_comments (FrayPack *pack, FrayValue *root, FrayComments *comments, const char *label)
{
  if (identical (root, pack->root)) {
    fray_value_unref (root);
    fray_comments_unref (comments);
    return;
  }
  Command *command = g_new (Command, 1);
  *command = (Command){ root, comments, g_strdup (label ? label : "") };
  g_ptr_array_set_size (pack->redo, 0);
  if (pack->undo->len >= MOST_UNDO_STEPS)
    g_ptr_array_remove_index (pack->undo, 0);
  apply (pack, command, pack->undo);
}

void
fray_pack_join_last_edits (FrayPack *pack)
{
  g_return_if_fail (pack->undo->len >= 2);

  g_ptr_array_remove_index (pack->undo, pack->undo->len - 1);
}

static const char *
last_label (const GPtrArray *history)
{
  return history->len > 0 ? ((Command *) history->pdata[history->len - 1])->label : NULL;
}

const char *
fray_pack_get_undo_label (FrayPack *pack)
{
  return last_label (pack->undo);
}

const char *
fray_pack_get_redo_label (FrayPack *pack)
{
  return last_label (pack->redo);
}

/**
 * fray_pack_undo:
 * @pack: a pack
 *
 * Takes back the last change, if there is one. A pack remembers its last 1,000.
 */
void
fray_pack_undo (FrayPack *pack)
{
  g_return_if_fail (FRAY_IS_PACK (pack));

  if (pack->undo->len > 0)
    apply (pack, g_ptr_array_steal_index (pack->undo, pack->undo->len - 1), pack->redo);
}

/**
 * fray_pack_redo:
 * @pack: a pack
 *
 * Makes the last undone change again, if nothing has been changed since.
 */
void
fray_pack_redo (FrayPack *pack)
{
  g_return_if_fail (FRAY_IS_PACK (pack));

  if (pack->redo->len > 0)
    apply (pack, g_ptr_array_steal_index (pack->redo, pack->redo->len - 1), pack->undo);
}

typedef struct {
  FrayValue *root;
  FrayComments *comments;
  GFile *file;
} Save;

static void
free_save (gpointer data)
{
  Save *save = data;
  fray_value_unref (save->root);
  fray_comments_unref (save->comments);
  g_object_unref (save->file);
  g_free (save);
}

static void
mark_saved (FrayPack *pack, const Save *save)
{
  g_object_freeze_notify (G_OBJECT (pack));
  fray_value_unref (pack->saved);
  pack->saved = fray_value_ref (save->root);
  fray_comments_unref (pack->saved_comments);
  pack->saved_comments = fray_comments_ref (save->comments);
  if (g_set_object (&pack->file, save->file))
    g_object_notify_by_pspec (G_OBJECT (pack), properties[PROP_FILE]);
  refresh (pack);
  g_object_thaw_notify (G_OBJECT (pack));
}

void
fray_pack_mark_saved (FrayPack *pack, GFile *file)
{
  mark_saved (pack, &(Save){ .root = pack->root, .comments = pack->comments, .file = file });
}

static void
write_save (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Save *save = data;
  g_autofree char *text = fray_file_pack_text_with_comments (save->root, save->comments);
  GError *error = NULL;

  if (fray_file_replace_forced (save->file, text, strlen (text), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void write_next_save (FrayPack *pack);

static void
on_save_written (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayPack *pack = FRAY_PACK (source);
  g_autoptr (GTask) request = g_queue_pop_head (&pack->saves);
  GError *error = NULL;

  if (!g_queue_is_empty (&pack->saves))
    write_next_save (pack);
  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    mark_saved (pack, g_task_get_task_data (request));
    g_task_return_boolean (request, TRUE);
  } else {
    g_task_return_error (request, error);
  }
}

static void
write_next_save (FrayPack *pack)
{
  g_autoptr (GTask) task = g_task_new (pack, NULL, on_save_written, NULL);

  g_task_set_task_data (task, g_task_get_task_data (g_queue_peek_head (&pack->saves)), NULL);
  fray_task_run (task, write_save);
}

void
fray_pack_save_async (FrayPack *pack, GFile *file, GAsyncReadyCallback callback, gpointer data)
{
  GTask *request = g_task_new (pack, NULL, callback, data);
  Save *save = g_new (Save, 1);

  *save = (Save){ fray_value_ref (pack->root), fray_comments_ref (pack->comments), g_object_ref (file) };
  g_task_set_task_data (request, save, free_save);
  /* Saves wait their turn, so that an earlier one never lands on top of a later one. */
  g_queue_push_tail (&pack->saves, request);
  if (pack->saves.length == 1)
    write_next_save (pack);
}

gboolean
fray_pack_save_finish (FrayPack *pack, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
