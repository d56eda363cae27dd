/* The second pass over a Showdown log, which knows who is who and writes the replay. */
#pragma once

#include "base/fray-value.h"
#include "formats/showdown/fray-showdown-sightings.h"

typedef enum { PLACE_BENCH, PLACE_FIELD, PLACE_FALLEN } Place;

typedef struct {
  FrayValue *entry; /* Its row in `sides`. */
  const char *id;
  const char *name;
  const char *shown_name; /* What it last came on as, or NULL if it has not entered. */
  const char *status;
  guint hp, max_hp;
  Place place;
  guint moved_at; /* The line at which its place last changed. */
} Fighter;

typedef struct {
  FrayValue *value; /* NULL for a side that has no fighters. */
  const Team *team;
  guint next_sighting;
  Fighter fighters[MAX_TEAM]; /* One for each member of the team. */
  Fighter *active[MAX_SLOTS]; /* One that falls stays here until another comes on. */
} Side;

typedef struct {
  Lines *lines;
  Side sides[MAX_SIDES];
  gboolean is_multi; /* The first and third sides play against the second and fourth. */
  FrayValue *root, *actions;
  FrayValue *action; /* The open one, or NULL. */
  Fighter *mover;    /* Whose move that is, or NULL. */
  Fighter *critical; /* Who is about to take a critical hit from it, or NULL. */
  guint turn;
} Reader;

/* What goes into the replay is written in every language, so that the file is the same in any locale. */
typedef struct {
  const char *id;
  const char *english, *chinese;
} Words;

/* fray-showdown.c */

/* The replay of a log's @text, which is UTF-8. An error begins "line N: ". */
FrayValue *fray_sd_convert (const char *text, GCancellable *cancellable, GError **error);

/* fray-showdown-results.c */

/* A new text, with {who}, {what} and {more} filled in. */
FrayValue *fray_sd_fill_words (const Words *words, const char *who, const char *what, const char *more);
FrayValue *fray_sd_list_in (FrayValue *map, const char *key);
void fray_sd_begin_action (Reader *reader, const char *kind, const Fighter *actor, const char *cue);
FrayValue *fray_sd_add_result (Reader *reader, const char *type, const Fighter *target);
void fray_sd_add_sentence (Reader *reader, const Words *words, const Fighter *fighter, const char *what,
                           const char *more);
/* Gives @result the text and the id of @words as its note. */
void fray_sd_add_note (FrayValue *result, const Words *words);
void fray_sd_set_status (Reader *reader, Fighter *fighter, const char *status);
/* @slot counts from 0, and matters only on the field. */
void fray_sd_set_place (Reader *reader, Fighter *fighter, Place place, guint slot);
/* With @is_blow, a change of health is damage or healing, from the source that the line gives. */
void fray_sd_set_condition (Reader *reader, Fighter *fighter, Condition condition, gboolean is_blow);

/* fray-showdown-teams.c */

void fray_sd_add_side (Reader *reader, guint index, const Team *team);
/* Names the two pairs of a multi battle, and puts each fighter in one. */
void fray_sd_add_pairs (Reader *reader);
/* What the log calls the side at @index and its partner together. */
char *fray_sd_name_pair (const Reader *reader, guint index);
/* The fighter of "p1a: Name" or "p1: Name", or NULL. */
Fighter *fray_sd_find_fighter (Reader *reader, const char *text);
/* The same for a field of the line, which is refused if it names nobody. */
Fighter *fray_sd_need_fighter (Reader *reader, guint index);
void fray_sd_read_switch (Reader *reader);
void fray_sd_read_swap (Reader *reader);
