/* Parses the small part of JavaScript that damage formulas are written in. Nothing is ever run. */
#pragma once

#include "formats/rpgmaker/fray-rpg-words.h"

typedef enum {
  FRAY_JS_NUMBER,
  FRAY_JS_NAME,
  FRAY_JS_MEMBER, /* Its one child, a dot and `text`. */
  FRAY_JS_INDEX,
  FRAY_JS_CALL, /* What is called, and then the arguments. */
  FRAY_JS_UNARY,
  FRAY_JS_BINARY,
  FRAY_JS_CHOICE,  /* test ? a : b */
  FRAY_JS_ASSIGN,  /* The name and the value; `text` is the operator. */
  FRAY_JS_DECLARE, /* Of the name `text`, with its value if it has one. */
  FRAY_JS_IF,
  FRAY_JS_BLOCK, /* Statements, or expressions with commas between them. */
} FrayJsKind;

typedef struct {
  FrayJsKind kind;
  char *text;
  double number;
  guint start; /* The byte of the source at which `text` begins. */
  GPtrArray *children;
} FrayJsNode;

#define FRAY_JS_CHILD(node, index) ((const FrayJsNode *) (node)->children->pdata[index])

void fray_js_node_free (FrayJsNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayJsNode, fray_js_node_free)

/* Why a formula is refused. */
typedef struct {
  FrayValue *reason;        /* A text, which the caller frees. NULL while nothing is wrong. */
  gboolean is_syntax_error; /* JavaScript too is sure to refuse it. */
} FrayJsFault;

/* Gives a block, or NULL with a @fault. @source is UTF-8. */
FrayJsNode *fray_js_parse (const char *source, FrayJsFault *fault);
