/* What the parts of the checker share. Declaring comes first (fray-declare*.c), then bodies are checked and
 * lowered in one pass (fray-check-*.c), then purity and cost are worked out over the whole pack. */
#pragma once

#include "check/fray-probe.h"
#include "check/fray-rules-private.h"
#include "schema/fray-schema.h"
#include "syntax/fray-parse.h"

#include <glib/gi18n.h>

/* A name in scope. */
typedef struct {
  const char *name;
  FrayNode *node; /* A LOCAL, or what the name is short for. */
  gboolean fixed;
  const char *definition; /* What its mentions go by, or NULL. */
} FrayName;

/* A place in the pack with the value there, which may be NULL. */
typedef struct {
  const char *path;
  FrayValue *value;
  guint line;
} FraySpot;

typedef struct {
  FrayRules *rules;
  FraySpot pack;
  FrayFunction *function;
  const FraySelector *selector; /* When the function is a row's rule. */
  const FrayEncounterRow *test;
  GArray *scope; /* Of FrayName, innermost last. */
  const FraySite *site;
  guint start, end;
  guint loops, steps;
  const char *step_name;  /* For the sites of the step being checked. */
  FrayNode *event;        /* In a trigger. */
  FrayNode *written;      /* The STAT that the step being checked sets. */
  FrayNode *written_part; /* If that is a stat with parts, the choice that picks one. */
  GPtrArray *hoisted;     /* Where the step being checked puts the names that it defines. */
  gboolean guarded;
  GArray *demands;
  FrayProbe *probe; /* NULL unless an editor asks. */
} FrayChecker;

/* fray-rules.c */
FrayRules *fray_rules_new_full (FrayValue *pack, gboolean mentions, FrayProbe *probe);
void *fray_alloc (FrayChecker *c, gsize size);
#define FRAY_NEW(c, Type, count) ((Type *) fray_alloc (c, sizeof (Type) * (count)))
/* Frees @data along with the rules. */
void *fray_keep (FrayChecker *c, void *data, GDestroyNotify destroy);
GArray *fray_kept_array (FrayChecker *c, guint element_size);
GPtrArray *fray_kept_pointers (FrayChecker *c);
const char *fray_string (FrayChecker *c, const char *format, ...) G_GNUC_PRINTF (2, 3);
FraySpot fray_spot (FrayChecker *c, FraySpot parent, const char *key);
FraySpot fray_spot_at (FrayChecker *c, FraySpot parent, guint index);
#define FRAY_SPOT_OF(definition)                                                                             \
  ((FraySpot){ (definition)->path, (definition)->value, fray_value_line ((definition)->value) })
/* Makes @spot the place of the nodes and problems that follow. */
void fray_go (FrayChecker *c, FraySpot spot);
/* Both report at the current place, and give a node of the error type. The second takes @message. */
FrayNode *fray_error (FrayChecker *c, const char *format, ...) G_GNUC_PRINTF (2, 3);
FrayNode *fray_report (FrayChecker *c, char *message);
void fray_mention (FrayChecker *c, const char *definition, guint start, const char *name);
FraySymbol *fray_define (FrayChecker *c, const char *name, FraySymbolKind kind, void *definition,
                         const char *path, FrayType type);
/* When mentions are gathered: makes @name within @group a thing that can be renamed, and gives its path. */
const char *fray_define_local (FrayChecker *c, const char *group, const char *name);
/* Notes that the last key of @spot stands for @definition. */
void fray_mention_key (FrayChecker *c, const char *definition, FraySpot spot);
/* A name that many places may give, and that stands for nothing but itself. */
void fray_define_label (FrayChecker *c, const char *name, FraySymbolKind kind);
/* Reports that there is no @name of the kinds in the mask; @format has one %s. */
FrayNode *fray_unknown (FrayChecker *c, const char *format, const char *name, guint kinds,
                        FraySuggestion *suggestion);
#define FRAY_KINDS(kind) (1U << FRAY_SYMBOL_##kind)

