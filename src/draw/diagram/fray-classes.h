/* A pack's class diagram: a tree for each row that others extend, growing to the right. */
#pragma once

#include "debug/fray-call-stack.h"
#include "draw/paint/fray-paint.h"

typedef struct {
  int parent; /* An index among the classes, which is before its own; or -1. */
  guint depth;
  FrayValue *row;   /* Borrowed from the pack. */
  GPtrArray *lines; /* Its title, then its members. */
  GPtrArray *rules; /* For each line, the id of the rule that it names, or NULL. */
  FrayBox box;
} FrayClassBox;

/* A new array of FrayClassBox: the rows of @pack that extend or are extended, and what each overrides. */
GArray *fray_classes_list (FrayValue *pack);
/* Gives each its box, and returns the box that holds all. */
FrayBox fray_classes_lay_out (GArray *classes, PangoLayout *layout);

/* Only the rows of @lineage, with only their rules. */
GArray *fray_classes_list_lineage (const FrayLineage *lineage);
/* Puts each of those below its parent, in a column no wider than @width. Returns the box that holds all. */
FrayBox fray_classes_lay_out_column (GArray *classes, PangoLayout *layout, double width);

/* Draws those that are inside the clip of @cr. With a @lookup, it numbers the rows that the call looked at,
 * and marks the rule that it found. */
void fray_classes_draw (const GArray *classes, const FrayLookup *lookup, cairo_t *cr, PangoLayout *layout,
                        const FrayPalette *palette);
/* 1 for the row that @lookup looked at first, and so on; 0 if it did not look at @class. */
guint fray_class_box_find_turn (const FrayClassBox *class, const FrayLookup *lookup);
