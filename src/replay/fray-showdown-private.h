/* What the files of the Showdown reader share; `sd` is short for it. A step that fails sets the reader's
 * error, and the line is the last to be read. */
#pragma once

#include "model/fray-error.h"
#include "replay/fray-showdown.h"

#include <glib/gi18n.h>

#define SIDES 2
#define SLOTS 3
#define MAX_TEAM 64

typedef struct {
  FrayValue *entry; /* Its row in `sides`. */
  const char *id;
  const char *name; /* NULL while it is known from the preview alone. */
  const char *species, *status;
  guint level, hp, max_hp;
  gboolean seen, fallen;
  gboolean seen_through; /* It is on the field in a disguise that its level gave away. */
  /* As it last came on, since it may turn out to have been another in disguise. */
  guint hp_before;
  const char *status_before;
  gboolean was_new;
} Fighter;

typedef struct {
  FrayValue *value;
  Fighter team[MAX_TEAM], *active[SLOTS];
  guint count;
  gboolean previewed; /* So the whole team is known. */
} Side;

typedef struct {
  Side sides[SIDES];
  FrayValue *root, *actions;
  FrayValue *action; /* The open one, or NULL. */
  Fighter *mover;    /* Whose move that is, or NULL. */
  guint turn;
  const char *line;
  GStrv fields; /* The line's kind, then its arguments. */
  GStringChunk *strings;
  GError *error;
} Reader;

#define REFUSE(reader, ...)                                                                                  \
  g_set_error ((reader)->error ? NULL : &(reader)->error, FRAY_ERROR, FRAY_ERROR_FORMAT, __VA_ARGS__)

/* fray-showdown-results.c */

const char *fray_sd_field (const Reader *reader, guint index);
/* What follows a tag such as "[from]", or NULL. */
const char *fray_sd_tag (const Reader *reader, const char *name);
/* "item: Bell" and "p1a: Ada" without their first part. */
const char *fray_sd_bare (const char *text);
Side *fray_sd_find_side (Reader *reader, const char *text);
Fighter **fray_sd_find_slot (Reader *reader, const char *text);
/* The fighter of "p1a: Name" or "p1: Name", or NULL. */
Fighter *fray_sd_find_fighter (Reader *reader, const char *text);
Fighter *fray_sd_need_fighter (Reader *reader, guint index);
void fray_sd_begin_action (Reader *reader, const char *kind, const Fighter *actor, const char *cue);
FrayValue *fray_sd_list_in (FrayValue *map, const char *key);
FrayValue *fray_sd_add_result (Reader *reader, const char *type, const Fighter *target);
void fray_sd_keep_line (Reader *reader);
FrayValue *fray_sd_add_change (Reader *reader, const char *type, const Fighter *fighter, const char *stat,
                               guint *value, guint after);
void fray_sd_set_status (Reader *reader, Fighter *fighter, const char *status);
/* A @slot of 0 is none. */
void fray_sd_set_place (Reader *reader, const Fighter *fighter, const char *place, guint slot);
void fray_sd_set_entry_hp (Fighter *fighter, guint hp);
/* Reads "61/100 par" or "0 fnt". With @is_first, its maximum is the one that the fighter began with. */
void fray_sd_set_condition (Reader *reader, Fighter *fighter, const char *text, gboolean is_first,
                            gboolean is_blow);

/* fray-showdown-teams.c */

void fray_sd_read_switch (Reader *reader);
void fray_sd_read_swap (Reader *reader);
void fray_sd_read_preview (Reader *reader);
