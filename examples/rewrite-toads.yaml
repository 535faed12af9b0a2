# Toads go only right and frogs only left, by a step or by a leap over one of the other kind.
# With n of each, it takes n(n + 2) moves.
puzzle: rewrite
name: Toads and frogs
rules:
  moves:
    toad: T . > . T; R
    leap: T F . > . F T; R
    frog: F . > . F; L
    jump: F T . > . T F; L
start: TTT.FFF
goal: FFF.TTT
expect: {length: 15}
