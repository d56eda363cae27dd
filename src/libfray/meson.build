library_sources = []
subdir('base')
subdir('schema')
subdir('syntax')
subdir('files')
subdir('check')
subdir('vm')
subdir('inspect')
subdir('compile')
subdir('drive')
subdir('refactor')
subdir('kit')
subdir('assist')
subdir('model')
subdir('replay')
subdir('record')
subdir('session')
subdir('debug')
subdir('balance')
subdir('api')

# Each source is compiled once, into this. The window and the command line link it, and so may call any of it.
library_internals = static_library(
  'fray-internals', library_sources, sample_resources,
  include_directories: src_include,
  dependencies: library_deps,
  c_pch: precompile ? 'pch/fray-pch.h' : [],
  pic: true,
  gnu_symbol_visibility: 'hidden',
  c_args: [
    '-include', 'base/fray-gettext.h',
    # Both would merge the jumps that end the interpreter's instructions.
    cc.get_supported_arguments('-fno-crossjumping', '-fno-gcse'),
    # The engine's loops are too short to gain by it, and a wide load stalls after narrow stores.
    cc.get_supported_arguments('-fno-tree-vectorize'),
  ],
)

# The installed library exports only what these headers mark with FRAY_API.
api_version = '1'
api_name = 'libfray-' + api_version
public_headers = [
  'fray.h',
  'api/fray-free.h',
  'api/fray-pack-file.h',
  'api/fray-pack-simulate.h',
  'api/fray-replay-file.h',
  'base/fray-api.h',
  'base/fray-error.h',
  'base/fray-problem.h',
  'model/fray-ability.h',
  'model/fray-encounter.h',
  'model/fray-fighter.h',
  'model/fray-pack.h',
  'model/fray-parameter.h',
  'model/fray-row.h',
  'replay/fray-replay-type.h',
  'session/fray-combatant.h',
  'session/fray-option.h',
  'session/fray-question.h',
  'session/fray-session.h',
]
install_headers(public_headers, subdir: api_name, preserve_path: true)
install_data('../bindings/Fray.cs', install_dir: get_option('datadir') / 'fray')

libfray = shared_library(
  'fray-' + api_version,
  link_whole: library_internals,
  dependencies: library_deps,
  # Windows has no links, so a version would stay in the name that a game must load.
  kwargs: host_machine.system() == 'windows' ? {} : {'version': '0.0.0'},
  install: true,
)

import('pkgconfig').generate(
  name: 'libfray',
  filebase: api_name,
  description: 'Edits, plays and simulates turn-based battles',
  subdirs: api_name,
  libraries: ['-L${libdir}', '-lfray-' + api_version],
  requires: public_deps,
)

# A plain build, as the sanitizers and the fuzzer use, makes these two only when told to.
is_plain = get_option('buildtype') == 'plain'
introspection = get_option('introspection').disable_auto_if(is_plain)
has_introspection = dependency('gobject-introspection-1.0', required: introspection).found()
if has_introspection
  fray_gir = gnome.generate_gir(
    libfray,
    sources: [public_headers, library_sources],
    namespace: 'Fray',
    nsversion: api_version,
    header: 'fray.h',
    export_packages: api_name,
    includes: ['Gio-2.0', 'Json-1.0'],
    include_directories: src_include,
    extra_args: ['--quiet', '--warn-all'],
    install: true,
  )
endif

reference = get_option('reference').disable_auto_if(is_plain).require(
  has_introspection, error_message: 'The API reference is made from the introspection data',
)
gi_docgen = find_program('gi-docgen', required: reference)
if gi_docgen.found()
  custom_target(
    'reference',
    input: [configure_file(input: 'reference.toml.in', output: 'reference.toml', configuration: identity), fray_gir[0]],
    output: api_name,
    command: [
      gi_docgen, 'generate', '--quiet', '--no-namespace-dir', '--config=@INPUT0@', '--output-dir=@OUTPUT@', '@INPUT1@',
    ],
    install: true,
    install_dir: get_option('datadir') / 'doc',
  )
endif
