/* A compiled program, as the machine reads it. compile/ builds all of this, and then it never changes.
 *
 * The checker's definitions (FrayStat, FrayKind and so on) describe the pack. A FrayBound... adds what is
 * true of one of them in this encounter: its compiled code, its prototype, and its keys as plain numbers. */
#pragma once

#include "check/fray-rules-private.h"
#include "vm/fray-battle.h"
#include "vm/fray-cell.h"

/* Masks tell quickly that a fighter has no trigger for an event, or no modifier of a stat. Indices may share
 * a bit, which costs only a longer search. A mask has 48, so that it never looks like a reference. */
#define FRAY_MASK_BIT(index) (G_GUINT64_CONSTANT (1) << ((index) % 48))

/* What the interpreter does itself; each is explained at its label there. The rest of the opcodes are
 * FRAY_OPERATIONS, each of which is a function. */
/* clang-format off */
#define FRAY_INSTRUCTIONS(X) \
  X (MOVE_CELL) X (LOAD) X (GET) X (GET_GLOBAL) X (PUT) X (GET_MODIFIED) X (GET_MEMBER) X (UNLESS_VISIBLE) \
  X (ADD) X (ADD_K) X (SUBTRACT) X (MULTIPLY) X (MULTIPLY_K) X (DIVIDE) X (DIVIDE_K) X (NEGATE) \
  X (FLOOR) X (CEILING) X (NEAREST) X (ABSOLUTE) X (MINIMUM) X (MAXIMUM) \
  X (LIST_COUNT) X (LIST_FIRST) X (LIST_PUSH) X (LIST_END) X (HELD) X (SAME_THING) X (OFFER) X (ASK) \
  /* Short cuts that only a fast program takes. */ \
  X (USE_BEGIN) X (USE_END) X (ADJUST) X (ADJUST_K) X (NEXT_ROUND) X (DRAW) X (LOOK_UP_GRID) \
  X (FORGET_TARGETS) X (RECALL_TARGET) X (REMEMBER_TARGET) X (EACH_MAP) X (EACH_FILTER) \
  X (RECALL_AND_OFFER) X (REMEMBER_AND_OFFER) \
  /* Each test is followed by its opposite. */ \
  X (JUMP) X (IF_SET) X (IF_CLEAR) X (IF_SAME) X (IF_OTHER) X (IF_IS) X (IF_IS_NOT) \
  X (IF_ROW) X (IF_OTHER_ROW) X (IF_FIELD_SET) X (IF_FIELD_CLEAR) \
  X (IF_HEARD) X (IF_UNHEARD) X (IF_HEARS) X (IF_DEAF) \
  /* Each six are in the order of FrayComparison. */ \
  X (IF_EQ) X (IF_NE) X (IF_LT) X (IF_GE) X (IF_GT) X (IF_LE) \
  X (IF_EQ_K) X (IF_NE_K) X (IF_LT_K) X (IF_GE_K) X (IF_GT_K) X (IF_LE_K) \
  X (IF_FIELD_EQ) X (IF_FIELD_NE) X (IF_FIELD_LT) X (IF_FIELD_GE) X (IF_FIELD_GT) X (IF_FIELD_LE) \
  X (SWITCH) X (LOOP) X (EACH_BEGIN) X (EACH_NEXT) X (CALL) X (METHOD) X (NOTIFY) X (RETURN) X (HALT) \
  X (ACTION_BEGIN) X (ACTION_END) X (CUT_POOLS) X (SECRET) X (MISSING) \
  X (UNLESS_OBSERVED) X (GUARD) X (TEXT) X (TRACE)

