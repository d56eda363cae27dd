/* An actor's starting gear. A project lists an id for each slot, and may list what the actor cannot wear.
 * RPG Maker takes that off as it makes the actor, so it is left out here, and reported as a slip. */
#include "formats/rpgmaker/fray-rpg-rows-private.h"

#define WEAPON_SLOT_TYPE 1
#define DUAL_WIELD 1

typedef struct {
  FrayRpgTable table;
  double id;
  FrayValue *row; /* NULL while the slot is empty. */
} Piece;

typedef struct {
  FrayValue *actor;
  FrayValue *class_;
  GArray *pieces; /* Piece, by slot. */
} Outfit;

static gboolean
row_has_trait (FrayValue *row, int code, int data_id)
{
  FRAY_VALUE_EACH (trait, fray_value_get (row, "traits"))
    if (fray_rpg_code (trait, "code") == code && fray_rpg_code (trait, "dataId") == data_id)
      return TRUE;
  return FALSE;
}

static gboolean
has_trait (const Outfit *outfit, int code, int data_id)
{
  for (guint i = 0; i < outfit->pieces->len; i++)
    if (row_has_trait (g_array_index (outfit->pieces, Piece, i).row, code, data_id))
      return TRUE;
  return row_has_trait (outfit->actor, code, data_id) || row_has_trait (outfit->class_, code, data_id);
}

static int
type_of_slot (const Outfit *outfit, guint slot)
{
  if (slot == 1 && has_trait (outfit, FRAY_RPG_TRAIT_SLOT_TYPE, DUAL_WIELD))
    return WEAPON_SLOT_TYPE;
  return (int) slot + 1;
}

static gboolean
can_wear (const Outfit *outfit, const Piece *piece, guint slot)
{
  int slot_type = fray_rpg_code (piece->row, "etypeId");

  if (slot_type != type_of_slot (outfit, slot) || has_trait (outfit, FRAY_RPG_TRAIT_SEAL_SLOT, slot_type))
    return FALSE;
  if (piece->table == FRAY_RPG_WEAPONS)
    return has_trait (outfit, FRAY_RPG_TRAIT_WEAPON_TYPE, fray_rpg_code (piece->row, "wtypeId"));
  return has_trait (outfit, FRAY_RPG_TRAIT_ARMOR_TYPE, fray_rpg_code (piece->row, "atypeId"));
}

/* Gives whether anything came off. */
static gboolean
take_off_unwearable (FrayRpgDraft *draft, const Outfit *outfit, gboolean is_test_party)
{
  gboolean has_changed = FALSE;

  for (guint slot = 0; slot < outfit->pieces->len; slot++) {
    Piece *piece = &g_array_index (outfit->pieces, Piece, slot);
    if (!piece->row || can_wear (outfit, piece, slot))
      continue;
    const char *name = fray_value_get_string (piece->row, "name");
    if (!name || !*name)
      name = fray_rpg_rows_refer (draft->rows, piece->table, piece->id);
    FrayRpgWords words = is_test_party ? FRAY_RPG_SAY_TEST_GEAR : FRAY_RPG_SAY_STARTING_GEAR;
    fray_rpg_draft_slip (draft, fray_rpg_say (words, fray_rpg_quote (name), NULL));
    piece->row = NULL;
    has_changed = TRUE;
  }
  return has_changed;
}

FrayValue *
fray_rpg_list_worn_gear (FrayRpgDraft *draft, FrayValue *equips, gboolean is_test_party)
{
  guint n_types = fray_value_length (fray_value_get (draft->data->system, "equipTypes"));
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  FrayValue *class_ =
    fray_rpg_data_row (draft->data, FRAY_RPG_CLASSES, fray_rpg_code (draft->source, "classId"));
  Outfit outfit = { draft->source, class_, pieces };
  /* Which table an id belongs to is decided before anything is worn. */
  gboolean has_two_weapons = type_of_slot (&outfit, 1) == WEAPON_SLOT_TYPE;
  FrayValue *worn = fray_value_new_list ();

  for (guint slot = 0; slot + 1 < n_types && slot < fray_value_length (equips); slot++) {
    Piece piece = { FRAY_RPG_ARMORS, fray_value_number (fray_value_at (equips, slot), 0), NULL };
    if (slot == 0 || (slot == 1 && has_two_weapons))
      piece.table = FRAY_RPG_WEAPONS;
    piece.row = fray_rpg_data_row (draft->data, piece.table, piece.id);
    g_array_append_val (pieces, piece);
  }
  /* One piece may be what let another be worn. */
  while (take_off_unwearable (draft, &outfit, is_test_party))
    continue;
  for (guint slot = 0; slot < pieces->len; slot++) {
    const Piece *piece = &g_array_index (pieces, Piece, slot);
    if (piece->row)
      fray_value_append (worn,
                         fray_value_new_string (fray_rpg_rows_refer (draft->rows, piece->table, piece->id)));
  }
  return worn;
}
