/* One battle, played answer by answer. */
#pragma once

#include "model/fray-pack.h"
#include "session/fray-combatant.h"
#include "session/fray-question.h"

G_BEGIN_DECLS

#define FRAY_TYPE_SESSION (fray_session_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FraySession, fray_session, FRAY, SESSION, GObject)

FRAY_API FraySession *fray_session_new (FrayPack *pack, const char *encounter, guint64 seed, GError **error);
FRAY_API FraySession *fray_session_new_with_setup (FrayPack *pack, const char *encounter, guint64 seed,
                                                   const char *setup, GError **error);
FRAY_API FraySession *fray_session_new_from_json (const char *text, GError **error);

FRAY_API FrayQuestion *fray_session_get_question (FraySession *session);
FRAY_API guint fray_session_get_round (FraySession *session);
FRAY_API gboolean fray_session_get_finished (FraySession *session);
FRAY_API GListModel *fray_session_get_fighters (FraySession *session);

FRAY_API gboolean fray_session_choose (FraySession *session, const char *choice, GError **error);
FRAY_API char *fray_session_next_event (FraySession *session);

FRAY_API guint fray_session_get_stage (FraySession *session);
FRAY_API gboolean fray_session_has_next_stage (FraySession *session);
FRAY_API FraySession *fray_session_next_stage (FraySession *session, GError **error);

FRAY_API char *fray_session_to_json (FraySession *session, GError **error);
FRAY_API gboolean fray_session_save_to_file (FraySession *session, GFile *file, GError **error);

G_END_DECLS
