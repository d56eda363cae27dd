/* The syntax of a Showdown log: its lines, and the fields in them. `sd` is short for Showdown.
 *
 * A function that refuses a field sets the error of the Lines, and that line is the last to be read. */
#pragma once

#include "base/fray-error.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define MAX_SIDES 4
#define MAX_SLOTS 3

typedef struct {
  const char *rest; /* What is still to be read, or NULL. */
  guint number;     /* Of the current line, from 1. */
  char *text;
  GStrv fields;          /* The line's kind, then its arguments; none if it does not begin with a bar. */
  guint skips;           /* A bit for each line to come. */
  GStringChunk *strings; /* Borrowed. */
  GCancellable *cancellable;
  GError *error;
} Lines;

/* How a fighter appears. Strings are interned, and so can be compared as pointers. */
typedef struct {
  const char *name;    /* NULL when the log has not given it. */
  const char *species; /* "Rotom-Wash", or "Arceus-*" where a preview hides the form. */
  const char *family;  /* The species without its form: "Rotom". */
  const char *gender;  /* Or NULL. */
  guint level;
  gboolean shiny;
} Look;

typedef struct {
  guint hp;
  guint max_hp;       /* 0 when the log has not given it, as in "0 fnt". */
  const char *status; /* Interned, or NULL. */
} Condition;

/* What "p1a: Name" or "p1: Name" says. */
typedef struct {
  guint side;
  int slot;         /* From 0, or -1 off the field. */
  const char *name; /* Interned. */
} Mention;

#define REFUSE(lines, ...)                                                                                   \
  g_set_error ((lines)->error ? NULL : &(lines)->error, FRAY_ERROR, FRAY_ERROR_FORMAT, __VA_ARGS__)

/* Moves to the next line that tells of the battle. FALSE at the end, and after an error. */
gboolean fray_sd_next_line (Lines *lines);
/* Frees what @lines holds, and hands on its error, which then begins "line N: ". */
gboolean fray_sd_finish_lines (Lines *lines, GError **error);

const char *fray_sd_intern (Lines *lines, const char *text);
/* "" where the line has no such field. */
const char *fray_sd_field (const Lines *lines, guint index);
gboolean fray_sd_is_kind (const Lines *lines, const char *kind);
/* Refuses a line that lacks the argument at @index. */
gboolean fray_sd_need_field (Lines *lines, guint index);
/* What follows a tag such as "[from]", or NULL. */
const char *fray_sd_tag (const Lines *lines, const char *name);
/* "item: Bell" and "p1a: Ada" without their first part. */
const char *fray_sd_bare (const char *text);

/* FALSE, with no error, if @text is NULL or names no fighter. */
gboolean fray_sd_parse_mention (Lines *lines, const char *text, Mention *mention);
/* These refuse what they cannot read. */
gboolean fray_sd_need_side (Lines *lines, const char *text, guint *side);
gboolean fray_sd_need_position (Lines *lines, const char *text, Mention *mention);
/* The fighter and the slot that it goes to, from a `swap` line. */
gboolean fray_sd_need_swap (Lines *lines, Mention *mention, guint *to);
/* Reads "61/100 par" or "0 fnt". */
gboolean fray_sd_need_condition (Lines *lines, const char *text, Condition *condition);

/* Reads "Rotom-Wash, L50, shiny, tera:Fire". @tera may be NULL. */
Look fray_sd_parse_look (Lines *lines, const char *name, const char *details, const char **tera);
