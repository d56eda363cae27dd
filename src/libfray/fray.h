/* libfray: load, edit, check and save a pack; play and simulate its battles; read their replays.
 * This is the one header that a program includes. */
#pragma once

#include "api/fray-free.h"
#include "api/fray-pack-file.h"
#include "api/fray-pack-simulate.h"
#include "api/fray-replay-file.h"
#include "base/fray-error.h"
#include "base/fray-problem.h"
#include "model/fray-encounter.h"
#include "model/fray-pack.h"
#include "model/fray-parameter.h"
#include "session/fray-session.h"
