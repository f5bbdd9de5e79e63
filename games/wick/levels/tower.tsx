<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tower" tilewidth="16" tileheight="16" tilecount="48" columns="16">
 <image source="../art/tower256.png" width="256" height="48"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="ledge"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="gem">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21" type="spring"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="28" type="lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29" type="thorns"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="jar">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35" type="solid"/>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="130"/>
   <frame tileid="37" duration="130"/>
   <frame tileid="38" duration="130"/>
  </animation>
 </tile>
 <tile id="39" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="130"/>
   <frame tileid="41" duration="130"/>
   <frame tileid="42" duration="130"/>
  </animation>
 </tile>
 <tile id="43" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
