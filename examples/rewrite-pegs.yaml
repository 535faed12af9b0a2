# English peg solitaire's central game. A peg jumps over a neighbour into a hole, and the neighbour
# is taken off. Each jump takes one peg, so every solution has 31.
puzzle: rewrite
name: Peg solitaire
rules:
  moves:
    jump: o o . > . . o
start: |
  ##ooo##
  ##ooo##
  ooooooo
  ooo.ooo
  ooooooo
  ##ooo##
  ##ooo##
goal: |
  ##...##
  ##...##
  .......
  ...o...
  .......
  ##...##
  ##...##
expect: {length: 31}
