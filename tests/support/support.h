/* What the C tests share. */
#pragma once

#include "base/fray-value.h"

/* Parses JSON in which ' stands for ". */
FrayValue *json (const char *text);
/* A small pack that fits the schema. */
FrayValue *small_pack (void);
/* Any JSON value, nested at most @depth deep. */
FrayValue *random_value (GRand *dice, guint depth);

void assert_json (const FrayValue *value, const char *expected);
void assert_contains (const char *text, const char *part);
