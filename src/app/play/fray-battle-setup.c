#include "app/play/fray-battle-setup.h"

#include "app/widgets/fray-row-drop-down.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"
#include "replay/fray-state.h"

#include <glib/gi18n.h>

enum { SEED, CHOICES, COMPUTER_CHOICES, CHANCES, ROLLS, N_FIELDS };

typedef struct {
  char *encounter;
  char *fields[N_FIELDS];
  GStrv people;
} Settings;

struct _FrayBattleSetup {
  GtkBox parent_instance;
  FrayRowDropDown *encounters;
  GtkBox *sides;
  GtkPopover *script;
  GtkCheckButton *pauses;
  GtkEditable *fields[N_FIELDS];
  char *applied[N_FIELDS]; /* What each field held when it was last entered. */
  FrayRowList *rows;       /* The encounters that are listed, before the campaigns. */
  char *known_id;          /* That of the chosen one, when the page last learnt it. */
  GStrv people;            /* NULL for those that the encounter says. */
  Settings started;        /* Those of the battle on show. */
  gboolean updating;       /* The controls are being set, not used. */
};

G_DEFINE_FINAL_TYPE (FrayBattleSetup, fray_battle_setup, GTK_TYPE_BOX)

static guint changed_signal;

static const char *
get_encounter (FrayBattleSetup *self)
{
  return fray_row_drop_down_get_id (self->encounters);
}

static void
note_encounter (FrayBattleSetup *self)
{
  g_free (self->known_id);
  self->known_id = g_strdup (get_encounter (self));
}

/* The sides may be others now. */
static void
forget_people (FrayBattleSetup *self)
{
  g_clear_pointer (&self->people, g_strfreev);
}

void
fray_battle_setup_choose (FrayBattleSetup *self, const char *encounter)
{
  fray_row_drop_down_choose (self->encounters, encounter);
  note_encounter (self);
  forget_people (self);
}

gboolean
fray_battle_setup_list_encounters (FrayBattleSetup *self, FrayPack *pack)
{
  FrayRowList *rows = pack ? fray_pack_get_table (pack, "encounters") : NULL;

  if (rows != self->rows) {
    if (self->rows)
      g_signal_handlers_disconnect_by_data (self->rows, self);
    g_set_object (&self->rows, rows);
    if (rows)
      g_signal_connect_object (rows, "changed", G_CALLBACK (forget_people), self, G_CONNECT_SWAPPED);
    fray_row_drop_down_set_battles (self->encounters, pack);
    forget_people (self);
  }

  gboolean is_kept = self->known_id && g_strcmp0 (self->known_id, get_encounter (self)) == 0;
  note_encounter (self);
  return is_kept;
}

static void
on_encounter_chosen (FrayBattleSetup *self)
{
  note_encounter (self);
  forget_people (self);
  fray_battle_setup_clear_script (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_side_toggled (FrayBattleSetup *self)
{
  g_autoptr (GStrvBuilder) people = g_strv_builder_new ();

  if (self->updating)
    return;
  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->sides)); check;
       check = gtk_widget_get_next_sibling (check))
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_strv_builder_add (people, gtk_widget_get_name (check));
  g_strfreev (self->people);
  self->people = g_strv_builder_end (people);
  g_signal_emit (self, changed_signal, 0);
}

void
fray_battle_setup_list_sides (FrayBattleSetup *self, const FrayReplay *replay)
{
  const GPtrArray *sides = fray_replay_entities (replay, FRAY_ENTITY_SIDE);
  FrayValue *people = fray_value_get (fray_value_get (replay->root, "inputs"), "people");
  GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->sides));

  self->updating = TRUE;
  for (guint i = 0; i < sides->len; i++, check = gtk_widget_get_next_sibling (check)) {
    const FrayEntity *side = sides->pdata[i];
    if (!check) {
      check = gtk_check_button_new ();
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_side_toggled), self);
      gtk_box_append (self->sides, check);
    }
    gtk_widget_set_name (check, side->id);
    gtk_check_button_set_label (GTK_CHECK_BUTTON (check), fray_value_name (side->value));
    gtk_check_button_set_active (GTK_CHECK_BUTTON (check), fray_value_has_string (people, side->id));
  }
  while (check) {
    GtkWidget *next = gtk_widget_get_next_sibling (check);
    gtk_box_remove (self->sides, check);
    check = next;
  }
  self->updating = FALSE;
}

/* Returns whether any field differs from when it was last entered. */
static gboolean
take_fields (FrayBattleSetup *self)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < N_FIELDS; i++) {
    char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->fields[i])));
    changed |= g_strcmp0 (text, self->applied[i]) != 0;
    g_free (self->applied[i]);
    self->applied[i] = text;
  }
  return changed;
}

void
fray_battle_setup_clear_script (FrayBattleSetup *self)
{
  for (guint i = CHOICES; i < N_FIELDS; i++)
    gtk_editable_set_text (self->fields[i], "");
  take_fields (self);
}

void
fray_battle_setup_watch (FrayBattleSetup *self, const char *encounter, const char *seed)
{
  fray_battle_setup_choose (self, encounter);
  gtk_editable_set_text (self->fields[SEED], seed);
  fray_battle_setup_clear_script (self);
  self->people = g_new0 (char *, 1);
}

static void
clear_settings (Settings *settings)
{
  g_clear_pointer (&settings->encounter, g_free);
  for (guint i = 0; i < N_FIELDS; i++)
    g_clear_pointer (&settings->fields[i], g_free);
  g_clear_pointer (&settings->people, g_strfreev);
}

