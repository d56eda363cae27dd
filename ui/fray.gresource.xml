<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/ui">
    <file>battle.css</file>

    <file>style.css</file>
    <file>fray-window.ui</file>
  </gresource>
</gresources>
