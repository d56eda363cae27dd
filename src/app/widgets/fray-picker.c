/* The picker ranks its options and its table's rows against what is typed, and makes lines for the best. */
#include "app/widgets/fray-picker.h"

#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "record/fray-descriptions.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 80
#define LINE_HEIGHT 44
#define MOST_HEIGHT 300

typedef struct {
  GtkWidget *popover, *entry, *list, *scroller;
  GPtrArray *options;
  FrayRowList *table; /* May be NULL. */
  guint table_at;     /* How many options come before its rows. */
  gboolean leads_with_bases;
  FrayValue *described;     /* Its rows with their descriptions filled in, once they are. */
  GHashTable *descriptions; /* Those descriptions, by id. */
  FrayNewNames new_names;
  FrayPickerSearch search; /* May be NULL. */
  gboolean is_waiting;     /* For the options of that search. */
  gboolean picks_first;    /* Enter was pressed meanwhile. */
  FrayPicked picked;
  gpointer data;
} Picker;

/* An option or a row. It borrows its strings. */
typedef struct {
  const char *id, *title, *help;
} Candidate;

/* How well a candidate matches, the best first. */
typedef enum { EXACT, PREFIX, INSIDE, IN_HELP, NO_MATCH } Rank;

static void
option_free (gpointer data)
{
  FrayPickerOption *option = data;
  g_free (option->id);
  g_free (option->title);
  g_free (option->help);
  g_free (option);
}

GPtrArray *
fray_options_new (void)
{
  return g_ptr_array_new_with_free_func (option_free);
}

void
fray_options_add (GPtrArray *options, const char *id, const char *title, const char *help)
{
  if (!id)
    return;
  FrayPickerOption *option = g_new (FrayPickerOption, 1);
  *option = (FrayPickerOption){ g_strdup (id), g_strdup (title && *title ? title : id), g_strdup (help) };
  g_ptr_array_add (options, option);
}

void
fray_options_add_rows (GPtrArray *options, FrayValue *rows)
{
  for (gboolean bases = FALSE; bases <= TRUE; bases++)
    FRAY_VALUE_EACH (row, rows)
      if (fray_value_get_bool (row, "abstract") == bases)
        fray_options_add (options, fray_row_value_id (row), fray_value_name (row),
                          fray_value_text (fray_value_get (row, "description"), NULL));
}

static void
picker_free (gpointer data)
{
  Picker *picker = data;
  g_ptr_array_unref (picker->options);
  g_clear_object (&picker->table);
  g_hash_table_unref (picker->descriptions);
  fray_value_unref (picker->described);
  g_free (picker);
}

static guint
count_rows (const Picker *picker)
{
  return picker->table ? fray_row_list_get_length (picker->table) : 0;
}

static guint
count_candidates (const Picker *picker)
{
  return picker->options->len + count_rows (picker);
}

static Candidate
option_at (const Picker *picker, guint position)
{
  const FrayPickerOption *option = picker->options->pdata[position];

  return (Candidate){ option->id, option->title, option->help };
}

/* The id is NULL for a row that has none. */
static Candidate
candidate_at (const Picker *picker, guint position)
{
  if (position < picker->table_at)
    return option_at (picker, position);
  if (position >= picker->table_at + count_rows (picker))
    return option_at (picker, position - count_rows (picker));

  FrayValue *row = fray_value_at (fray_row_list_get_values (picker->table), position - picker->table_at);
  Candidate candidate = { fray_row_value_id (row), fray_value_name (row),
                          fray_value_text (fray_value_get (row, "description"), NULL) };
  if (!*candidate.title)
    candidate.title = candidate.id;
  if (candidate.id && candidate.help && g_hash_table_contains (picker->descriptions, candidate.id))
    candidate.help = g_hash_table_lookup (picker->descriptions, candidate.id);
  return candidate;
}

static Rank
rank_text (const char *text, const char *wanted)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  if (g_str_equal (folded, wanted))
    return EXACT;
  if (g_str_has_prefix (folded, wanted))
    return PREFIX;
  return strstr (folded, wanted) ? INSIDE : NO_MATCH;
}

