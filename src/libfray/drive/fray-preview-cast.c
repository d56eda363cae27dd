/* Finds who takes part in a preview, from the pack's fighters and encounters. */
#include "drive/fray-preview.h"

#include "schema/fray-place.h"

static const char *
template_of (FrayValue *entrant)
{
  return fray_value_string (entrant) ? fray_value_string (entrant)
                                     : fray_value_get_string (entrant, "fighter");
}

/* @holder is a fighter, an entrant or a side. */
static gboolean
holds (FrayValue *holder, const FrayPreviewRequest *request)
{
  if (g_str_equal (request->table, "skills"))
    return fray_value_has_string (fray_value_get (holder, "skills"), request->row) ||
           fray_value_get (fray_value_get (holder, "learns"), request->row);
  if (g_str_equal (request->table, "items"))
    return fray_value_has_string (fray_value_get (holder, "equipment"), request->row) ||
           fray_value_get (fray_value_get (holder, "items"), request->row);
  return FALSE;
}

static const char *
find_holder (FrayValue *pack, const FrayPreviewRequest *request)
{
  FRAY_VALUE_EACH (fighter, fray_value_get (pack, "fighters"))
    if (holds (fighter, request))
      return fray_value_get_string (fighter, "id");
  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters"))
    FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
      FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
        if (holds (side, request) || holds (entrant, request))
          return template_of (entrant);
  return NULL;
}

/* The side of @encounter that the fighter @id is on, or NULL. */
static FrayValue *
find_side (FrayValue *encounter, const char *id)
{
  FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
      if (g_strcmp0 (template_of (entrant), id) == 0)
        return side;
  return NULL;
}

/* The first encounter that @user is in, or else the first of all. */
static FrayValue *
find_encounter (FrayValue *pack, const char *user)
{
  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters"))
    if (find_side (encounter, user))
      return encounter;
  return fray_value_at (fray_value_get (pack, "encounters"), 0);
}

/* The first fighter of @encounter, other than @user, that is on its side, or that is not. */
static const char *
find_other (FrayValue *encounter, const char *user, gboolean is_ally)
{
  FrayValue *own = find_side (encounter, user);

  if (!own)
    own = fray_value_at (fray_value_get (encounter, "sides"), 0);
  FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
      if ((side == own) == is_ally && g_strcmp0 (template_of (entrant), user) != 0)
        return template_of (entrant);
  return NULL;
}

void
fray_preview_cast (FrayValue *pack, FrayPreviewRequest *request)
{
  FrayValue *fighters = fray_value_get (pack, "fighters");

  if (!fray_value_find (fighters, request->user))
    request->user = find_holder (pack, request);
  if (!request->user)
    request->user = fray_value_get_string (fray_value_at (fighters, 0), "id");

  FrayValue *encounter = fray_value_find (fray_value_get (pack, "encounters"), request->encounter);
  if (!encounter)
    encounter = find_encounter (pack, request->user);
  request->encounter = fray_value_get_string (encounter, "id");

  if (!fray_value_find (fighters, request->enemy))
    request->enemy = find_other (encounter, request->user, FALSE);
  FRAY_VALUE_EACH (fighter, fighters)
    if (!request->enemy && g_strcmp0 (fray_value_get_string (fighter, "id"), request->user) != 0)
      request->enemy = fray_value_get_string (fighter, "id");
  if (!request->enemy)
    request->enemy = request->user;

  if (!fray_value_find (fighters, request->ally))
    request->ally = find_other (encounter, request->user, TRUE);
  if (!request->ally)
    request->ally = request->user;
}
