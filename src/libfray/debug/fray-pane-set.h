/* Which panes of a battle show. The cursor holds one such set, and a lesson's stop may remember one. */
#pragma once

#include "base/fray-value.h"

typedef enum {
  FRAY_PANE_STAGE = 1 << 0,
  FRAY_PANE_BEFORE_AFTER = 1 << 1, /* It takes the stage's place. */
  FRAY_PANE_HELD = 1 << 2,         /* No pane: the stage keeps still until the screen's update(). */
  FRAY_PANE_DIAGRAM = 1 << 3,
  FRAY_PANE_LOG = 1 << 4,
  /* The tabs, of which at most one shows. */
  FRAY_PANE_RULE = 1 << 5,
  FRAY_PANE_OBJECTS = 1 << 6,
  FRAY_PANE_CLASSES = 1 << 7,
  FRAY_PANE_WHY = 1 << 8,
  FRAY_PANE_STATE = 1 << 9,
  FRAY_PANE_TOTALS = 1 << 10,
  FRAY_PANE_BREAKPOINTS = 1 << 11,
} FrayPane;

typedef guint FrayPaneSet; /* Of FrayPane. */

#define FRAY_PANES_TABS (2 * FRAY_PANE_BREAKPOINTS - FRAY_PANE_RULE)
#define FRAY_PANES_USUAL (FRAY_PANE_STAGE | FRAY_PANE_DIAGRAM | FRAY_PANE_LOG | FRAY_PANE_RULE)

/* The word for @pane in a file, such as "before_after"; NULL if it is not one pane. */
const char *fray_pane_get_word (FrayPaneSet pane);
/* 0 if @word, which may be NULL, is none of them. */
FrayPaneSet fray_pane_from_word (const char *word);

/* The nearest set that can be shown: it has a pane, at most one tab, and not both forms of the stage. */
FrayPaneSet fray_pane_set_settle (FrayPaneSet panes);
/* A new list of words. */
FrayValue *fray_pane_set_to_value (FrayPaneSet panes);
/* Passes over words that it does not know. 0 if @words names no pane, or is NULL. */
FrayPaneSet fray_pane_set_from_value (FrayValue *words);
