<?xml version="1.0" encoding="utf-8"?>
<level title="Salt &amp; sand" moves="12">
  <!-- drawn by the art team -->
  <board>
    <row>R G B</row>
    <row>G Box2 R</row>
    <row>B R G</row>
  </board>
  <goals>
    <goal type="red" count="10" />
  </goals>
  <music>calm</music>
</level>