static Rank
rank_candidate (Candidate candidate, const char *wanted)
{
  if (!candidate.id)
    return NO_MATCH;
  if (!*wanted)
    return PREFIX;

  Rank by_id = rank_text (candidate.id, wanted);
  Rank by_title = rank_text (candidate.title, wanted);
  if (MIN (by_id, by_title) != NO_MATCH)
    return MIN (by_id, by_title);

  g_auto (GStrv) words = g_strsplit (wanted, " ", -1);
  g_autofree char *all = g_strjoin (" ", candidate.id, candidate.title, candidate.help, NULL);
  for (char **word = words; *word; word++)
    if (rank_text (all, *word) == NO_MATCH)
      return NO_MATCH;
  return IN_HELP;
}

static void
add_row (Picker *picker, const char *id, const char *title, const char *help)
{
  GtkWidget *box = fray_column_box_new (0), *row = gtk_list_box_row_new ();

  fray_box_add (box, fray_label_new (title, NULL));
  if (help) {
    GtkWidget *label = fray_box_add (box, fray_wrapped_label_new (help, "caption dim-label"));
    gtk_label_set_max_width_chars (GTK_LABEL (label), 44);
    g_object_set_data (G_OBJECT (row), "help", label);
  }
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  gtk_widget_set_focusable (row, FALSE);
  fray_widget_set_name (row, title);
  g_object_set_data_full (G_OBJECT (row), "id", g_strdup (id), g_free);
  gtk_list_box_append (GTK_LIST_BOX (picker->list), row);
}

static void
search_options (Picker *picker, const char *typed)
{
  GPtrArray *options = picker->search (typed, picker->data);

  picker->is_waiting = options == NULL;
  g_ptr_array_set_size (picker->options, 0);
  if (options)
    g_ptr_array_extend_and_steal (picker->options, options);
}

/* The candidates' positions, in the order in which equally good ones are listed. */
static guint *
order_candidates (const Picker *picker)
{
  guint count = count_candidates (picker);
  guint *order = g_new (guint, count);
  guint next = picker->table_at;

  for (guint i = 0; i < count; i++)
    order[i] = i;
  for (guint pass = 0; picker->table && pass < 2; pass++) {
    gboolean lists_bases = picker->leads_with_bases == (pass == 0);
    FRAY_VALUE_EACH (row, fray_row_list_get_values (picker->table))
      if (row_index < count_rows (picker) && fray_value_get_bool (row, "abstract") == lists_bases)
        order[next++] = picker->table_at + row_index;
  }
  return order;
}

static void
fill (Picker *picker)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (picker->entry))));

  if (picker->search)
    search_options (picker, typed);

  /* What the caller has found is in order already. */
  g_autofree char *wanted = g_utf8_casefold (picker->search ? "" : typed, -1);
  guint count = count_candidates (picker);
  g_autofree guint *order = order_candidates (picker);
  g_autofree Rank *ranks = g_new (Rank, count);
  Rank new_name_rank = picker->new_names == FRAY_NEW_NAMES_FIRST ? PREFIX : IN_HELP;
  gboolean offers_new = picker->new_names != FRAY_NEW_NAMES_NONE && *typed;
  guint shown = 0;

  fray_container_clear (picker->list);
  for (guint i = 0; i < count; i++)
    ranks[i] = rank_candidate (candidate_at (picker, order[i]), wanted);
  for (Rank rank = EXACT; rank < NO_MATCH; rank++) {
    /* All that is shown so far matches exactly. */
    if (rank == PREFIX && shown > 0)
      offers_new = FALSE;
    if (rank == new_name_rank && offers_new)
      add_row (picker, typed, typed, _ ("A new name"));
    for (guint i = 0; i < count && shown < MOST_SHOWN; i++) {
      if (ranks[i] != rank)
        continue;
      Candidate candidate = candidate_at (picker, order[i]);
      add_row (picker, candidate.id, candidate.title, candidate.help);
      shown++;
    }
  }
  gtk_list_box_select_row (GTK_LIST_BOX (picker->list),
                           gtk_list_box_get_row_at_index (GTK_LIST_BOX (picker->list), 0));
}

static void
pick (Picker *picker, GtkListBoxRow *row)
{
  if (!row)
    return;
  g_autofree char *id = g_strdup (g_object_get_data (G_OBJECT (row), "id"));
  g_autoptr (GtkWidget) popover = g_object_ref (picker->popover);
  g_autoptr (GtkWidget) parent = g_object_ref (gtk_widget_get_parent (popover));
  gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_widget_grab_focus (parent);
  picker->picked (parent, id, picker->data);
}

