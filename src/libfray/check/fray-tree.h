/* What the checker lowers formulas and steps to. Lists, questions, events and queries are all spelt out in
 * these few nodes, so the engine's compiler knows control flow and operations and nothing else. */
#pragma once

#include "base/fray-value.h"
#include "schema/fray-verb-table.h"

typedef enum {
  FRAY_BASE_ERROR, /* Already reported; fits anywhere, so one mistake gives one problem. */
  FRAY_BASE_VOID,
  FRAY_BASE_NONE,
  FRAY_BASE_NUMBER,
  FRAY_BASE_FLAG,
  FRAY_BASE_TEXT,
  FRAY_BASE_CHOICE,
  FRAY_BASE_CELL, /* Of a board; see fray-cell-values.h. */
  FRAY_BASE_RECORD,
  FRAY_BASE_BATTLE,
  FRAY_BASE_FIGHTER,
  FRAY_BASE_TEMPLATE,
  FRAY_BASE_SIDE,
  FRAY_BASE_ZONE,
  FRAY_BASE_THING, /* Any of the five that follow. */
  FRAY_BASE_SKILL,
  FRAY_BASE_ITEM,
  FRAY_BASE_CARD,
  FRAY_BASE_EFFECT,
  FRAY_BASE_TERRAIN,
} FrayBase;

typedef struct {
  guint8 base;  /* A FrayBase. */
  guint8 depth; /* How many lists deep. */
  guint16 of;   /* Which choice or record. */
} FrayType;

#define FRAY_T(base) ((FrayType){ FRAY_BASE_##base, 0, 0 })
#define FRAY_LIST_T(base) ((FrayType){ FRAY_BASE_##base, 1, 0 })
#define FRAY_IS(type, name) ((type).base == FRAY_BASE_##name && (type).depth == 0)
#define FRAY_IS_THING(type) ((type).base >= FRAY_BASE_THING && (type).depth == 0)

typedef enum { FRAY_PURE, FRAY_ROLLS, FRAY_ACTS } FrayPurity;

/* The operations that the engine provides, with what each may do. Arguments are in the comments; "@" is the
 * node's `data`, and "#" its `index`. Those that belong to a verb are in the table of verbs. */
/* clang-format off */
#define FRAY_OPERATIONS(X) \
  X (POWER, power, PURE)                 /* base, exponent */ \
  X (MODULO, modulo, PURE)               /* a, b */ \
  X (ROOT, root, PURE)                   /* x */ \
  X (LOOK_UP, look_up, PURE)             /* @table: keys… */ \
  X (NO_PART, no_part, PURE)             /* @stat, of which none picks no part: always fails */ \
  X (WITH_VARIABLE, with_variable, PURE) /* @stat: the thing, which must have that variable */ \
  X (NARROW, narrow, PURE)               /* thing; #base that it must be */ \
  X (SAME_RECORD, same_record, PURE)     /* record, record */ \
  X (LIST_NEW, list_new, PURE)           /* room, as a number */ \
  X (LIST_JOIN, list_join, PURE)         /* list, list */ \
  X (LIST_WITHOUT, list_without, PURE)   /* list, list; #how to compare */ \
  X (LIST_INDEX, list_index, PURE)       /* list, member; #how to compare */ \
  X (LIST_AT, list_at, PURE)             /* list, position; #1: it must be there */ \
  X (LIST_SLICE, list_slice, PURE)       /* list, count; #0: the first, #1: all but those */ \
  X (LIST_ROTATE, list_rotate, PURE)     /* list, member */ \
  X (LIST_REVERSE, list_reverse, PURE)   /* list */ \
  X (LIST_SORT, list_sort, PURE)         /* list, keys */ \
  X (LIST_RANGE, list_range, PURE)       /* from, to */ \
  X (LIST_FLATTEN, list_flatten, PURE)   /* list of lists */ \
  X (HELD_KIND, held_kind, PURE)         /* fighter, thing */ \
  X (MAX_STACKS, max_stacks, PURE)       /* effect */ \
  X (ZONE_CARDS, zone_cards, PURE)       /* zone */ \
  X (BLANK_UNSEEN, blank_unseen, PURE)   /* thing, or list of things */ \
  X (MASK, mask, PURE)                   /* object; only the compiler adds it */ \
  X (TRAIL, trail, PURE)                 /* the same; see fray-trail-plan.h */ \
  X (RECORD_NEW, record_new, PURE)       /* @record */ \
  X (LISTENERS, listeners, PURE)         /* @record: record, fighters */ \
  X (WON, won, PURE)                     /* side or team; #1 for a side */ \
  X (NO_RESULT, no_result, PURE)         /* always fails */ \
  X (CHANCE, chance, ROLLS)              /* probability */ \
  X (ROLL, roll, ROLLS)                  /* lowest, highest */ \
  X (PICK, pick, ROLLS)                  /* list, count, [weights] */ \
  X (OFFER_BEGIN, offer_begin, PURE) \
  X (REASON, reason, PURE)               /* text; #0: clear it, #1: set it, #2: set it if there is none */ \
  X (REFUSE, refuse, PURE)               /* option, target */ \
  FRAY_VERB_OPERATIONS (X) \
  FRAY_BOARD_OPERATIONS (X)

