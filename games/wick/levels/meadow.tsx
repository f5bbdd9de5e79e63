<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="../art/meadow256.png" width="256" height="80"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="gem">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53" type="solid"/>
 <tile id="54" type="ledge"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="water"/>
 <tile id="59" type="water"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="63" type="lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="64" type="thorns"/>
 <tile id="65" type="spring"/>
 <tile id="66" type="jar">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="67" type="lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="130"/>
   <frame tileid="69" duration="130"/>
   <frame tileid="70" duration="130"/>
  </animation>
 </tile>
 <tile id="71" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="130"/>
   <frame tileid="73" duration="130"/>
   <frame tileid="74" duration="130"/>
  </animation>
 </tile>
 <tile id="75" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="77" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="79" type="beacon">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
