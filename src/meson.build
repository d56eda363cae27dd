config = configuration_data()
config.set_quoted('FRAY_APP_ID', app_id)
config.set_quoted('FRAY_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('FRAY_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'fray-config.h', configuration: config)

src_include = include_directories('.')

# Everything below the two programs. Each folder adds its files.
core_sources = []
subdir('model')
subdir('formula')
subdir('engine')
subdir('balance')
# All that it takes to play many battles.
batch_sources = core_sources
subdir('text')
subdir('replay')
subdir('diagram')
subdir('sheets')

# GTK's headers take longer to compile than most of our files do. ccache cannot cache what uses a precompiled header.
precompile = not cc.cmd_array()[0].endswith('ccache')

core_lib = static_library(
  'fray-core', core_sources, sample_resources,
  include_directories: src_include,
  dependencies: base_deps,
  c_args: cc.get_supported_arguments(
    # Without it, no function that other files can call is inlined in its own.
    '-fno-semantic-interposition',
    # Both would merge the jumps that end the interpreter's instructions.
    '-fno-crossjumping',
    '-fno-gcse',
  ),
)
core_dep = declare_dependency(link_whole: core_lib, include_directories: src_include, dependencies: base_deps)

subdir('cli')
subdir('app')
