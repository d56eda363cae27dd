/* What the compiler knows about a program: where it has put the pack's rows, names and literals.
 *
 * The machine uses none of this. By the time a battle starts, every name has become an index or a cell. */
#pragma once

#include "vm/fray-vm-private.h"

/* fray-program.c */

/* Zeroed memory that lives as long as @program. */
void *fray_program_alloc (FrayProgram *program, gsize size);
/* NULL if the encounter cannot reach @kind. */
const FrayBoundRow *fray_program_row (const FrayProgram *program, const FrayKind *kind);
/* The value of a NUMBER, WHOLE, ROW or LIST node; none for NULL. */
FrayCell fray_program_literal (const FrayProgram *program, const FrayNode *literal);
/* What tells the LIST node @literal from those with other members. The caller frees it. */
char *fray_list_literal_key (const FrayNode *literal);
/* The value of each result of @table. */
const FrayCell *fray_program_table (FrayProgram *program, const FrayLookUpTable *table);
/* The value that @constant has in this encounter. */
FrayCell fray_program_constant (const FrayProgram *program, const FrayConstant *constant);
/* Resolves a map from the ids of stats to literals. The caller frees `values`. */
FrayStatValues fray_program_read_stats (const FrayProgram *program, FrayValue *map);
/* The field of the battle that holds the side or fighter that the encounter calls @name, or 0. */
guint fray_program_named (const FrayProgram *program, FrayBase base, const char *name);
/* The code of @function for @row. If it is new, it is queued, and has no instructions yet. */
const FrayCode *fray_program_code (FrayProgram *program, const FrayFunction *function,
                                   const FrayBoundRow *row);
/* Each of these gives a table with an entry for every row. */
const FrayCode *const *fray_program_methods (FrayProgram *program, const FraySelector *selector);
const FrayMemberEntry *fray_program_members (FrayProgram *program, const FrayMember *member);
const guint8 *fray_program_class (FrayProgram *program, const FrayClass *class_);

/* fray-bind-fighters.c */

/* The strategy called @id, which may be a built-in one; NULL for NULL. Its lines are bound later. */
const FrayBoundStrategy *fray_program_strategy (FrayProgram *program, const char *id);
/* A bit for each side in which a fighter may come to play by a strategy that passes @test. */
typedef gboolean FrayStrategyTest (const FrayBoundStrategy *strategy, const void *data);
guint64 fray_program_find_sides (const FrayProgram *program, FrayStrategyTest *test, const void *data);
/* fray-line-tables.c and fray-pairs.c: in this order, once all of a fast program is compiled. */
void fray_make_line_tables (FrayProgram *program);
void fray_join_pairs (FrayProgram *program);
void fray_program_free_strategies (FrayProgram *program);
/* @curve may be NULL. */
FrayBoundCurve fray_program_curve (FrayProgram *program, const FrayCurve *curve);
/* Fills in @side from its row, before the program's rows are known. */
void fray_read_side (FrayProgram *program, FrayValue *value, FrayBoundSide *side);
/* Binds the templates, entrants and strategies, once the prototypes are made and the stats are bound. */
void fray_bind_fighters (FrayProgram *program);

/* fray-bind-board.c */

/* Reads the encounter's board, if it has one, once the program's rows are known. */
void fray_read_board (FrayProgram *program);
/* These two need a board. The first puts the map in the heap, and the second comes after the rows are bound.
 */
void fray_lay_board (FrayBattle *battle);
void fray_bind_board (FrayProgram *program);
/* The cell that @entrant asks for, or none. */
FrayCell fray_program_entrant_cell (const FrayProgram *program, FrayValue *entrant);

/* fray-reach.c: fills in the program's rows. A campaign's side may bring any of those of the @previous stage,
 * which is NULL if there is none. */
void fray_find_rows (FrayProgram *program, const FrayFunction *entry, const FrayProgram *previous);
/* The function of measure @index, or NULL if it names a side or a fighter that the encounter lacks. */
const FrayFunction *fray_program_measure_function (FrayProgram *program, guint index);

/* fray-compile.c: fills in the instructions of @code. */
void fray_compile (FrayProgram *program, FrayCode *code);

/* fray-setup.c: the two stages of making the battle that all others copy. Run each with fray_try(). */
void fray_make_prototypes (FrayBattle *battle, void *unused);
void fray_set_up (FrayBattle *battle, void *unused);
/* Gives @object the stats that @map names. */
void fray_set_up_stats (FrayBattle *battle, FrayCell object, FrayValue *map);

/* fray-deal.c: makes the encounter's cards, and puts them in their zones. */
void fray_deal (FrayBattle *battle);
