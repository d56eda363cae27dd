/* What the two halves of the translator share. fray-rpg-terms.c translates expressions, and
 * fray-rpg-formula.c the statements around them. */
#pragma once

#include "formats/rpgmaker/fray-rpg-formula.h"

/* Until the text is whole, a literal stands in it as its index in `literals`, between two of these. */
#define FRAY_RPG_LITERAL_MARK "\x01"

typedef struct {
  FrayRpgStateNamer name_state;
  gpointer data;
  GStringChunk *texts;
  GPtrArray *literals; /* Of FrayJsNode. */
  GHashTable *locals;  /* From a name in the JavaScript to its FrayRpgLocal. */
  gboolean uses_xor;
  FrayValue *refusal; /* The first. Once there is one, the texts mean nothing. */
} FrayRpgTranslator;

/* What a value may be in JavaScript, which only “===” and “!==” tell apart. */
enum { FRAY_RPG_NUMBER = 1 << 0, FRAY_RPG_BOOLEAN = 1 << 1 };

typedef struct {
  const char *name;
  const char *known; /* The name of the flag that says whether it holds a number; NULL while it must. */
  guint types;       /* Of all that it has been given so far. */
} FrayRpgLocal;

/* A translated expression. */
typedef struct {
  const char *text;
  guint level; /* How tightly it binds. */
  gboolean is_flag;
  /* Fray has no `undefined` and no NaN. So this is the condition under which JavaScript has a number here,
   * and `text` may be worked out. NULL if it always has. */
  const char *known;
  enum { FRAY_RPG_ANY_SIGN, FRAY_RPG_NOT_NEGATIVE, FRAY_RPG_POSITIVE } sign;
  guint types; /* Where a flag may stand in it as 0 or 1; otherwise 0. */
} FrayRpgTerm;

guint fray_rpg_get_types (FrayRpgTerm term);

/* The text lasts as long as the translator. */
const char *fray_rpg_print (FrayRpgTranslator *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void fray_rpg_refuse (FrayRpgTranslator *self, const char *what);

FrayRpgTerm fray_rpg_translate_number (FrayRpgTranslator *self, const FrayJsNode *node);
const char *fray_rpg_translate_condition (FrayRpgTranslator *self, const FrayJsNode *node);
/* The step for a call that changes the battle, or NULL if @node is no such call. */
const char *fray_rpg_translate_effect (FrayRpgTranslator *self, const FrayJsNode *node);
/* The two with the JavaScript operator @sign of arithmetic between them. */
FrayRpgTerm fray_rpg_calculate (FrayRpgTranslator *self, const char *sign, FrayRpgTerm left,
                                FrayRpgTerm right);
