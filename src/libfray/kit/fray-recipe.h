/* A recipe is a row of a pack: a short form, and the ordinary rows and edits that it makes of the answers.
 * docs/kits.md describes the keys. */
#pragma once

#include "check/fray-rules.h"
#include "schema/fray-schema.h"

typedef enum {
  FRAY_INPUT_NUMBER,
  FRAY_INPUT_WHOLE,
  FRAY_INPUT_TEXT,
  FRAY_INPUT_OPTION, /* One of fray_recipe_input_options(). */
} FrayRecipeInputKind;

FrayRecipeInputKind fray_recipe_input_kind (const FrayValue *input);
/* What may be picked for @input, as a list of rows that have an id and perhaps a name. */
FrayValue *fray_recipe_input_options (FrayValue *pack, const FrayValue *input);
/* The answer that its form starts with, or NULL. */
FrayValue *fray_recipe_input_default (FrayValue *pack, const FrayValue *input);
/* Whether @answer will do for @input. NULL stands for its default, and a null for none. */
gboolean fray_recipe_check_answer (FrayValue *pack, const FrayValue *input, FrayValue *answer,
                                   GError **error);

/* A recipe is for the kind of row that its first input of a row takes; a stage counts as its campaign. Gives
 * that input, borrowed, if @row of @shape is such a row; otherwise NULL. */
FrayValue *fray_recipe_find_subject (const FrayValue *recipe, const FrayShape *shape, const FrayValue *row);
/* The answer to that input which picks @row, or a campaign's last stage. */
FrayValue *fray_recipe_answer_for_subject (const FrayValue *input, const FrayValue *row);

/* A new root with the changes of @recipe made. @answers is a map by the inputs' ids: one that it lacks has
 * its default, and a null leaves it empty. *@added gets the paths of the new rows. It refuses to bring a new
 * error into the pack, which it checks twice; so it is for another thread. */
FrayValue *fray_recipe_apply (FrayValue *pack, FrayValue *recipe, FrayValue *answers, GStrv *added,
                              GError **error);

/* Tries out the recipes of the pack that @rules were made from, and adds to @problems a warning for each
 * fault. They are no errors, since the pack's battles run all the same. */
void fray_recipes_check (const FrayRules *rules, GPtrArray *problems);
