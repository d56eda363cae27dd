# tools/translate.py finds the strings, so there is no POTFILES to keep.
catalogs = i18n.gettext(meson.project_name(), preset: 'glib')[0]
alias_target('catalogs', catalogs)
