/* The language of the running program. Only words follow the locale; numbers never do. */
#pragma once

/* Call first in main(). */
void fray_language_init (void);
