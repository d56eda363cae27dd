<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/web">
    <file>page.css</file>
    <file>page.html</file>
    <file>page.js</file>
  </gresource>
</gresources>
