/* The one description of the pack format: every kind of row and every built-in verb, field by field.
 * Checking, canonical order, the JSON Schema, rule listings and the editor all read it. */
#pragma once

#include "base/fray-value.h"

#define FRAY_PACK_FORMAT "fray-pack"
#define FRAY_PACK_VERSION 2

/* Keys that only a pack's tree has (fray-pack-tree.h). No file can hold them, since they are not UTF-8. */
#define FRAY_KEY_ERROR "\377error" /* Of a line that does not parse: the message. */
#define FRAY_KEY_TYPED "\377typed" /* Of the same: its text, and that of the lines under it. */
#define FRAY_KEY_WRITTEN                                                                                     \
  "x-\377written" /* Of a row: the row as it is written. Walks skip it as the user's. */

typedef enum {
  FRAY_FIELD_ID,       /* A name being defined: letters, digits and _. */
  FRAY_FIELD_NAME,     /* A name that the compiler resolves. */
  FRAY_FIELD_NAMES,    /* A list of such names. */
  FRAY_FIELD_STRING,   /* Any string. */
  FRAY_FIELD_STRINGS,  /* A list of strings; with `detail`, of truth values or those words for them. */
  FRAY_FIELD_TEXT,     /* Shown text: a string or a map by language. */
  FRAY_FIELD_TEXTS,    /* A list of such texts. */
  FRAY_FIELD_MESSAGE,  /* Shown text in which {formula} is filled in during the battle. */
  FRAY_FIELD_MESSAGES, /* A list of messages. */
  FRAY_FIELD_NUMBER,
  FRAY_FIELD_WHOLE, /* A whole number, 0 or more. */
  FRAY_FIELD_BOOL,
  FRAY_FIELD_WORD,     /* One of the words in `detail`, which are set apart by spaces. */
  FRAY_FIELD_REF,      /* The id of a row in the table that `detail` names. */
  FRAY_FIELD_REFS,     /* A list of such ids. */
  FRAY_FIELD_COUNTS,   /* A map from such ids to whole numbers. */
  FRAY_FIELD_TYPE,     /* A type, such as "list of fighter". */
  FRAY_FIELD_TYPES,    /* A map from names being defined to types. */
  FRAY_FIELD_FORMULA,  /* A string, or a bare number or truth value. */
  FRAY_FIELD_FORMULAS, /* A list of formulas. */
  FRAY_FIELD_BINDINGS, /* A map from names to formulas. */
  FRAY_FIELD_LITERAL,  /* A number, a truth value, or the name of a choice or a row. */
  FRAY_FIELD_LITERALS, /* A map from names being defined to literals. */
  FRAY_FIELD_STATS,    /* A map from the ids of stats whose owner is `detail` to literals. */
  FRAY_FIELD_ZONES,    /* A map from zone ids to lists of card names. */
  FRAY_FIELD_CURVE,    /* A formula of the level, or a map from levels to numbers. */
  FRAY_FIELD_CURVES,   /* A map from the ids of stats whose owner is `detail` to curves. */
  FRAY_FIELD_CELL,     /* A cell of a board, as [x, y]. */
  FRAY_FIELD_LEGEND,   /* A map from single characters to the ids of rows in the table that `detail` names. */
  FRAY_FIELD_ROW,      /* One row of `shape`. */
  FRAY_FIELD_STEPS,    /* A list of steps. */
  FRAY_FIELD_ROWS,     /* A list of rows of `shape`. */
  FRAY_FIELD_ANY,      /* Checked by the compiler alone; with `detail`, a list of forced rolls. */
} FrayFieldKind;

typedef struct FrayShape FrayShape;

typedef struct {
  const char *key;
  FrayFieldKind kind;
  const char *help; /* Untranslated. */
  const char *detail;
  const FrayShape *shape;
  gboolean required;
  const char *title;        /* Untranslated. */
  const char *default_text; /* The word or number that it is taken to be when left out, or NULL. */
  gboolean not_inherited;   /* A row that leaves it out does not get that of the row it extends. */
  /* For a verb's formula that has no one type in `detail`: those that completion offers, set apart by commas.
   * "list" is any list. For a reference: a second table whose rows it may name. */
  const char *takes;
  gboolean is_changed; /* The verb writes to what this formula names. */
} FrayField;

/* What someone may want a step for. The table of verbs explains it. All is untranslated. */
typedef struct {
  const char *title, *sentence, *words, *text;
} FrayVerbIntent;

struct FrayShape {
  const char *name;        /* "fighter", or a verb. */
  const char *help;        /* Untranslated. */
  const FrayField *fields; /* In canonical order, ended by a NULL key. */
  const char *shorthand;   /* When set, a bare string stands for a row with just this field. */
  /* For a built-in verb, how a step is written: see fray-pattern.h. */
  const char *pattern;
  /* For a verb or a call, a step that shows how. */
  const char *example;
  /* For a built-in verb, its entries in the list of steps to insert, ended by a NULL title. */
  const FrayVerbIntent *intents;
  /* The step may have further keys, each a formula: the parameters of the rule, event or question. */
  gboolean open;
  /* Formulas give such rows by their position in the list. */
  gboolean positional;
  /* The keys that a form shows even when they are left out, set apart by spaces. */
  const char *usual;
};

/* The whole pack. Its tables are its FRAY_FIELD_ROWS fields. */
const FrayShape *fray_schema_pack (void);
/* The shape of the rows of a table such as "fighters", or NULL. */
const FrayShape *fray_schema_table (const char *table);
/* The title of a table such as "fighters", translated. */
const char *fray_schema_table_title (const char *table);
/* NULL when the shape has no such key. */
const FrayField *fray_shape_field (const FrayShape *shape, const char *key);
/* Whether a form shows @field even when it is left out. A required one always shows. */
gboolean fray_shape_field_is_usual (const FrayShape *shape, const FrayField *field);

/* Translated. A field that a pack declares, such as a rule's parameter, goes by its key. */
const char *fray_field_title (const FrayField *field);
/* What @field, which may be NULL, is taken to be when it is left out; or NULL. Borrowed, for any thread. */
FrayValue *fray_field_default (const FrayField *field);
/* What a pack gives, which may be NULL, or else the default of the field that @keys lead to, such as
 * "cards.copies.count". That field must have one. */
const char *fray_schema_word (const FrayValue *given, const char *keys);
double fray_schema_number (const FrayValue *given, const char *keys);

/* The built-in verbs, ended by a NULL name. */
const FrayShape *fray_schema_verbs (void);
/* The shape of a step whose "do" is @verb: a built-in one, or else that of a call to a rule. */
const FrayShape *fray_schema_verb (const char *verb);

/* The vocabularies that packs and replays share. */
#define FRAY_ACTION_KINDS                                                                                    \
  "skill item card passive extra_effect effect_added effect_ticked effect_removed swap flee turn rule"
#define FRAY_CUES "melee ranged effect enter swap flee fall"
#define FRAY_PLACES "field bench waiting fallen gone"
