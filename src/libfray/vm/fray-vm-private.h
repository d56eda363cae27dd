/* The engine's insides.
 *
 * Every value is one 64-bit cell, and all zeros is 0, no, none and the empty list alike. Objects are runs of
 * cells in the battle's heap, referred to by a tagged offset that no finite number looks like, so the
 * collector finds references without knowing types. It runs only between instructions: within an operation,
 * pointers into the heap stay good. A failure leaves by longjmp, so operations own no memory. */
#pragma once

#include "base/fray-arithmetic.h"
#include "check/fray-rules-private.h"
#include "vm/fray-tally.h"

#include <glib/gi18n.h>
#include <math.h>
#include <setjmp.h>

#define FRAY_STEP_BUDGET 2000000 /* In one round. */
#define FRAY_MAX_DEPTH 10000     /* Of calls that cost. */
#define FRAY_MAX_NESTING 32      /* Of modifiers that read modified stats. */
#define FRAY_MAX_LIST 10000
#define FRAY_MAX_OPTIONS 16384
#define FRAY_MOST_DRAWN_FROM 64 /* Options; a longer question takes no short cut. */
#define FRAY_MAX_HELD 1000      /* Effects or skills of one fighter. */
#define FRAY_HEAP_CELLS (1U << 22)
#define FRAY_SMALL_OBJECT 8        /* Cells that are cleared whatever the size, since that takes no call. */
#define FRAY_FIRST_COLLECTION 4096 /* Cells that new code may use before anything is collected. */
#define FRAY_STACK_CELLS (1U << 20)
#define FRAY_MAX_FRAMES (1U << 16)
#define FRAY_MASK_BIT(index) (G_GUINT64_CONSTANT (1) << ((index) % 48))

typedef union {
  guint64 bits;
  double number;
} FrayCell;

#define FRAY_NONE ((FrayCell){ .bits = 0 })
#define FRAY_WHOLE(value) ((FrayCell){ .bits = (value) })
#define FRAY_NUMBER(value) ((FrayCell){ .number = (value) })
#define FRAY_REFERENCE_TAG G_GUINT64_CONSTANT (0xFFFD)
#define FRAY_REFERENCE(offset) FRAY_WHOLE (FRAY_REFERENCE_TAG << 48 | (offset))
#define FRAY_AT(battle, cell) ((battle)->heap + (guint32) (cell).bits)

/* A header holds the object's size, and this above it. */
typedef enum {
  FRAY_OBJECT_LIST,
  FRAY_OBJECT_RECORD,
  FRAY_OBJECT_BATTLE,
  FRAY_OBJECT_FIGHTER,
  FRAY_OBJECT_SIDE,
  FRAY_OBJECT_ZONE,
  FRAY_OBJECT_THING
} FrayObjectKind;

/* The heap begins with an empty list, which is what none points at, and then the battle. */
#define FRAY_BATTLE_OFFSET FRAY_LIST_ITEMS
#define FRAY_THE_BATTLE FRAY_REFERENCE (FRAY_BATTLE_OFFSET)
#define FRAY_GLOBALS(battle) ((battle)->heap + FRAY_BATTLE_OFFSET)

