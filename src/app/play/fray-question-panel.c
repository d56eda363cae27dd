/* Shows the question at the cursor as buttons, and builds an answer from the picks. */
#include "app/play/fray-question-panel.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "draw/paint/fray-emblem.h"
#include "draw/paint/fray-glyph.h"
#include "record/fray-option-tile.h"
#include "record/fray-question-words.h"
#include "record/fray-take-back.h"
#include "replay/fray-replay-board.h"
#include "replay/fray-words.h"

#include <glib/gi18n.h>

#define N_KEYS 9
#define GLYPH_SIDE 22

struct _FrayQuestionPanel {
  GtkBox parent_instance;
  GtkLabel *prompt;
  GtkFlowBox *options;
  GtkWidget *back, *pass, *confirm, *onward, *again, *hint;
  GtkToggleButton *threats;
  FrayStage *stage;
  FrayCursor *cursor;
  FrayAnswer *answer; /* NULL when no question is at the cursor. */
  GPtrArray *listed;  /* The options that have buttons. */
  gboolean has_cells; /* Others are cells of the board. */
  guint focused;      /* The option that had the focus when its button went. */
  gboolean wants_focus;
};

G_DEFINE_FINAL_TYPE (FrayQuestionPanel, fray_question_panel, GTK_TYPE_BOX)

static guint answered_signal, taken_back_signal;

static gboolean
is_on_board (FrayQuestionPanel *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  return timeline && fray_replay_grid (timeline->replay);
}

static GtkWidget *
new_label (const char *text, const char *style, int width)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                  "single-line-mode", TRUE, "max-width-chars", width, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static char *
name_option (FrayQuestionPanel *self, const FrayRunOption *option)
{
  if (self->answer->aiming && option->target)
    return fray_words_target (fray_cursor_get_state (self->cursor), option->target);
  FrayState state = fray_cursor_get_state (self->cursor);
  const FrayEntity *card = fray_replay_target (state.replay, option->subject);
  /* Cards of one kind differ by their marks. */
  if (card && card->kind == FRAY_ENTITY_CARD && fray_state_get (state, card, FRAY_ASPECT_LOOK))
    return fray_words_target (state, card->id);
  return g_strdup (option->label);
}

static const char *
word_refusal (const FrayRunOption *option)
{
  return *option->refusal ? option->refusal : _ ("Not allowed now");
}

/* What stands below an option's name. */
static char *
caption_option (FrayQuestionPanel *self, const FrayRunOption *option)
{
  FrayState state = fray_cursor_get_state (self->cursor);
  const FrayEntity *fighter = fray_replay_target (state.replay, fray_answer_id_of (self->answer, option));
  guint place = fray_answer_place_of (self->answer, option);

  if (option->refusal)
    return g_strdup (word_refusal (option));
  if (place > 0) {
    const FrayRunOption *picked = self->answer->picked->pdata[place - 1];
    g_autofree char *target = fray_words_target (state, picked->target);
    g_autofree char *mark =
      self->answer->question->ordered ? g_strdup_printf (_ ("Number %u"), place) : g_strdup (_ ("Picked"));
    return g_strjoin (" → ", mark, *target ? target : NULL, NULL);
  }
  if (fighter && fighter->kind == FRAY_ENTITY_FIGHTER)
    return fray_words_bars (state, fighter);
  if (option->count >= 0)
    return g_strdup_printf ("×%d", option->count);
  return g_strdup (option->badge ? option->badge : "");
}

/* The emblem of the fighter, skill, item or card that an option stands for, or NULL. */
static const char *
find_glyph (FrayQuestionPanel *self, const FrayRunOption *option)
{
  FrayState state = fray_cursor_get_state (self->cursor);
  const FrayEntity *entity = fray_replay_target (state.replay, fray_answer_id_of (self->answer, option));
  g_autofree char *table = g_strconcat (option->kind, "s", NULL);
  const char *id = option->subject;

  if (entity && entity->kind == FRAY_ENTITY_FIGHTER)
    return fray_emblem_of_fighter (state, entity, NULL).glyph;
  if (entity && entity->kind == FRAY_ENTITY_CARD)
    id = fray_value_get_string (fray_state_get (state, entity, FRAY_ASPECT_LOOK), "kind");
  return fray_value_get_string (fray_replay_look_up (state.replay, table, id), "emblem");
}

