/* The Keyboard Shortcuts window. A test checks that it lists every key that the window takes. */
#include "app/fray-shortcuts.h"

#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

/* A line with no keys heads a group. */
static const char *const lines[][2] = {
  { N_ ("General") },
  { N_ ("Help"), "F1" },
  { N_ ("Keyboard shortcuts"), "<Control>question" },
  { N_ ("Main menu"), "F10" },
  { N_ ("New window"), "<Control><Shift>n" },
  { N_ ("Open"), "<Control>o" },
  { N_ ("Save"), "<Control>s" },
  { N_ ("Save as"), "<Control><Shift>s" },
  { N_ ("Close the window"), "<Control>w" },
  { N_ ("Quit"), "<Control>q" },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Redo"), "<Control><Shift>z <Control>y" },
  { N_ ("Go to a page"), "<Alt>1...4" },
  { N_ ("Run the encounter"), "F5" },
  { N_ ("Search the pack"), "<Control>k <Control><Shift>f" },
  { N_ ("Design") },
  { N_ ("Next or previous table"), "<Alt>Page_Down <Alt>Page_Up" },
  { N_ ("Switch between table and inspector"), "F7" },
  { N_ ("Next problem"), "F4" },
  { N_ ("Filter rows"), "<Control>f" },
  { N_ ("Add a row"), "<Control>n" },
  { N_ ("Import a sheet"), "<Control>i" },
  { N_ ("Export a sheet"), "<Control>e" },
  { N_ ("Move an item of a list"), "<Alt>Up <Alt>Down" },
  { N_ ("Move a fighter in the line-up"), "<Alt>Left <Alt>Right <Alt>Up <Alt>Down" },
  { N_ ("Complete a name in a formula"), "<Control>space" },
  { N_ ("Table") },
  { N_ ("Edit the cell"), "Return F2" },
  { N_ ("Put what was typed in every selected cell"), "<Control>Return" },
  { N_ ("Select the column or the row"), "<Control>space <Shift>space" },
  { N_ ("Select all"), "<Control>a" },
  { N_ ("Cut, copy or paste"), "<Control>x <Control>c <Control>v" },
  { N_ ("Clear the cells"), "Delete BackSpace" },
  { N_ ("Fill down"), "<Control>d" },
  { N_ ("Duplicate rows"), "<Control>j" },
  { N_ ("Move rows"), "<Alt>Up <Alt>Down" },
  { N_ ("Delete rows"), "<Control>Delete" },
  { N_ ("Add a stat or a parameter"), "<Control>l" },
  { N_ ("Make the column narrower or wider"), "<Alt>Left <Alt>Right" },
  { N_ ("Show the cell in the inspector"), "<Alt>Return" },
  { N_ ("Open the menu"), "Menu <Shift>F10" },
  { N_ ("Growth Chart") },
  { N_ ("Previous or next point"), "Left Right" },
  { N_ ("Change its value"), "Up Down Page_Up Page_Down" },
  { N_ ("Change its level"), "<Shift>Left <Shift>Right" },
  { N_ ("Add a point"), "Insert plus" },
  { N_ ("Remove the point"), "Delete" },
  { N_ ("Map Editor") },
  { N_ ("Go from cell to cell"), "Left Right Up Down" },
  { N_ ("Use the tool at this cell"), "space Return" },
  { N_ ("Paint on the way"), "<Shift>Left <Shift>Right <Shift>Up <Shift>Down" },
  { N_ ("Brush, rectangle or fill"), "b r f" },
  { N_ ("Smaller or larger brush"), "bracketleft bracketright" },
  { N_ ("Choose a terrain"), "1...9" },
  { N_ ("Choose the terrain of this cell"), "i" },
  { N_ ("Choose the next side, to add its fighters"), "s" },
  { N_ ("Pick up or put down a fighter"), "m" },
  { N_ ("Move the fighter by one cell"), "<Alt>Left <Alt>Right <Alt>Up <Alt>Down" },
  { N_ ("Remove the fighter"), "Delete" },
  { N_ ("Give up the stroke"), "Escape" },
  { N_ ("Zoom in, zoom out, or show the whole map"), "plus minus 0" },
  { N_ ("Steps") },
  { N_ ("Insert a step from a list"), "<Control>Return" },
  { N_ ("Complete a name"), "<Control>space" },
  { N_ ("Next or previous blank, or indent"), "Tab <Shift>Tab" },
  { N_ ("Move lines"), "<Alt>Up <Alt>Down" },
  { N_ ("Explain the word at the cursor"), "<Shift>F1" },
  { N_ ("Go to its definition"), "F12" },
  { N_ ("Rename it everywhere"), "F2" },
  { N_ ("Set or clear a breakpoint"), "F9" },
  { N_ ("Open the menu"), "Menu <Shift>F10" },
  { N_ ("Insert an emoji"), "<Control>period <Control>semicolon" },
  { N_ ("Leave the text"), "<Control>Tab" },
  { N_ ("Battle and Replay") },
  { N_ ("Pick an option"), "1...9" },
  { N_ ("Pass"), "0" },
  { N_ ("Confirm several"), "c" },
  { N_ ("Take back a pick"), "Escape BackSpace" },
  { N_ ("Restart the battle"), "<Control><Shift>r" },
  { N_ ("Run to the end"), "<Control>End" },
  { N_ ("Next fight of a campaign"), "<Control>Return" },
  { N_ ("Play or pause"), "p" },
  { N_ ("Go to the start or the end"), "Home End" },
  { N_ ("One line back or forward"), "comma period F11" },
  { N_ ("One call back or forward"), "less greater" },
  { N_ ("Step over a call, back or forward"), "<Alt>comma <Alt>period" },
  { N_ ("Step out of a call, back or forward"), "<Alt>bracketleft <Alt>bracketright <Shift>F11" },
  { N_ ("One action back or forward"), "bracketleft bracketright" },
  { N_ ("One round back or forward"), "braceleft braceright" },
  { N_ ("Play view: hide or show the debugger"), "v" },
  { N_ ("Ask why"), "w" },
  { N_ ("Find in the log"), "slash" },
  { N_ ("Set or clear a breakpoint on a line of the rule"), "F9" },
  { N_ ("Next or previous breakpoint"), "F8 <Shift>F8" },
  { N_ ("Set a bookmark"), "b" },
  { N_ ("Next or previous bookmark"), "n <Shift>n" },
  { N_ ("Export the replay"), "<Control>e" },
  { N_ ("Export a web page"), "<Control><Shift>e" },
  { N_ ("Stage") },
  { N_ ("Go from piece to piece"), "Left Right" },
  { N_ ("Pick the piece, or ask why"), "Return" },
  { N_ ("Diagram and Log") },
  { N_ ("Previous or next row"), "Up Down" },
  { N_ ("Ten rows up or down"), "Page_Up Page_Down" },
  { N_ ("Fold or unfold a call"), "Left Right" },
  { N_ ("Select rows to export"), "<Shift>Up <Shift>Down" },
  { N_ ("Hide a lifeline, or show all"), "h <Shift>h" },
  { N_ ("View") },
  { N_ ("Show the code, the stack and its objects"), "o" },
  { N_ ("Show the stage before and after"), "a" },
  { N_ ("Zoom in"), "<Control>plus <Control>equal" },
  { N_ ("Zoom out"), "<Control>minus" },
  { N_ ("Normal size"), "<Control>0" },
  { N_ ("Full screen"), "<Alt>Return" },
  { N_ ("Back or forward, while presenting"), "Page_Up Page_Down" },
  { N_ ("Forks") },
  { N_ ("Fork the battle"), "f" },
  { N_ ("Confirm the fork"), "<Control>Return" },
  { N_ ("Switch timelines"), "<Shift>f" },
  { N_ ("Compare timelines"), "d" },
  { N_ ("Next or previous difference"), "n <Shift>n" },
  { N_ ("Save the moment as a test"), "t" },
  { N_ ("Balance") },
  { N_ ("Measure"), "<Control>Return" },
  { N_ ("Stop"), "Escape" },
  { N_ ("Go from mark to mark in a chart"), "Left Right Up Down" },
  { N_ ("Watch a battle of that mark"), "Return" },
  { N_ ("Help") },
  { N_ ("Search the manual"), "<Control>f" },
  { N_ ("Back or forward"), "<Alt>Left <Alt>Right" },
};

void
fray_shortcuts_show (GtkWindow *parent)
{
  GtkWidget *window =
    g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for", parent,
                  "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++) {
    if (!lines[i][1]) {
      group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (lines[i][0]), NULL);
      adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), ADW_PREFERENCES_GROUP (group));
      continue;
    }
    GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (lines[i][0]), NULL);
    adw_action_row_add_suffix (
      ADW_ACTION_ROW (row),
      g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", lines[i][1], "valign", GTK_ALIGN_CENTER, NULL));
    adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
  }
  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (window), ADW_PREFERENCES_PAGE (page));
  gtk_window_present (GTK_WINDOW (window));
}
