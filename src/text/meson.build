base_deps += dependency('icu-i18n')

core_sources += files('fray-encoding.c')
