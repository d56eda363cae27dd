/* The machine's insides: a battle's state, and what the files of vm/ offer each other.
 *
 * To learn how it works, read fray-cell.h (values), fray-code.h (programs), and then the comments that open
 * fray-interpreter.c, fray-heap.c and fray-memory.c. Three rules hold for every operation:
 *
 * - It reads no JSON. The compiler has turned all that it needs from the pack into flat data.
 * - A pointer into the heap is stale after anything that allocates there. A FrayCell is not.
 * - It owns no memory, since a failure leaves by longjmp(). */
#pragma once

#include "vm/fray-code.h"
#include "vm/fray-numbers.h"
#include "vm/fray-observer.h"
#include "vm/fray-tally.h"

#include <glib/gi18n.h>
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
#define FRAY_SHORT_LIST 16         /* Members. Work on a list costs a step for each so many. */
#define FRAY_FIRST_COLLECTION 4096 /* Cells that new code may use before anything is collected. */
#define FRAY_STACK_CELLS (1U << 20)
#define FRAY_MAX_FRAMES (1U << 16)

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
  double score, weight; /* What a strategy makes of it. */
  guint64 takers;       /* While a strategy is followed: a bit for each line that may take it. */
} FrayOffer;

#define FRAY_REMEMBERED_LISTENERS 4

/* What LISTENERS last found among some fighters. It holds until anyone's hooks change or the heap is
 * collected. */
typedef struct {
  const FrayHookTable *table;
  guint32 fighters, found; /* The lists' offsets in the heap. */
} FrayFoundListeners;

/* The part of the state that is not in the battle's arrays. */
typedef struct {
  FrayBattleStatus status;
  guint64 seed, streams;
  guint64 dice[4];
  const FrayInstruction *pc;
  guint base;                   /* Where the current frame's registers begin in the stack. */
  guint frames;                 /* The index of the current frame. */
  guint stack_used;             /* The stack is all zeros from here on. */
  guint top, floor, collect_at; /* Offsets in the heap; see fray-heap.c. */
  gint64 budget;                /* Steps left in this round. */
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
  gboolean is_costing;    /* A search for a path is running one of the pack's formulas. */
  guint64 trail;          /* The secrets that were lately read; see vm/fray-trail.c. */
  guint64 lasting_trail;
  guint points;  /* Notes that an observer has had at which it could make an edit. */
  guint nesting; /* Calls of fray_evaluate() under way. */
  guint muted;   /* While above 0, nothing is traced and no message is made. */
  FrayFoundListeners listeners[FRAY_REMEMBERED_LISTENERS]; /* By the table's index. */
  /* See fray-forced.h. */
  const FrayForced *chances, *rolls, *edited_chance, *edited_roll, *edited_shuffle;
  guint n_chances, n_rolls;
} FrayMachine;

typedef struct FrayPast FrayPast;

/* The battles on which a strategy looks ahead. */
typedef enum { FRAY_SCRATCH_WORLD, FRAY_SCRATCH_TRIAL, FRAY_SCRATCHES } FrayScratch;

/* The parts of a battle that grow; see fray-memory.c. */
typedef enum {
  FRAY_ARRAY_HEAP,
  FRAY_ARRAY_STACK,
  FRAY_ARRAY_FRAMES,
  FRAY_ARRAY_OFFERS,
  FRAY_ARRAY_SPARE,
  FRAY_ARRAYS
} FrayArray;

typedef struct FrayBlock FrayBlock;

#define FRAY_REMEMBERED_TARGETS 64

/* The targets that have been checked for the question whose options are being gathered, by serial number. See
 * compile/fray-compile-targets.c. */
typedef struct {
  guint64 known, allowed; /* A bit for each. */
  gint64 budget;          /* As the latest check began. */
  gint32 steps[FRAY_REMEMBERED_TARGETS];
} FrayTargetChecks;