/* Pairs that a fast program runs as one (compile/fray-pairs.c). They are the commonest in the samples. */
#define FRAY_PAIRS(X) \
  X (GET, GET) X (GET, LOAD) X (GET, JUMP) X (GET, IF_SAME) X (GET, IF_OTHER) X (GET, IF_CLEAR) X (GET, LIST_PUSH) \
  X (GET, MULTIPLY) X (GET, DIVIDE) X (GET, CHANCE) X (GET, EACH_BEGIN) X (GET, LIST_COUNT) X (GET, LOOK_UP_GRID) \
  X (GET, PUT) X (GET, LIST_INDEX) X (GET_GLOBAL, GET) X (GET_GLOBAL, LISTENERS) \
  X (LOAD, LOAD) X (LOAD, PUT) X (LOAD, JUMP) X (LOAD, RETURN) X (LOAD, NOTIFY) X (LOAD, LIST_NEW) X (LOAD, EACH_BEGIN) \
  X (LOAD, MINIMUM) X (LOAD, MAXIMUM) X (LOAD, IF_CLEAR) X (LOAD, IF_SAME) X (LOAD, IF_OTHER) X (LOAD, ROLL) \
  X (PUT, PUT) X (PUT, GET_GLOBAL) X (PUT, MOVE_CELL) X (NEGATE, LIST_PUSH) X (NEGATE, CHANGE) \
  X (LIST_PUSH, EACH_NEXT) X (LIST_PUSH, LIST_END) X (LIST_COUNT, LIST_NEW) X (OFFER, EACH_NEXT) X (OFFER, JUMP) \
  X (LIST_NEW, EACH_BEGIN) X (LIST_NEW, EACH_MAP) X (LIST_NEW, EACH_FILTER) X (LIST_NEW, LIST_PUSH) X (RECORD_NEW, PUT) X (HELD, IF_SAME) X (HELD, IF_OTHER) \
  X (USE_END, JUMP) X (USE_BEGIN, ADJUST_K) X (ADJUST, USE_END) X (ADJUST_K, USE_END) X (ADJUST_K, GET) \
  X (MULTIPLY, GET) X (MULTIPLY, ADD) X (MULTIPLY, FLOOR) X (MULTIPLY, NEAREST) \
  /* The second may itself be a pair. */ \
  X (LIST_NEW, LIST_PUSH_THEN_LIST_END) X (LOAD, LIST_NEW_THEN_LIST_PUSH_THEN_LIST_END) \
  X (LIST_COUNT, LIST_NEW_THEN_EACH_BEGIN) X (LIST_COUNT, LIST_NEW_THEN_EACH_MAP) \
  X (LIST_COUNT, LIST_NEW_THEN_EACH_FILTER) X (GET, GET_THEN_LOOK_UP_GRID) X (LOAD, LOAD_THEN_ROLL) \
  X (MOVE_CELL, LIST_PUSH_THEN_EACH_NEXT) X (GET, GET_THEN_EACH_BEGIN) X (GET, GET_THEN_DIVIDE) \
  X (GET_GLOBAL, GET_THEN_IF_OTHER) X (GET, GET_THEN_IF_OTHER) X (MULTIPLY, GET_THEN_DIVIDE)
/* clang-format on */

typedef enum {
#define X(NAME, name, purity) FRAY_DO_##NAME,
  FRAY_OPERATIONS (X)
#undef X
#define X(NAME) FRAY_DO_##NAME,
    FRAY_INSTRUCTIONS (X)
#undef X
#define X(FIRST, SECOND) FRAY_DO_##FIRST##_THEN_##SECOND,
      FRAY_PAIRS (X)
#undef X
} FrayOpcode;

#define FRAY_CALL_REGISTERS 4 /* Arguments that a call copies; any more are put in place before it. */

/* Registers count from the frame's start. Register 0 always holds 0, and the parameters follow it. */
typedef struct {
  guint16 op;
  guint16 result;
  union {
    guint16 in[6];
    struct {
      guint16 low[4];
      gint32 number; /* How far to jump, a field's position, or where a callee's frame starts. */
    };
  };
  union {
    FrayCell constant;
    const void *data;
  };
  const FrayNode *node;
} FrayInstruction;

typedef struct FrayBoundRow FrayBoundRow;

/* A function, compiled for one row if it is a row's. */
typedef struct {
  const FrayFunction *function;
  const FrayBoundRow *row;
  FrayInstruction *instructions;
  guint cost, length;
  gboolean is_constant; /* All that it does is to return the constant of its first instruction. */
} FrayCode;

