<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="vivace-critters" _label="Vivace Critters" gl="yes">
  <command arg="--root"/>
  <number id="rate" type="slider" arg="--rate %" _label="Generations a second"
          _low-label="Slow" _high-label="Fast" low="1" high="60" default="15"/>
  <number id="critters" type="spinbutton" arg="--critters %" _label="Critters (0 suits the screen)"
          low="0" high="48" default="0"/>
  <number id="critter-size" type="slider" arg="--critter-size %" _label="Their size"
          _low-label="Small" _high-label="Large" low="0.5" high="3.0" default="1.0"/>
  <select id="critter-shapes">
    <option id="all" _label="All shapes"/>
    <option id="fish" _label="Fish" arg-set="--critter-shapes fish"/>
    <option id="beetle" _label="Beetles" arg-set="--critter-shapes beetle"/>
    <option id="jellyfish" _label="Jellyfish" arg-set="--critter-shapes jellyfish"/>
    <option id="butterfly" _label="Butterflies" arg-set="--critter-shapes butterfly"/>
    <option id="sea" _label="Fish and jellyfish" arg-set="--critter-shapes fish,jellyfish"/>
    <option id="garden" _label="Insects" arg-set="--critter-shapes beetle,butterfly"/>
  </select>
  <select id="scale">
    <option id="fitted" _label="Cells that suit the screen"/>
    <option id="small" _label="Small cells" arg-set="--scale 2"/>
    <option id="large" _label="Large cells" arg-set="--scale 10"/>
  </select>
  <select id="rule">
    <option id="life" _label="Conway's Life"/>
    <option id="highlife" _label="HighLife" arg-set="--rule B36/S23"/>
    <option id="day-and-night" _label="Day and Night" arg-set="--rule B3678/S34678"/>
  </select>
  <select id="theme">
    <option id="age" _label="Colours by age"/>
    <option id="plain" _label="White on black" arg-set="--theme plain"/>
    <option id="gold" _label="Gold" arg-set="--theme gold"/>
    <option id="ice" _label="Ice" arg-set="--theme ice"/>
    <option id="aurora" _label="Aurora" arg-set="--theme aurora"/>
    <option id="neon" _label="Neon" arg-set="--theme neon"/>
    <option id="phosphor" _label="Phosphor" arg-set="--theme phosphor"/>
    <option id="ink" _label="Ink" arg-set="--theme ink"/>
  </select>
  <_description>
Small creatures roam the screen, and leave Conway's Game of Life in their wake.
  </_description>
</screensaver>
