/* A program that runs from its build folder uses the data that was built with it, not the installed copy. */
#pragma once

/* The path of @subfolder in the program's build folder, or NULL if there is no such folder. Free it. */
char *fray_build_folder_find (const char *subfolder);
