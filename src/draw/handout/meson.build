draw_sources += files ('fray-handout-paper.c', 'fray-handout.c', )
