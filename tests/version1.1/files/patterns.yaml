puzzle: rewrite
rules: {moves: {toad: T . > . T; R, leap: T F . > . F T; R, frog: F . > . F; L, jump: F T . > . T F; L}}
start: TT.FF
goal: FF.TT
expect: {length: 8}
---
puzzle: rewrite
rules:
  moves:
    n: |
      $a ? ?
      ?  ? .
      >
      .  ? ?
      ?  ? $a
    N: $a ?/? ?/? . > . ?/? ?/? $a
start: W../.#./...
goal: .../.#./..W
expect: {length: 4}
---
puzzle: rewrite
rules: {moves: {merge: $a $a > . c, bounce: "c # > d ?"}}
start: "aa#"
goal: "?d?"
expect: {length: 2}
