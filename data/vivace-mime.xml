<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vivace"/>
    <glob pattern="*.rle"/>
    <!-- Run-length bitmaps have this ending too, so the content decides. -->
    <magic priority="20">
      <match type="string" offset="0" value="#CXRLE"/>
      <match type="string" offset="0" value="#N "/>
      <match type="string" offset="0" value="#C "/>
      <match type="string" offset="0" value="#O "/>
      <match type="string" offset="0" value="x = ">
        <match type="string" offset="5:24" value=", y = "/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Life pattern (macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vivace"/>
    <glob pattern="*.mc"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="application/x-life-plaintext">
    <comment>Life pattern (plaintext)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vivace"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="application/x-life-lif">
    <comment>Life pattern (Life 1.05 or 1.06)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vivace"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.l05"/>
    <glob pattern="*.l06"/>
    <magic><match type="string" offset="0" value="#Life 1.0"/></magic>
  </mime-type>
  <mime-type type="application/x-life-mcell">
    <comment>Life pattern (MCell)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="vivace"/>
    <glob pattern="*.mcl"/>
    <magic><match type="string" offset="0" value="#MCell"/></magic>
  </mime-type>
</mime-info>