/* clang-format off */
#define FRAY_INSTRUCTIONS(X) \
  X (MOVE_CELL) X (LOAD) X (GET) X (GET_GLOBAL) X (PUT) X (GET_MODIFIED) X (GET_MEMBER) X (UNLESS_VISIBLE) \
  X (ADD) X (ADD_K) X (SUBTRACT) X (MULTIPLY) X (MULTIPLY_K) X (DIVIDE) X (DIVIDE_K) X (NEGATE) \
  X (FLOOR) X (CEILING) X (NEAREST) X (ABSOLUTE) X (MINIMUM) X (MAXIMUM) \
  X (LIST_COUNT) X (LIST_FIRST) X (LIST_PUSH) X (LIST_END) X (HELD) X (SAME_THING) X (OFFER) X (ASK) \
  /* Short cuts that only a fast program takes. */ \
  X (USE_BEGIN) X (USE_END) X (ADJUST) X (ADJUST_K) X (NEXT_ROUND) X (DRAW) \
  /* Each test is followed by its opposite. */ \
  X (JUMP) X (IF_SET) X (IF_CLEAR) X (IF_SAME) X (IF_OTHER) X (IF_IS) X (IF_IS_NOT) \
  X (IF_HEARD) X (IF_UNHEARD) X (IF_HEARS) X (IF_DEAF) \
  /* Each six are in the order of FrayComparison. */ \
  X (IF_EQ) X (IF_NE) X (IF_LT) X (IF_GE) X (IF_GT) X (IF_LE) \
  X (IF_EQ_K) X (IF_NE_K) X (IF_LT_K) X (IF_GE_K) X (IF_GT_K) X (IF_LE_K) \
  X (IF_FIELD_EQ) X (IF_FIELD_NE) X (IF_FIELD_LT) X (IF_FIELD_GE) X (IF_FIELD_GT) X (IF_FIELD_LE) \
  X (SWITCH) X (LOOP) X (EACH_BEGIN) X (EACH_NEXT) X (CALL) X (METHOD) X (NOTIFY) X (RETURN) X (HALT) \
  X (ACTION_BEGIN) X (ACTION_END) X (CUT_POOLS) X (SECRET) X (MISSING) \
  X (UNLESS_OBSERVED) X (GUARD) X (TEXT) X (TRACE)
/* clang-format on */

typedef enum {
#define X(NAME, name, purity) FRAY_DO_##NAME,
  FRAY_OPERATIONS (X)
#undef X
#define X(NAME) FRAY_DO_##NAME,
    FRAY_INSTRUCTIONS (X)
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
  guint cost;
} FrayCode;

typedef struct {
  const FrayHook *hook;
  const FrayCode *code;
} FrayBoundHook;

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
  gconstpointer group;
};

/* A parameter as one row has it. */
typedef struct {
  FrayCell value;
  int position; /* Where an instance keeps it; 0 if it is `value`; -1 if the row has none. */
} FrayMemberEntry;

typedef struct {
  const FrayCode *code;
  gboolean pass;
} FrayBoundPriority;

typedef struct {
  FrayValue *value;
  const char *id;
  const FrayStrategy *strategy; /* NULL for random. */
  GArray **lines;               /* Of FrayBoundPriority, for each question that it has any for. */
  guint playouts;               /* For each answer, when it looks ahead; 0 for as many as are quick. */
  double horizon;               /* Rounds. */
} FrayBoundSide;

/* A row is on offer while the field at `position` of the one asked is at least `least`. */
typedef struct {
  double least;
  guint32 position;
  guint32 unknown; /* It is not that simple. */
} FrayGate;

/* What the ASK after a DRAW has in place of its FrayAsk. */
typedef struct {
  FrayAsk ask;
  guint64 lined; /* A bit for each side whose strategy has lines for the question. */
  FrayGate by_row[];
} FrayOptionTable;

typedef struct {
  const FrayCode *entry, *start, *formula;
  FrayCell fallback; /* Its default. */
  gboolean modified;
} FrayBoundStat;

/* A choice's values are the whole numbers from 1 to `count`. */
typedef struct {
  const char **ids; /* From 0. */
  guint count;
} FrayBoundChoice;

