/* `export` and `import` by themselves, for test_commands.py. */
#include "cli/fray-cli-sheets.h"

#include <locale.h>
#include <string.h>

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  return (argc > 1 && strcmp (argv[1], "export") == 0 ? fray_cli_export : fray_cli_import) (argc - 1,
                                                                                            argv + 1);
}