/* fray-types.c */
FrayType fray_check_type (FrayChecker *c, FraySpot spot, FrayType fallback);
/* The type that the program itself spells @name, such as "list of card". */
FrayType fray_builtin_type (const char *name);
FrayType fray_type_list (FrayType member);
FrayType fray_type_member (FrayType list);
gboolean fray_type_equal (FrayType a, FrayType b);
gboolean fray_type_fits (FrayType type, FrayType wanted);
/* The narrowest type that both fit; FRAY_BASE_VOID if there is none. */
FrayType fray_type_join (FrayType a, FrayType b);
FrayNode *fray_mismatch (FrayChecker *c, const char *wanted, FrayType found);
/* Gives @node as a @wanted, converting where that is natural, or reports why not. */
FrayNode *fray_coerce (FrayChecker *c, FrayNode *node, FrayType wanted);
/* The same for any list; with @wrap, a single value becomes a list of it. */
FrayNode *fray_coerce_list (FrayChecker *c, FrayNode *node, gboolean wrap);
FrayNode *fray_check_literal (FrayChecker *c, FraySpot spot, FrayType wanted);

/* fray-nodes.c */
FrayNode *fray_node_new (FrayChecker *c, FrayNodeKind kind, FrayType type, guint count,
                         FrayNode *const *args);
#define FRAY_ARGS(...)                                                                                       \
  G_N_ELEMENTS (((FrayNode *[]){ __VA_ARGS__ })), (FrayNode *[]) { __VA_ARGS__ }
#define FRAY_NODE(c, kind, type, ...) fray_node_new (c, FRAY_NODE_##kind, type, FRAY_ARGS (__VA_ARGS__))
#define FRAY_DO(c, kind, ...) FRAY_NODE (c, kind, FRAY_T (VOID), __VA_ARGS__)
#define FRAY_LEAF(c, kind, type) fray_node_new (c, FRAY_NODE_##kind, type, 0, NULL)
FrayNode *fray_op_new (FrayChecker *c, FrayOperation op, FrayType type, guint count, FrayNode *const *args);
#define FRAY_OP(c, op, type, ...) fray_op_new (c, FRAY_OP_##op, type, FRAY_ARGS (__VA_ARGS__))
#define FRAY_OP0(c, op, type) fray_op_new (c, FRAY_OP_##op, type, 0, NULL)
FrayNode *fray_with_index (FrayNode *node, int index);
FrayNode *fray_with_data (FrayNode *node, const void *data);
FrayNode *fray_node_copy (FrayChecker *c, const FrayNode *node);
FrayNode *fray_number (FrayChecker *c, double number);
FrayNode *fray_whole (FrayChecker *c, FrayType type, int value);
FrayNode *fray_field (FrayChecker *c, FrayNode *object, int position, FrayType type);
FrayNode *fray_battle_field (FrayChecker *c, int position, FrayType type);
FrayNode *fray_store (FrayChecker *c, FrayNode *record, int position, FrayNode *value);
FrayNode *fray_compare (FrayChecker *c, FrayComparison how, FrayNode *left, FrayNode *right);
FrayNode *fray_list_of (FrayChecker *c, FrayType member, guint count, FrayNode *const *members);
FrayNode *fray_record_of (FrayChecker *c, const FrayRecord *record, FrayNode *const *fields);
FrayNode *fray_class_test (FrayChecker *c, FrayOperation op, FrayType type, FrayNode *subject,
                           FrayClass class_);
/* Blocks are gathered in a GPtrArray, which this frees. */
FrayNode *fray_block (FrayChecker *c, GPtrArray *nodes, FrayType type);
FrayNode *fray_local (FrayChecker *c, FrayType type);
/* Adds to @block a new local that holds @value, and gives it. */
FrayNode *fray_let (FrayChecker *c, GPtrArray *block, FrayNode *value);
FrayNode *fray_assign (FrayChecker *c, FrayNode *local, FrayNode *value);
FrayNode *fray_each (FrayChecker *c, FrayNode *local, FrayNode *list, FrayNode *body, guint steps);
void fray_bind (FrayChecker *c, FrayName name);
FrayName *fray_look_up (FrayChecker *c, const char *name);

