<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cabinet-game">
    <comment>Cabinet game</comment>
    <sub-class-of type="application/zip"/>
    <icon name="cabinet"/>
    <glob pattern="*.cabinet"/>
  </mime-type>
</mime-info>
