/* Every version of the pack runs the same seeds in the same stages, so an edit that changes nothing in battle
 * moves the rate by exactly nothing. */
#include "app/balance/fray-live-rate.h"

#include "app/widgets/fray-widgets.h"
#include "balance/fray-caveats.h"
#include "balance/fray-report.h"
#include "balance/fray-simulate.h"
#include "base/fray-task.h"
#include "model/fray-route.h"
#include "vm/fray-battle.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_STAGES 4
/* A stage is ten times the last, and is not begun after one that took this long. */
#define PATIENCE (G_USEC_PER_SEC / 5)

static const guint64 stage_battles[N_STAGES] = { 100, 1000, 10000, 100000 };

typedef struct {
  double at[N_STAGES];
  guint stages; /* How many are known. */
} Rates;

struct _FrayLiveRate {
  AdwBin parent_instance;
  GtkWidget *label, *failure;
  FrayEditor *editor;
  char *encounter;
  FrayRules *rules;   /* That are being measured. */
  gboolean committed; /* They are the pack's, and not those of something half typed. */
  Rates rates, before;
  GCancellable *running;
  gint64 started;
};

G_DEFINE_FINAL_TYPE (FrayLiveRate, fray_live_rate, ADW_TYPE_BIN)

typedef struct {
  FrayRules *rules;
  char *encounter;
  guint64 battles;
  FrayProgress progress;
} Stage;

static void start_stage (FrayLiveRate *self);

static void
free_stage (gpointer data)
{
  fray_rules_unref (((Stage *) data)->rules);
  g_free (((Stage *) data)->encounter);
  g_free (data);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Stage *stage = data;
  /* One core is left to the window. */
  FraySimulation simulation = { stage->encounter,
                                stage->battles,
                                fray_encounter_seed (
                                  fray_rules_get_encounter (stage->rules, stage->encounter)),
                                MAX (g_get_num_processors (), 2) - 1,
                                .brief = TRUE,
                                .progress = &stage->progress };
  GError *error = NULL;
  FrayValue *result = fray_simulate (stage->rules, &simulation, cancellable, &error);

  if (result)
    g_task_return_pointer (task, result, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

static void
say (FrayLiveRate *self, const char *text, const char *tip)
{
  gtk_label_set_text (GTK_LABEL (self->label), text);
  gtk_widget_set_tooltip_text (self->label, tip);
  gtk_widget_remove_css_class (self->label, "dim-label");
  gtk_widget_set_visible (self->failure, FALSE);
}

static void
show_failure (FrayLiveRate *self, const Stage *stage, const GError *error)
{
  g_autofree char *cause = fray_route_retell (fray_rules_get_pack (stage->rules), error->message);
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, stage->progress.failed_seed);

  say (self, _ ("No win rate"), cause);
  g_object_set (self->failure, "action-target", g_variant_new ("(ss)", stage->encounter, seed), "action-name",
                "win.watch-battle", "tooltip-text", cause, "visible", stage->progress.failed, NULL);
}

static void
show_result (FrayLiveRate *self, FrayValue *result)
{
  FrayValue *sides = fray_value_get (result, "sides"), *pack = fray_rules_get_pack (self->rules);
  g_autofree char *estimate = fray_report_estimate (fray_value_at (sides, 0));
  g_autofree char *tip = fray_report_headline (result, pack);
  g_autoptr (GString) text = g_string_new (NULL);

  self->rates.at[self->rates.stages++] = fray_value_get_number (fray_value_at (sides, 0), "win_rate", 0);
  g_string_printf (text,
                   fray_value_get (result, "stages") ? _ ("Clear rate of %s: %s") : _ ("Win rate of %s: %s"),
                   fray_report_name_side (result, pack, fray_value_key_at (sides, 0)), estimate);
  if (fray_caveats_get_label (result))
    g_string_append_printf (text, " · %s", fray_caveats_get_label (result));
  guint shared = MIN (self->rates.stages, self->before.stages);
  if (shared > 0) {
    double moved = 100 * (self->rates.at[shared - 1] - self->before.at[shared - 1]);
    if (fabs (moved) >= 0.05)
      g_string_append_printf (text, _ (" · %+.1f by the last edit"), moved);
    else
      g_string_append (text, moved == 0 ? _ (" · unmoved by the last edit")
                                        : _ (" · barely moved by the last edit"));
  }
  say (self, text->str, tip);
}

static void
on_done (GObject *source, GAsyncResult *task, gpointer data)
{
  FrayLiveRate *self = FRAY_LIVE_RATE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) result = g_task_propagate_pointer (G_TASK (task), &error);

  if (g_task_get_cancellable (G_TASK (task)) != self->running)
    return;
  g_clear_object (&self->running);
  if (!result) {
    show_failure (self, g_task_get_task_data (G_TASK (task)), error);
    return;
  }
  show_result (self, result);
  if (self->rates.stages < N_STAGES && g_get_monotonic_time () - self->started < PATIENCE)
    start_stage (self);
}