static void
draw_glyph (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer name)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &color);
  fray_glyph_draw (cr, name, (FrayBox){ 0, 0, width, height },
                   (FrayColor){ color.red, color.green, color.blue, color.alpha * 0.85 });
}

static GtkWidget *
new_glyph (const char *name)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", GLYPH_SIDE, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_glyph, g_strdup (name), g_free);
  return area;
}

/* The option of @button, or NULL if it is a button of an earlier question. */
static const FrayRunOption *
get_option (FrayQuestionPanel *self, GtkWidget *button)
{
  guint index = g_variant_get_uint32 (gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)));

  return gtk_widget_get_parent (button) && index < self->listed->len ? self->listed->pdata[index] : NULL;
}

/* The stage shows what would come of the button that has the pointer or the focus. */
static void
point_at (FrayQuestionPanel *self, GtkEventController *controller)
{
  const FrayRunOption *option = get_option (self, gtk_event_controller_get_widget (controller));

  if (option)
    fray_stage_point_at (self->stage, option);
}

static void
on_button_entered (GtkEventController *controller, double x, double y, FrayQuestionPanel *self)
{
  point_at (self, controller);
}

static void
watch_button (FrayQuestionPanel *self, GtkWidget *button)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_object (motion, "enter", G_CALLBACK (on_button_entered), self, 0);
  g_signal_connect_object (focus, "enter", G_CALLBACK (point_at), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (button, motion);
  gtk_widget_add_controller (button, focus);
}

/* A screen reader hears the forecast of the button that has the focus. */
static void
on_foreseen (FrayQuestionPanel *self)
{
  GtkWidget *slot = gtk_widget_get_focus_child (GTK_WIDGET (self->options));
  GtkWidget *button = slot ? gtk_flow_box_child_get_child (GTK_FLOW_BOX_CHILD (slot)) : NULL;
  const FrayRunOption *option = button && self->answer ? get_option (self, button) : NULL;

  if (!option)
    return;
  g_autofree char *caption = caption_option (self, option);
  g_autofree char *forecast = fray_stage_describe_forecast (self->stage, option);
  g_autofree char *text = g_strjoin ("\n", caption, *forecast ? forecast : NULL, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static GtkWidget *
new_button (FrayQuestionPanel *self, const FrayRunOption *option, guint index)
{
  g_autofree char *name = name_option (self, option);
  g_autofree char *caption = caption_option (self, option);
  g_autofree char *key = g_strdup_printf ("%u", index + 1);
  g_autofree char *tooltip = g_strjoin ("\n", *caption ? caption : name, option->description, NULL);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *lines =
    g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", row, "tooltip-text", tooltip, NULL);

  if (index < N_KEYS)
    gtk_box_append (GTK_BOX (row),
                    g_object_new (GTK_TYPE_LABEL, "label", key, "valign", GTK_ALIGN_CENTER, "css-classes",
                                  (const char *[]){ "option-key", NULL }, NULL));
  if (fray_glyph_exists (find_glyph (self, option)))
    gtk_box_append (GTK_BOX (row), new_glyph (find_glyph (self, option)));
  gtk_box_append (GTK_BOX (row), lines);
  gtk_box_append (GTK_BOX (lines), new_label (name, "option-name", 15));
  if (*caption)
    gtk_box_append (GTK_BOX (lines), new_label (caption, "option-caption", 17));
  gtk_widget_add_css_class (button, "option");
  if (fray_answer_place_of (self->answer, option) > 0)
    gtk_widget_add_css_class (button, "suggested-action");
  if (option->refusal)
    gtk_widget_add_css_class (button, "refused");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "question.pick");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, caption, -1);
  if (is_on_board (self))
    watch_button (self, button);
  return button;
}

