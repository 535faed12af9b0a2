# Sokoban: the porter m pushes one crate b at a time, and may end anywhere.
puzzle: rewrite
name: Crates
rules:
  moves:
    walk: m . > . m
    push: m b . > . m b
start: |
  ...##.
  .b.b..
  .#.#b.
  .m....
goal: |
  ???##?
  ??b???
  ?#b#??
  ??b???
expect: {length: 26}
