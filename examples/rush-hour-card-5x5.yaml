# A card for `generate --new-layouts`: the 5x5 board, the hero A, its goal and the four vehicles.
puzzle: blocks
name: Rush Hour card, 5x5
rules: {metric: line, rails: true, hero: A}
start: |
  CBB..
  C..D.
  CAAD.
  .....
  .EEE.
goal: |
  .....
  .....
  ...AA
  .....
  .....
expect: {length: 2}