static char *
word_prompt (FrayQuestionPanel *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  const FrayRunQuestion *question = self->answer ? self->answer->question : NULL;

  if (!timeline)
    return g_strdup ("");
  if (!question)
    return fray_cursor_get_beat (self->cursor)->kind == FRAY_BEAT_END ? fray_words_outcome (timeline->replay)
                                                                      : g_strdup ("");
  if (self->answer->aiming)
    return g_strdup_printf (_ ("Pick a target for %s"), self->answer->aiming->label);
  FrayState state = fray_cursor_get_state (self->cursor);
  g_autofree char *who = fray_question_name_asked (timeline->run, state, question);
  g_autofree char *words = fray_question_word_prompt (timeline->run, state, question);
  g_autofree char *prompt =
    !who || strstr (words, who) ? g_strdup (words) : g_strdup_printf (_ ("%s: %s"), who, words);
  if (question->max <= 1)
    return g_steal_pointer (&prompt);

  g_autofree char *count = question->min >= question->max
                             ? g_strdup_printf ("%u", question->max)
                             : g_strdup_printf ("%u–%u", question->min, question->max);
  return g_strdup_printf (question->ordered ? _ ("%s (pick %s, in order)") : _ ("%s (pick %s)"), prompt,
                          count);
}

static gboolean
may_pass (const FrayRunQuestion *question)
{
  return question->optional || question->min == 0;
}

static gboolean
can_pick (FrayQuestionPanel *self, guint index)
{
  return index < self->listed->len && !((const FrayRunOption *) self->listed->pdata[index])->refusal;
}

/* The stage if cells are on offer. Otherwise the option that last had the focus or, if that cannot be picked,
 * the first that can. On a board one question is seldom like the last, so there it is always the first. */
static void
focus_option (FrayQuestionPanel *self)
{
  guint index = can_pick (self, self->focused) && !is_on_board (self) ? self->focused : 0;

  if (self->has_cells) {
    gtk_widget_grab_focus (GTK_WIDGET (self->stage));
    return;
  }
  while (index + 1 < self->listed->len && !can_pick (self, index))
    index++;
  if (index < self->listed->len)
    gtk_widget_grab_focus (
      gtk_flow_box_child_get_child (gtk_flow_box_get_child_at_index (self->options, (int) index)));
}

static void
list_options (FrayQuestionPanel *self)
{
  g_autoptr (GPtrArray) all = self->answer ? fray_answer_list (self->answer) : g_ptr_array_new ();

  g_ptr_array_set_size (self->listed, 0);
  self->has_cells = FALSE;
  for (guint i = 0; i < all->len; i++) {
    if (!self->answer->aiming && fray_option_get_tile (all->pdata[i], NULL))
      self->has_cells = TRUE;
    else
      g_ptr_array_add (self->listed, all->pdata[i]);
  }
}

static void
fill_options (FrayQuestionPanel *self)
{
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (self->options));
  GtkFlowBoxChild *slot = NULL;

  /* The focus waits on the panel while there are no buttons, and comes back with the next question. */
  if (focused) {
    self->focused = gtk_flow_box_child_get_index (GTK_FLOW_BOX_CHILD (focused));
    gtk_widget_grab_focus (GTK_WIDGET (self));
  }
  /* Slots are emptied and kept: GtkFlowBox leaves its cursor pointing at one that is removed (the same in
   * GTK 4.8.3 and 4.18.6). */
  for (int i = 0; (slot = gtk_flow_box_get_child_at_index (self->options, i)); i++)
    g_object_set (slot, "child", NULL, "visible", FALSE, NULL);
  list_options (self);
  for (guint i = 0; i < self->listed->len; i++) {
    GtkWidget *button = new_button (self, self->listed->pdata[i], i);
    if (!gtk_flow_box_get_child_at_index (self->options, (int) i))
      gtk_flow_box_insert (self->options, g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, NULL),
                           -1);
    g_object_set (gtk_flow_box_get_child_at_index (self->options, (int) i), "child", button, "visible", TRUE,
                  NULL);
  }
  if (gtk_widget_is_focus (GTK_WIDGET (self)) ||
      (is_on_board (self) && gtk_widget_is_focus (GTK_WIDGET (self->stage))))
    focus_option (self);
}

