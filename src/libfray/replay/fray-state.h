/* The exact state of a replay at any seq.
 *
 * The results are folded once, as the replay is indexed, into a track of changes for each stat, zone and so
 * on. A state is then only a seq: making one costs nothing, and reading a value is one binary search. All
 * values are borrowed from the replay, and every getter accepts NULL for an entity or a track. */
#pragma once

#include "replay/fray-replay.h"

typedef enum {
  FRAY_ENTITY_BATTLE,
  FRAY_ENTITY_SIDE,
  FRAY_ENTITY_FIGHTER,
  FRAY_ENTITY_CARD,
  FRAY_ENTITY_ZONE,
  FRAY_ENTITY_OTHER, /* A fighter's skill, or what a result of an unknown type names. */
  FRAY_N_ENTITY_KINDS,
} FrayEntityKind;

/* What an entity has beside its stats and items. */
typedef enum {
  FRAY_ASPECT_LOOK,    /* A fighter's or card's row: template or kind, colour, portrait and so on. */
  FRAY_ASPECT_NAME,    /* A fighter's, numbered if an earlier fighter has the same. */
  FRAY_ASPECT_PLACE,   /* A fighter's place, or the id of a card's zone. */
  FRAY_ASPECT_SLOT,    /* A fighter's. */
  FRAY_ASPECT_CELL,    /* A fighter's [x, y]; see fray-replay-board.h. */
  FRAY_ASPECT_SKILLS,  /* A fighter's list of ids. */
  FRAY_ASPECT_EFFECTS, /* A fighter's list of maps: effect, instance, rounds, stacks, vars, source. */
  FRAY_ASPECT_CARDS,   /* A zone's list of ids, from the top. */
  FRAY_ASPECT_PHASES,  /* The battle's list of the `phase` results that are open, outermost first. */
  FRAY_ASPECT_DEALT,   /* The health that a fighter has taken from others, so far. */
  FRAY_ASPECT_TAKEN,   /* That it has lost. */
  FRAY_ASPECT_HEALED,  /* That it has given. */
  FRAY_N_ASPECTS,
} FrayAspect;

typedef struct {
  const char *id; /* Of the stat or item. */
  GArray *changes;
} FrayTrack;

typedef struct FrayEntity FrayEntity;
struct FrayEntity {
  FrayEntityKind kind;
  const char *id;
  guint index;              /* Among those of its kind. */
  guint born;               /* The seq from which it exists. */
  FrayValue *value;         /* As the file first gives it; may be NULL. */
  FrayEntity *owner;        /* A fighter's side, or the fighter of a zone or skill; may be NULL. */
  GPtrArray *stats, *items; /* Of FrayTrack: all that it ever has. */
  FrayTrack aspects[FRAY_N_ASPECTS];
};

typedef struct {
  const FrayReplay *replay;
  guint seq;
} FrayState;

/* The FrayEntities of a kind, those born later included, in the order of their birth. */
const GPtrArray *fray_replay_entities (const FrayReplay *replay, FrayEntityKind kind);
/* What a result's `target` or `card` names, or NULL. */
const FrayEntity *fray_replay_target (const FrayReplay *replay, const char *id);
const FrayEntity *fray_replay_zone (const FrayReplay *replay, const char *id);
/* The id of the stat that is health, or NULL. */
const char *fray_replay_health (const FrayReplay *replay);
/* How a stat of @entity is shown: "bar", "badge", "order" or "none". */
const char *fray_replay_stat_show (const FrayReplay *replay, const FrayEntity *entity, const char *stat);

/* The track of this id among @tracks, or NULL. */
const FrayTrack *fray_track_find (const GPtrArray *tracks, const char *id);

/* A @seq past the last result gives the final state. */
FrayState fray_state_at (const FrayReplay *replay, guint seq);
/* NULL when the track has no value yet. @written, when given, gets the seq of the result that set it. */
FrayValue *fray_state_read (FrayState state, const FrayTrack *track, guint *written);
FrayValue *fray_state_get (FrayState state, const FrayEntity *entity, FrayAspect aspect);
FrayValue *fray_state_stat (FrayState state, const FrayEntity *entity, const char *stat);
/* The `max_` stat that goes with a pool, or NULL. */
FrayValue *fray_state_maximum (FrayState state, const FrayEntity *entity, const char *stat);
/* "field", "bench", "waiting", "fallen" or "gone"; "" before the fighter exists. */
const char *fray_state_place (FrayState state, const FrayEntity *fighter);

/* A new value that holds the whole state:
 *
 *   {"stats": {TARGET: {STAT: value}}, "places": {FIGHTER: place},
 *    "effects": {FIGHTER: [{"effect", "rounds", "stacks"}]}, "items": {SIDE: {ITEM: count}},
 *    "zones": {ZONE: [card ids]}}
 *
 * A target with no stats, a fighter with no effects and a side that never had items are left out, and so is
 * `rounds` for an effect that lasts for ever. Effects are in the order in which they were put on.
 *
 * With a board there are also "cells": {FIGHTER: [x, y]} for those on the field, and "terrain": a list of
 * rows, each a list of ids. */
FrayValue *fray_state_describe (FrayState state);
