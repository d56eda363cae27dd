<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/samples">
    <file>index.txt</file>
    <file>duel.fray.json</file>
  </gresource>
</gresources>
