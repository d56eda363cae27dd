/* libfray: load, edit, check and save a pack; play and simulate its battles; read their replays.
 * This is the one header that a program includes. */
#pragma once

#include "base/fray-error.h"
