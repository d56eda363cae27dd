/* A battle's life: starting, copying, running, finishing and failing. */
#include "base/fray-error.h"
#include "vm/fray-vm-private.h"

#include <sys/mman.h>

enum { ESCAPE_FAILED = 1, ESCAPE_FINISHED };

#define FRAMES_SHOWN 8

/* Bytes after each array that may not be touched: a whole number of any system's pages. */
#define GAP 65536

/* The arrays are large but untouched, so they cost address space and no memory until a battle needs them.
 * They come straight from the system, since an allocator that checks or fills memory would touch it all. */
static void *
reserve (gsize size)
{
  void *memory = mmap (NULL, size + GAP, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED || mprotect (memory, size, PROT_READ | PROT_WRITE) != 0)
    g_error ("failed to reserve %" G_GSIZE_FORMAT " bytes", size);
  return memory;
}

#define RESERVE(array, count) ((array) = reserve ((count) * sizeof *(array)))
#define RELEASE(array, count) munmap (array, (count) * sizeof *(array) + GAP)

FrayBattle *
fray_battle_allocate (const FrayProgram *program)
{
  FrayBattle *battle = g_new0 (FrayBattle, 1);
  battle->program = program;
  battle->rows = (FrayBoundRow *const *) program->rows->pdata;
  battle->last_round = program->round_limit ? program->round_limit : FRAY_MAX_OPEN_ROUNDS;
  battle->looking_ahead = program->looking_ahead;
  RESERVE (battle->heap, FRAY_HEAP_CELLS);
  RESERVE (battle->spare, FRAY_HEAP_CELLS);
  RESERVE (battle->stack, FRAY_STACK_CELLS);
  RESERVE (battle->frames, FRAY_MAX_FRAMES);
  RESERVE (battle->offers, FRAY_MAX_OPTIONS);
  return battle;
}

FrayBattle *
fray_battle_allocate_scratch (const FrayProgram *program)
{
  FrayBattle *battle = fray_battle_allocate (program);
  battle->looking_ahead = 0;
  return battle;
}

FrayBattle *
fray_battle_scratch (FrayBattle *battle, FrayScratch which)
{
  if (!battle->scratch[which])
    battle->scratch[which] = fray_battle_allocate_scratch (battle->program);
  return battle->scratch[which];
}

FrayBattle *
fray_battle_new (const FrayProgram *program, guint64 seed)
{
  FrayBattle *battle = fray_battle_allocate (program);
  fray_battle_reset (battle, seed);
  return battle;
}

void
fray_battle_free (FrayBattle *battle)
{
  for (guint i = 0; i < FRAY_SCRATCHES; i++)
    g_clear_pointer (&battle->scratch[i], fray_battle_free);
  fray_past_free (battle);
  g_clear_pointer (&battle->secret_origins, g_hash_table_unref);
  RELEASE (battle->heap, FRAY_HEAP_CELLS);
  RELEASE (battle->spare, FRAY_HEAP_CELLS);
  RELEASE (battle->stack, FRAY_STACK_CELLS);
  RELEASE (battle->frames, FRAY_MAX_FRAMES);
  RELEASE (battle->offers, FRAY_MAX_OPTIONS);
  g_free (battle);
}

void
fray_battle_copy (FrayBattle *to, const FrayBattle *from)
{
  const FrayMachine *s = &from->s;

  if (to->s.stack_used > s->stack_used)
    memset (to->stack + s->stack_used, 0, (to->s.stack_used - s->stack_used) * sizeof (FrayCell));
  memcpy (to->stack, from->stack, s->stack_used * sizeof (FrayCell));
  memcpy (to->heap, from->heap, s->top * sizeof (FrayCell));
  memcpy (to->frames, from->frames, (s->frames + 1) * sizeof (FrayFrame));
  memcpy (to->offers, from->offers, s->offers * sizeof (FrayOffer));
  to->s = *s;
  to->ran_away = from->ran_away;
  to->failure_code = from->failure_code;
  if (s->status == FRAY_BATTLE_FAILED)
    memcpy (to->failure, from->failure, sizeof to->failure);
  if (fray_keeps_past (to))
    fray_past_copy (to, from);
}

void
fray_battle_reset (FrayBattle *battle, guint64 seed)
{
  fray_battle_copy (battle, battle->program->start);
  fray_seed (battle, seed);
}