struct FrayBattle {
  /* These five are the state, and are all that a copy takes. */
  FrayMachine s;
  FrayCell *heap, *stack;
  FrayFrame *frames;
  FrayOffer *offers;

  FrayCell *spare;         /* Working space for the collector. */
  guint room[FRAY_ARRAYS]; /* How many items each array may hold before it must grow. */
  FrayBlock *blocks[FRAY_ARRAYS];
  gboolean has_borrowed, debugs_memory;
  FrayBattle *owner;      /* The battle that this is a scratch copy for; otherwise itself. */
  gboolean out_of_memory; /* Only the owner's counts. */

  const FrayProgram *program;
  FrayBoundRow *const *rows; /* The program's. */
  FrayObserver *observer;
  FrayTally *tally;
  GCancellable *cancellable;
  gboolean unattended;   /* Strategies answer every question, so it never waits. */
  double last_round;     /* That may begin. */
  guint64 looking_ahead; /* The program's, but none in a copy that is being played out. */
  /* These four are made on first use. */
  FrayBattle *scratch[FRAY_SCRATCHES];
  FrayPast *pasts;  /* By side. */
  GPtrArray *edits; /* See fray-past.c. */
  GHashTable *secret_origins;
  gboolean stops_at_secrets; /* It waits at a SECRET instruction, as at a question. */
  FrayTargetChecks target_checks;
  guint64 work; /* The steps that strategies have taken, and the tiles searched for paths. */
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
  const char *advice; /* What to do about the failure, or NULL. */
};

#define FRAY_NOTE(battle, ...)                                                                               \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (G_UNLIKELY ((battle)->observer != NULL))                                                             \
      fray_tell ((battle), &(FrayNote){ __VA_ARGS__ });                                                      \
  }                                                                                                          \
  G_STMT_END

/* Whether an observer wants to know how the computer thinks. */
#define FRAY_EXPLAINS(battle) G_UNLIKELY ((battle)->observer && (battle)->observer->traces)

/* fray-interpreter.c */
FrayCell fray_execute (FrayBattle *battle);
void fray_enter (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args);
/* Runs pure code from within an operation. Its result must not be anything that it made. */
FrayCell fray_evaluate (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args);
/* The same for any result, which lasts only while @read is looking at it. */
typedef void FrayReader (FrayBattle *battle, FrayCell result, void *data);
void fray_evaluate_and_read (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args,
                             FrayReader *read, void *data);

/* fray-battle.c */
/* A battle with nothing in it yet, in which nobody looks ahead. NULL if there is no memory for it. */
FrayBattle *fray_battle_allocate (const FrayProgram *program);
/* The same, for @owner to work on. If either runs out of memory, both fail. */
FrayBattle *fray_battle_allocate_scratch (FrayBattle *owner);
/* Makes sure that @battle has its scratch copies, or fails it. */
void fray_battle_make_scratch (FrayBattle *battle);
FrayBattle *fray_battle_scratch (FrayBattle *battle, FrayScratch which);
/* A pack's tests match parts of a failure's English, so its words must stay. @advice is a constant string,
 * and goes on a last line of its own. */
