/* A changed version of a pack, as a list of strings "PATH=VALUE". Since `--set` takes the same, whatever a
 * study has tried can be run again by hand. */
#pragma once

#include "check/fray-rules.h"
#include "model/fray-list-edit.h"

/* Takes @value. */
void fray_changes_add (FrayValue *changes, FrayValue *value, const char *path_format, ...)
  G_GNUC_PRINTF (3, 4);
/* Sets @key of the side @side of @encounter to @value, which it takes. The side may be inherited. */
void fray_changes_set_side (FrayValue *changes, FrayRules *rules, const char *encounter, const char *side,
                            const char *key, FrayValue *value);
/* The same for the side's whole list of entrants. Where it can, it sets only those that differ. */
void fray_changes_set_entrants (FrayValue *changes, FrayRules *rules, const char *encounter, const char *side,
                                FrayValue *entrants);
/* @pack after @changes, checked. It has no tests, since those may name what has been taken away. */
FrayRules *fray_changes_apply (FrayValue *pack, FrayValue *changes, GError **error);

/* A new list of the encounters that @id stands for, each with all that it inherits: itself, or the stages of
 * that campaign. None is there twice, and only the first has the campaign's side, as only there does it
 * count. */
FrayValue *fray_list_whole_encounters (FrayRules *rules, const char *id);
/* The side that lives through the campaign @id, or NULL if that is no campaign. */
const char *fray_find_campaign_side (FrayRules *rules, const char *id);
