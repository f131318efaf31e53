<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="keep.png" width="64" height="16"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="stone">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="mud">
  <properties>
   <property name="cost" type="int" value="4"/>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="3" type="road">
  <properties>
   <property name="cost" type="float" value="0.5"/>
  </properties>
 </tile>
</tileset>
