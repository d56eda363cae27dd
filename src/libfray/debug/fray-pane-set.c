/* The words for the panes, and which of them can show together. */
#include "debug/fray-pane-set.h"

/* In the order of FrayPane. */
static const char *const pane_words[] = { "stage", "before_after", "held",    "diagram",
                                          "log",   "rule",         "objects", "classes",
                                          "why",   "state",        "totals",  "breakpoints" };

const char *
fray_pane_get_word (FrayPaneSet pane)
{
  for (guint i = 0; i < G_N_ELEMENTS (pane_words); i++)
    if (pane == 1U << i)
      return pane_words[i];
  return NULL;
}

FrayPaneSet
fray_pane_from_word (const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (pane_words); i++)
    if (g_strcmp0 (word, pane_words[i]) == 0)
      return 1U << i;
  return 0;
}

FrayPaneSet
fray_pane_set_settle (FrayPaneSet panes)
{
  FrayPaneSet tabs = panes & FRAY_PANES_TABS;

  if (tabs)
    panes = (panes & ~tabs) | 1U << g_bit_nth_lsf (tabs, -1);
  if (panes & FRAY_PANE_BEFORE_AFTER)
    panes &= ~FRAY_PANE_STAGE;
  if (!(panes & ~FRAY_PANE_HELD))
    panes |= FRAY_PANE_STAGE;
  return panes;
}

FrayValue *
fray_pane_set_to_value (FrayPaneSet panes)
{
  FrayValue *words = fray_value_new_list ();

  for (guint i = 0; i < G_N_ELEMENTS (pane_words); i++)
    if (panes & 1U << i)
      fray_value_append (words, fray_value_new_string (pane_words[i]));
  return words;
}

FrayPaneSet
fray_pane_set_from_value (FrayValue *words)
{
  FrayPaneSet panes = 0;

  FRAY_VALUE_EACH (word, words)
    panes |= fray_pane_from_word (fray_value_string (word));
  return panes ? fray_pane_set_settle (panes) : 0;
}
