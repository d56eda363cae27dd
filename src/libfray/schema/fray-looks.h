/* The names by which packs and replays choose from Fray's own pictures. src/draw has a drawing for each. */
#pragma once

/* In the order of the picker: arms, people, creatures, things and signs. */
#define FRAY_EMBLEMS                                                                                         \
  "sword dagger axe hammer spear bow staff cannon shield helmet fist claw "                                  \
  "person hood hat crown banner fan "                                                                        \
  "wolf cat hare horse bull bird owl bat rat snake spider frog turtle crab fish "                            \
  "dragon demon slime golem ghost skull "                                                                    \
  "ship anchor tower potion book ring gem coin key hourglass boot lantern bell feather mushroom flower "     \
  "flame snowflake bolt drop leaf wind sun moon star heart eye cross target up down"

/* What the stage shows behind the fighters. */
#define FRAY_BACKDROPS "hills forest mountains sea arena dungeon"

/* How a board draws a terrain. */
#define FRAY_TERRAIN_LOOKS                                                                                    \
  "grass road sand snow ice floor forest bush hill mountain water swamp bridge wall rubble pillar door fort " \
  "house fire lava pit trap"

/* What playback shows on the targets of an action. */
#define FRAY_VISUALS                                                                                         \
  "slash smash bite arrow blast fire ice lightning water poison light shadow heal shield boost"