/* Those from REACHABLE to WALK_AHEAD run the pack's costs, and their @ is the rules' `movement`. */
#define FRAY_BOARD_OPERATIONS(X) \
  X (HAS_BOARD, has_board, PURE) \
  X (ALL_CELLS, all_cells, PURE) \
  X (CELL_AT, cell_at, PURE)             /* x, y */ \
  X (CELL_X, cell_x, PURE)               /* cell */ \
  X (CELL_Y, cell_y, PURE)               /* cell */ \
  X (CELL_POSITION, cell_position, PURE) /* cell: among all, from 1 */ \
  X (CELL_TERRAIN, cell_terrain, PURE)   /* cell */ \
  X (CELL_OCCUPANT, cell_occupant, PURE) /* cell */ \
  X (CELL_FREE, cell_free, PURE)         /* cell */ \
  X (DISTANCE, distance, PURE)           /* cell, cell */ \
  X (NEIGHBOURS, neighbours, PURE)       /* cell */ \
  X (OCCUPANTS, occupants, PURE)         /* cells */ \
  X (IN_SIGHT, in_sight, PURE)           /* cell, cell */ \
  X (BURST, burst, PURE)                 /* centre, radius */ \
  X (LINE, line, PURE)                   /* from, toward, [length] */ \
  X (CONE, cone, PURE)                   /* from, toward, length */ \
  X (REACHABLE, reachable, PURE)         /* fighter, budget */ \
  X (PATH, path, PURE)                   /* fighter, goals, budget */ \
  X (PATH_COST, path_cost, PURE)         /* fighter, goals */ \
  X (PATH_COSTS, path_costs, PURE)       /* fighter, goals */ \
  X (WALK_PLAN, walk_plan, ACTS)         /* fighter, goals, budget */ \
  X (WALK_AHEAD, walk_ahead, PURE)       /* fighter, plan, position */ \
  X (WALK_STEP, walk_step, ACTS)         /* fighter, plan, position, next position */ \
  X (PUSH, push, ACTS)                   /* fighter, cell, how far */ \
  X (WARP, warp, ACTS)                   /* fighter, cell */ \
  X (SET_TERRAIN, set_terrain, ACTS)     /* cell, terrain */
/* clang-format on */

typedef enum {
#define X(NAME, name, purity) FRAY_OP_##NAME,
  FRAY_OPERATIONS (X)
#undef X
  /* These few are so common that the interpreter does them itself. */
  FRAY_OP_ADD,
  FRAY_OP_SUBTRACT,
  FRAY_OP_MULTIPLY,
  FRAY_OP_DIVIDE,
  FRAY_OP_NEGATE,
  FRAY_OP_FLOOR,
  FRAY_OP_CEILING,
  FRAY_OP_NEAREST,
  FRAY_OP_ABSOLUTE,
  FRAY_OP_MINIMUM,
  FRAY_OP_MAXIMUM,
  FRAY_OP_LIST_COUNT, /* list */
  FRAY_OP_LIST_FIRST, /* list */
  FRAY_OP_LIST_PUSH,  /* a list from LIST_NEW, member */
  FRAY_OP_LIST_END,   /* that list: gives it as a value */
  FRAY_OP_IS,         /* @class: fighter or thing */
  FRAY_OP_HELD,       /* @class: fighter */
  FRAY_OP_SAME_THING, /* thing, thing */
  FRAY_OP_HEARD,      /* @record: its fields; whether anyone might listen */
  FRAY_OP_OFFER,      /* option, target */
  FRAY_OP_ASK,        /* @ask: fighter, parameters, optional, fewest, most, prompt */
} FrayOperation;

