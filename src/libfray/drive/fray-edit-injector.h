/* Stands between a battle and its observer, to count points and to step in at them. */
#pragma once

#include "drive/fray-script.h"
#include "inspect/fray-inspect.h"

typedef struct {
  FrayObserver observer;
  FrayObserver *inner; /* May be NULL. */
  const FrayScript *script;
  FrayPoint at;
  guint edits;      /* How many have been made. */
  gboolean stopped; /* At the script's `until`. */
  GError *error;
  GError *stat_error; /* If a stat could not be set: why, without the point that `error` names. */
} FrayEditInjector;

/* Before @battle starts. Forces the dice of @script, and leaves its choices to the caller. */
void fray_edit_injector_begin (FrayEditInjector *injector, FrayBattle *battle, const FrayScript *script);
/* FALSE if an edit was impossible, or its point or that of `until` never came. */
gboolean fray_edit_injector_end (FrayEditInjector *injector, FrayBattle *battle, GError **error);

/* fray-edits.c. Sets the stat that @edit names, and tells @observer (may be NULL) by notes with no node. */
gboolean fray_edit_stat (FrayBattle *battle, FrayValue *edit, FrayObserver *observer, GError **error);
