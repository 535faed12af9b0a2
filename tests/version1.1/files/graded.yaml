---
slidengine: 1
puzzle: blocks
start: |
  . . . B B
  . C C D D
  . . A A E
  . . F . E
  . . F G G
goal: |
  . . . . .
  . . . . .
  . . . A A
  . . . . .
  . . . . .
rules: {metric: line, rails: true, hero: A}
expect: {length: 5}
meta:
  method: anneal
  seed: 1
  number: 1
  difficulty: {positions: 416, solutions: 9, pieces: 5, setbacks: 0}
---
slidengine: 1
puzzle: blocks
start: |
  . B C C C
  . B . D D
  A A E . .
  . . E . F
  G G H H F
goal: |
  . . . . .
  . . . . .
  . . . A A
  . . . . .
  . . . . .
rules: {metric: line, rails: true, hero: A}
expect: {length: 9}
meta:
  method: anneal
  seed: 1
  number: 2
  difficulty: {positions: 100, solutions: 40, pieces: 7, setbacks: 1}
---
slidengine: 1
puzzle: blocks
start: |
  B C C . D
  B . . E D
  A A F E .
  . G F . .
  . G H H H
goal: |
  . . . . .
  . . . . .
  . . . A A
  . . . . .
  . . . . .
rules: {metric: line, rails: true, hero: A}
expect: {length: 12}
meta:
  method: anneal
  seed: 1
  number: 3
  difficulty: {positions: 388, solutions: 24, pieces: 6, setbacks: 2}
