/* An observer that sees what one side's view shows, and keeps only a hash of each thing seen. Two runs of a
 * battle look the same to that side when they give the same hashes.
 *
 * It also makes again the edits that a fork made in the real battle, each when its time comes. */
#pragma once

#include "vm/fray-vm-private.h"

#define FRAY_WITNESS_DEPTH 32

/* When an edit was made, in terms that hold for any run that looks the same. */
typedef struct {
  guint seen;   /* Sights so far. */
  guint points; /* Since the latest of them. */
} FrayEditTime;

/* What the real past showed. The witness of that run fills it in, and those of other runs compare with it. */
typedef struct {
  GArray *sights;     /* Of guint64: a hash of each thing seen. */
  GArray *edit_times; /* Of FrayEditTime, for each of the battle's edits since the past began. */
} FrayTestimony;

/* A copy goes on from the same point. */
typedef struct {
  FrayObserver observer;
  guint side;
  const FrayBattle *real;
  FrayTestimony *testimony;
  gboolean compares; /* With the testimony, and ends the battle at a difference. Otherwise it adds to it. */
  gboolean differs;
  guint seen;

  guint edits_made;
  guint points_at_sight; /* The machine's `points` at the latest sight. */
  gboolean is_editing;

  /* Actions in which nothing has shown yet. One with only hidden results is itself left out of a view. */
  guint64 unshown[FRAY_WITNESS_DEPTH];
  guint n_unshown;
  gboolean hid_a_result;
  guint64 revealed; /* The card that the latest result showed, which the next line may name. */
} FrayWitness;

/* For a run from the start of the past that @real keeps for @side. */
void fray_witness_init (FrayWitness *witness, const FrayBattle *real, guint side, FrayTestimony *testimony,
                        gboolean compares);
/* @battle waits at a question to the witness's side. */
void fray_witness_question (FrayWitness *witness, FrayBattle *battle);

/* A hash of the derived and modified stats as the side sees them. They change with no note. */
guint64 fray_witness_hash_stats (const FrayWitness *witness, FrayBattle *battle);
/* A hash of all that FRAY_HELD_IN_STATE stands for, but not of which unseen card has which face. */
guint64 fray_witness_hash_held_state (const FrayWitness *witness, FrayBattle *battle);