static gboolean
on_key (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType state, Picker *picker)
{
  GtkListBox *list = GTK_LIST_BOX (picker->list);
  GtkListBoxRow *row = gtk_list_box_get_selected_row (list);
  graphene_rect_t bounds;

  if (key == GDK_KEY_Escape) {
    gtk_popover_popdown (GTK_POPOVER (picker->popover));
    return TRUE;
  }
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;

  int step = key == GDK_KEY_Up ? -1 : 1;
  if (row)
    row = gtk_list_box_get_row_at_index (list, gtk_list_box_row_get_index (row) + step);
  if (row && gtk_widget_compute_bounds (GTK_WIDGET (row), picker->list, &bounds)) {
    gtk_list_box_select_row (list, row);
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (picker->scroller)),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
  }
  return TRUE;
}

static void
on_activate (Picker *picker)
{
  picker->picks_first = picker->is_waiting;
  pick (picker, gtk_list_box_get_selected_row (GTK_LIST_BOX (picker->list)));
}

/* Descriptions that quote parameters */

typedef struct {
  FrayValue *root;
  const char *table;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  fray_value_unref (request->root);
  g_free (request);
}

static void
describe_in_thread (GTask *task, gpointer popover, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  g_task_return_pointer (task, fray_descriptions_fill_in (request->root, request->table, cancellable),
                         (GDestroyNotify) fray_value_unref);
}

static void
forget_descriptions (Picker *picker)
{
  g_hash_table_remove_all (picker->descriptions);
  g_clear_pointer (&picker->described, fray_value_unref);
}

static void
on_described (GObject *popover, GAsyncResult *result, gpointer data)
{
  Picker *picker = g_object_get_data (popover, "picker");
  GtkListBoxRow *line = NULL;

  forget_descriptions (picker);
  picker->described = g_task_propagate_pointer (G_TASK (result), NULL);
  if (!gtk_widget_get_mapped (GTK_WIDGET (popover)))
    return;
  FRAY_VALUE_EACH (row, picker->described) {
    const char *text = fray_value_text (fray_value_get (row, "description"), NULL);
    if (text)
      g_hash_table_insert (picker->descriptions, (gpointer) fray_value_get_string (row, "id"),
                           (gpointer) text);
  }

  /* The lines stay, since the person may be about to pick one. */
  for (int i = 0; (line = gtk_list_box_get_row_at_index (GTK_LIST_BOX (picker->list), i)); i++) {
    GtkLabel *help = g_object_get_data (G_OBJECT (line), "help");
    const char *text = g_hash_table_lookup (picker->descriptions, g_object_get_data (G_OBJECT (line), "id"));
    if (help && text)
      gtk_label_set_text (help, text);
  }
}

static gboolean
quotes_parameters (FrayRowList *table)
{
  if (!g_type_is_a (g_list_model_get_item_type (G_LIST_MODEL (table)), FRAY_TYPE_ABILITY))
    return FALSE;
  FRAY_VALUE_EACH (row, fray_row_list_get_values (table)) {
    const char *text = fray_value_text (fray_value_get (row, "description"), NULL);
    if (text && strchr (text, '{'))
      return TRUE;
  }
  return FALSE;
}

static void
fill_in_descriptions (Picker *picker)
{
  FrayValue *root = fray_row_list_get_root (picker->table);

  if (!root || !quotes_parameters (picker->table))
    return;

  g_autoptr (GTask) task = fray_task_new_latest (picker->popover, on_described);
  Request *request = g_new (Request, 1);
  *request = (Request){ fray_value_ref (root), fray_row_list_get_field (picker->table)->key };
  g_task_set_task_data (task, request, request_free);
  fray_task_run (task, describe_in_thread);
}

static void
on_table_changed (GtkWidget *popover)
{
  Picker *picker = g_object_get_data (G_OBJECT (popover), "picker");

  if (!gtk_widget_get_visible (popover))
    return;
  forget_descriptions (picker);
  fill (picker);
  fill_in_descriptions (picker);
}

/* Showing */

/* Takes @options. */
static Picker *
picker_new (GPtrArray *options, FrayNewNames new_names, FrayPicked picked, gpointer data)
{
  Picker *picker = g_new0 (Picker, 1);

  picker->options = options;
  picker->descriptions = g_hash_table_new (g_str_hash, g_str_equal);
  picker->new_names = new_names;
  picker->picked = picked;
  picker->data = data;
  return picker;
}

