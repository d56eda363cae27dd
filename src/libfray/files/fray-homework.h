/* The built-in homework: a sample with skills for a student to finish, and the tests that mark them. */
#pragma once

#include "base/fray-value.h"

/* It opens by this name wherever a sample does. */
#define FRAY_HOMEWORK_ID "homework"

/* The pack that a student starts from. */
FrayValue *fray_homework_new (void);
