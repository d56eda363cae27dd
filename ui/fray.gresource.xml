<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/ui">
    <file>battle.css</file>
    <file>fray-battle-setup.ui</file>
    <file>fray-find-bar.ui</file>
    <file>fray-lesson-bar.ui</file>
    <file>fray-lesson-editor.ui</file>
    <file>fray-panes.ui</file>
    <file>fray-question-panel.ui</file>
    <file>fray-transport.ui</file>

    <file>help.css</file>
    <file>high-contrast.css</file>
    <file>fray-help-window.ui</file>

    <file>style.css</file>
    <file>fray-design-page.ui</file>
    <file>fray-import-window.ui</file>
    <file>fray-marking-window.ui</file>
    <file>fray-table-view.ui</file>
    <file>fray-welcome.ui</file>
    <file>fray-window.ui</file>
  </gresource>
</gresources>