struct FrayProgram {
  FrayRules *rules;
  const FrayEncounter *encounter;
  gboolean observed;
  gboolean has_secrets;
  GHashTable *held_secrets; /* Only where a side looks ahead; see fray_find_held_secrets(). */
  gboolean tells_results;   /* To an observer: it is observed, or has held secrets. */
  GPtrArray *rows;
  GHashTable *row_of_kind;
  GHashTable *named;
  guint *hook_bits; /* For each record, 1 + its bit in the masks; 0 if nothing here listens. */
  int *heard_by;    /* For each record, the `holder_at` that all its listeners here share, or 0. */
  FrayBoundStat *stats;
  FrayBoundChoice *choices;
  FrayBoundSide *sides;
  guint n_sides, n_contenders;
  guint round_limit;
  guint64 looking_ahead; /* A bit for each side that does. */
  guint64 limit_winners;
  gboolean has_person_only;
  /* Of the pools whose maximum any change of state may move, a bit as in the modifier masks. */
  guint64 unsteady_pools;
  const FrayCode *main, *entry, *expect;
  const FrayCode *const *badges, *const *descriptions; /* By row, when observed. */
  guint frame_size;                                    /* Of the largest frame. */
  guint fixed; /* The heap below this never moves: the battle, and what rows' names stand for. */
  FrayBattle *start;

  GHashTable *codes, *columns;
  GQueue pending;
  GPtrArray *memory;
  gboolean too_large;
};

typedef struct {
  const FrayInstruction *call; /* In the caller. */
  const FrayCode *code;
  guint32 base; /* Of the caller's registers. */
  guint32 depth;
} FrayFrame;

typedef struct {
  FrayCell value, target;
  guint refusal; /* 0 when it may be picked; otherwise 1 + the observer's number for the reason. */
  guint16 pick;  /* 0, or its place in the answer from 1. */
  guint16 taken;
  double score;
} FrayOffer;

/* What the engine tells an observer. `subject` is who or what it happened to. */
typedef enum {
  FRAY_NOTE_CALL,   /* data: the code; cells: its parameters */
  FRAY_NOTE_RETURN, /* data: the code; value */
  FRAY_NOTE_LINE,
  FRAY_NOTE_VALUE,
  FRAY_NOTE_MODIFIER, /* data: the stat; other: the thing, or none for the base (index -1) or the rounding
                         (-2); index: which of the row's; amount */
  FRAY_NOTE_CHANCE,   /* amount; value; index: forced */
  FRAY_NOTE_ROLL,     /* amount to other; value; index: forced */
  FRAY_NOTE_OFFER,
  FRAY_NOTE_OFFER_END,
  FRAY_NOTE_QUESTION,
  FRAY_NOTE_ANSWER, /* The offers have their picks. */
  FRAY_NOTE_ROUND,
  FRAY_NOTE_PHASE,  /* index: begins */
  FRAY_NOTE_ACTION, /* subject: the actor; other: the thing; value: the targets */
  FRAY_NOTE_ACTION_END,
  FRAY_NOTE_STAT,    /* data: the stat; index: its maximum; value: before; amount; other: the source; text */
  FRAY_NOTE_MISS,    /* other: the source; text */
  FRAY_NOTE_ADDED,   /* other: the effect or skill */
  FRAY_NOTE_CHANGED, /* other: the effect */
  FRAY_NOTE_REMOVED, /* other: the effect or skill; index: expired */
  FRAY_NOTE_RESULT,  /* data: a FrayNotedResult */
  FRAY_NOTE_PLACE,
  FRAY_NOTE_CREATE,
  FRAY_NOTE_BECOME,
  FRAY_NOTE_MOVE,    /* value: from; other: to; index */
  FRAY_NOTE_SETTLED, /* A change of several parts is whole. */
  FRAY_NOTE_REVEAL,  /* data: the stat, or NULL for a card */
  FRAY_NOTE_CONCEAL, /* data: the stat */
  FRAY_NOTE_SAY,     /* text */
  FRAY_NOTE_RANK,    /* amount; value: the reward; index: there is one */
  FRAY_NOTE_FINISH,  /* text; index: at the round limit */
  FRAY_NOTE_ENTRY, /* data: the stat; its `entry` formula, or with index its `start`, is about to get value */
} FrayNoteKind;

typedef struct {
  FrayNoteKind kind;
  FrayCell subject, other, value;
  double amount;
  int index;
  guint text; /* From the observer's text(), or 0. */
  const void *data;
  const FrayCell *cells;
  const FrayNode *node;
} FrayNote;

