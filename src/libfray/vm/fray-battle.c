/* A battle's life: starting, copying, running, finishing and failing.
 *
 * A rule can end the battle, or fail, at any depth of calls and from the middle of any operation. Both leave
 * by longjmp(), to the latest fray_battle_run() or fray_try(). That is safe because all that a battle owns is
 * reachable from the FrayBattle: an operation must never hold memory of its own across anything that can
 * fail. The frames and the program counter are left as they were, and are what the error message is made
 * from. */
#include "base/fray-error.h"
#include "check/fray-loop-names.h"
#include "vm/fray-carry.h"
#include "vm/fray-past.h"
#include "vm/fray-vm-private.h"

enum { ESCAPE_FAILED = 1, ESCAPE_FINISHED };

#define FRAMES_SHOWN 8

static const char *
no_memory_message (void)
{
  return _ ("there is not enough free memory for this battle; close other programs and try again");
}

void
fray_set_no_memory_error (GError **error)
{
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_NO_MEMORY, no_memory_message ());
}

gboolean
fray_battle_check_memory (const FrayBattle *battle, GError **error)
{
  if (fray_battle_has_memory (battle))
    return TRUE;
  fray_set_no_memory_error (error);
  return FALSE;
}

/* Want of memory overrides whatever else the battle came to. Gives FALSE if it has. */
static gboolean
confirm_status (FrayBattle *battle)
{
  if (fray_battle_has_memory (battle))
    return TRUE;
  battle->s.status = FRAY_BATTLE_FAILED;
  battle->ran_away = FALSE;
  return FALSE;
}

FrayBattle *
fray_battle_allocate (const FrayProgram *program)
{
  g_autoptr (FrayBattle) battle = g_try_malloc0 (sizeof (FrayBattle));

  if (!battle)
    return NULL;
  battle->owner = battle;
  battle->program = program;
  battle->rows = (FrayBoundRow *const *) program->rows->pdata;
  battle->last_round = program->round_limit ? program->round_limit : FRAY_MAX_OPEN_ROUNDS;
  return fray_memory_init (battle) ? g_steal_pointer (&battle) : NULL;
}

FrayBattle *
fray_battle_allocate_scratch (FrayBattle *owner)
{
  FrayBattle *battle = fray_battle_allocate (owner->program);

  if (battle)
    battle->owner = owner;
  else
    owner->out_of_memory = TRUE;
  return battle;
}

void
fray_battle_make_scratch (FrayBattle *battle)
{
  for (guint i = 0; i < FRAY_SCRATCHES; i++) {
    if (!battle->scratch[i])
      battle->scratch[i] = fray_battle_allocate_scratch (battle);
    if (!battle->scratch[i])
      fray_fail_no_memory (battle);
  }
}

FrayBattle *
fray_battle_scratch (FrayBattle *battle, FrayScratch which)
{
  return battle->scratch[which];
}

FrayBattle *
fray_battle_new (const FrayProgram *program, guint64 seed, GError **error)
{
  g_autoptr (FrayBattle) battle = fray_battle_allocate (program);

  if (!battle) {
    fray_set_no_memory_error (error);
    return NULL;
  }
  battle->looking_ahead = program->looking_ahead;
  fray_battle_reset (battle, seed);
  return fray_battle_check_memory (battle, error) ? g_steal_pointer (&battle) : NULL;
}

void
fray_battle_free (FrayBattle *battle)
{
  for (guint i = 0; i < FRAY_SCRATCHES; i++)
    g_clear_pointer (&battle->scratch[i], fray_battle_free);
  fray_past_free (battle);
  g_clear_pointer (&battle->secret_origins, g_hash_table_unref);
  fray_memory_clear (battle);
  g_free (battle);
}

