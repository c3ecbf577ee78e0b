<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="plants" tilewidth="256" tileheight="320" tilecount="2" columns="0" objectalignment="bottom">
 <tile id="0">
  <image source="../art/tree.svg" width="256" height="320"/>
 </tile>
 <tile id="1">
  <image source="../art/bush.svg" width="128" height="64"/>
 </tile>
</tileset>
