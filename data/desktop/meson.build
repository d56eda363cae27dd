# Each is given the app's id and site, and then its translations.
foreach file : [
  ['fray.desktop', '.desktop', 'desktop', 'applications'],
  ['fray.metainfo.xml', '.metainfo.xml', 'xml', 'metainfo'],
  ['fray.mime.xml', '.xml', 'xml', 'mime/packages'],
]
  i18n.merge_file(
    input: configure_file(input: file[0] + '.in', output: file[0] + '.in', configuration: identity),
    output: app_id + file[1],
    type: file[2],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: get_option('datadir') / file[3],
  )
endforeach

gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
