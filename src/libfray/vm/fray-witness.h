/* An observer that sees what one side's view shows, and keeps only a hash of each thing seen. Two runs of a
 * battle look the same to that side when they give the same hashes. */
#pragma once

#include "vm/fray-vm-private.h"

#define FRAY_WITNESS_DEPTH 32

/* A copy goes on from the same point, and shares `sights` and `origins`. */
typedef struct {
  FrayObserver observer;
  guint side;
  GHashTable *origins; /* See fray_origins_cache_new(). */
  GArray *sights;      /* Of guint64. */
  gboolean compares; /* It ends the battle at a sight other than the next of those. Otherwise it adds each. */
  gboolean differs;
  guint seen;

  /* Actions in which nothing has shown yet. One with only hidden results is itself left out of a view. */
  guint64 unshown[FRAY_WITNESS_DEPTH];
  guint n_unshown;
  gboolean hid_a_result;
  guint64 revealed; /* The card that the latest result showed, which the next line may name. */
} FrayWitness;

void fray_witness_init (FrayWitness *witness, guint side, GHashTable *origins, GArray *sights);
/* @battle waits at a question to the witness's side. */
void fray_witness_question (FrayWitness *witness, FrayBattle *battle);
/* A hash of all that effects hold at present, their parameters included. */
guint64 fray_witness_effects (const FrayWitness *witness, const FrayBattle *battle);