gboolean
fray_battle_copy (FrayBattle *to, const FrayBattle *from)
{
  const FrayMachine *s = &from->s;

  if (!fray_battle_has_memory (from))
    to->owner->out_of_memory = TRUE;
  if (!fray_battle_has_memory (to) || !fray_memory_fit (to, s))
    return confirm_status (to);

  /* The stack is all zeros past the part that is used. */
  if (to->s.stack_used > s->stack_used)
    memset (to->stack + s->stack_used, 0, (to->s.stack_used - s->stack_used) * sizeof (FrayCell));
  memcpy (to->stack, from->stack, s->stack_used * sizeof (FrayCell));
  memcpy (to->heap, from->heap, s->top * sizeof (FrayCell));
  memcpy (to->frames, from->frames, (s->frames + 1) * sizeof (FrayFrame));
  memcpy (to->offers, from->offers, s->offers * sizeof (FrayOffer));
  to->s = *s;
  to->ran_away = from->ran_away;
  to->failure_code = from->failure_code;
  to->advice = from->advice;
  if (s->status == FRAY_BATTLE_FAILED)
    memcpy (to->failure, from->failure, sizeof to->failure);
  if (fray_keeps_past (to))
    fray_past_copy (to, from);
  return confirm_status (to);
}

void
fray_battle_reset (FrayBattle *battle, guint64 seed)
{
  if (G_UNLIKELY (battle->program->carry)) {
    fray_battle_reset_with (battle, seed, battle->program->carry);
    return;
  }
  fray_battle_copy (battle, battle->program->start);
  fray_seed (battle, seed);
}

void
fray_battle_force (FrayBattle *battle, const FrayForced *chances, guint n_chances, const FrayForced *rolls,
                   guint n_rolls)
{
  battle->s.chances = chances;
  battle->s.n_chances = n_chances;
  battle->s.rolls = rolls;
  battle->s.n_rolls = n_rolls;
  battle->s.edited_chance = battle->s.edited_roll = battle->s.edited_shuffle = NULL;
  fray_past_note_forced_dice (battle);
}

void
fray_battle_set_cancellable (FrayBattle *battle, GCancellable *cancellable)
{
  battle->cancellable = cancellable;
}

void
fray_fail_with_advice (FrayBattle *battle, const char *advice, const char *format, ...)
{
  const char *end = NULL;
  va_list args;

  va_start (args, format);
  g_vsnprintf (battle->failure, sizeof battle->failure, format, args);
  va_end (args);
  g_utf8_validate (battle->failure, -1, &end);
  battle->failure[end - battle->failure] = '\0';
  battle->advice = advice;
  longjmp (*battle->escape, ESCAPE_FAILED);
}

void
fray_fail_budget (FrayBattle *battle)
{
  battle->ran_away = TRUE;
  fray_fail (
    battle,
    _ (
      "this round has taken over %d steps, which is the work limit; if a loop should have ended by now, correct its condition, and otherwise do less in one round"),
    FRAY_STEP_BUDGET);
}

void
fray_fail_depth (FrayBattle *battle)
{
  battle->ran_away = TRUE;
  fray_fail_with_advice (
    battle, _ ("Give one of them a condition that stops it. A trigger can test “not event.triggered”."),
    _ ("rules or triggers keep calling each other without end, or more than %d calls deep"), FRAY_MAX_DEPTH);
}

void
fray_fail_heap_limit (FrayBattle *battle)
{
  fray_fail_with_advice (battle, _ ("Look for a loop that keeps adding to a list."), "%s",
                         _ ("the battle’s lists and records outgrow its memory"));
}

void
fray_fail_no_memory (FrayBattle *battle)
{
  battle->owner->out_of_memory = TRUE;
  fray_fail (battle, "%s", no_memory_message ());
}

/* Whether argument @index of @step is a formula that the author wrote, and that could be none. */
static gboolean
may_be_none (const FrayNode *step, guint index)
{
  const FrayNode *part = step->args[index];
  const FrayNode *previous = index > 0 ? step->args[index - 1] : NULL;

  /* What a step leaves out is made up at the place of the formula before it. */
  if (!part || (previous && part->site == previous->site))
    return FALSE;
  if (!part->site->source || part->end <= part->start)
    return FALSE;
  return part->kind != FRAY_NODE_ROW && part->type.depth == 0 && part->type.base >= FRAY_BASE_CELL;
}

/* A step has no text of its own for the message to quote, so its formulas that may be none stand in. */
static void
quote_suspects (const FrayNode *step, char *text, gsize size)
{
  guint count = step->kind == FRAY_NODE_METHOD ? 1 : step->count;

  for (guint i = 0; i < count; i++) {
    const FrayNode *part = step->args[i];
    gsize length = strlen (text);

    if (may_be_none (step, i))
      g_snprintf (text + length, size - length, length > 0 ? _ (" or “%.*s”") : _ (", in “%.*s”"),
                  part->end - part->start, part->site->source + part->start);
  }
}

