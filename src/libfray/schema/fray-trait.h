/* A fighter's own modifiers, triggers and answers are those of its trait, a skill that Fray makes for it. */
#pragma once

/* A trait's id is this and its fighter's. No row of a pack can have such an id. */
#define FRAY_TRAIT_PREFIX "trait-"
