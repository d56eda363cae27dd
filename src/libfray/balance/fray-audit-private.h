/* What the files of the audit share. fray-audit.c says how it works. */
#pragma once

#include "balance/fray-audit.h"
#include "balance/fray-changes.h"
#include "balance/fray-endings.h"

typedef enum {
  FRAY_FINDING_DOMINANT,
  FRAY_FINDING_HARMFUL,
  FRAY_FINDING_ONE_SKILL,
  FRAY_FINDING_CLIFF,
  FRAY_FINDING_FIRST_MOVER,
  FRAY_FINDING_LOOK_AHEAD,
  FRAY_FINDING_USELESS,
  FRAY_FINDING_NO_EFFECT,
} FrayFindingKind;

/* What the screening suggests, and fresh seeds are to decide. */
typedef struct {
  FrayFindingKind kind;
  guint side;         /* Among the watched: whose win rate it is about. */
  FrayValue *finding; /* Its "kind", "path", "name" and "side", and all else that is known so far. */
  FrayValue *changes; /* That make the version to try. */
  /* That make a second version, or NULL. For a cliff it is the foot, and otherwise a second case in which the
   * claim must hold too. */
  FrayValue *other_changes;
  int direction; /* 1 if the win rate is expected to rise, and -1 if to fall. */
  guint rival;   /* For a first mover: the side that it is measured against. */
  guint battles; /* To confirm it with. */
} FrayClaim;

typedef struct {
  FrayRules *rules;
  FrayValue *pack;
  FrayValue *encounters; /* See fray_list_whole_encounters(). */
  FrayTrials trials;
  GPtrArray *watched; /* The ids of the sides, then any team whose win rate counts, then NULL. */
  guint n_sides;
  guint counted; /* Among the watched: the one whose win rate counts for values. */
  guint battles; /* For confirming a claim. */

  FrayVersion screened; /* The pack as it is, on the seeds of the screening. */
  FrayTotals *tally;    /* Of those battles. */
  GPtrArray *claims;
  FrayValue *result;
} FrayAudit;

static inline const char *
fray_audit_side_id (const FrayAudit *audit, guint side)
{
  return audit->watched->pdata[side];
}

/* fray-audit.c */
/* Adds a claim about the row or value at @path, which people call @name. It refs @changes. */
FrayClaim *fray_audit_add_claim (FrayAudit *audit, FrayFindingKind kind, guint side, const char *path,
                                 const char *name, FrayValue *changes);
/* Notes what could not be examined. */
void fray_audit_skip (FrayAudit *audit, const char *path, guint side, const char *reason);
/* Whether @side wins or loses so surely that its win rate cannot show what is of no use. */
gboolean fray_audit_is_foregone (const FrayAudit *audit, guint side);
/* Plays @version until it has @count endings, first making it from @changes if it has no rules. FALSE, with
 * no error, if the changed pack does not work: that says nothing against the pack itself. */
gboolean fray_audit_try (const FrayAudit *audit, FrayVersion *version, FrayValue *changes, guint count,
                         FrayTotals **tally, GError **error);

/* fray-audit-things.c, fray-audit-values.c and fray-audit-sides.c: each screens, and adds its claims. */
gboolean fray_audit_screen_things (FrayAudit *audit, GError **error);
gboolean fray_audit_screen_values (FrayAudit *audit, GError **error);
gboolean fray_audit_screen_first_mover (FrayAudit *audit, GError **error);
void fray_audit_plan_look_ahead (FrayAudit *audit);

/* fray-audit-things.c */
/* What a side did with one row. With no @table, what it did with all its skills, items and cards. */
typedef struct {
  double uses, triggers, damage;
} FrayUsage;
FrayUsage fray_usage_count (const FrayTotals *tally, const char *side, const char *table, const char *row);

/* fray-audit-sides.c */
/* Over the battles of a mirror match, those that @side won as "gained", and those that @rival won as "lost".
 */
FrayPairs fray_audit_count_lead (const FrayVersion *mirror, guint side, guint rival);
/* A new list of what @side picks by its strategy and by looking ahead, the greatest rise first. */
FrayValue *fray_audit_compare_picks (const FrayTotals *by_strategy, const FrayTotals *looking_ahead,
                                     const char *side);

/* fray-audit-changes.c: each adds to the list @changes, and adds nothing if it cannot be done. */
/* Takes the row from the side's entrants and inventory. */
void fray_audit_take_away (const FrayAudit *audit, FrayValue *changes, const char *side, const char *table,
                           const char *row);
/* Makes the row no legal answer for the side. */
void fray_audit_forbid (const FrayAudit *audit, FrayValue *changes, const char *side, const char *table,
                        const char *row);
/* Has the side pick the row whenever it can, and otherwise play as before. */
void fray_audit_favour (const FrayAudit *audit, FrayValue *changes, const char *side, const char *table,
                        const char *row);
void fray_audit_look_ahead (const FrayAudit *audit, FrayValue *changes, const char *side, guint playouts,
                            guint horizon);
/* Gives every side what the side @model has. */
void fray_audit_mirror (const FrayAudit *audit, FrayValue *changes, const char *model);
/* The row of a card in an entrant's zones, which may name one copy, as in "slash.3". */
char *fray_audit_dup_card_id (FrayValue *card);
/* What @entrant has for @key, from its template if it gives none. Borrowed. */
FrayValue *fray_audit_get_of_entrant (const FrayAudit *audit, FrayValue *entrant, const char *key);
/* The id of the strategy that the computer plays the map @side by. */
const char *fray_audit_get_strategy (FrayValue *side);

/* fray-audit-words.c */
/* The sentence for a confirmed claim. */
char *fray_audit_word (const FrayAudit *audit, const FrayClaim *claim);
