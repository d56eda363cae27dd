icon_dir = get_option('datadir') / 'icons/hicolor'
install_data('app.svg', rename: app_id + '.svg', install_dir: icon_dir / 'scalable/apps')
install_data('app-symbolic.svg', rename: app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic/apps')

# Built in as well, for a copy that is not installed.
icon_resources = gnome.compile_resources(
  'fray-icons',
  configure_file(input: 'icons.gresource.xml.in', output: 'icons.gresource.xml', configuration: identity),
  c_name: 'fray_icons',
)
