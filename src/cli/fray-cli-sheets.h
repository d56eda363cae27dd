/* `export` and `import`: a table of a pack to a sheet, and back. docs/sheets.md describes both. */
#pragma once

/* Each takes the command line from the command's name on, and returns the exit status. */
int fray_cli_export (int argc, char **argv);
int fray_cli_import (int argc, char **argv);