void
fray_fail_none (FrayBattle *battle)
{
  const FrayNode *node = battle->s.pc ? battle->s.pc->node : NULL;
  char suspects[sizeof battle->failure] = "";

  if (node && node->end == node->start)
    quote_suspects (node, suspects, sizeof suspects);
  if (node && node->kind == FRAY_NODE_METHOD && node->data == battle->program->rules->use)
    fray_fail_with_advice (battle, _ ("Test the answer first, as in “if chosen: use chosen by who”."), "%s%s",
                           _ ("there is nothing to use, as after a question with no option to pick"),
                           suspects);
  fray_fail_with_advice (
    battle, _ ("Test for none first, as in “if target: …”. The first member of an empty list is none."),
    "%s%s", _ ("this needs someone or something, but found none"), suspects);
}

void
fray_check_cancelled (FrayBattle *battle)
{
  if (G_UNLIKELY (battle->cancellable) && g_cancellable_is_cancelled (battle->cancellable))
    fray_fail (battle, "%s", _ ("the battle was cancelled"));
}

void
fray_finish (FrayBattle *battle)
{
  FRAY_GLOBALS (battle)[FRAY_BATTLE_FINISHED].bits = TRUE;
  longjmp (*battle->escape, ESCAPE_FINISHED);
}

void
fray_tell (FrayBattle *battle, FrayNote *note)
{
  note->node = battle->s.pc ? battle->s.pc->node : NULL;
  battle->s.points += fray_note_is_point (note->kind);
  battle->observer->note (battle->observer, battle, note);
}

/* Puts the machine back as it was @before some work that was done aside. */
static void
undo_aside (FrayBattle *battle, const FrayMachine *before, gboolean worked)
{
  guint stack_used = battle->s.stack_used;

  battle->s = *before;
  battle->s.stack_used = stack_used;
  battle->ran_away &= before->status == FRAY_BATTLE_FAILED;
  if (!worked)
    fray_memory_return_borrowed (battle);
}

gboolean
fray_try (FrayBattle *battle, gboolean aside, void (*work) (FrayBattle *, void *), void *data)
{
  const FrayMachine before = battle->s;
  jmp_buf escape, *const outer = battle->escape;
  volatile gboolean worked = FALSE;

  if (!confirm_status (battle))
    return FALSE;
  battle->escape = &escape;
  if (aside) {
    battle->s.budget = FRAY_STEP_BUDGET;
    battle->s.muted++;
  }
  if (setjmp (escape) == 0) {
    work (battle, data);
    worked = TRUE;
  }
  battle->escape = outer;
  if (aside) {
    undo_aside (battle, &before, worked);
  } else if (!worked) {
    fray_memory_keep_borrowed (battle);
    battle->s.status = FRAY_BATTLE_FAILED;
  }
  return confirm_status (battle) && worked;
}

/* A formula in a message has failed. The message says so, and the battle goes on as an unobserved one would.
 */
static void
leave_guard (FrayBattle *battle)
{
  const FrayInstruction *guard = g_steal_pointer (&battle->guard.pc);
  FrayMachine *s = &battle->s;

  s->base = battle->guard.base;
  s->frames = battle->guard.frames;
  s->budget = battle->guard.budget;
  s->floor = battle->program->fixed;
  s->nesting = s->muted = 0;
  s->is_costing = FALSE;
  battle->ran_away = FALSE;
  battle->stack[s->base + guard->result].bits =
    battle->observer->text (battle->observer, battle, guard->node, NULL);
  s->pc = guard + guard->number;
}

FrayBattleStatus
fray_battle_run (FrayBattle *battle)
{
  jmp_buf escape;

  battle->escape = &escape;
  while (confirm_status (battle) && battle->s.status == FRAY_BATTLE_READY) {
    switch (setjmp (escape)) {
    case 0:
      fray_execute (battle);
      if (battle->s.status == FRAY_BATTLE_READY)
        battle->s.status = FRAY_BATTLE_OVER;
      break;
    case ESCAPE_FINISHED:
      battle->s.status = FRAY_BATTLE_OVER;
      break;
    default:
      if (battle->guard.pc)
        leave_guard (battle);
      else
        battle->s.status = FRAY_BATTLE_FAILED;
    }
    fray_memory_keep_borrowed (battle);
  }
  battle->escape = NULL;
  return battle->s.status;
}