/* Unless someone has begun to type meanwhile. */
static void
take_focus (FrayQuestionPanel *self)
{
  if (!self->wants_focus || !self->answer || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  self->wants_focus = FALSE;
  self->focused = 0;
  if (!GTK_IS_TEXT (focus) && !(focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER)))
    focus_option (self);
}

void
fray_question_panel_focus_next (FrayQuestionPanel *self)
{
  self->wants_focus = TRUE;
}

/* A campaign that goes on must not be begun again by the button that stands out. */
static void
offer_what_comes_after (FrayQuestionPanel *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  gboolean goes_on = timeline && timeline->run && timeline->run->carry;

  gtk_button_set_label (GTK_BUTTON (self->again), goes_on ? _ ("Next Fight") : _ ("Play Again"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->again),
                                  goes_on ? "battle.next-fight" : "battle.restart");
}

static gboolean
can_take_back_answer (FrayQuestionPanel *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);

  return self->answer && fray_run_can_take_back (timeline->run, timeline->replay,
                                                 fray_cursor_get_beat (self->cursor)->question);
}

static void
update_board_controls (FrayQuestionPanel *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  gboolean has_threats = self->answer && is_on_board (self) &&
                         fray_value_get (fray_rules_get_pack (timeline->run->rules), "threat");

  fray_widget_set_class (self, "on-board", is_on_board (self));
  gtk_widget_set_visible (GTK_WIDGET (self->threats), has_threats);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "question.threats", has_threats);
  gtk_widget_set_visible (self->hint, self->has_cells && self->listed->len == 0);
}

static void
update_controls (FrayQuestionPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const FrayAnswer *answer = self->answer;
  FrayPlayback playback = fray_cursor_get_playback (self->cursor);
  g_autofree char *prompt = word_prompt (self);
  g_autofree char *text = answer ? fray_answer_text (answer) : NULL;
  gboolean can_go_back = answer && (answer->aiming || answer->picked->len > 0 || can_take_back_answer (self));

  gtk_label_set_text (self->prompt, prompt ? prompt : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->prompt), prompt);
  gtk_widget_action_set_enabled (widget, "question.back", can_go_back);
  gtk_widget_action_set_enabled (widget, "question.pass", answer && may_pass (answer->question));
  gtk_widget_action_set_enabled (widget, "question.confirm", text != NULL);
  gtk_widget_set_visible (self->back, can_go_back);
  update_board_controls (self);
  if (answer)
    gtk_button_set_label (GTK_BUTTON (self->pass), fray_run_question_name_pass (answer->question));
  gtk_widget_set_visible (self->pass, answer && may_pass (answer->question));
  gtk_widget_set_visible (self->confirm, answer && answer->question->max > 1);
  gtk_widget_set_visible (self->onward,
                          !answer && playback != FRAY_PLAYBACK_ENDED && playback != FRAY_PLAYBACK_LOADING);
  offer_what_comes_after (self);
  /* The timeline also ends at a question whose answer is being run, and a second click must not restart. */
  gtk_widget_set_visible (self->again,
                          playback == FRAY_PLAYBACK_ENDED && !fray_cursor_get_question (self->cursor));
}

static void
update (FrayQuestionPanel *self)
{
  fray_stage_mark (self->stage, self->answer);
  fill_options (self);
  take_focus (self);
  update_controls (self);
}

static void
on_moved (FrayQuestionPanel *self)
{
  const FrayRunQuestion *question = fray_cursor_get_question (self->cursor);

  if (question == (self->answer ? self->answer->question : NULL)) {
    update_controls (self);
    return;
  }
  g_clear_pointer (&self->answer, fray_answer_free);
  self->answer = question ? fray_answer_new (question) : NULL;
  update (self);
}