/* As the index of a FRAY_NOTE_STAT: a pool fell with its maximum, which is no damage. */
#define FRAY_NOTED_QUIETLY 2

typedef struct FrayObserver FrayObserver;
struct FrayObserver {
  void (*note) (FrayObserver *observer, FrayBattle *battle, const FrayNote *note);
  /* Fills in the message of @node and gives it a number above 0. Without @values, one of its formulas failed.
   */
  guint (*text) (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values);
  gboolean traces;
};

/* The part of the state that is not in the battle's arrays. */
typedef struct {
  FrayBattleStatus status;
  guint64 seed, streams;
  guint64 dice[4];
  const FrayInstruction *pc;
  guint base, frames, stack_used;
  guint top, floor, collect_at;
  gint64 budget;
  guint64 hook_mask, winners;
  /* Side by side, the first and third would be added to as one vector, whose load then stalls. */
  guint actions, questions, action_depth, remarks, fighters_made, effects_made;
  guint offers, picks;
  guint reason; /* The latest refusal; at a question, its prompt. */
  FrayCell asked, params, picked_targets;
  guint fewest, most;
  gboolean optional;
  gboolean gathering;     /* A question's options; kept only in a program with held secrets. */
  FrayCell viewer;        /* While a formula may read only what one side sees: that side. */
  gboolean read_a_secret; /* It has tried to read more. */
  guint nesting, muted;
  const gboolean *chances;
  const double *rolls;
  guint n_chances, n_rolls;
} FrayMachine;

typedef struct FrayPast FrayPast;

/* The battles on which a strategy looks ahead. */
typedef enum { FRAY_SCRATCH_WORLD, FRAY_SCRATCH_TRIAL, FRAY_SCRATCHES } FrayScratch;

struct FrayBattle {
  FrayMachine s;
  FrayCell *heap, *stack;
  FrayFrame *frames;
  FrayOffer *offers;

  const FrayProgram *program;
  FrayBoundRow *const *rows; /* The program's. */
  FrayCell *spare;           /* For the collector. */
  FrayObserver *observer;
  FrayTally *tally;
  GCancellable *cancellable;
  gboolean unattended;
  double last_round;     /* That may begin. */
  guint64 looking_ahead; /* The program's, but none in a copy that is being played out. */
  /* These three are made on first use. */
  FrayBattle *scratch[FRAY_SCRATCHES];
  FrayPast *pasts; /* By side. */
  GHashTable *secret_origins;
  gboolean stops_at_secrets; /* It waits at a SECRET instruction, as at a question. */
  jmp_buf *escape;
  /* Where to go on if a formula fails that only a message needs. */
  struct {
    const FrayInstruction *pc;
    guint base, frames;
    gint64 budget;
  } guard;
  int failure_code;
  gboolean ran_away; /* It failed for want of steps or depth. */
  char failure[512];
};

#define FRAY_NOTE(battle, ...)                                                                               \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (G_UNLIKELY ((battle)->observer != NULL))                                                             \
      fray_tell ((battle), &(FrayNote){ __VA_ARGS__ });                                                      \
  }                                                                                                          \
  G_STMT_END

/* compile/fray-program.c */
const FrayBoundRow *fray_program_row (const FrayProgram *program, const FrayKind *kind);
guint fray_program_named (const FrayProgram *program, FrayBase base, const char *name);

/* fray-interpreter.c */
FrayCell fray_execute (FrayBattle *battle);
void fray_enter (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args);
/* Runs pure code from within an operation. Its result must not be anything that it made. */
FrayCell fray_evaluate (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args);

