# `./dev pot` finds the strings, so there is no POTFILES to keep. Add a language as LANG.po and a line in LINGUAS.
i18n.gettext(meson.project_name(), preset: 'glib')
