project(
  'fray', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release'],
)

# Placeholders until the project has a domain: see docs/packaging.md.
app_id = 'example.fray.Fray'
site = 'https://fray.example'

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
on_linux = host_machine.system() == 'linux'
# On Linux it is the system's own Python that has the packages which ./dev installs.
system_python = find_program(build_machine.system() == 'linux' ? ['/usr/bin/python3', 'python3'] : ['python3'])

add_project_arguments(
  # A battle gives the same bytes on every machine only if a*b+c is never fused.
  '-ffp-contract=off',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DG_LOG_DOMAIN="Fray"',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

# Each thread of a Windows program gets a stack of this size, which would otherwise be a quarter of Linux's.
if host_machine.system() == 'windows'
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

public_deps = [dependency('gio-2.0', version: '>= 2.74'), dependency('json-glib-1.0', version: '>= 1.6')]
library_deps = [public_deps, dependency('threads'), cc.find_library('m', required: false)]

subdir('data')
subdir('src')
subdir('data/man')
subdir('tools')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
