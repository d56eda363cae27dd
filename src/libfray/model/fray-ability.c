/* The objects of skills, items, cards and effects. Their properties come from the schema. */
#include "model/fray-model-private.h"

#include "schema/fray-place.h"

#include <math.h>

/**
 * FrayAbility:
 *
 * A row that has parameters and rules, and may extend another of its table.
 *
 * What it leaves out, it reads from its [property@Fray.Ability:parent], and it notifies when that changes.
 * Its `params` are a list of [class@Fray.Parameter], with the inherited ones among them.
 */
G_DEFINE_ABSTRACT_TYPE (FrayAbility, fray_ability, FRAY_TYPE_ROW)

/* Clear of the ids that the schema's keys get, which count from 1. */
enum { PROP_PARENT = 1000 };

/**
 * fray_ability_get_param:
 * @ability: a skill, an item, a card or an effect
 * @name: the name of a parameter that it has or inherits
 *
 * Gets a parameter, from the nearest of @ability and its ancestors that gives it.
 *
 * Returns: the value, as [property@Fray.Parameter:value] has it
 */
double
fray_ability_get_param (FrayAbility *ability, const char *name)
{
  g_return_val_if_fail (FRAY_IS_ABILITY (ability), NAN);
  g_return_val_if_fail (name != NULL, NAN);

  FrayValue *param = fray_row_lookup_entry (FRAY_ROW (ability), "params", name);
  g_return_val_if_fail (param != NULL, NAN);
  return fray_literal_to_number (param);
}

/**
 * fray_ability_set_param:
 * @ability: a skill, an item, a card or an effect that is in a pack
 * @name: the name of a parameter, which may be new: letters, digits and `_`
 * @value: a finite number
 *
 * Gives @ability its own value for a parameter, as one step of undo. Its ancestors keep theirs.
 */
void
fray_ability_set_param (FrayAbility *ability, const char *name, double value)
{
  g_return_if_fail (FRAY_IS_ABILITY (ability));
  g_return_if_fail (name != NULL && g_utf8_validate (name, -1, NULL) && fray_id_is_valid (name));
  g_return_if_fail (isfinite (value));

  fray_row_set_entry_number (FRAY_ROW (ability), "params", name, value);
}

static void
fray_ability_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_PARENT)
    g_value_take_object (value, fray_row_dup_parent (FRAY_ROW (object)));
  else
    fray_row_get_field_property (object, id, value, spec);
}

static void
fray_ability_class_init (FrayAbilityClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  fray_row_class_install_fields (class, (const char *[]){ "skills", "items", "cards", "effects", NULL });
  object_class->get_property = fray_ability_get_property;

  /**
   * FrayAbility:parent:
   *
   * The row that `extends` names. It is %NULL when there is none, or when the row ends up extending itself.
   */
  g_object_class_install_property (
    object_class, PROP_PARENT,
    g_param_spec_object ("parent", NULL, NULL, FRAY_TYPE_ABILITY, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
fray_ability_init (FrayAbility *ability)
{
}

/**
 * FraySkill:
 *
 * Something that a fighter does, or has: a row of a pack's `skills`.
 */
struct _FraySkill {
  FrayAbility parent_instance;
};

G_DEFINE_FINAL_TYPE (FraySkill, fray_skill, FRAY_TYPE_ABILITY)

static void
fray_skill_class_init (FraySkillClass *class)
{
  fray_row_class_install_fields (class, (const char *[]){ "skills", NULL });
}

static void
fray_skill_init (FraySkill *skill)
{
}

/**
 * FrayItem:
 *
 * Something that a side uses up, or a fighter wears: a row of a pack's `items`.
 */
struct _FrayItem {
  FrayAbility parent_instance;
};

G_DEFINE_FINAL_TYPE (FrayItem, fray_item, FRAY_TYPE_ABILITY)

static void
fray_item_class_init (FrayItemClass *class)
{
  fray_row_class_install_fields (class, (const char *[]){ "items", NULL });
}

static void
fray_item_init (FrayItem *item)
{
}

/**
 * FrayCard:
 *
 * A kind of card: a row of a pack's `cards`.
 */
struct _FrayCard {
  FrayAbility parent_instance;
};

G_DEFINE_FINAL_TYPE (FrayCard, fray_card, FRAY_TYPE_ABILITY)

static void
fray_card_class_init (FrayCardClass *class)
{
  fray_row_class_install_fields (class, (const char *[]){ "cards", NULL });
}

static void
fray_card_init (FrayCard *card)
{
}

/**
 * FrayEffect:
 *
 * A state that a fighter is in for a while: a row of a pack's `effects`.
 */
struct _FrayEffect {
  FrayAbility parent_instance;
};

G_DEFINE_FINAL_TYPE (FrayEffect, fray_effect, FRAY_TYPE_ABILITY)

static void
fray_effect_class_init (FrayEffectClass *class)
{
  fray_row_class_install_fields (class, (const char *[]){ "effects", NULL });
}

static void
fray_effect_init (FrayEffect *effect)
{
}
