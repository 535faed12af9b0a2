puzzle: cycles
rules:
  turns: any
  moves:
    1H: (1 2 3 4 5)
    U_R: (5, 7, 8)(r1c1 r1c9)
start: "c a b a d # e . b"
goal: "b a d c a # e . b"
---
puzzle: cycles
rules: {turns: forward, moves: {A: (1 2 3), B: (3 4 5)}}
start: 3 1 2 4 5