static void
on_played (FrayQuestionPanel *self)
{
  if (fray_cursor_get_playback (self->cursor) == FRAY_PLAYBACK_ENDED)
    update_controls (self);
}

static void
send (FrayQuestionPanel *self, const char *text)
{
  /* No second answer can be given while the first is being run. */
  g_clear_pointer (&self->answer, fray_answer_free);
  update (self);

  g_signal_emit (self, answered_signal, 0, text);
}

static void
confirm (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayQuestionPanel *self = FRAY_QUESTION_PANEL (widget);
  g_autofree char *text = self->answer ? fray_answer_text (self->answer) : NULL;

  if (text)
    send (self, text);
}

static void
pick_option (FrayQuestionPanel *self, const FrayRunOption *option)
{
  if (option->refusal)
    fray_cursor_ask_why (self->cursor, NULL, self->answer->aiming ? option->id : option->subject);
  else if (!fray_answer_pick (self->answer, option))
    fray_dialogs_toast (GTK_WIDGET (self), _ ("No more can be picked"));
  else if (self->answer->question->max <= 1 && self->answer->picked->len > 0)
    confirm (GTK_WIDGET (self), NULL, NULL);
  else
    update (self);
}

static void
go_onward (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_cursor_step (FRAY_QUESTION_PANEL (widget)->cursor, FRAY_STEP_QUESTION, TRUE);
}

static void
pick (GtkWidget *widget, const char *name, GVariant *index)
{
  FrayQuestionPanel *self = FRAY_QUESTION_PANEL (widget);

  if (g_variant_get_uint32 (index) < self->listed->len)
    pick_option (self, self->listed->pdata[g_variant_get_uint32 (index)]);
  else if (!self->answer && fray_cursor_is_playing (self->cursor))
    go_onward (widget, NULL, NULL);
}

static void
on_picked (FrayQuestionPanel *self, const char *id)
{
  for (guint i = 0; i < self->listed->len; i++)
    if (g_str_equal (fray_answer_id_of (self->answer, self->listed->pdata[i]), id)) {
      pick_option (self, self->listed->pdata[i]);
      return;
    }
  if (self->answer && self->answer->aiming && g_str_equal (self->answer->aiming->subject, id))
    gtk_widget_activate_action (GTK_WIDGET (self), "question.back", NULL);
}

/* A click on a target picks the skill too. With no @option, the stage passes. */
static void
on_chosen (FrayQuestionPanel *self, const FrayRunOption *option)
{
  if (!self->answer)
    return;
  if (!option) {
    gtk_widget_activate_action (GTK_WIDGET (self), "question.pass", NULL);
    return;
  }
  if (option->target && !self->answer->aiming && fray_answer_place_of (self->answer, option) == 0 &&
      self->answer->picked->len < self->answer->question->max)
    self->answer->aiming = option;
  pick_option (self, option);
}

static void
go_back (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayQuestionPanel *self = FRAY_QUESTION_PANEL (widget);

  if (self->answer && fray_answer_back (self->answer))
    update (self);
  else if (can_take_back_answer (self))
    g_signal_emit (self, taken_back_signal, 0);
}

static void
on_taken_back (FrayQuestionPanel *self)
{
  go_back (GTK_WIDGET (self), NULL, NULL);
}

static void
toggle_threats (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkToggleButton *threats = FRAY_QUESTION_PANEL (widget)->threats;

  gtk_toggle_button_set_active (threats, !gtk_toggle_button_get_active (threats));
}

static void
on_threats_toggled (FrayQuestionPanel *self)
{
  fray_stage_show_threats (self->stage, gtk_toggle_button_get_active (self->threats));
}

static void
pass (GtkWidget *widget, const char *name, GVariant *parameter)
{
  send (FRAY_QUESTION_PANEL (widget), "pass");
}

