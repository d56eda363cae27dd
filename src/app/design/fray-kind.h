/* Between the values of a pack and the text that people type for them, in a cell or in a form. */
#pragma once

#include "app/widgets/fray-picker.h"
#include "model/fray-place.h"

/* What may stand in one place. */
typedef struct {
  FrayFieldKind kind;
  const char *detail; /* As in FrayField. */
  FrayValue *stat;    /* For a stat's value, the row that declares it; borrowed. */
} FrayKind;

FrayKind fray_kind_of_field (const FrayField *field);
FrayKind fray_kind_of_stat (FrayValue *stat);
/* Whether the stat is the @owner's, and rows give it a value. */
gboolean fray_stat_is_given (FrayValue *stat, const char *owner);

gboolean fray_kind_is_text (const FrayKind *kind);
/* Whether one line of text can say all of it. */
gboolean fray_kind_is_typed (const FrayKind *kind);
gboolean fray_kind_is_numeric (const FrayKind *kind);
/* All that it can be, as FrayOptions, or NULL when it is not one of a few. */
GPtrArray *fray_kind_options (const FrayKind *kind, FrayValue *root);
/* Adds the rows of a list, by id and name. */
void fray_options_add_rows (GPtrArray *options, FrayValue *rows);

/* Appends the text for @value. What is not typed is summed up. */
void fray_kind_format (const FrayKind *kind, FrayValue *root, FrayValue *value, GString *text);
/* Reads @text, which for shown text is in one language. Empty text gives NULL, which means "leave it out". */
gboolean fray_kind_parse (const FrayKind *kind, FrayValue *root, const char *text, FrayValue **value,
                          GError **error);
/* Takes decimal commas, full-width digits and percentages, and refuses what could be read in two ways. */
gboolean fray_number_parse (const char *text, double *number, GError **error);

/* The languages of the pack's own name, its main one first; never empty. */
GStrv fray_languages_list (FrayValue *root);
/* The one of those that the user reads. */
char *fray_languages_pick (FrayValue *root);
/* Shown text in just @language, borrowed, or NULL. A bare string is in the main language. */
FrayValue *fray_text_get (FrayValue *root, FrayValue *text, const char *language);
/* @text with @words (taken; NULL removes) in @language. NULL when nothing is left. */
FrayValue *fray_text_with (FrayValue *root, FrayValue *text, const char *language, FrayValue *words);

/* An id made from @name that nothing in the list or map @siblings has. */
char *fray_id_from_name (const char *name, FrayValue *siblings);