static void
start_stage (FrayLiveRate *self)
{
  Stage stage = { fray_rules_ref (self->rules), g_strdup (self->encounter),
                  stage_battles[self->rates.stages] };

  self->running = g_cancellable_new ();
  self->started = g_get_monotonic_time ();
  g_autoptr (GTask) task = g_task_new (self, self->running, on_done, NULL);
  g_task_set_task_data (task, g_memdup2 (&stage, sizeof stage), free_stage);
  fray_task_run (task, work);
}

static void
stop (FrayLiveRate *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
}

static void
update (FrayLiveRate *self)
{
  FrayRules *rules = self->editor && self->encounter ? fray_editor_get_rules (self->editor) : NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      (rules && rules == self->rules && (self->running || self->rates.stages > 0)))
    return;
  stop (self);
  if (!rules) {
    say (self, "", NULL);
    return;
  }
  if (self->committed && self->rates.stages > 0 &&
      fray_rules_get_pack (rules) != fray_rules_get_pack (self->rules))
    self->before = self->rates;
  g_clear_pointer (&self->rules, fray_rules_unref);
  self->rules = fray_rules_ref (rules);
  self->committed = fray_rules_get_pack (rules) == fray_editor_get_root (self->editor);
  self->rates.stages = 0;
  gtk_widget_add_css_class (self->label, "dim-label");
  start_stage (self);
}

static void
forget (FrayLiveRate *self)
{
  stop (self);
  self->rates.stages = self->before.stages = 0;
  say (self, "", NULL);
}

void
fray_live_rate_follow (FrayLiveRate *self, FrayEditor *editor, const char *encounter)
{
  if (g_set_object (&self->editor, editor)) {
    fray_editor_follow (editor, "checked", self, G_CALLBACK (update));
    fray_editor_follow (editor, "reset", self, G_CALLBACK (forget));
  }
  if (g_strcmp0 (encounter, self->encounter) == 0)
    return;
  g_free (self->encounter);
  self->encounter = g_strdup (encounter);
  forget (self);
  update (self);
}

static void
fray_live_rate_dispose (GObject *object)
{
  FrayLiveRate *self = FRAY_LIVE_RATE (object);

  stop (self);
  g_clear_object (&self->editor);
  g_clear_pointer (&self->rules, fray_rules_unref);
  g_clear_pointer (&self->encounter, g_free);
  G_OBJECT_CLASS (fray_live_rate_parent_class)->dispose (object);
}

static void
fray_live_rate_class_init (FrayLiveRateClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_live_rate_dispose;
}

static void
fray_live_rate_init (FrayLiveRate *self)
{
  GtkWidget *box = fray_row_box_new (0);

  self->label = fray_box_add (box, fray_label_new ("", "numeric"));
  self->failure =
    fray_box_add (box, g_object_new (GTK_TYPE_BUTTON, "label", _ ("A Rule Fails: Open That Battle"),
                                     "visible", FALSE, NULL));
  fray_widget_add_classes (self->failure, "flat error");
  g_object_set (self->label, "margin-start", 6, "margin-end", 6, NULL);
  adw_bin_set_child (ADW_BIN (self), box);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (stop), NULL);
}
