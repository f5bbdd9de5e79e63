<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="peaks" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="../art/peaks256.png" width="256" height="80"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="gem">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="water"/>
 <tile id="58" type="water"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="thorns"/>
 <tile id="61" type="ledge"/>
 <tile id="63" type="lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64" type="jar">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="65" type="lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66" type="spring"/>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="130"/>
   <frame tileid="68" duration="130"/>
   <frame tileid="69" duration="130"/>
  </animation>
 </tile>
 <tile id="70" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="130"/>
   <frame tileid="72" duration="130"/>
   <frame tileid="73" duration="130"/>
  </animation>
 </tile>
 <tile id="74" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="78" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