typedef struct {
  const FrayCode *code;
  double priority;
  int holder_at;
  gboolean anywhere;
  guint next; /* 1 + the index of the row's next hook for the same event or query; 0 after the last. */
} FrayBoundHook;

/* The first hook that a row has for one event or query. */
typedef struct {
  guint number; /* 1 + its index; or 0 if the row has none. */
  guint next;   /* The same of the one after. */
  int holder_at;
} FrayFirstHook;

/* Who may listen to one event or query: what its LISTENERS instructions have as their data. */
typedef struct {
  guint64 bit;                /* Its own, in the masks. */
  guint index;                /* Among the program's events and queries that anything listens to. */
  gboolean has_priorities;    /* Its hooks do not all have the same. */
  gboolean depends_on_fields; /* Some hook hears only what is about its holder. */
  int holder_at;              /* The field that is the holder for all its hooks, or 0. */
  FrayFirstHook first[];      /* By row. */
} FrayHookTable;

typedef struct {
  const FrayModifier *modifier;
  const FrayCode *code;
} FrayBoundModifier;

typedef struct {
  const FrayStat *stat;
  FrayCell value;
} FrayStatValue;

/* The "stats" of a row, an entrant or an encounter. */
typedef struct {
  FrayStatValue *values;
  guint count;
} FrayStatValues;

typedef struct {
  const FrayCode *code;
  gboolean pass, is_weighted;
  const FrayCode *locals;       /* Of the strategy whose line it is; or NULL. */
  const FrayStrategy *strategy; /* That one. */
  /* By row, a bit for each line of this question that may take such an option; and this line's bit. NULL and
   * 0 where that is not known. */
  const guint64 *takers;
  guint64 bit;
} FrayBoundPriority;

typedef struct {
  const FrayStrategy *row; /* NULL for a built-in one. */
  GArray **lines;          /* Of FrayBoundPriority, for each question that it has any for. */
  gboolean looks_ahead;
  guint playouts; /* For each answer, when it looks ahead; 0 for as many as are quick. */
  double horizon; /* Rounds. */
} FrayBoundStrategy;

typedef struct {
  const FrayCurve *curve;
  const FrayCode *code; /* NULL for a curve of points. */
} FrayBoundCurve;

typedef struct {
  const FrayBoundRow *skill;
  double level;
} FrayLearntSkill;

/* A row that the encounter can reach. Row 0 is the card that one cannot see, and has no kind. */
struct FrayBoundRow {
  const FrayKind *kind;
  guint index;
  FrayBase base;
  FrayCell prototype;
  FrayStatValues listed_stats; /* Of a template: those that a fighter takes when it becomes one. */
  FrayBoundHook *hooks;
  FrayBoundModifier *modifiers;
  guint n_hooks, n_modifiers;
  guint64 hook_mask, modifier_mask;
  gboolean person_only, modifies_pool;
  FrayStacking stacking;
  double duration, max_stacks;
  double priority; /* Of an effect; -1 for none. */
  gconstpointer group;
  guint terrain; /* Of a terrain: its index among those of the board. */
  /* Only a template has these. */
  const FrayBoundStrategy *strategy; /* Or NULL. */
  FrayBoundCurve *curves;
  FrayLearntSkill *learnt; /* By level. */
  guint n_curves, n_learnt;
};

/* A list that the pack gives as a literal. Like a prototype, it is made once and never moves. */
typedef struct {
  FrayCell cell;
  FrayNode *members;
  guint count;
} FrayBoundList;

/* A parameter as one row has it. */
typedef struct {
  FrayCell value;
  int position; /* Where an instance keeps it; 0 if it is `value`; -1 if the row has none. */
} FrayMemberEntry;

typedef struct {
  const FrayKind *template;
  double level;
  const FrayBoundStrategy *strategy; /* Or NULL. */
  FrayStatValues stats;
} FrayBoundEntrant;

typedef struct {
  FrayValue *value;
  const char *id;
  const FrayBoundStrategy *strategy; /* What the computer plays it by. */
  double level;
  FrayBoundEntrant *entrants; /* A fighter's is at its FRAY_FIGHTER_NUMBER, less 1. */
  guint n_entrants;
} FrayBoundSide;

