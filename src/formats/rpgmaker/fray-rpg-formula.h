/* Translates a damage formula from JavaScript into the rule `formula` of the sample `classic`. */
#pragma once

#include "formats/rpgmaker/fray-rpg-script.h"

/* A number of the JavaScript that is in the translation too, where it may stand more than once. */
typedef struct {
  guint at;            /* Its byte in the translation's text. */
  guint start, length; /* Its bytes in the JavaScript. */
} FrayRpgLiteral;

typedef struct {
  char *text;
  gboolean is_steps; /* Otherwise the text is one formula. */
  GArray *literals;  /* Of FrayRpgLiteral, in the order of the text. */
  gboolean uses_xor; /* It has “^”, which its author may have taken for a power. */
} FrayRpgFormula;

/* The pack's id of the state of this number, or NULL if there is none. */
typedef const char *(*FrayRpgStateNamer) (double number, gpointer data);

/* Fails as fray_js_parse() does, and also for a name that RPG Maker or Fray lacks. */
FrayRpgFormula *fray_rpg_formula_new (const char *source, FrayRpgStateNamer name_state, gpointer data,
                                      FrayJsFault *fault);
void fray_rpg_formula_free (FrayRpgFormula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRpgFormula, fray_rpg_formula_free)

/* A new row for a skill's or an item's `rules`. */
FrayValue *fray_rpg_formula_to_rule (const FrayRpgFormula *formula);
/* A new list of the rules that stand for JavaScript's own operators. The pack needs them if a translation's
 * text has FRAY_RPG_HELPER_PREFIX. */
FrayValue *fray_rpg_formula_list_helpers (void);
#define FRAY_RPG_HELPER_PREFIX "js_"
