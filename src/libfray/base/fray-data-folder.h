/* Where a program finds its translations and settings: in its build folder, or where it was installed or has
 * been moved to since. */
#pragma once

/* The folder that is @built within a build, and @installed once installed. Free it. */
char *fray_data_folder_find (const char *built, const char *installed);
