<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-sokoban">
    <comment>Sokoban levels</comment>
    <sub-class-of type="text/plain"/>
    <icon name="boxwright"/>
    <glob pattern="*.xsb"/>
    <glob pattern="*.sok"/>
    <glob pattern="*.grid"/>
  </mime-type>
  <mime-type type="application/x-sokoban+xml">
    <comment>Sokoban level collection</comment>
    <sub-class-of type="application/xml"/>
    <icon name="boxwright"/>
    <glob pattern="*.slc"/>
    <root-XML namespaceURI="" localName="SokobanLevels"/>
  </mime-type>
  <!-- Other programs use RON too, so ours is known by its first line and not by its name. -->
  <mime-type type="text/x-boxwright">
    <comment>Boxwright levels</comment>
    <sub-class-of type="text/plain"/>
    <icon name="boxwright"/>
    <magic priority="70">
      <match type="string" offset="0" value="// # wall "/>
    </magic>
  </mime-type>
</mime-info>
