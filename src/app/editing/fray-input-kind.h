/* Between the values of a pack and the text that people type for them, in a cell or in a form. */
#pragma once

#include "app/widgets/fray-picker.h"
#include "schema/fray-place.h"

/* What may stand in one place. */
typedef struct {
  FrayFieldKind kind;
  const char *detail; /* As in FrayField. */
  FrayValue *stat;    /* For a stat's value, the row that declares it; borrowed. */
} FrayInputKind;

FrayInputKind fray_input_kind_of_field (const FrayField *field);
FrayInputKind fray_input_kind_of_stat (FrayValue *stat);

#define FRAY_KEY_PART "x-part" /* Of the row for a part: the value of the choice that picks it. */

/* Each makes a row to pass to fray_input_kind_of_stat(): for one part of a @stat with "per", for a member of
 * a
 * @stat whose values are lists, and for a result of a look-up @table. */
FrayValue *fray_stat_like_part (FrayValue *stat, const char *part);
FrayValue *fray_stat_like_member (FrayValue *stat);
FrayValue *fray_stat_like_result (FrayValue *table);
/* The same for a parameter or a constant that has the value @example. NULL if that is a number, or unclear:
 * such a value is typed, and may become anything. */
FrayValue *fray_stat_like_literal (FrayValue *root, FrayValue *example);

/* Whether it is a stat whose values are lists. */
gboolean fray_input_kind_is_list (const FrayInputKind *kind);
gboolean fray_input_kind_is_text (const FrayInputKind *kind);
/* Whether one line of text can say all of it. */
gboolean fray_input_kind_is_typed (const FrayInputKind *kind);
gboolean fray_input_kind_is_numeric (const FrayInputKind *kind);
/* All that it can be, as FrayPickerOptions, or NULL when it is not one of a few. */
GPtrArray *fray_input_kind_options (const FrayInputKind *kind, FrayValue *root);

/* Appends the text for @value. What is not typed is summed up. */
void fray_input_kind_format (const FrayInputKind *kind, FrayValue *root, FrayValue *value, GString *text);
/* The same where nothing is typed, so a reference shows as the name of its row. */
void fray_input_kind_describe (const FrayInputKind *kind, FrayValue *root, FrayValue *value, GString *text);
/* Reads @text, which for shown text is in one language. Empty text gives NULL, which means "leave it out". */
gboolean fray_input_kind_parse (const FrayInputKind *kind, FrayValue *root, const char *text,
                                FrayValue **value, GError **error);
/* Takes decimal commas, full-width digits and percentages, and refuses what could be read in two ways. */
gboolean fray_number_parse (const char *text, double *number, GError **error);

/* An id made from @name that nothing in the list or map @siblings has. */
char *fray_id_from_name (const char *name, FrayValue *siblings);
