/* What the parts of applying a recipe share. */
#pragma once

#include "kit/fray-recipe.h"
#include "schema/fray-place.h"

/* What an input or a new row's name stands for. */
typedef struct {
  FrayValue *value; /* A number, a text or an id; NULL for an input that was left empty. */
  gboolean is_text;
  FrayValue *row; /* That was picked or made, or NULL. */
  char *path;     /* Of that row; NULL where it cannot be edited. */
} FrayQuoted;

void fray_quoted_clear (FrayQuoted *quoted);

/* One use of a recipe. */
typedef struct {
  FrayValue *pack;        /* With the changes so far. */
  const FrayRules *rules; /* Of the pack as it was. */
  GHashTable *quoted;     /* From a name to its FrayQuoted. */
  GPtrArray *added;       /* The paths of the new rows. */
  /* Only to be checked: optional inputs are filled, and what has no row to go to is made a row of its own. */
  gboolean is_trial;
  char *fault_path; /* Within the recipe, such as "changes.2", once it has failed. */
} FrayRecipeRun;

void fray_recipe_run_init (FrayRecipeRun *run, const FrayRules *rules, gboolean is_trial);
void fray_recipe_run_clear (FrayRecipeRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayRecipeRun, fray_recipe_run_clear)
/* Makes the changes of @recipe in `pack`, with no check of the result. A run may take one recipe after
 * another. */
gboolean fray_recipe_run (FrayRecipeRun *run, FrayValue *recipe, FrayValue *answers, GError **error);

/* Fills in @quoted from the @answer to @input, which is NULL for the default. */
gboolean fray_recipe_read_answer (FrayValue *pack, gboolean is_trial, const FrayValue *input,
                                  FrayValue *answer, FrayQuoted *quoted, GError **error);

/* The value at @place with its quotes filled in. *@is_whole becomes FALSE if one of them has no value. */
FrayValue *fray_recipe_fill (const FrayRecipeRun *run, const FrayPlace *place, gboolean *is_whole,
                             GError **error);

/* The problems of @after that @before lacks. Borrowed. */
GPtrArray *fray_recipe_new_problems (const FrayRules *before, const FrayRules *after);
