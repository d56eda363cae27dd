/* What the files of FrayCodeEditor share. fray-code-editor.c puts the widget together. */
#pragma once

#include "app/code/fray-code-buffer.h"
#include "app/code/fray-code-editor.h"
#include "app/editing/fray-completion.h"

#define FRAY_CODE_INDENT 2

/* A problem in the text. */
typedef struct {
  int start, end; /* In characters. */
  int line;
  gboolean is_error;
  char *message;
} FrayCodeProblem;

struct _FrayCodeEditor {
  GtkBox parent_instance;
  FrayEditor *editor;
  FraySyntax syntax;
  FrayCodeBuffer *buffer;
  GtkTextView *view;
  GtkWidget *scroller, *message;
  GtkWidget *margin; /* NULL for parameters. */
  FrayCompleter *completer;

  GtkTextTag *styles[FRAY_N_STYLES], *error_tag, *warning_tag;
  GArray *problems; /* As of the last check, errors first. */

  int hovered;          /* The offset of the word whose meaning was last looked for, or -1. */
  char *hover_markup;   /* Its help; NULL until that is found, or if it has none. */
  FrayMeaning *renamed; /* What a new name is being asked for. */

  GPtrArray *intents; /* What the list of steps offers; NULL until they are found. */
  gboolean appends;   /* The step is to go at the end. */
  GArray *blanks;     /* Of the step that was inserted, while they are being filled in. */
};

/* Fills in @typed with the text as it stands. Returns its path, to be freed afterwards; NULL if the text is
 * no longer in the pack. */
char *fray_code_get_typed (FrayCodeEditor *self, FrayTypedText *typed);
guint fray_code_get_cursor_byte (FrayCodeEditor *self);
/* Where @iter is drawn, in the editor's coordinates. */
GdkRectangle fray_code_locate (FrayCodeEditor *self, const GtkTextIter *iter);
void fray_code_complete (FrayCodeEditor *self, FrayCompleteReason reason);
void fray_code_reveal_cursor (FrayCodeEditor *self);

/* fray-code-view.c */
GtkTextView *fray_code_view_new (FrayEditor *editor, FrayCodeBuffer *buffer);

/* fray-code-paint.c */
void fray_code_init_paint (FrayCodeEditor *self);
/* Highlights the steps that the characters from @first up to @last are in. */
void fray_code_paint (FrayCodeEditor *self, int first, int last);

/* fray-code-problems.c */
void fray_code_init_problems (FrayCodeEditor *self);
void fray_code_update_problems (FrayCodeEditor *self);
void fray_code_update_message (FrayCodeEditor *self);
/* Shows @text, or nothing, below the editor. */
void fray_code_show_message (FrayCodeEditor *self, const char *text, const char *css_class);
/* The worst in that line, or NULL. */
const FrayCodeProblem *fray_code_find_problem (FrayCodeEditor *self, int line);

/* fray-code-margin.c */
void fray_code_add_margin (FrayCodeEditor *self);
void fray_code_toggle_breakpoint (FrayCodeEditor *self, int line);

/* fray-code-keys.c */
void fray_code_init_keys (FrayCodeEditor *self);
/* The indent for a line that follows that of @iter. */
char *fray_code_dup_next_indent (const GtkTextIter *iter);

/* fray-code-blanks.c */
void fray_code_init_blanks (FrayCodeEditor *self);
/* Selects the first blank of @intent. Its text is at the character @offset, with @indent after each line
 * break. */
void fray_code_begin_blanks (FrayCodeEditor *self, const FrayIntent *intent, int offset, const char *indent);
/* Goes to the next blank (1) or the one before (-1). FALSE if the cursor is in none. */
gboolean fray_code_step_blank (FrayCodeEditor *self, int direction);
/* The name of the blank that the cursor is in, or NULL. */
const char *fray_code_get_blank (FrayCodeEditor *self);
void fray_code_drop_blanks (FrayCodeEditor *self);

/* fray-code-names.c */
void fray_code_init_names (FrayCodeEditor *self);
void fray_code_explain (FrayCodeEditor *self);
void fray_code_go_to_definition (FrayCodeEditor *self);
void fray_code_rename (FrayCodeEditor *self);
