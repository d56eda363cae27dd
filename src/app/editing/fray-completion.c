/* The popover of proposals below a cursor. */
#include "app/editing/fray-completion.h"

#include "app/editing/fray-typed-task.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"

#include <glib/gi18n.h>

#define MOST_WHILE_TYPING 8
#define MOST_WHEN_ASKED 60
#define MOST_HEIGHT 250

struct FrayCompleter {
  GtkWidget *parent;
  const FrayCompleterClient *client;
  gpointer data;
  FrayCompleteReason reason;
  GTask *pending; /* The search for the text as it is now, until that is done. */

  GtkWidget *popover, *list; /* The first is NULL while nothing is on offer. */
  GPtrArray *proposals;
  FraySpan word;
};

typedef struct {
  GPtrArray *proposals;
  FraySpan word;
} Found;

static void
found_free (gpointer data)
{
  Found *found = data;

  g_ptr_array_unref (found->proposals);
  g_free (found);
}

static void
stop_searching (FrayCompleter *self)
{
  fray_task_cancel_latest (self->parent);
  g_clear_object (&self->pending);
}

void
fray_completer_stop (FrayCompleter *self)
{
  stop_searching (self);
  if (self->popover)
    gtk_popover_popdown (GTK_POPOVER (self->popover));
  g_clear_weak_pointer (&self->popover);
}

static void
completer_free (gpointer data)
{
  FrayCompleter *self = data;

  g_clear_object (&self->pending);
  g_clear_weak_pointer (&self->popover);
  g_clear_pointer (&self->proposals, g_ptr_array_unref);
  g_free (self);
}

/* Finding */

/* Nobody asked for the list, so it keeps out of the way: a name that is whole leaves Tab its usual job. */
static void
keep_continuations (Found *found, const FrayTypedQuery *query)
{
  g_autofree char *begun = g_strndup (query->typed.text + found->word.start, query->at - found->word.start);
  gboolean is_whole = query->at < found->word.end;

  for (guint i = found->proposals->len; i-- > 0;) {
    const FrayProposal *proposal = found->proposals->pdata[i];

    is_whole |= g_str_equal (proposal->text, begun);
    if (!g_str_has_prefix (proposal->text, begun))
      g_ptr_array_remove_index (found->proposals, i);
  }
  g_ptr_array_set_size (found->proposals,
                        is_whole ? 0 : (int) MIN (found->proposals->len, MOST_WHILE_TYPING));
}

static gpointer
find (const FrayTypedQuery *query)
{
  Found *found = g_new0 (Found, 1);

  found->proposals = fray_complete (&query->typed, query->at, &found->word);
  return found;
}

/* Showing */

static void
accept (FrayCompleter *self, GtkListBoxRow *row)
{
  const FrayProposal *proposal = self->proposals->pdata[gtk_list_box_row_get_index (row)];
  g_autofree char *text = g_strdup (proposal->insert);

  /* A list that is out of date is about to be replaced. */
  if (self->pending)
    return;
  self->client->replace (self->data, self->word, text);
  fray_completer_stop (self);
}

static void
add_row (FrayCompleter *self, const FrayProposal *proposal)
{
  gboolean usage_has_name = proposal->usage && g_str_has_prefix (proposal->usage, proposal->text);
  const char *about = proposal->help;
  GtkWidget *box = fray_row_box_new (12);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);

  if (!about && !usage_has_name)
    about = proposal->usage;
  g_object_set (
    fray_box_add (box, fray_label_new (usage_has_name ? proposal->usage : proposal->text, "code")),
    "max-width-chars", 40, NULL);
  g_object_set (fray_box_add (box, fray_label_new (about, "caption dim-label")), "hexpand", TRUE, "xalign",
                1.0, "max-width-chars", 36, NULL);
  fray_widget_set_name (row, proposal->text);
  gtk_list_box_append (GTK_LIST_BOX (self->list), row);
}

static GtkWidget *
popover_new (FrayCompleter *self)
{
  self->list = fray_widget_add_classes (gtk_list_box_new (), "navigation-sidebar");
  fray_widget_set_name (self->list, _ ("Completions"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (accept), self);

  GtkWidget *scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                  "vscrollbar-policy", GTK_POLICY_EXTERNAL, "propagate-natural-width", TRUE,
                  "propagate-natural-height", TRUE, "max-content-height", MOST_HEIGHT, NULL);
  return fray_widget_add_classes (g_object_new (GTK_TYPE_POPOVER, "child", scroller, "autohide", FALSE,
                                                "has-arrow", FALSE, "can-focus", FALSE, "halign",
                                                GTK_ALIGN_START, NULL),
                                  "picker");
}

