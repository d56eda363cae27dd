<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/help">
    <file compressed="true">manual.json</file>
  </gresource>
</gresources>
