<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/ui">
    <file>battle.css</file>

    <file>style.css</file>
    <file>fray-design-page.ui</file>
    <file>fray-import-window.ui</file>
    <file>fray-table-view.ui</file>
    <file>fray-welcome.ui</file>
    <file>fray-window.ui</file>
  </gresource>
</gresources>