/* fray-battle.c */
FrayBattle *fray_battle_allocate (const FrayProgram *program);
/* One in which nobody looks ahead. */
FrayBattle *fray_battle_allocate_scratch (const FrayProgram *program);
FrayBattle *fray_battle_scratch (FrayBattle *battle, FrayScratch which);
G_NORETURN void fray_fail (FrayBattle *battle, const char *format, ...) G_GNUC_PRINTF (2, 3);
G_NORETURN void fray_fail_budget (FrayBattle *battle);
G_NORETURN void fray_fail_none (FrayBattle *battle);
G_NORETURN void fray_finish (FrayBattle *battle);
void fray_check_cancelled (FrayBattle *battle);
void fray_tell (FrayBattle *battle, FrayNote *note);
/* Runs @work; FALSE if it fails. With @aside, the battle is as it was afterwards, whatever happened. */
gboolean fray_try (FrayBattle *battle, gboolean aside, void (*work) (FrayBattle *, void *), void *data);

/* fray-heap.c */
void fray_collect (FrayBattle *battle);
FrayCell fray_object_copy (FrayBattle *battle, FrayCell object);
/* A list of @count zeros, to fill in before it is used. */
FrayCell fray_list_new (FrayBattle *battle, guint count);
FrayCell fray_list_insert (FrayBattle *battle, FrayCell list, guint index, FrayCell member);
/* Both replace the list in a field of @object. */
void fray_append_to (FrayBattle *battle, FrayCell object, guint field, FrayCell member);
void fray_remove_from (FrayBattle *battle, FrayCell object, guint field, FrayCell member);

/* fray-dice.c */
void fray_seed (FrayBattle *battle, guint64 seed);
guint64 fray_roll_below (FrayBattle *battle, guint64 count);

/* fray-stats.c */
FrayCell fray_stat_get (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum);
void fray_reset_stats (FrayBattle *battle, const FrayStat *const *stats);
/* Writes @stats to @object as they are, with no limits and no notes. A pool starts full. */
void fray_fill_stats (FrayBattle *battle, FrayCell object, const FrayStatValues *stats);
FrayCell fray_default_source (const FrayBattle *battle, FrayCell given);

/* fray-pools.c: each cuts pools to their maxima. */
void fray_cut_pool (FrayBattle *battle, FrayCell owner, const FrayStat *stat);
void fray_cut_pools (FrayBattle *battle, FrayCell fighter);
void fray_cut_unsteady_pools (FrayBattle *battle);
/* Whether the amount that @modifier gives can change while its own thing does not. */
gboolean fray_modifier_is_unsteady (const FrayModifier *modifier);

/* fray-things.c */
/* Searches skills (0), equipment (1), effects (2) and active cards, from @first_list on. */
FrayCell fray_held (const FrayBattle *battle, FrayCell fighter, const guint8 *class_, guint first_list);
void fray_refresh_hooks (FrayBattle *battle, FrayCell fighter);
/* Instances of the things in the list @kinds, for @holder. */
FrayCell fray_instances (FrayBattle *battle, FrayCell kinds, FrayCell holder);

/* fray-fighters.c */
/* A fighter on the field, with instances of the prototypes in the lists @skills and @equipment. It is in no
 * side's lists until fray_refresh_places(). */
FrayCell fray_fighter_new (FrayBattle *battle, FrayCell template, FrayCell side, FrayCell skills,
                           FrayCell equipment);
void fray_fighter_set_place (FrayBattle *battle, FrayCell fighter, FrayFighterPlace place);
/* Works out the stats at entry: all of them, or @only these. */
void fray_fighter_enter (FrayBattle *battle, FrayCell fighter, const FrayStatValues *only);
void fray_refresh_places (FrayBattle *battle);
void fray_fighter_destroy (FrayBattle *battle, FrayCell fighter);

/* fray-cards.c */
void fray_make_zones (FrayBattle *battle, FrayCell object, FrayCell owner);
gboolean fray_zone_visible (const FrayBattle *battle, FrayCell zone, FrayCell side);
/* A copy of @like that is in no zone yet. */
FrayCell fray_card_new (FrayBattle *battle, FrayCell like);
/* Puts @card at @index of the zone @to; or with none, out of the battle. */
void fray_card_move (FrayBattle *battle, FrayCell card, FrayCell to, guint index);
#define FRAY_BOTTOM G_MAXUINT

