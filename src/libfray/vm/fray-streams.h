/* The SplitMix64 streams that strategies and remarks draw from, so that neither can shift a roll. */
#pragma once

#include "vm/fray-vm-private.h"

enum { FRAY_STREAM_STRATEGY = 1, FRAY_STREAM_FLAVOUR, FRAY_STREAM_LOOK_AHEAD };

static inline guint64
fray_split_mix (guint64 *state)
{
  guint64 z = *state += G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT (0xBF58476D1CE4E5B9);
  z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT (0x94D049BB133111EB);
  return z ^ (z >> 31);
}

/* A stream that depends on the seed, @purpose and @index alone. */
static inline guint64
fray_stream (const FrayBattle *battle, guint purpose, guint64 index)
{
  guint64 state = battle->s.streams ^ ((guint64) purpose << 56 | index);
  return fray_split_mix (&state);
}

static inline guint
fray_stream_below (guint64 *stream, guint count)
{
  for (;;) {
    guint64 scaled = (fray_split_mix (stream) >> 32) * count;
    if (G_LIKELY ((guint32) scaled >= count) || (guint32) scaled >= (0U - count) % count)
      return scaled >> 32;
  }
}
