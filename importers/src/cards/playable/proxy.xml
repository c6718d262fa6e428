<?xml version="1.0" encoding="utf-8"?>
<templates>
  <blocks>
    <block id="name" type="text">
      <location x="16" y="16" />
      <text color="#ffffff" size="18" />
      <wordwrap width="340" height="80" align="center" valign="center" />
    </block>
  </blocks>
  <template src="pictures/front.jpg" default="True">
    <matches>
      <match name="Name" value="" />
    </matches>
    <textblocks>
      <link block="name">
        <property name="Name" />
      </link>
    </textblocks>
  </template>
</templates>