/* fray-tally.c: only for a battle that has a tally. */
typedef enum { FRAY_TALLY_BEGUN, FRAY_TALLY_RENEWED, FRAY_TALLY_ENDED } FrayTallyEvent;

void fray_tally_create (FrayBattle *battle, FrayCell fighter);
/* Just before @fighter goes @to a place. */
void fray_tally_place (FrayBattle *battle, FrayCell fighter, FrayFighterPlace to);
void fray_tally_effect (FrayBattle *battle, FrayCell holder, FrayCell effect, FrayTallyEvent event);
void fray_tally_leave (FrayBattle *battle, FrayCell fighter);

/* fray-ask.c */
/* Whether the question at the program counter has anything to pick. */
gboolean fray_ask_begin (FrayBattle *battle, const FrayInstruction *ask, const FrayCell *registers);
void fray_ask_decide (FrayBattle *battle);
/* Both make picks: as the side's strategy does without looking ahead, and by lot. */
void fray_ask_follow_strategy (FrayBattle *battle);
void fray_ask_draw (FrayBattle *battle, guint64 *stream);
void fray_ask_forget_picks (FrayBattle *battle);
/* The picks in order, as a new array of guint: their positions among the options that may be picked. */
GArray *fray_ask_get_picks (const FrayBattle *battle);
void fray_ask_set_picks (FrayBattle *battle, const GArray *picks);
/* In a fast program, all of a question whose one answer is drawn by lot. FALSE, with nothing done, for any
 * other. */
gboolean fray_ask_draw_offer (FrayBattle *battle, const FrayInstruction *ask, FrayCell *registers);
/* The answer that the offers' picks make. */
FrayCell fray_ask_end (FrayBattle *battle);
/* Answers the waiting question with those picks. */
void fray_ask_resume (FrayBattle *battle);
gboolean fray_offer_is_blind (const FrayBattle *battle, const FrayOffer *offer);
gboolean fray_offer_is_for_person (const FrayBattle *battle, const FrayOffer *offer);
void fray_offer_pick (FrayBattle *battle, FrayOffer *offer);

/* fray-look-ahead.c */
void fray_look_ahead (FrayBattle *battle, const FrayBoundSide *side);

/* fray-guess.c */
/* Guesses all the cards and stats that the one asked cannot see. */
void fray_guess_hidden (FrayBattle *battle, guint64 *stream);
/* Both guess one thing that is hidden from @side. */
void fray_guess_stat (FrayBattle *battle, FrayCell side, FrayCell fighter, const FrayStat *stat,
                      guint64 *stream);
void fray_guess_card (FrayBattle *battle, FrayCell side, FrayCell card, guint64 *stream);
/* Once the cards are dealt; and whenever @card has come @from a zone or from none. */
void fray_assign_stocks (FrayBattle *battle);
void fray_follow_stock (FrayBattle *battle, FrayCell card, FrayCell from);

/* fray-past.c */
/* At a SECRET instruction, or at a question whose picks have been made. */
void fray_past_note (FrayBattle *battle);
/* Whether what happens there is a secret from the side of this index. */
gboolean fray_is_secret_from (const FrayBattle *battle, guint side);
/* For when the battle is changed from outside, so that running its past again would not lead here. */
void fray_past_forget (FrayBattle *battle);
void fray_past_copy (FrayBattle *to, const FrayBattle *from);
void fray_past_free (FrayBattle *battle);

#define FRAY_OPERATION(name)                                                                                 \
  FrayCell fray_op_##name (FrayBattle *battle, const FrayInstruction *instruction, const FrayCell *registers)
#define FRAY_IN(n) (registers[instruction->in[n]])
#define X(NAME, name, purity) FRAY_OPERATION (name);
FRAY_OPERATIONS (X)
#undef X

