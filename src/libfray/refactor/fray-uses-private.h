/* What finding and renaming share. */
#pragma once

#include "check/fray-checker-private.h"
#include "refactor/fray-uses.h"

/* Adds child @index of @container to @path as the checker spells it, and gives the length to cut back to. */
gsize fray_uses_push (GString *path, FrayValue *container, guint index);

/* An empty array that owns its FrayUses. */
GPtrArray *fray_uses_new (void);
const FraySymbol *fray_uses_symbol_at (const FrayRules *rules, const char *path);
/* The thing that @definition gives, in any of the forms that the header lists; or NULL. */
const FraySymbol *fray_uses_find_thing (const FrayRules *rules, const char *definition);
/* Adds the uses of @symbol to @uses. With @new_name, gives the renamed pack. */
FrayValue *fray_uses_walk (const FrayRules *rules, const FraySymbol *symbol, const char *new_name,
                           GPtrArray *uses);
/* Adds the places where an error may hide a use of @symbol. */
void fray_uses_add_unread (const FrayRules *rules, const FraySymbol *symbol, GPtrArray *uses);

/* Whether the word from byte @start to @end of a test's @choice stands for the thing at @definition. */
gboolean fray_uses_choice_means (const FrayRules *rules, const char *choice, guint start, guint end,
                                 const char *definition);
