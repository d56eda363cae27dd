/* The help window: the contents, the search and the history, around one page of the manual. */
#include "app/help/fray-help-window.h"

#include "app/balance/fray-balance-page.h"
#include "app/design/fray-design-page.h"
#include "app/help/fray-help-page.h"
#include "app/play/fray-battle-page.h"
#include "app/play/fray-replay-page.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define MAX_RESULTS 60
/* How many characters of a result come before the first word of the query. */
#define LEAD_IN 24

struct _FrayHelpWindow {
  AdwWindow parent_instance;
  GtkWidget *search, *list;
  AdwWindowTitle *title;
  FrayHelpPage *page;
  FrayValue *manual;
  GArray *listed;                         /* The FrayManualPlace of each row of `list`. */
  GArray *back_history, *forward_history; /* The same for the history; the nearest last. */
};

G_DEFINE_FINAL_TYPE (FrayHelpWindow, fray_help_window, ADW_TYPE_WINDOW)

static const char *
get_query (FrayHelpWindow *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->search));
  return text + strspn (text, " ");
}

static GtkWidget *
add_row (FrayHelpWindow *self, FrayManualPlace place, GtkWidget *child, const char *name)
{
  gtk_list_box_append (GTK_LIST_BOX (self->list), child);
  fray_widget_set_name (gtk_widget_get_parent (child), name);
  g_array_append_val (self->listed, place);
  return gtk_widget_get_parent (child);
}

/* Every page, and the sections of the one that shows. */
static void
list_contents (FrayHelpWindow *self)
{
  FrayManualPlace here = fray_help_page_get_place (self->page);

  FRAY_VALUE_EACH (page, self->manual) {
    FRAY_VALUE_EACH (block, fray_value_get (page, "blocks")) {
      const char *text = fray_value_get_string (block, "text");
      if (block_index > 0 && (page != here.page || fray_value_get_number (block, "level", 0) != 2))
        continue;
      const char *style = NULL;
      if (block_index > 0)
        style = "section";
      else if (page == here.page)
        style = "heading";
      GtkWidget *row =
        add_row (self, (FrayManualPlace){ page, block_index }, fray_label_new (text, style), text);
      if (page == here.page && block_index <= here.block)
        gtk_list_box_select_row (GTK_LIST_BOX (self->list), GTK_LIST_BOX_ROW (row));
    }
  }
}

/* One line of @text, from a little before the first of @words. */
static char *
excerpt (const char *text, const char *words)
{
  g_autofree char *word = g_ascii_strdown (words, (gssize) strcspn (words, " "));
  g_autofree char *lower = g_ascii_strdown (text, -1);
  const char *found = strstr (lower, word);
  glong skipped = found ? g_utf8_pointer_to_offset (lower, found) - LEAD_IN : 0;

  char *shown =
    skipped > 0 ? g_strconcat ("…", g_utf8_offset_to_pointer (text, skipped), NULL) : g_strdup (text);
  return g_strdelimit (shown, "\n", ' ');
}

static void
list_results (FrayHelpWindow *self)
{
  g_autoptr (GArray) found = fray_manual_search (self->manual, get_query (self));

  for (guint i = 0; i < MIN (found->len, MAX_RESULTS); i++) {
    FrayManualPlace place = g_array_index (found, FrayManualPlace, i);
    FrayValue *heading = fray_manual_heading (place);
    FrayValue *block = fray_manual_block (place);
    const char *page = fray_value_get_string (place.page, "title");
    g_autofree char *where = fray_value_get_number (heading, "level", 0) > 1
                               ? g_strdup_printf ("%s › %s", page, fray_value_get_string (heading, "text"))
                               : g_strdup (page);
    FrayValue *next = fray_manual_block ((FrayManualPlace){ place.page, place.block + 1 });
    g_autofree char *text =
      excerpt (fray_value_get_string (block == heading && next ? next : block, "text"), get_query (self));
    GtkWidget *box = fray_widget_add_classes (fray_column_box_new (2), "result");

    fray_box_add (box, fray_label_new (where, "caption-heading"));
    g_object_set (fray_box_add (box, fray_label_new (text, "caption")), "wrap", TRUE, "wrap-mode",
                  PANGO_WRAP_WORD_CHAR, "lines", 2, "width-chars", 4, NULL);
    add_row (self, place, box, where);
  }
}

static void
fill_list (FrayHelpWindow *self)
{
  fray_container_clear (self->list);
  g_array_set_size (self->listed, 0);
  fray_widget_set_name (self->list, *get_query (self) ? _ ("Search Results") : _ ("Contents"));
  if (*get_query (self))
    list_results (self);
  else
    list_contents (self);
}