GtkWidget *
fray_question_panel_new (FrayStage *stage)
{
  FrayQuestionPanel *self = g_object_new (FRAY_TYPE_QUESTION_PANEL, NULL);

  self->stage = g_object_ref (stage);
  self->cursor = g_object_ref (fray_canvas_get_cursor (FRAY_CANVAS (stage)));
  g_signal_connect_swapped (stage, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (stage, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect_swapped (stage, "taken-back", G_CALLBACK (on_taken_back), self);
  g_signal_connect_swapped (stage, "foreseen", G_CALLBACK (on_foreseen), self);
  g_signal_connect_swapped (self->threats, "toggled", G_CALLBACK (on_threats_toggled), self);
  g_signal_connect_swapped (self->cursor, "moved", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (self->cursor, "played", G_CALLBACK (on_played), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
fray_question_panel_dispose (GObject *object)
{
  FrayQuestionPanel *self = FRAY_QUESTION_PANEL (object);

  if (self->stage) {
    g_signal_handlers_disconnect_by_data (self->stage, self);
    g_signal_handlers_disconnect_by_data (self->cursor, self);
  }
  g_clear_object (&self->stage);
  g_clear_object (&self->cursor);
  g_clear_pointer (&self->answer, fray_answer_free);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  G_OBJECT_CLASS (fray_question_panel_parent_class)->dispose (object);
}

static void
fray_question_panel_class_init (FrayQuestionPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_question_panel_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-question-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, prompt);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, options);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, back);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, pass);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, confirm);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, onward);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, again);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, FrayQuestionPanel, threats);
  gtk_widget_class_install_action (widget_class, "question.threats", NULL, toggle_threats);
  gtk_widget_class_install_action (widget_class, "question.pick", "u", pick);
  gtk_widget_class_install_action (widget_class, "question.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "question.pass", NULL, pass);
  gtk_widget_class_install_action (widget_class, "question.confirm", NULL, confirm);
  gtk_widget_class_install_action (widget_class, "question.onward", NULL, go_onward);
  answered_signal = g_signal_new ("answered", FRAY_TYPE_QUESTION_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  taken_back_signal = g_signal_new ("taken-back", FRAY_TYPE_QUESTION_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

/* The box's own cursor knows nothing of a focus that a click or a new question has moved. Without it, the
 * arrows go on from the focus, and Home and End to the battle's start and end. */
static gboolean
on_move_cursor (GtkFlowBox *options)
{
  g_signal_stop_emission_by_name (options, "move-cursor");
  return FALSE;
}

/* Until the box has laid out an option, it would look for the line above or below for ever (the same in
 * GTK 4.8.3 and 4.18.6). */
static gboolean
on_option_key (GtkFlowBox *options, guint key)
{
  GtkFlowBoxChild *first = gtk_flow_box_get_child_at_index (options, 0);

  return (key == GDK_KEY_Up || key == GDK_KEY_Down || key == GDK_KEY_KP_Up || key == GDK_KEY_KP_Down) &&
         (!first || gtk_widget_get_width (GTK_WIDGET (first)) == 0);
}

static void
fray_question_panel_init (FrayQuestionPanel *self)
{
  GtkEventController *arrows = gtk_event_controller_key_new ();

  self->listed = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_event_controller_set_propagation_phase (arrows, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (arrows, "key-pressed", G_CALLBACK (on_option_key), self->options);
  gtk_widget_add_controller (GTK_WIDGET (self->options), arrows);
  g_signal_connect_after (self, "map", G_CALLBACK (take_focus), NULL);
  g_signal_connect (self->options, "move-cursor", G_CALLBACK (on_move_cursor), NULL);
  for (guint i = 0; i < N_KEYS; i++) {
    g_autofree char *keys = g_strdup_printf ("%u|KP_%u", i + 1, i + 1);
    fray_keys_add (GTK_WIDGET (self), keys, "question.pick", g_variant_new_uint32 (i));
  }
  fray_keys_add (GTK_WIDGET (self), "0|KP_0", "question.pass", NULL);
  fray_keys_add (GTK_WIDGET (self), "Escape|BackSpace", "question.back", NULL);
  fray_keys_add (GTK_WIDGET (self), "c", "question.confirm", NULL);
  fray_keys_add (GTK_WIDGET (self), "x", "question.threats", NULL);
}
