/**
 * FrayOption:
 *
 * One answer to a [class@Fray.Question]. It never changes.
 */
#include "session/fray-session-parts-private.h"

struct _FrayOption {
  GObject parent_instance;
  char *id, *label, *description;
};

enum { PROP_ID = 1, PROP_LABEL, PROP_DESCRIPTION, N_PROPS };
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FrayOption, fray_option, G_TYPE_OBJECT)

FrayOption *
fray_option_new (const char *id, const char *label, const char *description)
{
  FrayOption *option = g_object_new (FRAY_TYPE_OPTION, NULL);

  option->id = g_strdup (id);
  option->label = g_strdup (label);
  option->description = g_strdup (description);
  return option;
}

/**
 * fray_option_get_id:
 * @option: an option
 *
 * Gets the text to pass to [method@Fray.Session.choose].
 *
 * Returns: the id
 */
const char *
fray_option_get_id (FrayOption *option)
{
  g_return_val_if_fail (FRAY_IS_OPTION (option), NULL);

  return option->id;
}

/**
 * fray_option_get_label:
 * @option: an option
 *
 * Gets the option's name, in the user's language.
 *
 * Returns: the label
 */
const char *
fray_option_get_label (FrayOption *option)
{
  g_return_val_if_fail (FRAY_IS_OPTION (option), NULL);

  return option->label;
}

static void
fray_option_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayOption *option = FRAY_OPTION (object);

  switch (id) {
  case PROP_ID:
    g_value_set_string (value, option->id);
    break;
  case PROP_LABEL:
    g_value_set_string (value, option->label);
    break;
  case PROP_DESCRIPTION:
    g_value_set_string (value, option->description);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
}

static void
fray_option_finalize (GObject *object)
{
  FrayOption *option = FRAY_OPTION (object);

  g_free (option->id);
  g_free (option->label);
  g_free (option->description);
  G_OBJECT_CLASS (fray_option_parent_class)->finalize (object);
}

static void
fray_option_class_init (FrayOptionClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = fray_option_get_property;
  object_class->finalize = fray_option_finalize;

  /**
   * FrayOption:id:
   *
   * The answer as [method@Fray.Session.choose] takes it, with its target: `fire@enemy.2`.
   */
  properties[PROP_ID] = g_param_spec_string ("id", NULL, NULL, NULL, flags);

  /**
   * FrayOption:label:
   *
   * The name of what is chosen, without its target, in the user's language.
   */
  properties[PROP_LABEL] = g_param_spec_string ("label", NULL, NULL, NULL, flags);

  /**
   * FrayOption:description:
   *
   * What the chosen skill, item or card does, or `NULL`.
   */
  properties[PROP_DESCRIPTION] = g_param_spec_string ("description", NULL, NULL, NULL, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_option_init (FrayOption *option)
{
}