/* fray-declare.c */
void fray_declare (FrayChecker *c);
/* Calls @each with a new definition of @size bytes for each row of @table that has an id. */
void fray_declare_rows (FrayChecker *c, const char *table, gsize size, GPtrArray *into,
                        void (*each) (FrayChecker *, void *));
/* Reads @params after @first others, which the caller fills in. */
FraySignature fray_declare_signature (FrayChecker *c, FraySpot row, const char *params, guint first);
FrayFunction *fray_function_new (FrayChecker *c, const char *id, FraySpot spot, FrayType result, guint count,
                                 const FrayParam *params);
#define FRAY_PARAMS(...)                                                                                     \
  G_N_ELEMENTS (((FrayParam[]){ __VA_ARGS__ })), (FrayParam[]) { __VA_ARGS__ }
/* fray-declare-kinds.c */
/* The definition that @row extends, which is a symbol of @kind and, if that is FRAY_SYMBOL_KIND, of @base.
 * Gives NULL, and reports why, where the row is in a ring or has too many ancestors. So any walk up the
 * parents ends. */
void *fray_find_parent (FrayChecker *c, FraySpot row, FraySymbolKind kind, FrayBase base);
void fray_declare_kind_names (FrayChecker *c);
void fray_declare_kinds (FrayChecker *c);
/* fray-check-encounters.c */
void fray_declare_encounters (FrayChecker *c);
void fray_check_encounters (FrayChecker *c);
void fray_check_stat_values (FrayChecker *c, FraySpot row);

/* fray-check-formula.c. @wanted settles ambiguous names; FRAY_ANY takes anything. */
#define FRAY_ANY FRAY_T (ERROR)
FrayNode *fray_check_ast (FrayChecker *c, const FrayAst *ast, FrayType hint);
FrayNode *fray_check_ast_as (FrayChecker *c, const FrayAst *ast, FrayType wanted);
FrayNode *fray_check_formula (FrayChecker *c, FraySpot spot, FrayType hint);
FrayNode *fray_check_formula_as (FrayChecker *c, FraySpot spot, FrayType wanted);
FrayNode *fray_check_pure (FrayChecker *c, FraySpot spot, FrayType wanted);
FrayNode *fray_check_message (FrayChecker *c, FraySpot spot, gboolean saved);
FrayNode *fray_text_node (FrayChecker *c, const FrayMessage *message, guint count, FrayNode *const *parts);
/* A text of the program's own, or one that quotes the pack. */
FrayNode *fray_plain_text (FrayChecker *c, const char *text);
/* Whether @ast names a class outright. */
gboolean fray_check_class (FrayChecker *c, const FrayAst *ast, FrayClass *class_);
void fray_focus (FrayChecker *c, const FrayAst *ast);

/* fray-check-names.c */
FrayNode *fray_check_name (FrayChecker *c, const FrayAst *ast, FrayType hint);
FrayNode *fray_check_field (FrayChecker *c, const FrayAst *ast);
/* Whether @ast is the name that the probe looks at. */
gboolean fray_is_probed (const FrayChecker *c, const FrayAst *ast);
/* Tells the probe that its name came to @node, where @wanted was due. */
void fray_probe_note (FrayChecker *c, const FrayNode *node, FrayType wanted);

/* fray-check-calls.c */
FrayNode *fray_check_call (FrayChecker *c, const FrayAst *ast, FrayType hint);
/* The selector that @name means here with no receiver, or NULL. */
const FraySelector *fray_own_selector (FrayChecker *c, const char *name);
/* The value of a parameter that a call leaves out, or NULL if it has none. */
FrayNode *fray_param_fallback (FrayChecker *c, const FrayParam *param);

/* fray-check-dice.c */
/* A call of dice(), whose arguments have been counted. */
FrayNode *fray_check_dice_call (FrayChecker *c, const FrayAst *call);
/* A name such as 2d6, to which the pack gives no meaning. NULL if it is not meant for dice. */
FrayNode *fray_check_dice_name (FrayChecker *c, const char *name);

