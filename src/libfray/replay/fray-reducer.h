/* What a result does to the state of a replay is written with these.
 *
 * Each change is dated with the result that is being folded. Values are borrowed from the replay, or kept. A
 * function that gives FALSE or NULL has recorded a fault. */
#pragma once

#include "replay/fray-replay-private.h"

typedef struct {
  FrayReplay *replay;
  FrayHistory *history;
  guint seq;
  GHashTable *names; /* From a name to the GPtrArray of the fighters that have borne it. */
  GString *place;    /* What is being read, after the result's own path if there is one. */
  FrayFaults *faults;
} FrayReducer;

/* Records a fault at @key of @holder, and gives FALSE. Takes @cause. */
gboolean fray_reducer_refuse (FrayReducer *reducer, FrayFaultLevel level, const FrayValue *holder,
                              const char *key, char *cause);
#define FRAY_REDUCER_REFUSE(reducer, holder, key, ...)                                                       \
  fray_reducer_refuse (reducer, FRAY_FAULT_UNREADABLE, holder, key, g_strdup_printf (__VA_ARGS__))
gboolean fray_reducer_check_limit (FrayReducer *reducer, const FrayValue *holder, const char *key,
                                   guint count, guint limit);

/* The state with all the changes so far. */
FrayState fray_reducer_state (const FrayReducer *reducer);
/* Takes @value, which then lives as long as the replay. */
FrayValue *fray_reducer_keep (FrayReducer *reducer, FrayValue *value);

/* The entity of this kind that @key of @holder names. */
FrayEntity *fray_reducer_need_entity (FrayReducer *reducer, const FrayValue *holder, const char *key,
                                      FrayEntityKind kind);
/* A card that the file has not listed is added, as one whose face is not known. */
FrayEntity *fray_reducer_need_card (FrayReducer *reducer, const FrayValue *holder, const char *key,
                                    const char *id);
/* Adds an entity with the stats of @value. Fails when @id is missing or taken. */
FrayEntity *fray_reducer_add_entity (FrayReducer *reducer, FrayEntityKind kind, const char *id,
                                     FrayValue *value);
gboolean fray_reducer_add_fighter (FrayReducer *reducer, FrayEntity *side, const char *id, FrayValue *value);
/* Adds the `zones` of @holder. */
void fray_reducer_add_zones (FrayReducer *reducer, const FrayValue *holder);

void fray_reducer_write_track (FrayReducer *reducer, FrayTrack *track, FrayValue *value);
void fray_reducer_set_aspect (FrayReducer *reducer, FrayEntity *entity, FrayAspect aspect, FrayValue *value);
/* A copy of a list aspect, which is its value from now on, to be altered at once. */
FrayValue *fray_reducer_edit_aspect (FrayReducer *reducer, FrayEntity *entity, FrayAspect aspect);
/* Takes the first item that equals @wanted out of such a list. FALSE, with no fault, if there is none. */
gboolean fray_reducer_remove_from (FrayValue *list, const FrayValue *wanted);

/* @tracks are an entity's stats or items. The second sets all those of the map at @key of @holder. */
gboolean fray_reducer_set_track (FrayReducer *reducer, GPtrArray *tracks, const char *id, FrayValue *value);
gboolean fray_reducer_set_tracks (FrayReducer *reducer, GPtrArray *tracks, const FrayValue *holder,
                                  const char *key);
/* Gives @fighter's @skill the map of stats at @key of @holder, if there is one. */
gboolean fray_reducer_set_skill_stats (FrayReducer *reducer, FrayEntity *fighter, const char *skill,
                                       const FrayValue *holder, const char *key);
/* Gives @fighter the name, the appearance and the skills of the row @look. */
gboolean fray_reducer_set_look (FrayReducer *reducer, FrayEntity *fighter, FrayValue *look);
/* Makes the `cards` of @holder all that @zone holds. */
gboolean fray_reducer_fill_zone (FrayReducer *reducer, FrayEntity *zone, const FrayValue *holder);
