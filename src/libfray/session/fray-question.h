/* What a battle asks of a person. */
#pragma once

#include "session/fray-option.h"

G_BEGIN_DECLS

#define FRAY_TYPE_QUESTION (fray_question_get_type ())
FRAY_API
G_DECLARE_FINAL_TYPE (FrayQuestion, fray_question, FRAY, QUESTION, GObject)

FRAY_API const char *fray_question_get_prompt (FrayQuestion *question);
FRAY_API GListModel *fray_question_get_options (FrayQuestion *question);

G_END_DECLS