G_NORETURN void fray_fail_with_advice (FrayBattle *battle, const char *advice, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
#define fray_fail(battle, ...) fray_fail_with_advice (battle, NULL, __VA_ARGS__)
G_NORETURN void fray_fail_budget (FrayBattle *battle);
G_NORETURN void fray_fail_depth (FrayBattle *battle);
G_NORETURN void fray_fail_heap_limit (FrayBattle *battle);
G_NORETURN void fray_fail_no_memory (FrayBattle *battle);
G_NORETURN void fray_fail_none (FrayBattle *battle);
G_NORETURN void fray_finish (FrayBattle *battle);
void fray_check_cancelled (FrayBattle *battle);
void fray_tell (FrayBattle *battle, FrayNote *note);
/* Runs @work, and gives FALSE if it fails. Then the battle has failed too, unless the work is done @aside:
 * such work only reads, has a budget of its own, and leaves the battle as it was whatever happens. */
gboolean fray_try (FrayBattle *battle, gboolean aside, void (*work) (FrayBattle *, void *), void *data);

/* fray-memory.c */
gboolean fray_memory_init (FrayBattle *battle);
void fray_memory_clear (FrayBattle *battle);
/* The slow half of fray_make_room(). */
void fray_memory_grow (FrayBattle *battle, FrayArray array, guint count);
/* Makes room for a copy of a battle in this @state. FALSE if there is no memory for it. */
gboolean fray_memory_fit (FrayBattle *battle, const FrayMachine *state);
/* After nested code, once the machine is back as it was before: goes back to the blocks that it had then. */
void fray_memory_return_borrowed (FrayBattle *battle);
/* After a failure that has left nested code and all its callers. */
void fray_memory_keep_borrowed (FrayBattle *battle);

/* fray-heap.c */
/* Zeroes the stack above the current frame. */
void fray_clear_dead_registers (FrayBattle *battle);
void fray_collect (FrayBattle *battle);
FrayCell fray_object_copy (FrayBattle *battle, FrayCell object);
/* The slow half of fray_list_new(). */
FrayCell fray_list_new_any (FrayBattle *battle, guint count);
FrayCell fray_list_insert (FrayBattle *battle, FrayCell list, guint index, FrayCell member);
/* Both replace the list in a field of @object. */
void fray_append_to (FrayBattle *battle, FrayCell object, guint field, FrayCell member);
void fray_remove_from (FrayBattle *battle, FrayCell object, guint field, FrayCell member);

/* fray-dice.c */
void fray_seed (FrayBattle *battle, guint64 seed);
guint64 fray_roll_below (FrayBattle *battle, guint64 count);

/* fray-stats.c */
FrayCell fray_stat_get (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum);
void fray_stat_set (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum,
                    FrayCell value, FrayCell source);
gboolean fray_stat_is_listed (const FrayStatValues *listed, const FrayStat *stat);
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
/* Searches skills, equipment, effects, active cards and terrain. */
FrayCell fray_held (const FrayBattle *battle, FrayCell fighter, const guint8 *class_);
void fray_refresh_hooks (FrayBattle *battle, FrayCell fighter);
/* Instances of the things in the list @kinds, for @holder. */
FrayCell fray_instances (FrayBattle *battle, FrayCell kinds, FrayCell holder);
/* Each does nothing if @fighter already has, or lacks, the skill whose prototype is @kind. */
void fray_grant_skill (FrayBattle *battle, FrayCell fighter, FrayCell kind);
void fray_take_skill (FrayBattle *battle, FrayCell fighter, FrayCell kind);

/* fray-fighters.c */
/* NULL for a fighter that was created in the battle. */
const FrayBoundEntrant *fray_entrant_of (const FrayBattle *battle, FrayCell fighter);
/* Puts the number that @fighter has for @stat through its curve and its `entry`; for a pool, that gives the
 * maximum. */
void fray_fighter_enter_stat (FrayBattle *battle, FrayCell fighter, const FrayStat *stat, gboolean noted);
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
/* What the computer plays @fighter by: its entrant's strategy, its template's, or its side's. */
const FrayBoundStrategy *fray_strategy_of (const FrayBattle *battle, FrayCell fighter);
/* Both make picks: as the fighter's strategy does without looking ahead, and at random. */
void fray_ask_follow_strategy (FrayBattle *battle);
void fray_ask_draw (FrayBattle *battle, guint64 *stream);
void fray_ask_forget_picks (FrayBattle *battle);
/* The picks in order, as a new array of guint: their positions among the options that may be picked. */
GArray *fray_ask_get_picks (const FrayBattle *battle);
void fray_ask_set_picks (FrayBattle *battle, const GArray *picks);
/* In a fast program, all of a question whose one answer is drawn at random. FALSE, with nothing done, for any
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
void fray_look_ahead (FrayBattle *battle, const FrayBoundStrategy *strategy);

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

static inline void
fray_forget_listeners (FrayBattle *battle)
{
  memset (battle->s.listeners, 0, sizeof battle->s.listeners);
}

/* FALSE once @battle, its owner or any of that one's scratch copies has run out of memory. */
static inline gboolean
fray_battle_has_memory (const FrayBattle *battle)
{
  return G_LIKELY (!battle->owner->out_of_memory);
}

/* Makes @array hold at least @count items, which may move it; or fails. */
static inline void
fray_make_room (FrayBattle *battle, FrayArray array, guint count)
{
  if (G_UNLIKELY (count > battle->room[array]))
    fray_memory_grow (battle, array, count);
}

/* An object whose cells, but for its header, the caller must fill. Like all that allocates, it may move the
 * heap. */
static inline FrayCell
fray_reserve (FrayBattle *battle, FrayObjectKind kind, guint size)
{
  guint offset = battle->s.top;

  fray_make_room (battle, FRAY_ARRAY_HEAP, offset + size);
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

/* A list of @count zeros, to fill in before it is used. Most are short, cost no step and find room. */
static inline FrayCell
fray_list_new (FrayBattle *battle, guint count)
{
  guint offset = battle->s.top;
  FrayCell *cells = battle->heap + offset;

  if (G_UNLIKELY (count == 0 || count >= FRAY_SHORT_LIST ||
                  offset + FRAY_LIST_ITEMS + FRAY_SHORT_LIST > battle->room[FRAY_ARRAY_HEAP]))
    return fray_list_new_any (battle, count);
  battle->s.top = offset + FRAY_LIST_ITEMS + count;
  cells[0].bits = (guint64) FRAY_OBJECT_LIST << 32 | (FRAY_LIST_ITEMS + count);
  cells[FRAY_LIST_COUNT].bits = count;
  /* In two halves of a fixed size, which take a few stores each and no call. */
  memset (cells + FRAY_LIST_ITEMS, 0, FRAY_SHORT_LIST / 2 * sizeof (FrayCell));
  if (count > FRAY_SHORT_LIST / 2)
    memset (cells + FRAY_LIST_ITEMS + FRAY_SHORT_LIST / 2, 0, FRAY_SHORT_LIST / 2 * sizeof (FrayCell));
  return FRAY_REFERENCE (offset);
}

/* A list that is empty, with @room for members to be pushed. */
static inline FrayCell
fray_list_begin (FrayBattle *battle, guint room)
{
  FrayCell list = fray_list_new (battle, room);

  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = 0;
  return list;
}

/* A record, event or query whose fields are still to be filled in. */
static inline FrayCell
fray_record_new (FrayBattle *battle, const FrayRecord *definition)
{
  FrayCell record =
    fray_allocate (battle, FRAY_OBJECT_RECORD, FRAY_RECORD_FIELDS + definition->signature.count);
  FrayCell *object = FRAY_AT (battle, record);

  object[FRAY_RECORD_CAUSE] = FRAY_GLOBALS (battle)[FRAY_BATTLE_CAUSE];
  object[FRAY_RECORD_TRIGGERED] = FRAY_GLOBALS (battle)[FRAY_BATTLE_TRIGGERED];
  return record;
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

/* The same but quicker, for a statement that allocates nothing: @item points into the heap. */
#define FRAY_EACH_IN_PLACE(battle, item, list)                                                               \
  for (const FrayCell *item = fray_items (battle, list), *item##_end = (item) + (item)[-1].bits;             \
       (item) < item##_end; (item)++)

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
    fray_fail_with_advice (
      battle, _ ("Look for a value that keeps growing, and limit it with “min()” or the stat’s “max”."), "%s",
      _ ("the result is too large to be a number"));
  return number;
}
