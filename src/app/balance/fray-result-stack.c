/* Only the result that is shown has widgets. The others are kept as data, which is small. */
#include "app/balance/fray-result-stack.h"

#include "app/balance/fray-result-view.h"
#include "app/widgets/fray-widgets.h"
#include "model/fray-route.h"

#include <glib/gi18n.h>

typedef struct {
  FrayValue *root; /* That was measured. */
  char *statistic;
  FrayValue *result; /* Or NULL, and then the rest says why. */
  char *failure;
  gboolean a_rule_failed;
  GVariant *failed_battle; /* The target for "win.watch-battle", or NULL. */
} Kept;

struct _FrayResultStack {
  GtkBox parent_instance;
  FrayPack *pack;
  GtkWidget *fallback;
  GHashTable *kept; /* By key_new(). */
  char *shown;      /* A key. */
};

G_DEFINE_FINAL_TYPE (FrayResultStack, fray_result_stack, GTK_TYPE_BOX)

static void
free_kept (gpointer data)
{
  Kept *kept = data;

  fray_value_unref (kept->root);
  fray_value_unref (kept->result);
  g_free (kept->statistic);
  g_free (kept->failure);
  g_clear_pointer (&kept->failed_battle, g_variant_unref);
  g_free (kept);
}

static char *
key_new (FrayStudyKind kind, const char *encounter)
{
  if (!encounter)
    return g_strdup_printf ("%u", kind);
  return g_strdup_printf ("%u %s", kind, kind == FRAY_STUDY_OVERVIEW ? "" : encounter);
}

static GtkWidget *
message_new (const char *icon, const char *title, const char *text)
{
  GtkWidget *box = fray_column_box_new (18), *label = fray_box_add (box, fray_wrapped_label_new (text, NULL));

  g_object_set (label, "halign", GTK_ALIGN_CENTER, "selectable", TRUE, NULL);
  return g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title, "child", box, NULL);
}

static GtkWidget *
view_new (FrayResultStack *self, const Kept *kept)
{
  if (kept->result)
    return fray_result_view_new (self->pack, kept->root, kept->result);

  GtkWidget *page =
    message_new ("dialog-warning-symbolic",
                 kept->a_rule_failed ? _ ("A Rule Failed") : _ ("This Cannot Be Measured"), kept->failure);
  if (kept->failed_battle)
    fray_box_add (adw_status_page_get_child (ADW_STATUS_PAGE (page)),
                  g_object_new (GTK_TYPE_BUTTON, "label", _ ("Open That Battle"), "halign", GTK_ALIGN_CENTER,
                                "action-target", kept->failed_battle, "action-name", "win.watch-battle",
                                NULL));
  return page;
}

/* @view may be NULL. */
static void
set_view (FrayResultStack *self, GtkWidget *view)
{
  /* GTK moves the focus on only with the next frame (in 4.8.3 and 4.18.6 alike), and a key before that would
   * be lost. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)))
    gtk_widget_child_focus (self->fallback, GTK_DIR_TAB_FORWARD);
  fray_container_clear (self);
  if (view)
    gtk_widget_set_vexpand (fray_box_add (self, view), TRUE);
}

void
fray_result_stack_show (FrayResultStack *self, FrayStudyKind kind, const char *encounter)
{
  g_autofree char *key = key_new (kind, encounter);
  const Kept *kept = g_hash_table_lookup (self->kept, key);

  if (g_strcmp0 (key, self->shown) == 0)
    return;
  g_free (self->shown);
  self->shown = g_steal_pointer (&key);
  if (kept)
    set_view (self, view_new (self, kept));
  else
    set_view (self, message_new ("view-list-symbolic", fray_study_kind_get_title (kind),
                                 encounter ? fray_study_kind_get_help (kind)
                                           : _ ("This pack has no encounter yet.")));
}

void
fray_result_stack_put (FrayResultStack *self, const FrayStudy *study, FrayValue *result, const GError *error)
{
  char *key = key_new (study->kind, study->encounter);
  Kept *kept = g_new (Kept, 1);

  *kept = (Kept){ fray_value_ref (study->root), g_strdup (study->statistic), fray_value_ref (result) };
  if (!result) {
    kept->failure = fray_route_retell (study->root, error->message);
    kept->a_rule_failed = study->progress.failed;
  }
  /* The other studies fail in a changed pack, which the message gives. */
  if (kept->a_rule_failed && study->kind == FRAY_STUDY_SIMULATE) {
    g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, study->progress.failed_seed);
    kept->failed_battle = g_variant_ref_sink (g_variant_new ("(ss)", study->encounter, seed));
  }
  if (g_strcmp0 (key, self->shown) == 0)
    set_view (self, view_new (self, kept));
  g_hash_table_insert (self->kept, key, kept);
}

gboolean
fray_result_stack_is_fresh (FrayResultStack *self, const char *statistic)
{
  const Kept *kept = self->shown ? g_hash_table_lookup (self->kept, self->shown) : NULL;

  return kept && kept->result && !fray_value_get (kept->result, "partial") &&
         kept->root == fray_pack_get_root (self->pack) && g_strcmp0 (kept->statistic, statistic) == 0;
}

void
fray_result_stack_set_pack (FrayResultStack *self, FrayPack *pack)
{
  g_set_object (&self->pack, pack);
  g_hash_table_remove_all (self->kept);
  g_clear_pointer (&self->shown, g_free);
  set_view (self, NULL);
}

FrayResultStack *
fray_result_stack_new (GtkWidget *fallback)
{
  FrayResultStack *self =
    g_object_new (FRAY_TYPE_RESULT_STACK, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->fallback = fallback;
  return self;
}

static void
fray_result_stack_finalize (GObject *object)
{
  FrayResultStack *self = FRAY_RESULT_STACK (object);

  g_clear_object (&self->pack);
  g_hash_table_unref (self->kept);
  g_free (self->shown);
  G_OBJECT_CLASS (fray_result_stack_parent_class)->finalize (object);
}

static void
fray_result_stack_class_init (FrayResultStackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_result_stack_finalize;
}

static void
fray_result_stack_init (FrayResultStack *self)
{
  self->kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_kept);
}