typedef enum {
  FRAY_EQUAL,
  FRAY_UNEQUAL,
  FRAY_LESS,
  FRAY_NOT_LESS,
  FRAY_GREATER,
  FRAY_NOT_GREATER
} FrayComparison;

/* How list operations tell whether two members are the same. */
typedef enum { FRAY_SAME_BITS, FRAY_SAME_NUMBER, FRAY_SAME_THING, FRAY_SAME_CONTENTS } FraySameness;

typedef enum {
  FRAY_NODE_NUMBER,   /* `number` */
  FRAY_NODE_WHOLE,    /* #a flag, a choice's value, or 0 for none and the empty list */
  FRAY_NODE_CONSTANT, /* @constant, which an encounter may override */
  FRAY_NODE_ROW,      /* @row: what its name stands for */
  FRAY_NODE_LIST,     /* @value: a list that the pack gives as a literal */
  FRAY_NODE_BATTLE,
  FRAY_NODE_NAMED,   /* @symbol: a side or fighter that an encounter names */
  FRAY_NODE_LOCAL,   /* #local */
  FRAY_NODE_LET,     /* #local lives to the end of the block: [first value] */
  FRAY_NODE_ASSIGN,  /* #local: value */
  FRAY_NODE_FIELD,   /* #position: object */
  FRAY_NODE_STORE,   /* #position: record, value. With `op` set, the record is a value that others see. */
  FRAY_NODE_STAT,    /* @stat, #1 for its maximum, `op` set for its base: owner, [whose base to read] */
  FRAY_NODE_MEMBER,  /* @member: thing */
  FRAY_NODE_OP,      /* `op`: arguments */
  FRAY_NODE_COMPARE, /* `op` is a FrayComparison, #1 if of numbers: left, right */
  FRAY_NODE_AND,
  FRAY_NODE_OR,
  FRAY_NODE_NOT,
  FRAY_NODE_IF,    /* test, then, [else] */
  FRAY_NODE_BLOCK, /* Its value is its last node's. */
  FRAY_NODE_LOOP,  /* #steps a turn: body */
  FRAY_NODE_EACH,  /* #local, `number` steps a turn: list, body */
  FRAY_NODE_BREAK,
  FRAY_NODE_CONTINUE,
  FRAY_NODE_RETURN,    /* [value] */
  FRAY_NODE_CALL,      /* @function: arguments */
  FRAY_NODE_METHOD,    /* @selector: thing, arguments */
  FRAY_NODE_INHERITED, /* @function, run for the same thing: arguments */
  FRAY_NODE_NOTIFY,    /* Calls each listener: listeners, record */
  FRAY_NODE_ACTION,    /* @action: actor, thing, targets, body */
  FRAY_NODE_FINALLY,   /* body, and what runs however that is left */
  /* The rest only observe, and a battle that is not traced leaves them out. */
  FRAY_NODE_ENTER, /* The function shows as called: body */
  FRAY_NODE_LINE,
  FRAY_NODE_TEXT,     /* @message: the values of its formulas. With `op` set, nothing else is running. */
  FRAY_NODE_OBSERVED, /* #1 if it makes a result: body */
} FrayNodeKind;

/* A place in the pack. */
typedef struct {
  const char *path;
  const char *source; /* The text there, if it is a formula or a message. */
  guint line;
  const char *name; /* Of the variable that the step there defines or sets; or NULL. */
} FraySite;

/* Why a trace records a node's value. */
enum {
  FRAY_WATCH_PART = 1,
  FRAY_WATCH_WHOLE,    /* It is the whole formula. */
  FRAY_WATCH_DEFINED,  /* It is the new variable named by `data`, */
  FRAY_WATCH_ASSIGNED, /* or one that a step may have changed. */
  FRAY_WATCH_REFUSED,  /* It is the option that is about to be refused. */
};

typedef struct FrayNode FrayNode;
struct FrayNode {
  guint8 kind; /* A FrayNodeKind. */
  guint8 op;
  guint8 watch; /* 0, or a FRAY_WATCH_*. */
  FrayType type;
  guint16 start, end; /* Bytes of the site's source. */
  int index;
  union {
    double number;
    const void *data;
  };
  const FraySite *site;
  guint count;
  FrayNode **args;
};
