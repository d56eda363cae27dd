/* Fuzz targets: one for each thing that Fray parses or runs. Two drivers share them: libFuzzer, which
 * `./dev fuzz` runs, and test-fuzz.c, a short seeded pass among the tests. */
#pragma once

#include "record/fray-run.h"
#include "replay/fray-replay.h"

typedef struct {
  const char *name;
  /* Aborts if @input breaks a promise. Gives whether it was accepted, and so went all the way. */
  gboolean (*run) (GBytes *input);
  /* Adds GBytes to start from. */
  void (*seed) (GPtrArray *seeds);
  /* @input with a change that keeps its structure, or NULL if it has none. May borrow from @donor. */
  GBytes *(*mutate) (GRand *dice, GBytes *input, GBytes *donor);
  const char *const *words; /* The dictionary. */
  guint quick;              /* How many mutants the seeded pass tries. */
} FuzzTarget;

extern const FuzzTarget fuzz_pack, fuzz_formula, fuzz_steps, fuzz_battle, fuzz_replay, fuzz_showdown,
  fuzz_csv, fuzz_xlsx, fuzz_ods, fuzz_json_rows, fuzz_javascript;
/* All of them, then NULL. */
extern const FuzzTarget *const fuzz_targets[];

/* mutate.c */

guint fuzz_below (GRand *dice, gsize count);
const char *fuzz_pick (GRand *dice, const char *const *words);
/* Drops, repeats or replaces one of the pieces between @marks, with a piece of @donor or one of @words. */
GBytes *fuzz_mutate_pieces (GRand *dice, GBytes *input, GBytes *donor, const char *marks,
                            const char *const *words);
GBytes *fuzz_mutate_bytes (GRand *dice, GBytes *input, const char *const *words);
GBytes *fuzz_mutate_json (GRand *dice, GBytes *input, GBytes *donor);
extern const char *const fuzz_json_words[], *const fuzz_formula_words[];

/* support.c */

/* Takes @text. */
GBytes *fuzz_bytes (char *text);
/* Up to the first NUL. */
char *fuzz_text (GBytes *bytes);
GBytes *fuzz_bytes_of_json (const FrayValue *value);
/* A file under tests/. */
GBytes *fuzz_fixture (const char *path);
FrayValue *fuzz_fixture_json (const char *path);
/* The samples and the language's fixtures, less most of their shown text. */
GPtrArray *fuzz_packs (void);
/* Dice that follow from @input alone, so that a finding can be run again. */
GRand *fuzz_dice (GBytes *input);

/* Takes @text, which must be UTF-8. */
void fuzz_check_text (char *text);
/* Every refusal has something to say. Always FALSE. */
gboolean fuzz_refused (const GError *error);
void fuzz_check_same (const FrayValue *a, const FrayValue *b);
/* What is written reads back the same. */
void fuzz_check_json (const FrayValue *value);

/* fuzz-replays.c */

/* Looks at @replay as the window would, in a place or two. @run may be NULL. */
void fuzz_check_replay (GRand *dice, FrayReplay *replay, FrayRun *run);
