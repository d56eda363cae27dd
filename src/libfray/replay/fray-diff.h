/* Two replays side by side: where they first differ, their logs line against line, and their states. It
 * needs no engine, so either may come from anywhere. Immutable, and safe on any thread. */
#pragma once

#include "replay/fray-log.h"
#include "replay/fray-state.h"

/* In each pair here, 0 is the left and 1 the right. */
typedef struct {
  const char *text[2]; /* NULL where only the other has a line. */
  guint depth[2];
  guint seq[2], entry[2]; /* As in a FrayLogLine; with no line, those of the line before. */
  gboolean differs;
} FrayDiffRow;

typedef struct {
  FrayReplay *replays[2];
  gboolean same;
  /* Unless they are the same: */
  guint round;    /* The number of the round in which they first differ; 0 for the entry. */
  guint seq;      /* How many results they share. */
  char *first[2]; /* What each has there, in words. */
  guint first_row;
  GArray *rows; /* Of FrayDiffRow. */
  GStringChunk *strings;
} FrayDiff;

/* Refs both. */
FrayDiff *fray_diff_new (FrayReplay *left, FrayReplay *right);
void fray_diff_free (FrayDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayDiff, fray_diff_free)

/* How many results two replays have in common, from the start. */
guint fray_diff_count_shared (FrayReplay *left, FrayReplay *right);

/* A new list of what differs between two states. Each has `kind` (a key of fray_state_describe()), `target`,
 * `key` (the stat or item, if any), and the values `left` and `right` where there are any. */
FrayValue *fray_diff_states (FrayState left, FrayState right);
/* One of those in words: what it is about, then its value on the left and on the right. */
GStrv fray_diff_words (FrayState left, FrayState right, FrayValue *difference);
/* How a replay ends, in words. */
char *fray_diff_outcome (const FrayReplay *replay);
