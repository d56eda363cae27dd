/* The observer that turns what the engine does into a run: its replay, its questions and its trace. */
#pragma once

#include "inspect/fray-inspect.h"
#include "record/fray-run.h"

/* An open call, or the checking of options. Each index is of a moment, or FRAY_NO_MOMENT. */
typedef struct {
  guint16 lifeline;
  guint32 call, line, local; /* `local` is the latest, or else the call. */
  guint locals;              /* Where its own begin among the recorder's. */
} FrayTracedFrame;

/* The latest `walk` result, which the next step may join. */
typedef struct {
  FrayValue *path;      /* NULL once it may not. */
  guint64 walker;       /* Its serial number. */
  guint seq, n_actions; /* The recorder's, just after it. */
} FrayRecordedWalk;

typedef struct FrayStatTraces FrayStatTraces;
typedef struct FrayFaceRecorder FrayFaceRecorder;
typedef struct FraySecretKeeper FraySecretKeeper;

typedef struct {
  FrayObserver observer;
  FrayRun *run;
  const FrayRunRequest *request;
  guint64 people; /* A bit for each side. */

  FrayValue *rounds, *actions; /* The latter is the current round's. */
  GPtrArray *open;             /* The actions that have begun and not ended, outermost first. */
  guint too_deep;              /* Open actions past the depth that a replay holds. */
  gboolean is_in_wrapper;      /* The one open action only wraps results that belong to none. */
  guint seq, n_actions;
  GPtrArray *texts;          /* Of FrayValue, by number. */
  GHashTable *note_ids;      /* From the number of a text that is a note to the id of its choice's value. */
  GPtrArray *indirect_stats; /* The stats that can change with no step setting them. */
  GHashTable *known;         /* For each owner of those, its stats as the replay has them so far. */
  guint reason;              /* The number of the outcome's text. */
  FrayValue *ranking;
  FrayValue *legend; /* That of the replay's board. */
  FrayRecordedWalk walk;
  FraySecretKeeper *secrets; /* NULL for a pack that hides nothing. */
  FrayFaceRecorder *faces;   /* NULL if no face can change. */

  GArray *calls;         /* Of FrayTracedFrame. */
  GArray *locals;        /* Of guint32: the latest LOCAL moment of each variable of the open calls. */
  GHashTable *lifelines; /* From kind and id to index. */
  GString *scratch;
  FrayStatTraces *stat_traces; /* NULL without a trace. */

  /* A battle that is known to run away is recorded only so far into this round. */
  gboolean runs_away, has_stopped;
  guint last_round, notes_left;
} FrayRecorder;

/* fray-recorder.c */
void fray_recorder_init (FrayRecorder *recorder, FrayBattle *battle, FrayRun *run,
                         const FrayRunRequest *request);
/* For one that only words texts and questions, and is given no notes. It records no entry. */
void fray_recorder_init_for_questions (FrayRecorder *recorder, FrayBattle *battle, FrayRun *run,
                                       const FrayRunRequest *request);
/* Closes what is open, and adds the outcome if the battle is over. */
void fray_recorder_finish (FrayRecorder *recorder, FrayBattle *battle);
void fray_recorder_clear (FrayRecorder *recorder);
FrayValue *fray_recorder_text (const FrayRecorder *recorder, guint number);
/* Adds a result to the open action, for the caller to fill in. @target is who or what it happens to. */
FrayValue *fray_recorder_add_result (FrayRecorder *recorder, FrayBattle *battle, const char *type,
                                     FrayCell source, FrayCell target);

/* fray-record-results.c */
/* FALSE, with nothing done, for a note that makes no result. */
gboolean fray_record_result (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note);
/* Any change may flip a modifier's condition or move a derived stat. This records those that have moved. */
void fray_record_indirect_changes (FrayRecorder *recorder, FrayBattle *battle);
/* The map of @owner's stats as the replay has them so far; the first call takes them from the battle. NULL
 * for a skill or card, whose stats change only when a step sets them. */
FrayValue *fray_recorder_known_stats (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner,
                                      FrayOwner kind);

/* fray-record-entry.c: the replay's head, and the parts of it that results repeat. */
void fray_record_entry (FrayRecorder *recorder, FrayBattle *battle, FrayValue *replay);
FrayValue *fray_record_fighter (FrayRecorder *recorder, FrayBattle *battle, FrayCell fighter, gboolean whole);
FrayValue *fray_record_zones (FrayBattle *battle, FrayCell fighter);
/* A new list [x, y], or NULL for none. */
FrayValue *fray_record_cell (FrayCell cell);
/* Adds the id of @object, unless it is none. */
void fray_record_id (FrayBattle *battle, FrayValue *map, const char *key, FrayCell object);