FrayBattleStatus
fray_battle_play (FrayBattle *battle)
{
  if (battle->s.status == FRAY_BATTLE_WAITING)
    fray_battle_decide (battle);
  battle->unattended = TRUE;
  fray_battle_run (battle);
  battle->unattended = FALSE;
  return battle->s.status;
}

static void
decide (FrayBattle *battle, void *unused)
{
  fray_ask_decide (battle);
  fray_ask_resume (battle);
}

void
fray_battle_decide (FrayBattle *battle)
{
  fray_try (battle, FALSE, decide, NULL);
}

FrayBattleStatus
fray_battle_get_status (const FrayBattle *battle)
{
  return battle->s.status;
}

guint64
fray_battle_get_winners (const FrayBattle *battle)
{
  return battle->s.winners;
}

guint
fray_battle_get_round (const FrayBattle *battle)
{
  return (guint) FRAY_GLOBALS (battle)[FRAY_BATTLE_ROUND].number;
}

guint
fray_battle_get_actions (const FrayBattle *battle)
{
  return battle->s.actions;
}

/* Innermost first, and each rule once, so that a cycle reads as the rules that make it. */
static void
append_stack (const FrayBattle *battle, GString *text)
{
  const FrayCode *shown[FRAMES_SHOWN];
  guint count = 0;

  for (guint i = battle->s.frames; i > 0 && count < FRAMES_SHOWN; i--) {
    const FrayCode *code = battle->frames[i].code;
    guint seen = 0;
    while (seen < count && shown[seen] != code)
      seen++;
    if (seen < count || !*code->function->path)
      continue;
    g_string_append (text, count == 0 ? _ ("\n  in ") : _ (", called by "));
    if (code->row && code->row->kind)
      g_string_append_printf (text, "%s.", code->row->kind->id);
    g_string_append (text, code->function->id);
    shown[count++] = code;
  }
}

static void
append_running_loops (const FrayBattle *battle, GString *text)
{
  const FrayRules *rules = battle->program->rules;
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();

  if (battle->s.pc && battle->s.pc->node)
    fray_append_loops_around (rules, battle->s.pc->node, shown, text);
  for (guint i = battle->s.frames; i > 0; i--)
    if (battle->frames[i].call->node)
      fray_append_loops_around (rules, battle->frames[i].call->node, shown, text);
}

GError *
fray_battle_get_failure (const FrayBattle *battle, const char **place)
{
  const FrayNode *node = battle->s.pc ? battle->s.pc->node : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  GError *no_memory = NULL;

  if (place)
    *place = NULL;
  if (!fray_battle_check_memory (battle, &no_memory))
    return no_memory;
  if (battle->s.status != FRAY_BATTLE_FAILED)
    return NULL;
  /* Code that the checker made up has no place in the pack, so its caller's is given. */
  for (guint i = battle->s.frames; i > 0 && (!node || !*node->site->path); i--)
    node = battle->frames[i].call->node;
  if (place && node)
    *place = node->site->path;
  if (node)
    g_string_append_printf (text, "%s: ", node->site->path);
  g_string_append (text, battle->failure);
  if (node && node->site->source && node->end > node->start) {
    g_autofree char *part = g_strndup (node->site->source + node->start, node->end - node->start);
    g_string_append_printf (text, _ (", in “%s”"), part);
  }
  if (battle->ran_away && battle->s.budget < 0)
    append_running_loops (battle, text);
  append_stack (battle, text);
  if (battle != battle->program->start) {
    g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, battle->s.seed);
    g_string_append_printf (text, _ ("\n  in round %u of %s, with seed %s"), fray_battle_get_round (battle),
                            battle->program->encounter->id, seed);
  }
  if (battle->advice)
    g_string_append_printf (text, "\n  %s", battle->advice);
  return g_error_new_literal (FRAY_ERROR, battle->failure_code ? battle->failure_code : FRAY_ERROR_RULE,
                              text->str);
}
