/* Replays for the tests of the reading side. Any failure fails the test. */
#pragma once

#include "debug/fray-timeline.h"

/* NAME.replay.json of this folder. */
FrayValue *fixture_load (const char *name);
FrayReplay *fixture_replay (const char *name);
/* @root with the JSON @text at @path, or with nothing there if it is NULL. Takes @root. */
FrayValue *fixture_alter (FrayValue *root, const char *path, const char *text);

/* Asserts that @value equals the JSON @text, in which ' stands for ". */
void fixture_assert_json (const FrayValue *value, const char *text);
/* The first beat whose label is @label. */
guint fixture_find_beat (const FrayTimeline *timeline, const char *label);
