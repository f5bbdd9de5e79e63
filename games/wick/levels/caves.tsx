<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="caves" tilewidth="16" tileheight="16" tilecount="48" columns="16">
 <image source="../art/caves256.png" width="256" height="48"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="gem">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="ledge"/>
 <tile id="24" type="jar">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26" type="lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27" type="water"/>
 <tile id="28" type="water"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="thorns"/>
 <tile id="32" type="spring"/>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="130"/>
   <frame tileid="34" duration="130"/>
   <frame tileid="35" duration="130"/>
  </animation>
 </tile>
 <tile id="36" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <animation>
   <frame tileid="37" duration="130"/>
   <frame tileid="38" duration="130"/>
   <frame tileid="39" duration="130"/>
  </animation>
 </tile>
 <tile id="40" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
