<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-annotator">
    <comment>Annotator project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="annotator"/>
    <glob pattern="*.annot"/>
  </mime-type>
  <mime-type type="application/x-annotator-invitation">
    <comment>Annotator invitation</comment>
    <icon name="annotator"/>
    <glob pattern="*.invitation"/>
  </mime-type>
</mime-info>
