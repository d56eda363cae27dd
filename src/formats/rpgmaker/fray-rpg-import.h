/* An RPG Maker project as a pack. docs/rpg-maker.md says what comes along. All is safe on any thread.
 *
 * The pack keeps a record of itself as it was imported. That is what tells an edit made in Fray from one made
 * in RPG Maker, both on writing back and on importing again. */
#pragma once

#include "formats/rpgmaker/fray-rpg-formula.h"
#include "formats/rpgmaker/fray-rpg-project.h"

/* Where a value of the pack came from. */
typedef struct FrayRpgOrigin FrayRpgOrigin;
struct FrayRpgOrigin {
  FrayRpgTable table;
  guint id;
  char *field;
  FrayRpgFormula *formula; /* NULL for a number. */
  gsize offset;            /* Of the number, where the pack has it within a text. */
  FrayRpgOrigin *next;     /* That of the next number in the same text, or NULL. */
};

/* A new pack, with no record. @origins may be NULL. Otherwise *@origins gets a table from paths of the pack
 * to their FrayRpgOrigin. */
FrayValue *fray_rpg_convert (const FrayRpgProject *project, GHashTable **origins);
/* A new pack with its record. */
FrayValue *fray_rpg_import (const FrayRpgProject *project);
/* A new @pack that has what changed in @project since it was imported. Where both changed one value the
 * project wins, and the path is added to the list @replaced. Fails if @pack came from no project or from
 * another. */
FrayValue *fray_rpg_import_again (const FrayRpgProject *project, FrayValue *pack, FrayValue *replaced,
                                  GError **error);

gboolean fray_rpg_is_imported (FrayValue *pack);
/* The project's own slips, in the form of fray_caveats_list(). Borrowed. */
FrayValue *fray_rpg_get_slips (FrayValue *pack);
/* What was imported, and what was not followed, for people. */
char *fray_rpg_describe_import (FrayValue *pack, FrayValue *replaced);

/* fray-rpg-record.c */
#define FRAY_RPG_KEY "x-rpg-maker"
/* A new @pack that records @imported. */
FrayValue *fray_rpg_with_record (FrayValue *pack, FrayValue *imported);
/* What @pack records. Fails if that is nothing, or if @fresh was converted from another project. */
FrayValue *fray_rpg_read_record (FrayValue *pack, FrayValue *fresh, GError **error);
