/* Prints the replay of the built-in lesson that the command line names. */
#include "base/fray-json.h"
#include "base/fray-system.h"
#include "debug/fray-lesson.h"

#include <stdio.h>

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) plan = argc == 2 ? fray_lesson_load (argv[1]) : NULL;
  g_autoptr (FrayValue) replay = plan ? fray_lesson_make (plan, &error) : NULL;
  g_autofree char *text = replay ? fray_json_write (replay) : NULL;

  fray_system_prepare_streams ();
  if (!text)
    g_printerr ("%s\n", error ? error->message : "Usage: write-lesson ID");
  return !text || fputs (text, stdout) < 0;
}
