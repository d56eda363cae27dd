/* A formula's text as a tree. Parsing knows nothing of names or types. */
#pragma once

#include <glib.h>

#define FRAY_MAX_FORMULA 4000 /* Characters. */

typedef enum {
  FRAY_AST_NUMBER,
  FRAY_AST_NAME,   /* Dice such as 2d6 too, since a pack may have such a name. */
  FRAY_AST_TAG,    /* #name */
  FRAY_AST_LIST,   /* [args] */
  FRAY_AST_FIELD,  /* left.name */
  FRAY_AST_CALL,   /* name(args), or left.name(args) */
  FRAY_AST_INDEX,  /* left[right] */
  FRAY_AST_UNARY,  /* name left, where name is "-" or "not" */
  FRAY_AST_BINARY, /* left name right */
  FRAY_AST_BINDER, /* name in left, as an argument */
  FRAY_AST_NAMED,  /* name: left, as an argument */
} FrayAstKind;

typedef struct FrayAst FrayAst;
struct FrayAst {
  FrayAstKind kind;
  guint start, end; /* Bytes of the whole expression. */
  guint name_start;
  char *name;
  double number;
  FrayAst *left, *right;
  GPtrArray *args;
  GPtrArray *named; /* Of a call: its FRAY_AST_NAMED arguments, which follow `args`. */
};

typedef struct {
  char *message; /* The caller frees it. */
  guint start, end;
} FrayParseError;

/* Parses bytes @start to @end of @text. */
FrayAst *fray_parse (const char *text, guint start, guint end, FrayParseError *error);
void fray_ast_free (FrayAst *ast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayAst, fray_ast_free)

/* The formula that @call gives for the argument called @name, or NULL. */
const FrayAst *fray_ast_find_named (const FrayAst *call, const char *name);

/* Whether formulas give @name a meaning of their own. */
gboolean fray_is_keyword (const char *name);
