<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/fray/samples">
    <file>index.txt</file>
    <file>kits.txt</file>
    <file alias="empty.fray.json">../empty.fray.json</file>
    <file>duel.fray.json</file>
    <file>raid.fray.json</file>
    <file>party.fray.json</file>
    <file>classic.fray.json</file>
    <file>arena.fray.json</file>
    <file>fleet.fray.json</file>
    <file>tactics.fray.json</file>
    <file>d20.fray.json</file>
    <file>deck.fray.json</file>
    <file>kingdoms.fray.json</file>
  </gresource>
  <gresource prefix="/fray/lessons">
    <file alias="duel-turn.json">../lessons/duel-turn.json</file>
    <file alias="inheritance.json">../lessons/inheritance.json</file>
    <file alias="events.json">../lessons/events.json</file>
    <file alias="barbarians-chain.json">../lessons/barbarians-chain.json</file>
  </gresource>
  <gresource prefix="/fray">
    <file alias="homework.json">../homework.json</file>
  </gresource>
</gresources>