/* fray-record-faces.c */
/* Whether what @text, a row's badge or description, says depends on the battle. */
gboolean fray_text_is_live (const FrayCode *text);
/* Adds `faces` to @replay, with those at entry. NULL, with nothing added, if no face can change. */
FrayFaceRecorder *fray_face_recorder_new (FrayBattle *battle, FrayValue *replay);
void fray_face_recorder_free (FrayFaceRecorder *self);
/* After the results of @note, which make @seq in all. Does nothing without @self. */
void fray_face_recorder_note (FrayFaceRecorder *self, FrayBattle *battle, const FrayNote *note, guint seq);

/* fray-record-secrets.c. All but free() accept no keeper, which stands for no secrets. */
FraySecretKeeper *fray_secret_keeper_new (const FrayBattle *battle, const GPtrArray *indirect_stats);
void fray_secret_keeper_free (FraySecretKeeper *keeper);
/* While the text of this @number is being filled in. */
void fray_secret_keeper_note_text (FraySecretKeeper *keeper, FrayBattle *battle, guint number,
                                   const FrayNode *text, const FrayCell *values);
/* Adds to @map what a text that the replay keeps gives away, if anything. */
void fray_secret_keeper_add_tells (const FraySecretKeeper *keeper, FrayValue *map, guint text);
/* Whether any other text gives away something that is hidden from the side of this index. */
gboolean fray_secret_keeper_hides_text (const FraySecretKeeper *keeper, guint text, guint side);
/* Whether sides may see different values of @stat. The next two are only for such a one. */
gboolean fray_secret_keeper_masks (const FraySecretKeeper *keeper, const FrayStat *stat, gboolean maximum);
gboolean fray_secret_keeper_sees_change (const FraySecretKeeper *keeper, FrayBattle *battle, FrayCell owner,
                                         const FrayStat *stat);
/* These add `seen_as` to a result, to the row of a new fighter, and to all that a replay has at entry. */
void fray_secret_keeper_mask_result (FraySecretKeeper *keeper, FrayBattle *battle, FrayValue *result,
                                     FrayCell owner, const FrayStat *stat);
/* For the result of @note, a FRAY_NOTE_STAT: what each side sees, if that is of a masked pool. */
void fray_mask_pool_result (const FrayBattle *battle, FrayValue *result, const FrayNote *note);
void fray_secret_keeper_mask_row (FraySecretKeeper *keeper, FrayBattle *battle, FrayValue *row,
                                  FrayCell owner, FrayOwner kind);
void fray_secret_keeper_mask_entry (FraySecretKeeper *keeper, FrayBattle *battle, FrayValue *replay);

/* fray-stat-traces.c. It begins with the formulas that gave @battle its start. */
FrayStatTraces *fray_stat_traces_new (FrayRecorder *recorder, FrayBattle *battle);
void fray_stat_traces_free (FrayStatTraces *stat_traces);
/* Both do nothing with no @stat_traces. The second takes all the derived stats of a fighter for a NULL @stat.
 */
void fray_stat_traces_enter (FrayStatTraces *stat_traces, FrayBattle *battle, const FrayNote *note);
void fray_stat_traces_derive (FrayStatTraces *stat_traces, FrayBattle *battle, FrayCell owner,
                              const FrayStat *stat);
/* For a FRAY_NOTE_MODIFIER. Returns the index of the traced formula's RETURN, or 0 if there is none. */
guint fray_stat_traces_modify (FrayStatTraces *stat_traces, FrayBattle *battle, const FrayNote *note);

/* fray-record-question.c */
void fray_record_question (FrayRecorder *recorder, FrayBattle *battle);
void fray_record_answer (FrayRecorder *recorder, FrayBattle *battle);

/* fray-tracer.c. Without a trace, these do nothing. */
void fray_tracer_clear (FrayRecorder *recorder);
FrayTrace *fray_trace_new (FrayRecorder *recorder);
void fray_trace_free (FrayTrace *trace);
/* Adds @moment on the running rule's lifeline, or on that of @object if it has one. */
void fray_trace_add (FrayRecorder *recorder, FrayBattle *battle, FrayCell object, FrayMoment moment);
void fray_trace_question (FrayRecorder *recorder, FrayBattle *battle, FrayMomentKind kind, const char *text);
/* Notes how the modifiers make @stat of @owner what it is now. */
void fray_trace_modifiers (FrayRecorder *recorder, FrayBattle *battle, FrayCell owner, const FrayStat *stat);
void fray_trace_note (FrayRecorder *recorder, FrayBattle *battle, const FrayNote *note);