void
fray_battle_force (FrayBattle *battle, const gboolean *chances, guint n_chances, const double *rolls,
                   guint n_rolls)
{
  battle->s.chances = chances;
  battle->s.n_chances = n_chances;
  battle->s.rolls = rolls;
  battle->s.n_rolls = n_rolls;
  fray_past_forget (battle);
}

void
fray_battle_set_cancellable (FrayBattle *battle, GCancellable *cancellable)
{
  battle->cancellable = cancellable;
}

void
fray_fail (FrayBattle *battle, const char *format, ...)
{
  const char *end = NULL;
  va_list args;

  va_start (args, format);
  g_vsnprintf (battle->failure, sizeof battle->failure, format, args);
  va_end (args);
  g_utf8_validate (battle->failure, -1, &end);
  battle->failure[end - battle->failure] = '\0';
  longjmp (*battle->escape, ESCAPE_FAILED);
}

void
fray_fail_budget (FrayBattle *battle)
{
  battle->ran_away = TRUE;
  fray_fail (battle, _ ("an endless loop: this round has taken over %d steps"), FRAY_STEP_BUDGET);
}

void
fray_fail_none (FrayBattle *battle)
{
  const FrayNode *node = battle->s.pc ? battle->s.pc->node : NULL;
  char parts[sizeof battle->failure] = "";

  /* A step has no text of its own to quote, so its formulas that may be none stand in. */
  for (guint i = 0;
       node && node->end == node->start && i < (node->kind == FRAY_NODE_METHOD ? 1 : node->count); i++) {
    const FrayNode *part = node->args[i];
    gsize length = strlen (parts);
    /* What a step leaves out is made up at the place of the formula before it. */
    gboolean written = part && (i == 0 || !node->args[i - 1] || part->site != node->args[i - 1]->site);
    if (written && part->kind != FRAY_NODE_ROW && part->type.depth == 0 &&
        part->type.base >= FRAY_BASE_RECORD && part->site->source && part->end > part->start)
      g_snprintf (parts + length, sizeof parts - length, length > 0 ? _ (" or “%.*s”") : _ (", in “%.*s”"),
                  part->end - part->start, part->site->source + part->start);
  }
  if (node && node->kind == FRAY_NODE_METHOD && node->data == battle->program->rules->use)
    fray_fail (battle, "%s%s", _ ("there is nothing to use, as after a question with no option to pick"),
               parts);
  fray_fail (battle, "%s%s", _ ("this needs someone or something, but found none"), parts);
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
  battle->observer->note (battle->observer, battle, note);
}

gboolean
fray_try (FrayBattle *battle, gboolean aside, void (*work) (FrayBattle *, void *), void *data)
{
  const FrayMachine before = battle->s;
  jmp_buf escape, *const outer = battle->escape;
  volatile gboolean worked = FALSE;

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
    guint used = battle->s.stack_used, live = MIN (before.base + battle->program->frame_size, used);
    if (!worked)
      memset (battle->stack + live, 0, (used - live) * sizeof (FrayCell));
    battle->s = before;
    battle->s.stack_used = used;
    battle->ran_away &= before.status == FRAY_BATTLE_FAILED;
  } else if (!worked) {
    battle->s.status = FRAY_BATTLE_FAILED;
  }
  return worked;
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
  while (battle->s.status == FRAY_BATTLE_READY) {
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

GError *
fray_battle_get_failure (const FrayBattle *battle, const char **place)
{
  const FrayNode *node = battle->s.pc ? battle->s.pc->node : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (battle->s.status != FRAY_BATTLE_FAILED)
    return NULL;
  for (guint i = battle->s.frames; i > 0 && (!node || !*node->site->path); i--)
    node = battle->frames[i].call->node;
  if (place)
    *place = node ? node->site->path : NULL;
  if (node)
    g_string_append_printf (text, "%s: ", node->site->path);
  g_string_append (text, battle->failure);
  if (node && node->site->source && node->end > node->start) {
    g_autofree char *part = g_strndup (node->site->source + node->start, node->end - node->start);
    g_string_append_printf (text, _ (", in “%s”"), part);
  }
  append_stack (battle, text);
  if (battle != battle->program->start) {
    g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, battle->s.seed);
    g_string_append_printf (text, _ ("\n  in round %u of %s, with seed %s"), fray_battle_get_round (battle),
                            battle->program->encounter->id, seed);
  }
  return g_error_new_literal (FRAY_ERROR, battle->failure_code ? battle->failure_code : FRAY_ERROR_RULE,
                              text->str);
}
