/* The shapes of steps, made from the table of verbs. */
#include "schema/fray-schema.h"
#include "schema/fray-verb-table.h"

#include <glib/gi18n.h>

/* clang-format off */
#define FIELD(name, type, label, ...) { .key = (name), .title = (label), .kind = FRAY_FIELD_##type, __VA_ARGS__ }
#define NEEDED(name, type, ...) FIELD (name, type, __VA_ARGS__, .required = TRUE)
#define DEFAULT(text) .default_text = (text)
#define TAKES(types) .takes = (types)
#define CHANGED .is_changed = TRUE
#define INTENTS(...) .intents = (const FrayVerbIntent[]) { __VA_ARGS__, { NULL } }
#define INTENT(...) { __VA_ARGS__ }

/* Every step begins with these two. */
#define COMMON_KEYS \
  NEEDED ("do", NAME, N_("Verb"), N_("The verb")), \
  FIELD ("if", FORMULA, N_("Only if"), N_("The step is skipped unless this holds"), "flag")
#define KEYS(...) (const FrayField[]) { COMMON_KEYS, __VA_ARGS__, { NULL } }
#define NO_KEYS (const FrayField[]) { COMMON_KEYS, { NULL } }

/* The keys that several verbs have. */
#define AS(...) FIELD ("as", ID, N_("As"), __VA_ARGS__)
#define BODY NEEDED ("steps", STEPS, N_("Steps"), N_("The steps inside"))
#define SOURCE FIELD ("source", FORMULA, N_("Source"), N_("The fighter that causes it; the one acting when left out"), "fighter")
#define NOTE FIELD ("note", FORMULA, N_("Note"), N_("A choice’s value that the log shows with it, such as a critical hit"))
#define SLOT FIELD ("slot", FORMULA, N_("Slot"), N_("The slot that it takes"), "number")

#define SIMPLE_SHAPE(X, NAME, name, ...) { #name, __VA_ARGS__ },
#define SPECIAL_SHAPE(name, ...) { #name, __VA_ARGS__ },
#define NAMED_SHAPE(name, ...) { __VA_ARGS__ },

static const FrayShape verbs[] = {
  FRAY_VERBS (SIMPLE_SHAPE, SPECIAL_SHAPE, NAMED_SHAPE, FRAY_SKIP_ENTRY)
  { NULL },
};

static const FrayShape call = { "call", N_("Runs one of your own rules, with its arguments in brackets"),
  KEYS (
    FIELD ("on", FORMULA, N_("On"), N_("The skill, item, card or effect whose rule it is"), "thing"),
    AS (N_("A name for its result"))),
  .example = "strike(user, target, power: 2)", .open = TRUE };
/* clang-format on */

const FrayShape *
fray_schema_verbs (void)
{
  return verbs;
}

const FrayShape *
fray_schema_verb (const char *verb)
{
  for (const FrayShape *shape = verbs; shape->name; shape++)
    if (g_strcmp0 (shape->name, verb) == 0)
      return shape;
  return &call;
}
