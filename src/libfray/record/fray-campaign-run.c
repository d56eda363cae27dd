/* Goes from one recorded stage to the next. */
#include "record/fray-campaign-run.h"

#include "compile/fray-campaign.h"

#include <glib/gi18n.h>

/* From 1; 0 for a replay that is of no campaign. */
static guint
stage_number (FrayValue *replay)
{
  return (guint) CLAMP (fray_value_get_number (fray_value_get (replay, "campaign"), "stage", 0), 0, G_MAXINT);
}

void
fray_run_request_follow (FrayRunRequest *request, FrayValue *replay)
{
  const char *campaign = fray_value_get_string (fray_value_get (replay, "campaign"), "id");

  request->encounter = campaign ? campaign : fray_value_get_string (replay, "encounter");
  request->stage = campaign ? MAX (stage_number (replay), 1) - 1 : 0;
  request->carried = fray_value_get (fray_value_get (replay, "inputs"), "carried");
}

void
fray_run_request_lead_on (FrayRunRequest *request, const FrayRun *run)
{
  fray_run_request_follow (request, run->replay);
  request->stage++;
  request->carried = run->carry;
  request->seed =
    fray_next_stage_seed (g_ascii_strtoull (fray_value_get_string (run->replay, "seed"), NULL, 10));
}

gboolean
fray_campaign_check_stages (FrayRules *rules, const char *id, GError **error)
{
  if (!fray_rules_find_campaign (rules, id))
    return TRUE;
  g_autoptr (FrayStages) stages = fray_stages_new (rules, id, FRAY_PROGRAM_OBSERVED, error);
  return stages != NULL;
}

static const char *const *
skip (const char *const *inputs, guint used)
{
  return inputs ? inputs + used : NULL;
}

GPtrArray *
fray_campaign_run (FrayRules *rules, const FrayRunRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_run_unref);
  FrayRunRequest next = *request;

  if (!fray_campaign_check_stages (rules, request->encounter, error))
    return NULL;
  for (;;) {
    FrayRun *run = fray_run_new (rules, &next, cancellable, error);
    if (!run)
      return NULL;
    g_ptr_array_add (runs, run);
    if (!run->carry)
      return g_steal_pointer (&runs);

    FrayValue *used = fray_value_get (run->replay, "inputs");
    fray_run_request_lead_on (&next, run);
    next.choices = skip (next.choices, run->choices_used);
    next.chances = skip (next.chances, fray_value_length (fray_value_get (used, "chances")));
    next.rolls = skip (next.rolls, fray_value_length (fray_value_get (used, "rolls")));
    next.edits = NULL;
  }
}

static const char *
name_encounter (FrayValue *replay)
{
  const char *name = fray_value_text (fray_value_get (replay, "name"), NULL);

  if (!name)
    name = fray_value_get_string (replay, "encounter");
  return name ? name : "";
}

char *
fray_stage_describe (FrayValue *replay)
{
  FrayValue *campaign = fray_value_get (replay, "campaign");

  if (!campaign)
    return NULL;
  /* Translators: a campaign's name, the number of a stage, how many it has, and that stage's name. */
  return g_strdup_printf (_ ("%s, fight %u of %.0f: %s"), fray_value_name (campaign), stage_number (replay),
                          fray_value_get_number (campaign, "stages", 0), name_encounter (replay));
}

char *
fray_campaign_describe_end (const FrayRun *run)
{
  FrayValue *campaign = fray_value_get (run->replay, "campaign");

  if (!campaign || run->status != FRAY_RUN_FINISHED || run->carry)
    return NULL;
  if (run->clears)
    return g_strdup_printf (_ ("%s is cleared."), fray_value_name (campaign));
  return g_strdup_printf (_ ("%s ends at fight %u of %.0f."), fray_value_name (campaign),
                          stage_number (run->replay), fray_value_get_number (campaign, "stages", 0));
}