/* A row is on offer while the field at `position` of the one asked, or of the option itself, is at least
 * `least`. */
typedef struct {
  double least;
  guint16 position;
  guint16 is_of_option;
  guint32 unknown; /* Its requirements are not that simple. */
} FrayOptionCondition;

/* What the ASK after a DRAW has in place of its FrayAsk. */
typedef struct {
  FrayAsk ask;
  guint64 sides_with_lines; /* A bit for each side in which a strategy may have lines for the question. */
  gboolean reads_options;   /* Some condition is of the option itself. */
  FrayOptionCondition by_row[];
} FrayOptionTable;

typedef struct {
  const FrayCode *entry, *start, *formula;
  FrayCell fallback; /* Its default. */
  gboolean modified;
  FrayBoundCurve growth;
} FrayBoundStat;

#define FRAY_NO_RESULT FRAY_WHOLE (G_MAXUINT64) /* No value has these bits. */

/* A look-up table whose one or two keys are choices, with a result or FRAY_NO_RESULT for every pair. */
typedef struct {
  gsize columns; /* For each value of the first key. */
  FrayCell results[];
} FrayLookUpGrid;

/* A choice's values are the whole numbers from 1 to `count`. */
typedef struct {
  const char **ids; /* From 0. */
  guint count;
} FrayBoundChoice;

typedef struct FrayBoundBoard FrayBoundBoard;
typedef struct FrayCarry FrayCarry;

struct FrayProgram {
  FrayRules *rules;
  const FrayEncounterRow *encounter;
  gboolean observed;
  gboolean has_secrets;
  GHashTable *held_secrets;         /* Only where a side looks ahead; see fray_find_held_secrets(). */
  GHashTable *wordings;             /* Only with held secrets; see fray_hash_wordings(). */
  GHashTable *masked_reads;         /* See fray_find_masked_reads(). */
  struct FrayTrailPlan *trail_plan; /* Only with masked parameters or fields. */
  gboolean tells_results;           /* To an observer: it is observed, or has held secrets. */
  GPtrArray *rows;
  GHashTable *row_of_kind;
  GHashTable *named;
  guint *hook_bits; /* For each record, 1 + its bit in the masks; 0 if nothing here listens. */
  int *heard_by;    /* For each record, the `holder_at` that all its listeners here share, or 0. */
  FrayBoundStat *stats;
  FrayBoundChoice *choices;
  FrayBoundSide *sides;
  guint n_sides, n_contenders;
  FrayBoundBoard *board;  /* NULL if the encounter has none; see fray-board.h. */
  GHashTable *strategies; /* From an id to its FrayBoundStrategy, for all that are in use. */
  guint round_limit;
  guint64 looking_ahead;        /* A bit for each side in which a fighter may. */
  guint64 questions_with_lines; /* A mask, by their indices: those that any strategy here has lines for. */
  guint64 limit_winners;
  gboolean has_person_only;
  /* Of the pools whose maximum any change of state may move, a bit as in the modifier masks. */
  guint64 unsteady_pools;
  const FrayCode *main, *entry, *expect;
  const FrayCode **measures; /* By measure; NULL for one that names what this encounter lacks. */
  const FrayCode *const *badges, *const *descriptions; /* By row, when observed. */
  guint frame_size;                                    /* Of the largest frame. */
  guint fixed; /* The heap below this never moves: the battle, and what rows' names stand for. */
  FrayBattle *start;
  /* Only of a campaign's stage; see fray-carry.h. */
  guint party;              /* The index of the campaign's side. */
  FrayBattle *unentered;    /* After the first: what a carry is written over. */
  gboolean has_fixed_entry; /* See fray_program_has_fixed_entry(). */
  FrayCarry *carry;         /* What all its battles begin with, or NULL if each is given its own. */

  /* Only the compiler uses the rest. */
  GHashTable *codes, *columns;
  GPtrArray *lists;         /* The FrayBoundList of each list literal, those within others first. */
  GHashTable *list_of_text; /* The same, by type and text. */
  GPtrArray *values;        /* What the members of those lists refer to. */
  GQueue pending;
  GPtrArray *memory;
  gboolean too_large;
};
