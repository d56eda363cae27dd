gtk_deps = [dependency('gtk4', version: '>= 4.8'), dependency('libadwaita-1', version: '>= 1.2')]

app_sources = files(
  'design/fray-binding.c',
  'design/fray-completion.c',
  'design/fray-delete.c',
  'design/fray-derived.c',
  'design/fray-design-page.c',
  'design/fray-editor.c',
  'design/fray-form-controls.c',
  'design/fray-form-entry.c',
  'design/fray-form-lists.c',
  'design/fray-form-maps.c',
  'design/fray-form-names.c',
  'design/fray-form.c',
  'design/fray-import-window.c',
  'design/fray-inspector.c',
  'design/fray-job.c',
  'design/fray-kind.c',
  'design/fray-lineup.c',
  'design/fray-list-edit.c',
  'design/fray-place-list.c',
  'design/fray-portrait.c',
  'design/fray-rename.c',
  'design/fray-route.c',
  'design/fray-row-reports.c',
  'design/fray-search.c',
  'design/fray-sheet-dialogs.c',
  'design/fray-steps-actions.c',
  'design/fray-steps-select.c',
  'design/fray-steps.c',
  'design/fray-table-edit.c',
  'design/fray-table-view-actions.c',
  'design/fray-table-view-columns.c',
  'design/fray-table-view.c',
  'design/fray-table.c',
  'fray-application.c',
  'fray-dialogs.c',
  'fray-shortcuts.c',
  'fray-window-drop.c',
  'fray-window-folder.c',
  'fray-window-open.c',
  'fray-window-save.c',
  'fray-window-state.c',
  'fray-window.c',
  'welcome/fray-draft.c',
  'welcome/fray-recent.c',
  'welcome/fray-welcome.c',
  'widgets/fray-grid-draw.c',
  'widgets/fray-grid-input.c',
  'widgets/fray-grid.c',
  'widgets/fray-picker.c',
  'widgets/fray-widgets.c',
)
subdir('balance')
subdir('battle')
subdir('fork')
subdir('help')

ui_dir = meson.project_source_root() / 'ui'
ui_resources = gnome.compile_resources('fray-ui', ui_dir / 'fray.gresource.xml', source_dir: ui_dir, c_name: 'fray_ui')

# A library, so that tests and benchmarks can hold the same widgets.
app_lib = static_library(
  'fray-app', app_sources, ui_resources, icon_resources,
  c_pch: precompile ? 'pch/fray-pch.h' : [],
  include_directories: src_include,
  dependencies: [base_deps, gtk_deps],
)
app_dep = declare_dependency(link_whole: app_lib, dependencies: [core_dep, gtk_deps])

fray_app = executable('fray', 'main.c', dependencies: app_dep, install: true)
