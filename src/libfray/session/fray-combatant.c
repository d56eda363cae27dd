/**
 * FrayCombatant:
 *
 * A fighter in a [class@Fray.Session], as it stands now. Its properties notify when they change.
 *
 * It shows the whole truth, with what the rules keep secret from the players.
 */
#include "base/fray-json-node.h"
#include "session/fray-session-parts-private.h"

#include <math.h>

struct _FrayCombatant {
  GObject parent_instance;
  FrayValue *row; /* Has a key for each property, of the same name. */
};

enum { PROP_ID = 1, PROP_TEMPLATE, PROP_NAME, PROP_SIDE, PROP_PLACE, PROP_STATS, N_PROPS };
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FrayCombatant, fray_combatant, G_TYPE_OBJECT)

FrayCombatant *
fray_combatant_new (FrayValue *row)
{
  FrayCombatant *combatant = g_object_new (FRAY_TYPE_COMBATANT, NULL);

  combatant->row = fray_value_ref (row);
  return combatant;
}

void
fray_combatant_update (FrayCombatant *combatant, FrayValue *row)
{
  g_autoptr (FrayValue) old = combatant->row;

  combatant->row = fray_value_ref (row);
  for (guint id = 1; id < N_PROPS; id++) {
    const char *key = properties[id]->name;
    if (!fray_value_equal (fray_value_get (old, key), fray_value_get (row, key)))
      g_object_notify_by_pspec (G_OBJECT (combatant), properties[id]);
  }
}

/**
 * fray_combatant_get_id:
 * @combatant: a combatant
 *
 * Gets what options and replays call the fighter.
 *
 * Returns: the id, which lasts until the session next moves
 */
const char *
fray_combatant_get_id (FrayCombatant *combatant)
{
  g_return_val_if_fail (FRAY_IS_COMBATANT (combatant), NULL);

  return fray_value_get_string (combatant->row, "id");
}

/**
 * fray_combatant_get_stat:
 * @combatant: a combatant
 * @stat: the id of a stat, such as `hp` or `max_hp`
 *
 * Gets a number from [property@Fray.Combatant:stats].
 *
 * Returns: the value, or NaN if there is no such stat or it is not a number
 */
double
fray_combatant_get_stat (FrayCombatant *combatant, const char *stat)
{
  g_return_val_if_fail (FRAY_IS_COMBATANT (combatant), NAN);
  g_return_val_if_fail (stat != NULL, NAN);

  return fray_value_get_number (fray_value_get (combatant->row, "stats"), stat, NAN);
}

static void
fray_combatant_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayCombatant *combatant = FRAY_COMBATANT (object);

  if (id == PROP_STATS)
    g_value_take_boxed (value, fray_value_to_json_node (fray_value_get (combatant->row, "stats")));
  else
    g_value_set_string (value, fray_value_get_string (combatant->row, spec->name));
}

static void
fray_combatant_finalize (GObject *object)
{
  FrayCombatant *combatant = FRAY_COMBATANT (object);

  fray_value_unref (combatant->row);
  G_OBJECT_CLASS (fray_combatant_parent_class)->finalize (object);
}

static void
fray_combatant_class_init (FrayCombatantClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = fray_combatant_get_property;
  object_class->finalize = fray_combatant_finalize;

  /**
   * FrayCombatant:id:
   *
   * What options and replays call the fighter: `enemy.2`.
   */
  properties[PROP_ID] = g_param_spec_string ("id", NULL, NULL, NULL, flags);

  /**
   * FrayCombatant:template:
   *
   * The id of its row among the pack's fighters.
   */
  properties[PROP_TEMPLATE] = g_param_spec_string ("template", NULL, NULL, NULL, flags);

  /**
   * FrayCombatant:name:
   *
   * Its name, in the user's language.
   */
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, flags);

  /**
   * FrayCombatant:side:
   *
   * The id of its side.
   */
  properties[PROP_SIDE] = g_param_spec_string ("side", NULL, NULL, NULL, flags);

  /**
   * FrayCombatant:place:
   *
   * Where it is: `field`, `bench`, `waiting`, `fallen` or `gone`.
   */
  properties[PROP_PLACE] = g_param_spec_string ("place", NULL, NULL, NULL, flags);

  /**
   * FrayCombatant:stats:
   *
   * Its stats with all modifiers, as a JSON object. A pool such as `hp` has a `max_hp` beside it.
   */
  properties[PROP_STATS] = g_param_spec_boxed ("stats", NULL, NULL, JSON_TYPE_NODE, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_combatant_init (FrayCombatant *combatant)
{
}