static inline void
fray_charge (FrayBattle *battle, guint64 steps)
{
  battle->s.budget -= (gint64) steps;
  if (G_UNLIKELY (battle->s.budget < 0))
    fray_fail_budget (battle);
}

/* An object whose cells, but for its header, the caller must fill. */
static inline FrayCell
fray_reserve (FrayBattle *battle, FrayObjectKind kind, guint size)
{
  guint offset = battle->s.top;
  if (G_UNLIKELY (size > FRAY_HEAP_CELLS - FRAY_SMALL_OBJECT - offset))
    fray_fail (battle, "%s", _ ("the battle’s lists and records outgrow its memory"));
  battle->s.top += size;
  battle->heap[offset].bits = (guint64) kind << 32 | size;
  return FRAY_REFERENCE (offset);
}

static inline FrayCell
fray_allocate (FrayBattle *battle, FrayObjectKind kind, guint size)
{
  FrayCell object = fray_reserve (battle, kind, size), *cells = FRAY_AT (battle, object) + 1;
  memset (cells, 0, FRAY_SMALL_OBJECT * sizeof (FrayCell));
  if (G_UNLIKELY (size - 1 > FRAY_SMALL_OBJECT))
    memset (cells, 0, (size - 1) * sizeof (FrayCell));
  return object;
}

/* The object that @cell refers to, which must be one. */
static inline FrayCell *
fray_object (FrayBattle *battle, FrayCell cell)
{
  if (G_UNLIKELY (!cell.bits))
    fray_fail_none (battle);
  return FRAY_AT (battle, cell);
}

/* Sets a field. Unlike an assignment through FRAY_AT(), this is safe when working out @value allocates. */
static inline void
fray_put (FrayBattle *battle, FrayCell object, guint field, FrayCell value)
{
  FRAY_AT (battle, object)[field] = value;
}

static inline FrayObjectKind
fray_object_kind (const FrayBattle *battle, FrayCell cell)
{
  return FRAY_AT (battle, cell)->bits >> 32;
}

static inline const FrayBoundRow *
fray_row_of (const FrayBattle *battle, FrayCell cell)
{
  return battle->rows[FRAY_AT (battle, cell)[FRAY_THING_ROW].bits];
}

static inline const FrayZone *
fray_zone_of (const FrayBattle *battle, FrayCell zone)
{
  return battle->program->rules->zones->pdata[FRAY_AT (battle, zone)[FRAY_ZONE_INDEX].bits];
}

static inline FrayCell
fray_side_of (const FrayBattle *battle, FrayCell fighter)
{
  return FRAY_AT (battle, fighter)[FRAY_FIGHTER_SIDE];
}

