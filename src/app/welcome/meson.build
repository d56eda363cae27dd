app_sources += files('fray-welcome.c')
