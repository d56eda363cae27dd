/* The balance lab's plain simulation, for programs. */
#include "api/fray-pack-simulate.h"

#include "balance/fray-simulate.h"
#include "base/fray-error.h"
#include "base/fray-json-node.h"
#include "session/fray-arguments.h"
#include "session/fray-pack-rules.h"

#include <glib/gi18n.h>

/**
 * fray_pack_simulate:
 * @pack: a pack
 * @encounter: the id of one of its encounters
 * @battles: how many to play, from 1 to 10^12
 * @seed: seeds the dice of all the battles
 * @cancellable: (nullable): lets another thread stop it
 * @error: where to put an error
 *
 * Plays an encounter many times, on every core, with the computer on each side. It returns when all are
 * played.
 *
 * Returns: (transfer full): what `fray-cli simulate --json` prints, or `NULL` on failure
 */
JsonNode *
fray_pack_simulate (FrayPack *pack, const char *encounter, guint64 battles, guint64 seed,
                    GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable), NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (FRAY_IS_PACK (pack), "pack", error) ||
      !fray_check_text_argument (encounter, "encounter", error))
    return NULL;

  if (battles < 1 || battles > FRAY_MOST_BATTLES) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("the number of battles must be from 1 to %.0f"),
                 (double) FRAY_MOST_BATTLES);
    return NULL;
  }
  g_autoptr (FrayRules) rules = fray_pack_check (pack);
  FraySimulation simulation = { .encounter = encounter, .battles = battles, .seed = seed };
  g_autoptr (FrayValue) result = fray_simulate (rules, &simulation, cancellable, error);
  return fray_value_to_json_node (result);
}