/* fray-check-forced.c: the forced rolls and shuffles of all tests, once every rule has been checked. */
void fray_check_forced_dice (FrayChecker *c);

/* fray-growth.c */
void fray_check_stat_growth (FrayChecker *c, FrayStat *stat);
void fray_check_fighter_growth (FrayChecker *c, FrayKind *template);

/* fray-check-measures.c */
void fray_check_measures (FrayChecker *c);

/* fray-check-strategies.c */
/* Checks that @key of @row names a strategy, or with @may_be_person a person. */
void fray_check_strategy_name (FrayChecker *c, FraySpot row, const char *key, gboolean may_be_person);
void fray_check_strategy (FrayChecker *c, FrayStrategy *strategy);

/* fray-check-steps.c */
FrayNode *fray_check_steps (FrayChecker *c, FraySpot spot);
/* Adds the steps to @block, and leaves the names that they define in scope. */
void fray_check_steps_into (FrayChecker *c, FraySpot spot, GPtrArray *block);
/* Gives the step's @key a @value, if it has that key. */
FrayNode *fray_step_name (FrayChecker *c, FraySpot step, const char *key, FrayNode *value);
/* The step's formula @key, or else @fallback; without either, the shape check has reported it. */
FrayNode *fray_step_formula (FrayChecker *c, FraySpot step, const char *key, FrayType wanted,
                             FrayNode *fallback);

/* fray-check-verbs.c */
/* @verb is one of fray_schema_verbs(). */
FrayNode *fray_check_builtin_verb (FrayChecker *c, FraySpot step, const FrayShape *verb);
#define FRAY_DECLARE_VERB(name, ...) FrayNode *fray_check_verb_##name (FrayChecker *c, FraySpot step);
FRAY_VERBS (FRAY_SKIP_ENTRY, FRAY_DECLARE_VERB, FRAY_DECLARE_VERB, FRAY_SKIP_ENTRY)
/* The step's formula @key, with the type and the default that the table of verbs gives it. */
FrayNode *fray_verb_argument (FrayChecker *c, FraySpot step, const char *key);
FrayNode *fray_check_expectation (FrayChecker *c, FraySpot spot);

/* fray-advice.c: once it is known who calls whom. */
void fray_advise (FrayChecker *c);

/* fray-check-hooks.c */
FrayNode *fray_lower_emit (FrayChecker *c, const FrayRecord *event, FrayNode *const *fields, FrayNode *order,
                           gboolean wanted);
typedef struct {
  FrayNode *who, *from, *optional, *min, *max;
  FrayNode *const *params;
  gboolean ordered;
} FrayAskParts;
FrayNode *fray_lower_ask (FrayChecker *c, const FrayRecord *question, const FrayAskParts *parts);
FrayNode *fray_lower_action (FrayChecker *c, FrayActionHead action, FrayNode *actor, FrayNode *thing,
                             FrayNode *targets, FrayNode *body);
FrayNode *fray_check_requirements (FrayChecker *c, FraySpot spot);
void fray_check_hooks (FrayChecker *c, FrayKind *kind);
void fray_check_query (FrayChecker *c, FrayRecord *query);
void fray_check_question (FrayChecker *c, FrayRecord *question);
FrayRecord *fray_find_record (FrayChecker *c, FrayValue *row, const char *key, FrayRecordKind kind);

/* fray-check-bodies.c */
void fray_check_bodies (FrayChecker *c);
/* Starts on @function's body, with its parameters in scope. */
void fray_begin (FrayChecker *c, FrayFunction *function);
FrayNode *fray_param (FrayChecker *c, guint index);

/* fray-purity.c */
typedef struct {
  const FrayNode *node;
  FrayPurity most;
} FrayDemand;
/* Has @node checked, once all rules are known, to do no more than @most. */
FrayNode *fray_demand (FrayChecker *c, FrayNode *node, FrayPurity most);
void fray_settle_purity (FrayChecker *c);
