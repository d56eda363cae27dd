app_sources += files(
  'fray-game-card.c',
  'fray-new-game.c',
  'fray-recipe-button.c',
  'fray-recipe-form.c',
)
