/* What happened where on the boards of a batch of battles. Like all totals, these add up to the same in any
 * order. */
#pragma once

#include "balance/fray-totals.h"

/* What one side did on one cell. */
typedef struct {
  guint64 tile, side; /* By index. */
  FrayCellCounts counts;
} FrayCellTotal;

/* Of an encounter, or of one stage of a campaign. */
typedef struct {
  guint64 stage; /* From 1; 0 outside a campaign. */
  char *head;    /* As JSON: the `encounter`, the ids of its `sides`, and its `board` with no shown text. */
  GArray *cells; /* Of FrayCellTotal, by tile and then by side. Only those with anything counted. */
} FrayBoardTotal;

/* An empty array of FrayBoardTotal. */
GArray *fray_board_totals_new (void);
/* Does nothing if @program has no board. */
void fray_board_totals_add_tally (GArray *boards, const FrayProgram *program, const FrayTally *tally);
void fray_board_totals_add (GArray *to, const GArray *from);
/* Adds "boards" to @result, if there are any. */
void fray_board_totals_detail (const GArray *boards, guint64 battles, FrayValue *result);
