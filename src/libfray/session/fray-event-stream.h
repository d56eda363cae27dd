/* A battle's record as a row of events, which docs/pipe.md lists.
 *
 * It records a battle of its own, which follows the live one answer by answer. So a program that asks for no
 * events pays nothing for them, and a rule is known to run away before it can fill the memory with results.
 */
#pragma once

#include "drive/fray-script.h"
#include "record/fray-run.h"

typedef struct FrayEventStream FrayEventStream;

/* All the arguments must outlive it. Fails only for want of memory. */
FrayEventStream *fray_event_stream_new (const FrayProgram *program, FrayRules *rules,
                                        const FrayRunRequest *request, const FrayScript *script,
                                        GError **error);
void fray_event_stream_free (FrayEventStream *stream);

/* Gives @answer, or NULL at the start, and records as far as the next question or the end. If the live battle
 * @runs_away there, only enough is recorded to show the pattern. FALSE if the memory runs out. */
gboolean fray_event_stream_follow (FrayEventStream *stream, const char *answer, gboolean runs_away,
                                   GError **error);
/* Says that nothing more will be recorded, so that any actions which a failure has left open end. */
void fray_event_stream_close (FrayEventStream *stream);

/* The next event of the record, which the caller owns: the `start`, a `round`, an `action`, an `action_end`,
 * a `face` or a result. NULL when all that is recorded has been read. */
FrayValue *fray_event_stream_read (FrayEventStream *stream);
/* Borrowed; NULL until the battle has ended. */
FrayValue *fray_event_stream_get_outcome (const FrayEventStream *stream);

/* A new map with just this `type`. */
FrayValue *fray_event_new (const char *type);
/* A new `error`. One that is @fatal ends the battle. */
FrayValue *fray_event_new_error (const char *message, gboolean fatal);