/* The place that is left goes onto @history, unless that is NULL. */
static void
go (FrayHelpWindow *self, FrayManualPlace place, GArray *history, gboolean mark)
{
  FrayManualPlace left = fray_help_page_get_place (self->page);

  if (history)
    g_array_append_val (history, left);
  fray_help_page_show (self->page, place, mark);
  adw_window_title_set_subtitle (self->title, fray_value_get_string (place.page, "title"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.back", self->back_history->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.forward", self->forward_history->len > 0);
  gtk_widget_grab_focus (GTK_WIDGET (self->page));
  if (!*get_query (self))
    fill_list (self);
}

static void
visit (FrayHelpWindow *self, FrayManualPlace place, gboolean mark)
{
  g_array_set_size (self->forward_history, 0);
  go (self, place, self->back_history, mark);
}

static void
on_row_activated (FrayHelpWindow *self, GtkListBoxRow *row)
{
  /* The contents are listed afresh, and the list is not done with this row. */
  g_autoptr (GtkListBoxRow) kept = g_object_ref (row);
  visit (self, g_array_index (self->listed, FrayManualPlace, gtk_list_box_row_get_index (kept)),
         *get_query (self) != 0);
}

static void
on_search_activated (FrayHelpWindow *self)
{
  GtkListBoxRow *first = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), 0);
  if (!first || !*get_query (self))
    return;
  gtk_list_box_select_row (GTK_LIST_BOX (self->list), first);
  on_row_activated (self, first);
}

static void
follow (GtkWidget *widget, const char *action, GVariant *address)
{
  FrayHelpWindow *self = FRAY_HELP_WINDOW (widget);
  FrayManualPlace place = fray_manual_follow (self->manual, g_variant_get_string (address, NULL));
  if (place.page)
    visit (self, place, FALSE);
}

static void
go_through_history (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayHelpWindow *self = FRAY_HELP_WINDOW (widget);
  gboolean back = g_str_equal (action, "help.back");
  GArray *from = back ? self->back_history : self->forward_history;
  FrayManualPlace place = g_array_index (from, FrayManualPlace, from->len - 1);

  g_array_set_size (from, from->len - 1);
  go (self, place, back ? self->forward_history : self->back_history, FALSE);
}

static void
begin_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayHelpWindow *self = FRAY_HELP_WINDOW (widget);
  gtk_widget_grab_focus (self->search);
  gtk_editable_select_region (GTK_EDITABLE (self->search), 0, -1);
}

/* Ends the search if there is one, and otherwise closes the window. */
static void
escape (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayHelpWindow *self = FRAY_HELP_WINDOW (widget);
  if (*get_query (self))
    gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_search_stopped (GtkWidget *search)
{
  gtk_widget_activate_action (search, "help.escape", NULL);
}

static void
finalize (GObject *object)
{
  FrayHelpWindow *self = FRAY_HELP_WINDOW (object);
  fray_value_unref (self->manual);
  g_array_unref (self->listed);
  g_array_unref (self->back_history);
  g_array_unref (self->forward_history);
  G_OBJECT_CLASS (fray_help_window_parent_class)->finalize (object);
}

static void
fray_help_window_class_init (FrayHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_type_ensure (FRAY_TYPE_HELP_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayHelpWindow, search);
  gtk_widget_class_bind_template_child (widget_class, FrayHelpWindow, list);
  gtk_widget_class_bind_template_child (widget_class, FrayHelpWindow, title);
  gtk_widget_class_bind_template_child (widget_class, FrayHelpWindow, page);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_install_action (widget_class, "help.follow", "s", follow);
  gtk_widget_class_install_action (widget_class, "help.back", NULL, go_through_history);
  gtk_widget_class_install_action (widget_class, "help.forward", NULL, go_through_history);
  gtk_widget_class_install_action (widget_class, "help.search", NULL, begin_search);
  gtk_widget_class_install_action (widget_class, "help.escape", NULL, escape);
}

static void
fray_help_window_init (FrayHelpWindow *self)
{
  self->manual = fray_manual_load ();
  self->listed = g_array_new (FALSE, FALSE, sizeof (FrayManualPlace));
  self->back_history = g_array_new (FALSE, FALSE, sizeof (FrayManualPlace));
  self->forward_history = g_array_new (FALSE, FALSE, sizeof (FrayManualPlace));
  gtk_widget_init_template (GTK_WIDGET (self));
  fray_list_box_leave_by_tab (self->list);
}

/* The id of the page about what has the focus in @window. */
static const char *
topic (GtkWindow *window)
{
  const struct {
    GType type;
    const char *page;
  } topics[] = {
    { FRAY_TYPE_DESIGN_PAGE, "editor" },
    { FRAY_TYPE_BATTLE_PAGE, "battles" },
    { FRAY_TYPE_REPLAY_PAGE, "battles" },
    { FRAY_TYPE_BALANCE_PAGE, "balance" },
  };
  GtkWidget *focus = window ? gtk_window_get_focus (window) : NULL;

  for (guint i = 0; focus && i < G_N_ELEMENTS (topics); i++)
    if (gtk_widget_get_ancestor (focus, topics[i].type))
      return topics[i].page;
  return "tutorial";
}

void
fray_help_window_present (GtkApplication *app)
{
  FrayHelpWindow *self = NULL;

  for (GList *window = gtk_application_get_windows (app); window; window = window->next)
    if (FRAY_IS_HELP_WINDOW (window->data))
      self = window->data;
  if (!self) {
    const char *page = topic (gtk_application_get_active_window (app));
    self = g_object_new (FRAY_TYPE_HELP_WINDOW, "application", app, NULL);
    go (self, (FrayManualPlace){ fray_value_find (self->manual, page) }, NULL, FALSE);
  }
  gtk_window_present (GTK_WINDOW (self));
  begin_search (GTK_WIDGET (self), NULL, NULL);
}