/* The popover takes @picker. */
static void
show (Picker *picker, GtkWidget *parent, const GdkRectangle *area, const char *title)
{
  const char *when_empty =
    picker->new_names == FRAY_NEW_NAMES_NONE ? _ ("Nothing matches") : _ ("Type a name");
  int height =
    picker->search ? MOST_HEIGHT : CLAMP ((int) count_candidates (picker) * LINE_HEIGHT, 100, MOST_HEIGHT);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

  picker->popover = fray_widget_add_classes (gtk_popover_new (), "picker");
  picker->entry = gtk_entry_new ();
  picker->list = fray_widget_add_classes (gtk_list_box_new (), "navigation-sidebar");
  /* A fixed size, since a popover that changes size as one types may be closed by the compositor. */
  picker->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", picker->list, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "width-request", 320, "height-request", height, NULL);
  g_object_set (picker->entry, "placeholder-text", title, "primary-icon-name", "edit-find-symbolic", NULL);
  fray_widget_set_name (box, _ ("Picker"));
  fray_widget_set_name (picker->entry, title);
  fray_widget_set_name (picker->list, title);
  gtk_list_box_set_placeholder (GTK_LIST_BOX (picker->list),
                                g_object_new (GTK_TYPE_LABEL, "label", when_empty, "sensitive", FALSE, NULL));
  fray_box_add (box, picker->entry);
  fray_box_add (box, picker->scroller);
  gtk_popover_set_child (GTK_POPOVER (picker->popover), box);
  gtk_popover_set_pointing_to (GTK_POPOVER (picker->popover), area);
  g_object_set_data_full (G_OBJECT (picker->popover), "picker", picker, picker_free);

  g_signal_connect (fray_keys_watch_field (GTK_EDITABLE (picker->entry)), "key-pressed", G_CALLBACK (on_key),
                    picker);
  g_signal_connect_swapped (picker->entry, "changed", G_CALLBACK (fill), picker);
  g_signal_connect_swapped (picker->entry, "activate", G_CALLBACK (on_activate), picker);
  g_signal_connect_swapped (picker->list, "row-activated", G_CALLBACK (pick), picker);
  fill (picker);
  fray_widget_popup (parent, picker->popover);
  gtk_widget_grab_focus (picker->entry);
}

void
fray_picker_show (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *options,
                  FrayNewNames new_names, FrayPicked picked, gpointer data)
{
  show (picker_new (options, new_names, picked, data), parent, area, title);
}

/* Takes @after. */
static void
show_table (Picker *picker, GtkWidget *parent, const GdkRectangle *area, const char *title,
            FrayRowList *table, GPtrArray *after)
{
  picker->table_at = picker->options->len;
  if (after)
    g_ptr_array_extend_and_steal (picker->options, after);
  picker->table = g_object_ref (table);
  show (picker, parent, area, title);
  g_signal_connect_object (table, "changed", G_CALLBACK (on_table_changed), picker->popover,
                           G_CONNECT_SWAPPED);
  fill_in_descriptions (picker);
}

void
fray_picker_show_rows (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *before,
                       FrayRowList *table, GPtrArray *after, FrayPicked picked, gpointer data)
{
  Picker *picker = picker_new (before ? before : fray_options_new (), FRAY_NEW_NAMES_NONE, picked, data);

  show_table (picker, parent, area, title, table, after);
}

void
fray_picker_show_bases (GtkWidget *parent, const GdkRectangle *area, const char *title, FrayRowList *table,
                        GPtrArray *after, FrayPicked picked, gpointer data)
{
  Picker *picker = picker_new (fray_options_new (), FRAY_NEW_NAMES_NONE, picked, data);

  picker->leads_with_bases = TRUE;
  show_table (picker, parent, area, title, table, after);
}

GtkWidget *
fray_picker_show_search (GtkWidget *parent, const GdkRectangle *area, const char *title,
                         FrayPickerSearch search, FrayPicked picked, gpointer data)
{
  Picker *picker = picker_new (fray_options_new (), FRAY_NEW_NAMES_NONE, picked, data);

  picker->search = search;
  show (picker, parent, area, title);
  return picker->popover;
}

void
fray_picker_search_again (GtkWidget *popover)
{
  Picker *picker = g_object_get_data (G_OBJECT (popover), "picker");

  fill (picker);
  if (picker->picks_first)
    on_activate (picker);
}
