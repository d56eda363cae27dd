/* Literals as a pack writes them: plain values, lists of those, and the maps that a stat with "per" takes.
 * This needs no checked pack, so it serves editors and spreadsheets too.
 *
 * A FRAY_FIELD_LITERAL is a plain value. With the `detail` "list" it may also be a list, and with "map" a
 * list or a map. */
#pragma once

#include "schema/fray-schema.h"

/* The last FrayValueKind that a literal with this @detail may be. */
FrayValueKind fray_literal_largest_kind (const char *detail);
/* The `detail` of each value in a map of this @kind. */
const char *fray_field_item_detail (FrayFieldKind kind);

/* A new list for "ice, fire" or "[ice, fire]". Numbers and truth values become such. */
FrayValue *fray_literal_parse_list (const char *text);
/* The members of a literal that stands where a list is due, as a new reference. A rule's default is text in
 * brackets, and any other plain value is a list of one. */
FrayValue *fray_literal_members (FrayValue *literal);

/* The type of the members for a @type such as "list of element"; NULL for one that is no list. */
const char *fray_type_text_member (const char *type);
/* The values of the choice that @type names in @pack, or NULL. */
FrayValue *fray_type_text_values (FrayValue *pack, const char *type);
/* The values of the choice that the row @stat has a part for each of, or NULL. */
FrayValue *fray_stat_value_parts (FrayValue *pack, const FrayValue *stat);
/* "Save (Dexterity)": what people see for the part of the row @stat that the choice's value @part picks. */
char *fray_stat_value_part_name (const FrayValue *stat, const FrayValue *part);
/* What @given, the value of a stat with parts, gives to the @part. A plain value or a list is for them all.
 */
FrayValue *fray_literal_part (FrayValue *given, const char *part);
/* A new map that gives each of @parts what @given does. */
FrayValue *fray_literal_spread (FrayValue *given, FrayValue *parts);
/* The keys that lead to the stat @id in a map of stats: "save.dex" for "save[dex]". */
char *fray_stat_id_to_path (const char *id);