static inline guint
fray_side_index (const FrayBattle *battle, FrayCell fighter)
{
  return FRAY_AT (battle, FRAY_AT (battle, fighter)[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits;
}

static inline guint
fray_count (const FrayBattle *battle, FrayCell list)
{
  return FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits;
}

static inline FrayCell *
fray_items (const FrayBattle *battle, FrayCell list)
{
  return FRAY_AT (battle, list) + FRAY_LIST_ITEMS;
}

/* Runs the next statement for each member of @list, with @item pointing at a copy of it. The loop counts in
 * offsets, so the statement may allocate. */
#define FRAY_EACH(battle, item, list)                                                                        \
  for (FrayCell item[1], item##_list = (list), item##_at = { (guint32) item##_list.bits + FRAY_LIST_ITEMS }, \
                         item##_end = { item##_at.bits + fray_count (battle, item##_list) };                 \
       item##_at.bits < item##_end.bits && (*(item) = (battle)->heap[item##_at.bits], TRUE);                 \
       item##_at.bits++)

static inline gboolean
fray_is_card_in_play (const FrayBattle *battle, FrayCell thing)
{
  return thing.bits && fray_row_of (battle, thing)->base == FRAY_BASE_CARD &&
         FRAY_AT (battle, thing)[FRAY_THING_ZONE].bits;
}

static inline gboolean
fray_card_is_hidden_from (const FrayBattle *battle, FrayCell thing, FrayCell side)
{
  return fray_is_card_in_play (battle, thing) &&
         !fray_zone_visible (battle, FRAY_AT (battle, thing)[FRAY_THING_ZONE], side);
}

/* @hidden is that of a FrayStat. A template has no side, and no secrets. */
static inline gboolean
fray_stat_is_hidden_from (const FrayBattle *battle, FrayCell fighter, int hidden, FrayCell side)
{
  const FrayCell *object = FRAY_AT (battle, fighter);
  return hidden >= 0 && fighter.bits && object[FRAY_FIGHTER_SIDE].bits &&
         object[FRAY_FIGHTER_SIDE].bits != side.bits &&
         !(object[FRAY_FIGHTER_REVEALED].bits & FRAY_MASK_BIT (hidden));
}

/* The viewer must not learn of a hidden card from what that card does. */
static inline gboolean
fray_is_unseen (const FrayBattle *battle, FrayCell thing)
{
  return G_UNLIKELY (battle->s.viewer.bits) && fray_card_is_hidden_from (battle, thing, battle->s.viewer);
}

/* Whether the battle must remember its past for the sides that look ahead. */
static inline gboolean
fray_keeps_past (const FrayBattle *battle)
{
  return G_UNLIKELY (battle->looking_ahead) && battle->program->held_secrets;
}

/* A kind's own name is the same as any of its instances. */
static inline gboolean
fray_same_thing (const FrayBattle *battle, FrayCell a, FrayCell b)
{
  return a.bits == b.bits || (a.bits && b.bits &&
                              (FRAY_AT (battle, a)[FRAY_THING_KIND].bits == b.bits ||
                               FRAY_AT (battle, b)[FRAY_THING_KIND].bits == a.bits));
}

static inline double
fray_finite (FrayBattle *battle, double number)
{
  if (G_UNLIKELY (!(fabs (number) <= G_MAXDOUBLE)))
    fray_fail (battle, "%s", _ ("the result is too large to be a number"));
  return number;
}

/* What an operation gives, in the pack's arithmetic; see fray_correct_rounding(). */
static inline double
fray_result (const FrayRules *rules, double result, double scale)
{
  if (fray_is_small_whole (result) || rules->binary || !isfinite (result))
    return result;
  return fray_correct_rounding (result, scale);
}

static inline double
fray_sum (const FrayRules *rules, double a, double b)
{
  return fray_result (rules, a + b, MAX (fabs (a), fabs (b)));
}

static inline double
fray_product (const FrayRules *rules, double a, double b)
{
  return fray_result (rules, a * b, fabs (a * b));
}

static inline double
fray_quotient (const FrayRules *rules, double a, double b)
{
  /* One whole number over another is already the nearest double to their fraction. */
  if (fray_is_small_whole (a) && fray_is_small_whole (b))
    return a / b;
  return fray_result (rules, a / b, fabs (a / b));
}

static inline double
fray_floor (double number)
{
  if (!(fabs (number) < 0x1p52))
    return number;
  double whole = (double) (gint64) number;
  return whole > number ? whole - 1 : whole;
}

static inline double
fray_nearest (double number)
{
  double whole = fray_floor (number);
  return number - whole >= 0.5 ? whole + 1 : whole;
}

/* @value rounded and clamped as @stat asks. */
static inline double
fray_stat_limit (const FrayStat *stat, double value)
{
  if (stat->rounding)
    value = stat->rounding == FRAY_ROUND_DOWN ? fray_floor (value)
            : stat->rounding == FRAY_ROUND_UP ? -fray_floor (-value)
                                              : fray_nearest (value);
  value = value < stat->min ? stat->min : value;
  return value > stat->max ? stat->max : value;
}