void
fray_completer_move (FrayCompleter *self)
{
  if (!self->popover)
    return;

  GdkRectangle place = self->client->locate (self->data, self->word.start);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover), &place);
}

/* Takes @found. */
static void
show (FrayCompleter *self, Found *found, const FrayTypedQuery *query)
{
  gboolean is_new = self->popover == NULL;

  if (self->reason == FRAY_COMPLETE_TYPED)
    keep_continuations (found, query);
  g_clear_pointer (&self->proposals, g_ptr_array_unref);
  self->proposals = g_ptr_array_ref (found->proposals);
  self->word = found->word;
  found_free (found);
  stop_searching (self);
  if (self->proposals->len == 0 || !gtk_widget_get_mapped (self->parent)) {
    fray_completer_stop (self);
    return;
  }

  if (is_new)
    g_set_weak_pointer (&self->popover, popover_new (self));
  fray_container_clear (self->list);
  for (guint i = 0; i < MIN (self->proposals->len, MOST_WHEN_ASKED); i++)
    add_row (self, self->proposals->pdata[i]);
  fray_completer_move (self);
  if (is_new)
    fray_widget_popup (self->parent, self->popover);
}

static void
on_found (GObject *parent, GAsyncResult *result, gpointer data)
{
  show (g_object_get_data (parent, "completer"), g_task_propagate_pointer (G_TASK (result), NULL),
        g_task_get_task_data (G_TASK (result)));
}

static gboolean
follows_name (const char *text, guint at)
{
  gunichar last = at > 0 ? g_utf8_get_char (g_utf8_prev_char (text + at)) : ' ';

  return g_unichar_isalnum (last) || last == '_' || last == '.' || last == '#';
}

void
fray_completer_start (FrayCompleter *self, const FrayTypedText *typed, guint at, FrayCompleteReason reason)
{
  if (reason == FRAY_COMPLETE_TYPED && !follows_name (typed->text, at)) {
    fray_completer_stop (self);
    return;
  }
  if (self->popover)
    gtk_list_box_unselect_all (GTK_LIST_BOX (self->list));
  self->reason = reason;
  g_clear_object (&self->pending);
  self->pending = fray_typed_task_start (self->parent, typed, at, find, found_free, on_found);
}

/* Keys */

/* A key that is meant for the list must not act on that of an earlier text. */
static void
catch_up (FrayCompleter *self)
{
  g_autoptr (GTask) pending = g_steal_pointer (&self->pending);

  if (pending)
    show (self, find (g_task_get_task_data (pending)), g_task_get_task_data (pending));
}

static void
move_selection (FrayCompleter *self, int step)
{
  GtkListBox *list = GTK_LIST_BOX (self->list);
  GtkListBoxRow *row = gtk_list_box_get_selected_row (list);
  graphene_rect_t bounds;

  row = gtk_list_box_get_row_at_index (list, row ? gtk_list_box_row_get_index (row) + step : 0);
  if (!row)
    return;
  gtk_list_box_select_row (list, row);
  if (gtk_widget_compute_bounds (GTK_WIDGET (row), self->list, &bounds))
    gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (list), bounds.origin.y,
                               bounds.origin.y + bounds.size.height);
}

gboolean
fray_completer_handle_key (FrayCompleter *self, guint key)
{
  gboolean moves = key == GDK_KEY_Down || key == GDK_KEY_Up;
  gboolean takes_first = key == GDK_KEY_Tab && self->reason != FRAY_COMPLETE_BLANK;
  gboolean takes_selected = key == GDK_KEY_Tab || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (self->popover && (moves || takes_first))
    catch_up (self);

  gboolean is_shown = self->popover != NULL;
  GtkListBoxRow *row = is_shown ? gtk_list_box_get_selected_row (GTK_LIST_BOX (self->list)) : NULL;
  if (is_shown && !row && takes_first)
    row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0);

  if (is_shown && moves) {
    move_selection (self, key == GDK_KEY_Up ? -1 : 1);
    return TRUE;
  }
  if (row && takes_selected) {
    accept (self, row);
    return TRUE;
  }
  if (moves || takes_selected || key == GDK_KEY_Escape || key == GDK_KEY_Left || key == GDK_KEY_Right ||
      key == GDK_KEY_Home || key == GDK_KEY_End)
    fray_completer_stop (self);
  return is_shown && key == GDK_KEY_Escape;
}

FrayCompleter *
fray_completer_new (GtkWidget *parent, const FrayCompleterClient *client, gpointer data)
{
  FrayCompleter *self = g_new (FrayCompleter, 1);

  *self = (FrayCompleter){ parent, client, data };
  g_object_set_data_full (G_OBJECT (parent), "completer", self, completer_free);
  g_signal_connect_swapped (parent, "unmap", G_CALLBACK (fray_completer_stop), self);
  return self;
}
