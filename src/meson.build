config = configuration_data()
config.set_quoted('FRAY_APP_ID', app_id)
config.set_quoted('FRAY_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('FRAY_PREFIX', get_option('prefix'))
config.set_quoted('FRAY_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('FRAY_SETTINGS_DIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
configure_file(output: 'fray-config.h', configuration: config)

src_include = include_directories('.', 'libfray')

# The headers of GLib and GTK take longer to compile than most of our files do. ccache cannot cache what uses a
# precompiled header.
precompile = not cc.cmd_array()[0].endswith('ccache')

# Each folder may use only those before it, here and within it. tests/layers holds them to that order.
subdir('libfray')
subdir('draw')
subdir('formats')

# Everything below the two programs, which link the library's insides.
base_deps = [library_deps, draw_deps, formats_deps]
core_dep = declare_dependency(
  link_whole: [library_internals, draw_lib, formats_lib],
  include_directories: src_include, dependencies: base_deps,
)

subdir('cli')
subdir('app')