void
fray_battle_setup_remember (FrayBattleSetup *self)
{
  clear_settings (&self->started);
  self->started.encounter = g_strdup (get_encounter (self));
  for (guint i = 0; i < N_FIELDS; i++)
    self->started.fields[i] = g_strdup (self->applied[i]);
  self->started.people = g_strdupv (self->people);
}

gboolean
fray_battle_setup_revert (FrayBattleSetup *self)
{
  if (!fray_row_drop_down_has (self->encounters, self->started.encounter))
    return FALSE;
  fray_battle_setup_choose (self, self->started.encounter);
  for (guint i = 0; i < N_FIELDS; i++)
    gtk_editable_set_text (self->fields[i], self->started.fields[i]);
  take_fields (self);
  self->people = g_strdupv (self->started.people);
  return TRUE;
}

static void
on_entered (FrayBattleSetup *self)
{
  if (self->rows && fray_row_list_get_values (self->rows) && take_fields (self))
    g_signal_emit (self, changed_signal, 0);
}

static gboolean
finish_leaving (gpointer self)
{
  on_entered (self);
  return G_SOURCE_REMOVE;
}

/* Not at once, since a new battle may do away with the button that is being given the focus. */
static void
on_left (FrayBattleSetup *self)
{
  if (fray_widget_is_open (self))
    g_idle_add_full (G_PRIORITY_HIGH, finish_leaving, g_object_ref (self), g_object_unref);
}

static void
on_activated (FrayBattleSetup *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  gtk_popover_popdown (self->script);
  on_entered (self);
  /* Digits are to pick options from now on. */
  gtk_root_set_focus (root, NULL);
}

static void
on_reseed (FrayBattleSetup *self)
{
  g_autofree char *seed = g_strdup_printf ("%d", g_random_int_range (1, 1000000));

  gtk_editable_set_text (self->fields[SEED], seed);
  on_entered (self);
}

static GStrv
split_list (const char *text)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  g_autofree char *plain =
    g_utf8_normalize (text, -1, G_NORMALIZE_NFKC); /* Of full-width commas and digits. */
  /* Spaces set entries apart too, but not within one such as "deck: ace + king". */
  g_auto (GStrv) parts = g_regex_split_simple (",|(?<![:+ ]) +(?![: ]|\\+ )", plain, 0, 0);

  for (guint i = 0; parts[i]; i++)
    if (*g_strstrip (parts[i]))
      g_strv_builder_add (list, parts[i]);
  return g_strv_builder_end (list);
}

FrayMatch *
fray_battle_setup_read (FrayBattleSetup *self, FrayValue *pack, GError **error)
{
  g_autofree char *digits = g_utf8_normalize (self->applied[SEED], -1, G_NORMALIZE_NFKC);
  guint64 seed = 0;

  if (!get_encounter (self))
    return NULL;
  if (!g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT64, &seed, NULL)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("The seed must be a whole number below 2^64, and “%s” is not."), self->applied[SEED]);
    return NULL;
  }
  FrayMatch *match = g_new0 (FrayMatch, 1);
  *match = (FrayMatch){
    .pack = fray_value_ref (pack),
    .encounter = g_strdup (get_encounter (self)),
    .seed = seed,
    .people = g_strdupv (self->people),
    .choices = split_list (self->applied[CHOICES]),
    .computer_choices = split_list (self->applied[COMPUTER_CHOICES]),
    .chances = split_list (self->applied[CHANCES]),
    .rolls = split_list (self->applied[ROLLS]),
  };
  return match;
}

gboolean
fray_battle_setup_get_pauses (FrayBattleSetup *self)
{
  return gtk_check_button_get_active (self->pauses);
}

static void
fray_battle_setup_dispose (GObject *object)
{
  FrayBattleSetup *self = FRAY_BATTLE_SETUP (object);

  self->updating = TRUE;
  clear_settings (&self->started);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->known_id, g_free);
  g_clear_pointer (&self->people, g_strfreev);
  for (guint i = 0; i < N_FIELDS; i++)
    g_clear_pointer (&self->applied[i], g_free);
  G_OBJECT_CLASS (fray_battle_setup_parent_class)->dispose (object);
}

static void
fray_battle_setup_class_init (FrayBattleSetupClass *klass)
{
  static const char *const fields[N_FIELDS] = { "seed", "choices", "computer_choices", "chances", "rolls" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_battle_setup_dispose;
  g_type_ensure (FRAY_TYPE_ROW_DROP_DOWN);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-battle-setup.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayBattleSetup, encounters);
  gtk_widget_class_bind_template_child (widget_class, FrayBattleSetup, sides);
  gtk_widget_class_bind_template_child (widget_class, FrayBattleSetup, script);
  gtk_widget_class_bind_template_child (widget_class, FrayBattleSetup, pauses);
  for (guint i = 0; i < N_FIELDS; i++)
    gtk_widget_class_bind_template_child_full (
      widget_class, fields[i], FALSE, G_STRUCT_OFFSET (FrayBattleSetup, fields) + i * sizeof (gpointer));
  gtk_widget_class_bind_template_callback (widget_class, on_encounter_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_left);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_reseed);
  changed_signal =
    g_signal_new ("changed", FRAY_TYPE_BATTLE_SETUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_battle_setup_init (FrayBattleSetup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fray_row_drop_down_set_name (self->encounters, _ ("Encounter"));
  take_fields (self);
}
